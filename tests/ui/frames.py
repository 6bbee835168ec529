"""Reading frames in tests."""

import base64
import re

import numpy as np
import orjson

from bayes_ui import link, render
from bayes_ui.controls import walk
from bayes_ui.numerals import plain

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


def scenario(query):
    read, messages = link.read(query)
    assert messages == []
    return read


def after(view, query, *edits):
    """The scenario after some (control id, value) edits, none of which may be refused."""
    current = scenario(query)
    for id, value in edits:
        current, messages = render.edit(view, current, [(id, str(value))])
        assert messages == []
    return current


def values(array):
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).astype(float)


def mark(plot, name):
    """The x and y of the mark whose name starts like this."""
    (trace,) = [trace for trace in plot.traces if trace["name"].startswith(name)]
    return values(trace["x"]), values(trace["y"])


def column(table, title):
    return [row.cells[list(table.columns).index(title)] for row in table.rows]


def numbers(text):
    return [float(found) for found in NUMBER.findall(plain(text))]


def check(view, current):
    frame = view.draw(current)
    assert frame.plots or frame.sentences
    for plot in frame.plots:
        assert plot.alt
        for axis in (plot.x, plot.y):
            assert np.isfinite([axis.low, axis.high]).all() and axis.low < axis.high
        for trace in plot.traces:
            x, y = values(trace["x"]), values(trace["y"])
            assert len(x) == len(y) and not np.isinf([x, y]).any()
    cells = [cell for table in frame.tables for row in table.rows for cell in row.cells[1:]]
    assert not re.search(r"\b(nan|inf)\b", " ".join([*frame.sentences, *cells]))
    assert all(len(row.cells) == len(table.columns) for table in frame.tables for row in table.rows)
    ids = [control.spec["id"] for control in walk(view.controls(current))]
    assert len(ids) == len(set(ids))
    assert orjson.dumps(render.payload(view, current))
    written = link.write(current)
    assert link.write(scenario(written)) == written
    return frame
