"""The geometry page's formulas, with the user's two distributions put in."""

import bayes_core as bc
from bayes_core import tex
from bayes_ui.frame import Working
from bayes_ui.scenario import Scenario
from bayes_ui.views.geometry_points import ends

# For each shape of θ: the length of a small step, the distance, and the circumference of a circle.
_SURFACES = {
    "simplex": (
        (
            "Each 2√p lies on a sphere of radius 2, and a small step has its ordinary length",
            r"\sum_i \frac{dp_i^2}{p_i}",
        ),
        ("The geodesic is a great circle", [r"= 4 \arcsin \frac{\lVert \sqrt{p} - \sqrt{q} \rVert}{2}"]),
        ("The curvature is +¼, so a circle is shorter than 2πr", r"4\pi \sin(r/2)"),
    ),
    "pair": (
        ("A small step counts for less where σ is large", r"\frac{d\mu^2 + 2\,d\sigma^2}{\sigma^2}"),
        (
            "The geodesic is a half circle in (μ/√2, σ)",
            [
                r"= \sqrt{8} \operatorname{arsinh} \sqrt{\frac{\Delta\mu^2/2 + \Delta\sigma^2}{4\sigma_P\sigma_Q}}"
            ],
        ),
        ("The curvature is −½, so a circle is longer than 2πr", r"2\pi\sqrt{2} \sinh(r/\sqrt{2})"),
    ),
}


def working(scenario: Scenario) -> Working:
    model, (first, second) = scenario.data, ends(scenario)
    distance = float(model.distance(first, second))
    if isinstance(model, bc.ScalarModel):
        symbol = model.theta[0].symbol
        arc = tex.from_text(model.arc_text).replace("θ", symbol)
        arcs = [tex.group(float(model.arc(point))) for point in (second, first)]
        steps = [
            (
                "A small step is measured in standard errors of one observation",
                rf"ds = \sqrt{{I({symbol})}}\,d{symbol}",
            ),
            ("Adding up the steps gives a coordinate in which the information is 1", f"s({symbol}) = {arc}"),
            (
                "The Fisher–Rao distance is the difference in that coordinate",
                tex.lines(["d", "= |s(Q) - s(P)|", f"= |{' - '.join(arcs)}|", tex.about(distance)]),
            ),
        ]
    else:
        (why, step), (path, formula), (bend, length) = _SURFACES[model.shape]
        steps = [
            (why, f"ds^2 = {step}"),
            (path, tex.lines(["d", *formula, tex.about(distance)])),
            (bend, f"C(r) = {length}"),
        ]
    forward, backward = float(model.kl(first, second)), float(model.kl(second, first))
    return [
        *steps,
        (
            "KL is an average under its first distribution, so the order matters",
            tex.lines(
                [r"\mathrm{KL}(P \| Q)", r"= E_P \ln \frac{P(x)}{Q(x)}", tex.about(forward)],
                [r"\mathrm{KL}(Q \| P)", r"= E_Q \ln \frac{Q(x)}{P(x)}", tex.about(backward)],
            ),
        ),
        (
            "For a small step δ both come close to half the squared distance, since their Hessian is the information",
            tex.lines(
                [r"\mathrm{KL}", r"\approx \tfrac12 \delta^\top I \, \delta", r"\approx d^2/2"],
                ["d^2/2", tex.about(distance**2 / 2)],
            ),
        ),
    ]
