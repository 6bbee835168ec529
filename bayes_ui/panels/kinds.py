"""The kinds of prior on offer, each made from the belief that the user has now, so that it starts close by."""

from collections.abc import Callable
from typing import Any

import bayes_core as bc
from bayes_ui.numerals import tidy
from bayes_ui.scenario import Scenario, takes_logit
from bayes_ui.shared import usual
from bayes_ui.statements import rounded

NAMES = {
    bc.PointMass: "Point mass",
    bc.Truncated: "Truncated",
    bc.Mixture: "Mixture",
    bc.LogitNormal: "Logit-normal",
}


def kind_of(belief: bc.Belief) -> str:
    return NAMES.get(type(belief), type(belief).__name__)


def conjugate_in(belief: bc.Belief, model: bc.Model) -> Any:
    """A proper conjugate prior found in the belief, or else the one that the model's example opens on."""
    parts = belief.parts if isinstance(belief, bc.Mixture) else (belief,)
    found = [part.belief if isinstance(part, bc.Truncated) else part for part in parts]
    usable = [part for part in found if isinstance(part, model.conjugate) and part.is_proper]
    if usable:
        return usable[0]
    return model.presets()["uniform"] if model.shape == "simplex" else model.example().priors[0]


def kinds(belief: bc.Belief, scenario: Scenario, whole: bool) -> dict[str, Callable[[], bc.Belief]]:
    """What a belief can be turned into. A part of a mixture has fewer choices than a whole prior."""
    model: Any = scenario.data

    def base() -> Any:
        return conjugate_in(belief, model)

    def at(share: float) -> float:
        low, high = usual(scenario)
        return tidy(low + share * (high - low), 15)

    def around(share: float, spread: float) -> Any:
        return rounded(model.conjugate.from_mean_sd(at(share), spread * (at(1) - at(0))))

    def robust() -> bc.Belief:
        inside = usual(scenario)[0] <= base().mean() <= usual(scenario)[1]
        sharp = base() if inside and base().std() < 0.15 * (at(1) - at(0)) else around(0.3, 0.05)
        return bc.Mixture((sharp, around(0.5, 12**-0.5)), (0.9, 0.1))

    offered: dict[str, Callable[[], bc.Belief]] = {model.conjugate.__name__: base}
    if model.shape != "scalar":
        return offered
    offered["Point mass"] = lambda: bc.PointMass(at(0.5))
    offered["Truncated"] = lambda: bc.Truncated(base(), at(0.5), at(1))
    if whole:
        offered["Mixture"] = lambda: bc.Mixture((base(), around(0.7, 0.1)), (0.5, 0.5))
        offered["Spike and slab"] = lambda: bc.Mixture((bc.PointMass(at(0.5)), base()), (0.5, 0.5))
        offered["Two camps"] = lambda: bc.Mixture((around(0.3, 0.1), around(0.7, 0.1)), (0.5, 0.5))
        offered["Robust"] = robust
        offered["Table of values"] = lambda: bc.Mixture(
            tuple(bc.PointMass(at(share)) for share in (0.1, 0.3, 0.5, 0.7, 0.9)), (1,) * 5
        )
        if takes_logit(model):
            offered["Logit-normal"] = lambda: bc.LogitNormal(0, 1)
    return offered
