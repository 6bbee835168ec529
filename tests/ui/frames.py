"""Reading frames in tests."""

import base64
import re

import numpy as np

from bayes_ui import link, render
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
