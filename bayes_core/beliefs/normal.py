from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scipy import special as sp

from bayes_core.belief import literal
from bayes_core.beliefs import elicit
from bayes_core.beliefs.density import BELL, CENTRE, Family, Step
from bayes_core.landscape import Pieces
from bayes_core.params import Array, Param
from bayes_core.special import LOG_2PI, normal_tails


@dataclass(frozen=True)
class Normal(Family):
    """Density ∝ exp(−(x − μ)²/2σ²). An infinite σ is the flat, improper prior."""

    mu: float
    sigma: float

    params = (CENTRE, Param("sigma", "Standard deviation", "τ", 1e-15, math.inf, (0, 10)))
    support = (-math.inf, math.inf)

    def __post_init__(self) -> None:
        super().__post_init__()
        if 1e30 < self.sigma < math.inf:
            raise ValueError(f"{self.params[1].title} must be at most 1e+30, or inf for a flat prior.")

    def __repr__(self) -> str:
        return f"Normal(mu={self.mu!r}, sigma={literal(self.sigma)})"

    @classmethod
    def from_mean_sd(cls, mean: float, sd: float) -> Normal:
        return cls(mean, sd)

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> Normal:
        """The Normal with P(θ ≤ x) = q for both entries {q: x}."""
        q1, x1, q2, x2 = elicit.two_quantiles(quantiles, -math.inf, math.inf)
        z1, z2 = float(sp.ndtri(q1)), float(sp.ndtri(q2))
        sigma = (x2 - x1) / max(z2 - z1, 1e-100)
        return cls(x1 - z1 * sigma, sigma)

    @property
    def is_proper(self) -> bool:
        return self.sigma < math.inf

    @property
    def _powers(self) -> tuple[float, float, float]:
        return 0, 0, -math.inf if self.is_proper else 0

    def _logpdf(self, x: Any) -> Any:
        z = (x - self.mu) / self.sigma
        return -0.5 * z * z - (math.log(self.sigma) + LOG_2PI / 2 if self.is_proper else 0)

    def _log_ratio(self, start: float, step: Step) -> Any:
        z = step.x / self.sigma
        return -z * ((start - self.mu) / self.sigma + z / 2)

    def _tails(self, x: float) -> tuple[float, float]:
        return normal_tails((x - self.mu) / self.sigma)

    def _quantile(self, tail: float, upper: bool) -> float:
        return self._guess(tail, upper)

    def _guess(self, tail: float, upper: bool) -> float:
        return self.mu + (-self.sigma if upper else self.sigma) * float(sp.ndtri(tail))

    def _moments(self) -> tuple[float, float]:
        return self.mu, self.sigma**2

    def _bulk(self) -> tuple[float, float]:
        return self.mu, self.sigma if self.is_proper else 1.0

    def _turns(self) -> list[float]:
        return [-math.inf, self.mu, math.inf] if self.is_proper else []

    def _highest(self, turns: list[float], mass: float) -> Pieces:
        return (self.interval(mass),)

    def _knots(self) -> Array:
        return self.mu + self.sigma * BELL
