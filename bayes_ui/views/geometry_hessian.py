"""KL close to P: its Hessian, and the normal coordinates in which that is the identity."""

from typing import Any

import numpy as np

from bayes_core.asymptotics import ellipse, is_regular, parabola
from bayes_core.geometry import Chart, chart, directions
from bayes_core.params import Array
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import number, short, tidy, widen
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, ceiling, contours
from bayes_ui.scenario import Scenario
from bayes_ui.views import geometry_plots as plots
from bayes_ui.views.geometry_maps import RIM, Map, Ruler, floored, gapped
from bayes_ui.views.geometry_points import RADIUS, ends, is_surface, written

KL, QUADRATIC = COLOURS[2], COLOURS[1]
_RADII = np.linspace(0, 1.6, 33)[:, None, None] ** 2  # in units of r; KL's contour can lie well outside it


def draw(scenario: Scenario, spaces: list[Map]) -> Frame:
    model, (first, second) = scenario.data, ends(scenario)
    local = chart(model, first)
    if not is_regular(model, first):
        said = "P is on the edge, where the information is infinite and KL has no Hessian. Move P inside."
        return Frame([plots.route(scenario, space) for space in spaces], [said])
    if is_surface(model):
        drawn = _surfaces(scenario, local, spaces[0])
        said = (
            "Close to P, KL is half the squared distance, so the three curves meet as r shrinks. Normal coordinates "
            "straighten every geodesic from P, and make the Hessian the identity."
        )
    else:
        drawn = [
            *(_parabola(scenario, s) for s in spaces if isinstance(s, Ruler)),
            _straightened(scenario, local),
        ]
        said = (
            "Close to P, KL is a parabola whose second derivative is the Fisher information. Measured by "
            "distance, in the normal coordinate u, it is the same parabola u²/2 wherever P is."
        )
    more = ["The table has the first two coordinates."] * (len(local.basis) > 2)
    return Frame(drawn, [said, *more], [_table(local, second)])


def _table(local: Chart, second: Array) -> Table:
    size, model = min(len(local.basis), 2), local.model
    entries = [(0, 0), (0, 1), (1, 1)][: 2 * size - 1]
    titles = ["Hessian H₁₁", "H₁₂", "H₂₂"] if size == 2 else ["Hessian H"]
    own = ", ".join(param.symbol for param in model.theta[:size])
    width = float(np.abs(second - local.centre).max())

    def row(name: str, matrix: Array, *points: str) -> Row:
        return Row([name, *(number(tidy(matrix[entry])) for entry in entries), *points])

    both = local.centre, second
    rows = [
        row(own, local.hessian(), *(written(np.atleast_1d(p)[:size], width) for p in both)),
        row(
            "Normal coordinates",
            local.normal_hessian().round(6),
            *(written(local.coordinates(p)[:size]) for p in both),
        ),
    ]
    return Table("The Hessian of KL at P", ["Coordinates", *titles, "P", "Q"], rows)


def _known(function: Any, local: Chart, thetas: Array, shape: tuple[int, ...] = ()) -> Array:
    """A function of each θ that lies inside the model, and nan for the others."""
    inside = local.model.contains(thetas)
    values = np.full((*inside.shape, *shape), np.nan)
    values[inside] = function(thetas[inside])
    return values


def _surfaces(scenario: Scenario, local: Chart, space: Map) -> list[Plot]:
    """The same curves on the map and in normal coordinates."""
    model, radius, points = scenario.data, RADIUS.of(scenario), np.array(ends(scenario))
    polar = radius * _RADII * directions(73)
    roots = _known(lambda thetas: np.sqrt(2 * model.kl(local.centre, thetas)), local, local.point(polar))
    level = contours(polar[..., 0], polar[..., 1], np.ma.masked_invalid(roots), [radius])[0]
    rays = gapped([np.outer(np.linspace(0, radius, 13), heading) for heading in directions(13)[:-1]])
    curves = [
        (local.point(rays), GREY, "geodesics from P", "solid", 1),
        (local.circle(radius), INK, "distance r", "solid", 2),
        (local.point(level), KL, "KL(P ‖ ·) = r²/2", "dashdot", 2),
        (ellipse(model, local.centre, radius**2 / 2), QUADRATIC, "the Hessian's ellipse", "dash", 2),
    ]
    alt = f"a circle of radius {short(radius)}, KL's contour and the Hessian's ellipse about P at {written(points[0])}."
    reach = widen(0, 1.6 * radius, 3)[1]
    axes = Axis("u₁", -reach, reach), Axis("u₂", -reach, reach)
    own, normal = (
        space.blank(f"On the map: {alt}"),
        Plot(f"Normal coordinates: {alt}", *axes, "Normal coordinates at P", equal=True),
    )
    for thetas, colour, name, dash, width in curves:
        u = _known(local.coordinates, local, thetas, (2,))
        own.line(*space.place(thetas), colour, name, dash, width)
        normal.line(u[:, 0], u[:, 1], colour, name, dash, width)
    if model.shape == "simplex":
        u = local.coordinates(RIM)
        normal.line(u[:, 0], u[:, 1], GREY, "edge of the triangle", "dot", 1.5)
    plots.name_ends(own, *space.place(points))
    plots.name_ends(normal, *local.coordinates(points).T)
    return [own, normal]


def _bowl(scenario: Scenario, across: Axis, title: str, x: Array, kl: Array, quadratic: Array) -> Plot:
    first, second = ends(scenario)
    top = ceiling(1.2 * float(scenario.data.distance(first, second)) ** 2 / 2)
    alt = f"KL from P and its parabola, with {plots.describe(scenario)}."
    plot = Plot(alt, across, floored("KL from P", top), title)
    plot.line(x, kl, KL, "KL(P ‖ ·)")
    plot.line(x, quadratic, QUADRATIC, "the Hessian's parabola", "dash", 2)
    return plot


def _parabola(scenario: Scenario, space: Ruler) -> Plot:
    model, (first, second) = space.model, ends(scenario)
    near = first + abs(second - first) * np.linspace(-1.5, 1.5, 41)
    x = np.union1d(space.grid, near.clip(space.grid[0], space.grid[-1]))
    across, quadratic = Axis(model.theta[0].title, space.low, space.high), parabola(model, first, x)
    plot = _bowl(scenario, across, "In the parameter", x, model.kl(first, x), quadratic)
    plots.name_ends(plot, *space.place(np.array([first, second])))
    return plot


def _straightened(scenario: Scenario, local: Chart) -> Plot:
    """Along the whole geodesic through P and Q, as far as the model reaches."""
    model, second = scenario.data, ends(scenario)[1]
    target = local.coordinates(second)
    length = float(np.linalg.norm(target))
    heading = target / length if length and model.shape != "scalar" else np.eye(len(target))[0]
    reach = widen(0, 1.2 * length or 1, 3)[1]
    u = np.linspace(-reach, reach, 161)
    kl = _known(lambda thetas: model.kl(local.centre, thetas), local, local.point(np.outer(u, heading)))
    across = Axis("distance from P, u" + " (towards Q)" * (model.shape != "scalar"), -reach, reach)
    plot = _bowl(scenario, across, "In the normal coordinate", u, kl, u**2 / 2)
    plots.name_ends(plot, [0, float(target @ heading)], [0, 0])
    return plot
