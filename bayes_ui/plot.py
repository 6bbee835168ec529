"""A plotly figure as plain data, built from a few marks.

Every mark is a scatter trace. While a figure keeps its marks, their styles and its axes, the stage only moves
points, which is several times quicker than a redraw. So keep axes round. An empty mark is only listed in the legend.
"""

import html
import math
from binascii import b2a_base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from contourpy import LineType, contour_generator
from numpy.typing import ArrayLike

from bayes_core.params import Array
from bayes_ui.numerals import round_up

# Okabe and Ito's palette, with an olive and a violet for its yellow and black, which vanish in one theme each.
COLOURS = ("#1F83C4", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#999933", "#8C6BDB")
GREY = "#8A8F98"
INK = ""  # the theme's text colour, which the stage fills in
HEADROOM = 1.12  # the probability axis runs past 1, to leave a strip for labels


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None  # in place of round numbers; {} for none
    visible: bool = True

    def layout(self) -> dict[str, Any]:
        ends = [math.log10(self.low), math.log10(self.high)] if self.log else [self.low, self.high]
        layout: dict[str, Any] = {
            "title": {"text": escape(self.title)},
            "range": [float(end) for end in ends],
        }
        layout["type"] = "log" if self.log else "linear"
        if self.log and ends[1] - ends[0] > 1.5:
            layout["dtick"] = math.ceil((ends[1] - ends[0]) / 7)
        if self.ticks is not None:
            layout.pop("dtick", None)
            layout |= {"tickvals": [*map(float, self.ticks)], "ticktext": [*map(escape, self.ticks.values())]}
        return layout if self.visible else layout | {"visible": False}

    @cached_property
    def _packing(self) -> tuple[float, float, str]:
        width, size = self.high - self.low, max(abs(self.low), abs(self.high))
        if self.log:
            return self.low * 1e-3, self.high * 1e3, "f8"
        coarse = abs(width) > 0.01 * size and 1e-25 < size < 1e25
        return self.low - 50 * width, self.high + 50 * width, "f4" if coarse else "f8"

    def encode(self, values: ArrayLike) -> dict[str, str]:
        """A typed array. Values far off the axis are brought nearer, where they are still off it."""
        low, high, dtype = self._packing
        if isinstance(values, list) and not values:
            return {"dtype": dtype, "bdata": ""}
        near = np.minimum(np.maximum(values, low), high)
        return {"dtype": dtype, "bdata": b2a_base64(near.astype(dtype).tobytes(), newline=False).decode()}


_PROBABILITY = Axis("probability", 0, HEADROOM, ticks={0: "0", 0.5: "0.5", 1: "1"})


def ceiling(peak: float) -> float:
    """A round top for an axis that starts at 0."""
    return round_up(1.1 * peak, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)) if 1e-300 < peak < 1e300 else 1.0


def blend(colours: Sequence[str], share: float) -> str:
    """The colour at this share of the way along a ramp."""
    parts = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]).T
    return "#" + bytes(round(np.interp(share, np.linspace(0, 1, len(colours)), part)) for part in parts).hex()


def escape(text: str) -> str:
    """Plotly's labels render some tags, so text is escaped before it reaches one."""
    return html.escape(text, quote=False)


def joined(pieces: Sequence[ArrayLike]) -> Array:
    """Several lines as one array with gaps, since one trace draws faster than many."""
    return np.concatenate([part for piece in pieces for part in (np.ravel(piece), [np.nan])] or [[]])


def contours(x: Array, y: Array, z: Array, levels: Sequence[float]) -> list[Array]:
    """For each level, rows of (x, y) with gaps. z[j, i] belongs to x[i] and y[j], or x and y are 2-D like z."""
    generator = contour_generator(x, y, z, line_type=LineType.ChunkCombinedNan)
    lines: list[Any] = [generator.lines(level)[0][0] for level in levels]
    return [np.empty((0, 2)) if line is None else line for line in lines]


class Plot:
    """`alt` says in a sentence what the plot shows now. A plot that is `below` follows the tables.

    With `equal`, a unit of y is drawn that many times as long as a unit of x.
    """

    def __init__(self, alt: str, x: Axis, y: Axis, title: str = "", below: bool = False, equal: float = 0):
        self.alt, self.x, self.y, self.title, self.below, self.equal = alt, x, y, title, below, equal
        self.traces: list[dict[str, Any]] = []
        self.has_probabilities = False

    def _add(self, x: ArrayLike, y: ArrayLike, name: str, side: bool = False, **style: Any) -> None:
        trace = {"x": self.x.encode(x), "y": (_PROBABILITY if side else self.y).encode(y), **style}
        trace["name"], trace["showlegend"] = name and escape(name), bool(name)
        if side:
            trace |= {"yaxis": "y2", "hoverinfo": "skip"}
        self.traces.append(trace)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = INK,
        name: str = "",  # a named mark is listed in the legend
        dash: str = "solid",
        width: float = 2.5,
        opacity: float = 1,
        steps: bool = False,
        side: bool = False,  # y is on the second axis, which runs from 0 to 1 whatever the first one does
    ) -> None:
        line = {"dash": dash, "width": width, "shape": "hvh" if steps else "linear", **_paint(colour)}
        self._add(x, y, name, side, mode="lines", line=line, opacity=opacity)

    def shape(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = GREY,
        name: str = "",
        opacity: float = 0.2,
        side: bool = False,
    ) -> None:
        """A filled polygon, or several with gaps between them."""
        red, green, blue = bytes.fromhex(colour[1:])
        fill = f"rgba({red},{green},{blue},{opacity})"
        self._add(x, y, name, side, mode="none", fill="toself", fillcolor=fill, hoverinfo="skip")

    def backdrop(self, x: ArrayLike, y: ArrayLike, name: str) -> None:
        """A grey area with a broad rim, which still shows where another curve lies exactly on it."""
        rim = {"color": "rgba(138,143,152,0.4)", "width": 9, "dash": "solid"}
        self._add(x, y, name, mode="lines", line=rim, fill="tozeroy", fillcolor="rgba(138,143,152,0.16)")

    def hatch(self, x: ArrayLike, y: ArrayLike, name: str = "") -> None:
        """A hatched polygon, which stays distinct on top of a filled one."""
        pattern = {"shape": "/", "fgcolor": GREY, "bgcolor": "rgba(0,0,0,0)", "size": 7, "solidity": 0.2}
        self._add(x, y, name, mode="none", fill="toself", fillpattern=pattern, hoverinfo="skip")

    def band(
        self,
        x: Array,
        low: ArrayLike,
        high: ArrayLike,
        colour: str = GREY,
        name: str = "",
        opacity: float = 0.2,
    ) -> None:
        """The area between two curves; either may be a number."""
        outline = np.empty(2 * len(x))
        outline[: len(x)], outline[len(x) :][::-1] = high, low
        self.shape(np.concatenate((x, x[::-1])), outline, colour, name, opacity)

    def bars(
        self, x: Array, y: Array, width: ArrayLike, colour: str = GREY, name: str = "", opacity: float = 0.5
    ) -> None:
        left, right, floor = x - np.divide(width, 2), x + np.divide(width, 2), np.zeros(len(x))
        corners = np.column_stack((left, left, right, right)), np.column_stack((floor, y, y, floor))
        self.shape(corners[0].ravel(), corners[1].ravel(), colour, name, opacity)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = INK,
        name: str = "",
        symbol: str = "circle",
        size: float = 9,
        side: bool = False,
    ) -> None:
        marker = {"symbol": symbol, "size": size, **_paint(colour)}
        self._add(x, y, name, side, mode="markers", marker=marker, cliponaxis=not side)

    def arrows(self, x: Array, y: Array, colour: str = INK, name: str = "", heads: int = 1) -> None:
        """A chain of arrows, each from one point to the next."""
        marker = {"symbol": "arrow", "angleref": "previous", "size": 13, **_paint(colour)}
        marker["opacity"] = [0] + [1] * heads
        self.line(x, y, colour, name, width=2)
        self._add(x, y, "", mode="markers", marker=marker, hoverinfo="skip")

    def labels(
        self,
        x: ArrayLike,
        y: ArrayLike,
        texts: Sequence[str],
        position: str | Sequence[str] = "top center",
        colour: str = INK,
        side: bool = False,
    ) -> None:
        style = {"text": [*map(escape, texts)], "textposition": position, "textfont": _paint(colour)}
        self._add(x, y, "", side, mode="text", cliponaxis=False, hoverinfo="skip", **style)

    def rule(
        self, x: float | None, text: str, colour: str = INK, dash: str = "dot", height: float = 1.03
    ) -> None:
        """A labelled vertical line; with None, or off the axis, an empty mark. Vary `height` to keep labels apart."""
        at = [x] if x is not None and self.x.low <= x <= self.x.high else []
        self.line(at * 2, [0, height] * len(at), colour, dash=dash, width=1.5, side=True)
        self.labels(
            at, [height] * len(at), [text] * len(at), [f"top {self.inwards(v)}" for v in at], colour, True
        )

    def inwards(self, x: float) -> str:
        """The side of x on which a label stays inside the plot."""
        scale = math.log if self.x.log else float
        share = (scale(x) - scale(self.x.low)) / (scale(self.x.high) - scale(self.x.low))
        return "right" if share < 0.15 else "left" if share > 0.85 else "center"

    def figure(self) -> dict[str, Any]:
        layout: dict[str, Any] = {"xaxis": self.x.layout(), "yaxis": self.y.layout()}
        if self.equal:
            layout["xaxis"]["constrain"] = "domain"
            layout["yaxis"] |= {"scaleanchor": "x", "scaleratio": float(self.equal), "constrain": "domain"}
        if any("yaxis" in trace for trace in self.traces):
            side = {"overlaying": "y", "side": "right", "visible": self.has_probabilities}
            layout["yaxis2"] = _PROBABILITY.layout() | side
        return {"data": self.traces, "layout": layout}


def _paint(colour: str) -> dict[str, str]:
    return {"color": colour} if colour else {}
