"""Normal measurements of an unknown mean μ, with a known standard deviation σ."""

from dataclasses import dataclass
from math import hypot, inf, sqrt
from typing import Any, Self

import numpy as np

from bayes_core import tex
from bayes_core.belief import Belief, ScalarBelief
from bayes_core.beliefs.normal import Normal
from bayes_core.model import Example, Outcome, Positions, counted
from bayes_core.models.evidence import log_normal
from bayes_core.observations import Column, moments
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Known, Predictive
from bayes_core.prediction.panels import IDENTITY
from bayes_core.prediction.sampling import Compound, Sampling
from bayes_core.scalar_model import ScalarModel

SIZE = Param("n", "Observations", "n", 0, 1e12, (0, 100), integer=True)
MEAN = Param("mean", "Sample mean", "x̄", -1e12, 1e12, (-10, 10))
VALUE = Column("value", "Value", "", -1e12, 1e12, (-10, 10))
MU = Param("mu", "Mean", "μ", -inf, inf, (-10, 10))


def blend(first: float, first_weight: float, second: float, second_weight: float) -> float:
    """A weighted mean, as a step from the heavier value: it keeps that value's digits."""
    if first_weight < second_weight:
        return blend(second, second_weight, first, first_weight)
    return first + (second - first) * (second_weight / (first_weight + second_weight))


def blend_notation(mu: float, strength: float, mean: float, n: int) -> list[str]:
    top = rf"{tex.num(strength)} \cdot {tex.group(mu)} + {n} \cdot {tex.group(mean)}"
    numbers = tex.shorter("= " + tex.ratio(top, f"{tex.num(strength)} + {n}"), "")
    rule = r"= \frac{\kappa\mu_0 + n\bar x}{\kappa + n}"
    return [r"\mu'", *tex.product(rule, numbers), tex.about(blend(mu, strength, mean, n))]


def parted(n: int, mean: float, gap: float) -> list[dict[str, float]]:
    """The size and mean of two halves, whose distance adds gap² to Σ(x − mean)²."""
    first, rest = n // 2, n - n // 2
    shift = gap * sqrt(first * rest / n)
    return [{"n": first, "mean": mean + shift / first}, {"n": rest, "mean": mean - shift / rest}]


@dataclass(frozen=True)
class NormalMean(ScalarModel):
    """A Normal prior with standard deviation τ counts as σ²/τ² observations at its mean."""

    n: int = 0
    mean: float = 0.0
    sigma: float = 1.0

    title = "Normal, σ known"
    arc_text = "θ/σ"
    conjugate = Normal
    broadcasts = True
    params = (SIZE, MEAN, Param("sigma", "Known standard deviation", "σ", 1e-12, 1e12, (0.1, 10)))
    columns = (VALUE,)
    unit = horizon = SIZE

    @classmethod
    def example(cls) -> Example:
        story = "A scale of known precision weighs a standard mass, to learn by how many grams it reads high."
        return Example(story, cls(8, 2.5, 3), (Normal(0, 4), Normal(0, 1), Normal(5, 1.5)))

    @property
    def theta(self) -> tuple[Param, ...]:
        return (MU,)

    @property
    def amount(self) -> float:
        return self.n

    def _resized(self, size: float) -> Self:
        return self.derived(n=size, mean=self.mean, sigma=self.sigma)

    def describe(self) -> str:
        return counted(self.n, "observation") + (f" with mean {self.mean:.12g}" if self.n else "")

    def empty(self) -> Self:
        return type(self)(sigma=self.sigma)

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        means, _ = moments(rows[:, 0], self.n, self.mean)
        return {"n": self.n + at.astype(float), "mean": means[at]}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        return self.inside(theta) + self.sigma * rng.standard_normal(size)

    def pooled(self, other: Self) -> Self:
        if not other.n:
            return self
        return self.amended(n=self.n + other.n, mean=blend(self.mean, self.n, other.mean, other.n))

    def scatter(self, rng: np.random.Generator) -> Array:
        noise = rng.standard_normal(self.n)
        return np.asarray(self.mean + self.sigma * (noise - noise.mean()))

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        first, rest = parted(self.n, self.mean, self.sigma * rng.standard_normal())
        return self.amended(**first), self.amended(**rest)

    def mle(self) -> float | None:
        return self.mean if self.n else None

    def _log_likelihood(self, theta: Array) -> Any:
        return log_normal(self.mean - theta, self.sigma / sqrt(self.n))

    def _posterior(self, prior: Normal) -> Normal:
        strength = self.strength(prior)
        mu = blend(prior.mu, strength, self.mean, self.n)
        return Normal.derived(mu=mu, sigma=self.sigma / sqrt(strength + self.n))

    def _log_marginal(self, prior: Normal) -> Any:
        return log_normal(self.mean - prior.mu, np.hypot(prior.sigma, self.sigma / np.sqrt(self.n)))

    def presets(self) -> dict[str, Belief]:
        return dict.fromkeys(("uniform", "jeffreys"), Normal(0, inf))

    def strength(self, prior: Normal) -> float:
        return (self.sigma / prior.sigma) ** 2

    def _from_mean(self, mean: float, strength: float) -> Normal:
        return Normal(mean, self.sigma / sqrt(strength))

    def _from_mode(self, mode: float, strength: float) -> Normal:
        return self._from_mean(mode, strength)

    def fisher(self, theta: Any) -> Any:
        return np.full_like(self.inside(theta), self.sigma**-2)[()]

    def kl(self, theta0: Any, theta1: Any) -> Any:
        return self.distance(theta0, theta1) ** 2 / 2

    def distance(self, theta0: Any, theta1: Any) -> Any:
        return np.abs(self.inside(theta1) - self.inside(theta0)) / self.sigma  # subtract first: μ may be huge

    def arc(self, theta: Any) -> Any:
        return self.inside(theta) / self.sigma

    def from_arc(self, arc: Any) -> Any:
        return np.multiply(arc, self.sigma)

    def notation(self) -> tex.Notation:
        n = max(self.n, 1)
        return tex.Notation(
            argument=r"\mu",
            meaning="the density of this sample mean if the true mean is μ",
            likelihood=tex.normal(r"\mu", self.mean, self.sigma / sqrt(n)),
            merges=False,
            statistic=(f"the mean of {counted(n, 'observation')}", r"\bar X"),
            moments=((r"\mu",), (r"\sigma^2/n", f"{tex.group(self.sigma)}^2/{n}")),
            at_mle=(self.mean, self.sigma**2 / n) if self.n else None,
        )

    def update_notation(self, prior: Normal) -> list[list[str]]:
        strength, posterior = self.strength(prior), self._posterior(prior)
        return [
            [r"\kappa", r"= \sigma^2/\tau^2", tex.about(strength)],
            blend_notation(prior.mu, strength, self.mean, self.n),
            [r"\tau'", r"= \frac{\sigma}{\sqrt{\kappa + n}}", tex.about(posterior.sigma)],
        ]

    def outcomes(self) -> tuple[Outcome, ...]:
        label = f"Mean of {counted(self.n, 'observation')}" if self.n > 1 else "One observation"
        return (Outcome(label, self.mean),)

    def sampling(self) -> Sampling:
        return Average(self.sigma / sqrt(max(self.n, 1)))


class Average(Sampling):
    link, support = IDENTITY, (-inf, inf)

    def __init__(self, error: float) -> None:
        self.error = error

    def logpdf(self, t: Array, theta: Array) -> Any:
        with np.errstate(over="ignore"):
            return log_normal(t - theta, self.error)

    def spread(self, theta: Any) -> tuple[Any, Any]:
        return theta, self.error**2

    def peak(self, t: Any) -> tuple[Any, Any]:
        return t, self.error

    def pivot(self, t: float) -> Normal:
        return Normal.derived(mu=t, sigma=self.error)

    def over(self, belief: ScalarBelief) -> Predictive:
        if isinstance(belief, Normal):
            return Known(Normal.derived(mu=belief.mu, sigma=hypot(belief.sigma, self.error)))
        return Compound(self, belief)
