"""An option that is one value of θ, whatever its shape, with a slider for each coordinate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.numerals import exact, tidy
from bayes_ui.options import Option
from bayes_ui.scenario import Scenario
from bayes_ui.shared import usual


def with_share(shares: Sequence[float], index: int, value: float) -> tuple[float, ...]:
    """Probabilities with one of them changed. The others keep their ratios, and divide what is left."""
    others = np.delete(shares, index)
    weights = others if others.sum() else np.ones(len(others))
    rest = [tidy((1 - value) * weight / weights.sum(), 4) for weight in weights]
    return (*rest[:index], value, *rest[index:])


@dataclass(frozen=True)
class Point(Option[tuple[float, ...]]):
    """Written with commas between the coordinates. Probabilities are scaled to add up to 1."""

    label: str  # goes before each symbol: "True p"

    def params(self, model: bc.Model) -> list[bc.Param]:
        params = [
            replace(p, label=self.label, low=max(p.low, -1e13), high=min(p.high, 1e25), zero=p.low == 0)
            for p in model.theta
        ]
        params = [replace(p, low=1e-30) if p.zero else p for p in params]  # squares must not underflow
        return [params[0], replace(params[1], zero=False)] if model.shape == "pair" else params

    def read(self, text: str, model: bc.Model) -> tuple[float, ...]:
        params, parts = self.params(model), text.split(",")
        if len(parts) != len(params):
            raise ValueError(f"Give {', '.join(p.symbol for p in params)}, with commas between them.")
        values = tuple(param.check(part) for param, part in zip(params, parts, strict=True))
        if model.shape == "simplex" and not any(values):
            raise ValueError("At least one probability must be above 0.")
        return values

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(exact, value))

    def theta(self, scenario: Scenario) -> Any:
        """The value as the model takes it."""
        values, shape = self.of(scenario), scenario.data.shape
        total = sum(values) if shape == "simplex" else 1
        return values[0] if shape == "scalar" else tuple(value / total for value in values)

    def sliders(self, scenario: Scenario) -> list[Control]:
        model, values = scenario.data, self.of(scenario)
        simplex = model.shape == "simplex"
        shown = [tidy(share, 3) for share in self.theta(scenario)] if simplex else values

        def change(index: int) -> Callable[[float], Scenario]:
            if simplex:
                return lambda value: self.set(scenario, with_share(values, index, value))
            return lambda value: self.set(scenario, (*values[:index], value, *values[index + 1 :]))

        def span(index: int) -> tuple[float, float] | None:
            return usual(scenario, index) if model.theta[index] == model.marginal_params[index] else None

        return [
            controls.slider(f"{self.key}.{index}", param, shown[index], change(index), span=span(index))
            for index, param in enumerate(self.params(model))
        ]
