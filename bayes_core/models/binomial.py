"""k successes in n trials, each a success with probability p."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.special import entr, xlog1py

from bayes_core import tex
from bayes_core.belief import Belief, ScalarBelief
from bayes_core.beliefs.beta import Beta
from bayes_core.model import Example, Outcome, Positions, counted
from bayes_core.models.evidence import (
    log_binomial,
    log_dirichlet_multinomial,
    log_gamma_ratio,
    log_multinomial,
)
from bayes_core.observations import Column, totals
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Predictive
from bayes_core.prediction.panels import LOGIT
from bayes_core.prediction.sampling import Compound, Sampling
from bayes_core.scalar_model import ScalarModel
from bayes_core.special import bd0


@dataclass(frozen=True)
class Binomial(ScalarModel):
    """Beta(a, b) becomes Beta(a + k, b + n − k)."""

    n: int = 0
    k: int = 0

    title = "Coin (binomial)"
    arc_text = "2 arcsin √θ"
    conjugate = Beta
    broadcasts = True
    params = (
        Param("n", "Trials", "n", 0, 1e12, (0, 100), integer=True),
        Param("k", "Successes", "k", 0, 1e12, (0, 100), integer=True, at_most="n"),
    )
    columns = (Column("outcome", "Outcome", "", 0, 1, (0, 1), integer=True, kind="binary"),)
    unit = horizon = params[0]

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

    def _resized(self, size: float) -> Self:
        return self.derived(n=size, k=self.k / self.n * size)

    def describe(self) -> str:
        return f"{counted(self.k, 'success', 'successes')} in {counted(self.n, 'trial')}"

    def empty(self) -> Self:
        return type(self)()

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        return {"n": self.n + at.astype(float), "k": self.k + totals(rows[:, 0])[at]}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        return (rng.random(size) < self.inside(theta)).astype(float)

    def scatter(self, rng: np.random.Generator) -> Array:
        return (rng.permutation(self.n) < self.k).astype(float)

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        k, rest = rng.binomial([self.k, self.n - self.k], 0.5)
        return self.amended(n=k + rest, k=k), self.amended(n=self.n - k - rest, k=self.k - k)

    def mle(self) -> float | None:
        return self.k / self.n if self.n else None

    def _log_likelihood(self, theta: Array) -> Any:
        return log_multinomial((self.k, self.n - self.k), (theta, 1 - theta))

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
        return bd0(p, q) + bd0(1 - p, 1 - q, q - p)

    def entropy(self, theta: Any) -> float:
        p = self.inside(theta)
        return float(entr(p) - xlog1py(1 - p, -p))

    def arc(self, theta: Any) -> Any:
        p = self.inside(theta)
        return 2 * np.arctan2(np.sqrt(p), np.sqrt(1 - p))  # 2 asin √p, which loses digits near 1

    def from_arc(self, arc: Any) -> Any:
        return np.sin(np.divide(arc, 2)) ** 2

    def notation(self) -> tex.Notation:
        n, k = self.n, self.k
        ways = tex.quotient([tex.factorial(n)], [tex.factorial(k), tex.factorial(n - k)])
        factors = tex.power("y", k), tex.power("(1-y)", n - k)
        return tex.Notation(
            argument="y",
            meaning="the probability of the data if p has the value y",
            likelihood=tex.Term(factors, top=rf"\binom{{{n}}}{{{k}}}", exact=ways),
            merges=True,
            statistic=("the number of successes K", "K"),
            moments=(("np", tex.times(n, "p")), ("np(1-p)", tex.times(n, "p(1-p)"))),
            at_mle=(k, k * (n - k) / n) if n else None,
        )

    def update_notation(self, prior: Beta) -> list[list[str]]:
        return [tex.added(r"\alpha", prior.a, self.k), tex.added(r"\beta", prior.b, self.n - self.k)]

    def outcomes(self) -> tuple[Outcome, ...]:
        label = f"Successes in {counted(self.n, 'trial')}"
        return (Outcome(label, self.k, self.n, "Proportion of successes"),)

    def sampling(self) -> Sampling:
        return Successes(self.n)


class Successes(Sampling):
    link, discrete = LOGIT, True

    def __init__(self, n: float) -> None:
        self.n, self.support = float(n), (0.0, float(n))

    def logpdf(self, t: Array, theta: Array) -> Any:
        return log_binomial(t, self.n, theta, 1 - theta)

    def spread(self, theta: Any) -> tuple[Any, Any]:
        return self.n * theta, self.n * theta * (1 - theta)

    def peak(self, t: Any) -> tuple[Any, Any]:
        a, b = t + 1, np.maximum(self.n - t, 1)
        return np.log(a / b), np.sqrt(1 / a + 1 / b)

    def pivot(self, t: float) -> Beta:
        """At most t of n uniform numbers lie below p if the (t + 1)th smallest lies above it."""
        return Beta.derived(a=t + 1, b=self.n - t)

    def over(self, belief: ScalarBelief) -> Predictive:
        return (BetaBinomial if isinstance(belief, Beta) else Compound)(self, belief)


class BetaBinomial(Compound):
    """The pmf has a closed form. The CDF has none, but for few trials a sum is quicker than the integral."""

    belief: Beta
    FEW = 1500

    def density(self, t: Array) -> Array:
        a, b, n = self.belief.a, self.belief.b, self.support[1]
        if n <= self.FEW:
            return self._table.take(t.astype(np.intp))
        p, rest = (a + t) / (a + b + n), (b + (n - t)) / (a + b + n)
        ratios = log_gamma_ratio(a, t, (a + b) * p) + log_gamma_ratio(b, n - t, (a + b) * rest)
        return np.asarray(np.exp(log_binomial(t, n, p, rest) + ratios - log_gamma_ratio(a + b, n, a + b)))

    def tail(self, t: float, upper: bool) -> float:
        if self.support[1] > self.FEW:
            return super().tail(t, upper)
        return float((self._table[int(t) + 1 :] if upper else self._table[: int(t) + 1]).sum())

    @cached_property
    def _table(self) -> Array:
        k = np.arange(self.support[1])
        rising, falling = (k + self.belief.a) / (k + 1), (k + self.belief.b) / (k + 1)
        logs = np.zeros(len(k) + 1)
        np.log(rising / falling[::-1]).cumsum(out=logs[1:])  # each step is pmf(k + 1)/pmf(k)
        table = np.exp(logs - logs.max())
        return np.asarray(table / table.sum())
