"""The divergence from the data, the parabola at its minimum, and the likelihood that it makes."""

from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core import tex
from bayes_core.asymptotics import ellipse, is_regular, parabola
from bayes_core.params import Array
from bayes_ui import joint
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, Row, Table, Working
from bayes_ui.numerals import NONE, from_log, number, short
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, contours
from bayes_ui.point import Point
from bayes_ui.scenario import Scenario
from bayes_ui.shared import component
from bayes_ui.source import code
from bayes_ui.views import information_parts as parts
from bayes_ui.views.information_parts import EXACT, IMAGINED, Plane, has_plane, line_window, size_text, xy

PROBE = Point("probe", parts.middle, "Candidate")
LEVELS = (0.02, 0.1, 0.3)  # of the divergence
DROPS = (0.5, 2, 4.5)  # of the log likelihood: 1, 2 and 3 standard errors
CROSS = COLOURS[6]
_EVEN = np.sin(np.linspace(0, np.pi / 2, 121)) ** 2  # from 0 to 1, denser at both ends


def _subject(scenario: Scenario) -> tuple[bc.Model, Any]:
    """The data and the candidate θ; with too many categories to draw, one of them against the rest."""
    data, probe, index = scenario.data, PROBE.theta(scenario), component(scenario)
    if data.shape == "scalar" or has_plane(data):
        return data, probe
    return data.reduced(index)[0], probe[index]


def _obstacle(data: bc.Model) -> str:
    if data.is_empty:
        return "There are no data yet, so there is no MLE and no divergence from the data."
    if data.mle() is None:
        return "These data have no spread, so the divergence falls without end as σ shrinks: there is no MLE."
    if not data.size:
        return "With no event yet the MLE is 0, a lifetime that never ends, which is infinitely far from any other."
    return ""


def draw(scenario: Scenario) -> Frame:
    data, probe = _subject(scenario)
    if reason := _obstacle(data):
        return Frame(sentences=[reason])
    size, title = IMAGINED.of(scenario), f"Likelihood at {size_text(scenario)}"
    if isinstance(data, bc.ScalarModel):
        plots = [_bowl(data, probe), _likelihood(data, size, title)]
    else:
        plots = [_rings(data, probe), _likelihood_rings(data, size, title)]
    said = _sentences(data)
    if data is not scenario.data:
        said.append(f"Here a success is “{scenario.data.categories[component(scenario)]}”.")
    return Frame(plots, said, [_table(data, probe, size)])


def _bowl(data: bc.ScalarModel, probe: float) -> Plot:
    mle, param = data.mle(), data.theta[0]
    entropy, regular = data.entropy(mle), is_regular(data, mle)
    low, high = param.low, param.high
    if entropy is None:
        reach = float(data.from_arc(data.arc(mle) + 1.5)) - mle
        low, high = line_window(param, mle, reach)
    top = 1 if entropy is None else 1.5
    alt = f"The divergence from the data against {param.symbol}. It is least at the MLE, {short(mle, high - low)}."
    plot = Plot(alt, Axis(param.title, low, high), Axis("nats", 0, top), "Divergence for one observation")
    near = mle + np.linspace(-2, 2, 41) / np.sqrt(data.fisher(mle))
    x = np.unique(np.concatenate((low + (high - low) * _EVEN, near.clip(low, high))))
    kl = data.kl(mle, x)
    if entropy is not None:
        plot.band(x, entropy, entropy + kl, EXACT, opacity=0.12)
        plot.line(x, entropy + kl, CROSS, "cross-entropy", "dashdot", 2)
        plot.line([low, high], [entropy] * 2, CROSS, "entropy of the data", "dot", 2)
    plot.line(x, kl, EXACT, "KL divergence", width=3)
    near = near if regular else np.empty(0)
    plot.line(near, parabola(data, mle, near) if regular else near, INK, "its parabola" * regular, "dash", 2)
    heights = [float(data.kl(mle, probe)) + floor for floor in (0, entropy) if floor is not None]
    plot.points([probe] * len(heights), heights, INK, "candidate", "circle-open")
    plot.rule(mle, f"MLE {short(mle, high - low)}")
    return plot


def _likelihood(data: bc.ScalarModel, size: float, title: str) -> Plot:
    mle, param = data.mle(), data.theta[0]
    regular = is_regular(data, mle)
    low, high = line_window(
        param, mle, 4 * data.future(size).estimator(mle).limit().sigma if regular else 5 / size
    )
    x = np.unique([*np.linspace(low, high, 121), mle])
    alt = f"{title}, as a share of its peak" + (
        ", beside a normal curve." if regular else ". It peaks at the edge."
    )
    plot = Plot(alt, Axis(param.title, low, high), Axis("share of the peak", 0, 1.15), title)
    y = np.exp(-size * data.kl(mle, x))
    plot.band(x, 0, y, GREY, "likelihood", 0.18)
    plot.line(x, y, EXACT, width=3)
    bell = np.exp(-size * parabola(data, mle, x)) if regular else np.full(len(x), np.nan)
    plot.line(x, bell, INK, "", "dash", 2)
    plot.rule(mle, "MLE")
    return plot


def _kl(data: bc.Model, mesh: Array) -> Array:
    """The divergence on a grid, and a great height outside the domain."""
    inside = data.contains(mesh)
    heights = np.full(inside.shape, 1e6)
    heights[inside] = np.minimum(data.kl(data.mle(), mesh[inside]), 1e6)
    return heights


def _overlay(plot: Plot, exact: list[Array], ellipses: list[Array], named: bool) -> None:
    plot.line(*xy(exact), EXACT, "KL divergence" * named)
    plot.line(*xy(ellipses), INK, "its parabola" * (named and bool(ellipses)), "dash", 1.5)


def _rings(data: bc.Model, probe: Any) -> Plot:
    mle = data.mle()
    ellipses = [joint.flat(ellipse(data, mle, level)) for level in LEVELS if is_regular(data, mle)]
    title = f"Divergence of {', '.join(map(str, LEVELS))} nats"
    alt = f"Contours of the divergence round the MLE, ({', '.join(map(short, mle))}), and of its parabola."
    if data.shape == "simplex":
        plot, (first, share) = (
            joint.triangle(alt, data.categories, title),
            np.meshgrid(_EVEN[::2], _EVEN[::2]),
        )
        mesh = np.stack((first, (1 - first) * share, (1 - first) * (1 - share)), -1)
    else:
        plane = Plane(data, (0, 1))
        plot = plane.plot(alt, title, mle + mle[1] * np.array([[-1.4, -0.6], [1.4, 1.1]]))
        mesh = plane.lift(np.linspace(plot.x.low, plot.x.high, 61), np.linspace(plot.y.low, plot.y.high, 61))
    x, y = np.moveaxis(joint.flat(mesh), -1, 0)
    _overlay(plot, contours(x, y, np.sqrt(_kl(data, mesh)), np.sqrt(LEVELS).tolist()), ellipses, True)
    plot.points(*xy([joint.flat(probe)]), INK, "candidate", "circle-open")
    plot.points(*xy([joint.flat(mle)]), INK, "MLE", "diamond")
    return plot


def _likelihood_rings(data: bc.Model, size: float, title: str) -> Plot:
    mle = data.mle()
    plane = Plane.round(data.future(size), mle)
    ellipses = [plane.project(ellipse(data, mle, drop / size)) for drop in DROPS]
    centre = plane.project([mle])
    # The exact contours reach further than the ellipses on the side away from the edge.
    beyond = centre + (DROPS[-1] / size * (centre[0, 1] * np.array([1, 2.5]) if data.shape == "pair" else 1))
    shown = np.concatenate((ellipses[-1], beyond, 2 * centre - beyond if data.shape == "pair" else centre))
    shown = shown.clip(0, 1) if data.shape == "simplex" else shown.clip([-np.inf, 0])
    alt = (
        f"{title}: where its logarithm has fallen by {', '.join(map(str, DROPS))}, exactly and for a normal."
    )
    plot = plane.plot(alt, f"{title}: 1, 2, 3 s.e.", shown)
    x, y = (
        np.linspace(max(axis.low, data.theta[index].low), axis.high, 61)
        for index, axis in zip(plane.axes, (plot.x, plot.y), strict=True)
    )
    heights = np.sqrt(size * _kl(data, plane.lift(x, y)))
    _overlay(plot, contours(x, y, heights, np.sqrt(DROPS).tolist()), ellipses * is_regular(data, mle), False)
    plot.points(*xy([centre]), INK, symbol="diamond")
    return plot


def _sentences(data: bc.Model) -> list[str]:
    mle, n = data.mle(), data.horizon.symbol
    if not is_regular(data, mle):
        return [
            "The MLE is on the edge, where the divergence still has a slope and the information is infinite.",
            f"No parabola fits there, so the likelihood, exp(−{n} × divergence), is not a bell at any {n}.",
        ]
    curvature = f", {short(data.fisher(mle))}" if data.shape == "scalar" else ""
    constant = "" if data.entropy(mle) is not None else " (here up to a constant)"
    return [
        f"The divergence from the data{constant} is least at the MLE, and its curvature there is the "
        f"Fisher information{curvature}.",
        f"The likelihood is exp(−{n} × divergence): as {n} grows only the bottom counts, and a parabola gives a bell.",
    ]


def _table(data: bc.Model, probe: Any, size: float) -> Table:
    mle, scalar = data.mle(), data.shape == "scalar"
    entropy = data.entropy(mle)
    gap = float(np.abs(np.subtract(probe, mle)).max())
    rows = []
    for name, theta in (("MLE", mle), ("Candidate", probe)):
        kl = float(data.kl(mle, theta))
        cells = {
            ", ".join(p.symbol for p in data.theta): ", ".join(
                short(v, 100 * gap, 4) for v in np.atleast_1d(theta)
            ),
            "KL divergence": number(kl),
            "Parabola": number(parabola(data, mle, theta)) if is_regular(data, mle) else NONE,
        }
        if entropy is not None:
            cells |= {"Cross-entropy": number(entropy + kl), "Entropy": number(entropy)}
        if scalar:
            cells["Fisher information"] = number(data.fisher(theta))
        cells["Likelihood ÷ peak"] = from_log(-size * kl)
        rows.append(Row([name, *cells.values()]))
    return Table("Divergence from the data", ["At", *cells], rows)


def sliders(scenario: Scenario) -> list[Control]:
    return parts.point_sliders(PROBE, scenario)


def working(scenario: Scenario) -> Working:
    data, probe = _subject(scenario)
    mle, n = data.mle(), data.horizon.symbol
    kl = r"\mathrm{KL}(\hat\theta\,\|\,\theta)"
    steps = [
        (
            "The divergence of θ from the MLE",
            tex.lines([kl, r"= \mathrm{E}_{\hat\theta}\ln\frac{f(X;\hat\theta)}{f(X;\theta)}"]),
        )
    ]
    if _obstacle(data):
        return steps
    value, entropy = float(data.kl(mle, probe)), data.entropy(mle)
    if entropy is None:
        steps.append(("At the candidate", f"{kl} {tex.about(value)}"))
    else:
        sums = [kl, r"= -\sum_i \hat p_i\ln p_i", r"+ \sum_i \hat p_i\ln\hat p_i"]
        figures = [rf"\approx {tex.num(entropy + value)} - {tex.num(entropy)}", tex.about(value)]
        steps.append(
            ("At the candidate: the cross-entropy, less the entropy of the data", tex.lines(sums, figures))
        )
    if is_regular(data, mle):
        information = np.atleast_2d(data.fisher(mle))
        entries = r" \\ ".join(" & ".join(map(tex.num, row)) for row in information)
        shown = entries if information.size == 1 else rf"\begin{{pmatrix}}{entries}\end{{pmatrix}}"
        curve = r"\tfrac12(\theta-\hat\theta)^\top I(\hat\theta)\,(\theta-\hat\theta)"
        steps += [
            (
                "Its slope at the MLE is 0, and its curvature is the Fisher information",
                rf"I(\hat\theta) \approx {shown}",
            ),
            (
                "So near the MLE it is a parabola; at the candidate",
                tex.lines([curve, tex.about(float(parabola(data, mle, probe)))]),
            ),
        ]
    ratio = [
        r"L(\theta)/L(\hat\theta)",
        rf"= e^{{-{n}\,{kl}}}",
        rf"\approx {tex.from_log(-IMAGINED.of(scenario) * value)}",
    ]
    return [*steps, (f"The likelihood at the candidate, with {size_text(scenario)}", tex.lines(ratio))]


def script(scenario: Scenario) -> str:
    data, probe = _subject(scenario)
    if reason := _obstacle(data):
        return f"print({reason!r})\n"
    reduction = "" if data is scenario.data else f"data = data.reduced({component(scenario)})[0]\n"
    return f"""\
from bayes_core.asymptotics import is_regular, parabola

{reduction}mle, candidate = data.mle(), {code(probe)}
print("At the candidate")
print("  KL divergence", data.kl(mle, candidate))
if is_regular(data, mle):
    print("  parabola", parabola(data, mle, candidate))
if data.entropy(mle) is not None:
    print("  entropy", data.entropy(mle))
    print("  cross-entropy", data.entropy(mle) + data.kl(mle, candidate))
"""
