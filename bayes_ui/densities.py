"""Beliefs about one number, drawn honestly: the window, the height, poles, point masses and improper curves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_ui.numerals import short, widen
from bayes_ui.plot import HEADROOM, Axis, Plot, ceiling

NARROW = 0.12  # of the whole picture; anything narrower is zoomed to
TOWERING = 12  # times the usual peak; anything taller is cut off and marked

Window = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Curve:
    """A density inside a window. An improper one has no scale, and comes with a peak of 1."""

    belief: bc.ScalarBelief
    x: Array
    y: Array
    peak: float  # the greatest height, away from any pole
    peak_at: float
    spikes: tuple[
        tuple[float, float], ...
    ] = ()  # where it shoots up too briefly to size the axis, and how high

    def height(self, top: float) -> Array:
        return self.y if self.belief.is_proper else self.y * (0.4 * top)


@lru_cache(maxsize=1024)
def curve(belief: bc.ScalarBelief, window: Window) -> Curve:
    low, high = window
    x = belief.grid(low, high)
    if not len(x):
        return Curve(belief, x, x, 0, low)
    spikes = [(pole, math.inf) for pole in belief.poles() if low <= pole <= high]
    y = np.minimum(belief.pdf(x), 1e300) if belief.is_proper else belief.log_kernel(x)
    margin = 0.02 * (high - low)
    # A wide logit-normal has no pole, but hugs the ends of its range just as one does.
    if (
        belief.is_proper
        and not spikes
        and y.max() > 10 / margin
        and belief.probability(low + margin, high - margin) > 0.02
    ):
        edges = [np.flatnonzero(np.abs(x - end) < margin / 10) for end in window]
        tops = [edge[y[edge].argmax()] for edge in edges if len(edge)]
        spikes = [(float(x[i]), float(y[i])) for i in tops if y[i] > 10 / margin]
    away = np.ones(len(x), bool)
    for at, _ in spikes:
        away &= np.abs(x - at) > margin
    if not belief.is_proper:
        away &= np.isfinite(y)
        y = np.exp(np.minimum(y - (y[away].max() if away.any() else 0), 50))
    heights = y * away
    best = int(heights.argmax())
    peak, peak_at = float(heights[best]), float(x[best])
    if isinstance(belief, bc.Truncated):  # the density drops to 0 where it is cut
        x, y = (
            np.concatenate((x[:1], x, x[-1:])),
            np.concatenate((y[:1] * (x[0] == low), y, y[-1:] * (x[-1] == high))),
        )
    return Curve(belief, x, y, peak, peak_at, tuple(spikes))


@lru_cache(maxsize=1024)
def _span(belief: bc.ScalarBelief) -> Window:
    """The belief's span, with a heavy tail trimmed so that the bulk stays visible."""
    low, high = belief.span()
    if belief.support[1] == math.inf and not isinstance(belief, bc.Mixture):
        first, last = belief.interval(0.8)
        low, high = max(low, first - 1.5 * (last - first)), min(high, last + 1.5 * (last - first))
    return low, high


def window(
    param: bc.Param,
    main: Sequence[bc.ScalarBelief],
    context: Sequence[bc.ScalarBelief] = (),
    marks: Sequence[float | None] = (),
    full: bool = False,
) -> Window:
    """The range to show: all of `main` and `context`, or only `main` and `marks` where those are narrow."""
    ends = [end for belief in main if belief.is_proper for end in _span(belief)]
    focus = [*ends, *(mark for mark in marks if mark is not None)] if ends else []
    if math.isfinite(param.high - param.low):
        whole = [param.low, param.high]
    else:
        whole = [*focus, *(end for belief in context if belief.is_proper for end in _span(belief))]
        if not whole or min(whole) == max(whole):
            whole += param.usual
        if focus and not full and (width := max(focus) - min(focus)):  # a vague prior need not fit in whole
            whole = [min(max(end, min(focus) - width / 3), max(focus) + width / 3) for end in whole]
        whole += [param.low] * math.isfinite(param.low)
    low, high = min(whole), max(whole)
    if focus and not full and 0 < (width := max(focus) - min(focus)) < NARROW * (high - low):
        low, high = min(focus) - width / 4, max(focus) + width / 4
    low, high = widen(low, high, 8)
    return max(low, param.low), min(high, param.high)


def density_plot(alt: str, param: bc.Param, shown: Window, curves: Sequence[Curve], title: str = "") -> Plot:
    """An empty plot that is tall enough for the curves. The first of them is never cut off."""
    peaks = [each.peak for each in curves if each.belief.is_proper and each.peak > 0]
    tallest = min(max(peaks), TOWERING * max(peaks[0], sorted(peaks)[len(peaks) // 2])) if peaks else 0
    top = ceiling(1.08 * tallest)
    plot = Plot(
        alt,
        Axis(param.title, *shown),
        Axis("density" if peaks else "", 0, top, ticks=None if peaks else {}),
        title,
    )
    plot.has_probabilities = any(each.belief.atoms() for each in curves)
    return plot


def draw_belief(
    plot: Plot, each: Curve, colour: str, name: str = "", prior: bool = False, width: float = 0
) -> None:
    """A prior is dashed and a posterior solid; an improper one is dotted. A point mass is a stem, on its own axis."""
    belief = each.belief
    dash = "dot" if not belief.is_proper else "dash" if prior else "solid"
    y = each.height(plot.y.high)
    if belief.atoms() and not y.any():
        y = y * np.nan
    plot.line(each.x, y, colour, name, dash, width or (1.5 if prior else 2.5), 0.85 if prior else 1)
    if belief.atoms():
        values, chances = (
            np.array([atom for atom in belief.atoms() if plot.x.low <= atom[0] <= plot.x.high])
            .reshape(-1, 2)
            .T
        )
        stems = np.column_stack((0 * chances, chances, np.nan * chances)).ravel()
        plot.line(np.repeat(values, 3), stems, colour, dash=dash, width=1.5 if prior else 2.5, side=True)
        plot.points(values, chances, colour, symbol="circle-open" if prior else "circle", side=True)


def mark_overflow(plot: Plot, curves: Sequence[Curve]) -> None:
    """An arrow wherever a curve leaves through the top, with the height that it reaches."""
    peaks = [(c.peak_at, c.peak) for c in curves if c.belief.is_proper] + [
        s for c in curves for s in c.spikes
    ]
    marks: dict[float, str] = {}
    for at, height in sorted(peaks, key=lambda peak: -peak[1]):
        if height > plot.y.high and all(abs(at - x) > 0.08 * (plot.x.high - plot.x.low) for x in marks):
            # The top of such a spike can lie closer to 1 than any floating-point number.
            unresolved = 1e5 < height < math.inf and any((at, height) in c.spikes for c in curves)
            marks[at] = "▲ over 10⁵" if unresolved else f"▲ {short(height)}"
    sides = [f"bottom {plot.inwards(x).replace('center', 'right')}" for x in marks]
    plot.labels(
        [*marks],
        [HEADROOM - 0.1] * len(marks),
        [f"\u2003{text}\u2003" for text in marks.values()],
        sides,
        side=True,
    )


def mark_letters(plot: Plot, curves: dict[str, Curve], rule: float | None = None) -> None:
    """Each curve's letter on its peak. Letters that would overlap share one label, and none sits on the rule."""
    width, top = plot.x.high - plot.x.low, plot.y.high
    placed: list[tuple[float, float, list[str]]] = []
    for letter, each in curves.items():
        x, y = each.peak_at, min(each.peak if each.belief.is_proper else 0.4 * top, 0.8 * top)
        if each.peak <= 0 and each.belief.atoms():
            x, chance = max(each.belief.atoms(), key=lambda atom: atom[1])
            y = min(chance / HEADROOM, 0.8) * top
        elif each.peak <= top and each.belief.is_proper:
            y = each.peak
        if not plot.x.low <= x <= plot.x.high or y < 1e-3 * top:
            continue
        near = [
            label for label in placed if abs(label[0] - x) < 0.03 * width and abs(label[1] - y) < 0.06 * top
        ]
        if near:
            near[0][2].append(letter)
        else:
            placed.append((x, y, [letter]))
    sides = [f"top {plot.inwards(x)}" for x, _, _ in placed]
    for i, (x, _, _) in enumerate(placed):
        if rule is not None and abs(x - rule) < 0.012 * width:
            sides[i] = sides[i].replace("center", "left" if x <= rule else "right")
    plot.labels(
        [p[0] for p in placed],
        [p[1] for p in placed],
        [f"\u2009{' '.join(p[2])}\u2009" for p in placed],
        sides,
    )


def shade(
    plot: Plot, each: Curve, pieces: Sequence[Window], colour: str, name: str = "", opacity: float = 0.22
) -> None:
    plot.shape(*under(each, pieces), colour, name, opacity)


def under(each: Curve, pieces: Sequence[Window]) -> tuple[Array, Array]:
    """The outline of the area under the curve over each piece."""
    xs, ys = [np.empty(0)], [np.empty(0)]
    for low, high in pieces if len(each.x) else ():
        low, high = max(low, each.x[0]), min(high, each.x[-1])
        if low < high:
            inside = slice(each.x.searchsorted(low, "right"), each.x.searchsorted(high))
            left, right = np.interp((low, high), each.x, each.y)
            xs += [np.array((low, low)), each.x[inside], np.array((high, high))]
            ys += [np.array((0, left)), each.y[inside], np.array((right, 0))]
    return np.concatenate(xs), np.concatenate(ys)
