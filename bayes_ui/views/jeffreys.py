"""Does "I know nothing" depend on how I measure it? Jeffreys' rule and the flat prior under a change of scale."""

from collections.abc import Sequence
from dataclasses import replace

from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, View
from bayes_ui.panels.data import data_panel, model_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import Scenario
from bayes_ui.views import jeffreys_scales, jeffreys_working
from bayes_ui.views.jeffreys_routes import two_routes
from bayes_ui.views.jeffreys_setting import (
    BANDS,
    BELIEF,
    EXPONENT,
    MARKER,
    NORMALISED,
    OPTIONS,
    SCALE,
    SLIP,
    TAB,
    Setting,
    coordinate,
    rule,
)


def draw(scenario: Scenario) -> Frame:
    setting, tab = Setting.of(scenario), TAB.of(scenario)
    try:
        if tab == "scales":
            frame = jeffreys_scales.two_scales(scenario, setting)
        elif tab == "information":
            frame = jeffreys_scales.informations(setting)
        else:
            frame = two_routes(setting, setting.data if tab == "posteriors" else setting.data.empty())
    except ValueError as reason:  # data that the prior rules out, or a scale that floats cannot hold
        frame = Frame(sentences=[str(reason)])
    return replace(frame, sentences=[*filter(None, [setting.caveat]), *frame.sentences])


def panel(scenario: Scenario) -> Sequence[Control]:
    setting, banded = Setting.of(scenario), TAB.of(scenario) == "scales"
    updated = TAB.of(scenario) == "posteriors" or (banded and BELIEF.of(scenario) == "posterior")
    about = shared.component_control(scenario) if scenario.data.shape == "simplex" else []
    own = [
        SCALE.control(scenario),
        *([EXPONENT.slider(scenario)] if setting.scale.general else []),
        MARKER.slider(scenario, span=setting.usual),
    ]
    if banded:
        own += [BELIEF.control(scenario), BANDS.slider(scenario), SLIP.control(scenario)]
        if rule(scenario) and setting.data.presets()[rule(scenario)].is_proper:
            own.append(NORMALISED.control(scenario))
    if setting.old == "q":
        story = "Here the chance of a success is called q."
        if setting.new == "p":
            story += " If a success needs m parts to work, each with chance p, then q = pᵐ."
        own.append(controls.note("symbols", story))
    return [
        controls.bar(TAB.control(scenario, tabs=True), *about),
        controls.group("change", "Change of scale", own),
        data_panel(scenario) if updated else model_panel(scenario),
        *([] if rule(scenario) or not banded else [priors_panel(scenario)]),
    ]


def script(scenario: Scenario) -> str:
    setting, tab, index = Setting.of(scenario), TAB.of(scenario), coordinate(scenario)
    opening = f"""\
from math import exp

from bayes_core.invariance import Route, information, log_rule
from bayes_core.scales import scales

model, _ = data.reduced({index})
scale = scales(model, {EXPONENT.of(scenario)})[{SCALE.of(scenario)!r}]
at = {setting.marker!r}
"""
    if not draw(scenario).tables:
        return opening
    if tab == "information":
        moved = '\nprint("  on the new scale", information(model, scale, at))' * bool(
            setting.scale.holds(setting.marker)
        )
        return f'{opening}print("  information", model.fisher(at)){moved}\n'
    if tab != "scales":
        return f"""{opening}\
for rule in ("jeffreys", "uniform"):
    for rule_first in (True, False):
        belief = Route({"model" if tab == "posteriors" else "model.empty()"}, scale, rule, rule_first).belief
        print(rule, "rule first" if rule_first else "scale first", belief)
        if belief.is_proper:
            print("  probability, median, mean", belief.cdf(at), belief.median(), belief.mean())
"""
    return opening + jeffreys_scales.script(scenario, setting)


VIEW = View(
    "jeffreys",
    draw,
    panel,
    jeffreys_working.working,
    script,
    options=OPTIONS,
    terms=("Jeffreys prior", "Fisher information", "Jacobian", "Invariance", "Improper"),
)
