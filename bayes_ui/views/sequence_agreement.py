"""When does the prior stop mattering? The distance between the posteriors, against n."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

import bayes_core as bc
from bayes_core.search import Found, for_good
from bayes_ui.effort import afford
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, number, short
from bayes_ui.options import Number
from bayes_ui.plot import INK, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import beliefs, component, selected
from bayes_ui.views.sequence_beliefs import name, so_far
from bayes_ui.views.sequence_paths import Paths, level
from bayes_ui.views.sequence_run import Run, kept
from bayes_ui.views.sequence_strip import caption

POINTS = 60
TOLERANCE = Number("tolerance", 0.1, bc.Param("tolerance", "Tolerance", "", 1e-6, 0.999, (0.005, 0.5)))

Priors = tuple[bc.Belief, ...]


@kept(12_000)
def _distance(run: Run, n: int, first: bc.Belief, second: bc.Belief, index: int) -> float:
    """Between two priors' posteriors; nan where one is improper or missing. A drag changes only some pairs."""
    one, other = run.proper(first, n, index), run.proper(second, n, index)
    return float(bc.total_variation([one, other])[0, 1]) if one and other else math.nan


def _from(run: Run, n: int, priors: Priors, index: int, chosen: int) -> list[float]:
    return [
        0.0 if i == chosen else _distance(run, n, priors[min(i, chosen)], priors[max(i, chosen)], index)
        for i in range(len(priors))
    ]


def _gaps(run: Run, n: int, priors: Priors, index: int, chosen: int) -> Sequence[float]:
    """Each posterior's distance from the chosen one, and then the largest between any two."""
    own = _from(run, n, priors, index, chosen)
    largest = float(np.max(own))
    for i, j in sorted(combinations(range(len(priors)), 2), key=lambda pair: -own[pair[0]] - own[pair[1]]):
        if (
            min(own[i] + own[j], 1) > largest
        ):  # else, by the triangle inequality, this pair is no further apart
            largest = max(largest, _distance(run, n, priors[i], priors[j], index))
    return [*own, largest]


def _agree(run: Run, n: int, priors: Priors, index: int, tolerance: float) -> bool:
    """Whether each two are within the tolerance. Two that are close enough to the first need no check."""
    own = _from(run, n, priors, index, 0)
    return all(gap <= tolerance for gap in own) and all(
        own[i] + own[j] <= tolerance or _distance(run, n, priors[i], priors[j], index) <= tolerance
        for i, j in combinations(range(1, len(priors)), 2)
    )


@kept(64)
def _settled(run: Run, priors: Priors, index: int, tolerance: float, count: int, budget: int) -> Found:
    return for_good(lambda n: _agree(run, n, priors, index, tolerance), run.stops(count), budget)


def _cell(found: Found) -> str:
    return "not by the end" if found.n is None else f"{found.n:,}" + "*" * (not found.certain)


def _verdict(scenario: Scenario, found: Found, last: float, size: int) -> str:
    tolerance = short(TOLERANCE.of(scenario), digits=13)
    if math.isnan(last):
        return "A prior that ends without a proper posterior cannot agree with the others."
    if found.n is None:
        differ = short(last, 10 * (last - TOLERANCE.of(scenario)))
        # Priors that share no values stay 1 apart, whatever the data.
        hint = "" if scenario.sample or last > 1 - 1e-9 else " Try larger totals, or simulate more data."
        return f"The prior still matters at the end, n = {size:,}: two posteriors are {differ} apart.{hint}"
    if found.certain:
        return f"From n = {found.n:,} to the end, all the posteriors agree within {tolerance}."
    return f"The posteriors agree within {tolerance} from n = {_cell(found)}."


def _mark(plot: Plot, paths: Paths, found: Found) -> None:
    hidden = found.n is None or found.n > paths.n
    plot.rule(None if hidden else found.n, f"agree from {_cell(found)}", dash="dashdot", height=1)


def agreement(scenario: Scenario) -> Frame:
    paths, priors, chosen = Paths(scenario, POINTS), beliefs(scenario), selected(scenario)
    run, index, tolerance, letter = paths.run, component(scenario), TOLERANCE.of(scenario), LETTERS[chosen]
    if len(priors) < 2:
        return Frame(sentences=["Agreement takes two: add another prior."])
    path, everyone = paths.of(_gaps, priors, index, chosen), len(priors)
    search = paths.count, afford(scenario, 1600, 200, 0)
    others = [i for i in range(everyone) if i != chosen]
    groups = {i: (priors[min(i, chosen)], priors[max(i, chosen)]) for i in others} | {everyone: priors}
    found = {i: _settled(run, group, index, tolerance, *search) for i, group in groups.items()}
    about = "" if scenario.data.shape == "scalar" else f" for {scenario.data.marginal_params[index].symbol}"
    alt = f"The distance between the posteriors{about}, against n. At n = {paths.n} it is up to {short(path.now[-1])}."
    axis = Axis(f"distance from {letter}{about}", 0, 1.12, ticks={i / 5: short(i / 5) for i in range(6)})
    plot = paths.plot(alt, axis, caption(scenario))
    level(plot, tolerance, "tolerance", "dot")
    if everyone > 2:
        paths.line(plot, path, everyone, INK, "largest between any two", width=2.5)
    for i in others:
        paths.prior(plot, path, i, i)
    paths.letters(plot)
    _mark(plot, paths, found[everyone])
    rows = [
        Row(
            [
                prior.label,
                name(run.about(prior.belief, paths.n, index)),
                *([NONE] * 2 if i == chosen else [number(path.now[i]), _cell(found[i])]),
            ],
            i,
            i == chosen,
        )
        for i, prior in enumerate(scenario.priors)
    ]
    rows.append(Row(["Any two", "", number(path.now[-1]), _cell(found[everyone])]))
    said = [
        _verdict(scenario, found[everyone], path.whole[-1, -1], run.size),
        f"The distance is the most that two posteriors{about} differ on any probability.",
        *["* Not every later n was tried."] * any(not each.certain for each in found.values()),
    ]
    columns = ["Prior", "Posterior", f"Distance from {letter}", "Agrees from n"]
    return Frame([plot], [*said, *paths.caveats()], [Table(so_far(scenario), columns, rows)])


def script(scenario: Scenario, about: str) -> str:
    return f"""\
found = {{}}
for name, prior in priors:
    try:
        found[name] = prior.update(seen){about}
        distances = bc.total_variation([found[name], priors[{selected(scenario)}][1].update(seen){about}])
        print(name)
        print(*["  distance", distances[0, 1]] * bool(distances[0, 1]))
    except ValueError as reason:
        print(name, reason)
"""
