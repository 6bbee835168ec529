"""The bounds over a set of posteriors, in a table and in words."""

import math
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.sets import summaries
from bayes_core.sets.prior_set import Bound
from bayes_ui import shared
from bayes_ui.frame import Row, Table
from bayes_ui.numerals import number, percent, probability, short
from bayes_ui.scenario import LETTERS
from bayes_ui.shared import MASS, RANGE
from bayes_ui.views.imprecise_plots import centre, widths
from bayes_ui.views.imprecise_set import NEXT, Setting


def is_binary(setting: Setting) -> bool:
    return setting.data.columns[0].kind == "binary"


def table(setting: Setting, after: bc.PriorSet) -> Table:
    scenario, single = setting.scenario, setting.single
    mass, event, level = MASS.of(scenario), (RANGE.of(scenario)[0], RANGE.of(scenario)[1]), NEXT.of(scenario)
    future = setting.data.future(1)
    questions: dict[str, summaries.Question] = {
        "Mean": lambda members: members.mean(),
        "Variance": lambda members: members.var(),
        f"{percent(mass)} interval, from": lambda members: members.ppf((1 - mass) / 2),
        f"{percent(mass)} interval, to": lambda members: members.ppf((1 + mass) / 2),
    }
    mean, variance, *ends = questions
    if is_binary(setting):
        categories = scenario.data.categories
        upcoming = f"P(next is {categories[shared.component(scenario)] if categories else 'a success'})"
    else:
        upcoming = f"P(next {setting.data.columns[0].label.lower()} > {short(level, digits=13)})"
        questions[upcoming] = lambda members: members.map(lambda b: bc.predictive(b, future).sf(level))
    chance = shared.range_title(scenario)
    bounds = dict(
        zip([chance, *questions], summaries.extremes(after, event, [*questions.values()]), strict=True)
    )
    questions[chance] = lambda members: members.probability(*event)
    alone = _alone(setting, after, questions)
    spread = math.sqrt(bounds[variance][0].value)
    theta = setting.data.theta[0]
    trivial = event[0] == event[1] or (event[0] <= theta.low and theta.high <= event[1])

    def row(name: str) -> Row:
        source = name if name in bounds else mean  # the chance of a success is the mean of p
        lower, upper = bounds[source]
        values = [lower.value, upper.value, *([] if single is None else [alone.get(source, math.nan)])]
        cells = [number(value, 10 * spread * (source in (mean, *ends))) for value in values]
        if source in (chance, upcoming):
            exact = [
                limit or (trivial and source == chance) for limit in (lower.is_limit, upper.is_limit, False)
            ]
            cells = [probability(value, sure) for value, sure in zip(values, exact, strict=False)]
        return Row([name, *cells[:2], _attained(lower), _attained(upper), *cells[2:]])

    columns = ["Posterior", "Lower", "Upper", "Prior for lower", "Prior for upper"]
    columns += [] if single is None else [f"{LETTERS[single]} alone"]
    return Table("Bounds over the set", columns, [*map(row, (mean, variance, chance, upcoming, *ends))])


def _alone(setting: Setting, after: bc.PriorSet, questions: dict[str, Any]) -> dict[str, float]:
    if setting.single is None:
        return {}
    point = np.array(setting.plane.point(setting.members[setting.single])) + after.shift
    if not setting.plane.belief(*point).is_proper:
        return {}
    members = setting.plane.members(point[None])
    return {name: float(ask(members)[0]) for name, ask in questions.items()}


def _attained(bound: Bound) -> str:
    return f"{'→ ' * bound.is_limit}{bound.prior}"


def _span(lower: float, upper: float) -> str:
    gap = 3 * (upper - lower) if math.isfinite(upper - lower) else 0
    return f"is {short(lower)}" if lower == upper else f"lies in [{short(lower, gap)}, {short(upper, gap)}]"


def sentences(setting: Setting, before: bc.PriorSet, after: bc.PriorSet, bounds: Table) -> list[str]:
    first, *rest = _about_the_mean(setting, before, after)
    chance = shared.range_title(setting.scenario)
    lower, upper = next(row.cells[1:3] for row in bounds.rows if row.cells[0] == chance)
    span = f"is {lower}" if lower == upper else f"runs from {lower} to {upper}"
    return [f"{first} The shaded range's probability {span}.", *rest]


def _about_the_mean(setting: Setting, before: bc.PriorSet, after: bc.PriorSet) -> list[str]:
    data, mle = setting.data, setting.data.mle()
    (low, lower), (high, upper) = summaries.mean_band(before, np.array([0 * after.shift, after.shift]))
    subject = f"the mean of {setting.symbol}"
    if mle is None:
        return [f"Before any data {subject} {_span(low, high)}."]
    if not before.has_proper:
        return [f"Every prior in the set is improper; after the data {subject} {_span(lower, upper)}."]
    said = [f"Before the data {subject} {_span(low, high)}; after them it {_span(lower, upper)}."]
    if low <= mle <= high:
        return said
    calm = widths(setting, before, centre(before), np.array([data.amount]))[0]
    if upper - lower > 1.05 * calm:
        said.append(
            f"The MLE lies outside the priors' range, and the set shows the clash: the width is "
            f"{short(upper - lower)}, against {short(calm)} had the data agreed. One prior would just average."
        )
    return said
