"""Each family's natural coordinates: the numbers that its log density is linear in, and that data add to."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from bayes_core.belief import Belief, ScalarBelief, show
from bayes_core.beliefs.dirichlet import Dirichlet
from bayes_core.beliefs.normal_inverse_gamma import NormalInverseGamma
from bayes_core.model import Model
from bayes_core.params import Array


class Family(ABC):
    """A point is a row of natural coordinates. Members have no coordinate below 0 among the `positive` ones."""

    positive: ClassVar[Any] = slice(None)

    def __init__(self, member: Any) -> None:
        self.member = member

    @abstractmethod
    def point(self, belief: Any) -> tuple[float, ...]: ...

    @abstractmethod
    def belief(self, *point: float) -> Any: ...

    def holds(self, belief: Belief) -> bool:
        return type(belief) is type(self.member) and len(self.point(belief)) == len(self.point(self.member))

    def shift(self, data: Model) -> Array:
        """What the data add to every point, which is where they take the origin."""
        origin = self.belief(*[0.0] * len(self.point(self.member)))
        return np.array(self.point(data.posterior(origin)))


class Dirichlets(Family):
    def point(self, belief: Dirichlet) -> tuple[float, ...]:
        return belief.alpha

    def belief(self, *point: float) -> Dirichlet:
        return Dirichlet.derived(alpha=point)


class NormalInverseGammas(Family):
    """μ is measured from one member's, or a large μ would take the digits of the scale."""

    positive = (0, 2, 3)

    def point(self, belief: NormalInverseGamma) -> tuple[float, ...]:
        total = belief.strength * (gap := belief.mu - self.member.mu)
        return belief.strength, total, belief.shape, belief.scale + total * gap / 2

    def belief(self, *point: float) -> NormalInverseGamma:
        strength, total, shape, squares = point
        gap = total / strength if strength else 0.0
        scale = max(squares - total * gap / 2, 0.0)
        return NormalInverseGamma.derived(
            mu=self.member.mu + gap, strength=strength, shape=shape, scale=scale
        )


class Each:
    """The summaries of several beliefs, as arrays."""

    def __init__(self, beliefs: list[ScalarBelief]) -> None:
        self.beliefs = beliefs

    def map(self, f: Callable[[ScalarBelief], float]) -> Array:
        return np.array([f(belief) for belief in self.beliefs])

    def mean(self) -> Array:
        return self.map(lambda belief: belief.mean())

    def var(self) -> Array:
        return self.map(lambda belief: belief.var())

    def probability(self, low: float, high: float) -> Array:
        return self.map(lambda belief: belief.probability(low, high))

    def ppf(self, q: float) -> Array:
        return self.map(lambda belief: belief.ppf(q))


class Plane(Family):
    """Beliefs about one number, whose priors have two coordinates and so can be drawn.

    `logpdf` and `cdf` serve pictures: they take P points and P rows of x (or one), inside the support.
    """

    axes: ClassVar[tuple[str, str]]  # titles
    symbols: ClassVar[tuple[str, ...]]  # in LaTeX
    kernel: ClassVar[tuple[str, ...]]  # the log density up to a constant, in pieces of LaTeX; # stands for θ
    statistics: ClassVar[tuple[str, ...]]  # what each of the data's additions multiplies
    valid: ClassVar[str]  # which places hold a prior
    to_axes: ClassVar[Array] = np.eye(2)  # takes a point to its place in the picture
    conjugate: ClassVar[bool] = True  # if not, the data take priors out of the plane

    def place(self, points: Any) -> Array:
        return np.asarray(points @ self.to_axes)

    def steps(self, shift: Array) -> Array:
        """The shift along the two axes, and then along any coordinate that the picture leaves out."""
        return self.place(shift)

    def at(self, x: float, y: float) -> Any:
        """The prior at a place in the picture."""
        if not math.isfinite(x + y) or self.nearest(x, y) != (x, y):
            raise ValueError(f"No prior lies at ({show(x)}, {show(y)}): {self.valid}.")
        return self._at(x, y)

    @abstractmethod
    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """A place close to this one that holds a prior, proper or not."""

    @abstractmethod
    def _at(self, x: float, y: float) -> Belief: ...

    @abstractmethod
    def ray(self, mean: float) -> Array:
        """What data of strength 1 add if they have this mean. Conjugate priors of that mean are multiples."""

    @abstractmethod
    def strength(self, points: Array) -> Any: ...

    @abstractmethod
    def mean(self, points: Array) -> Any: ...

    @abstractmethod
    def logpdf(self, points: Array, x: Array) -> Any: ...

    @abstractmethod
    def cdf(self, points: Array, x: Array) -> Any: ...

    def contour(self, mean: float, trials: float, right: float) -> Array:
        """Places where the mean has this value, as far as x = `right`. It is a ray, whatever the trials."""
        way = self.place(self.ray(mean))
        return np.array([0 * way, way * (right / way[0])])

    def members(self, points: Array) -> Any:
        """An object whose mean(), var(), probability(low, high) and ppf(q) give a value for each point."""
        return Each([self.belief(*point) for point in points.tolist()])
