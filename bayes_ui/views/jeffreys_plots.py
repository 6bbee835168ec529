"""Densities drawn on either of two scales. Points are always chosen as values of θ, and then placed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.invariance import equal_areas
from bayes_core.params import Array
from bayes_core.scales import Function
from bayes_ui import densities
from bayes_ui.densities import Curve, Window
from bayes_ui.numerals import short, widen
from bayes_ui.plot import Axis, Plot, blend, ceiling
from bayes_ui.views.jeffreys_setting import Setting
from bayes_ui.views.jeffreys_working import plain

_RAMP = ("#6A4C9C", "#2F7FB8", "#1FA187", "#8CC63F", "#F2C12E")
_NEAR = np.geomspace(1e-6, 0.02, 22)
_SHARES = np.concatenate((_NEAR, np.linspace(0.025, 0.975, 77), 1 - _NEAR[::-1]))


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two scales, with the window that is shown."""

    axis: Axis
    place: Function  # θ to a position on the axis
    thetas: Array  # in the order of their positions
    ends: Window  # of the whole domain, as positions

    def curve(self, belief: bc.ScalarBelief, log_height: Function) -> Curve:
        """`belief` only says how to draw it: dotted if improper, and with any point masses."""
        low, high = self.axis.low, self.axis.high
        x, y = self.place(self.thetas), np.exp(np.minimum(log_height(self.thetas), 690))
        margin = 0.02 * (high - low)
        spikes = [
            (end, math.inf)
            for end, near in zip(self.ends, (slice(0, 6), slice(-1, -7, -1)), strict=True)
            if low <= end <= high and _pole(np.abs(x[near] - end), y[near])
        ]
        heights = y.copy()
        for end in (end for end in self.ends if low <= end <= high):
            beside = np.abs(x - end) < margin
            if end in dict(spikes) or y[beside].max(initial=0) > 12 * y[~beside].max(initial=0) > 0:
                heights[beside] = 0
                if end not in dict(spikes):
                    spikes.append((end, float(y[beside].max())))
        return Curve(belief, x, y, float(heights.max()), float(x[heights.argmax()]), tuple(spikes))

    def plot(self, alt: str, title: str, curves: Sequence[Curve], up: str = "density") -> Plot:
        return Plot(alt, self.axis, Axis(up, 0, ceiling(1.08 * max(c.peak for c in curves))), title)

    def mark(self, plot: Plot, theta: float, text: str = "{}") -> None:
        at = float(self.place(theta))
        height = 1.03 if plot.inwards(at) == "center" else 0.8  # the top corners are for a pole's arrow
        plot.rule(at, text.format(short(at, self.axis.high - self.axis.low)), height=height)


def _pole(gaps: Array, heights: Array) -> bool:
    """Whether the curve rises towards the end like a power of the distance."""
    if len(gaps) < 3 or min(gaps.min(), heights.min(), np.diff(gaps).min()) <= 0:
        return False
    slopes = np.diff(np.log(heights)) / np.diff(np.log(gaps))
    return bool(slopes.max() < -1e-3 and slopes.min() > 1.2 * slopes.max())


def inside(setting: Setting, theta: Array) -> Array:
    """Values kept far enough inside the domain for floats to tell them from its ends."""
    return np.clip(theta, setting.param.low + 1e-100, setting.param.high - 1e-15)


@lru_cache(maxsize=256)
def edges(setting: Setting, belief: bc.ScalarBelief, count: int, shown: Window) -> Array:
    """Values of θ between bands of equal area. An improper belief's bands stop short of the domain's ends."""
    (low, high), param = shown, setting.param
    gap = (high - low) / 20
    return equal_areas(belief, count, low + gap * (low == param.low), high - gap * (high == param.high))


def window(setting: Setting, beliefs: Sequence[bc.ScalarBelief]) -> Window:
    proper = [belief for belief in beliefs if belief.is_proper]
    return densities.window(setting.param, proper) if proper else setting.usual


def sides(
    setting: Setting, beliefs: Sequence[bc.ScalarBelief], shown: Window, zoom: bool = False
) -> tuple[Side, Side]:
    scale, param = setting.scale, setting.param
    ends, (low, high) = sorted(scale.to([param.low, param.high])), sorted(scale.to(shown))
    if zoom or math.isinf(ends[1] - ends[0]):  # the new scale may stretch a tail without end
        sizing = [belief for belief in beliefs if belief.is_proper] or beliefs
        quartiles = scale.to(inside(setting, np.array([edges(setting, b, 4, shown)[1::2] for b in sizing])))
        quartiles = quartiles[np.abs(quartiles) < 1e90]
        if len(np.unique(quartiles)) < 2:  # a point mass has no width to go by
            quartiles = np.append(quartiles, scale.to(np.linspace(*shown, 5)[1::2]))
        first, last = quartiles.min(), quartiles.max()
        if first < last < math.inf:
            low, high = max(low, first - 2 * (last - first)), min(high, last + 2 * (last - first))
    limits = sorted(scale.to(inside(setting, np.array([-1e100, 1e100]))))
    low, high = max(low, limits[0]), min(high, limits[1])
    if not (low < high < 1e100 and scale.holds(inside(setting, np.array(sum(shown) / 2)))):
        raise ValueError(
            f"With {plain(setting, scale.equation)}, floating point cannot hold these values of {setting.new}. "
            "Choose another scale or exponent."
        )
    low, high = widen(low, high, 8)
    low, high = max(low, ends[0]), min(high, ends[1])
    with np.errstate(all="ignore"):
        even = scale.back(low + (high - low) * _SHARES)
    knots = [belief.grid(*shown) for belief in beliefs if belief.is_proper]
    thetas = _tidied(setting, [shown[0] + (shown[1] - shown[0]) * _SHARES, *knots], np.asarray, shown)
    old = Side(Axis(param.title, *shown), np.asarray, thetas, (param.low, param.high))
    thetas = _tidied(setting, [even, *knots], scale.to, (low, high))
    # A title without the exponent's value lets the axis hold still while that is dragged.
    title = f"{setting.new}, where {plain(setting, scale.general or scale.equation)}"
    title = title.removeprefix("φ, where ") if scale.equation.startswith("φ") else title
    return old, Side(Axis(title, low, high), scale.to, thetas[scale.holds(thetas)], (ends[0], ends[1]))


def _tidied(setting: Setting, parts: Sequence[Array], place: Function, shown: Window) -> Array:
    """The values that lie in the window and strictly inside the domain, in the order of their positions."""
    thetas = np.concatenate(parts)
    thetas = thetas[(thetas == inside(setting, thetas)) & (np.abs(thetas) < 1e100)]
    x, order = np.unique(place(thetas), return_index=True)
    return np.asarray(thetas[order[(shown[0] <= x) & (x <= shown[1])]])


@cache
def _colour(index: int, count: int) -> str:
    return blend(_RAMP, index / max(count - 1, 1))


def draw_bands(plot: Plot, side: Side, curve: Curve, cuts: Array, theta: float) -> None:
    """Each band has the same colour and number on both scales. A number steps aside for the marker at θ."""
    at = np.clip(side.place(cuts), plot.x.low, plot.x.high)
    lows, highs = np.minimum(at[:-1], at[1:]), np.maximum(at[:-1], at[1:])
    for index, piece in enumerate(zip(lows, highs, strict=True)):
        densities.shade(plot, curve, [piece], _colour(index, len(lows)), opacity=0.5)
    width, marker = plot.x.high - plot.x.low, float(side.place(theta))
    wide = highs - lows > 0.025 * width
    marks = []
    for index, x in enumerate(((lows + highs) / 2).tolist()):
        if wide[index]:
            lean = "center" if abs(x - marker) > 0.015 * width else "left" if x < marker else "right"
            marks.append((x if lean == "center" else marker, index, lean))
        elif (
            index in (0, len(wide) - 1)
            and wide[max(index - 1, 0) : index + 2].any()
            and lows[index] < highs[index]
        ):
            # A thin band at an end has its number on the outer side.
            marks.append((x, index, "right" if x > at.mean() else "left"))
    texts = [f"\u2009{index + 1}\u2009" for _, index, _ in marks]
    plot.labels([x for x, _, _ in marks], [0] * len(marks), texts, [f"top {lean}" for _, _, lean in marks])
