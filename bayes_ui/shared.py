"""The options and the small pieces that several views share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import bayes_core as bc
from bayes_core.evidence import marginal as marginal
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.numerals import bracket, number, percent, probability, short, widen
from bayes_ui.options import Choice, Flag, Number, Range
from bayes_ui.scenario import LETTERS, Scenario

PROJECTOR = Flag("projector", False, "Projector mode")
SELECTED = Choice("selected", "A", "Selected prior", {letter: letter for letter in LETTERS})
INTERVAL = Choice("interval", "equal", "Interval", {"equal": "Equal tails", "hdi": "Highest density (HDI)"})
MASS = Number("mass", 0.95, bc.Param("mass", "Mass", "", 1e-6, 1 - 1e-9, (0.5, 0.995)))
SEED = Number("seed", 1, bc.Param("seed", "Seed", "", 0, 1e9, (1, 100), integer=True))
COMPONENT = Choice(
    "component", "1", "About", lambda model: {str(i): p.title for i, p in enumerate(model.marginal_params, 1)}
)


def _ends(model: bc.Model) -> tuple[bc.Param, ...]:
    param = model.marginal_params[0]
    return tuple(
        replace(
            param, label=label, symbol="", low=max(param.low, -1e15), high=min(param.high, 1e15), zero=False
        )
        for label in ("From", "To")
    )


def _upper_half(scenario: Scenario) -> tuple[float, ...]:
    low, high = usual(scenario, component(scenario))
    return float(f"{(low + high) / 2:.15g}"), high


RANGE = Range("range", _upper_half, _ends)


def beliefs(scenario: Scenario) -> tuple[bc.Belief, ...]:
    return tuple(prior.belief for prior in scenario.priors)


def selected(scenario: Scenario) -> int:
    return min(LETTERS.index(SELECTED.of(scenario)), len(scenario.priors) - 1)


def component(scenario: Scenario) -> int:
    return int(COMPONENT.of(scenario)) - 1


def component_control(scenario: Scenario) -> list[Control]:
    """Which coordinate of θ the numbers are about, where there is a choice."""
    return [] if scenario.data.shape == "scalar" else [COMPONENT.control(scenario)]


def legend(scenario: Scenario, index: int) -> str:
    return f"{LETTERS[index]}: {scenario.priors[index].label}"


def called(scenario: Scenario, index: int) -> str:
    """A prior in a sentence: "Bent" if it has that name, else "prior B"."""
    return scenario.priors[index].name or f"prior {LETTERS[index]}"


def subject(scenario: Scenario, index: int) -> str:
    """The same at the start of a sentence. A name keeps the user's spelling."""
    return scenario.priors[index].name or f"Prior {LETTERS[index]}"


def tag(scenario: Scenario, index: int) -> str:
    """The same where the word "prior" is not needed: "Bent", else "B"."""
    return scenario.priors[index].name or LETTERS[index]


def more_options(items: Sequence[Control]) -> list[Control]:
    """The fold that ends a page's controls, unless it would be empty."""
    return [controls.group("more", "More options", items, folded=True)] if items else []


@lru_cache(maxsize=512)
def posterior(prior: bc.Belief, data: bc.Model) -> bc.Belief | None:
    """None where the prior rules the data out."""
    try:
        return prior.update(data)
    except ValueError:
        if prior.is_proper and prior.log_evidence(data) == -float("inf"):
            return None
        raise


def usual(scenario: Scenario, index: int = 0) -> tuple[float, float]:
    """Where a slider for a coordinate of θ runs: its usual range, unless the data lie elsewhere."""
    return _usual(scenario.data, index)


@lru_cache(maxsize=256)
def _usual(data: bc.Model, index: int) -> tuple[float, float]:
    param = data.marginal_params[index]
    likelihood = marginal(data.likelihood(), index)
    if param.usual == (param.low, param.high) or not likelihood.is_proper:
        return param.usual
    low, high = map(float, likelihood.ppf([0.1, 0.9]))
    first, last = param.usual
    if first <= (low + high) / 2 <= last and (param.low < 0 or high > last / 50):
        return param.usual
    return widen(0, 2 * high) if param.low == 0 else widen(low - 3 * (high - low), high + 3 * (high - low))


def region(belief: bc.ScalarBelief, scenario: Scenario) -> tuple[tuple[float, float], ...]:
    """The credible region of the kind and mass that the user chose."""
    mass = MASS.of(scenario)
    return belief.hdi(mass) if INTERVAL.of(scenario) == "hdi" else (belief.interval(mass),)


def belief_name(belief: bc.ScalarBelief) -> str:
    name = str(belief)
    return (
        name if len(name) <= 36 or not isinstance(belief, bc.Mixture) else f"Mixture of {len(belief.parts)}"
    )


def moment(compute: Callable[[], float]) -> float:
    try:
        return compute()
    except ValueError:  # a tail too heavy for this moment to exist
        return float("nan")


def abridged(texts: list[str], joint: str) -> str:
    return joint.join(texts if len(texts) <= 4 else [*texts[:2], "…", texts[-1]])


def region_text(pieces: Sequence[tuple[float, float]]) -> str:
    width = pieces[-1][1] - pieces[0][0]
    return abridged([bracket(low, high) if low < high else number(low, width) for low, high in pieces], " ∪ ")


def chance(belief: bc.ScalarBelief, low: float, high: float, *, as_percent: bool = False) -> str:
    """P(low ≤ θ ≤ high) as text. It is 0 or 1 only if the range holds none or all of what is possible."""
    pieces = belief.hdi(1) if isinstance(belief, bc.Mixture) else (belief.support,)
    every = all(low <= first and last <= high for first, last in pieces)
    some = any(max(low, a) < min(high, b) or low <= a == b <= high for a, b in pieces)
    return probability(belief.probability(low, high), every or not some, as_percent)


def region_title(scenario: Scenario) -> str:
    return f"{percent(MASS.of(scenario))} {'HDI' if INTERVAL.of(scenario) == 'hdi' else 'interval'}"


def region_controls(scenario: Scenario) -> list[Control]:
    return [INTERVAL.control(scenario), MASS.slider(scenario)]


def range_title(scenario: Scenario) -> str:
    low, high = RANGE.of(scenario)
    symbol = scenario.data.marginal_params[component(scenario)].symbol
    return f"P({short(low, digits=13)} ≤ {symbol} ≤ {short(high, digits=13)})"


def range_controls(scenario: Scenario, optional: bool = False) -> list[Control]:
    """Sliders for a range of θ; where it is optional, behind a switch."""

    def switch(on: bool) -> Scenario:
        return RANGE.set(scenario, RANGE.of(scenario)) if on else RANGE.clear(scenario)

    shown = RANGE.given(scenario) or not optional
    sliders = RANGE.sliders(scenario, span=usual(scenario, component(scenario))) if shown else []
    return [*[controls.toggle("ranged", "Probability of a range", shown, switch)] * optional, *sliders]


OPTIONS: tuple[Any, ...] = (PROJECTOR, SELECTED, INTERVAL, MASS, SEED, COMPONENT, RANGE)
