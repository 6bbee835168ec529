"""Maps of a model's space: a ruler, the half-plane, the triangle, and the octant of a sphere."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.geometry import ROOT2, marks
from bayes_core.params import Array
from bayes_ui import joint
from bayes_ui.numerals import round_up, tidy
from bayes_ui.plot import GREY, INK, Axis, Plot, ceiling, joined
from bayes_ui.views.geometry_points import is_triangle

MOST_MARKS = 120
_TILT = math.radians(28)
_GAP = np.full((1, 3), np.nan)
_RUN = np.sin(np.linspace(0, math.pi / 2, 25))[:, None] ** 2


def _level(value: float) -> Array:
    """The three lines on which one probability has this value."""
    line = np.hstack((np.full_like(_RUN, value), (1 - value) * _RUN, (1 - value) * (1 - _RUN)))
    return np.concatenate([part for turn in range(3) for part in (np.roll(line, turn, axis=1), _GAP)])


_GRID = np.concatenate([_level(value) for value in (0.25, 0.5, 0.75)])
RIM = _level(0)[np.isfinite(_level(0)[:, 0])].reshape(3, -1, 3)[:, ::-1].reshape(-1, 3)


def gapped(pieces: Sequence[Array]) -> Array:
    """Several runs of θ as one, with gaps between them."""
    return np.concatenate([part for piece in pieces for part in (piece, piece[:1] * np.nan)])


def floored(title: str, top: float) -> Axis:
    """An axis from 0, with room below for the points that sit on it."""
    return Axis(title, -0.04 * top, top)


class Map(ABC):
    """A picture of the space, with the way from θ to the picture and back."""

    @abstractmethod
    def blank(self, alt: str) -> Plot: ...

    @abstractmethod
    def place(self, theta: Any) -> tuple[Any, Any]: ...

    @abstractmethod
    def locate(self, x: float, y: float) -> Any:
        """The θ at a point of the picture, or near it."""


@dataclass(frozen=True)
class Ruler(Map):
    """The parameter's axis under the curve √I, whose area is distance."""

    model: bc.ScalarModel
    low: float
    high: float

    @cached_property
    def grid(self) -> Array:
        return np.asarray(self.low + (self.high - self.low) * np.sin(np.linspace(0.004, 1.567, 121)) ** 2)

    def height(self, theta: Any) -> Any:
        return np.sqrt(self.model.fisher(theta))

    def blank(self, alt: str) -> Plot:
        inner = self.low + (self.high - self.low) * np.array([0.04, 0.96])
        top = ceiling(1.1 * self.height(inner).max())
        axes = Axis(self.model.theta[0].title, self.low, self.high), floored("distance per unit, √I", top)
        plot = Plot(alt, *axes, "Area is distance")
        proper = bc.jeffreys(self.model).is_proper
        name = "√I, the Jeffreys prior" + ("" if proper else " (improper)")
        plot.line(self.grid, self.height(self.grid), INK, name, "solid" if proper else "dot", 2)
        return plot

    def place(self, theta: Any) -> tuple[Any, Any]:
        return theta, np.zeros_like(theta)

    def locate(self, x: float, y: float) -> float:
        return max(x, self.start)

    @cached_property
    def start(self) -> float:
        """The low end, or a point just inside it if it is infinitely far away."""
        reachable = math.isfinite(self.model.distance(self.low, self.high))
        return self.low if reachable else self.high / 500

    def marks(self, anchor: float, step: float) -> tuple[Array, float]:
        """Marks at equal distances, and their step, which is lengthened where they would run together."""
        crowding = float(self.model.distance(self.start, self.high)) / step / MOST_MARKS
        step *= round_up(crowding) if crowding > 1 else 1
        return marks(self.model, anchor, step, self.start, self.high), step


@dataclass(frozen=True)
class HalfPlane(Map):
    model: bc.Model
    low: float
    high: float

    def blank(self, alt: str) -> Plot:
        mu, sigma = self.model.theta
        axes = Axis(mu.title, self.low, self.high), Axis(sigma.title, 0, tidy((self.high - self.low) / 2, 3))
        return Plot(alt, *axes, "The half-plane: curvature −½", equal=ROOT2)  # so that circles look round

    def place(self, theta: Any) -> tuple[Any, Any]:
        return theta[..., 0], theta[..., 1]

    def locate(self, x: float, y: float) -> tuple[float, float]:
        return x, max(y, tidy((self.high - self.low) / 500, 1))


@dataclass(frozen=True)
class Triangle(Map):
    model: bc.Model

    def blank(self, alt: str) -> Plot:
        plot = joint.triangle(alt, self.model.categories, "The triangle of probabilities")
        plot.line(*self.place(_GRID), GREY, width=1, opacity=0.3)
        return plot

    def place(self, theta: Any) -> tuple[Any, Any]:
        flat = joint.flat(theta)
        return flat[..., 0], flat[..., 1]

    def locate(self, x: float, y: float) -> Array:
        return _shares(joint.shares(np.array([[x, y]]))[0])


@dataclass(frozen=True)
class Octant(Map):
    """2√p, seen from a direction inside the octant, so that none of it is ever hidden."""

    model: bc.Model
    turn: float

    @cached_property
    def _view(self) -> Array:
        """Unit vectors: to the right, upwards, and towards the viewer."""
        angle = math.radians(45 - self.turn)
        level, up = np.array([0, math.cos(angle), math.sin(angle)]), np.array([1, 0, 0])
        cos, sin = math.cos(_TILT), math.sin(_TILT)
        return np.array([(0, -level[2], level[1]), cos * up - sin * level, sin * up + cos * level])

    def blank(self, alt: str) -> Plot:
        axes = Axis("", -2.15, 2.15, visible=False), Axis("", -1.45, 2.1, visible=False)
        plot = Plot(alt, *axes, "2√p lies on a sphere: curvature +¼", equal=True)
        around = np.linspace(-0.65, math.pi + 0.65, 61)
        plot.line(2 * np.cos(around), 2 * np.sin(around), GREY, width=1, opacity=0.35)
        x, y = self.place(np.eye(3))
        plot.line(
            joined([(0, v) for v in x]), joined([(0, v) for v in y]), GREY, dash="dot", width=1, opacity=0.6
        )
        plot.shape(*self.place(RIM), GREY, opacity=0.1)
        plot.line(*self.place(RIM), GREY, width=1)
        plot.line(*self.place(_GRID), GREY, width=1, opacity=0.3)
        joint.name_corners(plot, 1.15 * x, y - np.array([0, 0.2, 0.2]), self.model.categories)
        return plot

    def place(self, theta: Any) -> tuple[Any, Any]:
        seen = 2 * np.sqrt(theta) @ self._view.T
        return seen[..., 0], seen[..., 1]

    def locate(self, x: float, y: float) -> Array:
        roots = np.array([x, y, math.sqrt(max(4 - x * x - y * y, 0))]) @ self._view
        return _shares(roots * np.abs(roots))


def _shares(weights: Array) -> Array:
    kept = weights.clip(0) if weights.max() > 0 else 1.0 * (weights == weights.max())
    return np.asarray((kept / kept.sum()).round(3))


def _around(low: float, high: float, reach: float) -> tuple[float, float]:
    """A round window about a range, at least `reach` to each side of its middle."""
    least = max(0.7 * (high - low), reach, 1e-13 * max(abs(low), abs(high)))
    half = round_up(least, (1, 2, 4, 6, 10))
    middle = round((low + high) / half * 2) * half / 4
    return tidy(middle - half, 15), tidy(middle + half, 15)


def fitted(model: bc.Model, points: Array) -> Map | None:
    """The map that holds these values of θ. A space of more than three categories, or of two, has none."""
    if isinstance(model, bc.ScalarModel):
        param, low, high = model.theta[0], float(points.min()), float(points.max())
        if param.low < 0:
            return Ruler(model, *_around(low, high, float(model.fisher(low)) ** -0.5))
        whole = not high or (param.high == 1 and high > 0.04)
        return Ruler(model, 0, param.usual[1] if whole else round_up(1.08 * high, (1, 1.5, 2, 3, 5, 10)))
    if model.shape == "pair":
        return HalfPlane(model, *_around(points[:, 0].min(), points[:, 0].max(), 1.5 * points[:, 1].max()))
    return Triangle(model) if is_triangle(model) else None
