"""The geometry page's options: the two distributions P and Q, and how they are looked at."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_ui import shared
from bayes_ui.numerals import short, tidy
from bayes_ui.options import Choice, Number
from bayes_ui.point import Point
from bayes_ui.scenario import Scenario

TABS = {"geodesic": "Geodesic", "circles": "Equal distances", "hessian": "Hessian", "path": "As data arrive"}


def is_triangle(model: bc.Model) -> bool:
    return model.shape == "simplex" and len(model.theta) == 3


def is_surface(model: bc.Model) -> bool:
    """Whether the space has two dimensions, and so can be drawn with circles in it."""
    return model.shape == "pair" or is_triangle(model)


class End(Point):
    """P or Q."""

    def params(self, model: bc.Model) -> list[bc.Param]:
        """A value that lies infinitely far away, such as lifetimes at a rate of 0, is no distribution."""
        params = super().params(model)
        endless = model.shape == "scalar" and math.isinf(model.distance(0, 1))
        return [replace(params[0], zero=False)] if endless else params

    def place(self, scenario: Scenario, theta: Any) -> Scenario:
        """The scenario with this point at the nearest θ that is allowed."""
        pairs = zip(self.params(scenario.data), np.atleast_1d(theta).tolist(), strict=True)
        return self.set(scenario, tuple(min(max(v, 0 if p.zero else p.low), p.high) for p, v in pairs))


def _example(index: int, scenario: Scenario) -> tuple[float, ...]:
    model, size = scenario.data, len(scenario.data.theta)
    if model.shape == "simplex":
        weights = np.ones(size)
        weights[[0, -1] if index else [0, -2]] = (5, 14) if index else (3, 6)
        return tuple(tidy(share, 6) for share in weights / weights.sum())
    low, high = shared.usual(scenario)
    shares = ((0.3, 0.1), (0.75, 0.15)) if model.shape == "pair" else ((0.3,), (0.9,))
    values = np.array([low, 0])[:size] + (high - low) * np.array(shares[index])
    pairs = zip(FIRST.params(model), values, strict=True)
    return tuple(min(max(tidy(value, 15), param.low), param.high) for param, value in pairs)


TAB = Choice("geometry", "geodesic", "Show", TABS)
FIRST = End("first", partial(_example, 0), "P has")
SECOND = End("second", partial(_example, 1), "Q has")
ALONG = Number("along", 0.5, bc.Param("along", "Position of M", "", 0, 1, (0, 1)))
RADIUS = Number(
    "radius",
    lambda scenario: 1 if scenario.data.shape == "pair" else 0.5,
    bc.Param("radius", "Radius", "r", 0.01, 3, (0.01, 2)),
)
SPACING = Number("spacing", 0.2, bc.Param("spacing", "Step of distance", "", 0.001, 100, (0.05, 1)))
TURN = Number("turn", 15, bc.Param("turn", "Turn the sphere", "", -45, 45, (-45, 45)))
OPTIONS = (TAB, FIRST, SECOND, ALONG, RADIUS, SPACING, TURN)


def ends(scenario: Scenario) -> tuple[Array, Array]:
    return np.array(FIRST.theta(scenario), float), np.array(SECOND.theta(scenario), float)


def written(theta: Any, width: float = 0.0) -> str:
    """θ for a table or a sentence, with the digits to show a difference of `width`."""
    parts = [short(value, width, 4) for value in np.atleast_1d(theta).tolist()]
    return parts[0] if len(parts) == 1 else f"({shared.abridged(parts, ', ')})"
