"""The conjugate belief about the probabilities of several categories."""

from dataclasses import dataclass, replace
from math import fsum
from typing import Any

import numpy as np
from scipy.special import xlogy

from bayes_core.belief import VectorBelief, show
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.density import SHAPE
from bayes_core.beliefs.gamma import Gamma
from bayes_core.model import Model, vectors
from bayes_core.params import Array

MOST_CATEGORIES = 20


def check_categories(size: int) -> None:
    if not 2 <= size <= MOST_CATEGORIES:
        raise ValueError(f"There must be 2 to {MOST_CATEGORIES} categories, not {size}.")


def on_simplex(theta: Array) -> Any:
    """Whether each vector holds probabilities that add up to 1, allowing for rounding."""
    return (theta >= 0).all(axis=-1) & (np.abs(theta.clip(0, 2).sum(axis=-1) - 1) <= 1e-9)


@dataclass(frozen=True)
class Dirichlet(VectorBelief):
    """Density ∝ Π pᵢ^(αᵢ − 1) in the first K − 1 probabilities. Any α of 0 makes it improper."""

    alpha: tuple[float, ...]

    params = (replace(SHAPE, name="alpha", vector=True),)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_categories(len(self.alpha))

    def __str__(self) -> str:
        return f"Dirichlet({', '.join(map(show, self.alpha))})"

    @property
    def is_proper(self) -> bool:
        return min(self.alpha) > 0

    def marginal(self, index: int) -> Beta:
        if index not in range(len(self.alpha)):
            raise ValueError(f"The categories are numbered 0 to {len(self.alpha) - 1}, not {index}.")
        own, others = self.alpha[index], self.alpha[:index] + self.alpha[index + 1 :]
        # Summing over a category with α = 0 gives infinity, so it spoils every marginal.
        return Beta.derived(a=own, b=fsum(others) if min(others) else 0.0)

    def mean(self) -> tuple[float, ...]:
        self._require_proper("mean")
        total = fsum(self.alpha)
        return tuple(shape / total for shape in self.alpha)

    def log_kernel(self, theta: Any) -> Any:
        p = vectors(theta, len(self.alpha))
        with np.errstate(invalid="ignore"):
            inside = p.clip(0, 1)
            if self.is_proper:
                # Independent Gammas, given that their sum is 1, are Dirichlet; their densities are stable.
                total = fsum(self.alpha)
                parts = (Gamma.derived(shape=shape, rate=total) for shape in self.alpha)
                value = sum(part.logpdf(inside[..., index]) for index, part in enumerate(parts))
                value = value - Gamma.derived(shape=total, rate=total).logpdf(1.0)
            else:
                value = xlogy(np.subtract(self.alpha, 1), inside).sum(axis=-1)
        # Where a pole meets a zero the density has no limit, and such a point holds no mass.
        return np.where(on_simplex(p) & ~np.isnan(value), value, -np.inf)[()]

    def _check_fit(self, data: Model) -> None:
        data.require_conjugate(self)
