"""What every model offers. A model is a likelihood together with the sufficient statistics of its data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.belief import require_model
from bayes_core.estimator import Estimator
from bayes_core.observations import Column as Column
from bayes_core.observations import checked_rows
from bayes_core.params import Array, Declared, Param
from bayes_core.tex import Notation

if TYPE_CHECKING:
    from bayes_core.belief import Belief
    from bayes_core.prediction.base import Predictive
    from bayes_core.scalar_model import ScalarModel

Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Example:
    """The data and priors that a model opens on."""

    story: str  # one sentence on what is being measured
    data: Model
    priors: tuple[Belief, ...]


@dataclass(frozen=True)
class Outcome:
    """A statistic of the data that a belief can predict."""

    label: str  # "Successes in 10 trials"
    seen: float  # its observed value
    per: float = 1.0  # dividing by this gives a proportion or an average,
    per_label: str = ""  # which has this name


@dataclass(frozen=True)
class Model(Declared, ABC):
    """θ is a number, a pair (μ, σ) or a probability vector, as `shape` says.

    Functions of θ take arrays; a pair or a vector lies along the last axis.
    """

    title: ClassVar[str]  # "Coin (binomial)"; the key in a link is the class name in lower case
    shape: ClassVar[Literal["scalar", "pair", "simplex"]]
    conjugate: ClassVar[type[Belief]]
    columns: ClassVar[tuple[Column, ...]]  # one observation: its value, then any exposure or event flag
    unit: ClassVar[Param]  # what `amount` and a prior's strength are counted in
    horizon: ClassVar[Param]  # what an amount of future data is counted in
    broadcasts: ClassVar[bool] = False  # `_log_marginal` also works where each total is an array

    @classmethod
    @abstractmethod
    def example(cls) -> Example: ...

    @property
    @abstractmethod
    def theta(self) -> tuple[Param, ...]:
        """The coordinates of θ, each with its domain."""

    @property
    def marginal_params(self) -> tuple[Param, ...]:
        """What each `marginal(i)` of a belief is about."""
        return self.theta

    @property
    def categories(self) -> tuple[str, ...]:
        """The names of the outcomes, where an observation is a category."""
        return ()

    @property
    @abstractmethod
    def amount(self) -> float:
        """How much data there is: trials, exposure or time at risk. The MLE's weight in a posterior mean."""

    @property
    def size(self) -> float:
        """The n of I⁻¹/n, counted in `horizon`: the log likelihood is its peak less n × KL(MLE ‖ θ)."""
        return self.amount

    def resized(self, size: float) -> Self:
        """Imagined data of this `size` with the same MLE. Their counts need not be whole."""
        if not self.size:
            raise ValueError("These data have no observations or events to multiply.")
        if not (least := int(self.shape == "pair")) < size < np.inf:
            raise ValueError(f"The size must be a number above {least}, not {size:g}.")
        return self._resized(size)

    @abstractmethod
    def _resized(self, size: float) -> Self: ...

    @property
    def is_empty(self) -> bool:
        return self.amount == 0

    def check(self) -> None:
        """Refuse statistics that no data can have. They can still describe future data."""

    @abstractmethod
    def describe(self) -> str:
        """The data in a few words: "7 successes in 10 trials"."""

    @abstractmethod
    def empty(self) -> Self:
        """The same model (the same σ, the same categories) before any data."""

    def observe(self, values: ArrayLike) -> Self:
        """The model with these observations added: a list of values, or rows of `columns`."""
        rows = checked_rows(values, self.columns, self.categories)
        return replace(self._after(rows, np.array([len(rows)]))[0])  # which holds the totals to the limits

    def running(self, values: ArrayLike, at: ArrayLike) -> list[Self]:
        """`observe(values[:i])` for each i in `at`, in one pass over the values."""
        rows = checked_rows(values, self.columns, self.categories)
        positions = np.atleast_1d(np.asarray(at, float))
        if positions.ndim > 1 or (positions != positions.round().clip(0, len(rows))).any():
            raise ValueError(f"The positions must be a list of whole numbers from 0 to {len(rows)}.")
        return self._after(rows, positions.astype(np.intp))

    def _after(self, rows: Array, at: Positions) -> list[Self]:
        statistics = self._statistics(rows, at)
        return [
            self.amended(**{name: values[index] for name, values in statistics.items()}) if count else self
            for index, count in enumerate(at)
        ]

    @abstractmethod
    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        """Each field that data change, with its values after the first `at` rows."""

    @abstractmethod
    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        """Observations drawn at θ, ready for `observe`. A longer draw starts with the shorter one."""

    def amended(self, **totals: Any) -> Self:
        """The model with computed totals. A part of a sequence may pass the limits that are set on input."""
        for param in self.params:
            if param.name in totals:
                kind, value = int if param.integer else float, totals[param.name]
                totals[param.name] = tuple(map(kind, value)) if param.vector else kind(value)
        return self.derived(**vars(self) | totals)

    def pooled(self, other: Self) -> Self:
        """Both sets of data together."""
        names = [param.name for param in self.params]
        return self.amended(**{name: np.add(getattr(self, name), getattr(other, name)) for name in names})

    @property
    def length(self) -> int:
        """How many observations the totals stand for."""
        return int(self.amount)

    @abstractmethod
    def scatter(self, rng: np.random.Generator) -> Array:
        """`length` observations with these totals. Given the totals, their distribution is free of θ."""

    @abstractmethod
    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        """The totals of about the first half of a long `scatter`, and of the rest, without drawing it."""

    @abstractmethod
    def mle(self) -> Any:
        """The maximum-likelihood estimate, or None where there is none."""

    @abstractmethod
    def marginal_mles(self) -> tuple[float | None, ...]:
        """The MLE on the scale of each of `marginal_params`."""

    def contains(self, theta: Array) -> Any:
        """Whether each θ lies in the domain."""
        param = self.theta[0]
        return np.isfinite(theta) & (param.low <= theta) & (theta <= param.high)

    def _points(self, theta: Any) -> Array:
        return np.asarray(theta, float) if self.shape == "scalar" else vectors(theta, len(self.theta))

    def inside(self, theta: Any) -> Array:
        """θ as an array, or a ValueError that states the domain."""
        points = self._points(theta)
        if not (allowed := self.contains(points)).all():
            raise ValueError(f"This model needs {self._domain()}, not {points[~allowed][0].tolist()}.")
        return points

    def _domain(self) -> str:
        param = self.theta[0]
        return f"a finite {param.symbol} from {param.low:g} to {param.high:g}"

    def log_likelihood(self, theta: Any) -> Any:
        """The log probability of the counts, or the log density of the sufficient statistic.

        It is −inf outside the domain. The density of the single observations would differ by a term that
        holds no θ, but that term grows like n and would take the digits of a Bayes factor with it.
        """
        self.check()
        points = self._points(theta)
        with np.errstate(all="ignore"):
            values = 0.0 if self.is_empty else self._log_likelihood(points)
            return np.where(self.contains(points), values, -np.inf)[()]

    @abstractmethod
    def _log_likelihood(self, theta: Array) -> Any:
        """There are data, and values outside the domain are thrown away."""

    def require_conjugate(self, prior: Belief) -> None:
        if not isinstance(prior, self.conjugate):
            raise ValueError(
                f"A {type(prior).__name__} prior does not suit the {type(self).__name__} model. "
                f"Use a {self.conjugate.__name__} prior."
            )

    def posterior(self, prior: Any) -> Belief:
        """The update of a conjugate prior. Users call `prior.update(data)`."""
        self.check()
        self.require_conjugate(prior)
        return prior if self.is_empty else self._posterior(prior)

    @abstractmethod
    def _posterior(self, prior: Any) -> Belief: ...

    def log_marginal(self, prior: Any) -> float:
        """The log evidence of a proper conjugate prior. Users call `prior.log_evidence(data)`."""
        self.check()
        self.require_conjugate(prior)
        return 0.0 if self.is_empty else float(self._log_marginal(prior))

    @abstractmethod
    def _log_marginal(self, prior: Any) -> Any: ...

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

    @abstractmethod
    def notation(self) -> Notation:
        """The likelihood and the sampling statistic in LaTeX, for the working."""

    @abstractmethod
    def update_notation(self, prior: Any) -> list[list[str]]:
        """The arithmetic that takes a conjugate prior to its posterior: rows of LaTeX pieces."""

    def future(self, size: float) -> Self:
        """The same model with this much data to come."""
        changes: dict[str, Any] = {self.horizon.name: size}
        return replace(self.empty(), **changes)

    def for_checking(self) -> Model:
        """The data in the form in which a prior's prediction of them is checked."""
        return self

    @abstractmethod
    def outcomes(self) -> tuple[Outcome, ...]:
        """What can be predicted about this much data."""

    @abstractmethod
    def predict(self, belief: Any, index: int) -> Predictive:
        """An outcome's distribution under a proper belief. Users call `predictive`."""

    @abstractmethod
    def predict_at(self, theta: Array, index: int) -> Predictive:
        """An outcome's distribution at one θ. Users call `plug_in`."""

    @abstractmethod
    def reduced(self, index: int) -> tuple[ScalarModel, str]:
        """A model with one parameter about a coordinate of θ, and a sentence on what it leaves out."""

    def reduced_prior(self, prior: Any, index: int) -> Any:
        """What a prior says about the parameter of `reduced(index)`."""
        return prior

    def describe_one(self, row: Array) -> str:
        """One observation, given as a row of `columns`, in a word or two."""
        return f"{row[0]:.6g}"

    @abstractmethod
    def estimator(self, theta: Any, index: int = 0) -> Estimator:
        """How the MLE of one of `marginal_params` varies over samples of this size, drawn at θ."""

    def entropy(self, theta: Any) -> float | None:
        """That of one observation, where the model can match any observed frequencies exactly."""
        return None

    def likelihood(self) -> Belief:
        """The likelihood scaled to area 1, which is the posterior of a flat prior. It may be improper."""
        return self.posterior(self.presets()["uniform"])


def jeffreys(model: Model) -> Belief:
    """The prior whose density is proportional to the root of the determinant of the Fisher information."""
    require_model(model)
    return model.presets()["jeffreys"]


def vectors(theta: Any, size: int) -> Array:
    """Points with `size` coordinates each, along the last axis."""
    points = np.asarray(theta, float)
    if points.shape[-1:] != (size,):
        raise ValueError(f"Each value of this parameter is a list of {size} numbers.")
    return points


@contextmanager
def stated(centre: str, strength: float) -> Iterator[None]:
    """Explain a refusal in the terms that the user chose, not only in the prior's own parameters."""
    if not 0 < strength < np.inf:
        raise ValueError(f"A prior's strength must be a positive number, not {strength:g}.")
    try:
        yield
    except ValueError as error:
        raise ValueError(f"No prior has {centre} and strength {strength:g}. {error}") from None


def counted(number: float, noun: str, plural: str = "") -> str:
    """A number with its noun: 1 trial, 1,200 trials."""
    return f"{number:,.13g} {noun if number == 1 else plural or noun + 's'}"
