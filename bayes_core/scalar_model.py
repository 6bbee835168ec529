"""What a model with one parameter adds: priors in plain terms, an arc length, and a single outcome."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from bayes_core.belief import show
from bayes_core.estimator import Estimator
from bayes_core.model import Model, stated
from bayes_core.params import Array

if TYPE_CHECKING:
    from bayes_core.belief import Belief
    from bayes_core.prediction.base import Predictive
    from bayes_core.prediction.sampling import Sampling


class ScalarModel(Model):
    shape = "scalar"
    arc_text: ClassVar[str]  # `arc` as a formula in θ

    def reduced(self, index: int) -> tuple[ScalarModel, str]:
        return self, ""

    def prior_from_mean(self, mean: float, strength: float) -> Belief:
        """The conjugate prior with this mean that is worth this much data."""
        param = self.theta[0]
        if not param.low < mean < param.high:
            raise ValueError(
                f"A prior's mean for {param.symbol} must lie strictly between {param.low:g} and "
                f"{show(param.high)}, not at {mean:g}."
            )
        with stated(f"mean {mean:g}", strength):
            return self._from_mean(mean, strength)

    def prior_from_mode(self, mode: float, strength: float) -> Belief:
        """The conjugate prior that peaks here and is worth this much data."""
        with stated(f"mode {mode:g}", strength):
            return self._from_mode(float(self.inside(mode)), strength)

    @abstractmethod
    def _from_mean(self, mean: float, strength: float) -> Belief: ...

    @abstractmethod
    def _from_mode(self, mode: float, strength: float) -> Belief: ...

    @abstractmethod
    def arc(self, theta: Any) -> Any:
        """θ in the coordinate where the Fisher information is 1."""

    @abstractmethod
    def from_arc(self, arc: Any) -> Any: ...

    @abstractmethod
    def sampling(self) -> Sampling:
        """The distribution of the one outcome, given θ."""

    def predict(self, belief: Any, index: int) -> Predictive:
        return self.sampling().under(belief)

    def predict_at(self, theta: Array, index: int) -> Predictive:
        return self.sampling().at(float(theta))

    def estimator(self, theta: Any, index: int = 0) -> Estimator:
        law = self.predict_at(self.inside(theta), index)
        return Estimator(law, self.outcomes()[index].per, float(theta), self, self.size)

    def marginal_mles(self) -> tuple[float | None, ...]:
        return (self.mle(),)

    def with_strength(self, prior: Any, strength: float) -> Belief:
        self.require_conjugate(prior)
        return self.prior_from_mean(prior.mean(), strength)

    def distance(self, theta0: Any, theta1: Any) -> Any:
        start, end = self.arc(theta0), self.arc(theta1)
        with np.errstate(invalid="ignore"):  # an end of the domain can lie infinitely far away
            return np.where(start == end, 0.0, np.abs(end - start))[()]
