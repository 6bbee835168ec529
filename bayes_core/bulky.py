"""A cached property for large tables, of which only the newest are kept, however many of their owners live on."""

import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")

KEPT = 1500  # tables, of about 50 kB each
_FILLED: deque[tuple[weakref.ref[Any], str]] = deque()


class bulky(Generic[T]):
    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, owner: Any, _: object = None) -> T:
        """Called only while the owner holds no value."""
        if owner is None:
            raise AttributeError(self.name)
        value = vars(owner)[self.name] = self.compute(owner)
        _FILLED.append((weakref.ref(owner), self.name))
        if len(_FILLED) > KEPT:
            oldest, name = _FILLED.popleft()
            if (alive := oldest()) is not None:
                vars(alive).pop(name, None)
        return value
