"""Moving through the sequence: observe, undo, play and shuffle, and the game of the hidden value."""

from dataclasses import dataclass, replace

import numpy as np

import bayes_core as bc
from bayes_ui import controls, shared, sources
from bayes_ui.controls import Control
from bayes_ui.numerals import percent, short
from bayes_ui.options import Number, Option
from bayes_ui.scenario import Scenario
from bayes_ui.shared import SEED, beliefs, component, selected
from bayes_ui.views.sequence_run import AT, ORDER, SEEN, length, position, run_of

STEPS = (1, 10, 100)
UNDOS = 20
GAME = 200  # observations in a new game; "+" draws more
LONG = 1000  # a longer sequence is played, and drawn, on a log scale

_BATCH = bc.Param("batches", "A step", "", 1, max(STEPS), (1, max(STEPS)), integer=True)


@dataclass(frozen=True)
class _Batches(Option[tuple[int, ...]]):
    """The sizes of the latest steps, oldest first."""

    def read(self, text: str, model: bc.Model) -> tuple[int, ...]:
        sizes = [_BATCH.check(part) for part in text.split(",") if part][-UNDOS:]
        while sizes[:1] == [1]:  # before the listed steps, every step is one observation
            del sizes[0]
        return tuple(sizes)

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


def _guessable(model: bc.Model) -> bc.Param:
    return bc.Param("guess", "Your guess", "", -1e15, 1e15, model.marginal_params[0].usual)


BATCHES = _Batches("batches", ())
# Naming the seed, not a flag, keeps the next seed's value hidden.
REVEAL = Number("reveal", -1, bc.Param("reveal", "The revealed seed", "", 0, 1e9, (0, 100), integer=True))
GUESS = Number("guess", lambda scenario: sum(_about(scenario).usual) / 2, _guessable)
OPTIONS = (AT, BATCHES, ORDER, REVEAL, GUESS)


def _about(scenario: Scenario) -> bc.Param:
    return scenario.data.marginal_params[component(scenario)]


def previous(scenario: Scenario) -> int:
    """The position before the latest step."""
    return max(0, position(scenario) - (1, *BATCHES.of(scenario))[-1])


def progress(scenario: Scenario) -> str:
    return f"Seen {position(scenario):,} of {length(scenario):,}"


def is_game(scenario: Scenario) -> bool:
    return bool(scenario.sample and scenario.sample.hidden)


def is_secret(scenario: Scenario) -> bool:
    return is_game(scenario) and REVEAL.of(scenario) != SEED.of(scenario)


def truth(scenario: Scenario) -> float | None:
    """The chosen coordinate of the θ behind simulated data, unless it is still to be guessed."""
    if not scenario.sample or scenario.sample.truth is None or is_secret(scenario):
        return None
    index = component(scenario)
    value = float(np.atleast_1d(scenario.sample.truth)[index])
    return value**2 if (scenario.data.shape, index) == ("pair", 1) else value  # that marginal is about σ²


def landmarks(scenario: Scenario) -> list[tuple[float, str, str]]:
    """The values of θ to draw a line at, each with its name and dashes."""
    guess = GUESS.of(scenario) if is_game(scenario) else None
    marks = (truth(scenario), "true value", "solid"), (guess, "your guess", "dashdot")
    return [(value, name, dash) for value, name, dash in marks if value is not None]


def _moved(scenario: Scenario, n: float, batches: tuple[int, ...] = ()) -> Scenario:
    n, scenario = min(n, length(scenario)), BATCHES.set(scenario, batches)
    unset = AT.clear(scenario)  # at the end, and unset, the position follows the data as they grow
    return unset if scenario.sample and n == position(unset) else AT.set(scenario, n)


def _available(scenario: Scenario) -> int:
    """A simulation can be drawn further, since a longer draw starts with the shorter one."""
    growing = "true" in scenario.origin and not ORDER.of(scenario)
    return int(sources.SIZE.high) if growing else length(scenario)


def _observe(scenario: Scenario, count: int) -> Scenario:
    start = position(scenario)
    end = min(start + count, _available(scenario))
    if end > length(scenario):
        scenario = sources.simulated(scenario, scenario.origin["true"], end)
    return _moved(scenario, end, (*BATCHES.of(scenario), end - start)) if end > start else scenario


def _afresh(scenario: Scenario) -> Scenario:
    for option in OPTIONS:
        scenario = option.clear(scenario)
    return scenario


def _new_game(scenario: Scenario) -> Scenario:
    if is_game(scenario):
        scenario = SEED.set(scenario, (SEED.of(scenario) + 1) % 10**9)
    return sources.simulated(_afresh(scenario), sources.HIDDEN, GAME)


def _way_on(scenario: Scenario) -> list[Control]:
    """What to do when the sequence is used up. One click must not discard the user's own data."""
    size = length(scenario)
    if scenario.sample or size >= sources.SIZE.high:
        return [controls.note("spent", "That was the last one. Press Restart to see them again.")]

    def simulate() -> Scenario:
        longer = min(max(10 * size, 100), sources.SIZE.high)
        return _moved(sources.simulated(_afresh(scenario), size=longer), size)

    return [
        controls.row("onward", [controls.button("simulate", "Simulate more", simulate)]),
        controls.note("spent", "It replaces these totals with a longer sequence, drawn at their MLE."),
    ]


def steps_panel(scenario: Scenario) -> Control:
    n, size, order = position(scenario), length(scenario), ORDER.of(scenario)

    def more(count: int) -> Control:
        can = n < _available(scenario)
        return controls.button(
            f"more.{count}", f"+{count}", lambda: _observe(scenario, count), can, f"Observe {count} more"
        )

    def undo() -> Scenario:
        return _moved(scenario, previous(scenario), BATCHES.of(scenario)[:-1])

    def reorder(to: float) -> Scenario:
        return _moved(ORDER.set(scenario, to), size)

    slider = controls.slider(
        AT.key,
        replace(SEEN, label="Seen"),
        n,
        lambda to: _moved(scenario, to),
        span=(0, size),
        log=size > LONG,
        play=True,
    )
    moves = [
        *map(more, STEPS),
        controls.button("undo", "Undo", undo, n > 0),
        controls.button("restart", "Restart", lambda: _moved(scenario, 0), n > 0),
    ]
    orders = [controls.button("shuffle", "Shuffle", lambda: reorder(order % 10**9 + 1), size > 1)]
    if order:
        orders.append(controls.button("unshuffle", "Original order", lambda: reorder(0)))
    if is_game(scenario):
        show = controls.button(
            "reveal", "Reveal", lambda: REVEAL.set(scenario, SEED.of(scenario)), is_secret(scenario)
        )
        orders += [show, controls.button("game", "New hidden value", lambda: _new_game(scenario))]
    elif not scenario.sample or "true" in scenario.origin:  # one click must not discard the user's own data
        orders.append(controls.button("game", "Guess a hidden value", lambda: _new_game(scenario)))
    items = [slider, controls.row("moves", moves), controls.row("orders", orders)]
    if is_game(scenario):
        items.append(GUESS.slider(scenario, span=_about(scenario).usual))
    if n >= _available(scenario):
        items += _way_on(scenario)
    elif not scenario.sample:
        note = f"The totals below are for all {size:,}. Their order is made up."
        items.append(controls.note("invented", note))
    return controls.group("observe", progress(scenario), items)


def asides(scenario: Scenario) -> list[str]:
    """What the game and a shuffle have to say, whatever is drawn."""
    said, n, symbol = [], position(scenario), _about(scenario).symbol
    if is_secret(scenario):
        said.append(f"The true {symbol} is hidden: guess it, then press Reveal.")
    elif is_game(scenario) and (value := truth(scenario)) is not None:
        chosen, own = selected(scenario), GUESS.of(scenario)
        text = f"The true {symbol} is {short(value)}"
        if belief := run_of(scenario).proper(beliefs(scenario)[chosen], n, component(scenario)):
            inside = any(low <= value <= high for low, high in shared.region(belief, scenario))
            mass = percent(shared.MASS.of(scenario))
            text += (
                f", {'inside' if inside else 'outside'} the {mass} interval of {shared.tag(scenario, chosen)}"
            )
        said.append(f"{text}. Your guess, {short(own, digits=13)}, is off by {short(abs(own - value))}.")
    if ORDER.of(scenario):
        said.append(f"Shuffling changes the path, but not the end at n = {length(scenario):,}.")
    return said
