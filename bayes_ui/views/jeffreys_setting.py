"""The options of the page on Jeffreys' prior, and the model, scale and symbols that follow from them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import bayes_core as bc
from bayes_core.invariance import RULES
from bayes_core.scales import EXPONENT as EXPONENT_PARAM
from bayes_core.scales import Scale, scales
from bayes_ui import shared
from bayes_ui.numerals import short
from bayes_ui.options import Choice, Flag, Number
from bayes_ui.scenario import Scenario

TABS = {
    "scales": "Two scales",
    "information": "Information",
    "routes": "Two routes",
    "posteriors": "After data",
}
BELIEFS = {
    "jeffreys": "Jeffreys prior",
    "uniform": "Flat prior",
    "prior": "Selected prior",
    "posterior": "Selected posterior",
}


def coordinate(scenario: Scenario) -> int:
    return shared.component(scenario) if scenario.data.shape == "simplex" else 0


def _param(model: bc.Model) -> bc.Param:
    """The page calls a probability q, to leave p for its root."""
    param = model.reduced(0)[0].theta[0]
    return replace(param, symbol="q") if param.symbol == "p" else param


def _titles(model: bc.Model) -> Mapping[str, str]:
    return {name: scale.title for name, scale in scales(model.reduced(0)[0]).items()}


def _first_exponent(scenario: Scenario) -> float:
    return 10 if _param(scenario.data).high == 1 else 3


def _marker_param(model: bc.Model) -> bc.Param:
    param = _param(model)
    low, high = param.low + 1e-30, param.high - 1e-8  # nearer to 1 the information cannot be measured
    return replace(param, label="Look at", low=max(low, -1e15), high=min(high, 1e15))


def _first_marker(scenario: Scenario) -> float:
    """The middle of a bounded range, or else a round value that the data make plausible."""
    data = scenario.data.reduced(coordinate(scenario))[0]
    param, likelihood = _marker_param(data), data.likelihood()
    if data.theta[0].high == 1 or not (isinstance(likelihood, bc.ScalarBelief) and likelihood.is_proper):
        return sum(param.usual) / 2
    near = round(likelihood.mean(), -math.floor(math.log10(2 * likelihood.std())))
    return min(max(near, param.low), param.high)


TAB = Choice("jeffreys", "scales", "Show", TABS)
SCALE = Choice("scale", lambda scenario: next(iter(_titles(scenario.data))), "New scale", _titles)
EXPONENT = Number("exponent", _first_exponent, EXPONENT_PARAM)
BELIEF = Choice("belief", "jeffreys", "Belief", BELIEFS)
BANDS = Number("bands", 5, bc.Param("bands", "Bands", "", 1, 10, (1, 10), integer=True))
MARKER = Number("marker", _first_marker, _marker_param)
NORMALISED = Flag("normalised", False, "Normalise to area 1")
SLIP = Flag("slip", False, "Forget the Jacobian")
OPTIONS = (TAB, SCALE, EXPONENT, BELIEF, BANDS, MARKER, NORMALISED, SLIP)


@dataclass(frozen=True)
class Setting:
    data: bc.ScalarModel
    caveat: str  # what was left out of a model with several parameters
    scale: Scale
    param: bc.Param  # θ
    new: str  # the symbol of φ
    marker: float
    usual: tuple[float, float]

    @classmethod
    def of(cls, scenario: Scenario) -> "Setting":
        index, param, name = coordinate(scenario), _param(scenario.data), SCALE.of(scenario)
        data, caveat = scenario.data.reduced(index)
        scale = scales(data, EXPONENT.of(scenario))[name]
        new = "p" if (param.symbol, name) == ("q", "power") else "φ"
        return cls(data, caveat, scale, param, new, MARKER.of(scenario), shared.usual(scenario, index))

    @property
    def old(self) -> str:
        return self.param.symbol

    @property
    def question(self) -> str:
        return f"P({self.old} ≤ {short(self.marker, digits=13)})"

    def named(self, formula: str) -> str:
        return formula.replace("θ", self.old).replace("φ", self.new)


def rule(scenario: Scenario) -> str:
    """The rule behind the belief on show, or "" where it is the user's own."""
    return BELIEF.of(scenario) if BELIEF.of(scenario) in RULES else ""


def belief(scenario: Scenario, setting: Setting) -> bc.ScalarBelief:
    if rule(scenario):
        return shared.marginal(setting.data.presets()[rule(scenario)], 0)
    prior = scenario.priors[shared.selected(scenario)].belief
    whole = prior if BELIEF.of(scenario) == "prior" else prior.update(scenario.data)
    return shared.marginal(whole, coordinate(scenario))
