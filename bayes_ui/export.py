"""What is on screen, as files: the tables as CSV, the working as LaTeX, and a page that works offline."""

import base64
import csv
import html
import io
import re
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import orjson

from bayes_ui import render
from bayes_ui.assets import ASSETS, PLOTLY
from bayes_ui.controls import walk
from bayes_ui.frame import Table, View, Working
from bayes_ui.numerals import NONE, exact, plain, tidy
from bayes_ui.scenario import Scenario

OFFLINE_SECONDS = 3.0  # of computing; a slow view gets fewer stops on its slider
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d{1,3})?%?")


def tables_csv(tables: Sequence[Table]) -> bytes:
    """With a byte-order mark, by which a spreadsheet knows that the file is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    for index, table in enumerate(tables):
        if len(tables) > 1:
            writer.writerows([[]] * bool(index) + [[_inert(table.caption)]])
        writer.writerow(map(_inert, table.columns))
        writer.writerows([_inert(row.cells[0]), *map(_cell, row.cells[1:])] for row in table.rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _cell(text: str) -> str:
    return "" if text == NONE else plain(text) if _NUMBER.fullmatch(plain(text)) else _inert(text)


def working_tex(heading: str, steps: Working) -> str:
    body = "\n".join(_tex(caption) + f"\n\\[\n{formula}\n\\]\n" * bool(formula) for caption, formula in steps)
    return f"""\
% The captions hold Unicode mathematics, so compile with lualatex or xelatex.
\\documentclass{{article}}
\\usepackage{{amsmath}}
\\usepackage{{unicode-math}}
\\setlength{{\\parindent}}{{0pt}}
\\begin{{document}}
\\subsection*{{{_tex(heading)}}}

{body}
\\end{{document}}
"""


def _tex(caption: str) -> str:
    """Plain text for LaTeX. Greek letters and other symbols go into math mode, whose font has them."""
    named = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    escaped = re.sub(r"[\\^~#$%&_{}]", lambda mark: named.get(mark[0], "\\" + mark[0]), caption)
    return re.sub(r"[\u0370-\u03ff\u2070-\u209f\u2190-\u22ff]+", r"$\g<0>$", escaped)


def sliders(view: View, scenario: Scenario) -> dict[str, dict[str, Any]]:
    return {c.spec["id"]: c.spec for c in walk(view.controls(scenario)) if c.spec["kind"] == "slider"}


def stops_of(slider: dict[str, Any]) -> list[float]:
    track = slider["track"]
    if "stops" in track:
        return list(track["stops"])
    first, last = (round(track[end] / track["step"]) for end in ("min", "max"))
    return [tidy(index * track["step"], 15) for index in range(first, last + 1)]


def offline_html(title: str, view: View, scenario: Scenario, id: str) -> bytes:
    """One file with plotly.js, the stage's drawing code, and a frame for each stop of one slider."""
    controls, spec = view.controls(scenario), sliders(view, scenario)[id]
    stops, now = stops_of(spec), float(spec["value"])
    frames, deadline = {now: render.payload(view, scenario)}, time.perf_counter() + OFFLINE_SECONDS
    # Both ends come first and then ever finer stops, so running out of time only coarsens the slider.
    for index in sorted(
        range(len(stops)), key=lambda i: -(i & -i) if 0 < i < len(stops) - 1 else -len(stops)
    ):
        changed, refused = render.change(scenario, controls, id, exact(stops[index]))
        if not refused:
            frames.setdefault(stops[index], render.payload(view, changed))
        if time.perf_counter() > deadline:
            break
    values = sorted(frames)
    ordered = [None, *(frames[value] | {"controls": [], "link": ""} for value in values)]
    data = {
        "slider": spec | {"track": {"stops": values}, "label": spec["name"]},
        "changes": [render.difference(*pair) for pair in pairwise(ordered)],
    }
    modules = {
        name: "data:text/javascript;base64,"
        + base64.b64encode(path.read_bytes().replace(b'"./', b'"')).decode()
        for name, path in ASSETS.items()
        if name.endswith(".js") and path != PLOTLY
    }
    styles = "".join(ASSETS[name].read_text(encoding="utf-8") for name in ("stage.css", "offline.css"))
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title><style>{styles}</style>
<main><h1>{html.escape(title)}</h1><p>{html.escape(scenario.data.describe())}, until you move the slider.</p></main>
<script>{PLOTLY.read_text(encoding="utf-8")}</script>
<script type="importmap">{_json({"imports": modules})}</script>
<script type="module">import {{ start }} from "offline.js"; start({_json(data)});</script>
</html>""".encode()


def _json(value: Any) -> str:
    return orjson.dumps(value).decode().replace("<", "\\u003c")  # so that no text can end the script
