"""The first page's numbers and sentences."""

import math
from collections.abc import Sequence
from functools import lru_cache

import bayes_core as bc
from bayes_ui import shared
from bayes_ui.frame import Row, Table
from bayes_ui.numerals import NONE, number, percent, short
from bayes_ui.scenario import Scenario
from bayes_ui.shared import RANGE, component, marginal, selected

CLASH = 0.02  # data this far into the tails of a prior's own prediction

Region = tuple[tuple[float, float], ...]


def table(scenario: Scenario, posteriors: Sequence[bc.Belief | None], regions: Sequence[Region]) -> Table:
    index, ranged = component(scenario), RANGE.given(scenario)
    columns = ["Prior", "Posterior", "Mean", "Median", "Mode", "Sd", shared.region_title(scenario)]
    columns += [*([shared.range_title(scenario)] if ranged else []), "Prior's share"]
    rows = []
    for i, (prior, posterior, region) in enumerate(zip(scenario.priors, posteriors, regions, strict=True)):
        cells = [prior.label, "none"]
        if posterior is not None:
            belief = marginal(posterior, index)
            cells[1] = shared.belief_name(belief) if belief.is_proper else "improper"
            if belief.is_proper:
                share = _share(prior.belief, scenario.data)
                cells += _summary(belief, region)
                cells += [shared.chance(belief, *RANGE.of(scenario))] if ranged else []
                cells.append(NONE if share is None else percent(share))
        rows.append(Row(cells + [NONE] * (len(columns) - len(cells)), i, i == selected(scenario)))
    return Table(f"Posteriors for {scenario.data.marginal_params[index].symbol}", columns, rows)


@lru_cache(maxsize=256)
def _summary(belief: bc.ScalarBelief, region: Region) -> list[str]:
    width = region[-1][1] - region[0][0]
    # An atom's probability and a peak's density cannot be compared, so a list of both says which is which.
    atoms = dict(belief.atoms()) if isinstance(belief, bc.Mixture) else {}
    modes = [number(mode, width) + " (point mass)" * (mode in atoms) for mode in belief.modes()]
    return [
        number(shared.moment(belief.mean), width),
        number(belief.median(), width),
        shared.abridged(modes, ", ") or "none",
        number(shared.moment(belief.std)),
        shared.region_text(region),
    ]


def _share(prior: bc.Belief, data: bc.Model) -> float | None:
    """Only a conjugate prior's posterior mean is a weighted average."""
    if not isinstance(prior, data.conjugate):
        return None
    strength = data.strength(prior)
    return strength / (strength + data.amount) if strength + data.amount else None


def sentences(scenario: Scenario, posteriors: Sequence[bc.Belief | None]) -> list[str]:
    posterior = posteriors[selected(scenario)]
    example = Scenario.example(type(scenario.data))
    as_opened = (scenario.data, scenario.priors) == (example.data, example.priors)
    said = [*([scenario.data.example().story] if as_opened else []), _pull(scenario, posterior)]
    clashing = [i for i, prior in enumerate(scenario.priors) if _clashes(prior.belief, scenario.data)]
    if clashing:
        *most, last = (shared.tag(scenario, i) for i in clashing)
        alone = f"{shared.subject(scenario, clashing[0])} clashes"
        who = f"Priors {', '.join(most)} and {last} clash" if most else alone
        chance = f"{'each' if most else 'it'} gave a result this extreme less than a {percent(CLASH)} chance"
        said.append(f"{who} with the data: {chance}.")
    wants_hdi = shared.INTERVAL.of(scenario) == "hdi" and posterior and posterior.is_proper
    if wants_hdi and posterior and not marginal(posterior, component(scenario)).modes():
        said.append("A flat density has no single HDI, so the central one is shown.")
    return said


@lru_cache(maxsize=256)
def _clashes(prior: bc.Belief, data: bc.Model) -> bool:
    return bc.conflict(prior, data) < CLASH


def _pull(scenario: Scenario, posterior: bc.Belief | None) -> str:
    data, chosen, index = scenario.data, selected(scenario), component(scenario)
    prior = shared.called(scenario, chosen)
    if posterior is None:
        return f"Under {prior} these data cannot happen, so it has no posterior."
    before, after = marginal(scenario.priors[chosen].belief, index), marginal(posterior, index)
    if not after.is_proper:
        return f"The posterior of {prior} is improper: its area is still infinite, so it has no summaries."
    if data.is_empty:
        return "There are no data yet, so each posterior is its prior, and there is no MLE."
    mle, symbol, mean = (
        data.marginal_mles()[index],
        data.marginal_params[index].symbol,
        shared.moment(after.mean),
    )
    if mle is None or not math.isfinite(mean):
        reason = "These data have no MLE" if mle is None else "The posterior has no finite mean"
        return f"{reason}; under {prior} the posterior median of {symbol} is {short(after.median())}."
    width = 30 * abs(mean - mle)  # enough digits to show that the two differ
    alone = f"The data alone say {symbol} = {short(mle, width)} (the MLE)"
    if math.isclose(mean, mle, rel_tol=1e-14):
        return f"{alone}, and {prior} leaves the posterior mean right there."
    centre = shared.moment(before.mean) if before.is_proper else math.nan
    if math.isfinite(centre) and min(mle, centre) < mean < max(mle, centre):
        towards = f"towards its own mean of {short(centre, 30 * abs(centre - mle))}"
        return f"{alone}; {prior} pulls the posterior mean to {short(mean, width)}, {towards}."
    return f"{alone}; under {prior} the posterior mean is {short(mean, width)}."
