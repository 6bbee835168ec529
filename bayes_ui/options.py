"""Options: the small choices of a page, each declared once with its key in the link and its control."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

import bayes_core as bc
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.numerals import exact
from bayes_ui.scenario import Scenario

T = TypeVar("T")


def _given(value: Any, argument: Any) -> Any:
    return value(argument) if callable(value) else value


@dataclass(frozen=True)
class Option(Generic[T]):
    """A subclass says how its value is read from text, which is where it is validated, and written back."""

    key: str
    default: T | Callable[[Scenario], T]

    def read(self, text: str, model: bc.Model) -> T:
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)

    def of(self, scenario: Scenario) -> T:
        options = scenario.options
        return cast(T, options[self.key] if self.key in options else _given(self.default, scenario))

    def given(self, scenario: Scenario) -> bool:
        return self.key in scenario.options

    def set(self, scenario: Scenario, value: T) -> Scenario:
        return self.set_text(scenario, self.write(value))

    def set_text(self, scenario: Scenario, text: str) -> Scenario:
        value = self.read(text, scenario.data)
        if value == self.default:
            return self.clear(scenario)
        return replace(scenario, options={**scenario.options, self.key: value})

    def clear(self, scenario: Scenario) -> Scenario:
        return replace(scenario, options={k: v for k, v in scenario.options.items() if k != self.key})


@dataclass(frozen=True)
class Number(Option[float]):
    param: bc.Param | Callable[[bc.Model], bc.Param]

    def read(self, text: str, model: bc.Model) -> float:
        return cast(float, _given(self.param, model).check(text))

    def write(self, value: float) -> str:
        return exact(value)

    def slider(self, scenario: Scenario, **style: Any) -> Control:
        param = _given(self.param, scenario.data)
        return controls.slider(self.key, param, self.of(scenario), lambda v: self.set(scenario, v), **style)


@dataclass(frozen=True)
class Numbers(Option[tuple[float, ...]]):
    """A fixed number of values, written with commas between them."""

    params: tuple[bc.Param, ...] | Callable[[bc.Model], tuple[bc.Param, ...]]

    def read(self, text: str, model: bc.Model) -> tuple[float, ...]:
        params, parts = _given(self.params, model), text.split(",")
        if len(parts) != len(params):
            raise ValueError(f"Give {len(params)} numbers with commas between them.")
        return tuple(param.check(part) for param, part in zip(params, parts, strict=True))

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(exact, value))

    def moved(self, values: tuple[float, ...], index: int, value: float) -> tuple[float, ...]:
        return (*values[:index], value, *values[index + 1 :])

    def sliders(self, scenario: Scenario, **style: Any) -> list[Control]:
        values = self.of(scenario)

        def one(index: int, param: bc.Param) -> Control:
            def change(value: float) -> Scenario:
                return self.set(scenario, self.moved(values, index, value))

            return controls.slider(f"{self.key}.{index}", param, values[index], change, **style)

        return [one(*pair) for pair in enumerate(_given(self.params, scenario.data))]


@dataclass(frozen=True)
class Range(Numbers):
    """A low and a high end. Dragging one past the other takes it along."""

    def read(self, text: str, model: bc.Model) -> tuple[float, ...]:
        low, high = super().read(text, model)
        if low > high:
            raise ValueError(f"The lower end ({low:g}) must come before the upper end ({high:g}).")
        return low, high

    def moved(self, values: tuple[float, ...], index: int, value: float) -> tuple[float, ...]:
        return (min(values[0], value), value) if index else (value, max(values[1], value))


@dataclass(frozen=True)
class Choice(Option[str]):
    label: str
    choices: Mapping[str, str] | Callable[[bc.Model], Mapping[str, str]]  # value: what the user sees

    def read(self, text: str, model: bc.Model) -> str:
        choices = _given(self.choices, model)
        if text not in choices:
            raise ValueError(f"{self.label} must be one of: {', '.join(choices)}.")
        return text

    def control(self, scenario: Scenario, tabs: bool = False) -> Control:
        choices = _given(self.choices, scenario.data)
        return controls.choice(
            self.key, self.label, choices, self.of(scenario), lambda v: self.set(scenario, v), tabs=tabs
        )


@dataclass(frozen=True)
class Flag(Option[bool]):
    label: str

    def read(self, text: str, model: bc.Model) -> bool:
        if text not in ("0", "1"):
            raise ValueError(f"“{self.label}” is 1 for on or 0 for off.")
        return text == "1"

    def write(self, value: bool) -> str:
        return str(int(value))

    def control(self, scenario: Scenario) -> Control:
        return controls.toggle(self.key, self.label, self.of(scenario), lambda v: self.set(scenario, v))
