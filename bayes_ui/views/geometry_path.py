"""The path of the estimate through the space as the observations arrive."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

import bayes_core as bc
from bayes_core.geometry import chart
from bayes_core.params import Array
from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.effort import effort
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, number, short
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, ceiling, joined
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.source import code
from bayes_ui.views.geometry_maps import Map, Ruler, fitted
from bayes_ui.views.geometry_points import SPACING, written
from bayes_ui.views.sequence_run import AT, SEEN, Run, kept, length, position, run_of
from bayes_ui.views.sequence_steps import LONG, is_game, is_secret

STOPS = 80
UPDATES = 200  # what the path of a posterior mean may cost, in conjugate updates


def seen(scenario: Scenario) -> int:
    """The whole path, unless a position was chosen or the data are part of a game."""
    return position(scenario) if AT.given(scenario) or is_game(scenario) else length(scenario)


def slider(scenario: Scenario) -> Control:
    size = length(scenario)
    return controls.slider(
        AT.key,
        replace(SEEN, label="Seen"),
        seen(scenario),
        lambda n: AT.set(scenario, min(n, size)),
        span=(0, size),
        log=size > LONG,
        play=True,
    )


@kept(2048)
def _estimate(run: Run, prior: bc.Belief | None, n: int) -> Array:
    """The MLE, or a prior's posterior mean, after n observations; nan where there is none."""
    model, data = run.stream.end, run.data(n)
    nowhere = np.full(() if model.shape == "scalar" else len(model.theta), np.nan)
    belief: Any = prior and run.posterior(prior, n)
    found = (belief and shared.moment(belief.mean)) if prior else (data and data.mle())
    theta = nowhere if found is None else np.asarray(found, float) + np.zeros_like(nowhere)
    return theta if model.contains(theta) else nowhere


def _target(scenario: Scenario) -> tuple[Array, str, float]:
    """What distances are measured to, its name, and how many observations went into it."""
    run, sample = run_of(scenario), scenario.sample
    if sample and sample.truth is not None and not is_secret(scenario):
        return np.asarray(sample.truth, float), "true value", math.inf
    n = seen(scenario) if is_secret(scenario) else run.size
    return _estimate(run, None, n), "latest MLE" if is_secret(scenario) else "final MLE", run.totals(n).size


def _distances(model: bc.Model, thetas: Array, target: Array) -> Array:
    known = model.contains(thetas) & model.contains(target)
    distances = np.full(len(thetas), np.nan)
    if known.any():
        distances[known] = model.distance(thetas[known], target)
    return distances


class _Track(NamedTuple):
    """One estimate's path so far."""

    name: str
    prior: int | None  # None for the MLE
    steps: Array  # the values of n
    thetas: Array

    def draw(self, plot: Plot, x: Array, y: Array) -> None:
        colour, dash = (INK, "dot") if self.prior is None else (COLOURS[self.prior], "solid")
        plot.line(x, y, colour, self.name, dash, 1.8)
        plot.points(x[-1:], y[-1:], colour, symbol="diamond" if self.prior is None else "circle", size=10)


def _tracks(scenario: Scenario) -> list[_Track]:
    run, n, index = run_of(scenario), seen(scenario), shared.selected(scenario)
    prior = scenario.priors[index].belief

    def path(who: bc.Belief | None, count: int) -> tuple[Array, Array]:
        steps = [*(step for step in run.stops(count) if 0 < step < n), n]
        return np.array(steps, float), np.array([_estimate(run, who, step) for step in steps])

    affordable = max(4, min(STOPS, UPDATES // effort([prior], scenario.data)))
    return [
        _Track("MLE", None, *path(None, STOPS)),
        _Track(f"Posterior mean of {LETTERS[index]}", index, *path(prior, affordable)),
    ]


def draw(scenario: Scenario) -> Frame:
    model, run = scenario.data, run_of(scenario)
    if not run.size:
        return Frame(sentences=["There are no observations yet, so there is no path. Add some under Data."])
    tracks, (target, goal, behind) = _tracks(scenario), _target(scenario)
    # Framing the whole path holds the axes still, but in a game it would give away what is to come.
    whole = [] if is_secret(scenario) else [_estimate(run, None, n) for n in run.stops(STOPS)]
    framed = np.array([*whole, *tracks[0].thetas, *tracks[1].thetas, target])
    framed = framed[model.contains(framed)]
    if not len(framed):
        return Frame(sentences=["These observations give no estimate yet."])
    seen_axis = Axis("observations seen", 1, max(run.size, 2), log=run.size > 50)
    alt = f"After {seen(scenario):,} observations the MLE is {written(tracks[0].thetas[-1])}."
    drawn = []
    if space := fitted(model, framed):
        plot, place = _ground(scenario, space, alt, seen_axis, target)
        for track in tracks:
            track.draw(plot, *place(track.thetas, track.steps))
        plot.points(*place(target[None], np.array([run.size])), COLOURS[3], goal, "circle-open", 16)
        drawn.append(plot)
    at, typical = _typical(run, behind)
    heights = np.concatenate((_distances(model, framed, target), typical))
    up = Axis(f"distance to the {goal}", 0, ceiling(heights[np.isfinite(heights)].max(initial=0)))
    closing = Plot(f"The distance to the {goal} as data arrive. {alt}", seen_axis, up, "Closing in")
    closing.band(at, 0, typical, GREY, "typical distance", 0.2)
    rows = []
    for track in tracks:
        gaps = _distances(model, track.thetas, target)
        track.draw(closing, track.steps, np.where(np.isinf(gaps), np.nan, gaps))
        rows.append(Row([track.name, _cell(track.thetas[-1], target), number(gaps[-1])], track.prior))
    table = Table("The estimates so far", ["Estimate", "Value", f"Distance to the {goal}"], rows)
    return Frame([*drawn, closing], _sentences(scenario), [table])


def _cell(theta: Array, target: Array) -> str:
    return NONE if np.isnan(theta).any() else written(theta, 100 * float(np.abs(theta - target).max()))


def _dimensions(model: bc.Model) -> int:
    return len(model.theta) - (model.shape == "simplex")


@kept(4)
def _typical(run: Run, behind: float) -> tuple[Array, Array]:
    """The root mean square distance of the MLE in large samples, which is the same everywhere in the space."""
    at, sizes = np.reshape(
        [(n, size) for n in run.stops(STOPS) if 0 < (size := run.totals(n).size) <= behind], (-1, 2)
    ).T
    return at, np.sqrt(_dimensions(run.stream.end) * (1 / sizes - (1 / behind if behind else 0)))


def _ground(
    scenario: Scenario, space: Map, alt: str, seen_axis: Axis, target: Array
) -> tuple[Plot, Callable[[Array, Array], tuple[Any, Any]]]:
    """The map with its equal distances, and where on it an estimate goes. A line's path climbs as data arrive."""
    model = scenario.data
    if not isinstance(space, Ruler):
        plot = space.blank(alt)
        radius = (_dimensions(model) / max(seen(scenario), 1)) ** 0.5
        ring = chart(model, target).circle(radius) if model.contains(target) else target[None]
        plot.line(*space.place(ring), GREY, "√(2/n) away", "dash", 1.5)
        return plot, lambda thetas, _: space.place(thetas)
    anchor = float(target) if space.start <= target <= space.high else space.high
    at, step = space.marks(anchor, SPACING.of(scenario))
    up = replace(seen_axis, low=0.8, high=(1.3 if seen_axis.log else 1.05) * seen_axis.high)
    margin = (space.high - space.low) / 50
    across = Axis(model.theta[0].title, space.low - margin, space.high + margin)
    plot = Plot(alt, across, up, f"Lines {short(step)} of distance apart")
    plot.line(np.repeat(at, 3), joined([(up.low, up.high)] * len(at)), GREY, width=1, opacity=0.4)
    return plot, lambda thetas, steps: (thetas, steps)


def _sentences(scenario: Scenario) -> list[str]:
    size = _dimensions(scenario.data)
    said = [
        f"The steps shrink as data arrive. Measured by distance, the MLE's error is about √({size}/n) wherever "
        "the truth lies, as long as it is away from an edge."
    ]
    if not scenario.sample:
        said.append("Only totals are known, so this is one random order with those totals.")
    return said


def script(scenario: Scenario) -> str:
    run, n, (target, *_) = run_of(scenario), seen(scenario), _target(scenario)
    lines = [f"so_far = {code(run.totals(n))}"]
    prior = scenario.priors[index := shared.selected(scenario)].belief
    for who, source in ((None, "so_far.mle()"), (prior, f"priors[{index}][1].update(so_far).mean()")):
        if run.size and not np.isnan([_estimate(run, who, n), target]).any():
            lines.append(f'print("  distance", data.distance({source}, {target.tolist()}))')
    return "\n".join([*lines, ""])
