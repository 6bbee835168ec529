"""Lifetimes that end at a constant rate λ. A censored one adds time at risk and no event."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayes_core.belief import Belief
from bayes_core.beliefs.gamma import Gamma
from bayes_core.model import Example, Positions, counted
from bayes_core.models.evidence import log_poisson
from bayes_core.models.rate import RateModel
from bayes_core.observations import Column, totals
from bayes_core.params import Array, Param
from bayes_core.special import bd0


@dataclass(frozen=True)
class Exponential(RateModel):
    """The information, and so the Jeffreys prior, is that of a lifetime that is not censored."""

    events: int = 0
    time: float = 0.0

    title = "Lifetimes (exponential)"
    params = (
        Param("events", "Events", "d", 0, 1e12, (0, 50), integer=True),
        Param("time", "Time at risk", "T", 1e-12, 1e15, (0, 100), zero=True),
    )
    columns = (
        Column("time", "Time", "", 0, 1e15, (0, 10)),
        Column("event", "Event flag", "", 0, 1, (0, 1), integer=True, kind="binary", default=1),
    )
    unit = params[1]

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

    def describe(self) -> str:
        return f"{counted(self.events, 'event')} in a time at risk of {self.time:.6g}"

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        return {"events": self.events + totals(rows[:, 1])[at], "time": self.time + totals(rows[:, 0])[at]}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        if (rate := self.inside(theta)) == 0:
            raise ValueError("At a rate of 0 no lifetime ends. Choose a rate above 0.")
        return rng.standard_exponential(size) / rate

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
