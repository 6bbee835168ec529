"""The peaks and valleys of a density, and the highest-density regions that they cut out."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from bayes_core.params import Array
from bayes_core.roots import solve, solve_near

if TYPE_CHECKING:
    from bayes_core.belief import ScalarBelief

Pieces = tuple[tuple[float, float], ...]

# Shrinking distances from the end of a support, for a density that is infinite or steep there.
LADDER = np.exp(-np.cumsum(np.linspace(0.15, 0.55, 44)))[::-1].copy()
_LEVEL = 1e-9  # log densities that differ by less than this are equal: the rest is rounding


def find_turns(belief: ScalarBelief) -> list[float]:
    """Scan the knots for changes of direction, and polish each."""
    low, high = belief.support
    knots = belief._knots()
    points = np.unique(np.concatenate(((low, high), knots[(knots > low) & (knots < high)])))
    xs, ys = points.tolist(), belief.log_kernel(points).tolist()
    turns, direction, extreme = [low], 0, 0
    for i, y in enumerate(ys):
        change = y - ys[extreme]
        if change * direction > 0:
            extreme = i
        elif abs(change) > _LEVEL:
            if direction:
                level = [j for j in range(extreme - 4, i) if j > 0 and abs(ys[j] - ys[extreme]) <= _LEVEL]
                if len(level) > 4:  # a plateau turns at its middle
                    turns.append((xs[level[0]] + xs[level[-1]]) / 2)
                else:
                    turns.append(_polish(belief, xs[extreme - 1], xs[extreme], xs[extreme + 1], direction))
            direction, extreme = 1 if change > 0 else -1, i
    return sorted({*turns, high}) if direction else []


def _polish(belief: ScalarBelief, left: float, x: float, right: float, direction: int) -> float:
    """Where the slope is 0 beside a knot; the knot itself at a jump."""
    if min(x - left, right - x) <= 4 * math.ulp(x) or not math.isfinite(right - left):
        return x
    low, high = belief.support

    def slope(at: float) -> float:
        h = max(1e-3 * min(right - left, 0.1 * (at - low), 0.1 * (high - at)), math.ulp(at))
        return float(direction * (belief.log_kernel(at - h) - belief.log_kernel(at + h)))

    here = slope(x)
    other = right if here < 0 else left
    if not 0 < other < x / 50:  # stop short, in case the neighbour is at a jump
        other += 0.02 * (x - other)
    there = slope(other)
    if not here * there < 0:
        return x
    tolerance = max(1e-8 * min(abs(here - there), 1e-4), 2e-15)
    ends = (x, other, here, there) if here < 0 else (other, x, there, here)
    return solve(slope, *ends, tolerance)


def peaks(belief: ScalarBelief, turns: list[float]) -> tuple[float, ...]:
    ys = [-math.inf, *map(belief.log_kernel, turns), -math.inf]
    return tuple(x for i, x in enumerate(turns) if ys[i] < ys[i + 1] > ys[i + 2])


def thin(traces: list[Array]) -> Array:
    """The union of several curves' knots, without those that another curve has nearly supplied already."""
    points = np.concatenate([np.empty(0), *traces])
    steps = np.diff(points, prepend=np.inf, append=-np.inf)
    steps[steps < 0] = np.inf  # where one curve's knots end and the next one's begin
    spacings = np.minimum(steps[1:], steps[:-1])
    order = points.argsort()
    kept = [-math.inf]
    for x, spacing in zip(points[order].tolist(), spacings[order].tolist(), strict=True):
        if x - kept[-1] > 0.7 * spacing:
            kept.append(x)
    return np.array(kept[1:])


def merge(pieces: Iterable[tuple[float, float]]) -> Pieces:
    merged: list[tuple[float, float]] = []
    for low, high in sorted(pieces):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def slide(belief: ScalarBelief, mass: float) -> Pieces:
    """The HDI of a single peak: move an interval until its ends are equally high. Empty if that fails."""
    low, high = belief.support
    height = belief.log_kernel
    for end, inside, q in ((low, high, mass), (high, low, 1 - mass)):
        edge = max(height(end), height(math.nextafter(end, inside)))
        if edge > -1e3 and edge >= height(x := belief._ppf(q)):
            return ((min(end, x), max(end, x)),)
    ends = [0.0, 0.0]

    def tilt(odds: float) -> float:
        odds = min(max(odds, -700), 700)
        ends[0] = belief._ppf((1 - mass) / (1 + math.exp(-odds)))
        ends[1] = belief._quantile((1 - mass) / (1 + math.exp(odds)), True)
        return float(height(ends[0]) - height(ends[1]))

    if mass < 0.01 or math.isnan(odds := solve_near(tilt, 0.0, 1.0, 1e-8)):
        return ()
    tilt(odds)
    return ((min(ends), max(ends)),)


class _Slope:
    """A stretch from a valley up to a peak. It remembers each height, so that later searches start close."""

    def __init__(self, belief: ScalarBelief, xs: list[float], ys: list[float]) -> None:
        self.belief = belief
        self.xs, self.ys = (xs, ys) if ys[0] <= ys[-1] else (xs[::-1], ys[::-1])

    def shore(self, level: float) -> float:
        """The furthest point from the peak that is at least this high, or else the peak."""
        if level <= self.ys[0]:
            return self.xs[0]
        if level > self.ys[-1]:
            return self.xs[-1]
        i = bisect_left(self.ys, level)

        def height(x: float) -> float:
            y: float = self.belief.log_kernel(x)
            j = min(max(bisect_left(self.ys, y), 1), len(self.ys) - 1)
            if (self.xs[j - 1] < x) == (x < self.xs[j]):
                self.xs.insert(j, x)
                self.ys.insert(j, y)
            return y - level

        x = solve(height, self.xs[i - 1], self.xs[i], self.ys[i - 1] - level, self.ys[i] - level, 1e-11)
        # The last float before a pole can hold much of the mass, so it is never left out.
        return math.nextafter(x, self.xs[0]) if x == self.xs[-1] and self.ys[-1] == math.inf else x


def flood(belief: ScalarBelief, turns: list[float], mass: float) -> Pieces:
    """The HDI of any density: lower a level until what stands above it holds the mass."""
    knots = belief._knots()
    points = np.unique(np.concatenate((turns, knots[(knots > turns[0]) & (knots < turns[-1])])))
    points = points.clip(-1e300, 1e300)
    heights = belief.log_kernel(points)
    xs, ys = points.tolist(), heights.tolist()
    cuts = np.minimum(points.searchsorted(turns), len(xs) - 1).tolist()
    slopes = [_Slope(belief, xs[i : j + 1], ys[i : j + 1]) for i, j in pairwise(cuts)]
    tried: list[tuple[float, list[float]]] = []

    def region(shores: list[float]) -> Pieces:
        ends = ((x, slope.xs[-1]) for x, slope in zip(shores, slopes, strict=True))
        return merge((min(pair), max(pair)) for pair in ends if pair[0] != pair[1])

    def surplus(shores: list[float]) -> float:
        tried.append((sum(belief.probability(*piece) for piece in region(shores)) - mass, shores))
        return tried[-1][0]

    def at_depth(depth: float) -> float:
        if len(tried) > 45:  # the level has met a plateau
            return 0.0
        return surplus([slope.shore(-depth) for slope in slopes])

    finite = np.isfinite(heights)
    order = np.argsort(-heights[finite])
    areas = (np.exp(np.minimum(heights, 700))[finite] * np.gradient(points[finite]))[order].cumsum()
    start = heights[finite][order[min(areas.searchsorted(mass * areas[-1]), len(order) - 1)]]
    surplus([slope.xs[-1] for slope in slopes])
    solve_near(at_depth, -float(start), 0.25, 1e-10)
    miss, shores = min(tried, key=lambda attempt: abs(attempt[0]))
    if abs(miss) <= 1e-10:
        return region(shores) or tuple((x, x) for x in peaks(belief, turns))
    # On a plateau any part will do: widen the last region that was too small towards the next one.
    if surplus([slope.xs[0] for slope in slopes]) < 0:  # the mass lies past the largest float
        return (belief.support,)
    short, inner = max((a for a in reversed(tried) if a[0] < 0), key=lambda a: a[0])
    over, outer = min((a for a in reversed(tried) if a[0] >= 0), key=lambda a: a[0])

    def between(share: float) -> list[float]:
        return [b if share == 1 else a + share * (b - a) for a, b in zip(inner, outer, strict=True)]

    return region(between(solve(lambda share: surplus(between(share)), 0.0, 1.0, short, over, 1e-10)))
