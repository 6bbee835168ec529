"""Five sets of priors that each make one point."""

from dataclasses import replace
from typing import Any

import bayes_core as bc
from bayes_ui import sources
from bayes_ui.scenario import Prior, Scenario
from bayes_ui.shared import RANGE
from bayes_ui.views.imprecise_set import CORNERS, KIND, MEANS, STRENGTHS


def _example(data: bc.Model, single: bc.Belief, *options: tuple[Any, Any]) -> Scenario:
    scenario = Scenario(data, (Prior(single),))
    for option, value in options:
        scenario = option.set(scenario, value)
    return scenario


def _ranges(means: tuple[float, float], strengths: tuple[float, float]) -> list[tuple[Any, Any]]:
    return [(KIND, "ranges"), (MEANS, means), (STRENGTHS, strengths)]


_LIFETIMES = (KIND, "corners"), (CORNERS, ((0.5, 1), (1.5, 0.5), (1.5, 2), (0.75, 2.25))), (RANGE, (0, 0.5))
EXAMPLES = {
    "Bag of marbles": _example(bc.Binomial(6, 1), bc.Beta(1, 1), (KIND, "walley")),
    "Normal mean": _example(
        bc.NormalMean(6, 0.75, 1), bc.Normal(0, 0.5), *_ranges((-1, 1), (2, 5)), (RANGE, (0, 10))
    ),
    "Logit-normal": _example(bc.Binomial(10, 7), bc.LogitNormal(0, 1), (KIND, "logit")),
    "Censoring": sources.typed(_example(bc.Exponential(), bc.Gamma(1, 1.5), *_LIFETIMES), "2*,3"),
    "Conflict": _example(bc.Binomial(10, 1), bc.Beta(7, 3), *_ranges((0.6, 0.8), (2, 16))),
}


def opened(scenario: Scenario, name: str) -> Scenario:
    """The example, with the options that outlast a change of model."""
    example = EXAMPLES[name]
    lasting = scenario.with_model(type(example.data)).options
    return replace(example, options={**lasting, **example.options})
