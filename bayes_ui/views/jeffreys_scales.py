"""One belief, and the information, on two scales."""

import math

import numpy as np

import bayes_core as bc
from bayes_core.invariance import Route, information, log_rule, updated
from bayes_core.scales import Function
from bayes_ui import densities, shared
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, from_log, number, percent, short
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, ceiling, joined
from bayes_ui.scenario import Scenario
from bayes_ui.shared import chance
from bayes_ui.views import jeffreys_plots as plots
from bayes_ui.views.jeffreys_setting import (
    BANDS,
    BELIEF,
    BELIEFS,
    NORMALISED,
    SLIP,
    Setting,
    belief,
    coordinate,
    rule,
)
from bayes_ui.views.jeffreys_working import kernel, plain

WRONG = "#E5484D"


def unnormalised(scenario: Scenario, shown: bc.ScalarBelief) -> bool:
    """Whether a rule's formula is drawn as it is written, with no constant in front."""
    return bool(rule(scenario)) and not (NORMALISED.of(scenario) and shown.is_proper)


def _log_heights(
    scenario: Scenario, setting: Setting, shown: bc.ScalarBelief, at: np.ndarray
) -> list[Function]:
    """On the old scale, and on the new."""
    raw = unnormalised(scenario, shown)
    # An improper belief of the user's has no height of its own, so it gets 1 at its highest.
    shift = 0 if raw or shown.is_proper else max(shown.log_kernel(at).max(), -1e300)

    def old(theta: np.ndarray) -> np.ndarray:
        own = log_rule(setting.data, rule(scenario), theta) if raw else shown.log_kernel(theta)
        return np.asarray(own - shift)

    return [old, lambda theta: setting.scale.carry(old, theta) - raw * math.log(setting.scale.constant)]


def two_scales(scenario: Scenario, setting: Setting) -> Frame:
    shown, name, index = belief(scenario, setting), rule(scenario), shared.selected(scenario)
    window = plots.window(setting, [shown])
    old, new = plots.sides(setting, [shown], window)
    cuts = plots.edges(setting, shown, int(BANDS.of(scenario)), window)
    heights = _log_heights(scenario, setting, shown, plots.inside(setting, cuts))
    label = BELIEFS[name] if name else f"{BELIEF.of(scenario).capitalize()} {shared.tag(scenario, index)}"
    label += "" if shown.is_proper else " (improper)"
    drawn = []
    for side, height, symbol in zip((old, new), heights, (setting.old, setting.new), strict=True):
        curve = side.curve(shown, height)
        formula = plain(setting, kernel(setting, name, side is new, side is new)) if name else ""
        title = f"π({symbol}) ∝ {formula}" if name else f"As a belief about {symbol}"
        if side is new and setting.scale.general:
            title += f", where {plain(setting, setting.scale.equation)}"
        middle = short(float(side.place(cuts[len(cuts) // 2])), side.axis.high - side.axis.low)
        alt = f"{label} on the {symbol} scale, in {len(cuts) - 1} bands; band {len(cuts) // 2} ends at {middle}."
        up = "density" if shown.is_proper and not unnormalised(scenario, shown) else "height (unnormalised)"
        slips = [side.curve(shown, heights[0])] if side is new and SLIP.of(scenario) else []
        plot = side.plot(alt, title, [curve, *(s for s in slips if s.peak < 4 * curve.peak)], up)
        plots.draw_bands(plot, side, curve, cuts, setting.marker)
        colour = INK if name else COLOURS[index]
        dash = "dot" if not shown.is_proper else "dash" if BELIEF.of(scenario) == "prior" else "solid"
        plot.line(curve.x, curve.y, colour, label, dash)
        _draw_atoms(plot, side, shown, colour)
        for slip in slips:
            plot.line(slip.x, slip.y, WRONG, "without the Jacobian (wrong)", "dashdot")
        side.mark(plot, setting.marker, f"π({{}}) = {_height(setting, height)}")
        densities.mark_overflow(plot, [curve])
        drawn.append(plot)
    sentences = _sentences(scenario, setting, shown)
    table = _table(scenario, setting, shown, heights)
    return Frame(drawn, sentences, [table])


def _draw_atoms(plot: Plot, side: plots.Side, shown: bc.ScalarBelief, colour: str) -> None:
    if shown.atoms():
        plot.has_probabilities = True
        values, chances = np.transpose(shown.atoms())
        x = side.place(values)
        plot.line(joined(list(np.column_stack((x, x)))), joined([(0, c) for c in chances]), colour, side=True)
        seen = (plot.x.low <= x) & (x <= plot.x.high)
        plot.points(x[seen], chances[seen], colour, side=True)


def _table(scenario: Scenario, setting: Setting, shown: bc.ScalarBelief, heights: list[Function]) -> Table:
    at, scale = setting.marker, setting.scale
    below = chance(shown, -math.inf, at) if shown.is_proper else NONE
    median, *quartiles = shown.ppf([0.5, 0.25, 0.75]) if shown.is_proper else [math.nan] * 3

    def row(name: str, place: Function, height: Function, *rest: str) -> Row:
        return Row(
            [name, short(float(place(at)), _width(place, quartiles), 4), _height(setting, height), *rest]
        )

    def middle(place: Function) -> str:
        return number(float(place(median)), _width(place, quartiles)) if shown.is_proper else NONE

    rows = [
        row(f"Scale of {setting.old}", np.asarray, heights[0], below, middle(np.asarray)),
        row(f"Scale of {setting.new}", scale.to, heights[1], below, middle(scale.to)),
    ]
    if SLIP.of(scenario):
        rows.append(row("Without the Jacobian", scale.to, heights[0], NONE, NONE))
    return Table("The same belief on two scales", ["Scale", "At", "Height", setting.question, "Median"], rows)


def _height(setting: Setting, log_height: Function) -> str:
    return from_log(float(log_height(setting.marker))) if setting.scale.holds(setting.marker) else NONE


def _width(place: Function, quartiles: list[float]) -> float:
    """How far apart the quartiles lie, which sets the digits that are worth printing."""
    if math.isnan(quartiles[0]):
        return 0.0
    first, last = map(float, place(quartiles))
    return abs(last - first)


def _sentences(scenario: Scenario, setting: Setting, shown: bc.ScalarBelief) -> list[str]:
    share, name = percent(1 / BANDS.of(scenario)), rule(scenario)
    if not shown.is_proper:
        said = "This belief is improper: its area is infinite. The bands share out equally the part that they cover."
    elif shown.atoms():
        said = "A point mass moves to its new place and keeps its probability; only a density is reshaped."
    else:
        said = f"Each band holds {share} of the probability on both scales: where a band is squeezed, it grows taller."
    if SLIP.of(scenario):
        slip = "Without the Jacobian the heights are copied and the widths are not, so no band keeps its area"
        if np.ptp(setting.scale.log_stretch(np.array([0.3, 0.6]))) == 0:
            slip = "This scale stretches every band alike, so the slip costs only a constant factor"
        elif name and shown.is_proper and not _slip_is_proper(setting, name):
            slip += ", and the whole area is infinite"
        return [said, f"{slip}."]
    if unnormalised(scenario, shown) and setting.scale.constant != 1:
        return [said, f"The Jacobian's constant factor, {setting.scale.constant:g}, is left out."]
    return [said]


def _slip_is_proper(setting: Setting, name: str) -> bool:
    data = setting.data.empty()
    return updated(data, lambda at: log_rule(data, name, at) - setting.scale.log_stretch(at)).is_proper


def script(scenario: Scenario, setting: Setting) -> str:
    name, shown = rule(scenario), belief(scenario, setting)
    source = f"model.presets()[{name!r}]" if name else f"priors[{shared.selected(scenario)}][1]"
    source += ".update(data)" * (BELIEF.of(scenario) == "posterior")
    source += f".marginal({coordinate(scenario)})" * (not name and scenario.data.shape != "scalar")
    lines = [f"belief = {source}"]
    underflows = shown.is_proper and shown.logpdf(setting.marker) < -400
    if setting.scale.holds(setting.marker) and (name or shown.is_proper) and not underflows:
        raw = unnormalised(scenario, shown)
        lines += [
            f"log_height = log_rule(model, {name!r}, at)" if raw else "log_height = belief.logpdf(at)",
            'print("  height", exp(log_height))',
            f'print("  on the new scale", exp(log_height + scale.log_stretch(at)){" / scale.constant" * raw})',
        ]
    if shown.is_proper:
        lines += [
            'print("  probability", belief.cdf(at))',
            'print("  medians", belief.median(), scale.to(belief.median()))',
        ]
    return "\n".join([*lines, ""])


def informations(setting: Setting) -> Frame:
    data, scale, at = setting.data.empty(), setting.scale, setting.marker
    prior = Route(data, scale, "jeffreys", rule_first=True).belief
    old, new = plots.sides(setting, [prior], plots.window(setting, [prior]))
    measures: list[Function] = [data.fisher, lambda theta: information(data, scale, theta)]
    drawn, rows = [], []
    for side, measure, symbol in zip((old, new), measures, (setting.old, setting.new), strict=True):
        root = side.curve(prior, _log_root(measure))
        here = float(measure(at)) if side is old or scale.holds(at) else math.nan
        place = float(side.place(at))
        alt = f"The Fisher information about {symbol} and its root. At {short(place)} it is {short(here)}."
        typical = float(np.interp((side.axis.low + side.axis.high) / 2, root.x, root.y)) ** 2
        up = Axis("per observation", 0, ceiling(1.08 * max(root.peak, 2 * typical)))
        plot = Plot(alt, side.axis, up, f"Information about {symbol}")
        plot.band(root.x, 0, root.y, GREY, opacity=0.18)
        plot.line(root.x, np.minimum(root.y, 1e150) ** 2, COLOURS[7], "Fisher information I", "dashdot")
        name = "√I, the Jeffreys prior" + ("" if prior.is_proper else " (improper)")
        plot.line(root.x, root.y, INK, name, "solid" if prior.is_proper else "dot")
        side.mark(plot, at)
        densities.mark_overflow(plot, [root])
        drawn.append(plot)
        rows.append(Row([f"Scale of {symbol}", number(place), number(here), number(here**0.5)]))
    said = [
        "The information is high where one observation tells neighbouring values apart easily.",
        "Jeffreys' rule puts the prior there, in proportion to √I, so that values which are equally hard to tell "
        "apart get equal weight.",
    ]
    return Frame(drawn, said, [Table("Information", ["Scale", "At", "Information I", "√I"], rows)])


def _log_root(measure: Function) -> Function:
    return lambda theta: np.log(measure(theta)) / 2
