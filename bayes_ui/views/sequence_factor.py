"""The running Bayes factor, and where it first crosses a threshold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import bayes_core as bc
from bayes_core.evidence import Against
from bayes_core.search import Found, first_time
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.effort import afford
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, from_log, short, widen
from bayes_ui.options import Flag, Number
from bayes_ui.plot import COLOURS, GREY, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import beliefs, called, component, selected, tag
from bayes_ui.source import code
from bayes_ui.views.evidence import against_control
from bayes_ui.views.evidence_null import hypothesis, null, null_slider
from bayes_ui.views.evidence_rivals import IMPROPER, Contest, obstacle, verdict
from bayes_ui.views.sequence_beliefs import so_far
from bayes_ui.views.sequence_paths import Path, Paths, level
from bayes_ui.views.sequence_run import Run, kept
from bayes_ui.views.sequence_strip import caption

THRESHOLD = Number("threshold", 10, bc.Param("threshold", "Threshold", "", 1.01, 1e100, (1.5, 1000)))
POINT = Flag("pointnull", False, "Against a point null")
TEN = math.log(10)


@dataclass(frozen=True)
class Null:
    """Each prior against one value of a coordinate."""

    value: float
    index: int

    def log_factor(self, run: Run, n: int, prior: bc.Belief) -> float:
        data, evidence = run.data(n), run.log_evidence(prior, n)
        if data is None:
            return math.nan
        if evidence == -math.inf:
            return evidence - float(data.log_likelihood(self.value))
        return 0.0 - float(bc.log_savage_dickey(prior, data, self.value, self.index))


@dataclass(frozen=True)
class Field:
    """The proper priors against one of them, or each against the rest."""

    priors: tuple[bc.Belief, ...]
    weights: tuple[float, ...]
    against: Against


Opponent = Null | Field | bc.Belief


@kept(2500)
def _field(run: Run, n: int, field: Field) -> list[float]:
    data, known = run.data(n), [run.log_evidence(prior, n) for prior in field.priors]
    if data is None:
        return [math.nan] * len(known)
    return list(bc.Rivals(field.priors, data, field.weights, known).log_factors(field.against).tolist())


@kept(10_000)
def _pointed(run: Run, n: int, prior: bc.Belief, null: Null) -> float:
    return null.log_factor(run, n, prior)


def _log_factor(run: Run, n: int, prior: bc.Belief, opponent: Opponent, place: int) -> Sequence[float]:
    if isinstance(opponent, Null):
        return [_pointed(run, n, prior, opponent)]
    if isinstance(opponent, Field):
        return [_field(run, n, opponent)[place]]
    return [run.log_evidence(prior, n) - run.log_evidence(opponent, n)]


@kept(2)
def _early(run: Run, field: Field, budget: int) -> list[list[float]]:
    """Each prior's factors against the rest from n = 1, where they can all be had in one pass."""
    rivals = bc.Rivals(field.priors, run.stream.end.empty(), field.weights)
    if not (rivals.is_quick and (last := min(run.size, budget))):
        return [[] for _ in field.priors]
    return list(rivals.along([run.totals(n) for n in range(1, last + 1)]).T.tolist())


@kept(64)
def _crossing(run: Run, settings: tuple[bc.Belief, Opponent, int], bar: float, *search: int) -> Found:
    count, budget = search
    _, opponent, place = settings
    early = _early(run, opponent, budget)[place] if isinstance(opponent, Field) else []

    def log(n: int) -> float:
        return early[n - 1] if 0 < n <= len(early) else _log_factor(run, n, *settings)[0]

    # A factor that is the threshold itself, but for rounding, has reached it.
    return first_time(lambda n: abs(log(n)) >= bar - 1e-12, run.stops(count), budget)


def _proper(scenario: Scenario) -> list[int]:
    return [i for i, prior in enumerate(beliefs(scenario)) if prior.is_proper]


def _has_rivals(scenario: Scenario) -> bool:
    return len(_proper(scenario)) > 1 and not obstacle(scenario)


def _opponent(scenario: Scenario) -> tuple[Null | Field, str]:
    if POINT.of(scenario) or not _has_rivals(scenario):
        return Null(null(scenario), component(scenario)), hypothesis(scenario)
    contest = Contest.of(scenario)  # "the best" is the best at the end, so that a path keeps its meaning
    weights = tuple(scenario.priors[i].weight for i in contest.who)
    against: Against = "rest" if contest.reference is None else contest.reference
    return Field(contest.rivals.priors, weights, against), contest.opponent


def factor_controls(scenario: Scenario) -> Control:
    items = [THRESHOLD.slider(scenario, log=True)]
    if _has_rivals(scenario):
        items.append(POINT.control(scenario))
    pointed = isinstance(_opponent(scenario)[0], Null)
    items.append(null_slider(scenario) if pointed else against_control(scenario))
    return controls.group("factor", "Bayes factor", items)


def _axis(title: str, paths: Sequence[Path], bar: float) -> Axis:
    """Powers of ten. It holds both thresholds, and gives up on a path that would flatten them."""
    values = np.concatenate([path.whole[:, 0] for path in paths]) / TEN
    values, reach = values[np.isfinite(values)], bar / TEN
    ends = np.clip([values.min(initial=-reach), values.max(initial=reach)], -6 * reach - 2, 6 * reach + 2)
    low, high = math.floor(ends[0] - 0.05), math.ceil(ends[1] + 0.15 * (ends[1] - ends[0]))
    step = math.ceil((high - low) / 8)
    powers = [power for power in range(low, high + 1) if power % step == 0]
    ticks = {float(power): from_log(power * TEN, 1).removeprefix("1×") for power in powers}
    return Axis(title, *widen(low, high, high - low), ticks=ticks)


def _seen(found: Found, n: int, crossed: bool, budget: int) -> Found:
    """The search's result as it stands after n observations, so that it gives nothing away."""
    if found.n is not None and found.n <= n:
        return found
    return Found(n, False) if crossed else Found(None, found.certain or n <= budget)


def _when(found: Found, finished: bool) -> str:
    if found.n is None:
        return ("never" if finished else "not yet") if found.certain else "not found*"
    return f"{found.n:,}" + "*" * (not found.certain)


def _plot(paths: Paths, lines: dict[int, Path], marks: dict[int, tuple[int, float]], opponent: str) -> Plot:
    scenario, bar = paths.scenario, math.log(THRESHOLD.of(paths.scenario))
    now = ", ".join(f"{LETTERS[i]} {from_log(path.now[0], 3)}" for i, path in lines.items())
    alt = f"Bayes factors against {opponent}, along the sequence. At n = {paths.n}: {now}."
    plot = paths.plot(alt, _axis("Bayes factor", [*lines.values()], bar), caption(scenario))
    level(plot, 0, "", "solid", GREY)
    level(plot, bar / TEN, "threshold", "dot")
    level(plot, -bar / TEN, "", "dot")
    for i, path in lines.items():
        paths.prior(plot, path.divided(TEN), 0, i)
        shown = [marks[i]] if i in marks else []
        heights = np.clip([log / TEN for _, log in shown], plot.y.low, plot.y.high)
        plot.points([n for n, _ in shown], heights, COLOURS[i], symbol="diamond", size=13)
    plot.points([], [], GREY, "crossing", "diamond")
    paths.letters(plot)
    return plot


def factor(scenario: Scenario) -> Frame:
    if not (proper := _proper(scenario)):
        return Frame(sentences=[f"No prior here is proper. {IMPROPER}"])
    paths, (opponent, named), threshold = Paths(scenario), _opponent(scenario), THRESHOLD.of(scenario)
    run, priors, budget = paths.run, beliefs(scenario), afford(scenario, 6000, 1000, 0)
    pointed = isinstance(opponent, Null)
    versus: Opponent = opponent
    if isinstance(opponent, Field) and isinstance(opponent.against, int):
        versus = opponent.priors[opponent.against]  # so that a drag of one prior leaves the other paths alone
    settings = {
        i: (priors[i], versus, 0 if pointed else place)
        for place, i in enumerate(proper)
        if not isinstance(opponent, Field) or opponent.against != place
    }
    lines = {i: paths.of(_log_factor, *each) for i, each in settings.items()}
    bar, finished = math.log(threshold), paths.n == run.size
    found = {
        i: _seen(_crossing(run, each, bar, paths.count, budget), paths.n, abs(lines[i].now[0]) >= bar, budget)
        for i, each in settings.items()
    }
    marks = {
        i: (at.n, _log_factor(run, at.n, *settings[i])[0]) for i, at in found.items() if at.n is not None
    }
    rows = []
    for i, prior in enumerate(scenario.priors):
        cells = [NONE if i in proper else "improper", NONE, NONE]
        if i in lines:
            cells = [
                from_log(lines[i].now[0]),
                _when(found[i], finished),
                from_log(marks[i][1]) if i in marks else NONE,
            ]
        rows.append(Row([prior.label, *cells], i, i == selected(scenario)))
    focus = selected(scenario) if selected(scenario) in lines else next(iter(lines))
    limit, at = short(threshold, digits=13), found[focus]
    who = tag(scenario, focus)
    rival = named if pointed else Contest.of(scenario).opponent_of(scenario, proper.index(focus))
    said = [f"At n = {paths.n:,}: " + verdict(called(scenario, focus), rival, lines[focus].now[0])]
    said[0] = said[0].replace(": The", ", the", 1)
    if at.n is not None:
        goal = limit if marks[focus][1] > 0 else f"1/{limit}"
        when = f"first reaches {goal} at" if at.certain else f"has reached {goal} by"
        said.append(f"The factor of {who} {when} n = {at.n:,}.")
    elif at.certain:
        said.append(f"The factor of {who} has stayed between 1/{limit} and {limit}.")
    if not all(each.certain for each in found.values()):
        said.append(f"* Past n = {budget:,} only some n were tried, so an earlier crossing may be missed.")
    columns = ["Prior", f"Bayes factor against {named}", "First crossing at n", "Factor there"]
    table = Table(so_far(scenario), columns, rows)
    return Frame([_plot(paths, lines, marks, named)], [*said, *paths.caveats()], [table])


def script(scenario: Scenario) -> str:
    opponent, _ = _opponent(scenario)
    if isinstance(opponent, Null):
        log = f"-bc.log_savage_dickey(prior, seen, {code(float(opponent.value))}, {opponent.index})"
    else:
        rivals = f"bc.Rivals([prior for _, prior in proper], seen, {code(opponent.weights)})"
        log = f"{rivals}.log_factors({opponent.against!r})[i]"
    return f"""\
import math

proper = [(name, prior) for name, prior in priors if prior.is_proper]
for i, (name, prior) in enumerate(proper):
    try:
        log = {log}
        print(name, "has the log Bayes factor", log)
        if 0 < abs(log) < 700:
            print("  Bayes factor", math.exp(log))
    except ValueError as reason:
        print(name, reason)
"""
