"""The observations so far: a row of dots for a coin, and a line of text for the other models."""

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_ui.numerals import short
from bayes_ui.plot import GREY, INK, Plot
from bayes_ui.scenario import Scenario
from bayes_ui.views.sequence_run import position, run_of
from bayes_ui.views.sequence_steps import previous, progress

DOTS = 28  # as many as fit on a phone
CHARACTERS = 24
HEIGHT = 1.07


def _dotted(model: bc.Model) -> bool:
    return model.columns[0].kind == "binary"


def words(model: bc.Model, rows: Array) -> list[str]:
    """Each observation in a few characters."""
    if model.categories:
        return [model.categories[int(value)][:10] for value in rows[:, 0]]
    if _dotted(model):
        return ["success" if value else "failure" for value in rows[:, 0]]
    width = float(np.ptp(rows[:, 0])) if len(rows) and model.columns[0].low < 0 else 0
    texts = [f"{v:.0f}" if model.columns[0].integer else short(v, width) for v in rows[:, 0].tolist()]
    if len(model.columns) == 1:
        return texts
    tail = "+" if model.columns[1].kind == "binary" else "/{}"
    extras = rows[:, 1].tolist()
    return [text + tail.format(short(x)) * (x != 1) for text, x in zip(texts, extras, strict=True)]


def caption(scenario: Scenario) -> str:
    """The latest values, with those of the latest step in brackets; for a coin, the score."""
    n, run = position(scenario), run_of(scenario)
    seen = progress(scenario) + " (made up)" * bool(n and not scenario.sample)
    if not n:
        return seen
    if _dotted(scenario.data):
        return f"{seen}: {run.totals(n).describe()}"
    texts = words(scenario.data, run.stream.rows(max(0, n - CHARACTERS // 3), n))
    while len(texts) > 1 and len(", ".join(texts)) > CHARACTERS:
        del texts[0]
    new, cut = n - previous(scenario), "… " * (len(texts) < n)
    old, fresh = "".join(f"{text}, " for text in texts[:-new]), ", ".join(texts[-new:])
    return f"{seen}: {cut}{old}[{fresh}]" if new <= len(texts) else f"{seen}: [{cut}{fresh}]"


def dots(scenario: Scenario, plot: Plot) -> None:
    """The latest outcomes along the top of the plot, with those of the latest step on grey."""
    if not _dotted(scenario.data):
        return
    n = position(scenario)
    outcomes = run_of(scenario).stream.rows(max(0, n - DOTS), n)[:, 0] > 0
    edges = np.linspace(plot.x.low, plot.x.high, DOTS + 1)
    x = ((edges[1:] + edges[:-1]) / 2)[: len(outcomes)]
    newest = edges[[max(0, len(x) - (n - previous(scenario))), len(x)]]
    plot.shape(newest.repeat(2), HEIGHT + np.array([-1, 1, 1, -1]) * 0.045, GREY, opacity=0.35, side=True)
    for own, name, symbol in ((x[outcomes], "success", "circle"), (x[~outcomes], "failure", "circle-open")):
        plot.points(own, np.full(len(own), HEIGHT), INK, name, symbol, side=True)
