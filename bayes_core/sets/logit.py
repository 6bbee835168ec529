"""Many logit-normal posteriors at once, by Gauss–Legendre panels in θ = logit p.

The kernel is exp(location·θ − precision·θ²/2) pᵏ (1 − p)ᶠ, after k successes and f failures. It is log-concave.
"""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from bayes_core.params import Array

_ROOTS, _WEIGHTS = np.polynomial.legendre.leggauss(7)
_RUNGS = np.array([1, 2, 3.2, 4.5, 6, 8, 11, 16, 25, 40, 80, 250])
_LADDER = np.concatenate((-_RUNGS[::-1], [0], _RUNGS))  # in widths of the peak
# A wide prior leaves sharp features far from its peak: p turns at θ = 0, and the likelihood ends near ±ln n.
_TURN = np.array([-20, -10, -5, -2, 0, 2, 5, 10, 20])
_WALL = np.array([-18, -9, -4.5, -2, 0, 1.3, 2.4, 3.5])


class _Panels(NamedTuple):
    centre: Array  # the highest point; everything else is an offset from it
    ends: Array
    nodes: Array
    masses: Array


class LogitPosteriors:
    """Rows of (precision, location, k, f). Results have a row for each; x has a row for each, or one for all."""

    def __init__(self, points: Array) -> None:
        self.points = points
        self.precision, self.location, self.k, self.f = points.T[:, :, None]

    def _slope_and_bend(self, theta: Array) -> tuple[Array, Array]:
        p, rest = expit(theta), expit(-theta)
        slope = self.location - self.precision * theta + (self.k * rest - self.f * p)
        return slope, self.precision + (self.k + self.f) * p * rest

    @cached_property
    def _mode(self) -> Array:
        """Newton's method, with a bisection wherever it leaves its bracket or may be going in circles."""
        low, high = (self.location - self.f) / self.precision, (self.location + self.k) / self.precision
        theta = np.minimum(np.maximum(np.log((self.k + 0.5) / (self.f + 0.5)), low), high)
        for turn in range(200):
            slope, bend = self._slope_and_bend(theta)
            done = (slope * slope < 1e-4 * bend) | (high - low < 1e-14 * abs(theta))
            if done.all():
                break
            low, high = np.where(slope > 0, theta, low), np.where(slope > 0, high, theta)
            step, middle = theta + slope / bend, np.sinh((np.arcsinh(low) + np.arcsinh(high)) / 2)
            theta = np.where(
                done, theta, np.where((low <= step) & (step <= high) & (turn % 5 < 4), step, middle)
            )
        return np.asarray(theta)

    def _drop(self, centre: Array, offset: Array) -> Array:
        """The log kernel at centre + offset, less that at the centre. No terms of size n cancel."""
        small, inwards = expit(-abs(centre)), np.where(centre > 0, -1, 1) * offset
        capped = np.minimum(inwards, 600)
        bent = np.log1p(small * np.expm1(capped)) + (inwards - capped) - small * inwards
        straight = offset * (self._slope_and_bend(centre)[0] - self.precision / 2 * offset)
        return np.asarray(straight - (self.k + self.f) * bent)

    def _integrate(self, centre: Array, starts: Array, stops: Array) -> tuple[Array, Array]:
        half = (stops - starts)[..., None] / 2
        nodes = starts[..., None] + half * (1 + _ROOTS)
        drops = self._drop(centre, nodes.reshape(len(nodes), -1)).reshape(nodes.shape)
        return nodes, np.exp(drops.clip(-700, 50)) * (half * _WEIGHTS)

    def _panels(self, low: float, high: float) -> _Panels:
        centre = self._mode.clip(low, high)
        slope, bend = self._slope_and_bend(centre)
        ends = _LADDER / (width := np.sqrt(bend + slope * slope))
        if width.min() < 1:
            walls = _WALL - np.log1p(self.f), np.log1p(self.k) - _WALL
            ends = np.sort(np.hstack((ends, _TURN - centre, *(wall - centre for wall in walls))))
        ends = np.minimum(np.maximum(ends, low - centre), high - centre)
        live = np.flatnonzero(self._drop(centre, ends).max(axis=0) > -50)
        ends = ends[:, max(live[0] - 1, 0) : live[-1] + 2]
        return _Panels(centre, ends, *self._integrate(centre, ends[:, :-1], ends[:, 1:]))

    @cached_property
    def _whole(self) -> _Panels:
        return self._panels(-np.inf, np.inf)

    @cached_property
    def _below(self) -> Array:
        """The mass below each end of a panel."""
        return np.hstack((0 * self.k, self._whole.masses.sum(axis=2).cumsum(axis=1)))

    @cached_property
    def _moments(self) -> tuple[Array, Array]:
        centre, _, nodes, masses = self._whole
        sign, total = np.where(centre > 0, -1, 1), self._below[:, -1]
        # Work with p or 1 − p, whichever is small, and with its gap from the centre: both keep their digits.
        small = expit(-abs(centre))[..., None]
        growth = small * np.expm1(np.minimum(sign[..., None] * nodes, 600))
        gaps = growth * (1 - small) / (1 + growth)
        gap = (gaps * masses).sum(axis=(1, 2)) / total
        var = ((gaps - gap[:, None, None]) ** 2 * masses).sum(axis=(1, 2)) / total
        mean = small.ravel() + gap
        return np.where(sign[:, 0] > 0, mean, 1 - mean), var

    def mean(self) -> Array:
        return self._moments[0]

    def var(self) -> Array:
        return self._moments[1]

    def response(self) -> Any:
        """How fast the mean grows with the location, which is the covariance of θ and p."""
        centre, _, nodes, masses = self._whole
        gaps = expit(centre[..., None] + nodes) - self.mean()[:, None, None]
        return (nodes * gaps * masses).sum(axis=(1, 2)) / self._below[:, -1]

    def probability(self, low: float, high: float) -> Any:
        """The range gets panels of its own, so a tiny probability keeps its digits."""
        if min(high, 1) <= max(low, 0):
            return np.zeros(len(self.k))
        part = self._panels(logit(max(low, 0)), logit(min(high, 1)))
        height = np.exp(self._drop(self._mode, part.centre - self._mode)[:, 0])
        return np.minimum(height * part.masses.sum(axis=(1, 2)) / self._below[:, -1], 1)

    def logpdf(self, x: Array) -> Any:
        return (
            self._drop(self._mode, logit(x) - self._mode) - np.log(self._below[:, -1:]) - np.log(x * (1 - x))
        )

    def cdf(self, x: Array) -> Any:
        ends = self._whole.ends
        offset = np.minimum(np.maximum(logit(x) - self._mode, ends[:, :1]), ends[:, -1:])
        panel = (ends[:, None, 1:] < offset[..., None]).sum(axis=2)
        return self._mass_to(offset, panel) / self._below[:, -1:]

    def _mass_to(self, offset: Array, panel: Any) -> Any:
        rest = self._integrate(self._mode, np.take_along_axis(self._whole.ends, panel, 1), offset)[1]
        return np.take_along_axis(self._below, panel, 1) + rest.sum(axis=2)

    def ppf(self, q: float) -> Any:
        """Newton's method on the log of the tail area, which is concave. An upper tail is a mirror image."""
        if q > 0.5:
            mirrored = np.column_stack((self.precision, -self.location, self.f, self.k))
            return expit(-LogitPosteriors(mirrored)._quantile(1 - q))
        return expit(self._quantile(q))

    def _quantile(self, tail: float) -> Any:
        wanted = tail * self._below[:, -1:]
        panel = (self._below[:, 1:] < wanted).sum(axis=1, keepdims=True)
        low, offset = (np.take_along_axis(self._whole.ends, panel + i, 1) for i in (0, 1))
        low = low + 1e-12 * (offset - low)
        for _ in range(30):
            mass = self._mass_to(offset, panel)
            miss = np.log(mass / wanted)
            step = miss * mass * np.exp(-self._drop(self._mode, offset).clip(-600))
            offset = np.maximum(offset - step, (low + offset) / 2 - (offset - low) * 0.45)
            if abs(miss).max() < 1e-6:  # and the step just taken squared that
                break
        return (self._mode + offset)[:, 0]
