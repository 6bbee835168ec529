"""Data from elsewhere than the sliders: typed, simulated, classic or read from a file.

Each function gives the scenario new totals, the observations behind them, and an origin from which a link can
bring them back. Observations that are too many for a link stay in the visitor's session.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

import numpy as np

import bayes_core as bc
from bayes_core.datasets import DATASETS
from bayes_core.reading import Reading, is_censorable
from bayes_core.typed import parse_sequence, write_sequence
from bayes_ui.numerals import exact, tidy
from bayes_ui.sample import Origin, Sample
from bayes_ui.scenario import Prior, Scenario
from bayes_ui.shared import SEED

SOURCES = {
    "totals": "Totals",
    "typed": "Typed",
    "simulated": "Simulated",
    "classic": "Classic",
    "file": "File",
}
KEYS = ("source", "data", "swap", "decimal", "true", "size", "classic")
DECIMALS = {"": None, "point": ".", "comma": ","}
MARKS = {"": "As the numbers show", "point": "Point (2.5)", "comma": "Comma (2,5)"}
LINKED = 2000  # characters of a sequence that a link carries
HIDDEN = "hidden"
SIZE = bc.Param("size", "Sample size", "", 1, 100_000, (1, 1000), integer=True)


def source(origin: Origin) -> str:
    implied = [("classic", "classic"), ("true", "simulated"), ("size", "simulated"), ("data", "typed")]
    return origin.get("source") or next((name for key, name in implied if key in origin), "totals")


def gives_totals(origin: Origin) -> bool:
    """Whether a link with this origin can leave the totals out."""
    return any(key in origin for key in ("data", "true", "classic"))


def settings(model: bc.Model) -> list[bc.Param]:
    """The parameters that data do not set, such as a known σ."""
    empty = model.empty()
    return [param for param in model.params if not param.vector and getattr(empty, param.name)]


def switched(scenario: Scenario, name: str) -> Scenario:
    """The scenario as another source first shows it."""
    if name == "simulated":
        return simulated(scenario)
    if name == "classic":
        return classic(scenario, next(iter(classics(scenario.data))))
    if name == "typed" and scenario.sample and (text := _link_text(scenario.sample)):
        return typed(scenario, text)
    return replace(scenario, sample=None, origin={} if name == "totals" else {"source": name})


def restored(scenario: Scenario, origin: Origin, held: Sample | None) -> Scenario:
    """The scenario with the data that a link's fields describe."""
    name = source(origin)
    if name not in SOURCES:
        raise ValueError(f"The sources are: {', '.join(SOURCES)}.")
    if origin.get("swap", "0") not in ("0", "1") or origin.get("decimal", "") not in DECIMALS:
        raise ValueError("“swap” is 0 or 1, and “decimal” is point or comma.")
    if name == "simulated":
        return simulated(scenario, origin.get("true", ""), origin.get("size", "100"))
    if name == "classic" and "classic" in origin:
        return classic(scenario, origin["classic"])
    if held and held.origin == origin and type(held.totals) is type(scenario.data):
        data = replace(held.totals, **{p.name: getattr(scenario.data, p.name) for p in settings(held.totals)})
        if data == scenario.data or ("data" in origin and data.empty() == scenario.data.empty()):
            return _with(scenario, data, held)
    if name != "typed" and (name != "file" or "data" not in origin):
        return switched(scenario, name)
    text = origin.get("data", "")
    if is_censorable(scenario.data):  # the + of "2+,5" arrives as a space if it is typed into an address
        text = re.sub(r"(?<=\d) (?=[,; ]|$)", "+", text)
    loaded = typed(scenario, text, origin.get("swap") == "1", origin.get("decimal", ""))
    return replace(loaded, origin={"source": name, **loaded.origin}) if name == "file" else loaded


def _with(scenario: Scenario, data: bc.Model, sample: Sample) -> Scenario:
    return replace(scenario.with_data(data, sample), origin=sample.origin)


def typed(
    scenario: Scenario, text: str, swap: bool = False, decimal: str = "", categories: Sequence[str] = ()
) -> Scenario:
    text = re.sub(" +", " ", re.sub(" ([,;])", r"\1 ", re.sub(" +", " ", text))).strip()
    choices = ({"swap": "1"} if swap else {}) | ({"decimal": decimal} if decimal else {})
    if not text:
        origin = {"source": "typed", **choices}
        return replace(
            scenario.with_data(scenario.data.empty()) if scenario.sample else scenario, origin=origin
        )
    reading = parse_sequence(text, scenario.data, swap, DECIMALS[decimal], categories)
    sample = replace(_sample(scenario.data, reading), text=text)
    if _fits(text):
        origin = {"data": text, **choices}
    elif short := _link_text(sample):
        origin, sample = {"data": short}, replace(sample, text=short)
    else:
        origin = {"source": "typed", **choices}
    return _with(scenario, sample.totals, replace(sample, origin=origin))


def from_file(scenario: Scenario, reading: Reading) -> Scenario:
    sample = _sample(scenario.data, reading)
    text = _link_text(sample)
    origin = {"source": "file"} | ({"data": text} if text else {})
    return _with(scenario, sample.totals, replace(sample, origin=origin))


def _sample(model: bc.Model, reading: Reading) -> Sample:
    start: Any = model.empty()
    if model.categories:
        start = replace(start, counts=(0,) * len(reading.labels), names=reading.labels)
    return Sample(reading.values, start.observe(reading.values), notes=reading.notes)


def _fits(text: str) -> bool:
    return len(text) <= LINKED and len(quote_plus(text, safe=",")) <= 2 * LINKED


def _link_text(sample: Sample) -> str:
    """The observations as text, if that is short and reads back as the same. An odd label may not."""
    if len(sample.values) <= LINKED and _fits(text := write_sequence(sample.values, sample.totals)):
        with suppress(ValueError):
            if _sample(sample.totals, parse_sequence(text, sample.totals)).totals == sample.totals:
                return text
    return ""


def true_params(model: bc.Model) -> list[bc.Param]:
    return [replace(p, label="True", low=max(p.low, -1e11), high=min(p.high, 1e11)) for p in model.theta]


def simulated(scenario: Scenario, true: str = "", size: float | str = 100) -> Scenario:
    """Data drawn with the scenario's seed. `true` is θ as a link writes it, or HIDDEN; by default near the MLE."""
    model = scenario.data
    params = true_params(model)
    if not true:
        estimate = [sum(p.usual) / 2 for p in params] if model.mle() is None else np.atleast_1d(model.mle())
        true = ",".join(
            exact(tidy(value, 3) or (0.5 if model.shape == "scalar" else 0)) for value in estimate
        )
    if true != HIDDEN:
        if len(parts := true.split(",")) != len(params):
            raise ValueError(f"The true value is “{HIDDEN}”, or gives {', '.join(p.symbol for p in params)}.")
        true = ",".join(exact(param.check(part)) for param, part in zip(params, parts, strict=True))
    sample = _drawn(model.empty(), true, SIZE.check(size), int(SEED.of(scenario)))
    return _with(scenario, sample.totals, sample)


@lru_cache(maxsize=32)
def _drawn(model: bc.Model, true: str, size: int, seed: int) -> Sample:
    if true == HIDDEN:
        # A stream of its own, so that the first observation says no more about the truth than any other.
        rng = np.random.default_rng([seed, 1])
        point = [tidy(p.usual[0] + rng.uniform(0.1, 0.9) * (p.usual[1] - p.usual[0]), 2) for p in model.theta]
    else:
        point = [float(part) for part in true.split(",")]
    if model.shape == "simplex":
        if not (total := sum(point)):
            raise ValueError("At least one true probability must be above 0.")
        point = [weight / total for weight in point]
    truth = point[0] if model.shape == "scalar" else tuple(point)
    values = model.simulate(truth, size, np.random.default_rng(seed))
    values.flags.writeable = False
    origin = {"true": true, "size": str(size)}
    return Sample(values, model.observe(values), origin, truth=truth, hidden=true == HIDDEN)


def classics(model: bc.Model) -> dict[str, str]:
    return {key: entry.title for key, entry in DATASETS.items() if type(entry.start) is type(model)}


def classic(scenario: Scenario, key: str) -> Scenario:
    """A classic data set. Its own priors replace the example's, which may be on another scale, but no others."""
    if key not in DATASETS:
        raise ValueError(f"The classic data sets are: {', '.join(DATASETS)}.")
    entry, origin = DATASETS[key], {"classic": key}
    if type(entry.start) is not type(scenario.data):
        scenario = scenario.with_model(type(entry.start))
    untouched = scenario.priors == Scenario.example(type(entry.start)).priors
    sample = replace(_sample(entry.start, entry.reading), origin=origin) if entry.sequence else None
    scenario = replace(scenario.with_data(sample.totals if sample else entry.start, sample), origin=origin)
    return (
        replace(scenario, priors=tuple(map(Prior, entry.priors))) if untouched and entry.priors else scenario
    )
