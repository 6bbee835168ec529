"""How one coordinate of the MLE varies from sample to sample: exactly, and in its normal limit."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_core.beliefs.normal import Normal
from bayes_core.params import Array
from bayes_core.prediction.base import Predictive

if TYPE_CHECKING:
    from bayes_core.scalar_model import ScalarModel

RESOLUTION = 1e-13  # of a value; a thinner bell spans too few floats
_STEPS = np.linspace(-5, 5, 161)


class UnresolvedError(ValueError):
    """The standard error is too small a part of the value for floating point."""


@dataclass(frozen=True)
class Estimator:
    """With `stable`, a method is about `like.arc(estimate)`, whose variance does not depend on θ."""

    law: Predictive  # of a statistic,
    per: float  # which gives the estimate when it is divided by this
    truth: float
    like: ScalarModel  # the data hold as much information about this coordinate
    worth: float  # as this many observations of that model

    def __post_init__(self) -> None:
        if not self.worth:
            raise ValueError("This sample is too small to have an MLE.")

    def place(self, value: Any, stable: bool) -> Any:
        return self.like.arc(value) if stable else value

    def limit(self, stable: bool = False) -> Normal:
        """N(θ, I⁻¹/n)."""
        if (information := float(self.like.fisher(self.truth))) == math.inf:
            raise ValueError("On the edge of the domain the MLE does not vary, so it has no normal limit.")
        centre = float(self.place(self.truth, stable))
        error = (self.worth * (1 if stable else information)) ** -0.5
        if error <= RESOLUTION * abs(centre):
            raise UnresolvedError(
                "The MLE varies by less than a computer can resolve here. Choose a smaller sample."
            )
        return Normal.derived(mu=centre, sigma=error)

    def statistic(self, x: Any, stable: bool) -> Any:
        """The statistic that puts the estimate at x. Past an end of the domain it is that end."""
        ends = self.place(
            np.array([self.like.theta[0].low, self.like.theta[0].high]).clip(-1e150, 1e150), stable
        )
        inside = np.clip(x, *ends)
        return self.per * (self.like.from_arc(inside) if stable else inside)

    def density(self, t: Array, stable: bool = False) -> Array:
        """The estimate's density where the statistic is t. A count's probability is spread over one step."""
        heights = self.law.pdf(t) * self.per
        return np.asarray(heights / np.sqrt(self.like.fisher(t / self.per)) if stable else heights)

    def moments(self, stable: bool = False) -> tuple[float, float]:
        """The exact mean and standard deviation."""
        if not stable:
            return self.law.mean() / self.per, self.law.std() / self.per
        limit = self.limit(stable)
        if self.law.discrete:
            # A smooth bell sums to the same on every few counts, so the cost does not grow with n.
            mean, sd = self.law.mean(), self.law.std()
            stride = max(1, sd // 3)
            t = np.round(mean) + stride * np.arange(-70, 71)
            t = t[(t >= 0) & (t <= self.law.support[1])]
            x, weights = self.like.arc(t / self.per), self.law.pdf(t)
        else:
            x = limit.mu + limit.sigma * np.sinh(_STEPS)
            weights = self.density(self.statistic(x, stable), stable) * np.cosh(_STEPS)
        bias = np.average(x - limit.mu, weights=weights)
        return limit.mu + float(bias), math.sqrt(np.average((x - limit.mu - bias) ** 2, weights=weights))

    def misses(self, mass: float = 0.95, stable: bool = False) -> tuple[float, float]:
        """The exact chances of landing below and above the range to which the limit gives this mass."""
        low, high = self.statistic(np.array(self.limit(stable).interval(mass)), stable).tolist()
        below = math.ceil(low) - 1 if self.law.discrete else low
        return self.law.beyond(below, upper=False), self.law.beyond(high, upper=True)
