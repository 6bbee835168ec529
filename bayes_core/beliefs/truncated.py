from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bayes_core.belief import ScalarBelief, literal, show
from bayes_core.beliefs.density import Density, Family
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.numerical import Tabulated
from bayes_core.beliefs.point import PointMass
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

    def __new__(cls, belief: Any = None, low: float = 0, high: float = 0) -> Any:
        """A truncated mixture is a mixture of truncated parts, and is returned as one."""
        if not isinstance(belief, Mixture | PointMass):
            return super().__new__(cls)
        low, high = cls._ends(low, high)
        parts: list[ScalarBelief] = []
        logs = []
        for log, part in belief._leaves if isinstance(belief, Mixture) else [(0.0, belief)]:
            if isinstance(part, Density) and max(low, part.support[0]) < min(high, part.support[1]):
                cut = cls(part, low, high)
                parts.append(cut)
                logs.append(log + part.logpdf(cut.anchor) - cut.logpdf(cut.anchor))
            elif isinstance(part, PointMass) and low <= part.value <= high:
                parts.append(part)
                logs.append(log)
        if not parts:
            raise ValueError(f"{belief} has no probability between {low:g} and {high:g}.")
        return Mixture.from_log_weights(parts, logs) if parts[1:] else parts[0]

    @classmethod
    def _ends(cls, low: float, high: float) -> tuple[float, float]:
        low, high = cls.params[0].check(low), cls.params[1].check(high)
        if low >= high:
            raise ValueError(f"The lower end ({low:.15g}) must be below the upper end ({high:.15g}).")
        if any(1e30 < abs(end) < math.inf for end in (low, high)):
            raise ValueError("The ends of a truncation must be between -1e+30 and 1e+30, or infinite.")
        return low, high

    def __post_init__(self) -> None:
        if not isinstance(self.belief, Density):
            raise ValueError(f"Only a belief about one number can be truncated, and {self.belief} is not.")
        self.__dict__["low"], self.__dict__["high"] = self._ends(self.low, self.high)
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
