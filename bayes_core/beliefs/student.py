from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special as sp

from bayes_core.belief import FAR
from bayes_core.beliefs.density import BELL, CENTRE, SCALE, Family, Step
from bayes_core.landscape import Pieces
from bayes_core.params import Array, Param
from bayes_core.special import LOG_2PI, stirlerr


@dataclass(frozen=True)
class StudentT(Family):
    """Density ∝ (1 + z²/ν)^(−(ν + 1)/2), where z = (x − μ)/scale."""

    df: float
    mu: float
    scale: float

    params = (
        Param("df", "Degrees of freedom", "ν", 1e-3, 1e14, (1, 30)),
        replace(CENTRE, label="Centre"),
        SCALE,
    )
    support = (-math.inf, math.inf)

    @property
    def is_proper(self) -> bool:
        return self.df > 0 and 0 < self.scale < math.inf

    @property
    def _powers(self) -> tuple[float, float, float]:
        return 0, 0, -self.df - 1

    @cached_property
    def _height(self) -> float:
        half = self.df / 2
        ratio: float = stirlerr(half + 0.5) - stirlerr(half) + half * math.log1p(0.5 / half) - 0.5
        return ratio - LOG_2PI / 2 - math.log(self.scale)

    def _logpdf(self, x: Any) -> Any:
        z = (x - self.mu) / self.scale
        return self._height - (self.df + 1) / 2 * np.log1p(z * z / self.df)

    def _log_ratio(self, start: float, step: Step) -> Any:
        z, dz = (start - self.mu) / self.scale, step.x / self.scale
        before = self.df + z * z
        growth = dz * (2 * z + dz) / before
        near = np.log1p(np.maximum(growth, -0.5))
        return -(self.df + 1) / 2 * np.where(growth > -0.5, near, np.log((self.df + (z + dz) ** 2) / before))

    def _tails(self, x: float) -> tuple[float, float]:
        df, z = self.df, abs(x - self.mu) / self.scale
        if z < 1e100:
            tail = float(sp.stdtr(df, -z))
        else:  # z² overflows in scipy, and only the leading power is left
            log_z = math.log(abs(x - self.mu)) - math.log(self.scale)
            tail = math.exp(self._height + math.log(self.scale) + (df - 1) / 2 * math.log(df) - df * log_z)
        return (tail, 1 - tail) if x < self.mu else (1 - tail, tail)

    def _guess(self, tail: float, upper: bool) -> float:
        return self.mu + (-self.scale if upper else self.scale) * float(sp.stdtrit(self.df, tail))

    def _moments(self) -> tuple[float, float]:
        if self.df <= 1:
            return math.nan, math.nan
        return self.mu, self.scale**2 * self.df / (self.df - 2) if self.df > 2 else math.inf

    def _bulk(self) -> tuple[float, float]:
        return self.mu, self.scale * min(math.sqrt(self.df), 1)

    def _span(self) -> tuple[float, float]:
        # Showing 99.8% of a heavy tail would squeeze the peak into a line.
        reach = min(self._quantile(1e-3, True) - self.mu, 12 * self.scale)
        return self.mu - reach, self.mu + reach

    def _turns(self) -> list[float]:
        return [-math.inf, self.mu, math.inf]

    def _highest(self, turns: list[float], mass: float) -> Pieces:
        return (self.interval(mass),)

    def _knots(self) -> Array:
        # These z have about the tail areas that the bell's have under a normal.
        z = np.sign(BELL) * np.sqrt(self.df * np.expm1(np.minimum(BELL**2 / max(self.df, 1), 400)))
        if self.df < 4:  # fill the long steps between them
            rungs = math.sqrt(self.df) * np.geomspace(2, 1e4, 44)
            z = np.sort(np.concatenate((z[(abs(z) < rungs[0]) | (abs(z) > rungs[-1])], rungs, -rungs)))
        return np.asarray(self.mu + self.scale * z).clip(-FAR, FAR)
