"""A model's distributions as a space whose metric is the Fisher information.

One parameter makes a line. Probabilities p lie at 2√p on a sphere of radius 2. The pair (μ, σ) makes a
hyperbolic half-plane, in which (μ/√2, σ) are the usual coordinates.
"""

from abc import ABC, abstractmethod
from math import pi, sqrt
from typing import Any

import numpy as np
from scipy.linalg import helmert

from bayes_core.model import Model
from bayes_core.params import Array
from bayes_core.scalar_model import ScalarModel

ROOT2 = sqrt(2)
CURVATURE = {"scalar": 0.0, "simplex": 0.25, "pair": -0.5}


def geodesic(model: Model, start: Any, end: Any, shares: Any) -> Array:
    """The points at these shares of the distance along the shortest path from `start` to `end`."""
    first, last, t = model.inside(start), model.inside(end), np.asarray(shares, float)
    if not ((t >= 0) & (t <= 1)).all():
        raise ValueError("A share of the way along a geodesic must lie between 0 and 1.")
    if not np.isfinite(length := float(model.distance(first, last))):
        raise ValueError("These two values are infinitely far apart, so no geodesic joins them.")
    if isinstance(model, ScalarModel):
        points = model.from_arc(model.arc(first) + t * length * np.sign(last - first))
        return np.asarray(np.clip(points, min(first, last), max(first, last)))
    angle = max(length * sqrt(abs(CURVATURE[model.shape])), 1e-100)
    sine = np.sin if model.shape == "simplex" else np.sinh
    left, right = (sine(part[..., None] * angle) / sine(angle) for part in (1 - t, t))
    if model.shape == "simplex":
        return np.asarray(np.minimum((left * np.sqrt(first) + right * np.sqrt(last)) ** 2, 1))
    # On the hyperboloid 1/σ and μ/σ are linear coordinates, so they mix as √p does on the sphere.
    sigma = 1 / (left / first[1] + right / last[1])
    return np.concatenate((first[0] + (last[0] - first[0]) * (right / last[1] * sigma), sigma), axis=-1)


def marks(model: ScalarModel, anchor: float, step: float, low: float, high: float) -> Array:
    """The values in [low, high] that lie a whole number of steps of distance from `anchor`."""
    first, last = (np.sign(end - anchor) * model.distance(anchor, end) / step for end in (low, high))
    if not 0 <= last - first <= 1e4:
        raise ValueError("The range must run upwards and hold at most 10,000 marks. Take a longer step.")
    counts = np.arange(np.ceil(first - 1e-9), np.floor(last + 1e-9) + 1)
    return np.asarray(np.clip(model.from_arc(model.arc(anchor) + step * counts), low, high))


def circumference(model: Model, radius: float) -> float:
    """The length of a whole circle in a space of two dimensions."""
    bend = np.emath.sqrt(
        CURVATURE[model.shape]
    )  # imaginary where the curvature is negative: sin turns into sinh
    return float(2 * pi * radius * np.sinc(bend * radius / pi).real)


class Chart(ABC):
    """Normal coordinates u about a centre: each geodesic from it is a straight line of its true length.

    θ and u lie along the last axis, except that a scalar θ has none. The circles need two dimensions.
    """

    def __init__(self, model: Model, centre: Any) -> None:
        self.model, self.centre = model, model.inside(centre)

    @property
    @abstractmethod
    def basis(self) -> Array:
        """A row for each coordinate: the rate at which θ changes along it, at the centre."""

    @abstractmethod
    def point(self, u: Array) -> Array:
        """θ at these coordinates; nan where they lie outside the model."""

    @abstractmethod
    def _heading(self, theta: Array) -> Array:
        """Any vector that points from the centre towards θ."""

    def coordinates(self, theta: Any) -> Array:
        heading = self._heading(self.model.inside(theta))
        size = np.maximum(np.linalg.norm(heading, axis=-1, keepdims=True), 1e-300)
        return np.asarray(heading / size * np.asarray(self.model.distance(self.centre, theta))[..., None])

    def hessian(self) -> Array:
        """The Hessian of KL(centre ‖ θ) in the model's own coordinates, which is the Fisher information."""
        matrix = np.atleast_2d(self.model.fisher(self.centre))
        if not np.isfinite(matrix).all():
            raise ValueError(
                "On the edge of the space the information is infinite, so KL has no Hessian there."
            )
        return matrix

    def normal_hessian(self) -> Array:
        """The same Hessian in normal coordinates."""
        return np.asarray(self.basis @ self.hessian() @ self.basis.T)

    def circle(self, radius: float, count: int = 121) -> Array:
        """The points at this distance from the centre."""
        return self.point(radius * directions(count))


def directions(count: int) -> Array:
    """Unit vectors once round the plane, the last repeating the first."""
    angles = np.linspace(0, 2 * pi, count)
    return np.column_stack((np.cos(angles), np.sin(angles)))


class _Line(Chart):
    model: ScalarModel

    @property
    def basis(self) -> Array:
        return np.asarray(self.hessian() ** -0.5)

    def point(self, u: Array) -> Array:
        model, param = self.model, self.model.theta[0]
        low, high = (model.arc(end) if np.isfinite(end) else end for end in (param.low, param.high))
        arc = model.arc(self.centre) + u[..., 0]
        return np.where((low <= arc) & (arc <= high), model.from_arc(arc), np.nan)

    def _heading(self, theta: Array) -> Array:
        return np.asarray(theta - self.centre)[..., None]


class _Sphere(Chart):
    def __init__(self, model: Model, centre: Any) -> None:
        super().__init__(model, centre)
        self._root = np.sqrt(self.centre)
        # Contrasts never line up with √p. In this order u₁ runs across a triangle and u₂ up to its first corner.
        contrasts = helmert(len(self._root))[:, ::-1].copy()
        contrasts[1:] *= -1
        frame, sizes = np.linalg.qr(np.vstack((self._root, contrasts)).T)
        self._tangents = (frame * np.sign(sizes.diagonal())).T[1:]

    @property
    def basis(self) -> Array:
        return np.asarray(self._tangents * self._root)

    def normal_hessian(self) -> Array:
        self.hessian()  # refuses an edge
        # Σ dpᵢ²/pᵢ over all categories, since the matrix's terms cancel where the last one is rare.
        return np.asarray(self.basis / self.centre @ self.basis.T)

    def point(self, u: Array) -> Array:
        angle = np.linalg.norm(u, axis=-1, keepdims=True) / 2
        roots = np.cos(angle) * self._root + np.sinc(angle / pi) * (u @ self._tangents) / 2
        within = (roots.min(axis=-1, keepdims=True) > -1e-12) & (angle < pi)
        return np.where(within, np.minimum(roots**2, 1), np.nan)

    def _heading(self, theta: Array) -> Array:
        return np.asarray((np.sqrt(theta) - self._root) @ self._tangents.T)


class _HalfPlane(Chart):
    @property
    def basis(self) -> Array:
        return np.asarray(np.diag([1, 1 / ROOT2]) * self.centre[1])

    def point(self, u: Array) -> Array:
        mu, sigma = self.centre
        rho, angle = np.hypot(u[..., 0], u[..., 1]) / ROOT2, np.arctan2(u[..., 1], u[..., 0])
        spread = sigma / (np.exp(-rho) + np.sinh(rho) * (1 - np.sin(angle)))
        return np.stack((mu + ROOT2 * spread * np.sinh(rho) * np.cos(angle), spread), axis=-1)

    def _heading(self, theta: Array) -> Array:
        # The direction to θ in Poincaré's disc about the centre.
        mu, sigma = self.centre
        across, up = (theta[..., 0] - mu) / (ROOT2 * sigma), (theta[..., 1] - sigma) / sigma
        return np.stack((2 * across, across**2 + up * (up + 2)), axis=-1)


def chart(model: Model, centre: Any) -> Chart:
    kinds: dict[str, Any] = {"scalar": _Line, "simplex": _Sphere, "pair": _HalfPlane}
    made: Chart = kinds[model.shape](model, centre)
    return made
