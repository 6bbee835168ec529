"""The first page's pictures: priors and posteriors over one coordinate of θ, or over all of it."""

from collections.abc import Sequence

import numpy as np

import bayes_core as bc
from bayes_ui import densities, joint, shared
from bayes_ui.numerals import percent, short, widen
from bayes_ui.options import Choice
from bayes_ui.plot import COLOURS, INK, Axis, Plot, joined
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, RANGE, component, legend, marginal, selected

ZOOM = Choice("zoom", "fit", "Zoom", {"fit": "Fit all", "selected": "Zoom in", "full": "Full range"})

Posteriors = Sequence[bc.Belief | None]
Regions = Sequence[Sequence[tuple[float, float]]]


def overlays(
    scenario: Scenario, posteriors: Posteriors, regions: Regions, index: int, groups: Sequence[Sequence[int]]
) -> list[Plot]:
    """A plot of one coordinate for each group of priors, all on the same axes."""
    data, chosen, zoom = scenario.data, selected(scenario), ZOOM.of(scenario)
    param, mle = data.marginal_params[index], data.marginal_mles()[index]
    before = [marginal(prior.belief, index) for prior in scenario.priors]
    after = {i: marginal(belief, index) for i, belief in enumerate(posteriors) if belief is not None}
    scaled = marginal(data.likelihood(), index)
    likelihoods = [scaled] if scaled.is_proper and not data.is_empty else []
    if zoom == "selected" and chosen in after and after[chosen].is_proper:
        shown = densities.window(param, [after[chosen]], [before[chosen]])
    else:
        shown = densities.window(param, [*after.values(), *likelihoods], before, [mle], zoom == "full")
    priors = [_curve(belief, shown, data) for belief in before]
    curves = {i: _curve(belief, shown, data) for i, belief in after.items()}
    scaled_curves = [densities.curve(belief, shown) for belief in likelihoods]
    sizing = [*([curves[chosen]] if chosen in curves else []), *curves.values(), *priors, *scaled_curves]
    plots = []
    for group in groups:
        own = {i: curves[i] for i in group if i in curves}
        peaks = [
            f"{LETTERS[i]} near {short(c.peak_at, shown[1] - shown[0])}" for i, c in own.items() if c.peak
        ]
        alt = f"Priors and posteriors for {param.symbol} after {data.describe()}."
        alt += f" Posterior peaks: {', '.join(peaks) or 'none'}."
        plot = densities.density_plot(
            alt, param, shown, sizing, legend(scenario, group[0]) if len(groups) > 1 else ""
        )
        about = index == component(scenario)
        for each in scaled_curves:
            plot.backdrop(each.x, each.y, f"likelihood, {'scaled' if data.shape == 'scalar' else 'marginal'}")
        shaded = chosen if chosen in group else group[0]
        if about and shaded in own:
            title = shared.region_title(scenario) + (f" of {LETTERS[shaded]}" if len(groups) == 1 else "")
            densities.shade(
                plot, own[shaded], regions[shaded], COLOURS[shaded], title if shaded == chosen else ""
            )
            if RANGE.given(scenario):
                low, high = RANGE.of(scenario)
                plot.hatch(*densities.under(own[shaded], [(low, high)]), shared.range_title(scenario))
                plot.line([low, high], [0, 0], INK, width=6)
        for i in group:
            densities.draw_belief(plot, priors[i], COLOURS[i], prior=True)
        for i, each in own.items():
            name = legend(scenario, i) if len(groups) == 1 else ""
            densities.draw_belief(plot, each, COLOURS[i], name, width=3.5 if i == chosen else 2.2)
        _key(plot, improper=any(len(c.x) and not c.belief.is_proper for c in sizing))
        plot.rule(mle, "" if mle is None else f"MLE {short(mle, shown[1] - shown[0])}")
        densities.mark_overflow(plot, [*own.values(), *(priors[i] for i in group)])
        densities.mark_letters(plot, {LETTERS[i]: each for i, each in own.items()}, mle)
        plots.append(plot)
    return plots


def _curve(belief: bc.ScalarBelief, shown: densities.Window, data: bc.Model) -> densities.Curve:
    """An improper belief about several coordinates has no marginal to draw: its integral diverges."""
    if belief.is_proper or data.shape == "scalar":
        return densities.curve(belief, shown)
    return densities.Curve(belief, np.empty(0), np.empty(0), 0, np.nan)


def _key(plot: Plot, improper: bool) -> None:
    """Empty marks that explain the line styles in the legend."""
    plot.line([], [], INK, "prior", "dash", 1.5)
    plot.line([], [], INK, "posterior")
    if improper:
        plot.line([], [], INK, "improper (any height)", "dot", 1.5)


def contour_plot(scenario: Scenario, posteriors: Posteriors) -> Plot:
    """Outlines on the (μ, σ) plane or on the triangle."""
    data, mass, chosen = scenario.data, MASS.of(scenario), selected(scenario)
    before = [joint.outlines(prior.belief, (mass,)) for prior in scenario.priors]
    after = [joint.outlines(belief, (mass,)) for belief in posteriors]
    mle = np.empty((0, 2)) if data.mle() is None else joint.flat([data.mle()])
    title = f"Smallest {percent(mass)} regions"
    alt = f"The smallest regions that hold {percent(mass)} of each prior and posterior, after {data.describe()}."
    if data.shape == "simplex":
        plot = joint.triangle(alt, data.categories, title)
    else:
        zoom = ZOOM.of(scenario)
        framed = [after[chosen]] if zoom == "selected" else [*after, mle, *(before if zoom == "full" else [])]
        across, up = _axes(data.theta, np.concatenate(framed))
        plot = Plot(alt, across, up, title)
    inner = joint.outlines(posteriors[chosen], (mass / 4, mass / 2, 3 * mass / 4))
    plot.line(inner[:, 0], inner[:, 1], COLOURS[chosen], width=1, opacity=0.6)
    for i, (prior, posterior) in enumerate(zip(before, after, strict=True)):
        plot.line(prior[:, 0], prior[:, 1], COLOURS[i], dash="dash", width=1.5, opacity=0.85)
        plot.line(
            posterior[:, 0],
            posterior[:, 1],
            COLOURS[i],
            legend(scenario, i),
            width=3.5 if i == chosen else 2.2,
        )
    tops = {
        LETTERS[i]: line[np.nanargmax(line[:, 1])] for i, line in enumerate(after) if np.isfinite(line).any()
    }
    tops = {k: at for k, at in tops.items() if plot.x.low <= at[0] <= plot.x.high and at[1] <= plot.y.high}
    plot.labels([at[0] for at in tops.values()], [at[1] for at in tops.values()], [*tops])
    plot.points(mle[:, 0], mle[:, 1], INK, "MLE", "diamond")
    return plot


def _axes(params: Sequence[bc.Param], points: np.ndarray) -> list[Axis]:
    points = points[np.isfinite(points).all(axis=1)]
    axes = []
    for param, values in zip(params, points.T, strict=True):
        low, high = (float(values.min()), float(values.max())) if len(values) > 1 else param.usual
        low, high = widen(low - (high - low) / 6, high + (high - low) / 6)
        axes.append(Axis(param.title, max(low, param.low), high))
    return axes


def interval_plot(scenario: Scenario, posteriors: Posteriors) -> Plot:
    """Every category's marginal under every prior, as a mean with its equal-tailed interval."""
    data, mass, count = scenario.data, MASS.of(scenario), len(posteriors)
    rows = range(len(data.categories))
    found = [
        [
            (row, each.mean(), *each.interval(mass))
            for row in rows
            if (each := marginal(belief, row)).is_proper
        ]
        for belief in posteriors
        if belief is not None
    ]
    right = widen(0, max((entry[3] for entries in found for entry in entries), default=1))[1]
    names = {
        float(-row): name if len(name) <= 12 else name[:11] + "…" for row, name in enumerate(data.categories)
    }
    alt = f"The posterior mean and {percent(mass)} interval of each category's probability, after {data.describe()}."
    axes = Axis("Probability", 0, min(1, right)), Axis("", 0.4 - len(rows), 0.6, ticks=names)
    plot = Plot(alt, *axes, f"Means and {percent(mass)} intervals")
    for i, entries in enumerate(found):
        row, mean, low, high = np.reshape(entries, (-1, 4)).T
        y = -row - 0.7 * (i - (count - 1) / 2) / count
        plot.line(
            joined(list(np.column_stack((low, high)))),
            joined(list(np.column_stack((y, y)))),
            COLOURS[i],
            width=1.5,
        )
        plot.points(mean, y, COLOURS[i], size=5)
    mle = data.mle() or ()
    plot.points(mle, [-row for row in range(len(mle))], INK, "MLE", "diamond-open", 8)
    return plot
