"""Integrate a product of densities, wherever its mass lies.

The work is done in a coordinate without poles (logit, log or plain), measured from the product's own peak,
so a posterior of width 1e-12 far out in its prior's tail is no harder than any other. Gauss–Legendre panels
double in width away from the peak, and are split until a polynomial fits each one.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.polynomial import legendre

from bayes_core.belief import FAR
from bayes_core.beliefs.density import Family, Step
from bayes_core.params import Array
from bayes_core.special import xlog_ratio

_NODES, _WEIGHTS = legendre.leggauss(16)
_FIT = np.linalg.inv(legendre.legvander(_NODES, 15))  # values at the nodes → Legendre coefficients
_MISFIT = _FIT[-2:].T.copy()
# Values at the nodes → their integral from −1 to t, in falling powers of t.
_INTEGRAL = np.array([legendre.leg2poly(c)[::-1] for c in legendre.legint(_FIT, lbnd=-1).T])
_DOUBLING = 2.0 ** np.arange(-1, 700)
_ZOOM = np.linspace(0, 1, 129)
_SPLIT = np.linspace(0, 1, 9)
_REACH = 1e7  # in logits; even a shape of 0.001 has died out by then


class Kernel:
    """The unnormalised product, as a function of the offset from an anchor in the working coordinate."""

    def __init__(self, factors: tuple[Family, ...], anchor: float) -> None:
        self.factors = factors
        self.floored = any(factor.support[0] == 0 for factor in factors)
        self.capped = any(factor.support[1] == 1 for factor in factors)
        if self.floored:
            anchor = min(max(anchor, 1e-200), math.nextafter(1, 0) if self.capped else FAR)
        self.anchor = anchor
        self.stretch = (anchor if self.floored else 1) * (1 - anchor if self.capped else 1)  # dx per offset

    def step_to(self, x: Any) -> Step:
        start, gap = self.anchor, x - self.anchor
        log = xlog_ratio(1.0, x, start, gap) if self.floored else 0.0
        return Step(gap, log, xlog_ratio(1.0, 1 - x, 1 - start, -gap) if self.capped else 0.0)

    def offset(self, x: float) -> float:
        if not self.floored:
            return min(max(x, -FAR), FAR) - self.anchor
        step = self.step_to(min(x, FAR))
        return float(min(max(step.log - step.log1m, -_REACH), _REACH))

    def step(self, offset: Any) -> Step:
        if not self.floored:
            return Step(offset, 0.0, 0.0)
        start = self.anchor
        if not self.capped:
            return Step(start * np.expm1(offset), offset, 0.0)
        # Going up, x grows by the factor 1/(x₀ + (1 − x₀)·exp(−offset)). Going down, 1 − x does likewise.
        up, size = offset > 0, np.abs(offset)
        own, other = np.where(up, start, 1 - start), np.where(up, 1 - start, start)
        loss = other * np.expm1(-size)
        grown = -np.where(loss > -0.5, np.log1p(loss), np.log(own + other * np.exp(-size)))
        # The side that shrinks is found directly where it barely moves, since the difference would cancel.
        shrunk = np.where(size < 600, -np.log1p(own * np.expm1(np.minimum(size, 600))), grown - size)
        log = np.where(up, grown, shrunk)
        return Step(start * np.expm1(log), log, np.where(up, shrunk, grown))

    def position(self, offset: Any) -> Any:
        step = self.step(offset)
        if not self.floored:
            return self.anchor + step.x
        return np.where(step.log < -0.5, self.anchor * np.exp(step.log), self.anchor + step.x)

    def log_ratio(self, step: Step) -> Any:
        """The log density in x, relative to the anchor."""
        return sum(factor._log_ratio(self.anchor, step) for factor in self.factors)

    def __call__(self, offset: Array) -> tuple[Array, Array]:
        """The log density in the working coordinate, and x − anchor."""
        step = self.step(offset)
        return np.fmax(self.log_ratio(step) + step.log + step.log1m, -1e300), step.x

    def ladder(self, centre: float, width: float, low: float, high: float) -> Array:
        """The offsets centre ± width·2ᵏ that lie between the offsets low and high."""
        rungs = (min(width, 1) if self.floored else width) * _DOUBLING
        left, right = rungs[: rungs.searchsorted(centre - low)], rungs[: rungs.searchsorted(high - centre)]
        return np.concatenate(((low, centre, high), centre - left, centre + right)).clip(low, high)

    def hints(self, low: float, high: float) -> list[Array]:
        """A ladder round each factor's bulk, since the product may have a peak near each."""
        ladders = []
        for centre, width in (factor._bulk() for factor in self.factors):
            there = Kernel(self.factors, min(max(centre, low), high))
            ends = self.offset(low), self.offset(high)
            ladders.append(self.ladder(self.offset(there.anchor), width / there.stretch, *ends))
        return ladders


def _climb(factors: tuple[Family, ...], low: float, high: float) -> tuple[Kernel, float, float]:
    """The kernel anchored at its peak, the peak's offset (0 unless no float is that close) and its width."""
    centre = min((factor._bulk() for factor in factors), key=lambda bulk: bulk[1])[0]
    kernel = Kernel(factors, min(max(centre, low), high))
    offsets = np.unique(np.concatenate(kernel.hints(low, high)))
    for _ in range(60):
        heights = kernel(offsets)[0]
        # Rounding can level the top of a steep slope, so the bracket takes in all that is nearly as high.
        best = int(heights.argmax())
        near = np.flatnonzero(heights >= heights[best] - 1e-13 * abs(heights[best]) - 1e-3)
        first, last = max(near[0] - 1, 0), min(near[-1] + 1, len(offsets) - 1)
        moved = Kernel(factors, min(max(float(kernel.position(offsets[best])), low), high))
        shift, ends = kernel.offset(moved.anchor), (moved.offset(low), moved.offset(high))
        left, peak, right = (min(max(offsets[i] - shift, ends[0]), ends[1]) for i in (first, best, last))
        kernel = moved
        if heights[best] - min(heights[first], heights[last]) < 2 or left == right:
            break
        offsets = left + (right - left) * _ZOOM
    return kernel, float(peak), max(float(right - left), 1e-100)


class Table:
    """Areas under a product of densities, down to e^−depth of the whole. Moments to `order` are finite."""

    def __init__(self, factors: tuple[Family, ...], low: float, high: float, order: int, depth: float):
        with np.errstate(all="ignore"):
            self.kernel, peak, width = _climb(factors, low, high)
            edges = self._outline(peak, width, low, high, order, depth)
            self._fill(edges[:-1], edges[1:], order, depth)

    def _outline(self, peak: float, width: float, low: float, high: float, order: int, depth: float) -> Array:
        """Panel edges, from one negligible tail to the other."""
        kernel = self.kernel
        ladders = [kernel.ladder(peak, width, kernel.offset(low), kernel.offset(high))]
        edges = np.unique(np.concatenate(ladders + (kernel.hints(low, high) if kernel.factors[1:] else [])))
        heights, gaps = kernel(edges)
        matter = np.zeros(len(edges) - 1, bool)
        for weighted in (heights, heights + order * np.log(np.abs(gaps) + 1e-300)):
            sizes = np.maximum(weighted[:-1], weighted[1:]) + np.log(edges[1:] - edges[:-1])
            matter |= sizes > sizes.max() - depth
        kept = np.flatnonzero(matter)
        return edges[max(kept[0] - 1, 0) : kept[-1] + 3]

    def _fill(self, lefts: Array, rights: Array, order: int, depth: float) -> None:
        done = []
        largest = np.full((2, 1), -np.inf)
        for rounds_left in range(9, -1, -1):
            half = (rights - lefts) / 2
            offsets = lefts[:, None] + half[:, None] * (_NODES + 1)
            heights, gaps = self.kernel(offsets)
            both = np.stack((heights, heights + order * np.log(np.abs(gaps) + 1e-300)))
            tops = both.max(axis=2)
            sizes = tops + np.log(half)
            largest = np.maximum(largest, sizes.max(axis=1, keepdims=True))
            rough = np.abs(np.exp(both - tops[..., None]) @ _MISFIT).sum(axis=2) > 5e-8
            rough[0] |= heights.min(axis=1) < tops[0] - 12
            split = (rough & (sizes > largest - depth)).any(axis=0)
            if not rounds_left or len(lefts) > 2000:  # only rounding noise is left
                split[:] = False
            done.append([part[~split] for part in (lefts, half, offsets, heights, gaps)])
            if not split.any():
                break
            cuts = lefts[split, None] + 2 * half[split, None] * _SPLIT
            lefts, rights = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
        columns = [np.concatenate(column) for column in zip(*done, strict=True)]
        rising = columns[0].argsort()
        lefts, half, self._offsets, heights, self._gaps = (column[rising] for column in columns)
        values = np.exp(heights - largest[0, 0]) * half[:, None]
        total = float((values @ _WEIGHTS).sum())
        self.log_area = math.log(total) + float(largest[0, 0]) + math.log(self.kernel.stretch)
        self._values, self._half = values / total, half
        self._edges: list[float] = [*lefts.tolist(), float(lefts[-1] + 2 * half[-1])]
        masses = self._values @ _WEIGHTS
        self._below: list[float] = [0.0, *masses.cumsum().tolist()]
        self._above: list[float] = [*masses[::-1].cumsum()[::-1].tolist(), 0.0]

    def tails(self, x: float) -> tuple[float, float]:
        offset = self.kernel.offset(x)
        i = bisect_right(self._edges, offset)
        if not 0 < i < len(self._edges):
            return (1.0, 0.0) if i else (0.0, 1.0)
        left, right = self._edges[i - 1 : i + 1]
        # Integrating from the nearer edge keeps the digits of a small area beside the end of the support.
        flipped = right - offset < offset - left
        share = 2 * (right - offset if flipped else offset - left) / (right - left)
        values = self._values[i - 1, ::-1] if flipped else self._values[i - 1]
        quotient = area = 0.0
        for coefficient in (values @ _INTEGRAL).tolist()[:-1]:  # Horner's rule on integral / (t + 1)
            quotient = coefficient - quotient
            area = area * (share - 1) + quotient
        area *= -share if flipped else share
        edge = i if flipped else i - 1
        return min(max(self._below[edge] + area, 0.0), 1.0), min(max(self._above[edge] - area, 0.0), 1.0)

    @cached_property
    def _masses(self) -> Array:
        return np.ravel(self._values * _WEIGHTS)

    def guess(self, tail: float, upper: bool) -> float:
        with np.errstate(all="ignore"):
            return float(self.kernel.position(np.interp(tail, *self._inverses[upper])))

    @cached_property
    def _inverses(self) -> list[tuple[Array, Array]]:
        """The nodes' rough tail areas and their offsets, from below and from above."""
        sides = [(self._masses[::step], self._offsets.ravel()[::step].copy()) for step in (1, -1)]
        return [(masses.cumsum() - masses / 2, offsets) for masses, offsets in sides]

    def moments(self) -> tuple[float, float]:
        gaps = self._gaps.ravel()
        shift = float(self._masses @ gaps)
        return self.kernel.anchor + shift, float(self._masses @ (gaps - shift) ** 2)

    def knots(self) -> tuple[Array, bool]:
        """Points for drawing, and whether they span so many magnitudes that they leave holes."""
        # Spacing in inverse proportion to the cube root of the density makes the error in area least.
        effort = (np.cbrt(self._values * self._half[:, None] ** 2) * _WEIGHTS).cumsum()
        inner = np.interp(effort[-1] * np.linspace(0.002, 0.998, 76), effort, self._offsets.ravel())
        edges = np.array(self._edges)
        outer = np.concatenate((edges[edges < inner[0]], edges[edges > inner[-1]]))
        offsets = np.concatenate((inner, outer[:: 1 + len(outer) // 40], edges[-1:]))
        with np.errstate(all="ignore"):
            return self.kernel.position(offsets), self.kernel.floored and inner[-1] - inner[0] > 15


tabulate = lru_cache(maxsize=256)(Table)  # during a drag the priors stay the same
