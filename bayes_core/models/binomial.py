"""k successes in n trials, each a success with probability p."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bayes_core.belief import Belief
from bayes_core.beliefs.beta import Beta
from bayes_core.model import Example, Positions, ScalarModel, counted
from bayes_core.models.evidence import log_dirichlet_multinomial, log_multinomial
from bayes_core.observations import Column, totals
from bayes_core.params import Array, Param
from bayes_core.special import bd0


@dataclass(frozen=True)
class Binomial(ScalarModel):
    """Beta(a, b) becomes Beta(a + k, b + n − k)."""

    n: int = 0
    k: int = 0

    title = "Coin (binomial)"
    conjugate = Beta
    params = (
        Param("n", "Trials", "n", 0, 1e12, (0, 100), integer=True),
        Param("k", "Successes", "k", 0, 1e12, (0, 100), integer=True, at_most="n"),
    )
    columns = (Column("outcome", "Outcome", "", 0, 1, (0, 1), integer=True, kind="binary"),)
    unit = params[0]

    @classmethod
    def example(cls) -> Example:
        story = "A coin is tossed, and four people start with different ideas of its chance of heads."
        return Example(story, cls(10, 7), (Beta(1, 1), Beta(5, 5), Beta(2, 5), Beta(10, 2)))

    @property
    def theta(self) -> tuple[Param, ...]:
        return (Param("p", "Probability of success", "p", 0, 1, (0, 1)),)

    @property
    def amount(self) -> float:
        return self.n

    def describe(self) -> str:
        return f"{counted(self.k, 'success', 'successes')} in {counted(self.n, 'trial')}"

    def empty(self) -> Self:
        return type(self)()

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        return {"n": self.n + at.astype(float), "k": self.k + totals(rows[:, 0])[at]}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        return (rng.random(size) < self.inside(theta)).astype(float)

    def mle(self) -> float | None:
        return self.k / self.n if self.n else None

    def _log_likelihood(self, theta: Array) -> Any:
        return log_multinomial((self.k, self.n - self.k), np.stack((theta, 1 - theta), axis=-1))

    def _posterior(self, prior: Beta) -> Beta:
        return Beta.derived(a=prior.a + self.k, b=prior.b + (self.n - self.k))

    def _log_marginal(self, prior: Beta) -> Any:
        return log_dirichlet_multinomial((self.k, self.n - self.k), (prior.a, prior.b))

    def presets(self) -> dict[str, Belief]:
        return {"uniform": Beta(1, 1), "jeffreys": Beta(0.5, 0.5), "haldane": Beta(0, 0)}

    def strength(self, prior: Beta) -> float:
        return prior.a + prior.b

    def _from_mean(self, mean: float, strength: float) -> Beta:
        return Beta(mean * strength, (1 - mean) * strength)

    def _from_mode(self, mode: float, strength: float) -> Beta:
        if strength <= 2:
            raise ValueError("A Beta prior needs a strength above 2 to have a peak; the flat prior has 2.")
        return Beta(1 + mode * (strength - 2), 1 + (1 - mode) * (strength - 2))

    def fisher(self, theta: Any) -> Any:
        p = self.inside(theta)
        with np.errstate(divide="ignore", over="ignore"):
            return 1 / (p * (1 - p))

    def kl(self, theta0: Any, theta1: Any) -> Any:
        p, q = self.inside(theta0), self.inside(theta1)
        return bd0(p, q) + bd0(1 - p, 1 - q)

    def arc(self, theta: Any) -> Any:
        p = self.inside(theta)
        return 2 * np.arctan2(np.sqrt(p), np.sqrt(1 - p))  # 2 asin √p, which loses digits near 1

    def from_arc(self, arc: Any) -> Any:
        return np.sin(np.divide(arc, 2)) ** 2
