"""What if no single prior can be defended? A whole set of priors meets the data."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from bayes_core.sets.working import working
from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, View, Working
from bayes_ui.numerals import exact, tidy
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, RANGE
from bayes_ui.source import code
from bayes_ui.views import imprecise_set, imprecise_table
from bayes_ui.views.imprecise_examples import EXAMPLES, opened
from bayes_ui.views.imprecise_plane import PLANE, drawn, dropped, is_natural, plane_plot
from bayes_ui.views.imprecise_plots import SHOW, envelope_plot, imprecision_plot
from bayes_ui.views.imprecise_set import (
    IGNORANCE,
    KIND,
    MEANS,
    MOST_CORNERS,
    NEXT,
    STRENGTHS,
    Setting,
    posterior_set,
    prior_set,
    read_place,
)
from bayes_ui.views.imprecise_table import is_binary


def draw(scenario: Scenario) -> Frame:
    setting = Setting.of(scenario)
    try:
        corners = setting.corners
    except ValueError as reason:
        return Frame(sentences=[f"A corner of these ranges is no valid prior. {reason}"])
    before, after = prior_set(corners), posterior_set(corners, setting.data)
    plane, caveats = plane_plot(setting, before, after), [setting.caveat] * bool(setting.caveat)
    if not after.has_proper:
        return Frame(
            [plane], ["Every posterior in the set is improper, so there are no bounds yet.", *caveats]
        )
    table = imprecise_table.table(setting, after)
    return Frame(
        [plane, envelope_plot(setting, before, after), imprecision_plot(setting, before)],
        [*imprecise_table.sentences(setting, before, after, table), *caveats],
        [table],
    )


def panel(scenario: Scenario) -> Sequence[Control]:
    setting = Setting.of(scenario)
    about = shared.component_control(scenario) if scenario.data.shape == "simplex" else []
    examples = [
        controls.button(f"example.{i}", name, partial(opened, scenario, name))
        for i, name in enumerate(EXAMPLES)
    ]
    more = [*shared.range_controls(setting.scenario), MASS.slider(scenario)]
    more += [] if is_binary(setting) else [NEXT.slider(scenario)]
    return [
        controls.bar(PLANE.control(scenario, tabs=True), SHOW.control(scenario, tabs=True), *about),
        controls.group("sets", "Set of priors", [*_set_controls(setting), _corner_controls(setting)]),
        data_panel(scenario),
        controls.group("examples", "Examples", [controls.row("example.buttons", examples)]),
        priors_panel(scenario, folded=True),
        *shared.more_options(more),
        *_handles(setting),
    ]


def _set_controls(setting: Setting) -> list[Control]:
    scenario = setting.scenario
    items = [KIND.control(scenario)]
    left_out = [shared.tag(scenario, i) for i in range(len(scenario.priors)) if i not in setting.members]
    if KIND.of(scenario) == "priors" and left_out:
        rest = "" if setting.members else " Ranges are shown instead."
        items.append(controls.note("left", f"Not in this family, so left out: {', '.join(left_out)}.{rest}"))
    if setting.kind == "ranges":
        items += MEANS.sliders(scenario, span=shared.usual(scenario, shared.component(scenario)))
        items += STRENGTHS.sliders(scenario)
    return items + ([IGNORANCE.slider(scenario)] if setting.kind == "walley" else [])


def _names(setting: Setting) -> list[str]:
    own = [LETTERS[i] for i in setting.members]
    return [
        f"Corner {name}" for name in (own if setting.kind == "priors" else range(1, len(setting.places) + 1))
    ]


def _corner_controls(setting: Setting) -> Control:
    places = setting.places

    def typed(index: int, text: str) -> Scenario:
        return setting.with_corner(index, read_place(text, setting.plane))

    def add() -> Scenario:
        x, y = max(places)  # further out along its ray, which keeps it valid
        return setting.with_places([*places, (tidy(1.25 * x, 3) or 2, tidy(1.25 * y, 3))])

    boxes = [
        controls.text(f"corner.{i}.text", name, ", ".join(map(exact, place)), partial(typed, i))
        for i, (name, place) in enumerate(zip(_names(setting), places, strict=True))
    ]
    buttons = [
        controls.button("corner.add", "Add a corner", add, len(places) < MOST_CORNERS),
        controls.button(
            "corner.remove", "Remove the last", lambda: setting.with_places(places[:-1]), len(places) > 1
        ),
    ]
    hint = controls.note("corner.hint", "Each is two numbers: {}, and {}.".format(*setting.plane.axes))
    return controls.group(
        "corner.list", "Corners: drag or type", [hint, *boxes, controls.row("corner.buttons", buttons)], True
    )


def _handles(setting: Setting) -> list[Control]:
    if not (is_natural(setting) or setting.plane.conjugate):  # no formula leads back from such a mean
        return []
    places = np.array(setting.places)
    if not is_natural(setting):
        places = drawn(setting, places @ np.linalg.inv(setting.plane.to_axes))

    def move(index: int, x: float, y: float) -> Scenario:
        return setting.with_corner(index, dropped(setting, x, y))

    return [
        controls.handle(f"corner.{i}", name, 0, x, y, partial(move, i))
        for i, (name, (x, y)) in enumerate(zip(_names(setting), places.tolist(), strict=True))
        if np.isfinite(y)
    ]


def steps(scenario: Scenario) -> Working:
    setting = Setting.of(scenario)
    return working(prior_set(setting.corners), setting.data)


def script(scenario: Scenario) -> str:
    setting = Setting.of(scenario)
    try:
        corners = setting.corners
    except ValueError as reason:
        return f"print({str(reason)!r})\n"
    mass = MASS.of(scenario)
    upcoming = (
        "b.mean()" if is_binary(setting) else f"bc.predictive(b, model.future(1)).sf({NEXT.of(scenario)})"
    )
    return f"""\
model, _ = data.reduced({shared.component(setting.scenario)})  # the data about one number
questions = {{
    "mean": lambda b: b.mean(),
    "variance": lambda b: b.var(),
    "range": lambda b: b.probability{RANGE.of(setting.scenario)},
    "next": lambda b: {upcoming},
    "interval from": lambda b: b.interval({mass})[0],
    "interval to": lambda b: b.interval({mass})[1],
}}
try:
    posteriors = bc.PriorSet({code(corners)}).update(model)
    for name, f in questions.items():
        print(" ", name, *posteriors.bounds(f))
except ValueError as reason:
    print(reason)
"""


VIEW = View(
    "imprecise",
    draw,
    panel,
    steps,
    script,
    options=(*imprecise_set.OPTIONS, PLANE, SHOW),
    terms=(
        "Set of priors",
        "Lower and upper",
        "Natural coordinates",
        "Strength",
        "Near-ignorance",
        "Improper",
    ),
)
