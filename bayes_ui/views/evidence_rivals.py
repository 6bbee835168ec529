"""Priors as rivals: Bayes' rule in log odds, and the model average."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

import bayes_core as bc
from bayes_core.evidence import Against
from bayes_core.params import Array
from bayes_ui import densities, forecasts, shared
from bayes_ui.forecasts import Mark, Target
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, bracket, from_log, number, percent, probability, short, widen
from bayes_ui.options import Choice
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, component, legend, marginal, selected

_OTHERS = {"rest": "the rest", "best": "the best"}
AGAINST = Choice("against", "rest", "Against", _OTHERS | {letter: f"prior {letter}" for letter in LETTERS})
_FORMS = {"10": "BF₁₀", "01": "BF₀₁", "log": "ln BF₁₀"}
SHOWN_AS = Choice("bf", "10", "Shown as", _FORMS)
IMPROPER = "An improper prior has no evidence: with an infinite area, its height is arbitrary."


def factor(log: float, scenario: Scenario) -> str:
    """A table cell for ln BF₁₀, in the form that the user chose."""
    form = SHOWN_AS.of(scenario)
    return number(log) if form == "log" else from_log(-log if form == "01" else log)


def factor_title(scenario: Scenario) -> str:
    return _FORMS[SHOWN_AS.of(scenario)]


def verdict(first: str, second: str, log: float) -> str:
    """The Bayes factor of the first over the second, in words."""
    if math.isnan(log):
        return f"There is no Bayes factor between {first} and {second}."
    better, worse = (first, second) if log >= 0 else (second, first)
    if math.isinf(log):
        return f"The data are impossible under {worse}, and possible under {better}."
    if abs(log) < 5e-3:
        return f"The data are {'about ' * bool(log)}as probable under {first} as under {second}."
    return f"The data are {from_log(abs(log), 3)} times as probable under {better} as under {worse}."


def obstacle(scenario: Scenario) -> str:
    """Why the priors cannot be weighed against each other, if they cannot."""
    if not any(prior.belief.is_proper for prior in scenario.priors):
        return f"No prior here is proper. {IMPROPER}"
    try:
        Contest.of(scenario)
    except ValueError as reason:
        return str(reason)
    return ""


@dataclass(frozen=True)
class Contest:
    """The proper priors as rivals. `who[j]` is the place of the jth rival among all priors."""

    rivals: bc.Rivals
    who: tuple[int, ...]
    against: Against

    @classmethod
    def of(cls, scenario: Scenario) -> "Contest":
        who = tuple(i for i, prior in enumerate(scenario.priors) if prior.belief.is_proper)
        beliefs, weights = zip(
            *((scenario.priors[i].belief, scenario.priors[i].weight) for i in who), strict=True
        )
        named, letters = AGAINST.of(scenario), [LETTERS[i] for i in who]
        against: Against = "best" if named == "best" or len(who) == 1 else "rest"
        return cls(
            _rivals(beliefs, scenario.data, weights),
            who,
            letters.index(named) if named in letters else against,
        )

    @property
    def reference(self) -> int | None:
        return None if self.against == "rest" else self.rivals.reference(self.against)

    @property
    def opponent(self) -> str:
        return "the rest" if self.reference is None else f"prior {LETTERS[self.who[self.reference]]}"

    def opponent_of(self, scenario: Scenario, j: int) -> str:
        """For a sentence. `opponent` is for titles, which keep to letters so that lessons can quote them."""
        other = 1 - j if self.reference is None and len(self.who) == 2 else self.reference
        return "the rest" if other is None else shared.called(scenario, self.who[other])

    def focus(self, scenario: Scenario) -> int:
        """The selected rival or, if that is out or is the reference, the best of the others."""
        others = [j for j in range(len(self.who)) if j != self.reference] or [0]
        return max(others, key=lambda j: (self.who[j] == selected(scenario), self.rivals.log_evidence[j]))


_rivals = lru_cache(maxsize=32)(bc.Rivals)


def _left_out(scenario: Scenario, contest: Contest) -> list[str]:
    out = [shared.tag(scenario, i) for i in range(len(scenario.priors)) if i not in contest.who]
    return [f"Left out: {', '.join(out)}. {IMPROPER}"] * bool(out)


def odds_frame(scenario: Scenario) -> Frame:
    contest = Contest.of(scenario)
    rivals, j = contest.rivals, contest.focus(scenario)
    factors = rivals.log_factors(contest.against)
    columns = ["Prior", "Evidence", f"{factor_title(scenario)} against {contest.opponent}"]
    found = {
        i: [
            from_log(rivals.log_evidence[k]),
            factor(factors[k], scenario),
            *(_weight(logs, k) for logs in (rivals.log_prior, rivals.log_posterior)),
        ]
        for k, i in enumerate(contest.who)
    }
    rows = [
        Row([prior.label, *found.get(i, ["improper", NONE, NONE, NONE])], i, i == selected(scenario))
        for i, prior in enumerate(scenario.priors)
    ]
    table = Table("Priors as rival hypotheses", [*columns, "Prior weight", "Posterior weight"], rows)
    if len(contest.who) < 2:
        alone = "A comparison needs two proper priors. Add one, or test this one against a point null."
        return Frame([], [alone, *_left_out(scenario, contest)], [table])
    said = verdict(shared.called(scenario, contest.who[j]), contest.opponent_of(scenario, j), factors[j])
    before, after = (_weight(logs, j, as_percent=True) for logs in (rivals.log_prior, rivals.log_posterior))
    said += f" The weight of {shared.tag(scenario, contest.who[j])} goes from {before} to {after}."
    plots = [_odds_plot(scenario, contest, said), _weights_plot(contest)]
    return Frame(plots, [said, *_left_out(scenario, contest)], [table])


def _weight(logs: Array, k: int, as_percent: bool = False) -> str:
    """One of the weights with these logarithms, which keep a weight that would underflow."""
    if -math.inf < logs[k] < math.log(1e-6):
        return from_log(logs[k], 3 if as_percent else 4)
    return probability(math.exp(logs[k]), logs[k] == -math.inf or np.isfinite(logs).sum() == 1, as_percent)


def _rows(contest: Contest) -> Axis:
    return Axis("", 0.5 - len(contest.who), 0.7, ticks={-j: LETTERS[i] for j, i in enumerate(contest.who)})


def _odds_plot(scenario: Scenario, contest: Contest, said: str) -> Plot:
    starts, steps = (
        contest.rivals.log_prior_odds(contest.against),
        contest.rivals.log_factors(contest.against),
    )
    with np.errstate(invalid="ignore"):
        ends = starts + steps
    finite = [value for value in (-0.5, 0.5, *starts, *ends) if math.isfinite(value)]
    room = (max(finite) - min(finite)) / 6
    low, high = widen(min(finite) - room, max(finite) + room, 4)
    title = "Prior log odds + log Bayes factor"
    plot = Plot(
        f"{title} = posterior log odds. {said}",
        Axis(f"ln odds against {contest.opponent}", low, high),
        _rows(contest),
        title,
    )
    plot.line([0, 0], [plot.y.low, plot.y.high], GREY, dash="dot", width=1.5)
    starts, ends = starts.clip(low, high), ends.clip(low, high)
    for j, i in enumerate(contest.who):
        plot.line([starts[j], ends[j]], [-j, -j], COLOURS[i], width=5 if i == selected(scenario) else 3)
        for symbol, drawn in (("triangle-right", steps[j] > 0), ("triangle-left", steps[j] < 0)):
            plot.points([ends[j]] * int(drawn), [-j] * int(drawn), COLOURS[i], symbol=symbol, size=15)
    rows, texts = (
        -np.arange(len(starts)),
        ["\u2009" + "+" * bool(step > 0) + short(step) + "\u2009" for step in steps],
    )
    plot.points(starts, rows, INK, "prior odds", "circle-open", 11)
    plot.line([], [], INK, "arrow to the posterior odds")
    middles = (starts + ends) / 2
    # A label near the zero line leans away from it.
    sides = [
        plot.inwards(x) if abs(x) > 0.1 * (high - low) else "left" if x < 0 else "right" for x in middles
    ]
    plot.labels(middles, rows + 0.05 * (len(rows) + 0.2), texts, [f"top {side}" for side in sides])
    return plot


def _weights_plot(contest: Contest) -> Plot:
    before, after = np.exp(contest.rivals.log_prior), np.exp(contest.rivals.log_posterior)
    letters = [LETTERS[i] for i in contest.who]
    logs = contest.rivals.log_posterior
    shares = ", ".join(f"{letter} {_weight(logs, k, as_percent=True)}" for k, letter in enumerate(letters))
    across = Axis("Prior", -0.6, len(letters) - 0.4, ticks=dict(enumerate(letters)))
    up = Axis("weight", 0, 1.1, ticks={0: "0", 0.25: "25%", 0.5: "50%", 0.75: "75%", 1: "100%"})
    plot = Plot(f"The weights before and after the data. After: {shares}.", across, up, "Weights")
    places = np.arange(len(letters), dtype=float)
    for j, i in enumerate(contest.who):
        plot.bars(places[j : j + 1] + 0.14, after[j : j + 1], 0.5, COLOURS[i], opacity=0.75)
    plot.line(
        (places[:, None] + [-0.39, -0.39, -0.17, -0.17, np.nan]).ravel(),
        np.outer(before, [0, 1, 1, 0, 0]).ravel(),
        INK,
        "prior weight",
        "dash",
        1.5,
    )
    plot.shape([], [], GREY, "posterior weight", 0.75)
    plot.labels(places + 0.14, after, [_whole(log, np.isfinite(logs).sum() > 1) for log in logs])
    return plot


def _whole(log: float, contested: bool) -> str:
    """Only a refuted rival reads 0%, and only the last one standing 100%."""
    weight = math.exp(log)
    return (
        "< 1%"
        if weight < 0.01 and log > -math.inf
        else "> 99%"
        if weight > 0.99 and contested
        else f"{weight:.0%}"
    )


@lru_cache(maxsize=16)
def _averaged_posterior(rivals: bc.Rivals, index: int) -> bc.ScalarBelief:
    return rivals.posterior(index)


@lru_cache(maxsize=16)
def _averaged_prediction(rivals: bc.Rivals, future: bc.Model, index: int) -> bc.Predictive:
    return rivals.predictive(future, index)


def _draw_parts(plot: Plot, scenario: Scenario, contest: Contest, shown: densities.Window) -> None:
    """Each posterior times its weight, so that they add up to the average."""
    curves, stems = {}, []
    for i, weight in zip(contest.who, np.exp(contest.rivals.log_posterior), strict=True):
        if posterior := shared.posterior(scenario.priors[i].belief, scenario.data):
            own = densities.curve(marginal(posterior, component(scenario)), shown)
            plot.line(own.x, own.y * weight, COLOURS[i], legend(scenario, i), width=1.5)
            if own.peak:
                curves[LETTERS[i]] = replace(own, peak=max(own.peak * weight, 1e-300))
            elif atoms := own.belief.atoms():
                value, chance = max(atoms, key=lambda atom: atom[1])
                plot.points([value], [chance * weight], COLOURS[i], side=True)
                stems.append((value, chance * weight, LETTERS[i]))
    densities.mark_letters(plot, curves)
    if stems:
        values, chances, letters = zip(*stems, strict=True)
        plot.labels(values, chances, letters, "top right", side=True)


def average_frame(scenario: Scenario) -> Frame:
    contest, index, mass, target = (
        Contest.of(scenario),
        component(scenario),
        MASS.of(scenario),
        Target.of(scenario),
    )
    average, param = _averaged_posterior(contest.rivals, index), scenario.data.marginal_params[index]
    prediction = _averaged_prediction(contest.rivals, target.data, target.index)
    low, high = average.interval(mass)
    logs = contest.rivals.log_posterior
    most = int(logs.argmax())
    who, tied = shared.tag(scenario, contest.who[most]), (logs > logs[most] - 1e-9).sum() > 1
    leader = f"none has more than {who}" if tied else f"{who} has the most"
    said = f"Posteriors count by their weights; {leader} ({_weight(logs, most, as_percent=True)})."
    said += f" Together they put {param.symbol} in {bracket(low, high)} ({percent(mass)} interval)."
    shown = densities.window(param, [average])
    whole = densities.curve(average, shown)
    plot = densities.density_plot(
        f"The averaged posterior. {said}", param, shown, [whole], "Averaged posterior"
    )
    densities.shade(plot, whole, [(low, high)], GREY)
    densities.draw_belief(plot, whole, INK, "average", width=3.5)
    _draw_parts(plot, scenario, contest, shown)
    densities.mark_overflow(plot, [whole])
    cells = forecasts.summary(prediction, mass, target.per)
    alt = f"The averaged prediction. {target.label}: {percent(mass)} interval {cells[2]}."
    ahead = forecasts.plot(alt, target, [Mark(prediction, GREY, "")], mass, f"{percent(mass)} interval")
    ahead.title = "Averaged prediction"
    try:
        moments = [number(average.mean(), high - low), number(average.std())]
    except ValueError:  # tails too heavy for a mean
        moments = [NONE, NONE]
    rows = [Row([param.title, *moments, bracket(low, high)]), Row([target.label, *cells])]
    table = Table("The model average", ["Averaged", "Mean", "Sd", f"{percent(mass)} interval"], rows)
    return Frame([plot, ahead], [said, *_left_out(scenario, contest)], [table])
