"""What every predictive distribution offers, built on one density and one tail probability."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtri

from bayes_core.belief import ScalarBelief
from bayes_core.params import Array

_TINY, _HUGE = 1e-300, 1e300
_SETTLED = 1e-10  # in normal scores


class Predictive(ABC):
    """The distribution of a statistic of future data. Functions of t or q take numbers and arrays."""

    support: tuple[float, float]
    discrete: bool

    @abstractmethod
    def density(self, t: Array) -> Array:
        """The pmf or the pdf, at a flat array of values that the statistic can take."""

    @abstractmethod
    def tail(self, t: float, upper: bool) -> float:
        """P(T > t) or P(T ≤ t), for a value that the statistic can take and can exceed."""

    @abstractmethod
    def moments(self) -> tuple[float, float]:
        """The mean and the variance. Either may be infinite, or nan where there is none."""

    @abstractmethod
    def guess(self, q: float) -> tuple[float, float]:
        """A cheap, rough quantile, and about how far off it may be."""

    @abstractmethod
    def landmarks(self) -> Array:
        """Values that lie close together wherever the density changes quickly."""

    def pdf(self, t: Any) -> Any:
        """The probability of each count, or the density of a continuous statistic."""
        values = _numbers(t)
        possible = (self.support[0] <= values) & (values <= self.support[1]) & np.isfinite(values)
        if self.discrete:
            possible &= values == np.floor(values)
        result = np.zeros(values.shape)
        if possible.any():
            result[possible] = self.density(values[possible])
        return result[()]

    pmf = pdf

    def cdf(self, t: Any) -> Any:
        return _each(lambda value: self.beyond(value, upper=False), t)

    def sf(self, t: Any) -> Any:
        return _each(lambda value: self.beyond(value, upper=True), t)

    def ppf(self, q: Any) -> Any:
        """The smallest value t with cdf(t) ≥ q."""
        return _each(self._quantile, q)

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """Equal tails. For counts, both ends belong to it, and it holds at least `mass`."""
        if not 0 < mass < 1:
            raise ValueError(f"An interval's probability must lie between 0 and 1, not {mass:g}.")
        return self._quantile((1 - mass) / 2), self._quantile((1 + mass) / 2)

    def probability(self, low: float, high: float) -> float:
        """P(low ≤ T ≤ high)."""
        if not low <= high:
            raise ValueError(f"A range must run from low to high, not from {low:g} to {high:g}.")
        before = float(np.ceil(low)) - 1 if self.discrete else low
        below = self.beyond(before, upper=False)
        if below > 0.5:  # subtract the small tails, not two numbers near 1
            return max(self.beyond(before, upper=True) - self.beyond(high, upper=True), 0.0)
        return max(self.beyond(high, upper=False) - below, 0.0)

    def surprise(self, seen: float) -> float:
        """Twice the smaller tail probability of an observed value."""
        below = self.beyond(seen, upper=False)
        above = self.beyond(seen - self.discrete, upper=True) if below > 0.25 else 1.0
        return min(2 * below, 2 * above, 1.0)

    def mean(self) -> float:
        return self._moments[0]

    def var(self) -> float:
        return self._moments[1]

    def std(self) -> float:
        return math.sqrt(self.var())

    def grid(self, low: float, high: float) -> Array:
        """Sorted values in [low, high] at which to draw it: every count, if there are at most 100."""
        low, high = max(low, self.support[0]), min(high, self.support[1])
        if self.discrete and high - low <= 100:
            return np.arange(math.ceil(low), math.floor(high) + 1, dtype=float)
        skewed = low == self.support[0] and self.support[1] == math.inf  # then it rises steeply from 0
        shares = np.linspace(0, 1, 60) ** 2 if skewed else np.linspace(0, 1, 25)
        points = np.concatenate([low + (high - low) * shares[:-1], [high], self.landmarks()])
        points = np.round(points) if self.discrete else points
        return np.unique(points[(low <= points) & (points <= high)])

    def beyond(self, t: float, upper: bool) -> float:
        """P(T > t) or P(T ≤ t), for any one number."""
        if t >= self.support[1]:
            return float(not upper)
        if t < self.support[0] or (t == self.support[0] and not self.discrete):
            return float(upper)
        return min(float(self.tail(float(math.floor(t)) if self.discrete else t, upper)), 1.0)

    @cached_property
    def _moments(self) -> tuple[float, float]:
        mean, var = self.moments()
        if math.isnan(mean):
            raise ValueError("This prediction has such heavy tails that it has no mean and no variance.")
        return float(mean), float(var)

    def _quantile(self, q: float) -> float:
        """Secant steps on the normal score of the CDF, which is nearly straight, inside a shrinking bracket."""
        if not 0 <= q <= 1:
            raise ValueError(f"A quantile needs a probability between 0 and 1, not {q:g}.")
        if q in (0, 1):
            return self.support[int(q)]
        upper, target = q > 0.5, float(ndtri(q))
        low, high = max(self.support[0] - self.discrete, -_HUGE), min(self.support[1], _HUGE)
        t, step = self.guess(q)
        smooth = not self.discrete or step > 1 / _SETTLED  # then one count is less than the error of a tail
        if not smooth:  # a tie, such as cdf(0) = 1/40 at q = 0.025, must count as reached despite rounding
            target -= min(1e-8, 1e-4 / step)
        before = missed = math.nan
        for turn in range(300):
            first, last = self._inside(low, high)
            if first > last:
                break
            t = min(max(float(np.ceil(t)) + 0.0 if self.discrete else t, first), last)
            miss = float(ndtri(self.beyond(t, upper))) * (-1 if upper else 1) - target
            if abs(miss) < _SETTLED and smooth:
                return t
            low, high = (low, t) if miss >= 0 else (t, high)
            slope = (miss - missed) / (t - before) if turn else 1 / max(step, _TINY)
            before, missed = t, miss
            trusted = 0 < slope < math.inf and (turn < 8 or turn % 2)
            t = before - miss / slope if trusted else math.nan
            if not low <= t <= high:
                step = min(max(step, math.ulp(before)) * 2 ** min(turn + 1, 30), _HUGE)
                t = before - math.copysign(step, miss)
            if not low <= t <= high:
                t = _middle(low + self.discrete, high)
        return math.inf if high == _HUGE else high

    def _inside(self, low: float, high: float) -> tuple[float, float]:
        """The first and the last value that the statistic can take strictly between low and high."""
        gap = 1.0 if self.discrete else _TINY
        return max(low + gap, math.nextafter(low, high)), min(high - gap, math.nextafter(high, low))


class Known(Predictive):
    """A continuous prediction that belongs to a family of beliefs, such as a normal or a Student t."""

    discrete = False

    def __init__(self, law: ScalarBelief) -> None:
        self.law, self.support = law, law.support

    def density(self, t: Array) -> Array:
        return np.asarray(self.law.pdf(t))

    def tail(self, t: float, upper: bool) -> float:
        return float(self.law.sf(t) if upper else self.law.cdf(t))

    def moments(self) -> tuple[float, float]:
        return self.law._moments()

    def guess(self, q: float) -> tuple[float, float]:
        low, high = self.law.span()
        return float(self.law.ppf(q)), (high - low) / 6

    def landmarks(self) -> Array:
        return self.law.grid(*self.law.span())


class Blend(Predictive):
    """A weighted average of predictions of the same statistic. The weights sum to 1."""

    def __init__(self, parts: Sequence[Predictive], weights: Sequence[float]) -> None:
        self.parts = [(part, weight) for part, weight in zip(parts, weights, strict=True) if weight > 0]
        self.support, self.discrete = parts[0].support, parts[0].discrete

    def density(self, t: Array) -> Array:
        return np.asarray(sum(weight * part.density(t) for part, weight in self.parts))

    def tail(self, t: float, upper: bool) -> float:
        return sum(weight * part.tail(t, upper) for part, weight in self.parts)

    def moments(self) -> tuple[float, float]:
        mean = sum(weight * part.mean() for part, weight in self.parts)
        if not math.isfinite(mean):
            return mean, abs(mean)
        gaps = [(part.mean() - mean, part.var(), weight) for part, weight in self.parts]
        return mean, sum(weight * (var + gap * gap) for gap, var, weight in gaps)

    def guess(self, q: float) -> tuple[float, float]:
        """As if the parts did not overlap."""
        *others, (last, last_weight) = self._ordered
        for part, weight in others:
            if q <= weight:
                return part.guess(min(q / weight, 0.999))
            q -= weight
        return last.guess(min(q / last_weight, 0.999) if others else q)

    def landmarks(self) -> Array:
        every = 1 + len(self.parts) // 3  # many parts share the points between them
        return np.concatenate([part.landmarks()[::every] for part, _ in self.parts])

    @cached_property
    def _ordered(self) -> list[tuple[Predictive, float]]:
        return sorted(self.parts, key=lambda entry: entry[0].guess(0.5)[0])


def _numbers(given: Any) -> Array:
    values = np.asarray(given, dtype=float)
    if np.isnan(values).any():
        raise ValueError("A prediction needs a number here, not nan.")
    return values


def _each(function: Callable[[float], float], given: Any) -> Any:
    values = _numbers(given)
    return np.array([function(value) for value in values.ravel().tolist()]).reshape(values.shape)[()]


def _middle(low: float, high: float) -> float:
    """Halfway, counted in orders of magnitude where the bracket spans several."""
    if low >= 0 and high > 4 * low:
        return math.sqrt(max(low, _TINY if high < 1 else 0.25)) * math.sqrt(high)
    return low / 2 + high / 2
