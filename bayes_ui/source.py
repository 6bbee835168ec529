"""Models and beliefs as Python source."""

import math
from dataclasses import fields, is_dataclass
from typing import Any


def arguments(kind: Any) -> list[str]:
    """The names that a model or a belief is made from."""
    return [field.name for field in fields(kind) if field.init and field.repr]


def code(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(code, value))}]"
    if is_dataclass(value):
        given = ", ".join(f"{name}={code(getattr(value, name))}" for name in arguments(value))
        return f"bc.{type(value).__name__}({given})"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
    return repr(value)
