from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special as sp

from bayes_core.beliefs import elicit
from bayes_core.beliefs.density import BELL, SHAPE, Family, Step
from bayes_core.landscape import LADDER
from bayes_core.params import Array, Param
from bayes_core.special import LARGE, LOG_2PI, log1pmx, saddlepoint_tails, stirlerr, xlog_ratio


@dataclass(frozen=True)
class Gamma(Family):
    """Density ∝ x^(shape − 1) exp(−rate·x) for x ≥ 0. A shape or rate of 0 makes it improper."""

    shape: float
    rate: float

    params = (SHAPE, Param("rate", "Rate", "β", 1e-15, 1e18, (0, 10), zero=True))
    support = (0.0, math.inf)

    @classmethod
    def from_mean_sd(cls, mean: float, sd: float) -> Gamma:
        mean, sd = elicit.inside("The mean", mean, 0, math.inf), elicit.SD.check(sd)
        shape = (mean / sd) * (mean / sd)
        elicit.check_shapes("Gamma", shape)
        return cls(shape, shape / mean)

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> Gamma:
        """The Gamma with P(θ ≤ x) = q for both entries {q: x}."""
        q1, x1, q2, x2 = elicit.two_quantiles(quantiles, 0, math.inf)

        def miss(shape: float) -> float:
            standard = cls.derived(shape=shape, rate=1.0)
            return standard._split(standard._ppf(q1) * (x2 / x1))[0] - q2

        shape = elicit.find_positive(miss)
        elicit.check_shapes("Gamma", shape)
        return cls(shape, cls(shape, 1)._ppf(q1) / x1)

    @property
    def is_proper(self) -> bool:
        return self.shape > 0 and self.rate > 0

    @property
    def _powers(self) -> tuple[float, float, float]:
        return self.shape - 1, 0, -math.inf if self.rate else self.shape - 1

    @cached_property
    def _centre(self) -> tuple[float, float]:
        """The mean and the log density there."""
        a = self.shape
        if not self.is_proper:
            return (a + 1) / self.rate if self.rate else 1.0, 0.0
        return a / self.rate, math.log(self.rate) - (math.log(a) + LOG_2PI) / 2 - stirlerr(a)

    def _logpdf(self, x: Any) -> Any:
        mean, height = self._centre
        gap = x - mean
        return height + (xlog_ratio(self.shape - 1, x, mean, gap) - self.rate * gap)

    def _log_ratio(self, start: float, step: Step) -> Any:
        return (self.shape - 1) * step.log - self.rate * step.x

    def _tails(self, x: float) -> tuple[float, float]:
        a, y = self.shape, min(self.rate * x, 1e300)
        if a > LARGE:
            return saddlepoint_tails(-a * log1pmx((y - a) / a), (y - a) / math.sqrt(a), 2 / math.sqrt(a))
        if y < 1e-300:  # the product underflows, yet a small shape leaves mass down here
            log = a * (math.log(self.rate) + math.log(x)) - math.lgamma(a + 1)
            return math.exp(log), -math.expm1(log)
        lower = float(sp.gammainc(a, y))
        return lower, 1 - lower if lower < 0.9995 else float(sp.gammaincc(a, y))

    def _guess(self, tail: float, upper: bool) -> float:
        return float((sp.gammainccinv if upper else sp.gammaincinv)(self.shape, tail)) / self.rate

    def _moments(self) -> tuple[float, float]:
        mean = self._centre[0]
        return mean, mean / self.rate

    def _bulk(self) -> tuple[float, float]:
        mean = self._centre[0]
        return mean, mean / math.sqrt(self.shape + 1)

    def _turns(self) -> list[float]:
        if self.shape > 1 and self.rate:
            return [0.0, (self.shape - 1) / self.rate, math.inf]
        return [0.0, math.inf] if self.rate or self.shape != 1 else []

    def _knots(self) -> Array:
        # In √(rate·x) every Gamma is roughly a bell, with sd ½.
        roots = math.sqrt(self.shape) + BELL / 2
        knots = roots[roots.searchsorted(0) :] ** 2
        if self.shape < 2 and self.shape != 1:
            knots = np.sort(np.concatenate((knots, LADDER / 2)))
        return knots / self.rate
