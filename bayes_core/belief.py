"""What every belief offers. A belief is a prior or a posterior: updating one gives another."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_core import landscape
from bayes_core.params import Array, Declared
from bayes_core.roots import solve

if TYPE_CHECKING:
    from bayes_core.model import Model

FAR = 1e100  # densities are taken as 0 past this, so that squares never overflow
_COUNT = np.arange(121.0)


class ImproperError(ValueError):
    """A summary was asked of a belief whose total mass is infinite."""


def show(number: float) -> str:
    """A number for a label: about five digits, but a large count in full."""
    text = f"{number:.1f}".removesuffix(".0") if 1e4 <= abs(number) < 1e15 else f"{number:.5g}"
    return text.replace("inf", "∞")


def literal(number: float) -> str:
    """A number as Python source."""
    return repr(number) if math.isfinite(number) else f"float('{number}')"


def require_model(given: object) -> None:
    from bayes_core.model import Model  # which imports this module

    if not isinstance(given, Model):
        raise ValueError(
            "This needs a model with its data, such as Binomial(n=10, k=7) or Binomial().observe([1, 0, 1]), "
            f"not “{str(given)[:60]}”."
        )


class Belief(Declared, ABC):
    """Beliefs are frozen, hashable dataclasses. The name in a link is the class name in lower case."""

    @property
    def is_proper(self) -> bool:
        return True

    def update(self, data: Model) -> Belief:
        """The posterior after these data."""
        require_model(data)
        self._check_fit(data)
        return self if data.is_empty else self._update(data)

    def log_evidence(self, data: Model) -> float:
        """The log probability (or density) that this belief gave to the data."""
        require_model(data)
        self._check_fit(data)
        self._require_proper("evidence or Bayes factor")
        return 0.0 if data.is_empty else self._log_evidence(data)

    @abstractmethod
    def log_kernel(self, x: Any) -> Any:
        """The log density up to a constant. An improper belief has one too."""

    def logpdf(self, x: Any) -> Any:
        self._require_proper("density")
        return self.log_kernel(x)

    def __str__(self) -> str:
        return f"{type(self).__name__}({', '.join(show(getattr(self, p.name)) for p in self.params)})"

    def _update(self, data: Model) -> Belief:
        return data.posterior(self)

    def _log_evidence(self, data: Model) -> float:
        return data.log_marginal(self)

    def _check_fit(self, data: Model) -> None:
        data.check()
        data.require_conjugate(self)

    def _require_proper(self, wanted: str) -> None:
        if not self.is_proper:
            raise ImproperError(f"{self} is improper (its total area is infinite), so it has no {wanted}.")


class VectorBelief(Belief):
    @abstractmethod
    def marginal(self, index: int) -> ScalarBelief: ...

    @abstractmethod
    def mean(self) -> tuple[float, ...]: ...


class ScalarBelief(Belief):
    """A belief about one number. Functions of x or q take numbers and arrays.

    A subclass writes the abstract members, and may assume in them that the belief is proper and that x lies
    in the support.
    """

    @property
    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    @abstractmethod
    def _logpdf(self, x: Any) -> Any:
        """Takes a float or an array. If the belief is improper, any constant may be added."""

    @abstractmethod
    def _tails(self, x: float) -> tuple[float, float]:
        """P(θ ≤ x) and P(θ > x), each with full relative accuracy."""

    @abstractmethod
    def _guess(self, tail: float, upper: bool) -> float:
        """A start in the search for the x that has this lower or upper tail area."""

    @abstractmethod
    def _moments(self) -> tuple[float, float]:
        """The mean and variance; nan where there is none."""

    @abstractmethod
    def _knots(self) -> Array:
        """Sorted points that trace the density, out to where it is negligible."""

    def _turns(self) -> list[float]:
        """The ends of the support and the points between them where the density turns; empty if flat."""
        return landscape.find_turns(self)

    def update(self, data: Model) -> ScalarBelief:
        posterior = super().update(data)
        assert isinstance(posterior, ScalarBelief)
        return posterior

    def atoms(self) -> tuple[tuple[float, float], ...]:
        """Each (value, probability) that holds mass of its own."""
        return ()

    def poles(self) -> tuple[float, ...]:
        """Where the density is infinite."""
        return ()

    def log_kernel(self, x: Any) -> Any:
        low, high = self.support
        low, high = max(low, -FAR), min(high, FAR)
        if isinstance(x, float | int):
            return float(self._logpdf(float(x))) if low <= x <= high else self._outside(x)
        x = np.asarray(x, dtype=float)
        if x.size and low <= x.min() and x.max() <= high:
            return self._logpdf(x[()])
        self._outside(x.max(initial=0))
        inside = x.clip(low, high)
        return np.where(inside == x, self._logpdf(inside), -np.inf)[()]

    def pdf(self, x: Any) -> Any:
        """The density of the continuous part; atoms are left out."""
        log = self.logpdf(x)
        return np.exp(np.where(log > 709, np.inf, log))

    def cdf(self, x: Any) -> Any:
        self._require_proper("probabilities")
        return _each(lambda value: self._split(value)[0], x)

    def sf(self, x: Any) -> Any:
        self._require_proper("probabilities")
        return _each(lambda value: self._split(value)[1], x)

    def ppf(self, q: Any) -> Any:
        self._require_proper("quantiles")
        return _each(self._ppf, q)

    def probability(self, low: float, high: float) -> float:
        """P(low ≤ θ ≤ high), accurate in either tail."""
        self._require_proper("probabilities")
        if low > high:
            raise ValueError(f"A range must run upwards, but {low:.15g} is above {high:.15g}.")
        (below, from_low), (to_high, above) = self._split(low), self._split(high)
        return max(to_high - below if below < above else from_low - above, 0.0)

    def mean(self) -> float:
        return self._moment(0, "mean")

    def var(self) -> float:
        return self._moment(1, "variance")

    def std(self) -> float:
        return math.sqrt(self._moment(1, "standard deviation"))

    def median(self) -> float:
        self._require_proper("median")
        return self._quantile(0.5, False)

    def modes(self) -> tuple[float, ...]:
        """Every local peak of the density, poles included, and one point of each flat top.

        A density that is flat throughout has none.
        """
        self._require_proper("mode")
        return landscape.peaks(self, self._turns())

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The credible interval with equal tails."""
        self._check_mass(mass)
        if mass == 1:
            return self.support
        low, high = self._quantile((1 - mass) / 2, False), self._quantile((1 - mass) / 2, True)
        return min(low, high), max(low, high)

    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]:
        """The shortest region with this mass, in pieces. For a flat density it is the central interval."""
        self._check_mass(mass)
        turns = self._turns()
        return self._highest(turns, mass) if turns and mass < 1 else (self.interval(mass),)

    def span(self) -> tuple[float, float]:
        """A finite range worth showing: roughly the 0.1% and 99.9% quantiles, atoms included. Cheap."""
        self._require_proper("range of likely values")
        low, high = self._span()
        # Stopping just short of a pole would show a huge finite density in its place.
        for pole in self.poles():
            if min(abs(low - pole), abs(high - pole)) <= 0.01 * (high - low):
                low, high = min(low, pole), max(high, pole)
        # A belief that is squeezed against the limits of floating point still gets a range with width.
        room = max(64 * math.ulp(high), 1e-100)
        if high - low < room:
            return max(low - room, self.support[0]), min(high + room, self.support[1])
        return low, high

    def grid(self, low: float, high: float) -> Array:
        """About 120 sorted points in [low, high] ∩ support, ends included, placed where the mass is.

        Straight lines through the density at these points look smooth and enclose the right area.
        A jump gets a point on each side. An improper belief has a grid too.
        """
        low, high = max(low, self.support[0], -FAR), min(high, self.support[1], FAR)
        if low >= high:
            return np.array([low] if low == high else [])
        if self.is_proper:
            knots = self._knots()
        else:
            reach = (high - low) * landscape.LADDER
            knots = np.sort(np.concatenate((low + reach, high - reach)))
        for pole in self.poles():  # a window may end nearer to a pole than any knot
            for end, side in ((low, 1), (high, -1)):
                if 0 < (gap := side * (end - pole)) < 1e-6 * (high - low):
                    rungs = np.geomspace(gap, 1e-6 * (high - low), 40)
                    knots = np.sort(np.concatenate((knots, pole + side * rungs)))
        knots = knots[knots.searchsorted(low, "right") : knots.searchsorted(high)]
        count = max(120 - len(knots), 32)
        points = np.concatenate((knots, low + (high - low) / count * _COUNT[:count], (high,)))
        points.sort()
        return points[np.concatenate(((True,), points[1:] > points[:-1]))]

    def _highest(self, turns: list[float], mass: float) -> landscape.Pieces:
        return landscape.flood(self, turns, mass)

    def _span(self) -> tuple[float, float]:
        return self._quantile(1e-3, False), self._quantile(1e-3, True)

    def _check_fit(self, data: Model) -> None:
        if isinstance(self, data.conjugate) or data.shape != "scalar":
            return super()._check_fit(data)
        data.check()
        theta = data.theta[0]
        if self.support[0] < theta.low or self.support[1] > theta.high:
            raise ValueError(
                f"{self} allows values that {theta.symbol} cannot take. "
                f"Keep the prior between {show(theta.low)} and {show(theta.high)}."
            )
        return None

    def _check_mass(self, mass: float) -> None:
        self._require_proper("credible interval")
        if not (isinstance(mass, Real) and 0 < float(mass) <= 1):
            raise ValueError(f"An interval's mass must be above 0 and at most 1, such as 0.95, not {mass}.")

    def _moment(self, index: int, name: str) -> float:
        self._require_proper(name)
        if math.isnan(value := self._moments()[index]):
            raise ValueError(f"{self} has no {name}: its tails are too heavy.")
        return value

    @staticmethod
    def _outside(x: float) -> float:
        if math.isnan(x):
            raise ValueError("A belief can be evaluated only at numbers, not at nan.")
        return -math.inf

    def _split(self, x: float) -> tuple[float, float]:
        low, high = self.support
        if low < x < high:
            return self._tails(float(x))
        self._outside(x)
        return (1.0, 0.0) if x >= high else (0.0, 1.0)

    def _ppf(self, q: float) -> float:
        if not 0 <= q <= 1:
            raise ValueError(f"A quantile needs a probability between 0 and 1, not {q}.")
        return self._quantile(min(q, 1 - q), q > 0.5)

    def _quantile(self, tail: float, upper: bool) -> float:
        """Newton's method on the tail area. The guess is never trusted: scipy's inverses can fail."""
        low, high = self.support
        if tail == 0:
            return high if upper else low
        sign, target = -1 if upper else 1, math.log(tail)

        def excess(x: float) -> float:
            area = self._split(x)[upper]
            return sign * (math.log(area) - target) if area > 0 else -sign * math.inf

        x = float(self._guess(tail, upper))
        for _ in range(5):
            if not (low < x < high and abs(x) < FAR and abs(miss := excess(x)) < 5):
                break
            if abs(miss) < 1e-11:
                return x
            step = miss * math.exp(min(target + sign * miss - self._logpdf(x), 700))
            x -= step
            if abs(miss) < 1e-9 or abs(step) <= math.ulp(x):
                return min(max(x, low), high)
        a, b = math.nextafter(low, high), math.nextafter(high, low)
        if (miss_a := excess(a)) > 0:
            return low
        if (miss_b := excess(b)) < 0:
            return high
        return solve(excess, a, b, miss_a, miss_b)


def _each(f: Callable[[float], float], x: Any) -> Any:
    if isinstance(x, float | int):
        return f(float(x))
    x = np.asarray(x, dtype=float)
    return np.array([f(value) for value in x.ravel().tolist()]).reshape(x.shape)[()]
