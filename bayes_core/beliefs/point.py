from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_core.belief import ScalarBelief, show
from bayes_core.params import Array, Param

if TYPE_CHECKING:
    from bayes_core.model import Model


@dataclass(frozen=True)
class PointMass(ScalarBelief):
    """Certainty that θ has this value. No data can move it."""

    value: float

    params = (Param("value", "Value", "θ₀", -1e30, 1e30, (0, 1)),)

    def __str__(self) -> str:
        return f"Point at {show(self.value)}"

    @property
    def support(self) -> tuple[float, float]:
        return self.value, self.value

    def atoms(self) -> tuple[tuple[float, float], ...]:
        return ((self.value, 1.0),)

    def probability(self, low: float, high: float) -> float:
        return float(low == self.value) or super().probability(low, high)

    def modes(self) -> tuple[float, ...]:
        return (self.value,)

    def span(self) -> tuple[float, float]:
        return self.support

    def _update(self, data: Model) -> PointMass:
        if self._log_evidence(data) == -math.inf:
            raise ValueError(
                f"These data ({data.describe()}) are impossible if {data.theta[0].symbol} is exactly "
                f"{self.value:.15g}, so this prior has no posterior."
            )
        return self

    def _log_evidence(self, data: Model) -> float:
        return float(data.log_likelihood(self.value))

    def _logpdf(self, x: Any) -> Any:
        return x - math.inf

    def _tails(self, x: float) -> tuple[float, float]:
        return self._split(x)

    def _guess(self, tail: float, upper: bool) -> float:
        return self.value

    _quantile = _guess

    def _moments(self) -> tuple[float, float]:
        return self.value, 0.0

    def _turns(self) -> list[float]:
        return []

    def _knots(self) -> Array:
        return np.empty(0)
