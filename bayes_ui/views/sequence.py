"""How does belief change, one observation at a time?"""

from collections.abc import Sequence
from dataclasses import replace

from bayes_core.working import working
from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, View, Working
from bayes_ui.options import Choice
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import Scenario
from bayes_ui.shared import beliefs, component, selected
from bayes_ui.source import code
from bayes_ui.views import (
    sequence_agreement,
    sequence_beliefs,
    sequence_factor,
    sequence_paths,
    sequence_steps,
)
from bayes_ui.views.sequence_agreement import TOLERANCE
from bayes_ui.views.sequence_factor import POINT, THRESHOLD
from bayes_ui.views.sequence_paths import LOG_N
from bayes_ui.views.sequence_run import position, run_of

_TABS = {
    "update": ("Update", sequence_beliefs.update),
    "stacked": ("Stacked", sequence_beliefs.stack),
    "estimate": ("Estimate", sequence_paths.estimate),
    "factor": ("Bayes factor", sequence_factor.factor),
    "agreement": ("Agreement", sequence_agreement.agreement),
}
TAB = Choice("sequence", "update", "Show", {key: label for key, (label, _) in _TABS.items()})

_FORMULAS = {
    "factor": (
        "Each observation multiplies the Bayes factor by a ratio of two predictions",
        r"\mathrm{BF}_n = \mathrm{BF}_{n-1} \, \frac{p_1(y_n \mid y_{<n})}{p_0(y_n \mid y_{<n})}",
    ),
    "agreement": (
        "The total variation distance: the largest gap between two probabilities of the same set",
        r"d = \max_S |P(S) - Q(S)| = \tfrac12 \int |p - q|",
    ),
}


def draw(scenario: Scenario) -> Frame:
    frame = _TABS[TAB.of(scenario)][1](scenario)
    return replace(frame, sentences=[*frame.sentences, *sequence_steps.asides(scenario)])


def panel(scenario: Scenario) -> Sequence[Control]:
    tab = TAB.of(scenario)
    more = (
        shared.region_controls(scenario)
        if tab in ("update", "estimate") or sequence_steps.is_game(scenario)
        else []
    )
    more += [] if tab in ("update", "stacked") else [LOG_N.control(scenario)]
    own = []
    if tab == "estimate":
        own = [controls.group("chance", "", shared.range_controls(scenario, optional=True))]
    elif tab == "factor":
        own = [sequence_factor.factor_controls(scenario)]
    elif tab == "agreement":
        own = [controls.group("agree", "When does the prior stop mattering?", [TOLERANCE.slider(scenario)])]
    return [
        controls.bar(TAB.control(scenario, tabs=True), *shared.component_control(scenario)),
        sequence_steps.steps_panel(scenario),
        *own,
        data_panel(scenario),
        priors_panel(scenario),
        *shared.more_options(more),
    ]


def steps(scenario: Scenario) -> Working:
    """The latest step of the selected prior, which starts from the posterior before it."""
    run, n, before = run_of(scenario), position(scenario), sequence_steps.previous(scenario)
    prior = beliefs(scenario)[selected(scenario)]
    rule = (
        "Today's posterior is tomorrow's prior. A product is the same in any order, so the end is too",
        r"\pi(\theta \mid y_{\le n}) \propto \pi(\theta \mid y_{<n}) \, p(y_n \mid \theta)",
    )
    start = run.posterior(prior, before)
    latest = working(start, run.stream.between(before, n)) if start else working(prior, run.totals(n))
    own = [_FORMULAS[TAB.of(scenario)]] if TAB.of(scenario) in _FORMULAS else []
    return [*own, rule, *latest[:-1]]  # the last step is about repeating an experiment


def script(scenario: Scenario) -> str:
    tab, n, run = TAB.of(scenario), position(scenario), run_of(scenario)
    about = "" if scenario.data.shape == "scalar" else f".marginal({component(scenario)})"
    seen = f"seen = {code(run.totals(n))}  # the first {n} of {run.size} observations\n"
    if tab == "factor":
        return seen + sequence_factor.script(scenario)
    if tab == "agreement":
        return seen + sequence_agreement.script(scenario, about)
    region = "hdi" if shared.INTERVAL.of(scenario) == "hdi" else "interval"
    lines = (
        ['print("has the posterior", posterior)']
        if tab == "stacked"
        else [
            f'print("  {region}", posterior.{region}({shared.MASS.of(scenario)}))',
            *[f'print("  range", posterior.probability{shared.RANGE.of(scenario)})']
            * shared.RANGE.given(scenario),
            'print("  mean", posterior.mean())',
        ]
    )
    body = "\n        ".join(lines)
    return f"""{seen}\
for name, prior in priors:
    print(name)
    try:
        posterior = prior.update(seen){about}
        {body}
    except ValueError as reason:
        print(reason)
"""


VIEW = View(
    "sequence",
    draw,
    panel,
    steps,
    script,
    options=(TAB, *sequence_steps.OPTIONS, LOG_N, THRESHOLD, POINT, TOLERANCE),
    terms=(
        *("Prior", "Likelihood", "Posterior", "Sequential updating", "MLE", "Credible interval"),
        *("Bayes factor", "Point null", "Total variation", "Improper"),
    ),
)
