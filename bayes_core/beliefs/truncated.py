from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bayes_core.belief import literal, show
from bayes_core.beliefs.density import Density, Family
from bayes_core.beliefs.numerical import Tabulated
from bayes_core.params import Param

if TYPE_CHECKING:
    from bayes_core.model import Model


@dataclass(frozen=True)
class Truncated(Tabulated):
    """A belief kept only on [low, high] and scaled back to area 1. That can make an improper one proper."""

    belief: Density
    low: float
    high: float

    params = (
        Param("low", "Lower end", "", -math.inf, math.inf, (0, 1)),
        Param("high", "Upper end", "", -math.inf, math.inf, (0, 1)),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.belief, Density):
            raise ValueError(
                f"Only a belief with one density, such as a Beta, can be truncated, not {self.belief}. "
                "For a mixture, truncate its parts."
            )
        if self.low >= self.high:
            raise ValueError(
                f"The lower end ({self.low:.15g}) must be below the upper end ({self.high:.15g})."
            )
        if any(1e30 < abs(end) < math.inf for end in (self.low, self.high)):
            raise ValueError("The ends of a truncation must be between -1e+30 and 1e+30, or infinite.")
        low, high = self.support
        if low >= high:
            raise ValueError(f"{self.belief} has no probability between {self.low:g} and {self.high:g}.")
        if high - low < max(1e-14 * min(abs(low), abs(high)), 1e-50):
            raise ValueError("That range is too narrow to compute with. Use a point mass instead.")

    def __str__(self) -> str:
        low, high = self.support
        ends = (show(low), show(high)) if show(low) != show(high) else (repr(low), repr(high))
        return f"{self.belief} on {'[('[low == -math.inf]}{', '.join(ends)}{'])'[high == math.inf]}"

    def __repr__(self) -> str:
        return f"Truncated({self.belief!r}, low={literal(self.low)}, high={literal(self.high)})"

    @cached_property
    def support(self) -> tuple[float, float]:
        low, high = self.belief.support
        return max(low, self.low), min(high, self.high)

    @property
    def factors(self) -> tuple[Family, ...]:
        return self.belief.factors

    def _update(self, data: Model) -> Density:
        if isinstance(self.belief, data.conjugate):
            return Truncated.derived(belief=self.belief._update(data), low=self.low, high=self.high)
        return super()._update(data)

    def _turns(self) -> list[float]:
        low, high = self.support
        turns = self.belief._turns()
        return [low, *(x for x in turns if low < x < high), high] if turns else []
