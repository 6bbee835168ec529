"""Beliefs about a pair (μ, σ) or about three probabilities, drawn as the outlines of their densest regions."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.special import expit, ndtri

import bayes_core as bc
from bayes_core.params import Array
from bayes_ui.plot import GREY, Axis, Plot, contours

HEIGHT = math.sqrt(3) / 2
CORNERS = np.array([[0.5, HEIGHT], [0, 0], [1, 0]])
_LEVELS = expit(np.sinh(np.linspace(-2, 2, 45)) * 2.8)  # quantile levels, denser towards the tails
_CELLS = np.diff(np.concatenate(([0], (_LEVELS[1:] + _LEVELS[:-1]) / 2, [1])))
_MASSES = np.outer(_CELLS, _CELLS).ravel()


def flat(theta: Any) -> Array:
    """θ as a point of the plot: three probabilities go onto the triangle, and a pair stays as it is."""
    points = np.asarray(theta, float)
    return points @ CORNERS if points.shape[-1] == 3 else points


def shares(points: Array) -> Array:
    """The three probabilities at each point of the triangle: the inverse of `flat`."""
    first = points[:, 1] / HEIGHT
    last = points[:, 0] - first / 2
    return np.column_stack((first, 1 - first - last, last))


def triangle(alt: str, names: Sequence[str], title: str = "") -> Plot:
    """An empty triangle with a category at each corner."""
    axes = Axis("", -0.08, 1.08, visible=False), Axis("", -0.1, HEIGHT + 0.1, visible=False)
    plot = Plot(alt, *axes, title, equal=True)
    plot.line(CORNERS[[0, 1, 2, 0], 0], CORNERS[[0, 1, 2, 0], 1], GREY, width=1)
    name_corners(plot, CORNERS[:, 0], CORNERS[:, 1], names)
    return plot


def name_corners(plot: Plot, x: Array, y: Array, names: Sequence[str]) -> None:
    short = [name if len(name) <= 14 else name[:13] + "…" for name in names]
    plot.labels(x, y, short, ["top center", "bottom right", "bottom left"])


def _mesh(belief: Any) -> Array:
    """θ on a grid of quantiles of two independent parts, so that each node's probability is known."""
    if isinstance(belief, bc.Dirichlet):
        first = belief.marginal(0).ppf(_LEVELS)[:, None]
        share = bc.Beta.derived(a=belief.alpha[1], b=belief.alpha[2]).ppf(_LEVELS)
        parts = np.broadcast_arrays(first, (1 - first) * share, (1 - first) * (1 - share))
        return np.stack(parts, -1).clip(1e-300)
    sigma = np.sqrt(np.minimum(belief.marginal(1).ppf(_LEVELS), 1e200))[:, None]
    return np.stack(
        np.broadcast_arrays(belief.mu + sigma * ndtri(_LEVELS) / math.sqrt(belief.strength), sigma), -1
    )


@lru_cache(maxsize=256)
def outlines(belief: Any, masses: tuple[float, ...]) -> Array:
    """Rows of (x, y), with gaps, round the smallest regions that hold these masses. Empty where there are none."""
    if not belief.is_proper:
        return np.empty((0, 2))
    mesh = _mesh(belief)
    heights = np.clip(np.nan_to_num(belief.logpdf(mesh), nan=-1e9), -1e9, 1e9)
    order = np.argsort(-heights, axis=None)
    ranked, held = heights.ravel()[order], np.cumsum(_MASSES[order]) - _MASSES[order] / 2
    if ranked[0] - ranked[-1] < 1e-9:
        return np.empty((0, 2))
    x, y = np.moveaxis(flat(mesh), -1, 0)
    lines = contours(x, y, heights, np.interp(masses, held, ranked).tolist())
    return np.concatenate([part for line in lines for part in (line, [[np.nan, np.nan]])])
