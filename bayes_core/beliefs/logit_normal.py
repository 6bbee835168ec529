from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special as sp

from bayes_core.beliefs.density import BELL, Family, Step
from bayes_core.beliefs.normal import Normal
from bayes_core.params import Array, Param
from bayes_core.quadrature import tabulate

_LOGITS = np.linspace(-12, 12, 121)


@dataclass(frozen=True)
class LogitNormal(Family):
    """The log odds ln(x/(1 − x)) are Normal(μ, σ). With σ above √2 the density can have two peaks."""

    mu: float
    sigma: float

    params = (
        Param("mu", "Mean log odds", "μ", -30, 30, (-4, 4)),
        Param("sigma", "Standard deviation", "σ", 1e-6, 100, (0, 4)),
    )
    support = (0.0, 1.0)
    _powers = (math.inf, math.inf, 0.0)

    @cached_property
    def _odds(self) -> Normal:
        return Normal(self.mu, self.sigma)

    def _logpdf(self, x: Any) -> Any:
        logit = np.minimum(np.maximum(sp.logit(x), -1e4), 1e4)
        values = self._odds._logpdf(logit) - sp.log_expit(logit) - sp.log_expit(-logit)
        return np.where(abs(logit) < 1e4, values, -np.inf)[()]

    def _log_ratio(self, start: float, step: Step) -> Any:
        logit = math.log(start / (1 - start))
        return self._odds._log_ratio(logit, Step(step.log - step.log1m, 0, 0)) - step.log - step.log1m

    def _tails(self, x: float) -> tuple[float, float]:
        return self._odds._tails(float(sp.logit(x)))

    def _guess(self, tail: float, upper: bool) -> float:
        return float(sp.expit(self._odds._guess(tail, upper)))

    _quantile = _guess

    def _moments(self) -> tuple[float, float]:
        return tabulate(self.factors, 0.0, 1.0, 2, 38).moments()

    def _bulk(self) -> tuple[float, float]:
        median = float(sp.expit(self.mu))
        return median, median * (1 - median) * self.sigma

    def _knots(self) -> Array:
        logits = self.mu + self.sigma * BELL
        if self.sigma > 1.5:  # the bell's own steps are then too long
            between = np.arange(-3.5 * self.sigma, 3.5 * self.sigma, max(0.2, self.sigma / 20)) + self.mu
            logits = np.concatenate((logits[abs(BELL) > 3.5], between[abs(between) > 12], _LOGITS))
        return np.unique(sp.expit(logits.clip(-690, 36)))
