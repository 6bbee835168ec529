"""From a link and the user's edits to what the stage shows. The page and the frame route share this."""

from collections.abc import Iterable, Sequence
from typing import Any

from bayes_ui import link
from bayes_ui.controls import Control, walk
from bayes_ui.frame import Frame, Table, View, Working
from bayes_ui.plot import COLOURS
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import PROJECTOR

EDITS = 40  # how many may wait for an answer

Payload = dict[str, Any]


def change(
    scenario: Scenario, controls: Iterable[Control], id: str, value: str
) -> tuple[Scenario, list[str]]:
    """The scenario after one control takes a value; or, where it cannot, the same scenario and the reason."""
    try:
        for control in walk(controls):
            if control.spec["id"] == id and control.change:
                changed = control.change(value)
                if len(link.write(changed)) > link.LENGTH:
                    raise ValueError(f"The link would pass its limit of {link.LENGTH:,} characters.")
                return changed, []
        raise ValueError("That control is no longer on the page.")
    except ValueError as error:
        return scenario, [str(error)]


def edit(view: View, scenario: Scenario, edits: Sequence[Sequence[str]]) -> tuple[Scenario, list[str]]:
    messages: list[str] = []
    for id, value in edits[:EDITS]:
        scenario, messages = change(scenario, view.controls(scenario), id, value)
    dropped = [f"Only the first {EDITS} of the changes made while offline were kept."] * (len(edits) > EDITS)
    return scenario, [*messages, *dropped]


def draw(view: View, scenario: Scenario) -> Frame:
    """The view's frame; or, where the statistics have no answer, their explanation."""
    try:
        return view.draw(scenario)
    except ValueError as error:
        return Frame(sentences=[str(error)])


def working(view: View, scenario: Scenario) -> Working:
    """The view's working; or, where there is none, the explanation as a caption without a formula."""
    try:
        return view.working(scenario)
    except ValueError as error:
        return [(str(error), "")]


def payload(view: View, scenario: Scenario, messages: Sequence[str] = ()) -> Payload:
    frame = draw(view, scenario)
    return {
        "link": link.write(scenario),
        "messages": list(messages),
        "projector": PROJECTOR.of(scenario),
        "controls": [control.spec for control in view.controls(scenario)],
        "plots": [{"alt": p.alt, "title": p.title, "below": p.below, **p.figure()} for p in frame.plots],
        "sentences": list(frame.sentences),
        "tables": [_table(table) for table in frame.tables],
    }


def _table(table: Table) -> Payload:
    rows = [
        {
            "cells": list(row.cells),
            "selected": row.selected,
            "letter": "" if row.prior is None else LETTERS[row.prior],
            "colour": "" if row.prior is None else COLOURS[row.prior],
        }
        for row in table.rows
    ]
    return {"caption": table.caption, "columns": list(table.columns), "rows": rows}


def difference(old: Any, new: Any) -> Any:
    """What turns `old` into `new`: a dict of the parts that differ, or a list that holds the replacement."""
    if type(old) is type(new) is dict and old.keys() == new.keys() and "bdata" not in new:
        return {key: difference(old[key], value) for key, value in new.items() if old[key] != value}
    if type(old) is type(new) is list and len(old) == len(new):
        return {str(i): difference(old[i], value) for i, value in enumerate(new) if old[i] != value}
    return [new]
