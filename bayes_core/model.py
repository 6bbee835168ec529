"""What every model offers. A model is a likelihood together with the sufficient statistics of its data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.params import Array, Declared, Param

if TYPE_CHECKING:
    from bayes_core.belief import Belief


@dataclass(frozen=True)
class Example:
    """The data and priors that a model opens on."""

    story: str  # one sentence on what is being measured
    data: Model
    priors: tuple[Belief, ...]


class Model(Declared, ABC):
    """θ is a number, a pair (μ, σ) or a probability vector, as `shape` says."""

    title: ClassVar[str]  # "Coin (binomial)"; the key in a link is the class name in lower case
    shape: ClassVar[Literal["scalar", "pair", "simplex"]]
    conjugate: ClassVar[type[Belief]]
    columns: ClassVar[tuple[Param, ...]]  # one observation: its value, then any exposure or event flag
    unit: ClassVar[Param]  # what `amount` and a prior's strength are counted in

    @classmethod
    @abstractmethod
    def example(cls) -> Example: ...

    @property
    @abstractmethod
    def theta(self) -> tuple[Param, ...]:
        """The coordinates of θ, each with its domain."""

    @property
    @abstractmethod
    def amount(self) -> float:
        """How much data there is: trials, exposure or time at risk. The MLE's weight in the posterior mean."""

    @abstractmethod
    def describe(self) -> str:
        """The data in a few words: "7 successes in 10 trials"."""

    @abstractmethod
    def empty(self) -> Self:
        """The same model (the same σ, the same categories) before any data."""

    @abstractmethod
    def observe(self, values: ArrayLike) -> Self:
        """The model with these observations added: a list of values, or rows of `columns`."""

    @abstractmethod
    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        """Observations drawn at θ, ready for `observe`. A longer draw starts with the shorter one."""

    @abstractmethod
    def mle(self) -> Any:
        """The maximum-likelihood estimate, or None where there is none."""

    @abstractmethod
    def log_likelihood(self, theta: Any) -> Any:
        """The log probability (or density) of the data, with its constants. Takes arrays of θ."""

    @abstractmethod
    def posterior(self, prior: Any) -> Belief:
        """The update of a conjugate prior. Users call `prior.update(data)`."""

    @abstractmethod
    def log_marginal(self, prior: Any) -> float:
        """The log evidence of a proper conjugate prior. Users call `prior.log_evidence(data)`."""

    @abstractmethod
    def presets(self) -> dict[str, Belief]:
        """Named conjugate priors: always "uniform" (flat in θ) and "jeffreys"."""

    @abstractmethod
    def strength(self, prior: Any) -> float:
        """How much data a conjugate prior is worth, on the scale of `amount`."""

    @abstractmethod
    def with_strength(self, prior: Any, strength: float) -> Belief:
        """The conjugate prior with the same mean and this strength."""

    @abstractmethod
    def fisher(self, theta: Any) -> Any:
        """The Fisher information in one observation."""

    @abstractmethod
    def kl(self, theta0: Any, theta1: Any) -> Any:
        """KL(θ0 ‖ θ1) for one observation."""

    @abstractmethod
    def distance(self, theta0: Any, theta1: Any) -> Any:
        """The Fisher–Rao distance."""

    def likelihood(self) -> Belief:
        """The likelihood scaled to area 1, which is the posterior of a flat prior. It may be improper."""
        return self.posterior(self.presets()["uniform"])


class ScalarModel(Model):
    shape = "scalar"

    @abstractmethod
    def prior_from_mean(self, mean: float, strength: float) -> Belief: ...

    @abstractmethod
    def prior_from_mode(self, mode: float, strength: float) -> Belief: ...

    @abstractmethod
    def arc(self, theta: Any) -> Any:
        """θ in the coordinate where the Fisher information is 1."""

    @abstractmethod
    def from_arc(self, arc: Any) -> Any: ...

    def with_strength(self, prior: Any, strength: float) -> Belief:
        return self.prior_from_mean(prior.mean(), strength)

    def distance(self, theta0: Any, theta1: Any) -> Any:
        return np.abs(self.arc(theta1) - self.arc(theta0))
