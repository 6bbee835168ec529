"""The plane in which a set of priors moves: in natural coordinates, or as mean and strength."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.observations import checked_rows
from bayes_core.params import Array
from bayes_core.sets.families import Plane
from bayes_ui.numerals import round_up, short, widen
from bayes_ui.options import Choice
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, joined
from bayes_ui.scenario import LETTERS
from bayes_ui.views.imprecise_set import Place, Setting

PLANE = Choice("plane", "natural", "Plane", {"natural": "Natural coordinates", "mean": "Mean and strength"})
SET_COLOUR = COLOURS[7]
REACH = 0.91  # of the axes; a line of equal mean stops there, to leave room for its label
FEW = 4  # so many observations get an arrow each
_AROUND = np.array([(math.cos(i * math.pi / 4), math.sin(i * math.pi / 4)) for i in range(8)])
_ALONG = np.linspace(0, 1, 9) ** 3 / 2
_ALONG = np.concatenate((_ALONG, 1 - _ALONG[-2::-1]))[:, None, None]  # an edge bends most near its ends


def is_natural(setting: Setting) -> bool:
    return PLANE.of(setting.scenario) == "natural"


def drawn(setting: Setting, points: Array) -> Array:
    """Where natural coordinates are drawn. A prior of no strength has no mean, and so no place by its mean."""
    plane = setting.plane
    if is_natural(setting):
        return plane.place(points)
    unit = plane.strength(setting.worth(0.5, 1.0)) if plane.conjugate else 1.0
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.column_stack((plane.strength(points) / unit, plane.mean(points)))


def dropped(setting: Setting, x: float, y: float) -> Place:
    """The natural place for a corner that was dragged to here."""
    if is_natural(setting):
        return setting.plane.nearest(x, y)
    theta = setting.data.theta[0]
    return setting.place(min(max(y, theta.low), theta.high), max(x, 0))


def _outline(setting: Setting, priors: bc.PriorSet) -> Array:
    ring = priors.start[priors.outline] + priors.shift
    if not is_natural(setting):
        ring = (ring * (1 - _ALONG) + np.roll(ring, -1, 0) * _ALONG).swapaxes(0, 1).reshape(-1, ring.shape[1])
    places = drawn(setting, ring)
    places = places[~np.isnan(places[:, 1])]
    # A segment is not walked back, which would fill the gaps between its dashes.
    return np.concatenate((places, places[:1])) if len(priors.outline) > 2 else places[: len(places) // 2 + 1]


def _steps(setting: Setting) -> tuple[Array, list[str]]:
    """The shifts at the ends of the arrows, and a label for each arrow."""
    data, sample, plane = setting.data, setting.scenario.sample, setting.plane
    if sample and setting.scenario.data.shape == "scalar" and 1 <= len(sample.values) <= FEW:
        stages = data.empty().running(sample.values, range(len(sample.values) + 1))
        labels = [data.describe_one(row) for row in checked_rows(sample.values, data.columns, ())]
        if all(stage.amount for stage in stages[1:]):
            return np.array([plane.shift(stage) for stage in stages]), labels
    shift = plane.shift(data)
    return np.array([0 * shift, shift]), [""]


def plane_plot(setting: Setting, before: bc.PriorSet, after: bc.PriorSet) -> Plot:
    plane, data, single = setting.plane, setting.data, setting.single
    start = before.start.mean(axis=0) if single is None else np.array(plane.point(setting.members[single]))
    shifts, labels = _steps(setting)
    path, outlines = drawn(setting, start + shifts), [_outline(setting, each) for each in (before, after)]
    corners = [drawn(setting, each.start + each.shift) for each in (before, after)]
    alt = f"The set of priors, and where it lies after {data.describe()}."
    if is_natural(setting):
        across, up, *third = (short(step, digits=5) for step in plane.steps(after.shift))
        title = f"The data add ({across}, {up}) to every prior" + "".join(f", and {n} to η₀" for n in third)
        axes = [
            _axis(name, ends) for name, ends in zip(plane.axes, np.vstack((path, *corners)).T, strict=True)
        ]
        plot = Plot(f"{alt} Its shape is unchanged.", axes[0], axes[1], title)
        _contours(plot, setting, after.shift)
    else:
        plot = _mean_plot(setting, alt, np.vstack((path, *corners)))
    for outline, name, opacity in zip(outlines, ("prior set", "posterior set"), (0.1, 0.35), strict=True):
        plot.shape(outline[:, 0], outline[:, 1], SET_COLOUR, opacity=opacity)
        dash, width = ("dash", 2) if name == "prior set" else ("solid", 2.5)
        plot.line(outline[:, 0], outline[:, 1], SET_COLOUR, name, dash, width)
    dots = np.vstack(corners)
    plot.points(dots[:, 0], dots[:, 1], SET_COLOUR, size=6)
    moving = path[:0] if data.is_empty or not np.isfinite(path).all() else path
    plot.arrows(moving[:, 0], moving[:, 1], INK, "data", heads=len(labels))
    middles = (moving[1:] + moving[:-1]) / 2
    sides = [
        "middle right" if a[0] == b[0] else "bottom right" if b[1] >= a[1] else "top right"
        for a, b in pairwise(moving)
    ]
    plot.labels(middles[:, 0], middles[:, 1], [f"\u2002{label}" for label in labels[: len(middles)]], sides)
    if single is not None:
        plot.points(path[:1, 0], path[:1, 1], COLOURS[single], symbol="circle-open", size=16)
        plot.points(path[-1:, 0], path[-1:, 1], COLOURS[single], size=9)
    lettered = setting.members if setting.kind == "priors" else [single] * (single is not None)
    at = corners[0] if setting.kind == "priors" else path[: len(lettered)]
    _letters(plot, at, [LETTERS[i or 0] for i in lettered], corners[0])
    return plot


def _letters(plot: Plot, at: Array, letters: list[str], corners: Array) -> None:
    """Each letter stands off its corner, on the side that is furthest from the directions of the others."""
    size = np.array([plot.x.high - plot.x.low, plot.y.high - plot.y.low])
    corners, spots = corners[np.isfinite(corners).all(axis=1)], at.copy()
    for spot in (spot for spot in spots if np.isfinite(spot).all()):
        others = (corners - spot) / size
        lengths = np.hypot(*others.T)
        # The lines of equal mean and the arrow run through a corner too, mostly along the rising diagonal.
        taken = np.vstack((others[lengths > 0] / lengths[lengths > 0, None], _AROUND[[1, 5]]))
        spot += _AROUND[(_AROUND @ taken.T).max(axis=1).argmin()] * size * (0.04, 0.055)
    plot.labels(spots[:, 0], spots[:, 1], letters, "middle center")


def _axis(title: str, values: Array) -> Axis:
    """From 0, with room to drag a corner outwards."""
    values = values[np.isfinite(values)]
    low, high = 1.12 * values.min(initial=0), 1.12 * values.max(initial=0)
    return Axis(title, *(widen(low, high, 10) if high > low else (0, 1)))


def _mean_plot(setting: Setting, alt: str, places: Array) -> Plot:
    theta, mle = setting.data.theta[0], setting.data.mle()
    means = [mean for mean in (*places[:, 1], mle) if mean is not None and math.isfinite(mean)] or theta.usual
    room = (max(means) - min(means)) / 6
    low, high = (
        (theta.low, theta.high) if theta.high < math.inf else widen(min(means) - room, max(means) + room)
    )
    title = "Strength" if setting.plane.conjugate else "Strength of a Beta with that mean and variance"
    axes = _axis(title, places[:, 0]), Axis(f"Mean of {setting.symbol}", max(low, theta.low), high)
    plot = Plot(f"{alt} It grows stronger and is drawn towards the MLE.", *axes, "The set changes shape")
    level = [] if mle is None else [mle]
    side = "bottom left" if mle and mle > (low + high) / 2 else "top left"
    plot.line([0, plot.x.high] * len(level), level * 2, INK, dash="dot", width=1.5)
    plot.labels([plot.x.high] * len(level), level, ["MLE"] * len(level), side)
    return plot


def _contours(plot: Plot, setting: Setting, shift: Array) -> None:
    plane, box = setting.plane, (REACH * plot.x.high, REACH * plot.y.low, REACH * plot.y.high)
    trials = 0.0 if plane.conjugate else float(shift.sum())
    lines, ends = _lines(plane, setting.data.theta[0], box, trials)
    name = f"equal mean of {setting.symbol}" + ("" if plane.conjugate else " at this η₀")
    plot.line(lines[0], lines[1], GREY, name, width=1, opacity=0.7)
    sides = [
        "middle right" if x > 0.999 * box[0] else "top center" if y > 0 else "bottom center"
        for x, y in ends.values()
    ]
    plot.labels(
        [x for x, _ in ends.values()], [y for _, y in ends.values()], [*map(short, ends)], sides, GREY
    )


@lru_cache(maxsize=128)
def _lines(
    plane: Plane, theta: bc.Param, box: tuple[float, float, float], trials: float
) -> tuple[list[Array], dict[float, Place]]:
    """Contours of the mean, cut at the box, and where each ends."""
    right, low, high = box
    lines: list[Array] = []
    ends: dict[float, Place] = {}
    for level in _levels(plane, theta, box):
        line = plane.contour(level, trials, right)
        # Cut at the edge: as a share of the way to it, each point is 1 there.
        out = np.max([line[:, 0] / right, *(line[:, 1] / end for end in (low, high) if end)], axis=0)
        if (inside := np.flatnonzero(out < 1 - 1e-9)).size:
            last = min(inside[-1], len(line) - 2)
            share = min((1 - out[last]) / (out[last + 1] - out[last]), 1)
            x, y = line[last] + share * (line[last + 1] - line[last])
            lines.append(np.vstack((line[: last + 1], (x, y))))
            if all(abs(x - u) > 0.12 * right or abs(y - v) > 0.07 * (high - low) for u, v in ends.values()):
                ends[level] = x, y
    return [joined([line[:, i] for line in lines]) for i in (0, 1)], ends


def _levels(plane: Plane, theta: bc.Param, box: tuple[float, float, float]) -> list[float]:
    if theta.high < math.inf:
        return [0.2, 0.4, 0.6, 0.8, 1.0] if plane.conjugate else [0.1, 0.3, 0.5, 0.7, 0.9]
    right, low, high = box
    # Round values near the means at some places on the far edges.
    border = [(right, high * s) for s in (0.15, 0.4, 0.8)] + [(right * s, high) for s in (0.6, 0.25)]
    border += [(right, low * 0.5), (right * 0.5, low)]
    places: Any = np.array([(x, y) for x, y in border if abs(y) > 0.05 * (high - low)])
    means = plane.mean(places @ np.linalg.inv(plane.to_axes))
    return sorted(
        {math.copysign(round_up(abs(mean) / 1.5), mean) for mean in means}
        | ({0.0} if theta.low < 0 else set())
    )
