"""The geodesic from P to Q, the distributions along it, and marks and circles at equal distances."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.geometry import chart, directions, geodesic
from bayes_core.params import Array
from bayes_ui.numerals import short, widen
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, blend, ceiling, joined
from bayes_ui.scenario import Scenario
from bayes_ui.views.geometry_maps import HalfPlane, Map, Octant, Ruler, fitted, gapped
from bayes_ui.views.geometry_points import ALONG, RADIUS, SPACING, TAB, TURN, ends, is_triangle, written

ENDS = COLOURS[7], COLOURS[3]  # of P and of Q
STEPS = np.linspace(0, 1, 7)
FINE = np.linspace(0, 1, 61)
STEP_COLOURS = [blend(ENDS, share) for share in STEPS]
NAMES = ["P", *[""] * (len(STEPS) - 2), "Q"]
RIM_POINTS = 8


def maps(scenario: Scenario) -> list[Map]:
    """The maps on which P and Q can be dragged, in the order of the frame's first plots."""
    model, tab, (first, second) = scenario.data, TAB.of(scenario), ends(scenario)
    held = [geodesic(model, first, second, STEPS)]
    if model.shape == "pair" and tab != "geodesic":
        held.append(chart(model, first).circle(RADIUS.of(scenario), 5))
    found = fitted(model, np.concatenate(held))
    octant = [Octant(model, TURN.of(scenario))] if is_triangle(model) and tab == "circles" else []
    return [found, *octant] if found else []


def middle(scenario: Scenario) -> Array:
    return geodesic(scenario.data, *ends(scenario), ALONG.of(scenario))


def describe(scenario: Scenario) -> str:
    first, second = ends(scenario)
    distance = short(float(scenario.data.distance(first, second)))
    return f"P at {written(first)} and Q at {written(second)}, a distance of {distance} apart"


def name_ends(plot: Plot, x: Sequence[float], y: Sequence[float]) -> None:
    """The letters stand clear of the handles, which are drawn over the points."""
    for letter, colour, across, up in zip("PQ", ENDS, x, y, strict=True):
        seen = int(plot.x.low <= across <= plot.x.high and plot.y.low <= up <= plot.y.high)
        plot.points([across] * seen, [up] * seen, colour, size=15)
        plot.labels([across] * seen, [up + 0.03 * (plot.y.high - plot.y.low)] * seen, [letter] * seen)


def route(scenario: Scenario, space: Map) -> Plot:
    """The geodesic, with dots at equal distances and the point M."""
    model, (first, second) = scenario.data, ends(scenario)
    plot = space.blank(f"The geodesic between {describe(scenario)}.")
    path = geodesic(model, first, second, FINE)
    if isinstance(space, Ruler):
        for index, colour in enumerate(STEP_COLOURS[1:]):
            strip = path[10 * index : 10 * index + 11]
            plot.band(strip, 0, space.height(strip), colour, opacity=0.45)
    else:
        plot.line(*space.place(np.array([first, second])), GREY, "straight line", "dash", 1.5)
        plot.line(*space.place(path), INK, "geodesic")
    for theta, colour in zip(path[10:-1:10], STEP_COLOURS[1:-1], strict=True):
        plot.points(*space.place(theta[None]), colour)
    x, y = space.place(middle(scenario)[None])
    plot.points(x, y, INK, "M", "diamond", 12)
    name_ends(plot, *space.place(np.array([first, second])))
    return plot


def shares_along(scenario: Scenario) -> Plot:
    """For any number of categories: their probabilities, stacked, against the share of the distance."""
    model = scenario.data
    tops = np.cumsum(geodesic(model, *ends(scenario), FINE), axis=1).T
    across = Axis("share of the distance", 0, 1, ticks={0: "P", 0.5: "halfway", 1: "Q"})
    alt = f"The probabilities along the geodesic between {describe(scenario)}."
    plot = Plot(alt, across, Axis("probabilities, stacked", 0, 1.12), "Along the geodesic")
    floors = np.vstack((np.zeros(len(FINE)), tops[:-1]))
    for index, (floor, top) in enumerate(zip(floors, tops, strict=True)):
        plot.band(FINE, floor, top, GREY, opacity=0.15 + 0.25 * (index % 2))
    roomy = np.flatnonzero((tops - floors)[:, 15] > 0.06)
    names = [model.categories[index] for index in roomy]
    plot.labels([FINE[15]] * len(roomy), (tops + floors)[roomy, 15] / 2, names, "middle center")
    plot.rule(ALONG.of(scenario), "M")
    return plot


@lru_cache(maxsize=256)
def _one(model: bc.Model, theta: tuple[float, ...]) -> tuple[bc.Predictive, float, float]:
    """The distribution of one observation, and the range that holds nearly all of it."""
    law = bc.plug_in(theta[0] if model.shape == "scalar" else theta, model.future(1))
    mean, reach = law.mean(), 3.5 * law.std() + law.discrete
    return law, max(mean - reach, law.support[0]), min(mean + reach, law.support[1])


def distributions(
    model: bc.Model, thetas: Array, styles: Sequence[tuple[str, str, str]], title: str, alt: str
) -> Plot:
    """One observation's distribution at each θ. A style is a colour, a name and a dash; named ones are bold."""
    laws = [_one(model.empty(), tuple(np.atleast_1d(theta).tolist())) for theta in thetas]
    low, high = widen(min(law[1] for law in laws), max(law[2] for law in laws))
    low, discrete = max(low, laws[0][0].support[0]), laws[0][0].discrete
    curves = []
    for law, start, stop in laws:
        x = np.concatenate((np.linspace(low, high, 30), np.linspace(start, stop, 60)))
        x = np.unique(x.round() if discrete else x)
        curves.append((x, law.pdf(x)))
    up = Axis("probability" if discrete else "density", 0, ceiling(max(y.max() for _, y in curves)))
    plot = Plot(alt, Axis(f"{model.columns[0].label} in one observation", low, high), up, title)
    for (x, y), (colour, name, dash) in zip(curves, styles, strict=True):
        plot.line(x, y, colour, name, dash, 3 if name else 1.3)
        if discrete and name:  # the lines only guide the eye from one count to the next
            dotted = slice(None) if high - low <= 50 else slice(0)
            plot.points(x[dotted], y[dotted], colour, size=6)
    return plot


def _bars(model: bc.Model, thetas: Array, shares: Sequence[float], title: str, alt: str) -> Plot:
    names = model.categories or ("Failure", "Success")
    rows = thetas if model.categories else np.column_stack((1 - thetas, thetas))
    ticks = {float(i): name[:12] if len(names) < 6 else str(i + 1) for i, name in enumerate(names)}
    across = Axis("Outcome of one observation", -0.5, len(names) - 0.5, ticks=ticks)
    plot = Plot(alt, across, Axis("probability", 0, 1.05), title)
    centres, width = np.arange(len(names), dtype=float), 0.84 / len(STEPS)
    *places, moving = (centres + (share - 0.5) * (0.84 - width) for share in shares)
    for x, row, colour, name in zip(places, rows, STEP_COLOURS, NAMES, strict=False):
        plot.bars(x, row, 0.9 * width, colour, name, 0.8)
    plot.points(moving, rows[-1], INK, "M", "diamond", 9)
    return plot


def along(scenario: Scenario) -> Plot:
    model, shares = scenario.data, [*STEPS, ALONG.of(scenario)]
    thetas = geodesic(model, *ends(scenario), shares)
    texts = "Equal steps from P to Q", f"Seven distributions at equal steps between {describe(scenario)}."
    if model.columns[0].kind in ("binary", "category"):
        return _bars(model, thetas, shares, *texts)
    styles = [(colour, name, "solid") for colour, name in zip(STEP_COLOURS, NAMES, strict=True)]
    return distributions(model, thetas, [*styles, (INK, "M", "dash")], *texts)


def circles(scenario: Scenario, space: Map) -> Plot:
    model, radius, points = scenario.data, RADIUS.of(scenario), ends(scenario)
    plot = space.blank(f"Circles of radius up to {short(radius)} about {describe(scenario)}.")
    for letter, colour, centre in zip("PQ", ENDS, points, strict=True):
        local = chart(model, centre)
        rings = gapped([local.circle(radius * share, 181) for share in (1 / 3, 2 / 3, 1)])
        dash = "solid" if letter == "P" else "dash"
        plot.line(*space.place(rings), colour, f"r/3, 2r/3 and r from {letter}", dash, 1.6)
    plot.line(*space.place(geodesic(model, *points, FINE)), INK, "geodesic")
    if isinstance(space, HalfPlane):
        plot.points(*space.place(_rim(scenario)), GREY, "equally far from P", size=7)
    name_ends(plot, *space.place(np.array(points)))
    return plot


def _rim(scenario: Scenario) -> Array:
    return chart(scenario.data, ends(scenario)[0]).point(
        RADIUS.of(scenario) * directions(RIM_POINTS + 1)[:-1]
    )


def equally_far(scenario: Scenario) -> Plot:
    first, radius = ends(scenario)[0], short(RADIUS.of(scenario))
    styles = [*[(GREY, "", "solid")] * RIM_POINTS, (ENDS[0], "P", "solid")]
    alt = f"P at {written(first)}, and {RIM_POINTS} distributions at a distance of {radius} from it."
    return distributions(
        scenario.data, np.vstack((_rim(scenario), first)), styles, f"All {radius} from P", alt
    )


def ruler(scenario: Scenario, space: Ruler) -> list[Plot]:
    """The marks with their density, and the axis pulled straight."""
    model, points = space.model, np.array(ends(scenario))
    at, step = space.marks(float(points[0]), SPACING.of(scenario))
    alt = f"{len(at)} marks, {short(step)} of distance apart, with {describe(scenario)}."
    plot = space.blank(alt)
    plot.title = f"Marks {short(step)} apart"
    gaps = np.diff(at)
    plot.bars(
        (at[1:] + at[:-1]) / 2,
        step / np.maximum(gaps, 1e-300),
        gaps,
        COLOURS[5],
        "density of the marks",
        0.35,
    )
    plot.line(np.repeat(at, 3), np.tile([0, 0.07, np.nan], len(at)), INK, width=1.5, side=True)
    name_ends(plot, *space.place(points))

    def signed(theta: Array) -> Array:
        return np.asarray(chart(model, points[0]).coordinates(theta)[..., 0])

    curve = np.clip(space.grid, space.start, None)
    up = Axis("distance from P", *widen(*signed(np.array([space.start, space.high]))))
    straight = Plot(
        f"Distance from P against the parameter: {alt}", plot.x, up, "Equal steps up, unequal across"
    )
    corners = [((space.low, x, x), (y, y, up.low)) for x, y in zip(at, signed(at), strict=True)]
    straight.line(
        joined([c[0] for c in corners]), joined([c[1] for c in corners]), GREY, width=1, opacity=0.5
    )
    straight.line(curve, signed(curve), COLOURS[2], "distance from P")
    name_ends(straight, points.tolist(), signed(points).tolist())
    return [plot, straight]
