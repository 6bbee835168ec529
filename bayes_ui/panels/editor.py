"""The sliders of one belief. A truncation or a mixture adds its own to those of the belief inside it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import bayes_core as bc
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.numerals import exact, short, tidy
from bayes_ui.options import Choice, Number, Range
from bayes_ui.panels.data import of_category
from bayes_ui.panels.kinds import kind_of, kinds
from bayes_ui.scenario import Scenario
from bayes_ui.shared import marginal, usual
from bayes_ui.statements import rounded, stated

FORMS = {
    "parameters": "Parameters",
    "mean": "Mean and strength",
    "mode": "Mode and strength",
    "sd": "Mean and sd",
    "quantiles": "Two quantiles",
}
PARTS = 20
FORM = Choice("form", "parameters", "Set by", FORMS)
LEVELS = Range(
    "levels",
    (50, 90),
    tuple(bc.Param("level", f"{rank} level", "%", 0.01, 99.99, (1, 99)) for rank in ("First", "Second")),
)
PART = Number("part", 1, bc.Param("part", "Part", "", 1, PARTS, (1, PARTS), integer=True))
WEIGHT = bc.Param("weight", "Weight", "", 0, 1, (0, 1))
OPTIONS = (FORM, LEVELS, PART)


@dataclass(frozen=True)
class Editor:
    scenario: Scenario
    id: str
    owner: str  # "Prior A"
    put: Callable[[Any], Scenario]  # the scenario with another belief in this place

    def sliders(self, belief: Any) -> list[Control]:
        if isinstance(belief, bc.Mixture):
            return self._mixture(belief)
        if isinstance(belief, bc.Truncated):
            inner = replace(self, put=lambda new: self.put(replace(belief, belief=new)))
            return [
                *inner.sliders(belief.belief),
                self._end(belief, "low", "From"),
                self._end(belief, "high", "To"),
            ]
        if isinstance(belief, bc.PointMass):
            return [self._theta("value", "Value", belief.value, bc.PointMass)]
        if not _editable(belief):
            return []
        return self._statement(belief) or [
            c for param in belief.params for c in self._parameter(belief, param)
        ]

    def kind(self, belief: bc.Belief, whole: bool) -> Control:
        offered = kinds(belief, self.scenario, whole)
        choices = {name: name for name in offered}
        shown = kind_of(belief)
        if isinstance(belief, self.scenario.data.conjugate) and not _editable(belief):
            shown = "Improper"
            choices, offered = {shown: shown, **choices}, {shown: lambda: belief, **offered}
        return controls.choice(
            f"{self.id}.kind",
            "Kind" if whole else "Part's kind",
            choices,
            shown,
            lambda name: self.put(offered[name]()),
        )

    def _slider(
        self, key: str, param: bc.Param, value: float, make: Callable[[float], Any], **style: Any
    ) -> Control:
        return controls.slider(
            f"{self.id}.{key}", param, value, lambda v: self.put(make(v)), owner=self.owner, **style
        )

    def _theta(
        self, key: str, label: str, value: float, make: Callable[[float], Any], inner: bool = False
    ) -> Control:
        """An `inner` slider stops a step short of the ends of the domain."""
        param = replace(self.scenario.data.theta[0], label=label, symbol="")
        low, high = usual(self.scenario)
        step = (high - low) / controls.STEPS
        if inner and low + step <= value <= high - step * (high == param.high):
            low, high = low + step / 2 * (low == param.low), high - step / 2 * (high == param.high)
        return self._slider(key, param, value, make, span=(low, high))

    def _end(self, belief: Any, name: str, label: str) -> Control:
        return self._theta(name, label, getattr(belief, name), lambda v: replace(belief, **{name: v}))

    def _parameter(self, belief: Any, param: bc.Param) -> list[Control]:
        model, given = self.scenario.data, getattr(belief, param.name)

        def make(value: Any) -> Any:
            return replace(belief, **{param.name: value})

        def entry(i: int) -> Control:
            return self._slider(
                f"{param.name}{i}",
                of_category(param, model, i),
                given[i],
                lambda v: make((*given[:i], v, *given[i + 1 :])),
            )

        if param.vector:
            return [entry(i) for i in range(len(given))]
        located = param.low < 0 and isinstance(belief, model.conjugate)
        return [self._slider(param.name, param, given, make, span=usual(self.scenario) if located else None)]

    def _statement(self, belief: Any) -> list[Control]:
        """Sliders in plain terms, where the user chose them and the belief can be put in them."""
        model, form = self.scenario.data, FORM.of(self.scenario)
        if form == "parameters" or model.shape != "scalar" or not isinstance(belief, model.conjugate):
            return []
        terms = _terms(belief, form, self.scenario) if belief.is_proper else {}
        spread = marginal(belief, 0).std() if terms else 0

        # Only a prior that is stronger than the flat one has a peak.
        flat = model.strength(model.presets()["uniform"]) if form == "mode" else 0

        def one(name: str) -> Control:
            def make(value: float) -> Any:
                if name == "mode" and terms["strength"] <= flat:
                    return stated(model, {name: value, "strength": flat + 1.0})
                return stated(model, terms | {name: value})

            if name == "strength":
                param = bc.Param(name, "Strength", "", 1e-12, 1e14, (flat + 0.1, 1000))
                return self._slider(name, param, tidy(terms[name], 10), make, log=True)
            # The terms keep all their digits, so that one slider does not nudge the other.
            shown = float(f"{terms[name]:.{_digits(terms[name], spread)}g}")
            if name == "sd":
                low, high = usual(self.scenario)
                return self._slider(
                    name, bc.Param(name, "Sd", "", 1e-15, 1e15, (0, (high - low) / 2)), shown, make
                )
            label = f"{name[1:]}% under" if name[0] == "q" else name.capitalize()
            return self._theta(name, label, shown, make, inner=name != "mode")

        return [*map(one, terms)]

    def _mixture(self, mixture: bc.Mixture) -> list[Control]:
        scenario, parts, weights = self.scenario, tuple(mixture.parts), tuple(mixture.weights)
        at = min(int(PART.of(scenario)), len(parts)) - 1
        others = weights[:at] + weights[at + 1 :]

        def with_part(part: Any) -> Scenario:
            return self.put(bc.Mixture((*parts[:at], part, *parts[at + 1 :]), weights))

        def weight(index: int, key: str, label: str) -> Control:
            """The other parts share what is left, in the proportions that they had."""
            rest = weights[:index] + weights[index + 1 :]

            def make(value: float) -> bc.Mixture:
                shares = [tidy((1 - value) * (w / sum(rest) if sum(rest) else 1 / len(rest))) for w in rest]
                return bc.Mixture(parts, (*shares[:index], value, *shares[index:]))

            return self._slider(key, replace(WEIGHT, label=label), tidy(weights[index], 4), make)

        values = [part.value for part in parts if isinstance(part, bc.PointMass)]
        table = [weight(i, f"weight{i}", f"P({short(v, digits=6)})") for i, v in enumerate(values)]
        is_table = len(values) == len(parts)

        def add() -> Scenario:
            grown = bc.Mixture((*parts, parts[at]), (*weights, 1 / len(parts)))
            return PART.set(self.put(grown), len(parts) + 1)

        def remove() -> Scenario:
            left = parts[:at] + parts[at + 1 :]
            return self.put(
                bc.Mixture(left, others if sum(others) else (1,) * len(left)) if len(left) > 1 else left[0]
            )

        inner = Editor(scenario, f"{self.id}.part", f"{self.owner} part {at + 1}", with_part)
        listed = {str(i): f"{i}: {part}" for i, part in enumerate(parts, 1)}
        buttons = [
            controls.button(f"{self.id}.grow", "Add a part", add, len(parts) < PARTS),
            controls.button(f"{self.id}.shrink", "Remove this part", remove, len(parts) > 1),
        ]
        return [
            *(table if is_table else []),
            controls.choice(
                f"{self.id}.part", "Part", listed, str(at + 1), lambda v: PART.set_text(scenario, v)
            ),
            inner.kind(parts[at], whole=False),
            *([] if is_table else [weight(at, "weight", "Weight")]),
            *inner.sliders(parts[at]),
            controls.row(f"{self.id}.parts", buttons),
        ]


def _editable(belief: Any) -> bool:
    """Some improper presets are limits, whose parameters no slider could reach."""
    if belief.is_proper:
        return True
    try:
        return all(v != math.inf for v in vars(rounded(belief)).values())
    except ValueError:
        return False


def _terms(belief: Any, form: str, scenario: Scenario) -> dict[str, float]:
    if form == "quantiles":
        first, second = LEVELS.of(scenario)
        terms = (
            {f"q{exact(level)}": belief.ppf(level / 100) for level in (first, second)}
            if first < second
            else {}
        )
    elif form == "sd":
        terms = {"mean": belief.mean(), "sd": belief.std()}
    else:
        centres = (belief.mean(),) if form == "mean" else belief.modes() or (belief.median(),)
        terms = {form: centres[0], "strength": scenario.data.strength(belief)}
    return {name: tidy(float(value), 15) for name, value in terms.items()}


def _digits(value: float, spread: float) -> int:
    return min(15, 4 + max(0, math.ceil(math.log10(abs(value) / spread)) - 1)) if value and spread else 4
