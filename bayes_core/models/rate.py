"""What counts and lifetimes share: events in a stretch of time, with likelihood ∝ λ^events e^(−λ time)."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np

from bayes_core import tex
from bayes_core.belief import Belief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.gamma import Gamma
from bayes_core.model import counted
from bayes_core.models.evidence import log_gamma_ratio
from bayes_core.params import Array
from bayes_core.prediction.sampling import Compound
from bayes_core.scalar_model import ScalarModel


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
        mean: Any = (prior.shape + self.count) / (prior.rate + self.amount)
        return self._log_likelihood(mean) + log_gamma_ratio(prior.shape, self.count, prior.rate * mean)

    def strength(self, prior: Gamma) -> float:
        return prior.rate

    def _from_mean(self, mean: float, strength: float) -> Belief:
        return Gamma(mean * strength, strength)

    def _from_mode(self, mode: float, strength: float) -> Belief:
        return Gamma(1 + mode * strength, strength)

    def update_notation(self, prior: Gamma) -> list[list[str]]:
        return [tex.added(r"\alpha", prior.shape, self.count), tex.added(r"\beta", prior.rate, self.amount)]

    def _likelihood_notation(self, degree: int) -> tex.Term:
        """Both likelihoods have the constant time^degree / degree!."""
        factors = tex.power(r"\lambda", self.count), tex.decay(self.amount, r"\lambda")
        exact = tex.quotient([tex.exact_power(self.amount, degree)], [tex.factorial(degree)])
        return tex.Term(factors, tex.power(tex.group(self.amount), degree), f"{degree}!", exact)


class GammaCompound(Compound):
    """Closed forms for a Gamma belief: the negative binomial for counts, the beta prime for times."""

    belief: Gamma

    @abstractmethod
    def seen(self, t: Array) -> tuple[Any, Any]:
        """The events and the time that an outcome t stands for."""

    def density(self, t: Array) -> Array:
        shape, rate, (events, time) = self.belief.shape, self.belief.rate, self.seen(t)
        mean = (shape + events) / (rate + time)
        return np.asarray(np.exp(self.sampling.logpdf(t, mean) + log_gamma_ratio(shape, events, rate * mean)))

    def tail(self, t: float, upper: bool) -> float:
        """The chance that one Gamma variable is below another is a Beta's tail."""
        first, second = self.belief, self.sampling.pivot(t)
        assert isinstance(second, Gamma)
        if upper == self.sampling.rising:
            first, second = second, first
        total = first.rate + second.rate
        if first.rate < second.rate:  # the smaller share keeps its digits
            return float(Beta.derived(a=first.shape, b=second.shape).cdf(first.rate / total))
        return float(Beta.derived(a=second.shape, b=first.shape).sf(second.rate / total))
