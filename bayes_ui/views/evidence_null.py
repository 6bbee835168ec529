"""A prior against a point null: the Savage–Dickey picture, the support interval, and the prior's strength."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_ui import controls, densities, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, bracket, from_log, number, short, widen
from bayes_ui.options import Number
from bayes_ui.plot import COLOURS, GREY, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import component, legend, marginal, selected
from bayes_ui.views.evidence_rivals import IMPROPER, factor, factor_title, verdict

MULTIPLES = (0.01, 0.1, 1, 10, 100)  # of a prior's strength, for the table


def _middle(scenario: Scenario) -> float:
    data = scenario.data
    return 1 / len(data.theta) if data.shape == "simplex" else sum(_param(scenario).usual) / 2


NULL = Number("null", _middle, bc.Param("null", "Null value", "", -1e15, 1e15, (0, 1)))
SUPPORT = Number("support", 1, bc.Param("support", "By a factor of", "", 1e-6, 1e6, (0.1, 100)))


def _param(scenario: Scenario) -> bc.Param:
    return scenario.data.marginal_params[component(scenario)]


def null(scenario: Scenario) -> float:
    param = _param(scenario)
    return min(max(NULL.of(scenario), param.low), param.high)


def null_slider(scenario: Scenario) -> Control:
    param = _param(scenario)
    param = replace(param, label="Null value of", low=max(param.low, -1e15), high=min(param.high, 1e15))
    span = shared.usual(scenario, component(scenario))
    return controls.slider(NULL.key, param, null(scenario), lambda v: NULL.set(scenario, v), span=span)


def hypothesis(scenario: Scenario) -> str:
    return f"{_param(scenario).symbol} = {short(null(scenario), digits=13 if NULL.given(scenario) else 4)}"


@lru_cache(maxsize=1024)
def log_factor(prior: bc.Belief, data: bc.Model, value: float, index: int) -> float:
    """ln BF₁₀, where 1 is the prior and 0 the null. It is nan if both rule the data out."""
    try:
        return 0.0 - float(bc.log_savage_dickey(prior, data, value, index))
    except ValueError:
        if shared.posterior(prior, data) is not None:
            raise
        return -math.inf if data.log_likelihood(value) > -math.inf else math.nan


@lru_cache(maxsize=128)
def _support(prior: bc.Belief, data: bc.Model, level: float, index: int) -> tuple[densities.Window, ...]:
    return bc.support_interval(prior, data, level, index)


def density_frame(scenario: Scenario) -> Frame:
    data, index, chosen, value = scenario.data, component(scenario), selected(scenario), null(scenario)
    columns = ["Prior", "Prior density", "Posterior density", factor_title(scenario), "Support interval"]
    rows = []
    for i, prior in enumerate(scenario.priors):
        cells = ["improper", NONE, NONE, NONE]
        if prior.belief.is_proper:
            cells = [NONE, NONE, factor(log_factor(prior.belief, data, value, index), scenario), NONE]
            posterior = shared.posterior(prior.belief, data)
            if posterior and not isinstance(posterior, bc.PointMass):
                cells[:2] = (
                    from_log(marginal(each, index).logpdf(value)) for each in (prior.belief, posterior)
                )
                pieces = _support(prior.belief, data, SUPPORT.of(scenario), index)
                cells[3] = " ∪ ".join(bracket(*piece) for piece in pieces) or "empty"
        rows.append(Row([prior.label, *cells], i, i == chosen))
    table = Table(f"Each prior (1) against the null {hypothesis(scenario)} (0)", columns, rows)
    belief, who = scenario.priors[chosen].belief, shared.called(scenario, chosen)
    if not belief.is_proper:
        return Frame([], [f"{shared.subject(scenario, chosen)} is improper. {IMPROPER}"], [table])
    said = verdict(who, f"the null {hypothesis(scenario)}", log_factor(belief, data, value, index))
    if (posterior := shared.posterior(belief, data)) is None:
        return Frame([], [said], [table])
    if 0 < marginal(belief, index).pdf(value) < math.inf:
        said += " That is the ratio of the heights of the two dots."
    return Frame([_density_plot(scenario, belief, posterior, said)], [said], [table])


def _density_plot(scenario: Scenario, prior: bc.Belief, posterior: bc.Belief, said: str) -> Plot:
    index, chosen, value, param = component(scenario), selected(scenario), null(scenario), _param(scenario)
    before, after, colour = marginal(prior, index), marginal(posterior, index), COLOURS[chosen]
    shown = densities.window(param, [after], [before], [value])
    curves = [densities.curve(belief, shown) for belief in (after, before)]
    alt = f"The density of prior and posterior {LETTERS[chosen]} at {hypothesis(scenario)}. {said}"
    plot = densities.density_plot(alt, param, shown, curves, legend(scenario, chosen))
    level = SUPPORT.of(scenario)
    pieces = _support(prior, scenario.data, level, index)
    densities.shade(plot, curves[0], pieces, colour, "support interval")
    densities.draw_belief(plot, curves[1], colour, "prior", prior=True)
    densities.draw_belief(plot, curves[0], colour, "posterior", width=3.5)
    plot.rule(value, "null")
    for belief, symbol in ((before, "circle-open"), (after, "circle")):
        height = float(belief.pdf(value))
        at = [value] * (height <= plot.y.high and not isinstance(belief, bc.PointMass))
        plot.points(at, [height] * len(at), symbol=symbol, size=12)
    densities.mark_overflow(plot, curves)
    return plot


@lru_cache(maxsize=1024)
def _stronger(prior: bc.Belief, data: bc.Model, multiple: float) -> bc.Belief | None:
    try:
        return bc.strengthened(prior, data, multiple)
    except ValueError:  # past the limits of the prior's family
        return None


def strength_frame(scenario: Scenario) -> Frame:
    data, index, chosen, value = scenario.data, component(scenario), selected(scenario), null(scenario)
    belief, letter, model = scenario.priors[chosen].belief, LETTERS[chosen], data.empty()
    if not belief.is_proper:
        return Frame(sentences=[f"{shared.subject(scenario, chosen)} is improper. {IMPROPER}"])

    def log(multiple: float) -> float:
        prior = _stronger(belief, model, multiple)
        return math.nan if prior is None else log_factor(prior, data, value, index)

    # A numerical evidence costs ten times as much, so it gets fewer points.
    conjugate = isinstance(belief, data.conjugate)
    multiples = np.logspace(-3, 3, 37 if conjugate else 13)
    logs = np.array([log(float(multiple)) for multiple in multiples])
    logs[abs(logs) < 1e-9] = 0  # rounding must not pick a winner
    finite = [-1.0, 1.0, *logs[np.isfinite(logs)]]
    said = verdict(shared.called(scenario, chosen), f"the null {hypothesis(scenario)}", log(1))
    if (logs > 0).any() and (logs < 0).any():
        said += " Which of them wins depends on how strong the prior is."
    elif logs[np.isfinite(logs)].any():
        said += f" {'The prior' if (logs > 0).any() else 'The null'} wins at every strength shown."
    ticks = {10.0**power: f"×{10.0**power:g}" for power in range(-3, 4)}
    across = Axis(
        f"Strength, relative to {shared.called(scenario, chosen)}", 1e-3, 1e3, log=True, ticks=ticks
    )
    room = (max(finite) - min(finite)) / 12
    up = Axis("ln BF₁₀", *widen(min(finite) - room, max(finite) + room))
    plot = Plot(
        f"The log Bayes factor as prior {letter} weakens and strengthens. {said}",
        across,
        up,
        legend(scenario, chosen),
    )
    plot.line([1e-3, 1e3], [0, 0], GREY, dash="dot", width=1.5)
    plot.line(multiples, logs, COLOURS[chosen], width=3.5)
    here = [log(1)] * math.isfinite(log(1))
    plot.points([1] * len(here), here, COLOURS[chosen], size=12)
    plot.labels([1] * len(here), here, [f"{letter}\u2002"] * len(here), "top left")
    sides = ["\u2002▲ favours the prior", "\u2002▼ favours the null"]
    plot.labels([1e-3, 1e-3], [up.high, up.low], sides, ["bottom right", "top right"])
    columns = ["Multiple", *(ticks[multiple] for multiple in MULTIPLES)]
    rows = [Row([factor_title(scenario), *(factor(log(multiple), scenario) for multiple in MULTIPLES)])]
    if conjugate:
        rows.insert(0, Row(["Strength", *(number(data.strength(belief) * m) for m in MULTIPLES)]))
    table = Table(
        f"{shared.subject(scenario, chosen)} (1) against the null {hypothesis(scenario)} (0)", columns, rows
    )
    return Frame([plot], [said], [table])
