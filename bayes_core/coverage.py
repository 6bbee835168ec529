"""Intervals for a proportion, and the exact chance that each holds the true p.

Both ends of every interval here rise with k. So the k whose intervals hold p form one run, its ends can be
found by search, and the cost does not grow with n.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import betainc, ndtri

from bayes_core.belief import ImproperError, ScalarBelief
from bayes_core.beliefs.beta import Beta
from bayes_core.models.binomial import Binomial, Successes
from bayes_core.params import Array, Param
from bayes_core.special import LARGE

Interval = tuple[float, float]
Rule = Callable[[Binomial, float], Interval | None]  # from data and a mass; None where there is no interval

WHOLE = 100  # up to this many trials, a curve runs over every p
_NEAR = 20  # with more, over about this many counts on each side
_MASS = Param("mass", "An interval's mass", "", 1e-6, 1 - 1e-9, (0, 1))


def _z(mass: float) -> float:
    return -float(ndtri((1 - _MASS.check(mass)) / 2))


def _trials(data: Binomial) -> int:
    if not data.n:
        raise ValueError("A confidence interval needs at least one trial.")
    return data.n


def wald(data: Binomial, mass: float = 0.95) -> Interval:
    """The MLE ± z estimated standard errors, cut to [0, 1]. It collapses to a point at k = 0 and k = n."""
    n, k = _trials(data), data.k
    reach = _z(mass) * math.sqrt(k * (n - k) / n)
    return max(k - reach, 0) / n, min(k + reach, n) / n


def wilson(data: Binomial, mass: float = 0.95) -> Interval:
    """Every p that lies within z of its own standard errors of the MLE."""
    n, k, z = _trials(data), data.k, _z(mass)
    top = k + z * z / 2 + z * math.sqrt(k * (n - k) / n + z * z / 4)
    # The lower root comes from the product of the two, since subtracting would cancel at small k.
    return k * k / (n * top), min(top / (n + z * z), 1.0) if k < n else 1.0


def clopper_pearson(data: Binomial, mass: float = 0.95) -> Interval:
    """Every p that an exact test does not reject on either side."""
    n, k, tail = _trials(data), data.k, (1 - _MASS.check(mass)) / 2
    pivot = Successes(n).pivot
    return pivot(k - 1).ppf(tail) if k else 0.0, pivot(k).ppf(1 - tail) if k < n else 1.0


def _credible(prior: ScalarBelief, data: Binomial, mass: float = 0.95) -> Interval | None:
    try:
        return prior.update(data).interval(_MASS.check(mass))
    except ImproperError:
        return None
    except ValueError:
        if prior.is_proper and prior.log_evidence(data) == -math.inf:
            return None
        raise


def credible(prior: ScalarBelief) -> Rule:
    """The rule that gives the equal tails of this prior's posterior."""
    return partial(_credible, prior)


INTERVALS: dict[str, Rule] = {
    "Wald": wald,
    "Wilson": wilson,
    "Clopper–Pearson": clopper_pearson,
    "Jeffreys": credible(Beta(0.5, 0.5)),
}


class Coverage:
    """How often a rule's interval from n trials holds the true p. Having no interval counts as a miss."""

    def __init__(self, rule: Rule, n: int, mass: float = 0.95) -> None:
        self.rule, self.n, self.mass = rule, _trials(Binomial(n)), _MASS.check(mass)
        self._known: dict[int, Interval] = {}

    def at(self, p: float) -> float:
        if (p := float(Binomial().inside(p))) in (0, 1):  # then k is certain
            found = self.rule(Binomial(self.n, int(p) * self.n), self.mass)
            return float(found is not None and found[0] <= p <= found[1])
        first, stop = self._run(p)
        return Successes(self.n).at(p).probability(first, stop - 1) if first < stop else 0.0

    def curve(self, near: float = 0.5) -> tuple[Array, Array]:
        """p and the coverage, with a point on each side of every jump.

        Past WHOLE trials the jumps are too many to draw, so the curve is the stretch round `near`.
        """
        reach = self.n if self.n <= WHOLE else _NEAR
        runs = self._run(min(max(near, 1e-300), 1 - 1e-16)) if self.n > WHOLE else (0, 0)
        low, high, jumps, starts = 0.0, 1.0, [], []
        for side, middle in zip((1, 0), runs, strict=True):
            first, last = max(middle - reach, 0), min(middle + reach, self.n)
            ends = np.maximum.accumulate([self._ends(k)[side] for k in range(first, last + 1)])
            low, high = max(low, ends[0] * (first > 0)), min(high, ends[-1] if last < self.n else 1)
            jumps.append(ends)
            starts.append(first)
        edges = np.unique(np.concatenate((*jumps, np.linspace(low, high, 81))).clip(low, high))
        middles = (edges[1:] + edges[:-1]) / 2
        first_k, stop_k = (
            np.repeat(start + ends.searchsorted(middles), 2)
            for start, ends in zip(starts, jumps, strict=True)
        )
        p = np.repeat(edges, 2)[1:-1]
        return p, np.maximum(self._reached(first_k, p) - self._reached(stop_k, p), 0)

    def _ends(self, k: int) -> Interval:
        if k not in self._known:
            # Only a prior with all its weight at 0 or 1, or an improper one at k = 0 or n, gives no interval.
            # A point at an end keeps the order, and holds no p between the ends.
            end = float(k == self.n)
            self._known[k] = self.rule(Binomial.derived(n=self.n, k=k), self.mass) or (end, end)
        return self._known[k]

    def _run(self, p: float) -> tuple[int, int]:
        """The first k whose interval reaches up to p, and the first whose interval lies above it."""
        return self._first(1, p), self._first(0, math.nextafter(p, 1))

    def _first(self, side: int, p: float) -> int:
        """The first k with this end at or above p; n + 1 if there is none. Ends are nearly linear in k."""
        low, high, k, slope = -1, self.n + 1, round(p * self.n), 1 / self.n
        for _ in range(8):
            end = self._ends(k)[side]
            low, high = (low, k) if end >= p else (k, high)
            if high - low == 1:
                return high
            guess = k + (p - end) / slope if slope > 1e-30 else (low + high) / 2
            before, k = k, min(max(math.ceil(guess), low + 1), high - 1)
            slope = (self._ends(k)[side] - end) / (k - before)
        return bisect_left(range(self.n + 1), p, low + 1, high, key=lambda k: self._ends(k)[side])

    def _reached(self, k: Array, p: Array) -> Array:
        """P(K ≥ k) at each pair."""
        inner = np.clip(k, 1, self.n).astype(float)
        if self.n <= LARGE:
            tails = betainc(inner, self.n + 1 - inner, p)
        else:
            pivot = Successes(self.n).pivot
            pairs = zip(inner.tolist(), p.tolist(), strict=True)
            tails = np.array([pivot(count - 1).cdf(at) for count, at in pairs])
        return np.where(k == inner, tails, k < 1)
