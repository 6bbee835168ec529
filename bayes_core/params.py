"""Parameters declared as data. Validation, sliders, links and test strategies all derive from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Param:
    """One number (or one vector of numbers) that a user may choose."""

    name: str  # the Python name, and the key in a link
    label: str  # "Trials"
    symbol: str  # "n", in Unicode
    low: float  # the limits, both allowed
    high: float
    usual: tuple[float, float]  # where a slider starts out
    integer: bool = False
    zero: bool = False  # exactly 0 is allowed too, although it lies below `low`
    at_most: str = ""  # the sibling parameter that bounds this one
    vector: bool = False  # one value for each category

    @property
    def title(self) -> str:
        return f"{self.label} {self.symbol}".strip()

    def check(self, value: Any) -> Any:
        """The value as an int or a float, or a ValueError that says what is allowed."""
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{self.title} must be a number, not “{str(value)[:40]}”.") from None
        if not (self.low <= number <= self.high or (self.zero and number == 0)):
            allowed = f"{'0 or ' if self.zero else ''}between {self.low:g} and {self.high:g}"
            raise ValueError(f"{self.title} must be {allowed}, not {number:.15g}.")
        if self.integer and not number.is_integer():
            raise ValueError(f"{self.title} must be a whole number, not {number:.15g}.")
        return int(number) if self.integer else number + 0.0  # adding 0.0 turns −0.0 into 0.0


class Declared:
    """A frozen dataclass whose numeric fields are listed in `params` and checked when it is made."""

    params: ClassVar[tuple[Param, ...]] = ()

    def __post_init__(self) -> None:
        for param in self.params:
            given = getattr(self, param.name)
            if param.vector and (isinstance(given, str) or not isinstance(given, Iterable)):
                raise ValueError(f"{param.title} needs a list with one number for each category.")
            value = tuple(map(param.check, given)) if param.vector else param.check(given)
            object.__setattr__(self, param.name, value)
            if param.at_most and value > (bound := getattr(self, param.at_most)):
                raise ValueError(f"{param.title} ({value}) cannot exceed {param.at_most} ({bound}).")

    @classmethod
    def derived(cls, **fields: Any) -> Self:
        """An instance from computed values, which may pass the limits that are set on input."""
        instance = object.__new__(cls)
        instance.__dict__.update(fields)
        return instance
