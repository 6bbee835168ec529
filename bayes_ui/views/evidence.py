"""Which prior predicted the data best? The priors meet each other, and a point null."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bayes_core import tex
from bayes_core.evidence import WEIGHT
from bayes_ui import controls, forecasts, shared
from bayes_ui.controls import Control
from bayes_ui.forecasts import FUTURE, Target
from bayes_ui.frame import Frame, View, Working
from bayes_ui.options import Choice
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, component, selected
from bayes_ui.source import code
from bayes_ui.views import evidence_null, evidence_rivals
from bayes_ui.views.evidence_null import MULTIPLES, NULL, SUPPORT, null
from bayes_ui.views.evidence_rivals import AGAINST, SHOWN_AS, Contest, obstacle

TAB = Choice(
    "evidence",
    "odds",
    "Show",
    {"odds": "Odds", "average": "Average", "null": "Point null", "strength": "Strength"},
)
_FRAMES = {
    "odds": evidence_rivals.odds_frame,
    "average": evidence_rivals.average_frame,
    "null": evidence_null.density_frame,
    "strength": evidence_null.strength_frame,
}


def _weighs(scenario: Scenario) -> bool:
    return TAB.of(scenario) in ("odds", "average")


def draw(scenario: Scenario) -> Frame:
    if _weighs(scenario) and (reason := obstacle(scenario)):
        return Frame(sentences=[reason])
    return _FRAMES[TAB.of(scenario)](scenario)


def _weights(scenario: Scenario) -> list[Control]:
    def one(i: int) -> Control:
        param, weight = (
            replace(WEIGHT, label=f"Weight of {shared.tag(scenario, i)}"),
            scenario.priors[i].weight,
        )
        return controls.slider(f"weight.{i}", param, weight, lambda v: scenario.with_prior(i, weight=v))

    return [one(i) for i, prior in enumerate(scenario.priors) if prior.belief.is_proper]


def against_control(scenario: Scenario) -> Control:
    proper = [i for i, prior in enumerate(scenario.priors) if prior.belief.is_proper]
    choices = {"rest": "the rest", "best": "the best"} | {
        LETTERS[i]: shared.called(scenario, i) for i in proper
    }
    named = AGAINST.of(scenario) if AGAINST.of(scenario) in choices else "rest"
    return controls.choice(AGAINST.key, AGAINST.label, choices, named, lambda v: AGAINST.set(scenario, v))


def panel(scenario: Scenario) -> Sequence[Control]:
    tab = TAB.of(scenario)
    above = [against_control(scenario)] if tab == "odds" else shared.component_control(scenario)
    if _weighs(scenario):
        own = [controls.group("weights", "Prior weights", _weights(scenario))]
    else:
        own = [controls.group("point", "Point null", [evidence_null.null_slider(scenario)])]
    if tab == "null":
        own.append(
            controls.group("gain", "Shade where the density rose", [SUPPORT.slider(scenario, log=True)])
        )
    more = []
    if tab == "average":
        own.append(controls.group("prediction", "Future data", [forecasts.future_slider(scenario)]))
        more = shared.more_options([MASS.slider(scenario)])
    else:
        above = [*above, SHOWN_AS.control(scenario)]
    bar = controls.bar(TAB.control(scenario, tabs=True), *above)
    return [bar, *own, data_panel(scenario), priors_panel(scenario), *more]


def steps(scenario: Scenario) -> Working:
    working = [
        (
            "A prior's evidence is the probability that it gave to the data",
            r"m(y) = \int p(y \mid \theta)\, \pi(\theta)\, d\theta",
        )
    ]
    if not _weighs(scenario):
        return working + _null_steps(scenario)
    if TAB.of(scenario) == "average":
        return [
            *working,
            ("Bayes' rule updates the weights", r"w_i' = \frac{w_i\, m_i(y)}{\sum_j w_j\, m_j(y)}"),
            ("The averaged posterior", r"\pi(\theta \mid y) = \sum_i w_i'\, \pi_i(\theta \mid y)"),
            ("The averaged prediction", r"p(\tilde y \mid y) = \sum_i w_i'\, p_i(\tilde y \mid y)"),
        ]
    working.append(
        ("The Bayes factor of hypothesis 1 against hypothesis 0", r"\mathrm{BF}_{10} = m_1(y) / m_0(y)")
    )
    if obstacle(scenario):
        return working
    contest = Contest.of(scenario)
    j = contest.focus(scenario)
    start = float(contest.rivals.log_prior_odds(contest.against)[j])
    step = float(contest.rivals.log_factors(contest.against)[j])
    if len(contest.who) > 1 and math.isfinite(start + step):
        caption = f"{shared.tag(scenario, contest.who[j])} against {contest.opponent_of(scenario, j)}"
        caption += ": prior log odds + ln BF = posterior log odds"
        sign = "-" if step < 0 else "+"
        working.append((caption, f"{tex.num(start)} {sign} {tex.num(abs(step))} {tex.about(start + step)}"))
    return working


def _null_steps(scenario: Scenario) -> Working:
    belief, data = scenario.priors[selected(scenario)].belief, scenario.data
    log = (
        evidence_null.log_factor(belief, data, null(scenario), component(scenario))
        if belief.is_proper
        else math.nan
    )
    value = "" if math.isnan(log) else rf" \approx {tex.from_log(-log)}"
    return [
        (
            "Savage and Dickey: the Bayes factor for a point null is a ratio of densities",
            r"\mathrm{BF}_{01} = \frac{p(y \mid \theta_0)}{m(y)} = \frac{\pi(\theta_0 \mid y)}{\pi(\theta_0)}"
            + value,
        ),
        (
            "The support interval holds the values that gained at least this much",
            rf"\{{\theta : \pi(\theta \mid y) \ge {tex.num(SUPPORT.of(scenario))}\, \pi(\theta)\}}",
        ),
    ]


def script(scenario: Scenario) -> str:
    shown = {"10": "math.exp({})", "01": "math.exp(-{})", "log": "{}"}[SHOWN_AS.of(scenario)]
    start = f'''\
import math


def factor(log):
    """A Bayes factor as the page shows it. One that would overflow stays a logarithm."""
    return f"  BF {{{shown.format("log")}}}" if not abs(log) > 700 else f"ln BF {{log}}"


'''
    tab, at = TAB.of(scenario), f"{code(float(null(scenario)))}, {component(scenario)}"
    if _weighs(scenario) and (reason := obstacle(scenario)):
        return f"print({reason!r})\n"
    if _weighs(scenario):
        return start * (tab == "odds") + _rivals_script(scenario)
    if tab == "null":
        return f"""{start}\
for name, prior in priors:
    print(name)
    try:
        print(factor(-bc.log_savage_dickey(prior, data, {at})))
        if not isinstance(prior, bc.PointMass):
            print("  support", bc.support_interval(prior, data, {SUPPORT.of(scenario)}, {component(scenario)}))
    except ValueError as reason:
        print(reason)
"""
    return f"""{start}\
for multiple in {MULTIPLES}:
    print("Strength times", multiple)
    try:
        prior = bc.strengthened(priors[{selected(scenario)}][1], data, multiple)
        print(factor(-bc.log_savage_dickey(prior, data, {at})))
    except ValueError as reason:
        print(reason)
"""


def _rivals_script(scenario: Scenario) -> str:
    contest, target = Contest.of(scenario), Target.of(scenario)
    weights = [scenario.priors[i].weight for i in contest.who]
    start = f"""\
proper = [(name, prior) for name, prior in priors if prior.is_proper]
rivals = bc.Rivals([prior for _, prior in proper], data, weights={weights})
"""
    if TAB.of(scenario) == "odds":
        return f"""{start}\
for i, (name, _) in enumerate(proper):
    print(name, "has the log evidence", rivals.log_evidence[i])
    print(factor(rivals.log_factors({contest.against!r})[i]))
    weight = math.exp(rivals.log_posterior[i])
    print(f"  posterior weight {{weight}}" if weight > 1e-300 else "almost no posterior weight")
"""
    return f"""{start}\
posterior = rivals.posterior({component(scenario)})
prediction = rivals.predictive(data.future({code(FUTURE.of(scenario))}), {target.index})
for name, average, per in [("Posterior", posterior, 1), ("Prediction", prediction, {target.per!r})]:
    print(name)
    print("  interval", [end / per for end in average.interval({MASS.of(scenario)})])
    try:
        print("  mean", average.mean() / per, "sd", average.std() / per)
    except ValueError as reason:
        print(reason)
"""


VIEW = View(
    "evidence",
    draw,
    panel,
    steps,
    script,
    options=(TAB, AGAINST, SHOWN_AS, NULL, SUPPORT),
    terms=(
        "Evidence",
        "Bayes factor",
        "Odds",
        "Model average",
        "Point null",
        "Support interval",
        "Strength",
        "Improper",
    ),
)
