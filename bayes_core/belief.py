"""What every belief offers. A belief is a prior or a posterior: updating one gives another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from bayes_core.params import Array, Declared

if TYPE_CHECKING:
    from bayes_core.model import Model


class ImproperError(ValueError):
    """A summary was asked of a belief whose total mass is infinite."""


class Belief(Declared, ABC):
    """Beliefs are frozen, hashable dataclasses. The name in a link is the class name in lower case."""

    @property
    @abstractmethod
    def is_proper(self) -> bool: ...

    @abstractmethod
    def update(self, data: Model) -> Belief: ...

    @abstractmethod
    def log_evidence(self, data: Model) -> float: ...


class VectorBelief(Belief):
    @abstractmethod
    def marginal(self, index: int) -> ScalarBelief: ...


class ScalarBelief(Belief):
    """A belief about one number. Functions of x or q take numbers and arrays."""

    @abstractmethod
    def update(self, data: Model) -> ScalarBelief: ...

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    def atoms(self) -> tuple[tuple[float, float], ...]:
        """Each (value, probability) that holds mass of its own."""
        return ()

    def poles(self) -> tuple[float, ...]:
        """Where the density is infinite."""
        return ()

    @abstractmethod
    def log_kernel(self, x: Any) -> Any:
        """The log density up to a constant. An improper belief has one too."""

    @abstractmethod
    def logpdf(self, x: Any) -> Any: ...

    @abstractmethod
    def pdf(self, x: Any) -> Any:
        """The density of the continuous part; atoms are left out."""

    @abstractmethod
    def cdf(self, x: Any) -> Any: ...

    @abstractmethod
    def sf(self, x: Any) -> Any: ...

    @abstractmethod
    def ppf(self, q: Any) -> Any: ...

    @abstractmethod
    def probability(self, low: float, high: float) -> float:
        """P(low ≤ θ ≤ high), accurate in either tail."""

    @abstractmethod
    def mean(self) -> float: ...

    @abstractmethod
    def var(self) -> float: ...

    @abstractmethod
    def std(self) -> float: ...

    @abstractmethod
    def median(self) -> float: ...

    @abstractmethod
    def modes(self) -> tuple[float, ...]: ...

    @abstractmethod
    def interval(self, mass: float = 0.95) -> tuple[float, float]: ...

    @abstractmethod
    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]: ...

    @abstractmethod
    def span(self) -> tuple[float, float]:
        """A finite range worth showing: roughly the 0.1% and 99.9% quantiles, atoms included. Cheap."""

    @abstractmethod
    def grid(self, low: float, high: float) -> Array:
        """About 120 sorted points in [low, high] ∩ support, ends included, placed where the mass is.

        Straight lines through the density at these points look smooth and enclose the right area.
        A jump gets a point on each side. An improper belief has a grid too.
        """
