"""A short Python program on `bayes_core` that prints the numbers of a view."""

from bayes_ui.frame import View
from bayes_ui.scenario import LETTERS, Prior, Scenario
from bayes_ui.source import code


def script(view: View, scenario: Scenario) -> str:
    priors = "".join(
        f"    ({f'{letter}: {prior.label}'!r}, {_source(prior)}),\n"
        for letter, prior in zip(LETTERS, scenario.priors, strict=False)
    )
    return f"""\
# bayes_core comes with Priorlab: run `pip install .` in a copy of it.
import bayes_core as bc

data = {code(scenario.data)}
priors = [
{priors}]

{view.script(scenario)}"""


def _source(prior: Prior) -> str:
    return f"data.presets()[{prior.preset!r}]" if prior.preset else code(prior.belief)
