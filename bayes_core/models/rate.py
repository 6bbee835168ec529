"""What counts and lifetimes share: events in a stretch of time, with likelihood ∝ λ^events e^(−λ time)."""

from abc import abstractmethod
from typing import Any, Self

from bayes_core.belief import Belief
from bayes_core.beliefs.gamma import Gamma
from bayes_core.model import ScalarModel, counted
from bayes_core.models.evidence import log_gamma_ratio


class RateModel(ScalarModel):
    """Gamma(shape, rate) becomes Gamma(shape + events, rate + time)."""

    conjugate = Gamma

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of events."""

    def check(self) -> None:
        if self.count and not self.amount:
            raise ValueError(
                f"{self.unit.title} must be above 0 for {counted(self.count, 'event')} to occur."
            )

    def empty(self) -> Self:
        return type(self)()

    def mle(self) -> float | None:
        self.check()
        return self.count / self.amount if self.amount else None

    def _posterior(self, prior: Gamma) -> Gamma:
        return Gamma.derived(shape=prior.shape + self.count, rate=prior.rate + self.amount)

    def _log_marginal(self, prior: Gamma) -> Any:
        mean = (prior.shape + self.count) / (prior.rate + self.amount)
        return self.log_likelihood(mean) + log_gamma_ratio(prior.shape, self.count, prior.rate * mean)

    def strength(self, prior: Gamma) -> float:
        return prior.rate

    def _from_mean(self, mean: float, strength: float) -> Belief:
        return Gamma(mean * strength, strength)

    def _from_mode(self, mode: float, strength: float) -> Belief:
        return Gamma(1 + mode * strength, strength)
