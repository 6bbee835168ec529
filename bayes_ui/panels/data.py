"""The controls for the model and its data."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import bayes_core as bc
from bayes_ui import controls, sources
from bayes_ui.controls import Control
from bayes_ui.panels.sources import source_controls
from bayes_ui.scenario import Scenario
from bayes_ui.shared import usual


def data_panel(scenario: Scenario, folded: bool = False) -> Control:
    name = sources.source(scenario.origin)
    source = controls.choice("source", "Source", sources.SOURCES, name, partial(sources.switched, scenario))
    items = (
        [*total_sliders(scenario), *_categories(scenario)] if name == "totals" else source_controls(scenario)
    )
    return controls.group("data", "Data", [model_choice(scenario), source, *items], folded)


def model_panel(scenario: Scenario) -> Control:
    """For a picture of the model alone. The data are folded away, as they only set ranges and known values."""
    model, *rest = data_panel(scenario).children
    return controls.group("model.only", "", [model, controls.group("data.rest", "Data", rest, folded=True)])


def model_choice(scenario: Scenario) -> Control:
    titles = {key: model.title for key, model in bc.MODELS.items()}

    def change(key: str) -> Scenario:
        # An uploaded file is kept, and read again for the new model.
        changed = scenario.with_model(bc.MODELS[key])
        return sources.switched(changed, "file") if sources.source(scenario.origin) == "file" else changed

    return controls.choice("model", "Model", titles, type(scenario.data).__name__.lower(), change)


def total_sliders(scenario: Scenario) -> list[Control]:
    data = scenario.data

    def single(param: bc.Param) -> Control:
        span = (
            (0, getattr(data, param.at_most)) if param.at_most else usual(scenario) if param.low < 0 else None
        )
        value = getattr(data, param.name)
        return controls.slider(
            param.name, param, value, lambda v: scenario.with_totals(**{param.name: v}), span=span
        )

    def entry(param: bc.Param, index: int) -> Control:
        values = getattr(data, param.name)

        def change(value: float) -> Scenario:
            return scenario.with_totals(**{param.name: (*values[:index], value, *values[index + 1 :])})

        return controls.slider(
            f"{param.name}.{index}", of_category(param, data, index), values[index], change
        )

    return [
        slider
        for param in data.params
        for slider in (
            [entry(param, i) for i in range(len(data.categories))] if param.vector else [single(param)]
        )
    ]


def of_category(param: bc.Param, model: bc.Model, index: int) -> bc.Param:
    """One entry of a vector parameter, named after its category: "Rock k₁"."""
    return replace(param, label=model.categories[index], symbol=param.symbol + model.theta[index].symbol[1:])


def _categories(scenario: Scenario) -> list[Control]:
    names = scenario.data.categories
    if not names:
        return []
    counts: Any = getattr(scenario.data, scenario.data.params[0].name)

    def name(index: int) -> Control:
        def rename(text: str) -> Scenario:
            return scenario.with_totals(names=(*names[:index], text.strip(), *names[index + 1 :]))

        return controls.text(f"category.{index}", f"Name {index + 1}", names[index], rename)

    def add() -> Scenario:
        unused = next(str(i) for i in count(len(names) + 1) if str(i) not in names)
        return scenario.with_totals(counts=(*counts, 0), names=(*names, unused))

    def remove() -> Scenario:
        return scenario.with_totals(counts=counts[:-1], names=names[:-1])

    buttons = [
        controls.button("category.add", "Add a category", add, len(names) < 20),
        controls.button("category.remove", "Remove the last", remove, len(names) > 2),
    ]
    items = [*map(name, range(len(names))), controls.row("category.buttons", buttons)]
    return [controls.group("categories", "Categories", items, folded=True)]
