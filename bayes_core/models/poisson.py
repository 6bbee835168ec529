"""Events counted over an exposure (days, kilometres, patients), at a rate of λ for each unit of it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bayes_core import tex
from bayes_core.belief import Belief, ScalarBelief
from bayes_core.beliefs.gamma import Gamma
from bayes_core.model import Example, Outcome, Positions, counted
from bayes_core.models.evidence import log_poisson
from bayes_core.models.rate import GammaCompound, RateModel
from bayes_core.observations import Column, totals
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Predictive
from bayes_core.prediction.panels import LOG
from bayes_core.prediction.sampling import Compound, Sampling
from bayes_core.special import bd0


@dataclass(frozen=True)
class Poisson(RateModel):
    """The total is Poisson with mean λ × exposure. One observation has an exposure of 1."""

    total: int = 0
    exposure: float = 0.0

    title = "Counts (Poisson)"
    broadcasts = True
    arc_text = "2√θ"
    params = (
        Param("total", "Events counted", "y", 0, 1e12, (0, 100), integer=True),
        Param("exposure", "Exposure", "t", 1e-12, 1e12, (0, 20), zero=True),
    )
    columns = (
        Column("count", "Count", "", 0, 1e12, (0, 20), integer=True, kind="count"),
        Column("exposure", "Exposure", "", 1e-12, 1e12, (0, 10), default=1),
    )
    unit = horizon = params[1]

    @classmethod
    def example(cls) -> Example:
        story = "Unwanted phone calls are counted for some days, to learn how many come on an average day."
        return Example(story, cls(11, 4), (Gamma(10, 2), Gamma(1, 0.25), Gamma(6, 4)))

    @property
    def theta(self) -> tuple[Param, ...]:
        return (Param("rate", "Rate", "λ", 0, np.inf, (0, 10)),)

    @property
    def count(self) -> int:
        return self.total

    @property
    def amount(self) -> float:
        return self.exposure

    def _resized(self, size: float) -> Self:
        return self.derived(total=self.total / self.exposure * size, exposure=size)

    def describe(self) -> str:
        return f"{counted(self.total, 'event')} in an exposure of {self.exposure:.6g}"

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        return {
            "total": self.total + totals(rows[:, 0])[at],
            "exposure": self.exposure + totals(rows[:, 1])[at],
        }

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        return rng.poisson(self.inside(theta), size).astype(float)

    @property
    def length(self) -> int:
        """One observation for each unit of exposure; the last takes what is left."""
        return int(np.ceil(self.exposure))

    def scatter(self, rng: np.random.Generator) -> Array:
        exposures = np.minimum(self.exposure - np.arange(self.length), 1)
        return np.column_stack((rng.multinomial(self.total, exposures / self.exposure), exposures))

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        exposure = self.length // 2
        total = rng.binomial(self.total, exposure / self.exposure)
        rest = self.amended(total=self.total - total, exposure=self.exposure - exposure)
        return self.amended(total=total, exposure=exposure), rest

    def _log_likelihood(self, theta: Array) -> Any:
        return log_poisson(self.total, theta * self.exposure)

    def presets(self) -> dict[str, Belief]:
        return {"uniform": Gamma(1, 0), "jeffreys": Gamma(0.5, 0)}

    def fisher(self, theta: Any) -> Any:
        with np.errstate(divide="ignore", over="ignore"):
            return 1 / self.inside(theta)

    def kl(self, theta0: Any, theta1: Any) -> Any:
        return bd0(self.inside(theta0), self.inside(theta1))

    def arc(self, theta: Any) -> Any:
        return 2 * np.sqrt(self.inside(theta))

    def from_arc(self, arc: Any) -> Any:
        return np.divide(arc, 2) ** 2

    def notation(self) -> tex.Notation:
        expected = r"\lambda t", tex.times(self.exposure, r"\lambda")
        return tex.Notation(
            argument=r"\lambda",
            meaning="the probability of this total at the rate λ",
            likelihood=self._likelihood_notation(self.total),
            merges=True,
            statistic=("the total count Y", "Y"),
            moments=(expected, expected),
            at_mle=(self.total, self.total) if self.exposure else None,
        )

    def outcomes(self) -> tuple[Outcome, ...]:
        label = f"Events in an exposure of {self.exposure:.6g}"
        return (Outcome(label, self.total, self.exposure, "Events per unit of exposure"),)

    def sampling(self) -> Sampling:
        return Counts(self.exposure)


class Counts(Sampling):
    link, discrete = LOG, True

    def __init__(self, exposure: float) -> None:
        self.exposure, self.support = exposure, (0.0, np.inf if exposure else 0.0)

    def logpdf(self, t: Array, theta: Array) -> Any:
        return log_poisson(t, theta * self.exposure)

    def spread(self, theta: Any) -> tuple[Any, Any]:
        return theta * self.exposure, theta * self.exposure

    def peak(self, t: Any) -> tuple[Any, Any]:
        return np.log(t + 1) - np.log(self.exposure), (t + 1) ** -0.5

    def pivot(self, t: float) -> Gamma:
        """At most t events occur if the (t + 1)th comes too late."""
        return Gamma.derived(shape=t + 1, rate=self.exposure)

    def over(self, belief: ScalarBelief) -> Predictive:
        return (NegativeBinomial if isinstance(belief, Gamma) else Compound)(self, belief)


class NegativeBinomial(GammaCompound):
    sampling: Counts

    def seen(self, t: Array) -> tuple[Any, Any]:
        return t, self.sampling.exposure
