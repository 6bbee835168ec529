"""How the MLE varies over repeated samples: its exact law beside N(θ, I⁻¹/n)."""

import math
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core import tex
from bayes_core.asymptotics import ellipse, is_regular, joint_law
from bayes_core.estimator import Estimator
from bayes_core.params import Array
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, Row, Table, Working
from bayes_ui.numerals import number, percent, short, widen
from bayes_ui.plot import GREY, HEADROOM, INK, Axis, Plot, ceiling, contours
from bayes_ui.scenario import Scenario
from bayes_ui.shared import MASS, component
from bayes_ui.source import code
from bayes_ui.views import information_parts as parts
from bayes_ui.views.information_parts import (
    EXACT,
    IMAGINED,
    RUNG,
    SUPPOSED,
    Plane,
    has_plane,
    hat,
    size_text,
    steady,
    xy,
)

MASSES = (0.5, 0.95)  # inside the contours
_BELL = np.linspace(-4.5, 4.5, 73)


def _estimator(scenario: Scenario) -> Estimator | None:
    """None on the edge of the domain, where the estimate does not vary."""
    future = scenario.data.future(IMAGINED.of(scenario))
    found = future.estimator(SUPPOSED.theta(scenario), component(scenario))
    return found if is_regular(found.like, found.truth) else None


def _names(scenario: Scenario, estimator: Estimator) -> tuple[str, str]:
    """The estimate, and its coordinate of constant variance."""
    estimate = hat(scenario.data.marginal_params[component(scenario)].symbol)
    return estimate, estimator.like.arc_text.replace("θ", estimate)


def draw(scenario: Scenario) -> Frame:
    data, theta, mass = scenario.data, SUPPOSED.theta(scenario), MASS.of(scenario)
    if (estimator := _estimator(scenario)) is None:
        said = "This true value is on the edge: every sample gives the same MLE, and the information is infinite."
        return Frame(sentences=[said, "Move it inside to see a distribution."])
    names = _names(scenario, estimator)
    plots = [_joint(data.future(IMAGINED.of(scenario)), theta)] if has_plane(data) else []
    plots += [_line(scenario, estimator, stable, names[stable]) for stable in (False, True)]
    rows = []
    for stable, name in zip((False, True), names, strict=True):
        limit, tail = estimator.limit(stable), (1 - mass) / 2
        for kind, (mean, sd), misses in (
            ("exact", estimator.moments(stable), estimator.misses(mass, stable)),
            ("normal", (limit.mu, limit.sigma), (tail, tail)),
        ):
            rows.append(
                Row([f"{name}, {kind}", number(mean, 10 * limit.sigma), number(sd), *map(number, misses)])
            )
    columns = ["Estimate", "Mean", "Sd", "Below the range", "Above the range"]
    below, above = estimator.misses(mass)
    said = (
        f"At {size_text(scenario)}, {names[0]} falls below the normal's {percent(mass)} range in {percent(below)} of "
        f"samples and above it in {percent(above)}; the normal says {percent((1 - mass) / 2)} each."
    )
    steady = (
        f"The limit's sd for {names[1]} is {short(estimator.limit(True).sigma)}, whatever the true value."
    )
    return Frame(plots, [said, steady], [Table("The MLE over repeated samples", columns, rows)])


def _outline(estimator: Estimator, stable: bool, low: float, high: float) -> tuple[Array, Array, Array]:
    """The exact law as a polygon. A few counts get a bar each, with its probability as area, and a dot at its value."""
    law, per = estimator.law, estimator.per
    first, last = estimator.statistic(np.array([low, high]), stable).tolist()
    t = law.grid(first - law.discrete, last + law.discrete)
    if law.discrete and len(t) == t[-1] - t[0] + 1:
        edges = np.append(t - 0.5, t[-1] + 0.5)
        edges = estimator.place(edges.clip(*law.support) / per, stable) if stable else edges / per
        heights, floor = law.pdf(t) / np.diff(edges), np.zeros(len(t))
        dots = np.column_stack((estimator.place(t / per, stable), heights))[: len(t) * (len(t) <= 25)]
        return np.repeat(edges, 4)[2:-2], np.column_stack((floor, heights, heights, floor)).ravel(), dots
    t = t[t != law.support[0]]
    x, y = estimator.place(t / per, stable), estimator.density(t, stable)
    return np.concatenate((x[:1], x, x[-1:])), np.concatenate(([0], y, [0])), np.empty((0, 2))


def _line(scenario: Scenario, estimator: Estimator, stable: bool, name: str) -> Plot:
    limit, mass, param = estimator.limit(stable), MASS.of(scenario), estimator.like.theta[0]
    sd = float(steady(limit.sigma))
    reach = max(3.3 * sd, float(steady(1.2 / estimator.per)) * (estimator.law.discrete and not stable))
    low, high = widen(limit.mu - reach, limit.mu + reach, 6)
    x, y, dots = _outline(estimator, stable, low, high)
    peak = 0.4 * RUNG / sd  # of the narrowest bell on these axes
    top = ceiling(max(peak, min(y.max(), 2 * peak)))
    alt = (
        f"The exact distribution of {name} at {size_text(scenario)}, beside a normal curve with mean "
        f"{short(limit.mu, limit.sigma)} and sd {short(limit.sigma)}."
    )
    title = "Where the variance is constant" if stable else f"The MLE at {size_text(scenario)}"
    plot = Plot(alt, Axis(name, low, high), Axis("density", 0, top), title)
    first, last = limit.interval(mass)
    plot.shape(
        [first, first, last, last], [0, top, top, 0], GREY, f"the normal's {percent(mass)} range", 0.13
    )
    parts.mark_impossible(plot, *estimator.place(np.clip([param.low, param.high], -1e150, 1e150), stable))
    plot.shape(x, y, EXACT, "exact", 0.45)
    plot.line(x, y, EXACT, width=1)
    dots = dots[(dots[:, 1] > 0.005 * top)]
    plot.points(dots[:, 0], dots[:, 1], EXACT, size=6)
    bell = limit.mu + limit.sigma * _BELL
    plot.line(bell, limit.pdf(bell), INK, "normal limit", "dash", 2)
    plot.rule(limit.mu, "true", height=0.98)
    over = x[[y.argmax()]][[y.max() > top]]
    plot.labels(over, [HEADROOM - 0.1] * len(over), ["▲"] * len(over), "bottom right", side=True)
    return plot


def _joint(future: bc.Model, theta: Any) -> Plot:
    plane, n = Plane.round(future, theta), future.size
    ellipses = [plane.project(ellipse(future, theta, -math.log1p(-mass) / n)) for mass in MASSES]
    centre, (low, high) = plane.project(theta), (ellipses[-1].min(axis=0), ellipses[-1].max(axis=0))
    errors = (high - low) / (2 * math.sqrt(-2 * math.log1p(-MASSES[-1])))
    reach = steady(np.maximum(2.7 * errors, 1.2 / n * (future.shape == "simplex")))
    title = f"Both coordinates: {' and '.join(map(percent, MASSES))}"
    alt = "The exact joint distribution of the MLE, with the ellipses that hold half and 95% of its normal limit."
    plot = plane.plot(alt, title, np.array([centre - reach, centre + reach]), hats=True)
    if future.shape == "simplex":
        plot.shape(*_tiles(plane, theta, errors), EXACT, "", 0.55)
    else:
        x, y = (np.linspace(c - 4.5 * e, c + 4.5 * e, 61) for c, e in zip(centre, errors, strict=True))
        y = y if y[0] > 0 else y[-1] * np.arange(0.5, 61) / 60.5
        heights = joint_law(future, theta, plane.lift(x, y))
        ranked = np.sort(heights, axis=None)[::-1]
        levels = np.interp(MASSES, (ranked.cumsum() - ranked / 2) / ranked.sum(), ranked)
        lines = contours(x, y, heights, levels.tolist())
        plot.line(*xy(lines), EXACT)
    plot.line(*xy(ellipses), INK, "", "dash", 2)
    plot.points(centre[:1], centre[1:], INK, "true value", "circle-open")
    return plot


def _tiles(plane: Plane, theta: Any, errors: Array) -> tuple[Array, Array]:
    """A tile for each pair of counts, or for every few, with an area in proportion to its probability."""
    n = plane.model.size
    steps = np.ceil(np.maximum(errors * n / 2.5, 1))
    counts = np.round(plane.project(theta) * n)[:, None] + steps[:, None] * np.arange(-9, 10)
    mesh = plane.lift(*counts / n).reshape(-1, 3)
    mesh = mesh[(mesh * n > -0.5).all(axis=1)]
    chances = joint_law(plane.model, theta, mesh.clip(0))
    shown = chances > 0.004 * chances.max()
    sides = 0.46 * np.sqrt(chances[shown] / chances.max())[:, None] / n
    x, y = plane.project(mesh[shown]).T[:, :, None]
    across, up = np.array([[-1, -1, 1, 1, np.nan], [-1, 1, 1, -1, np.nan]]) * steps[:, None]
    return (x + sides * across).ravel(), (y + sides * up).ravel()


def sliders(scenario: Scenario) -> list[Control]:
    return parts.point_sliders(SUPPOSED, scenario)


def working(scenario: Scenario) -> Working:
    n = scenario.data.horizon.symbol
    steps = [
        (
            "The normal limit of the MLE",
            rf"\hat\theta \;\dot\sim\; N\bigl(\theta,\; I(\theta)^{{-1}}/{n}\bigr)",
        )
    ]
    if (estimator := _estimator(scenario)) is None:
        return steps
    size, limit, stable = IMAGINED.of(scenario), estimator.limit(), estimator.limit(True)
    information = tex.num(1 / (size * limit.sigma**2))
    error = [r"\mathrm{se}", rf"= 1/\sqrt{{{tex.num(size)} \times {information}}}", tex.about(limit.sigma)]
    low, high = limit.interval(MASS.of(scenario))
    z = tex.num((high - low) / (2 * limit.sigma))
    spread = [
        r"\mathrm{sd}\,\varphi(\hat\theta)",
        r"\approx \varphi'(\theta)\,\mathrm{se}",
        tex.about(stable.sigma),
    ]
    estimate, arc = _names(scenario, estimator)
    return [
        *steps,
        (f"The standard error of {estimate} at the true value", tex.lines(error)),
        (
            f"The normal's {percent(MASS.of(scenario))} range",
            tex.lines([rf"{tex.num(limit.mu)} \pm {z}", rf"\times {tex.num(limit.sigma)}"]),
        ),
        (
            f"The slope of φ = {arc} is in proportion to √I, which cancels the θ in the standard error",
            tex.lines(spread),
        ),
    ]


def script(scenario: Scenario) -> str:
    if _estimator(scenario) is None:
        return 'print("On the edge of the domain the MLE does not vary.")\n'
    return f"""\
future = data.future({code(IMAGINED.of(scenario))})
estimator = future.estimator({code(SUPPOSED.theta(scenario))}, {component(scenario)})
for stable in (False, True):
    print("Where the variance is constant" if stable else "The MLE")
    print("  exact mean and sd", *estimator.moments(stable))
    print("  normal sd", estimator.limit(stable).sigma)
    print("  below and above the range", *estimator.misses({MASS.of(scenario)}, stable))
"""
