"""Gauss–Legendre quadrature over a belief, in a coordinate u where its density has no poles."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import legendre
from scipy.special import expit, logit

from bayes_core.belief import FAR, ScalarBelief
from bayes_core.params import Array

_ROOTS, _FULL = legendre.leggauss(8)
NODES, WEIGHTS = (_ROOTS + 1) / 2, _FULL / 2  # on [0, 1]
# values @ RUNNING is the integral from 0 to each node, of the polynomial through the values.
RUNNING = np.linalg.inv(legendre.legvander(_ROOTS, 7)).T @ legendre.legval(
    _ROOTS, legendre.legint(np.eye(8), lbnd=-1) / 2
)
_OUTWARD = 2.0 ** np.arange(-2, 70)
_NEGLIGIBLE = 1e-30


@dataclass(frozen=True)
class Link:
    """A map from θ's domain to the whole line, cut off where floating point ends."""

    forward: Callable[[Any], Any]
    back: Callable[[Any], Any]
    slope: Callable[[Any], Any]  # dθ/du, given θ
    low: float
    high: float
    stops: tuple[float, ...] = ()  # edges that fence off a stretch where rounding is coarse

    def __call__(self, theta: Any) -> Any:
        with np.errstate(divide="ignore"):
            return np.clip(self.forward(theta), self.low, self.high)


LOGIT = Link(logit, expit, lambda theta: theta * (1 - theta), -690, 36, (16, 22, 28))
LOG = Link(np.log, np.exp, lambda theta: theta, -690, math.log(FAR / 2))
IDENTITY = Link(lambda theta: theta, lambda u: u, lambda theta: 1.0, -FAR, FAR)


class Panels:
    """Stretches of u, each so short that eight nodes recover the mass that the belief's CDF gives it."""

    def __init__(self, belief: ScalarBelief, link: Link) -> None:
        self.belief, self.link = belief, link
        first, last, low, high = link(np.array([*belief.support, *belief.span()]))
        self.width = high - low or 1.0
        reach = self.width * _OUTWARD
        left, lower = self._walk(low - reach, first, 0)
        right, upper = self._walk(high + reach, last, 1)
        stops = [stop for stop in link.stops if left[-1] < stop < right[-1]]
        middle = np.concatenate((np.linspace(low, high, 5), stops))
        edges, order = np.unique(np.concatenate((left, middle, right)), return_index=True)
        self.edges, self._tails = edges, np.array(lower + [self._split(u) for u in middle] + upper)[order]
        for _ in range(12):
            if not self._refine():
                break
        # What lies past the outer edges: nothing, or mass so close to an end that no float can tell.
        self.below, self.above = float(self._tails[0, 0]), float(self._tails[-1, 1])
        self.masses, self.limits = self._masses(), self.theta(self.edges[[0, -1]]).tolist()

    def theta(self, u: Any) -> Any:
        low, high = self.belief.support
        return np.minimum(np.maximum(self.link.back(u), low), high)

    def density(self, theta: Any) -> Any:
        """The belief's density in u."""
        return np.exp(self.belief.log_kernel(theta)) * self.link.slope(theta)

    def expect(self, log_f: Callable[[Array], Array]) -> float:
        """E[f(θ)] for an f ≥ 0 that may grow like a power of θ towards 0, where the integral may diverge."""
        first = self.link(self.belief.support[0])
        halves = (self.edges[1:] + self.edges[:-1]) / 2
        edges = np.unique(np.concatenate((np.arange(first, self.edges[-1], 3), halves, self.edges)))
        widths = np.diff(edges)
        u = edges[:-1, None] + widths[:, None] * NODES
        theta = self.theta(u)
        with np.errstate(divide="ignore", over="ignore"):
            logs = self.belief.log_kernel(theta) + np.log(self.link.slope(theta)) + log_f(theta)
            total = float(widths @ (np.exp(logs) @ WEIGHTS))
            if first > self.link.low or logs[0, 0] == -math.inf:
                return total
            decay = (logs[0, -1] - logs[0, 0]) / (u[0, -1] - u[0, 0])
            rest = np.exp(logs[0, 0] - decay * (u[0, 0] - first))
        return total + float(rest / decay) if decay > 1e-9 else math.inf

    def _split(self, u: float) -> tuple[float, float]:
        low, high = self.belief.support
        return self.belief._split(min(max(float(self.link.back(u)), low), high))

    def _walk(self, points: Array, end: float, side: int) -> tuple[list[float], list[tuple[float, float]]]:
        """The points and their tail areas, outwards until no mass is left or the support ends."""
        edges, tails = [], []
        for point in points:
            edges.append(min(point, end) if side else max(point, end))
            tails.append(self._split(edges[-1]))
            if edges[-1] == end or tails[-1][side] < _NEGLIGIBLE:
                break
        return edges, tails

    def _masses(self) -> Array:
        lower, upper = self._tails.T
        return np.asarray(np.where(lower[1:] < 0.5, np.diff(lower), -np.diff(upper)).clip(0))

    def _refine(self) -> bool:
        """Cut each panel whose mass comes out wrong into three. False when none does."""
        widths = np.diff(self.edges)
        theta = self.theta(self.edges[:-1, None] + widths[:, None] * NODES)
        density = self.density(theta)
        rounding = (density * (np.spacing(np.abs(theta)) / self.link.slope(theta))).max(axis=1)
        wrong = np.abs(widths * (density @ WEIGHTS) - self._masses()) > 2e-9 + 8 * rounding
        if not wrong.any() or len(widths) > 200:
            return False
        added = (self.edges[:-1, None] + widths[:, None] * [1 / 3, 2 / 3])[wrong].ravel()
        self.edges, order = np.unique(np.concatenate((self.edges, added)), return_index=True)
        self._tails = np.concatenate((self._tails, [self._split(u) for u in added]))[order]
        return True
