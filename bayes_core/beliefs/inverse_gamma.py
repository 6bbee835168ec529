from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bayes_core.beliefs.density import SCALE, SHAPE, Family, Step
from bayes_core.beliefs.gamma import Gamma
from bayes_core.params import Array


@dataclass(frozen=True)
class InverseGamma(Family):
    """Density ∝ x^(−shape − 1) exp(−scale/x): 1/x is Gamma(shape, rate = scale)."""

    shape: float
    scale: float

    params = (SHAPE, replace(SCALE, symbol="β", zero=True))
    support = (0.0, math.inf)

    @property
    def _powers(self) -> tuple[float, float, float]:
        return math.inf if self.scale else -self.shape - 1, 0, -self.shape - 1

    @property
    def is_proper(self) -> bool:
        return self.shape > 0 and self.scale > 0

    @cached_property
    def _inverse(self) -> Gamma:
        return Gamma.derived(shape=self.shape, rate=self.scale)

    def _logpdf(self, x: Any) -> Any:
        safe = np.maximum(x, 1e-200)
        if self.is_proper:
            values = self._inverse._logpdf(1 / safe) - 2 * np.log(safe)
        else:
            values = -(self.shape + 1) * np.log(safe) - self.scale / safe
        power = self._powers[0]
        return np.where(x > 0, values, -power * math.inf if power else 0.0)[()]

    def _log_ratio(self, start: float, step: Step) -> Any:
        return -(self.shape + 1) * step.log - self.scale / start * np.expm1(np.minimum(-step.log, 400))

    def _tails(self, x: float) -> tuple[float, float]:
        return self._inverse._split(1 / x)[::-1]

    def _guess(self, tail: float, upper: bool) -> float:
        inverse = self._inverse._guess(tail, not upper)
        return 1 / inverse if inverse else math.inf

    def _moments(self) -> tuple[float, float]:
        mean = self.scale / (self.shape - 1) if self.shape > 1 else math.inf
        return mean, mean**2 / (self.shape - 2) if self.shape > 2 else math.inf

    def _bulk(self) -> tuple[float, float]:
        shape = max(self.shape, 0) + 1
        mode = self.scale / shape or 1.0
        return mode, mode / math.sqrt(shape)

    def _span(self) -> tuple[float, float]:
        # Showing 99.8% of a heavy tail would squeeze the peak into a line.
        low, high = super()._span()
        mode = self._bulk()[0]
        return min(low, mode / 4) if self.shape < 1 else low, min(high, 30 * mode)

    def _turns(self) -> list[float]:
        if self.scale and self.shape > -1:
            return [0.0, self.scale / (self.shape + 1), math.inf]
        return [0.0, math.inf] if self.scale or self.shape != -1 else []

    def _knots(self) -> Array:
        inverses = self._inverse._knots()
        if self.shape < 8:  # the Gamma's knots near 0 are too few for the long tail that they turn into
            inverses = np.concatenate((inverses, np.geomspace(1e-4, 2, 50) / self.scale))
        return np.unique(1 / inverses[inverses > 0])
