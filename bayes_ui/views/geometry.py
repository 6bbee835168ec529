"""How far apart are two distributions? The Fisher–Rao distance, its geodesics and its circles."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_core.asymptotics import is_regular
from bayes_core.geometry import CURVATURE, circumference
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, Row, Table, View
from bayes_ui.numerals import number, short
from bayes_ui.panels.data import data_panel, model_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import Scenario
from bayes_ui.views import geometry_hessian, geometry_path
from bayes_ui.views import geometry_plots as plots
from bayes_ui.views.geometry_maps import Map, Ruler
from bayes_ui.views.geometry_points import (
    ALONG,
    FIRST,
    OPTIONS,
    RADIUS,
    SECOND,
    SPACING,
    TAB,
    TURN,
    End,
    ends,
    is_surface,
    is_triangle,
    written,
)
from bayes_ui.views.geometry_working import working

COLUMNS = ["Pair", "From", "To", "Distance d", "KL(from ‖ to)", "KL(to ‖ from)", "d²/2"]


def draw(scenario: Scenario) -> Frame:
    tab = TAB.of(scenario)
    if tab == "path":
        return geometry_path.draw(scenario)
    spaces = plots.maps(scenario)
    if tab == "hessian":
        return geometry_hessian.draw(scenario, spaces)
    return _equal_distances(scenario, spaces) if tab == "circles" and spaces else _geodesic(scenario, spaces)


def _distances(scenario: Scenario, parts: bool) -> Table:
    model, (first, second) = scenario.data, ends(scenario)
    points, width = (
        {"P": first, "M": plots.middle(scenario), "Q": second},
        float(np.abs(second - first).max()),
    )

    def row(start: str, end: str) -> Row:
        a, b = points[start], points[end]
        distance = float(model.distance(a, b))
        values = distance, float(model.kl(a, b)), float(model.kl(b, a)), distance**2 / 2
        return Row([f"{start} to {end}", written(a, width), written(b, width), *map(number, values)])

    return Table("Distances", COLUMNS, [row("P", "Q"), *([row("P", "M"), row("M", "Q")] if parts else [])])


def _geodesic(scenario: Scenario, spaces: Sequence[Map]) -> Frame:
    model, (first, second) = scenario.data, ends(scenario)
    distance = float(model.distance(first, second))
    forward, backward = (short(float(model.kl(*pair))) for pair in ((first, second), (second, first)))
    both = (
        f"is {forward} both ways here"
        if forward == backward
        else f"is {forward} one way and {backward} the other"
    )
    said = [
        f"P and Q are {short(distance)} apart in either direction, and the two legs through M add up to that.",
        f"KL {both}, and its legs need not add up.",
    ]
    if not distance:
        said = ["P and Q are the same distribution. Drag one away."]
    if not spaces:
        said.append("The triangle, the sphere and their circles need exactly three categories.")
    space = plots.route(scenario, spaces[0]) if spaces else plots.shares_along(scenario)
    return Frame([space, plots.along(scenario)], said, [_distances(scenario, parts=True)])


def _equal_distances(scenario: Scenario, spaces: Sequence[Map]) -> Frame:
    model, radius = scenario.data, RADIUS.of(scenario)
    if isinstance(spaces[0], Ruler):
        said = (
            "Neighbouring marks are equally hard to tell apart. The Jeffreys prior gives every step the same "
            "weight, so it is the density of the marks."
        )
        return Frame(plots.ruler(scenario, spaces[0]), [said], [_distances(scenario, parts=False)])
    drawn = [plots.circles(scenario, space) for space in spaces]
    if is_triangle(model):
        said = (
            "On the sphere the circles are round and the geodesic is a great circle. The triangle squeezes them "
            "near its edges, where a small change in a rare outcome is easy to notice."
        )
    else:
        drawn.append(plots.equally_far(scenario))
        said = (
            "Equal circles look larger higher up: wide distributions are harder to tell apart. "
            "That is why geodesics bend upwards, through larger σ."
        )
    distance = float(model.distance(*ends(scenario)))
    values = radius, circumference(model, radius), 2 * math.pi * radius, CURVATURE[model.shape], distance
    columns = [
        "Circle",
        "Radius r",
        "Whole circumference",
        "If flat, 2πr",
        "Curvature",
        "Distance from P to Q",
    ]
    return Frame(drawn, [said], [Table("Circles", columns, [Row(["Outer circle", *map(number, values)])])])


def _sliders(scenario: Scenario, point: End) -> list[Control]:
    sliders = point.sliders(scenario)
    folded = controls.group(point.key, f"Distribution {point.label[0]}", sliders, folded=True)
    return [folded] if len(sliders) > 3 else sliders


def _handle(scenario: Scenario, point: End, index: int, space: Map) -> Control:
    x, y = map(float, space.place(np.array(point.theta(scenario), float)))
    label = f"Distribution {point.label[0]}" + " on the sphere" * index
    return controls.handle(
        f"{point.key}.on{index}", label, index, x, y, lambda *at: point.place(scenario, space.locate(*at))
    )


def panel(scenario: Scenario) -> Sequence[Control]:
    model, tab = scenario.data, TAB.of(scenario)
    bar, spacing = (
        controls.bar(TAB.control(scenario, tabs=True)),
        [SPACING.slider(scenario)] * (model.shape == "scalar"),
    )
    if tab == "path":
        own = controls.group("observe", "Observe", [geometry_path.slider(scenario), *spacing])
        return [bar, own, data_panel(scenario), priors_panel(scenario)]
    spaces, points = plots.maps(scenario), (FIRST, SECOND)
    items = [slider for point in points for slider in _sliders(scenario, point)]
    if tab == "geodesic" or (tab == "circles" and not spaces):
        items.append(ALONG.slider(scenario, play=True))
    elif is_surface(model):
        items += [RADIUS.slider(scenario), *[TURN.slider(scenario, play=True)] * (len(spaces) - 1)]
    elif tab == "circles":
        items += spacing
    handles = [_handle(scenario, point, *each) for each in enumerate(spaces) for point in points]
    return [bar, controls.group("two", "Two distributions", items), model_panel(scenario), *handles]


def script(scenario: Scenario) -> str:
    tab, (first, second) = TAB.of(scenario), ends(scenario)
    if tab == "path":
        return geometry_path.script(scenario)
    opening = f"from bayes_core import geometry\n\nP, Q = {first.tolist()}, {second.tolist()}\n"
    if tab == "hessian":
        shown = 'print("  Hessian", geometry.chart(data, P).hessian()[:2, :2].tolist())\n'
        return opening + shown * is_regular(scenario.data, first)
    if tab == "circles" and is_surface(scenario.data):
        length = f"geometry.circumference(data, {RADIUS.of(scenario)})"
        return f'{opening}print("  circumference", {length})\nprint("  distance", data.distance(P, Q))\n'
    legs = ", (P, M), (M, Q)" * (tab == "geodesic")
    return f"""{opening}\
M = geometry.geodesic(data, P, Q, {ALONG.of(scenario)})
for start, end in [(P, Q){legs}]:
    print("  distance and both KLs", data.distance(start, end), data.kl(start, end), data.kl(end, start))
"""


VIEW = View(
    "geometry",
    draw,
    panel,
    working,
    script,
    options=OPTIONS,
    terms=(
        *("Fisher–Rao distance", "Geodesic", "KL divergence", "Fisher information", "Jeffreys prior"),
        *("Curvature", "Hessian", "Normal coordinates"),
    ),
)
