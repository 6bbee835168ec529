"""What the information page's tabs share: the imagined sample, the true value, and a plane for θ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.asymptotics import is_regular
from bayes_core.params import Array
from bayes_ui.controls import Control
from bayes_ui.effort import NUMERICAL, effort
from bayes_ui.numerals import short, widen
from bayes_ui.options import Number
from bayes_ui.plot import COLOURS, GREY, Axis, Plot, joined
from bayes_ui.point import Point
from bayes_ui.scenario import Scenario
from bayes_ui.shared import beliefs, component, selected, usual

RUNG = 1.6
EXACT = COLOURS[7]  # the colour that is least often a prior's


def _size(model: bc.Model) -> bc.Param:
    """A variance needs two observations."""
    param = model.horizon
    low = 2 if model.shape == "pair" else 1 if param.integer else param.low
    return replace(param, label="Imagined", low=low, zero=False)


def _actual_size(scenario: Scenario) -> float:
    param = _size(scenario.data)
    return min(max(scenario.data.size or 10, param.low), param.high)


def middle(scenario: Scenario) -> tuple[float, ...]:
    """An ordinary value of θ that holds still while the data change a little."""
    model = scenario.data
    return tuple(
        sum(usual(scenario, i) if param == model.marginal_params[i] else (0, param.usual[1])) / 2
        for i, param in enumerate(model.theta)
    )


def _near_mle(scenario: Scenario) -> tuple[float, ...]:
    """The MLE to about three digits; where that is on the edge, the mean of the likelihood."""
    data = scenario.data
    estimate = data.mle()
    if not is_regular(data, estimate):
        if data.is_empty or data.shape == "pair":
            return middle(scenario)
        likelihood: Any = data.likelihood()
        estimate = likelihood.mean()
    rounded = []
    for index, (param, value) in enumerate(zip(data.theta, np.atleast_1d(estimate).tolist(), strict=True)):
        room = min(value - param.low, param.high - value, float(np.ptp(usual(scenario, index))))
        rounded.append(round(value, 2 - math.floor(math.log10(room))) if room > 0 else value)
    return tuple(rounded)


IMAGINED = Number("imagined", _actual_size, _size)
SUPPOSED = Point("supposed", _near_mle, "True")


def sizes(scenario: Scenario) -> tuple[float, float]:
    """The range of imagined sizes: four decades or more, round the size of the data."""
    param, decade = _size(scenario.data), 10.0 ** math.floor(math.log10(_actual_size(scenario)))
    low = param.low if param.integer else max(decade / 10, param.low)
    return low, min(max(1e4 if param.integer else 1e4 * low, 100 * decade), param.high)


def size_slider(scenario: Scenario) -> Control:
    return IMAGINED.slider(scenario, span=sizes(scenario), log=True, play=True)


def size_text(scenario: Scenario) -> str:
    return f"{scenario.data.horizon.symbol} = {short(IMAGINED.of(scenario), digits=6)}"


def point_sliders(point: Point, scenario: Scenario) -> list[Control]:
    """Where only one category is drawn, only its slider."""
    sliders = point.sliders(scenario)
    return sliders if has_plane(scenario.data) else [sliders[component(scenario)]]


def followed(scenario: Scenario) -> Sequence[int]:
    """The priors to follow through many imagined samples: all of them, unless that would stall the page."""
    affordable = effort(beliefs(scenario), scenario.data) <= 12 * NUMERICAL
    return range(len(scenario.priors)) if affordable else [selected(scenario)]


def crowding(scenario: Scenario) -> list[str]:
    crowded = len(followed(scenario)) < len(scenario.priors)
    return ["These priors have so many parts that only the selected one is followed."] * crowded


def hat(symbol: str) -> str:
    return f"{symbol[0]}\u0302{symbol[1:]}"


def has_plane(model: bc.Model) -> bool:
    """Whether θ has two free coordinates."""
    return model.shape == "pair" or len(model.theta) == 3


def xy(lines: Sequence[Array]) -> tuple[Array, Array]:
    """The x and y of one mark, from lines that are each given as rows of points."""
    return joined([line[..., 0] for line in lines]), joined([line[..., 1] for line in lines])


def steady(width: Any) -> Any:
    """A width rounded up to a power of RUNG. Axes that follow it hold still while a curve visibly narrows."""
    return RUNG ** np.ceil(np.log(width) / math.log(RUNG))


def line_window(param: bc.Param, centre: float, reach: float) -> tuple[float, float]:
    """Round ends that far from the centre, inside the domain."""
    low, high = widen(centre - reach, centre + reach, 6)
    return max(low, param.low), min(high, param.high)


def mark_impossible(plot: Plot, low: float, high: float) -> None:
    """Hatch what lies outside the domain, where a normal curve still puts mass."""
    spans = [(a, b) for a, b in ((plot.x.low, low), (high, plot.x.high)) if a < b]
    x = [value for a, b in spans for value in (a, a, b, b)]
    plot.hatch(x, [0, plot.y.high, plot.y.high, 0] * len(spans), "impossible" if spans else "")


@dataclass(frozen=True)
class Plane:
    """Two coordinates that fix θ. Of three categories they are the two rarest, whose axes stay apart at any zoom."""

    model: bc.Model
    axes: tuple[int, int]

    @classmethod
    def round(cls, model: bc.Model, centre: Any) -> "Plane":
        if model.shape == "pair":  # refuses a sample that fixes μ more finely than floats can draw
            model.estimator(centre).limit()
        first, second = sorted(np.argsort(centre, kind="stable")[:2].tolist())  # a pair keeps both
        return cls(model, (first, second))

    def project(self, theta: Any) -> Array:
        return np.asarray(theta, float)[..., self.axes]

    def lift(self, x: Array, y: Array) -> Array:
        """θ at each node of a grid. A third probability may come out negative."""
        across, up = np.meshgrid(x, y)
        if self.model.shape == "pair":
            return np.stack((across, up), -1)
        parts = [across, up]
        parts.insert(3 - sum(self.axes), 1 - across - up)
        return np.stack(parts, -1)

    def plot(self, alt: str, title: str, shown: Array, hats: bool = False) -> Plot:
        """An empty plot that holds these points of the plane, with the edge of the domain."""
        axes = []
        for index, values in zip(self.axes, shown.T, strict=True):
            param, low, high = self.model.theta[index], np.nanmin(values), np.nanmax(values)
            low, high = widen(low - (high - low) / 12, high + (high - low) / 12, 10)
            name = self.model.categories[index] if self.model.categories else param.label
            axes.append(Axis(f"{name} {hat(param.symbol) if hats else param.symbol}", low, high))
        plot = Plot(alt, axes[0], axes[1], title)
        x = np.clip([plot.x.low, plot.x.high], 0, 1)
        if self.model.shape == "pair":
            plot.line([plot.x.low, plot.x.high], [0, 0], GREY, width=1)
        else:  # far ends are moved when they are drawn, so the slope is cut to the window here
            plot.line([0, 0, 1, np.nan, *x], [1, 0, 0, np.nan, *(1 - x)], GREY, width=1)
        return plot
