"""What comes next? Each prior's prediction after the data, before them, and of the data themselves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import bayes_core as bc
from bayes_core import tex
from bayes_ui import controls, forecasts, shared
from bayes_ui.controls import Control
from bayes_ui.forecasts import FUTURE, PER, Mark, Target
from bayes_ui.frame import Frame, Row, Table, View, Working
from bayes_ui.numerals import NONE, number, percent, probability, short, tidy
from bayes_ui.options import Choice, Range
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.plot import COLOURS, GREY, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, component, legend, selected
from bayes_ui.source import code

TAB = Choice(
    "predict",
    "posterior",
    "Predict",
    {"posterior": "After the data", "prior": "Before the data", "check": "Check the prior"},
)
ENDS = tuple(bc.Param("between", label, "", -1e30, 1e30, (0, 1)) for label in ("From", "To"))
BETWEEN = Range("between", (), ENDS)
FAINT = 1e-9  # tail probabilities below this are not computed to four digits

Predictions = dict[int, bc.Predictive]  # by prior; one that predicts nothing is left out


def _target(scenario: Scenario) -> Target:
    return Target.of(scenario, scenario.data.for_checking() if TAB.of(scenario) == "check" else None)


def _beliefs(scenario: Scenario) -> list[bc.Belief | None]:
    after = TAB.of(scenario) == "posterior"
    return [
        shared.posterior(each.belief, scenario.data) if after else each.belief for each in scenario.priors
    ]


def _predictions(scenario: Scenario, target: Target) -> Predictions:
    """The selected prior's comes first."""
    beliefs = sorted(enumerate(_beliefs(scenario)), key=lambda pair: pair[0] != selected(scenario))
    return {i: forecasts.predictive(b, target.data, target.index) for i, b in beliefs if b and b.is_proper}


def _plug_in(scenario: Scenario, target: Target) -> bc.Predictive | None:
    mle = scenario.data.mle() if TAB.of(scenario) == "posterior" else None
    return None if mle is None else _certain(mle, target.data, target.index)


_certain = lru_cache(maxsize=32)(bc.plug_in)


def _between(scenario: Scenario) -> tuple[float, ...]:
    return () if TAB.of(scenario) == "check" else BETWEEN.of(scenario)


def draw(scenario: Scenario) -> Frame:
    if TAB.of(scenario) == "check" and scenario.data.is_empty:
        return Frame(sentences=["There are no data yet to check the priors against."])
    target = _target(scenario)
    predictions, plug_in = _predictions(scenario, target), _plug_in(scenario, target)
    sentences = _sentences(scenario, target, predictions, plug_in)
    plots = [_plot(scenario, target, predictions, plug_in, sentences[0])] if predictions else []
    return Frame(plots, sentences, [_table(scenario, target, predictions, plug_in)])


def _plot(
    scenario: Scenario, target: Target, predictions: Predictions, plug_in: bc.Predictive | None, said: str
) -> Plot:
    tab, mass = TAB.of(scenario), MASS.of(scenario)
    marks = [Mark(each, COLOURS[i], legend(scenario, i), LETTERS[i]) for i, each in predictions.items()]
    seen = [target.outcome.seen] if tab == "check" else []
    plot = forecasts.plot(
        f"{target.label}, as predicted by each {'posterior' if tab == 'posterior' else 'prior'}. {said}",
        target,
        marks,
        mass,
        f"{percent(mass)} interval of {marks[0].letter}",
        Mark(plug_in, GREY, "plug-in (MLE)") if plug_in else None,
        "solid" if tab == "posterior" else "dash",
        seen,
    )
    if seen:
        plot.rule(seen[0] / target.per, f"observed {_observed(target, marks[0].prediction)}")
    if ends := _between(scenario):
        margin = marks[0].prediction.discrete / target.per / 2
        low, high = ends[0] - margin, ends[1] + margin
        plot.shape([low, low, high, high], [0, 2, 2, 0], COLOURS[5], "chosen range", 0.13, side=True)
    return plot


def _observed(target: Target, prediction: bc.Predictive) -> str:
    seen, whole = target.outcome.seen / target.per, prediction.discrete and target.per == 1
    low, high = forecasts.interval(prediction, 0.95)
    return short(seen, digits=13) if whole else short(seen, 1e3 * (high - low) / target.per, 6)


def _chance(value: float, sure: bool) -> str:
    return probability(value, sure) if value >= FAINT else f"< {short(FAINT)}"


def _height_title(scenario: Scenario, target: Target, predictions: Predictions) -> str:
    """The height is the evidence only where the outcome is all of the data."""
    whole = scenario.data.shape == "scalar" and target.data == scenario.data
    kind = "Probability" if all(each.discrete for each in predictions.values()) else "Density"
    return f"{kind} of {'the data' if whole else 'this value'}"


def _height(target: Target, prediction: bc.Predictive) -> str:
    height = float(prediction.pdf(target.outcome.seen)) * (1 if prediction.discrete else target.per)
    return _chance(height, False) if prediction.discrete or height < FAINT else number(height)


def _table(
    scenario: Scenario, target: Target, predictions: Predictions, plug_in: bc.Predictive | None
) -> Table:
    mass, ends, checking = MASS.of(scenario), _between(scenario), TAB.of(scenario) == "check"
    columns = ["Prior", "Mean", "Sd", f"{percent(mass)} interval"]
    columns += [_height_title(scenario, target, predictions), "Tail probability"] if checking else []
    columns += [f"P({short(ends[0], digits=13)} to {short(ends[1], digits=13)})"] if ends else []

    def cells(prediction: bc.Predictive) -> list[str]:
        found = [*forecasts.summary(prediction, mass, target.per)]
        if checking:
            tail = prediction.surprise(target.outcome.seen)
            found += [_height(target, prediction), _chance(tail, tail == 1)]
        if ends:
            (low, high), (first, last) = map(target.unscaled, ends), prediction.support
            found.append(_chance(prediction.probability(low, high), low <= first and last <= high))
        return found

    rows = []
    for i, belief in enumerate(_beliefs(scenario)):
        missing = ["improper" if belief else "none", *[NONE] * (len(columns) - 2)]
        found = cells(predictions[i]) if i in predictions else missing
        rows.append(Row([scenario.priors[i].label, *found], i, i == selected(scenario)))
    rows += [Row(["Plug-in (MLE)", *cells(plug_in)])] if plug_in else []
    return Table(target.label, columns, rows)


def _sentences(
    scenario: Scenario, target: Target, predictions: Predictions, plug_in: bc.Predictive | None
) -> list[str]:
    tab, chosen, mass = TAB.of(scenario), selected(scenario), MASS.of(scenario)
    who = shared.subject(scenario, chosen)
    if tab == "posterior":
        who = f"The posterior of {shared.tag(scenario, chosen)}"
    notes = ["A sample variance needs two observations, so this is the mean."] * (
        target.index != component(scenario)
    )
    if chosen not in predictions:
        if _beliefs(scenario)[chosen] is None:
            return [
                f"Under {shared.called(scenario, chosen)} these data cannot happen, so it has no posterior."
            ]
        return [f"{who} is improper: its area is infinite, so it gives no probabilities to future data."]
    own = predictions[chosen]

    def stretch(prediction: bc.Predictive) -> str:
        low, high = (end / target.per for end in forecasts.interval(prediction, mass))
        digits = 15 if prediction.discrete and target.per == 1 and high < 1e15 else 3
        first, last = short(low, high - low, digits), short(high, high - low, digits)
        return f"exactly {first}" if low == high else f"{first} to {last}"

    if tab == "check":
        tail = own.surprise(target.outcome.seen)
        chance = f"under {short(FAINT)}" if tail < FAINT else short(tail)
        result = (
            f"A result as extreme as the observed {_observed(target, own)} had a probability of {chance}."
        )
        return [f"{who} expected {stretch(own)} ({percent(mass)} interval). {result}", *notes]
    said = [f"{who} expects {stretch(own)} ({percent(mass)} interval)."]
    if plug_in:
        held = own.probability(*forecasts.interval(plug_in, mass))
        odds = f"{'only ' * (held < mass)}{percent(held) if held >= FAINT else 'about 0%'}"
        said[0] += f" The plug-in takes the MLE for the truth and says {stretch(plug_in)}"
        said[0] += f", which {shared.tag(scenario, chosen)} gives {odds}."
    elif tab == "posterior":
        said[0] += " There is no MLE, and so no plug-in prediction."
    return said + notes


def _range_controls(scenario: Scenario, target: Target) -> list[Control]:
    def predictions() -> list[bc.Predictive]:
        return [*_predictions(scenario, target).values()]

    def switch(on: bool) -> Scenario:
        if not on:
            return BETWEEN.clear(scenario)
        low, high = predictions()[0].interval(0.5) if predictions() else (0, 1)
        ends = (
            tidy(min(end / target.per, 1e30), 13 if end % 1 == 0 else 3 + (high < 2 * low) * 3)
            for end in (low, high)
        )
        return BETWEEN.set(scenario, tuple(ends))

    ends = BETWEEN.of(scenario)
    toggle = controls.toggle("between.on", "Probability of a range", bool(ends), switch)
    if not ends or not (found := predictions()):
        return [toggle]
    low, high = forecasts.window(found, MASS.of(scenario), target.per)
    span, whole = (max(min(low, 1e29), -1e30), min(high, 1e30)), found[0].discrete and target.per == 1

    def end(index: int) -> Control:
        def change(value: float) -> Scenario:
            return BETWEEN.set(scenario, BETWEEN.moved(ends, index, value))

        param = replace(ENDS[index], low=max(found[0].support[0], -1e30), integer=whole)
        return controls.slider(f"between.{index}", param, ends[index], change, span=span)

    return [toggle, end(0), end(1)]


def _per_control(scenario: Scenario, target: Target) -> list[Control]:
    def switch(on: bool) -> Scenario:
        """A chosen range keeps its meaning."""
        changed = PER.set(scenario, on)
        ratio = Target.of(scenario).per / Target.of(changed).per
        ends = tuple(max(min(tidy(end * ratio, 15), 1e30), -1e30) for end in BETWEEN.of(scenario))
        return BETWEEN.set(changed, ends) if ends else changed

    return [controls.toggle(PER.key, PER.label, PER.of(scenario), switch)] * bool(target.outcome.per_label)


def panel(scenario: Scenario) -> Sequence[Control]:
    target, ahead = _target(scenario), TAB.of(scenario) != "check"
    own = _per_control(scenario, target)
    if ahead:
        own = [forecasts.future_slider(scenario), *own, *_range_controls(scenario, target)]
    return [
        controls.bar(TAB.control(scenario, tabs=True), *shared.component_control(scenario)),
        *[controls.group("prediction", "Future data" if ahead else "Scale", own)] * bool(own),
        data_panel(scenario),
        priors_panel(scenario),
        *shared.more_options([MASS.slider(scenario)]),
    ]


def steps(scenario: Scenario) -> Working:
    target, after = _target(scenario), TAB.of(scenario) == "posterior"
    belief = r"\pi(\theta \mid y)" if after else r"\pi(\theta)"
    left = r"p(\tilde y \mid y)" if after else r"p(\tilde y)"
    working = [
        (
            f"Average the predictions of all values of θ, weighted by the {'posterior' if after else 'prior'}",
            rf"{left} = \int p(\tilde y \mid \theta)\, {belief}\, d\theta",
        ),
        (
            "The variance is the noise in the data plus the doubt about θ",
            r"\operatorname{Var} \tilde y = E[\operatorname{Var}(\tilde y \mid \theta)]"
            r" + \operatorname{Var} E(\tilde y \mid \theta)",
        ),
    ]
    if plug_in := _plug_in(scenario, target):
        variance = tex.about(plug_in.var() / target.per**2)
        formula = rf"\operatorname{{Var}}(\tilde y \mid \hat\theta) {variance}"
        working.append(("The plug-in has no doubt about θ, so it keeps only the noise", formula))
    if TAB.of(scenario) == "check":
        formula = r"2 \min\{P(\tilde y \le y),\ P(\tilde y \ge y)\}"
        working.append(("The tail probability, at most 1, counts both directions", formula))
    return working


def script(scenario: Scenario) -> str:
    target, tab, ends = _target(scenario), TAB.of(scenario), _between(scenario)
    if tab == "check" and scenario.data.is_empty:
        return 'print("There are no data to check the priors against.")\n'
    future = "data.for_checking()" if tab == "check" else f"data.future({code(FUTURE.of(scenario))})"
    per = f" / {target.per!r}" * (target.per != 1)
    more = f"prediction.probability{tuple(map(target.unscaled, ends))}" if ends else ""
    more = f"prediction.surprise(future.outcomes()[{target.index}].seen)" if tab == "check" else more
    extra = (
        f'\n    p = {more}\n    print(f"  probability {{p}}" if p >= {FAINT} else "almost no probability")'
    )
    if tab == "check":
        extra += f"\n    height = prediction.pdf({code(float(target.outcome.seen))})"
        extra += f" * (1 if prediction.discrete else {target.per!r})" * (target.per != 1)
        extra += f'\n    print(f"  height {{height}}" if height >= {FAINT} else "almost no height")'
    plug_in = f'\nprint("Plug-in")\nshow(bc.plug_in(data.mle(), future, {target.index}))\n'
    return f"""\
future = {future}


def show(prediction):
    print("  interval", [end{per} for end in prediction.interval({MASS.of(scenario)})]){extra * bool(more)}
    print("  mean", prediction.mean(){per})
    print("  sd", prediction.std(){per})


for name, prior in priors:
    print(name)
    try:
        show(bc.predictive(prior{".update(data)" * (tab == "posterior")}, future, {target.index}))
    except ValueError as reason:
        print(reason)
{plug_in * bool(_plug_in(scenario, target))}"""


VIEW = View(
    "predict",
    draw,
    panel,
    steps,
    script,
    options=(TAB, FUTURE, PER, BETWEEN),
    terms=(
        "Prior predictive",
        "Posterior predictive",
        "Plug-in",
        "Prediction interval",
        "Tail probability",
        "MLE",
    ),
)
