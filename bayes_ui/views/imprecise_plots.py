"""What a set of posteriors means: its envelope of densities, its band of CDFs, and how its imprecision falls."""

import math
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_core.sets import summaries
from bayes_ui import densities, shared
from bayes_ui.numerals import short
from bayes_ui.options import Choice
from bayes_ui.plot import COLOURS, GREY, HEADROOM, INK, Axis, Plot, ceiling, joined
from bayes_ui.views.imprecise_plane import SET_COLOUR
from bayes_ui.views.imprecise_set import Setting

SHOW = Choice("imprecise", "density", "Show", {"density": "Densities", "cdf": "CDFs"})
POINTS = 100


def _examples(after: bc.PriorSet) -> dict[bc.ScalarBelief, list[float]]:
    """A few proper members: the corners and the centre, and more along a set that is only a line."""
    ring = np.eye(len(after.corners))[after.outline]
    inner = [[0.75, 0.25], [0.5, 0.5], [0.25, 0.75]] @ ring if len(ring) == 2 else ring.mean(axis=0)[None]
    points = after.points(np.vstack((ring, inner))).tolist()
    return {belief: point for point in points if (belief := after.family.belief(*point)).is_proper}


def envelope_plot(setting: Setting, before: bc.PriorSet, after: bc.PriorSet) -> Plot:
    data, single, plane = setting.data, setting.single, setting.plane
    param = setting.scenario.data.marginal_params[shared.component(setting.scenario)]
    members, mle = _examples(after), data.mle()
    posteriors = [] if single is None else [shared.posterior(setting.members[single], data)]
    alone = [each for each in posteriors if isinstance(each, bc.ScalarBelief) and each.is_proper]
    low, high = shown = densities.window(param, [*members, *alone], marks=[mle])
    curves = [densities.curve(belief, shown) for belief in (*members, *alone)]
    # The formulas hold strictly inside the support.
    first, last = (end + side * 1e-9 * (high - low) for end, side in ((low, 1), (high, -1)))
    inside = max(first, math.nextafter(low, high)), min(last, math.nextafter(high, low))
    knots = np.sort(np.concatenate([each.x for each in curves[: len(members)]]))
    x = np.unique(np.append(knots[np.linspace(0, len(knots) - 1, POINTS).astype(int)], shown).clip(*inside))
    if SHOW.of(setting.scenario) == "density":
        lower, upper = summaries.density_band(after, x)
        away = abs(x - (low + high) / 2) < 0.48 * (high - low)
        peak = max(upper[away].max(initial=0), *(each.peak for each in curves))
        alt = f"The lowest and highest posterior density at each {param.symbol}; the highest reaches {short(peak)}."
        plot = Plot(
            alt,
            Axis(param.title, *shown),
            Axis("density", 0, ceiling(1.08 * peak)),
            "Every posterior density",
        )
        lines = [(each.x, each.y) for each in curves]
        densities.mark_overflow(plot, curves)
    else:
        lower, upper = summaries.cdf_band(after, x)
        alt = f"The lowest and highest posterior CDF, at most {short(float((upper - lower).max()))} apart."
        axis = Axis(f"P({param.symbol} ≤ x)", 0, HEADROOM, ticks={q / 4: short(q / 4) for q in range(5)})
        plot = Plot(alt, Axis(param.title, *shown), axis, "Every posterior CDF")
        band = summaries.cdf_band(before, x) if before.has_proper else np.empty((2, 0))
        plot.line(
            joined([x[: band.shape[1]]] * 2),
            joined(list(band)),
            SET_COLOUR,
            dash="dash",
            width=1.5,
            opacity=0.7,
        )
        starts = [np.array(plane.point(setting.members[single or 0])) + after.shift for _ in alone]
        points = np.array([*members.values(), *starts])
        lines = [(x, y) for y in plane.cdf(points, x[None])]
    start, end = np.clip(shared.RANGE.of(setting.scenario), low, high)
    plot.shape([start, start, end, end], [0, 2, 2, 0], COLOURS[5], "chosen range", 0.13, side=True)
    plot.band(x, lower, upper, SET_COLOUR, opacity=0.25)
    own, others = lines[len(members) :], lines[: len(members)]
    plot.line(
        joined([xs for xs, _ in others]), joined([ys for _, ys in others]), SET_COLOUR, width=1, opacity=0.6
    )
    plot.line(joined([x, x]), joined([lower, upper]), SET_COLOUR)
    if single is not None:
        name = shared.legend(setting.scenario, single) + " alone"
        plot.line(
            joined([xs for xs, _ in own]), joined([ys for _, ys in own]), COLOURS[single], name, width=2
        )
    plot.rule(mle, "" if mle is None else f"MLE {short(mle, high - low)}")
    return plot


@lru_cache(maxsize=64)
def _widths(before: bc.PriorSet, unit: tuple[float, ...], amounts: tuple[float, ...]) -> Array:
    lower, upper = summaries.mean_band(before, np.outer(amounts, unit))
    return np.asarray(upper - lower)


def widths(setting: Setting, before: bc.PriorSet, mean: float | None, amounts: Array) -> Array:
    """Upper minus lower posterior mean, after each amount of data with this mean."""
    if mean is None:
        return amounts * np.nan
    return _widths(before, tuple(setting.worth(mean, 1.0)), tuple(amounts))


def centre(before: bc.PriorSet) -> float | None:
    """The mean of the prior in the middle of the set."""
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = float(summaries.plane(before).mean(before.start.mean(axis=0)[None])[0])
    return mean if math.isfinite(mean) else None


def imprecision_plot(setting: Setting, before: bc.PriorSet) -> Plot:
    data, mle, middle = setting.data, setting.data.mle(), centre(before)
    sizes = [data.amount or 1, *(data.strength(p) for p in before.priors if setting.plane.conjugate)]
    first = math.floor(math.log10(min(data.amount or 1, 1)))
    last = math.ceil(math.log10(10 * max(*sizes, 10.0**first * 10)))
    amounts = np.logspace(first, last, 49 if setting.plane.conjugate else 9)
    like, agreeing = (widths(setting, before, mean, amounts) for mean in (mle, middle))
    top = ceiling(1.08 * np.fmax.reduce([*like, *agreeing, 0]))
    now = (
        ""
        if mle is None
        else f" It is now {short(widths(setting, before, mle, np.array([data.amount]))[0])}."
    )
    axes = Axis(data.unit.title, 10.0**first, 10.0**last, log=True), Axis("upper − lower mean", 0, top)
    alt = f"How far apart the lower and upper posterior means lie as the data grow.{now}"
    plot = Plot(alt, *axes, "Imprecision: such data (solid), agreeing data (dash-dot)", below=True)
    plot.line(amounts, like, SET_COLOUR)
    plot.line(amounts, agreeing, GREY, dash="dashdot", width=2)
    plot.rule(data.amount or None, "now", INK)
    return plot
