"""Posteriors closing in on N(MLE, I⁻¹/n) as the same MLE comes from more and more data."""

import math
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

import bayes_core as bc
from bayes_core import tex
from bayes_core.asymptotics import ellipse, is_regular, matched_normal, normal_limit
from bayes_ui import densities, joint, shared
from bayes_ui.frame import Frame, Row, Table, Working
from bayes_ui.numerals import NONE, number, percent, short
from bayes_ui.plot import COLOURS, INK, Axis, Plot, joined
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, component, legend, marginal, moment, selected, subject, tag
from bayes_ui.source import code
from bayes_ui.views import information_parts as parts
from bayes_ui.views.information_parts import IMAGINED, Plane, has_plane, size_text, xy

POINTS = 9  # sizes on each curve of distances
FLOOR = 1e-8


def _imagined(scenario: Scenario) -> bc.Model:
    """With no observation or event yet there is nothing to multiply, and the data stay as they are."""
    data = scenario.data
    return data.resized(IMAGINED.of(scenario)) if data.size else data


def _about(prior: bc.Belief, data: bc.Model, index: int) -> bc.ScalarBelief | None:
    """The posterior of one coordinate, if there is a proper one."""
    posterior = shared.posterior(prior, data)
    return marginal(posterior, index) if posterior and posterior.is_proper else None


@lru_cache(maxsize=2048)
def _distance(prior: bc.Belief, data: bc.Model, index: int) -> float:
    """To the normal limit; where there is none, to the posterior's own normal. nan if that is missing too."""
    posterior = _about(prior, data, index)
    normal = posterior and (normal_limit(data, index) or matched_normal(posterior))
    return float(bc.total_variation([posterior, normal])[0, 1]) if posterior and normal else math.nan


def draw(scenario: Scenario) -> Frame:
    data, index = _imagined(scenario), component(scenario)
    limit = normal_limit(data, index)
    posteriors = [_about(prior.belief, data, index) for prior in scenario.priors]
    distances = [_distance(prior.belief, data, index) for prior in scenario.priors]
    plots = [_densities(scenario, data, posteriors, limit)]
    if data.size:
        plots.append(_approach(scenario, distances, limit is not None))
        if has_plane(data) and is_regular(data, data.mle()):
            plots.insert(0, _joint(scenario, data))
    rows = [Row(["Normal limit", *_cells(limit), NONE])]
    rows += [
        Row([prior.label, *_cells(posterior), number(distance)], i, i == selected(scenario))
        for i, (prior, posterior, distance) in enumerate(
            zip(scenario.priors, posteriors, distances, strict=True)
        )
    ]
    table = Table("Posteriors and the normal limit", ["Prior", "Mean", "Sd", "Distance from normal"], rows)
    return Frame(plots, _sentences(scenario, data, posteriors, distances) + parts.crowding(scenario), [table])


def _cells(belief: bc.ScalarBelief | None) -> list[str]:
    mean, var = belief._moments() if belief else (math.nan, math.nan)
    return [number(mean, 10 * math.sqrt(var)), number(math.sqrt(var))]


def _densities(
    scenario: Scenario, data: bc.Model, posteriors: list[bc.ScalarBelief | None], limit: bc.Normal | None
) -> Plot:
    index, chosen = component(scenario), selected(scenario)
    param, mle, own = data.marginal_params[index], data.marginal_mles()[index], posteriors[chosen]
    normal = limit or (matched_normal(own) if own else None)
    proper = {i: belief for i, belief in enumerate(posteriors) if belief}
    main = [belief for belief in (normal, own) if belief] or [*proper.values()]
    # The window may pass the ends of the domain, because the normal curve does.
    shown = densities.window(replace(param, low=-math.inf, high=math.inf), main, [*proper.values()], [mle])
    if limit:
        reaches = np.maximum(0.85 * np.abs(np.subtract(shown, limit.mu)), 3 * limit.sigma)
        below, above = parts.steady(reaches).tolist()
        shown = limit.mu - below, limit.mu + above
    curves = {i: densities.curve(belief, shown) for i, belief in proper.items()}
    bells = [densities.curve(normal, shown)] if normal else []
    name = "normal limit" if limit else f"normal with {LETTERS[chosen]}'s mean and sd"
    title = f"Posteriors at {size_text(scenario)}" if data.size else "Posteriors"
    alt = f"{title} for {param.symbol}" + (f", beside the {name}: {normal}." if normal else ".")
    tall = 3 * max((densities.curve(belief, shown).peak for belief in main), default=0)
    sizing = [curve for curve in (*bells, *curves.values()) if curve.peak <= tall]  # the rest are cut off
    plot = densities.density_plot(alt, param, shown, sizing, title)
    parts.mark_impossible(plot, param.low, param.high)
    for i, curve in curves.items():
        densities.draw_belief(plot, curve, COLOURS[i], legend(scenario, i), width=3.5 if i == chosen else 2)
    plot.line(
        joined([bell.x for bell in bells]),
        joined([bell.y for bell in bells]),
        INK,
        name * len(bells),
        "dash",
        2,
    )
    plot.rule(mle, "MLE")
    densities.mark_overflow(plot, [*curves.values()])
    densities.mark_letters(plot, {LETTERS[i]: curve for i, curve in curves.items()})
    return plot


def _approach(scenario: Scenario, now: list[float], regular: bool) -> Plot:
    data, size, index = scenario.data, IMAGINED.of(scenario), component(scenario)
    low, high = parts.sizes(scenario)
    low, high = min(low, size), max(high, size)
    sizes = np.geomspace(low, high, POINTS)
    samples = [data.resized(each) for each in sizes.tolist()]
    curves = np.full((len(now), POINTS), np.nan)
    for i in parts.followed(scenario):  # with a gap where the normal is too thin for floating point
        curves[i] = [moment(partial(_distance, scenario.priors[i].belief, each, index)) for each in samples]
    least = min([0.01, *curves[curves > FLOOR]])
    bottom, param = 10.0 ** math.floor(math.log10(least)), data.horizon
    ends = ", ".join(f"{LETTERS[i]} {short(last)}" for i, last in enumerate(curves[:, -1]))
    alt = f"Each posterior's distance from normal against {param.symbol}. At {short(high)} they are: {ends}."
    title = "Distance from the normal limit" if regular else "Distance from a matching normal"
    axes = Axis(param.title, low, high, log=True), Axis("total variation", bottom, bottom**-0.125, log=True)
    plot, place = Plot(alt, *axes, title), int(sizes.searchsorted(size))
    for i, curve in enumerate(curves):
        x, y = np.insert(sizes, place, size), np.insert(curve, place, now[i])
        plot.line(x, y, COLOURS[i], width=3.5 if i == selected(scenario) else 2)
    plot.points([size] * len(now), now, INK, size=6)
    # Each letter stands at a size of its own, so that curves which merge keep their letters apart.
    spots = [(sizes[-2 - i % 7], curve[-2 - i % 7], LETTERS[i]) for i, curve in enumerate(curves)]
    spots = [spot for spot in spots if spot[1] >= bottom]
    plot.labels([s[0] for s in spots], [s[1] for s in spots], [s[2] for s in spots], "top right")
    plot.rule(size, size_text(scenario))
    return plot


def _joint(scenario: Scenario, data: bc.Model) -> Plot:
    mle, mass, chosen = data.mle(), MASS.of(scenario), selected(scenario)
    plane = Plane.round(data, mle)
    lines = [joint.outlines(shared.posterior(prior.belief, data), (mass,)) for prior in scenario.priors]
    if data.shape == "simplex":
        lines = [plane.project(joint.shares(line)) for line in lines]
    ring = plane.project(ellipse(data, mle, -math.log1p(-mass) / data.size))
    alt = f"The densest {percent(mass)} of each posterior at {size_text(scenario)}, and of the normal limit."
    main = np.concatenate((ring, lines[chosen]))
    low, high = np.nanmin(main, axis=0), np.nanmax(main, axis=0)
    others = np.concatenate(lines).clip(low - (high - low) / 2, high + (high - low) / 2)
    plot = plane.plot(alt, f"Both coordinates: densest {percent(mass)}", np.concatenate((main, others)))
    for i, line in enumerate(lines):
        plot.line(line[:, 0], line[:, 1], COLOURS[i], width=3.5 if i == chosen else 2)
    plot.line(ring[:, 0], ring[:, 1], INK, "", "dash", 2)
    tops = {
        LETTERS[i]: line[np.nanargmax(line[:, 1])] for i, line in enumerate(lines) if np.isfinite(line).any()
    }
    tops = {
        k: (x, y)
        for k, (x, y) in tops.items()
        if plot.x.low < x < plot.x.high and plot.y.low < y < plot.y.high
    }
    plot.labels([x for x, _ in tops.values()], [y for _, y in tops.values()], [*tops])
    plot.points(*xy([plane.project(mle)]), INK, "MLE", "diamond")
    return plot


def _sentences(
    scenario: Scenario, data: bc.Model, posteriors: list[bc.ScalarBelief | None], distances: list[float]
) -> list[str]:
    index, chosen, n = component(scenario), selected(scenario), data.horizon.symbol
    mle, posterior, who = scenario.data.marginal_mles()[index], posteriors[chosen], tag(scenario, chosen)
    if data.mle() is None or mle is None:
        reason = "There are no data yet" if data.is_empty else "These data have no spread"
        return [
            f"{reason}, so there is no MLE and no normal limit. Each posterior is compared with its own normal."
        ]
    if normal_limit(data, index) is None:
        return [
            f"The MLE, {short(mle)}, is on the edge, where I is infinite and N(MLE, I⁻¹/{n}) has no width.",
            "The likelihood only falls away from that wall, so more data squeeze a posterior against it "
            "without making it a bell.",
        ]
    if posterior is None:
        return [f"{subject(scenario, chosen)} has no proper posterior after these data."]
    said = (
        f"If the same MLE came from {size_text(scenario)}, the posterior of {who} and the normal limit "
        f"would differ by up to {short(distances[chosen])} on a probability."
    )
    if not distances[chosen]:
        return [f"The posterior of {who} is exactly the normal limit."]
    prior = marginal(scenario.priors[chosen].belief, index)
    if any(value == mle for value, _ in prior.atoms()):
        return [said, "Its point mass at the MLE never spreads out, so the gap does not close."]
    if prior.log_kernel(mle) == -math.inf:
        return [said, "This prior has no density at the MLE, so the gap never closes."]
    if any(mle in part.support for part in (prior.parts if isinstance(prior, bc.Mixture) else [prior])):
        return [said, "This prior is cut off right at the MLE, so the gap never closes."]
    return [said, f"In the end the prior is forgotten, and the gap shrinks like 1/√{n} or faster."]


def working(scenario: Scenario) -> Working:
    data, index, n = _imagined(scenario), component(scenario), scenario.data.horizon.symbol
    product = [
        r"\pi(\theta\mid\text{data})",
        rf"\propto \pi(\theta)\,e^{{-{n}\,\mathrm{{KL}}(\hat\theta\,\|\,\theta)}}",
    ]
    steps = [("The posterior is the prior times a likelihood that narrows round the MLE", tex.lines(product))]
    if limit := normal_limit(data, index):
        normal = rf"N\bigl(\hat\theta,\; I(\hat\theta)^{{-1}}/{n}\bigr)"
        figures = rf"\approx N({tex.num(limit.mu)},\; {tex.group(limit.sigma)}^2)"
        steps.append(
            (
                "There the prior is nearly flat and the divergence nearly a parabola",
                tex.lines([normal, figures]),
            )
        )
    elif data.mle() is not None:
        decay = rf"e^{{-{n}\,c\,|\theta-\hat\theta|}}"
        steps.append(
            ("On the edge the divergence starts with a slope c, so the likelihood is not a bell but", decay)
        )
    distance = _distance(scenario.priors[selected(scenario)].belief, data, index)
    gap = [r"\tfrac12\int |f - g|\,d\theta", *([] if math.isnan(distance) else [tex.about(distance)])]
    return [
        *steps,
        ("The total variation distance between the selected posterior f and the normal g", tex.lines(gap)),
    ]


def script(scenario: Scenario) -> str:
    index = component(scenario)
    resize = f"data = data.resized({code(IMAGINED.of(scenario))})\n" if scenario.data.size else ""
    about = "" if scenario.data.shape == "scalar" else f".marginal({index})"
    return f"""\
from bayes_core.asymptotics import matched_normal, normal_limit

{resize}for name, prior in priors:
    print(name)
    try:
        if not (posterior := prior.update(data)).is_proper:
            continue
        if normal := normal_limit(data, {index}) or matched_normal(posterior{about}):
            print("  distance", bc.total_variation([posterior{about}, normal])[0, 1])
    except ValueError as reason:
        print(reason)
"""
