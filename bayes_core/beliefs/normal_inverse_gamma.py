"""The conjugate belief about a normal mean and standard deviation together."""

from dataclasses import dataclass, replace
from math import inf, sqrt
from typing import Any

import numpy as np
from scipy.special import poch

from bayes_core.belief import ScalarBelief, VectorBelief
from bayes_core.beliefs.density import CENTRE, SHAPE
from bayes_core.beliefs.inverse_gamma import InverseGamma
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.student import StudentT
from bayes_core.model import vectors
from bayes_core.params import Param
from bayes_core.special import LOG_2PI


@dataclass(frozen=True)
class NormalInverseGamma(VectorBelief):
    """σ² ~ InverseGamma(shape, scale), and μ given σ is Normal(mu, σ/√strength).

    In (μ, σ) the density is ∝ σ^(−2·shape − 2) exp(−(scale + strength·(μ − mu)²/2)/σ²). With no strength
    and no scale, a shape of 0 is Jeffreys' 1/σ², −½ is the independence prior 1/σ, and −1 is flat.
    """

    mu: float
    strength: float
    shape: float
    scale: float

    params = (
        CENTRE,
        Param("strength", "Strength", "κ", 1e-12, 1e13, (0, 20), zero=True),
        replace(SHAPE, low=-1, zero=False),
        Param("scale", "Scale of the variance", "β", 1e-24, 1e30, (0, 50), zero=True),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.shape < SHAPE.low:
            raise ValueError(f"A positive shape must be at least {SHAPE.low:g}, not {self.shape:g}.")

    @property
    def is_proper(self) -> bool:
        return min(self.strength, self.shape, self.scale) > 0

    def marginal(self, index: int) -> ScalarBelief:
        """0 is μ and 1 is σ². Where μ's is improper it is given as flat."""
        if index == 0 and self.is_proper:
            width = sqrt(self.scale / (self.shape * self.strength))
            return StudentT.derived(df=2 * self.shape, mu=self.mu, scale=width)
        if index == 0:
            return Normal.derived(mu=self.mu, sigma=inf)
        if index == 1:
            # Integrating μ out cancels the normal's 1/σ, unless μ is flat.
            return InverseGamma.derived(shape=self.shape + (0 if self.strength else 0.5), scale=self.scale)
        raise ValueError(f"The marginals are 0 (μ) and 1 (σ²), not {index}.")

    def mean(self) -> tuple[float, float]:
        """The means of μ and of σ (not σ²)."""
        self._require_proper("mean")
        return self.marginal(0).mean(), sqrt(self.scale) / float(poch(self.shape - 0.5, 0.5))

    def log_kernel(self, theta: Any) -> Any:
        """At points (μ, σ), as a density in μ and σ."""
        points = vectors(theta, 2)
        mu, sigma = points[..., 0], points[..., 1]
        with np.errstate(all="ignore"):
            # The normal's 1/σ and the Jacobian 2σ from σ² to σ leave a factor of 2.
            value = InverseGamma.derived(shape=self.shape, scale=self.scale).log_kernel(sigma**2)
            if self.strength:
                value = value + (np.log(4 * self.strength) - LOG_2PI) / 2
                value = value - self.strength * ((mu - self.mu) / sigma) ** 2 / 2
        return np.where((sigma > 0) & ~np.isnan(value), value, -np.inf)[()]
