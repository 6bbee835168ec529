"""Predictions, ready to draw and to tabulate: as bars where the counts are few, else as curves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.model import Outcome
from bayes_ui import densities
from bayes_ui.controls import Control
from bayes_ui.densities import Curve, Window
from bayes_ui.numerals import NONE, bracket, number, round_up, short, tidy, widen
from bayes_ui.options import Flag, Number
from bayes_ui.plot import GREY, Axis, Plot, ceiling
from bayes_ui.scenario import Scenario
from bayes_ui.shared import component

FEW = 60  # counts that get a bar each
_ANY = bc.PointMass(0)  # a Curve asks its belief only whether it is proper


def _horizon(model: bc.Model) -> bc.Param:
    param = model.horizon
    return replace(param, symbol="m", low=param.low or 1, zero=False)


FUTURE = Number("future", lambda scenario: scenario.data.horizon.usual[1] / 5, _horizon)
PER = Flag("per", False, "As a proportion or average")


@dataclass(frozen=True)
class Target:
    """What is predicted, and the scale on which it is shown."""

    data: bc.Model
    index: int
    outcome: Outcome
    per: float  # shown values are the outcome's values over this
    label: str

    @classmethod
    def of(cls, scenario: Scenario, data: bc.Model | None = None) -> "Target":
        """An outcome of the chosen amount of future data, or of these data."""
        data = data or scenario.data.future(FUTURE.of(scenario))
        outcomes = data.outcomes()
        outcome = outcomes[index := min(component(scenario), len(outcomes) - 1)]
        if PER.of(scenario) and outcome.per_label and outcome.per:
            return cls(data, index, outcome, outcome.per, outcome.per_label)
        return cls(data, index, outcome, 1, outcome.label)

    def unscaled(self, value: float) -> float:
        return tidy(value * self.per, 15)  # or 0.7 of 10 trials would lie just above 7


@dataclass(frozen=True)
class Mark:
    prediction: bc.Predictive
    colour: str
    name: str
    letter: str = ""


def future_slider(scenario: Scenario) -> Control:
    return FUTURE.slider(scenario, span=(1, 1e6), log=True)


@lru_cache(maxsize=128)
def predictive(belief: bc.Belief, data: bc.Model, index: int) -> bc.Predictive:
    return bc.predictive(belief, data, index)


@lru_cache(maxsize=128)
def interval(prediction: bc.Predictive, mass: float) -> Window:
    return prediction.interval(mass)


def summary(prediction: bc.Predictive, mass: float, per: float) -> list[str]:
    """The mean, the sd and the interval."""
    low, high = (end / per for end in interval(prediction, mass))
    whole = prediction.discrete and per == 1 and high < 1e15
    ends = f"[{low:.0f}, {high:.0f}]" if whole else bracket(low, high)
    try:
        return [number(prediction.mean() / per, high - low), number(prediction.std() / per), ends]
    except ValueError:  # tails too heavy for a mean
        return [NONE, NONE, ends]


@lru_cache(maxsize=128)
def _bulk(prediction: bc.Predictive, mass: float) -> list[float]:
    """Most of a prediction, and its interval unless a heavy tail puts that far away."""
    low, high = (prediction.guess(q)[0] for q in (0.1, 0.9))
    first, last = interval(prediction, mass)
    if not high - low < 1e90:
        return [end for end in (low, first) if abs(end) < 1e90]
    room = high - low + prediction.discrete
    return [
        min(low - 0.6 * room, max(first, low - 2 * room)),
        max(high + 0.6 * room, min(last, high + 2 * room)),
    ]


def window(
    predictions: Sequence[bc.Predictive], mass: float, per: float, marks: Sequence[float] = ()
) -> Window:
    """A round range that holds the predictions and the marks, on the scale that is shown."""
    first, last = predictions[0].support
    ends = [*(end for each in predictions for end in _bulk(each, mass)), *marks] or [0, 1]
    low, high = max(min(ends), first), min(max(ends), last)
    if low - first <= (high - low) / 2:
        low = first
    if last - high <= (high - low) / 2 or last <= FEW:
        high = last
    if predictions[0].discrete:
        low, high = (0, high) if high <= FEW else (low - 1, high + 1)
        high = max(high, 5)
    low, high = widen(low / per, high / per, 8)
    return max(low, first / per), min(high, last / per)


@lru_cache(maxsize=128)
def _curve(prediction: bc.Predictive, shown: Window, per: float) -> Curve:
    t = prediction.grid(*(tidy(end * per, 15) for end in shown))
    x, y = t / per, np.minimum(prediction.pdf(t) * (1 if prediction.discrete else per), 1e300)
    if len(x) < 2 or not y.any():
        return Curve(_ANY, x, y, float(y.max(initial=0)), shown[0])
    # A spike, or a pole, must not flatten the rest: size the axis by the height at which most mass lies.
    order, best = y.argsort(), int(y.argmax())
    masses = (np.gradient(x) * np.minimum(y, 1e3 * np.maximum(np.roll(y, 1), np.roll(y, -1))))[order].cumsum()
    typical = order[masses.searchsorted(0.25 * masses[-1])]
    if y[best] <= 25 * y[typical] or _few(prediction, shown, per):
        return Curve(_ANY, x, y, float(y[best]), float(x[best]))
    return Curve(_ANY, x, y, 3 * float(y[typical]), float(x[typical]), ((float(x[best]), float(y[best])),))


def _few(prediction: bc.Predictive, shown: Window, per: float) -> bool:
    return prediction.discrete and (shown[1] - shown[0]) * per <= FEW + 0.5 and shown[1] * per < 1e15


def plot(
    alt: str,
    target: Target,
    marks: Sequence[Mark],
    mass: float,
    shaded: str,
    backdrop: Mark | None = None,
    dash: str = "solid",
    seen: Sequence[float] = (),
) -> Plot:
    """The first mark stands out, with its interval shaded and named `shaded`. The backdrop is grey."""
    per, lead = target.per, marks[0]
    everything = [*marks, *([backdrop] if backdrop else [])]
    shown = window([mark.prediction for mark in everything], mass, per, seen)
    curves = [_curve(mark.prediction, shown, per) for mark in everything]
    few, gap = _few(lead.prediction, shown, per), 1 / per
    peaks = [each.peak for each in curves]
    top = ceiling(
        max(peaks) if few else min(max(peaks), 1.5 * np.median(peaks[: len(marks)]) + 1.5 * peaks[0])
    )
    across = Axis(target.label, shown[0] - few * gap / 2, shown[1] + few * gap / 2)
    if few and per == 1 and shown[1] < 1e6:
        step = int(round_up(max((shown[1] - shown[0]) / 10, 1)))
        counts = range(step * math.ceil(shown[0] / step), int(shown[1]) + 1, step)
        across = replace(across, ticks={count: str(count) for count in counts})
    up = "probability" if lead.prediction.discrete else "density"
    figure = Plot(alt, across, _height(up, top))
    low, high = (end / per for end in interval(lead.prediction, mass))
    first = curves[0]
    if backdrop and few:
        figure.bars(curves[-1].x, curves[-1].y, gap, GREY, backdrop.name, 0.25)
    elif backdrop:
        figure.band(curves[-1].x, 0, curves[-1].y, GREY, backdrop.name, 0.3)
    if few:
        inside = (low <= first.x) & (first.x <= high)
        figure.bars(first.x[inside], first.y[inside], 0.6 * gap, lead.colour, shaded, 0.4)
    else:
        densities.shade(figure, first, [(low, high)], lead.colour, shaded)
    for mark, each in sorted(zip(marks, curves, strict=False), key=lambda pair: pair[0].letter):
        width = (3.5 if mark is lead else 2.2) / (2 if few else 1)
        figure.line(each.x, each.y, mark.colour, mark.name, dash, width)
        if few:
            figure.points(each.x, each.y, mark.colour, size=7 if mark is lead else 5)
    densities.mark_overflow(figure, curves)
    densities.mark_letters(
        figure, {m.letter: _top(c, 0.02 * top * few) for m, c in zip(marks, curves, strict=False) if m.letter}
    )
    return figure


def _height(title: str, top: float) -> Axis:
    """A tiny or huge unit goes into the title, which keeps the ticks short."""
    if 5e-3 < top < 1e4:
        return Axis(title, 0, top)
    step = round_up(top / 6)
    unit = 10.0 ** math.floor(math.log10(step) + 1e-9)
    ticks = {i * step: short(i * step / unit) for i in range(int(top / step + 1e-9) + 1)}
    return Axis(f"{title} (× {short(unit).removeprefix('1×')})", 0, top, ticks=ticks)


def _top(each: Curve, lift: float) -> Curve:
    """A letter belongs on the curve, which the height that sizes the axis may not be, and clear of a dot."""
    peak = float(np.interp(each.peak_at, each.x, each.y)) if each.spikes else each.peak
    return replace(each, peak=max(peak + lift, 1e-300))
