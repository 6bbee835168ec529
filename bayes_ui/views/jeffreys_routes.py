"""Both routes for both rules, before or after the data."""

import math
from dataclasses import replace

import numpy as np

import bayes_core as bc
from bayes_core.invariance import RULES, Route
from bayes_ui import densities
from bayes_ui.densities import Curve
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, number, short
from bayes_ui.plot import COLOURS, Plot
from bayes_ui.shared import chance
from bayes_ui.views import jeffreys_plots as plots
from bayes_ui.views.jeffreys_setting import Setting

NAMES = {"jeffreys": "Jeffreys", "uniform": "Flat"}


def two_routes(setting: Setting, data: bc.ScalarModel) -> Frame:
    pairs = {rule: [Route(data, setting.scale, rule, first) for first in (True, False)] for rule in RULES}
    beliefs = [route.belief for pair in pairs.values() for route in pair]
    sizing = beliefs[:1] if data.is_empty else [*dict.fromkeys(beliefs)]
    side = plots.sides(setting, sizing, plots.window(setting, sizing), zoom=not data.is_empty)[1]
    drawn = [_plot(setting, side, *pair) for pair in pairs.values()]
    rows = [_row(setting, route) for pair in pairs.values() for route in pair]
    old, kind = setting.old, "Prior" if data.is_empty else "Posterior"
    columns = ["Route", f"{kind} for {old}", setting.question, f"Median of {old}", f"Mean of {old}"]
    said = [_verdict(setting, *pair) for pair in pairs.values()]
    return Frame(drawn, said, [Table("The same question by each route", columns, rows)])


def _curves(side: plots.Side, routes: tuple[Route, Route]) -> list[Curve]:
    """An improper curve has no height of its own, so it is made as tall as the other."""

    def curve(route: Route) -> Curve:
        logs = route.log_density(side.thetas)
        return side.curve(route.belief, lambda _: logs if route.belief.is_proper else logs - logs.max())

    curves = [curve(route) for route in routes]
    peak = max((each.peak for each in curves if each.belief.is_proper), default=1)
    return [
        each
        if each.belief.is_proper or not each.peak
        else replace(each, y=each.y * (peak / each.peak), peak=peak)
        for each in curves
    ]


def _plot(setting: Setting, side: plots.Side, first: Route, second: Route) -> Plot:
    curves, name = _curves(side, (first, second)), NAMES[first.rule]
    improper = [str(number) for number, each in enumerate(curves, 1) if not each.belief.is_proper]
    remark = ["", f" (route {''.join(improper)} is improper)", " (both improper)"][len(improper)]
    title = f"{name}: the routes {'agree' if _agree(first, second) else 'differ'}{remark}"
    peaks = " and ".join(short(each.peak_at, side.axis.high - side.axis.low) for each in curves)
    up = "height (arbitrary)" if len(improper) == 2 else "density"
    plot = side.plot(f"{title}. They are highest near {setting.new} = {peaks}.", title, curves, up)
    plot.line(
        curves[0].x,
        curves[0].y,
        COLOURS[5],
        "route 1: apply the rule, then change scale",
        width=7,
        opacity=0.7,
    )
    plot.line(curves[1].x, curves[1].y, COLOURS[3], "route 2: change scale, then apply the rule", "dash")
    side.mark(plot, setting.marker)
    densities.mark_overflow(plot, curves)
    return plot


def _agree(first: Route, second: Route) -> bool:
    """Whether the two priors are proportional."""
    at = np.array([0.1, 0.5, 0.7])
    return bool(np.ptp(first.log_prior(at) - second.log_prior(at)) < 1e-5)


def _row(setting: Setting, route: Route) -> Row:
    name, belief = f"{NAMES[route.rule]}, route {2 - route.rule_first}", route.belief
    if not belief.is_proper:
        return Row([name, "improper", NONE, NONE, NONE])
    summaries = [number(value, belief.std()) for value in (belief.median(), belief.mean())]
    return Row([name, str(belief), chance(belief, -math.inf, setting.marker), *summaries])


def _verdict(setting: Setting, first: Route, second: Route) -> str:
    data, old, new = first.data, setting.old, setting.new
    who = "Jeffreys' rule" if first.rule == "jeffreys" else "“Flat”"
    chances = [
        chance(route.belief, -math.inf, setting.marker, as_percent=True) if route.belief.is_proper else ""
        for route in (first, second)
    ]
    after = "" if data.is_empty else f"After {data.describe()}, "
    if _agree(first, second):
        if first.rule != "jeffreys":
            return "The routes for “flat” agree too, but only because this scale stretches every value alike."
        if not chances[0]:
            return f"{after}{who} gives the same improper curve by both routes."
        return f"{after}{who} gives {setting.question} {'= ' * chances[0][0].isdigit()}{chances[0]} by both routes."
    if not all(chances):
        return f"The routes for “flat” differ: flat in {old} and flat in {new} are different beliefs."
    return f"{who} gives {chances[0]} if it means flat in {old}, and {chances[1]} if flat in {new}."
