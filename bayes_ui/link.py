"""A Scenario to and from the query string, which is its only stored form."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl, quote_plus

import bayes_core as bc
from bayes_ui import sources
from bayes_ui.grammar import read_prior, write_prior
from bayes_ui.numerals import exact
from bayes_ui.sample import Sample
from bayes_ui.scenario import LETTERS, Prior, Scenario
from bayes_ui.views import OPTIONS

LENGTH = 24_000
FIELDS = 200
LESSON_KEYS = ("lesson", "step", "revealed")
_NOT_OURS = ("embed", "embed_options", *LESSON_KEYS)  # read by Streamlit, or by the lessons page

_UNSAFE = re.compile(r"[^-\w.(),:\[\]]", re.ASCII)

Fields = dict[str, list[str]]


def write(scenario: Scenario) -> str:
    data = scenario.data
    pairs = [] if type(data) is bc.Binomial else [("model", type(data).__name__.lower())]
    for param in sources.settings(data) if sources.gives_totals(scenario.origin) else data.params:
        value = getattr(data, param.name)
        pairs.append((param.name, ",".join(map(exact, value)) if param.vector else exact(value)))
    pairs += [("name", name) for name in data.categories]
    pairs += scenario.origin.items()
    pairs += [("prior", write_prior(prior)) for prior in scenario.priors]
    if any(prior.weight != 1 for prior in scenario.priors):
        pairs.append(("weights", ",".join(exact(prior.weight) for prior in scenario.priors)))
    pairs += [(key, OPTIONS[key].write(value)) for key, value in sorted(scenario.options.items())]
    return "&".join(
        [f"{key}={quote_plus(value, '(),:[]') if _UNSAFE.search(value) else value}" for key, value in pairs]
    )


def read(query: str, held: Sample | None = None) -> tuple[Scenario, list[str]]:
    """The scenario in a link, and a message for each field that had to be left out of it."""
    if len(query) > LENGTH or query.count("&") > FIELDS:
        return Scenario.example(), [f"A link can have at most {LENGTH:,} characters and {FIELDS} fields."]
    given: Fields = defaultdict(list)
    for key, value in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        given[key.strip().lower()].append(value)
    reader = _Reader(given)
    reader.field("model", _with_model)
    reader.data()
    reader.field("seed", OPTIONS["seed"].set_text)
    reader.origin(held)
    reader.priors()
    reader.field("weights", _with_weights)
    for key in list(given):
        if key in OPTIONS:
            reader.field(key, OPTIONS[key].set_text)
        elif key not in _NOT_OURS:
            reader.refuse(key, given[key][0], "This model and these pages have no such key.")
    return reader.scenario, reader.messages


class _Reader:
    """Takes fields out of a link one by one, so that a bad one costs nothing but itself."""

    def __init__(self, given: Fields):
        self.given, self.scenario = given, Scenario.example()
        self.messages: list[str] = []

    def refuse(self, key: str, value: str, reason: object) -> None:
        field = f"{key}={value}"
        self.messages.append(f"Left out “{field[:60]}{'…' * (len(field) > 60)}” from the link. {reason}")

    def field(self, key: str, apply: Callable[[Scenario, str], Scenario]) -> None:
        for repeat, value in enumerate(self.given.pop(key, [])):
            try:
                if repeat:
                    raise ValueError(f"“{key}” is given more than once.")
                self.scenario = apply(self.scenario, value.strip())
            except ValueError as error:
                self.refuse(key, value, error)

    def data(self) -> None:
        params = [param for param in self.scenario.data.params if param.name in self.given]
        with suppress(ValueError):  # totals such as (0 events, 0 time) are valid only together
            self.scenario = _with_totals(params, self.scenario, *(self.given[p.name][0] for p in params))
        for param in params:
            self.field(param.name, partial(_with_totals, [param]))
        if self.scenario.data.categories and (names := self.given.pop("name", None)):
            try:
                fresh = not params and len(names) != len(self.scenario.data.categories)
                counts = {"counts": (0,) * len(names)} if fresh else {}
                self.scenario = self.scenario.with_totals(names=tuple(names), **counts)
            except ValueError as error:
                self.refuse("name", ", ".join(names), error)

    def origin(self, held: Sample | None) -> None:
        origin = {key: self.given.pop(key)[0] for key in sources.KEYS if key in self.given}
        try:
            self.scenario = sources.restored(self.scenario, origin, held)
        except ValueError as error:
            key, _, value = "&".join(map("=".join, origin.items())).partition("=")
            self.refuse(key, value, error)

    def priors(self) -> None:
        priors: list[Prior] = []
        for text in self.given.pop("prior", []):
            try:
                if len(priors) == len(LETTERS):
                    raise ValueError(f"A scenario has at most {len(LETTERS)} priors.")
                priors.append(read_prior(text, self.scenario.data))
            except ValueError as error:
                self.refuse("prior", text, error)
        if priors:
            self.scenario = replace(self.scenario, priors=tuple(priors))


def _with_model(_: Scenario, key: str) -> Scenario:
    if key.lower() not in bc.MODELS:
        raise ValueError(f"The models are: {', '.join(bc.MODELS)}.")
    return Scenario.example(bc.MODELS[key.lower()])


def _with_totals(params: list[bc.Param], scenario: Scenario, *texts: str) -> Scenario:
    pairs = zip(params, texts, strict=True)
    return scenario.with_totals(**{p.name: text.split(",") if p.vector else text for p, text in pairs})


def _with_weights(scenario: Scenario, text: str) -> Scenario:
    weights = text.split(",")
    if len(weights) != len(scenario.priors):
        raise ValueError(f"Give one weight for each of the {len(scenario.priors)} priors.")
    for index, weight in enumerate(weights):
        scenario = scenario.with_prior(index, weight=weight)
    return scenario
