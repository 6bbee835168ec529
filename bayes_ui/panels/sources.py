"""The controls of each source of data other than the totals, and the account of what was read."""

from dataclasses import replace
from typing import Any, cast

import bayes_core as bc
from bayes_core.datasets import DATASETS
from bayes_core.model import counted
from bayes_core.reading import is_censorable
from bayes_ui import controls, sources
from bayes_ui.controls import Control
from bayes_ui.numerals import exact, tidy
from bayes_ui.point import with_share
from bayes_ui.scenario import Scenario
from bayes_ui.shared import SEED


def source_controls(scenario: Scenario) -> list[Control]:
    build = {"typed": _typed, "simulated": _simulated, "classic": _classic, "file": _file}
    return build[sources.source(scenario.origin)](scenario)


def _settings(scenario: Scenario) -> list[Control]:
    def one(param: bc.Param) -> Control:
        def change(value: Any) -> Scenario:
            changed = replace(scenario, data=replace(scenario.data, **{param.name: value}))
            return sources.restored(changed, scenario.origin, scenario.sample)

        return controls.slider(param.name, param, getattr(scenario.data, param.name), change)

    return [*map(one, sources.settings(scenario.data))]


def _account(scenario: Scenario, noun: str, waiting: str) -> Control:
    sample, totals = scenario.sample, scenario.data.describe()
    if not sample:
        return controls.note("read", f"{waiting} So far there are only totals: {totals}.")
    linked = (
        "The link carries these values."
        if "data" in scenario.origin
        else "The link carries only the totals; the values stay in this tab."
    )
    return controls.note(
        "read", " ".join([f"Used {counted(len(sample.values), noun)}: {totals}.", *sample.notes, linked])
    )


def _hint(model: bc.Model) -> str:
    if model.categories:
        return ", ".join(model.categories[:3])
    if model.columns[0].kind == "binary":
        return "HHTH, or 1 0 1, or yes, no"
    if is_censorable(model):
        return "3, 2+ (+ is censored)"
    return "3, 0, 4/2 (count/exposure)" if len(model.columns) > 1 else "2.5; 3.1"


def _typed(scenario: Scenario) -> list[Control]:
    model, origin = scenario.data, scenario.origin
    now: dict[str, Any] = {
        "text": scenario.sample.text if scenario.sample else "",
        "swap": origin.get("swap") == "1",
        "decimal": origin.get("decimal", ""),
    }

    def retyped(**changes: Any) -> Scenario:
        return sources.typed(scenario, **now | changes)

    # A long paste is not sent back with every frame.
    hint = "Too long to show" if now["text"] and "data" not in origin else _hint(model)
    items = [controls.text("data.text", "Values", origin.get("data", ""), lambda v: retyped(text=v), hint)]
    if now["text"] and model.categories:
        names = ", ".join(model.categories)
        items.append(
            controls.text("data.names", "Categories", names, lambda v: retyped(categories=v.split(",")))
        )
    elif now["text"] and (model.columns[0].kind == "binary" or now["swap"] or "\t" in now["text"]):
        items.append(controls.toggle("swap", "Swap the two labels", now["swap"], lambda v: retyped(swap=v)))
    if not model.columns[0].integer or now["decimal"]:
        items.append(
            controls.choice(
                "decimal", "Decimal mark", sources.MARKS, now["decimal"], lambda v: retyped(decimal=v)
            )
        )
    return [*items, *_settings(scenario), _account(scenario, "value", "Type or paste, then press Enter.")]


def _file(scenario: Scenario) -> list[Control]:
    return [*_settings(scenario), _account(scenario, "row", "Choose a file at the top of the page.")]


def _classic(scenario: Scenario) -> list[Control]:
    key, titles = scenario.origin["classic"], sources.classics(scenario.data)
    return [
        controls.choice("classic", "Data set", titles, key, lambda key: sources.classic(scenario, key)),
        controls.note("read", f"{DATASETS[key].story} Source: {DATASETS[key].source}"),
    ]


def _simulated(scenario: Scenario) -> list[Control]:
    true, size = scenario.origin["true"], int(scenario.origin["size"])
    hidden = true == sources.HIDDEN

    def seeded(seed: float) -> Scenario:
        return sources.simulated(SEED.set(scenario, seed), true, size)

    def hide(on: bool) -> Scenario:
        return sources.simulated(scenario, sources.HIDDEN if on else "", size)

    seed = SEED.of(scenario)
    return [
        *([] if hidden else _truth(scenario, size)),
        *_settings(scenario),
        controls.slider("size", sources.SIZE, size, lambda v: sources.simulated(scenario, true, v), log=True),
        controls.slider("data.seed", cast(bc.Param, SEED.param), seed, seeded),
        controls.toggle("hidden", "Hidden true value, drawn from the seed", hidden, hide),
        *([] if hidden else [controls.note("read", f"Drawn: {scenario.data.describe()}.")]),
    ]


def _truth(scenario: Scenario, size: int) -> list[Control]:
    simplex = scenario.data.shape == "simplex"
    point = [*map(float, scenario.origin["true"].split(","))]

    def one(index: int, param: bc.Param) -> Control:
        def change(value: float) -> Scenario:
            moved = (
                with_share(point, index, value) if simplex else (*point[:index], value, *point[index + 1 :])
            )
            return sources.simulated(scenario, ",".join(map(exact, moved)), size)

        shown = tidy(point[index] / sum(point), 3) if simplex else point[index]
        return controls.slider(f"true.{index}", param, shown, change)

    return [one(*pair) for pair in enumerate(sources.true_params(scenario.data))]
