"""What every view owes, for every model and kind of prior."""

import contextlib
import io

import plotly.graph_objects as go
import pytest

import bayes_core as bc
from bayes_ui import render
from bayes_ui.controls import walk
from bayes_ui.glossary import GLOSSARY
from bayes_ui.numerals import plain
from bayes_ui.script import script
from bayes_ui.views import OPTIONS, VIEWS
from tests.ui.cases import LINKS
from tests.ui.frames import NUMBER, check, scenario

every_view = pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)


def extremes(spec):
    if spec["kind"] == "slider":
        track = spec["track"]
        return [track["stops"][0], track["stops"][-1]] if "stops" in track else [track["min"], track["max"]]
    return [value for value, _ in spec["choices"]] if "choices" in spec else [int(not spec.get("value"))]


@every_view
@pytest.mark.parametrize("query", LINKS)
def test_frames_are_finite_and_the_working_is_there(view, query):
    check(view, scenario(query))
    assert all(caption and formula for caption, formula in view.working(scenario(query)))


@every_view
@pytest.mark.parametrize("model", bc.MODELS)
def test_every_control_can_go_to_its_ends(view, model):
    start = scenario(f"model={model}")
    controls = view.controls(start)
    for control in walk(controls):
        if control.change and control.spec["kind"] not in ("text", "handle"):
            for value in extremes(control.spec):
                check(view, render.change(start, controls, control.spec["id"], str(value))[0])


@every_view
@pytest.mark.parametrize("model", bc.MODELS)
def test_figures_are_valid_plotly(view, model):
    plots = view.draw(scenario(f"model={model}")).plots
    assert plots and all(len(go.Figure(plot.figure()).data) == len(plot.traces) for plot in plots)


@every_view
@pytest.mark.parametrize("query", LINKS)
def test_the_script_prints_numbers_that_the_tables_show(view, query):
    """Indented lines hold results; each of their numbers must round to one on the page."""
    current = scenario(query)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script(view, current), {})
    results = [line for line in output.getvalue().splitlines() if line.startswith("  ")]
    tables = view.draw(current).tables
    shown = NUMBER.findall(
        plain(" ".join(cell for table in tables for row in table.rows for cell in row.cells))
    )
    shown += ["1.0000"] * any("> 0.9999" in row.cells for table in tables for row in table.rows)
    printed = [float(found) for line in results for found in NUMBER.findall(line)]
    assert printed or query not in LINKS[:6]
    assert [value for value in printed if not any(rounds_to(value, text) for text in shown)] == []


def rounds_to(value, text):
    mantissa, _, exponent = text.partition("e")
    unit = 10.0 ** min(300, int(exponent or 0) - len(mantissa.partition(".")[2]))
    return abs(value - float(text)) <= min(0.51 * unit, 0.006 * abs(value)) + 1e-15 * abs(value)


@every_view
def test_terms_and_options_are_declared_once(view):
    assert set(view.terms) <= set(GLOSSARY)
    assert all(OPTIONS[option.key] is option for option in view.options)
