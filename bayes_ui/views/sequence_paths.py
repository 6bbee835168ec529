"""Quantities drawn against n. A long path is thinned, but each of its points is exact."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_ui import shared
from bayes_ui.effort import afford
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import short, widen
from bayes_ui.options import Flag
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import INTERVAL, MASS, RANGE, beliefs, component, legend, selected
from bayes_ui.views.sequence_beliefs import name, so_far, summary, summary_titles
from bayes_ui.views.sequence_run import ORDER, Run, kept, length, original, position, run_of
from bayes_ui.views.sequence_steps import LONG, landmarks
from bayes_ui.views.sequence_strip import caption

POINTS = 100
LOG_N = Flag("logn", lambda scenario: length(scenario) > LONG, "Log scale for n")

Measure = Callable[..., Sequence[float]]  # of a Run, n, and any settings


@kept(48)
def _along(run: Run, count: int, measure: Measure, *settings: object) -> Array:
    return np.array([measure(run, n, *settings) for n in run.stops(count)], float)


class Path(NamedTuple):
    """Rows of numbers: one for each stop, one for the present n, and those of the order before a shuffle."""

    whole: Array
    now: Array
    unshuffled: Array

    def divided(self, by: float) -> "Path":
        return Path(*(values / by for values in self))


class Paths:
    """One plot's worth of paths: each is drawn up to the present n, on axes that suit all of it."""

    def __init__(self, scenario: Scenario, points: int = POINTS, ghosts: str = LETTERS) -> None:
        self.ghosts = ghosts  # the priors whose path before a shuffle is drawn too
        self.scenario, self.run, self.n = scenario, run_of(scenario), position(scenario)
        self.count = afford(scenario, 16 * points, points)
        self.stops = self.run.stops(self.count)
        self.passed = bisect_left(self.stops, self.n)
        self.log = LOG_N.of(scenario) and self.run.size > 1
        self.first = int(self.log)  # a log axis has no place for n = 0
        self.ends: dict[str, float] = {}

    def of(self, measure: Measure, *settings: object) -> Path:
        whole = _along(self.run, self.count, measure, *settings)
        shuffled = ORDER.of(self.scenario)
        unshuffled = (
            _along(original(self.scenario), self.count, measure, *settings) if shuffled else whole[:0]
        )
        return Path(whole, np.array(measure(self.run, self.n, *settings), float), unshuffled)

    def plot(self, alt: str, y: Axis, title: str = "") -> Plot:
        size = max(self.run.size, 1)
        ticks = {float(n): str(n) for n in range(self.first, size + 1)} if size < 8 else None
        high = size**1.05 if self.log else size * 1.05  # room for the letters
        plot = Plot(alt, Axis("Observations n", self.first, high, self.log, ticks), y, title)
        plot.line(self._x([self.n] * 2), [y.low, y.high], GREY, width=1, opacity=0.6)
        if ORDER.of(self.scenario):
            plot.line([], [], GREY, "original order", "dash", 1.2)
        self.ends = {}
        return plot

    def _x(self, ns: Sequence[int]) -> Array:
        x = np.array(ns, float)
        return np.where(x < self.first, np.nan, x)

    def seen(self, path: Path, column: int) -> tuple[Array, Array]:
        return self._x([*self.stops[: self.passed], self.n]), _finite(
            np.append(path.whole[: self.passed, column], path.now[column])
        )

    def line(
        self, plot: Plot, path: Path, column: int, colour: str, name: str, letter: str = "", **style: Any
    ) -> None:
        if len(path.unshuffled) and letter and letter in self.ghosts:
            upto = bisect_right(self.stops, self.n)
            plot.line(
                self._x(self.stops[:upto]), _finite(path.unshuffled[:upto, column]), colour, "", "dash", 1.5
            )
        x, y = self.seen(path, column)
        plot.line(x, y, colour, name, **style)
        if letter:
            here = plot.y.low <= y[-1] <= plot.y.high
            plot.points(x[-1:], y[-1:] if here else [np.nan], colour, size=7)
            self.ends |= {letter: float(y[-1])} if here and self.n >= self.first else {}

    def prior(self, plot: Plot, path: Path, column: int, index: int) -> None:
        width = 3 if index == selected(self.scenario) else 1.8
        self.line(
            plot, path, column, COLOURS[index], legend(self.scenario, index), LETTERS[index], width=width
        )

    def letters(self, plot: Plot) -> None:
        """Each path's letter beside its present point. Letters that would overlap are stacked."""
        gap, heights = 0.05 * (plot.y.high - plot.y.low), list[float]()
        ranked = sorted(self.ends, key=self.ends.__getitem__)
        for letter in ranked:
            heights.append(max(self.ends[letter], heights[-1] + gap if heights else plot.y.low + gap / 2))
        if heights:
            drop = max((sum(heights) - sum(self.ends.values())) / len(heights), heights[-1] - plot.y.high)
            heights = [height - min(drop, heights[0] - plot.y.low - gap / 2) for height in heights]
        plot.labels([self.n] * len(ranked), heights, [f"\u2002{letter}" for letter in ranked], "middle right")

    def caveats(self) -> list[str]:
        sparse = len(self.stops) < min(self.run.size, 20)
        return [
            f"These priors are slow to update, so lines join only {len(self.stops)} exact points."
        ] * sparse


def _finite(values: Array) -> Array:
    return np.where(np.isfinite(values), values, np.nan)


def level(plot: Plot, value: float, name: str, dash: str = "dash", colour: str = INK) -> None:
    plot.line([plot.x.low, plot.x.high], [value, value], colour, name, dash, 1.3)


def _estimate(run: Run, n: int, prior: bc.Belief, index: int, mass: float, hdi: bool) -> Sequence[float]:
    """The mean, the outer ends of the credible region, and its number of pieces."""
    if (belief := run.proper(prior, n, index)) is None:
        return [math.nan] * 4
    pieces = belief.hdi(mass) if hdi else [belief.interval(mass)]
    return shared.moment(belief.mean), pieces[0][0], pieces[-1][1], len(pieces)


def _mle(run: Run, n: int, index: int) -> Sequence[float]:
    mle = run.mle(n, index)
    return [math.nan if mle is None else mle]


def _chance(run: Run, n: int, prior: bc.Belief, index: int, low: float, high: float) -> Sequence[float]:
    belief = run.proper(prior, n, index)
    return [belief.probability(low, high) if belief else math.nan]


def _axis(param: bc.Param, paths: Paths, estimates: Sequence[Path], mle: Path) -> Axis:
    """All of a bounded range. Else the later bands, and as much of the wild start as lies near them."""
    if math.isfinite(param.high - param.low):
        return Axis(param.title, param.low, param.high)
    values = np.hstack([mle.whole, *(path.whole[:, :3] for path in estimates)])
    later = values[bisect_left(paths.stops, min(5, paths.run.size)) :]
    later, means = later[np.isfinite(later)], values[:, 1::3][np.isfinite(values[:, 1::3])]
    if not len(later):
        return Axis(param.title, *param.usual)
    room = float(np.ptp(later))
    marks = [value for value, _, _ in landmarks(paths.scenario)]
    ends = np.concatenate((later, marks, means.clip(later.min() - room, later.max() + room)))
    low, high = widen(float(ends.min()), float(ends.max()), 8)
    return Axis(param.title, max(low, param.low), high)


def _estimate_plot(scenario: Scenario, paths: Paths) -> Plot:
    index, chosen = component(scenario), selected(scenario)
    settings = index, MASS.of(scenario), INTERVAL.of(scenario) == "hdi"
    estimates = [paths.of(_estimate, prior, *settings) for prior in beliefs(scenario)]
    mle, param = paths.of(_mle, index), scenario.data.marginal_params[index]
    axis = _axis(param, paths, estimates, mle)
    means = [f"{LETTERS[i]} {short(path.now[0], axis.high - axis.low)}" for i, path in enumerate(estimates)]
    alt = f"Posterior means of {param.symbol} with their bands, against n. At n = {paths.n}: {', '.join(means)}."
    plot = paths.plot(alt, axis, caption(scenario))
    broken = any((path.whole[:, 3] > 1).any() for path in estimates)
    title = shared.region_title(scenario) + " (outer ends)" * broken
    for i, path in enumerate(estimates):
        (x, low), (_, high) = paths.seen(path, 1), paths.seen(path, 2)
        known = np.isfinite(x + low + high)
        own = i == chosen
        plot.band(x[known], low[known], high[known], COLOURS[i], title * own, 0.22 if own else 0.09)
    for value, text, dash in landmarks(scenario):
        level(plot, value, text, dash)
    paths.line(plot, mle, 0, INK, "MLE", dash="dot", width=1.8)
    for i, path in enumerate(estimates):
        paths.prior(plot, path, 0, i)
    paths.letters(plot)
    return plot


def _range_plot(scenario: Scenario, paths: Paths) -> Plot:
    chances = [
        paths.of(_chance, prior, component(scenario), *RANGE.of(scenario)) for prior in beliefs(scenario)
    ]
    now = ", ".join(f"{LETTERS[i]} {short(path.now[0])}" for i, path in enumerate(chances))
    title = shared.range_title(scenario)
    plot = paths.plot(f"{title} against n. At n = {paths.n}: {now}.", Axis("probability", -0.02, 1.02), title)
    for i, path in enumerate(chances):
        paths.prior(plot, path, 0, i)
    paths.letters(plot)
    return plot


def estimate(scenario: Scenario) -> Frame:
    paths, index = Paths(scenario, ghosts=LETTERS[selected(scenario)]), component(scenario)
    run, n, symbol = paths.run, paths.n, scenario.data.marginal_params[index].symbol
    plots = [
        _estimate_plot(scenario, paths),
        *([_range_plot(scenario, paths)] if RANGE.given(scenario) else []),
    ]
    rows = [
        Row(
            [p.label, name(run.about(p.belief, n, index)), *summary(scenario, p.belief)],
            i,
            i == selected(scenario),
        )
        for i, p in enumerate(scenario.priors)
    ]
    found = [run.proper(prior, n, index) for prior in beliefs(scenario)]
    means = [mean for each in found if each and math.isfinite(mean := shared.moment(each.mean))]
    mle = run.mle(n, index)
    values = means + ([] if mle is None else [mle])
    width = 10 * (max(values) - min(values)) if values else 0
    said = f"{so_far(scenario)}, " + (
        "there is no MLE" if mle is None else f"the MLE of {symbol} is {short(mle, width)}"
    )
    if means:
        low, high = short(min(means), width), short(max(means), width)
        said += (
            f" and the posterior mean is {low}"
            if low == high
            else f" and the posterior means run from {low} to {high}"
        )
    table = Table(so_far(scenario), ["Prior", "Posterior", *summary_titles(scenario)], rows)
    return Frame(plots, [said + ".", *paths.caveats()], [table])
