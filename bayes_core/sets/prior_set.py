"""A polygon of priors, and the bounds of any quantity over it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from bayes_core.belief import Belief, ImproperError, require_model
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.dirichlet import Dirichlet
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.logit_normal import LogitNormal
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.normal_inverse_gamma import NormalInverseGamma
from bayes_core.model import Model
from bayes_core.params import Array
from bayes_core.sets import families, planes, search
from bayes_core.sets.search import Indices

MOST_CORNERS = 24
FAMILIES: dict[type[Belief], type[families.Family]] = {
    Beta: planes.Betas,
    Gamma: planes.Gammas,
    Normal: planes.Normals,
    LogitNormal: planes.LogitNormals,
    Dirichlet: families.Dirichlets,
    NormalInverseGamma: families.NormalInverseGammas,
}
_NEAR, _NEARER = 1e-25, 1e-50  # how close the search comes to an improper corner


class Bound(NamedTuple):
    value: float
    prior: Belief  # the member, before any update, that attains the value
    is_limit: bool  # its posterior is improper, so the value is only approached


class PriorSet:
    """All priors between some corners of one family, with straight edges in natural coordinates.

    It holds those priors, not their mixtures. Corners may come in any order, and may be improper.
    """

    def __init__(self, corners: Iterable[Belief]) -> None:
        self.priors = self.corners = _checked(corners)
        self.family = FAMILIES[type(self.priors[0])](self.priors[0])
        self.start = np.array([self.family.point(prior) for prior in self.priors])
        self.shift = np.zeros(self.start.shape[1])
        # The corners on the outline, in turn. Off the plane, any two corners may share an edge.
        self.outline = _hull(self.start[:, :2].tolist()) if isinstance(self.family, families.Plane) else []

    def __repr__(self) -> str:
        return f"PriorSet([{', '.join(map(repr, self.corners))}])"

    def update(self, data: Model) -> PriorSet:
        """The set of posteriors: the same polygon, moved."""
        require_model(data)
        moved = PriorSet(self.priors)
        moved.shift = self.shift + self.family.shift(data)
        moved.corners = tuple(corner.update(data) for corner in self.corners)
        return moved

    @cached_property
    def has_proper(self) -> bool:
        """Whether any member is proper. If one is, so is the centre."""
        return bool(self.family.belief(*(self.start.mean(axis=0) + self.shift).tolist()).is_proper)

    def bounds(self, f: Callable[[Any], float]) -> tuple[float, float]:
        """The lower and upper value of f(belief) over the set."""
        lower, upper = self.extremes(f)
        return lower.value, upper.value

    def extremes(self, f: Callable[[Any], float]) -> tuple[Bound, Bound]:
        """The bounds, each with the prior that attains it. The edges are searched, and then the interior."""

        def at(point: Array) -> float:
            belief = self.family.belief(*point.tolist())
            if math.isnan(value := float(f(belief))):
                raise ValueError(f"The function gives nan for {belief}, so it has no bounds.")
            return value

        samples = min(max(600 // len(self._edges[_NEAR]), 17), 129)
        values, weights = self.search(lambda points, _: np.array([[at(p)] for p in points]), 1, samples)
        values, weights = values[:, 0], weights[:, 0]
        if len(self.outline or self.corners) > 2:
            inner = search.inside(lambda weights: at(self.points(weights)), weights)
            for side, (value, where) in enumerate(inner):
                if search.SIGNS[side] * (value - float(values[side])) > 1e-12 * min(abs(value), 1e300):
                    values[side], weights[side] = value, where
        return self.bound(values[0], weights[0]), self.bound(values[1], weights[1])

    def points(self, weights: Array) -> Array:
        """The natural coordinates of the members that have these weights on the corners."""
        return np.asarray(weights @ self.start + self.shift)

    def bound(self, value: float, weights: Array) -> Bound:
        weights = np.where(weights > 100 * _NEAR, weights, 0)
        if np.count_nonzero(weights) == 1:
            corner = int(weights.argmax())
            return Bound(float(value), self.priors[corner], not self.corners[corner].is_proper)
        prior, member = (
            self.family.belief(*p.tolist()) for p in (weights @ self.start, self.points(weights))
        )
        return Bound(float(value), prior, not member.is_proper)

    def search(
        self, f: Callable[[Array, Indices], Array], functions: int, samples: int, enough: float = 0.0
    ) -> tuple[Array, Array]:
        """The lower and upper values of several functions on the edges, and the weights that attain them.

        f takes rows of natural coordinates and the functions' numbers, as in `search.OnEdges`.
        """

        def on_edges(edge: Indices, share: Array, which: Indices, gap: float = _NEAR) -> Array:
            return f(self.points(self._weights(edge, share, gap)), which)

        values, edge, share = search.along(on_edges, len(self._edges[_NEAR]), functions, samples, enough)
        if self._improper.any():
            which = np.tile(np.arange(functions), 2)[:, None]
            values = _limit(values, on_edges(edge.ravel(), share.ravel(), which, _NEARER).reshape(2, -1))
        return values, self._weights(edge.ravel(), share.ravel()).reshape(2, functions, -1)

    def _weights(self, edge: Indices, share: Array, gap: float = _NEAR) -> Array:
        """A share of the way along edges. Steps shorten towards a weak end, where beliefs change fastest."""
        first, last = self._reach[edge].T
        odds = np.sinh(last * share - first * (1 - share))
        there = (expit(odds) - expit(-np.sinh(first))) * (share > 0)
        here = (expit(-odds) - expit(-np.sinh(last))) * (share < 1)
        ends = self._edges[gap][edge]
        return np.asarray(
            (here[:, None] * ends[:, 0] + there[:, None] * ends[:, 1]) / (here + there)[:, None]
        )

    @cached_property
    def _improper(self) -> Any:
        return np.array([not corner.is_proper for corner in self.corners])

    @cached_property
    def _reach(self) -> Array:
        """For each end of each edge, how far to go in log odds: as far as the other end outweighs it."""
        sizes = self.points(self._edges[_NEAR])[..., self.family.positive]
        return np.asarray(np.arcsinh(np.log1p((sizes[:, ::-1] / sizes).max(axis=2)).clip(0.5, 45)))

    @cached_property
    def _edges(self) -> dict[float, Array]:
        """The weights of both ends of each edge, for each gap that is kept from improper corners.

        The limit at such a corner can depend on the direction, so a tiny edge cuts the corner off.
        """
        count, ring = len(self.corners), self.outline
        # An end is a corner, and the corner towards which it gives way.
        ends = [[(i, j), (j, i)] for i, j in combinations(ring or range(count), 2)] or [[(0, 0), (0, 0)]]
        if len(ring) > 2:
            ends = []
            for before, i, j in zip(np.roll(ring, 1), ring, np.roll(ring, -1), strict=True):
                ends += [[(i, before), (i, j)]] * int(self._improper[i]) + [[(i, j), (j, i)]]
        corner, towards = np.moveaxis(np.array(ends), -1, 0)
        one, cut = np.eye(count), self._improper[corner][..., None]
        edges = {gap: one[corner] + cut * (gap * one[towards] + gap**2) for gap in (_NEAR, _NEARER)}
        for index, point in zip(corner[cut[..., 0]], self.points(edges[_NEAR][cut[..., 0]]), strict=True):
            if not self.family.belief(*point.tolist()).is_proper:
                raise ImproperError(
                    f"{self.corners[index]} is improper, and so is all of the set round it, so there are no "
                    "bounds. Add data, or move that corner."
                )
        return edges


def _checked(given: Iterable[Belief]) -> tuple[Belief, ...]:
    corners = tuple(islice(given, MOST_CORNERS + 1)) if isinstance(given, Iterable) else ()
    if not 1 <= len(corners) <= MOST_CORNERS:
        raise ValueError(f"A set of priors needs a list of 1 to {MOST_CORNERS} corners.")
    for corner in corners:
        if type(corner) not in FAMILIES:
            names = ", ".join(kind.__name__ for kind in FAMILIES)
            raise ValueError(f"{corner} cannot be a corner. A corner is one of: {names}.")
        if not FAMILIES[type(corner)](corner).holds(corners[0]):
            raise ValueError(f"All corners must be of one family and size, unlike {corners[0]} and {corner}.")
    return corners


def _hull(points: list[list[float]]) -> list[int]:
    """The corners of the convex hull, anticlockwise, by Andrew's monotone chain."""
    order = [index for _, index in sorted({tuple(point): i for i, point in enumerate(points)}.items())]

    def chain(indices: list[int]) -> list[int]:
        kept: list[int] = []
        for index in indices:
            while len(kept) > 1:
                (ax, ay), (bx, by), (cx, cy) = points[kept[-2]], points[kept[-1]], points[index]
                if (bx - ax) * (cy - ay) > (by - ay) * (cx - ax):
                    break
                kept.pop()
            kept.append(index)
        return kept[:-1]

    return chain(order) + chain(order[::-1]) or order


def _limit(near: Array, nearer: Array) -> Array:
    """Where values are heading: one that still grows or shrinks this close is on its way to ∞ or to 0."""
    growing = (abs(nearer) / 1.5 > abs(near)) & (abs(nearer) > 10)
    return np.where(
        growing, np.copysign(np.inf, nearer), np.where(abs(nearer) < abs(near) / 1.5, 0.0, nearer)
    )
