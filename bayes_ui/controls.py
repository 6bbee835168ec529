"""Controls as data. Each carries its own `change`, a pure function from the new value to the next Scenario."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_ui.numerals import exact, round_up, tidy, typed, widen
from bayes_ui.scenario import Scenario

STEPS = 200  # about one for each pixel of a slider


@dataclass(slots=True)
class Control:
    spec: dict[str, Any]  # what the stage shows
    change: Callable[[str], Scenario] | None = None
    children: tuple["Control", ...] = ()
    build: Callable[[], "Control"] | None = None  # see `remembered`


def walk(controls: Iterable[Control]) -> Iterator[Control]:
    for control in controls:
        if control.build:
            built = control.build()
            control.change, control.children, control.build = built.change, built.children, None
        yield control
        yield from walk(control.children)


@lru_cache(maxsize=2048)
def _spec_for(key: Hashable) -> dict[str, Any]:
    return {}


def remembered(key: Hashable, build: Callable[[], Control]) -> Control:
    """A control whose look depends only on `key`. Most frames need just its look, and so never build it."""
    if spec := _spec_for(key):
        return Control(spec, build=build)
    built = build()
    spec.update(built.spec)
    return built


def slider(
    id: str,
    param: bc.Param,
    value: float,
    change: Callable[[float], Scenario],
    *,
    span: tuple[float, float] | None = None,  # where it runs, in place of the parameter's usual range
    log: bool = False,  # equal steps are equal ratios
    owner: str = "",  # "Prior A": starts the accessible name
    play: bool = False,
) -> Control:
    """A slider with a box for an exact value. Its range grows to reach a value that was typed."""
    spec = {
        "kind": "slider",
        "id": id,
        "label": param.title.replace("Standard deviation", "Sd").replace("standard deviation", "sd"),
        "name": f"{owner} {param.title}".strip(),
        "value": exact(value),
        "play": play,
        "track": _track(param, *_reach(param, value, span or param.usual, log), log),
    }

    def move(text: str) -> Scenario:
        try:
            value = typed(text)
        except ValueError as error:
            raise ValueError(f"{param.title}: {error}") from None
        return change(param.check(value * 100 if param.symbol == "%" and text.endswith("%") else value))

    return Control(spec, move)


def _reach(param: bc.Param, value: float, span: tuple[float, float], log: bool) -> tuple[float, float]:
    low, high = span
    if not math.isfinite(value):
        return span
    if param.low < 0 and not low <= value <= high:  # a location: move the range, keeping its width
        return widen(value - (high - low) / 2, value + (high - low) / 2, 20)
    if value > high or (not log and not param.integer and low == 0 < value < high / STEPS / 2):
        high = round_up(max(2 * value, 1e-300))
    if value < low:
        low = value if log and value > 0 else 0
    return low, high


@lru_cache(maxsize=512)
def _track(param: bc.Param, low: float, high: float, log: bool) -> dict[str, Any]:
    """Either min, max and step, or a list of stops where the steps are uneven."""
    low, high = max(low, 0 if param.zero else param.low), min(high, param.high)
    if log and high > low:
        start = low or (1 if param.integer else max(param.low, high * 1e-4))
        stops = {tidy(v, 2) for v in np.geomspace(start, high, STEPS)} | {low, high}
        kept = {round(v) if param.integer else v for v in stops if low <= v <= high}
        return {"stops": sorted(kept)}
    step = round_up(max((high - low) / STEPS, 1 if param.integer else 1e-300, param.low * param.zero))
    first, last = math.ceil(low / step - 1e-12), math.floor(high / step + 1e-9)
    if first == 0 and low > 0:
        first = 1
    if param.integer and (first * step, last * step) != (low, high):
        return {"stops": sorted({low, high, *(i * step for i in range(first, last + 1))})}
    return {"min": tidy(first * step, 15), "max": tidy(last * step, 15), "step": step}


def choice(
    id: str,
    label: str,
    choices: Mapping[str, str],
    value: str,
    change: Callable[[str], Scenario],
    tabs: bool = False,
) -> Control:
    """A drop-down list, or a row of tabs."""

    def pick(text: str) -> Scenario:
        if text not in choices:
            raise ValueError(f"{label} must be one of: {', '.join(choices)}.")
        return change(text)

    kind = "tabs" if tabs else "choice"
    return Control(
        {"kind": kind, "id": id, "label": label, "value": value, "choices": [*choices.items()]}, pick
    )


def toggle(id: str, label: str, value: bool, change: Callable[[bool], Scenario]) -> Control:
    return Control(
        {"kind": "toggle", "id": id, "label": label, "value": value}, lambda text: change(text == "1")
    )


def text(id: str, label: str, value: str, change: Callable[[str], Scenario], hint: str = "") -> Control:
    return Control({"kind": "text", "id": id, "label": label, "value": value, "hint": hint}, change)


def button(
    id: str, label: str, press: Callable[[], Scenario], enabled: bool = True, name: str = ""
) -> Control:
    spec = {"kind": "button", "id": id, "label": label, "name": name or label, "enabled": enabled}
    return Control(spec, lambda _: press())


def handle(
    id: str, label: str, plot: int, x: float, y: float, change: Callable[[float, float], Scenario]
) -> Control:
    """A point that can be dragged, or moved with the arrow keys, in the frame's plot of that index."""

    def move(text: str) -> Scenario:
        across, _, up = text.partition(",")
        position = bc.Param(id, label, "", -1e300, 1e300, (0, 1))
        return change(position.check(across), position.check(up))

    return Control({"kind": "handle", "id": id, "label": label, "plot": plot, "x": x, "y": y}, move)


def note(id: str, text: str) -> Control:
    return Control({"kind": "note", "id": id, "label": text})


def _container(kind: str, id: str, label: str, children: Iterable[Control], **extra: Any) -> Control:
    items = tuple(children)
    return Control(
        {"kind": kind, "id": id, "label": label, "items": [c.spec for c in items], **extra}, None, items
    )


def group(id: str, label: str, children: Iterable[Control], folded: bool = False) -> Control:
    """Controls under a heading. A folded group opens with a click."""
    return _container("fold" if folded else "group", id, label, children)


def row(id: str, children: Iterable[Control]) -> Control:
    return _container("row", id, "", children)


def bar(*children: Control) -> Control:
    """Controls that sit above the plots, because they choose what the plots show."""
    return _container("bar", "bar", "", children)


def card(
    id: str,
    letter: str,
    label: str,
    colour: str,
    selected: bool,
    select: Callable[[], Scenario],
    children: Iterable[Control],
) -> Control:
    """A prior's controls, under a heading that selects it."""
    control = _container("card", id, label, children, letter=letter, colour=colour, selected=selected)
    control.change = lambda _: select()
    return control
