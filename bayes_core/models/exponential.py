"""Lifetimes that end at a constant rate λ. A censored one adds time at risk and no event."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from bayes_core import tex
from bayes_core.belief import Belief, ScalarBelief
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.inverse_gamma import InverseGamma
from bayes_core.estimator import Estimator
from bayes_core.model import Example, Outcome, Positions, counted
from bayes_core.models.evidence import log_poisson
from bayes_core.models.poisson import Poisson
from bayes_core.models.rate import GammaCompound, RateModel
from bayes_core.observations import Column, totals
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Known, Predictive
from bayes_core.prediction.panels import LOG
from bayes_core.prediction.sampling import Compound, Sampling
from bayes_core.special import bd0


@dataclass(frozen=True)
class Exponential(RateModel):
    """The information, and so the Jeffreys prior, is that of a lifetime that is not censored."""

    events: int = 0
    time: float = 0.0

    title = "Lifetimes (exponential)"
    arc_text = "ln θ"
    params = (
        Param("events", "Events", "d", 0, 1e12, (0, 50), integer=True),
        Param("time", "Time at risk", "T", 1e-12, 1e15, (0, 100), zero=True),
    )
    columns = (
        Column("time", "Time", "", 0, 1e15, (0, 10)),
        Column("event", "Event flag", "", 0, 1, (0, 1), integer=True, kind="binary", default=1),
    )
    horizon, unit = params

    @classmethod
    def example(cls) -> Example:
        story = "Pumps run until they fail or the study ends, to learn how often they fail per year of use."
        return Example(story, cls(6, 20), (Gamma(1, 2), Gamma(4, 25), Gamma(12, 16)))

    @property
    def theta(self) -> tuple[Param, ...]:
        return (Param("rate", "Rate", "λ", 0, np.inf, (0, 1.5)),)

    @property
    def count(self) -> int:
        return self.events

    @property
    def amount(self) -> float:
        return self.time

    @property
    def size(self) -> float:
        return self.events

    def _resized(self, size: float) -> Self:
        return self.derived(events=size, time=self.time / self.events * size)

    def describe(self) -> str:
        return f"{counted(self.events, 'event')} in a time at risk of {self.time:.6g}"

    def describe_one(self, row: Array) -> str:
        return f"{'death' if row[1] else 'censored'} at {row[0]:.6g}"

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        return {"events": self.events + totals(rows[:, 1])[at], "time": self.time + totals(rows[:, 0])[at]}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        if (rate := self.inside(theta)) == 0:
            raise ValueError("At a rate of 0 no lifetime ends. Choose a rate above 0.")
        return rng.standard_exponential(size) / rate

    @property
    def length(self) -> int:
        """Every lifetime ends in an event. Time without any event is one censored lifetime."""
        return self.events or int(self.time > 0)

    def scatter(self, rng: np.random.Generator) -> Array:
        times = self.time * rng.dirichlet(np.ones(self.length))
        return np.column_stack((times, np.full(self.length, self.events > 0)))

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        events = self.events // 2
        time = self.time * rng.beta(events, self.events - events)
        rest = self.amended(events=self.events - events, time=self.time - time)
        return self.amended(events=events, time=time), rest

    def _log_likelihood(self, theta: Array) -> Any:
        # The density of the time that d events take; with none, the probability of none.
        per_time = np.log(self.events / self.time) if self.events else 0.0
        return log_poisson(self.events, theta * self.time) + per_time

    def presets(self) -> dict[str, Belief]:
        return {"uniform": Gamma(1, 0), "jeffreys": Gamma(0, 0)}

    def fisher(self, theta: Any) -> Any:
        with np.errstate(divide="ignore", over="ignore"):
            return self.inside(theta) ** -2.0

    def kl(self, theta0: Any, theta1: Any) -> Any:
        start, end = self.inside(theta0), self.inside(theta1)
        with np.errstate(all="ignore"):
            return np.where(start == end, 0.0, bd0(start, end) / start)[()]

    def arc(self, theta: Any) -> Any:
        with np.errstate(divide="ignore"):
            return np.log(self.inside(theta))

    def from_arc(self, arc: Any) -> Any:
        return np.exp(arc)

    def notation(self) -> tex.Notation:
        d = max(self.events, 1)
        outcome = "density of this total time" if self.events else "probability of no event in this time"
        return tex.Notation(
            argument=r"\lambda",
            meaning=f"the {outcome} at the rate λ",
            likelihood=self._likelihood_notation(d - 1),
            merges=True,
            statistic=(f"the time at risk T that it takes to see {counted(d, 'event')}", "T"),
            moments=((r"d/\lambda", rf"{d}/\lambda"), (r"d/\lambda^2", rf"{d}/\lambda^2")),
            at_mle=(self.time, self.time**2 / d) if self.events else None,
        )

    def for_checking(self) -> Poisson:
        """The count of events in the time at risk. The totals do not say how much of that time was censored.

        Its tails are exact if the time at risk was fixed, and conservative if the study ended at an event.
        """
        return Poisson.derived(total=self.events, exposure=self.time)

    def outcomes(self) -> tuple[Outcome, ...]:
        events = max(self.events, 1)
        label = f"Total time at risk until {counted(events, 'event')}"
        return (Outcome(label, self.time, events, "Mean lifetime"),)

    def estimator(self, theta: Any, index: int = 0) -> Estimator:
        """The events divided by a Gamma total time."""
        rate = float(self.inside(theta))
        law = InverseGamma.derived(shape=self.events, scale=self.events * rate)
        return Estimator(Known(law), 1, rate, self, self.events)

    def sampling(self) -> Sampling:
        return Waiting(max(self.events, 1))


class Waiting(Sampling):
    """The total time that some events take. Their number need not be whole."""

    link, rising, support = LOG, False, (0.0, np.inf)

    def __init__(self, events: float) -> None:
        self.events = float(events)

    def logpdf(self, t: Array, theta: Array) -> Any:
        d = self.events
        with np.errstate(all="ignore"):
            at_zero = np.log(theta * 0.0 ** np.float64(d - 1))
            return np.where(t > 0, log_poisson(d, theta * t) + (np.log(d) - np.log(t)), at_zero)

    def spread(self, theta: Any) -> tuple[Any, Any]:
        with np.errstate(divide="ignore", over="ignore"):
            return np.divide(self.events, theta), self.events / np.square(theta)

    def peak(self, t: Any) -> tuple[Any, Any]:
        return np.log(self.events) - np.log(np.maximum(t, 1e-300)), self.events**-0.5

    def pivot(self, t: float) -> Gamma:
        """λ times the total time is a Gamma with rate 1."""
        return Gamma.derived(shape=self.events, rate=max(t, 1e-280))

    def over(self, belief: ScalarBelief) -> Predictive:
        return (BetaPrime if isinstance(belief, Gamma) else Wait)(self, belief)


class Wait(Compound):
    """The mean time goes like 1/λ, so a belief with enough weight near 0 makes it infinite."""

    sampling: Waiting

    def moments(self) -> tuple[float, float]:
        d, (mean, var) = self.sampling.events, self.lifetime()
        return d * mean, d * (var + mean * mean) + d * d * var

    def lifetime(self) -> tuple[float, float]:
        """The mean and the variance of 1/λ."""
        mean = self.panels.expect(lambda rate: -np.log(rate))
        return mean, self.panels.expect(
            lambda rate: 2 * np.log(abs(1 / rate - mean))
        ) if mean < np.inf else mean


class BetaPrime(GammaCompound, Wait):
    def seen(self, t: Array) -> tuple[Any, Any]:
        return self.sampling.events, t

    def lifetime(self) -> tuple[float, float]:
        shape = self.belief.shape
        mean = self.belief.rate / (shape - 1) if shape > 1 else np.inf
        return mean, mean * mean / (shape - 2) if shape > 2 else np.inf
