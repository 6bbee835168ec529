"""The list of priors: a card for each, and the buttons that add one."""

from dataclasses import replace
from functools import partial

import bayes_core as bc
from bayes_ui import controls
from bayes_ui.controls import Control
from bayes_ui.grammar import read_prior, write_prior
from bayes_ui.panels.editor import FORM, LEVELS, OPTIONS, Editor
from bayes_ui.panels.kinds import conjugate_in
from bayes_ui.plot import COLOURS
from bayes_ui.scenario import LETTERS, Prior, Scenario
from bayes_ui.shared import SELECTED, selected, usual


def priors_panel(scenario: Scenario, folded: bool = False, all_sliders: bool = False) -> Control:
    """The selected prior shows its sliders. With `all_sliders`, so does every prior that has only two."""
    model, count = scenario.data.empty(), len(scenario.priors)
    setting = (
        model,
        count,
        usual(scenario),
        all_sliders,
        selected(scenario),
        *(o.of(scenario) for o in OPTIONS),
    )
    cards = [
        controls.remembered((index, prior, setting), partial(_card, scenario, index, all_sliders))
        for index, prior in enumerate(scenario.priors)
    ]
    buttons = controls.remembered(("add", model, count), partial(_add_buttons, scenario))
    form = [FORM.control(scenario)] if model.shape == "scalar" else []
    levels = LEVELS.sliders(scenario) if form and FORM.of(scenario) == "quantiles" else []
    return controls.group("priors", "Priors", [*form, *levels, *cards, buttons], folded)


def _card(scenario: Scenario, index: int, all_sliders: bool) -> Control:
    letter, prior, chosen = LETTERS[index], scenario.priors[index], index == selected(scenario)
    editor = Editor(
        scenario, letter, f"Prior {letter}", lambda belief: scenario.with_prior(index, belief=belief)
    )
    small = scenario.data.shape == "scalar" and not isinstance(prior.belief, bc.Mixture | bc.Truncated)
    items = editor.sliders(prior.belief) if chosen or (all_sliders and small) else []
    if chosen:
        items.append(
            controls.group(f"{letter}.more", "Edit or remove", _details(scenario, index, editor), True)
        )
    return controls.card(
        letter, letter, prior.label, COLOURS[index], chosen, lambda: SELECTED.set(scenario, letter), items
    )


def _details(scenario: Scenario, index: int, editor: Editor) -> list[Control]:
    letter, prior = LETTERS[index], scenario.priors[index]

    def rewrite(text: str) -> Scenario:
        read = read_prior(text, scenario.data)
        return scenario.with_prior(
            index, belief=read.belief, preset=read.preset, name=read.name or prior.name
        )

    def remove() -> Scenario:
        left = replace(scenario, priors=scenario.priors[:index] + scenario.priors[index + 1 :])
        return SELECTED.set(left, LETTERS[max(0, index - 1)])

    return [
        controls.text(
            f"{letter}.name", "Name", prior.name, lambda name: scenario.with_prior(index, name=name), "none"
        ),
        editor.kind(prior.belief, whole=True),
        controls.text(f"{letter}.text", "As text", write_prior(replace(prior, name="")), rewrite),
        controls.button(f"{letter}.remove", f"Remove prior {letter}", remove, len(scenario.priors) > 1),
    ]


def _add_buttons(scenario: Scenario) -> Control:
    model, count = scenario.data, len(scenario.priors)

    def button(label: str, preset: str) -> Control:
        def add() -> Scenario:
            belief = (
                model.presets()[preset]
                if preset
                else conjugate_in(scenario.priors[selected(scenario)].belief, model)
            )
            grown = replace(scenario, priors=(*scenario.priors, Prior(belief, preset=preset)))
            return SELECTED.set(grown, LETTERS[count])

        name = f"Add the {label} prior" if preset else "Add a new prior"
        return controls.button(f"add.{preset}", f"+ {label}", add, count < len(LETTERS), name)

    return controls.row(
        "add", [button("New", ""), *(button(name.capitalize(), name) for name in model.presets())]
    )
