"""The formulas of the page on Jeffreys' prior: as plain text for titles, and as LaTeX for the working."""

import math
import re
from collections import defaultdict

from bayes_core import tex
from bayes_core.invariance import Route, exponents, log_rule
from bayes_core.scales import Factors
from bayes_ui.frame import Working
from bayes_ui.scenario import Scenario
from bayes_ui.views.jeffreys_setting import Setting

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _multiplied(*terms: tuple[Factors, float]) -> Factors:
    total: dict[str, float] = defaultdict(float)
    for factors, power in terms:
        for base, exponent in factors.items():
            total[base] += power * exponent
    return {base: round(exponent, 6) for base, exponent in total.items() if round(exponent, 6)}


def kernel(setting: Setting, rule: str, moved: bool = False, jacobian: bool = False) -> Factors:
    """A rule's prior without its constant: in θ, with θ written in φ, or with the Jacobian as well."""
    data = setting.data

    def powers(name: str) -> Factors:
        a, b, _ = exponents(data, lambda theta: log_rule(data, name, theta))
        return {"θ": a, "(1−θ)": b}

    own = powers(rule)
    if not moved or setting.scale.factors is None:  # the scale of constant information is simplest in θ
        return _multiplied((own, 1), (powers("jeffreys"), -jacobian))
    theta, rest, stretch = setting.scale.factors
    return _multiplied((theta, own["θ"]), (rest, own["(1−θ)"]), (stretch, jacobian))


def _written(factors: Factors, latex: bool) -> str:
    def power(base: str, exponent: float) -> str:
        grouped = f"({base})" if base.startswith("e") else base
        return base if exponent == 1 else f"{grouped}^{{{exponent:g}}}"

    def side(sign: int) -> list[str]:
        parts = [power(base, sign * e) for base, e in factors.items() if 0 < sign * e != 0.5]
        rooted = [base for base, e in factors.items() if sign * e == 0.5]
        under = "".join(rooted) if len(rooted) != 1 else rooted[0].removeprefix("(").removesuffix(")")
        root = rf"\sqrt{{{under}}}" if latex else f"√({under})" if len(under) > 1 else f"√{under}"
        return [*parts, root] if rooted else parts

    top, bottom = " ".join(side(1)) or "1", side(-1)
    if latex:
        return tex.ratio(top, " ".join(bottom) or "1")
    return top if not bottom else f"{top}/{bottom[0]}" if len(bottom) == 1 else f"{top}/({' '.join(bottom)})"


def plain(setting: Setting, formula: str | Factors) -> str:
    text = formula if isinstance(formula, str) else _written(formula, latex=False)
    text = re.sub(r"\^\{(\d+)\}", lambda found: found[1].translate(_RAISED), text)
    return setting.named(text.replace("{", "").replace("}", ""))


def _latex(formula: str | Factors) -> str:
    return tex.from_text(formula if isinstance(formula, str) else _written(formula, latex=True))


def working(scenario: Scenario) -> Working:
    setting = Setting.of(scenario)
    data, scale, at = setting.data, setting.scale, setting.marker
    own, moved = kernel(setting, "jeffreys"), kernel(setting, "jeffreys", True, True)
    stretch = kernel(setting, "uniform", True, True)
    jacobian = r"\left|\frac{dθ}{dφ}\right|"
    front = "" if scale.constant == 1 else rf"{tex.num(scale.constant)} \times "
    steps = [
        (
            "Jeffreys' rule takes the square root of the Fisher information",
            tex.lines(
                ["I(θ)", rf"\propto {_latex(_multiplied((own, 2)))}"],
                [r"\pi(θ)", r"\propto \sqrt{I(θ)}", rf"\propto {_latex(own)}"],
            ),
        ),
        (
            "The new scale, and its Jacobian",
            tex.lines(
                [_latex(scale.equation)],
                [jacobian, f"= {front}{_latex(stretch)}" if scale.factors else r"= 1/\sqrt{I(θ)}"],
            ),
        ),
        (
            "Route 1: carry the prior over with the Jacobian",
            tex.lines([r"\tilde\pi(φ)", rf"= \pi(θ){jacobian}", rf"\propto {_latex(moved)}"]),
        ),
        (
            "Route 2: find the information about φ, and apply the rule to that",
            tex.lines(
                [
                    r"\tilde I(φ)",
                    r"= E\left[\left(\frac{\partial \ln f}{\partial φ}\right)^2\right]",
                    rf"\propto {_latex(_multiplied((moved, 2)))}",
                ],
                [r"\sqrt{\tilde I(φ)}", rf"\propto {_latex(moved)}"],
            ),
        ),
        (
            "The common slip: substituting, and leaving out the Jacobian",
            tex.lines([r"\pi(θ(φ))", rf"\propto {_latex(kernel(setting, 'jeffreys', True))}"]),
        ),
        (
            "A prior that is flat in θ stays flat only if the Jacobian is constant",
            tex.lines([rf"1 \times {jacobian}", rf"\propto {_latex(stretch)}"]),
        ),
    ]
    if scale.holds(at):
        first, second = (Route(data, scale, "jeffreys", order).log_prior(at) for order in (True, False))
        check = tex.lines(
            [rf"\sqrt{{I(θ)}}{jacobian}", rf"\approx {tex.from_log(first)}"],
            [r"\sqrt{\tilde I(φ)}", rf"\approx {tex.from_log(second)}"],
        )
        steps.insert(4, (f"At θ = {at:.13g}: route 1 by formula, and route 2 measured from the KL", check))
    if data.presets()["jeffreys"].is_proper:
        area = float(data.distance(setting.param.low, setting.param.high))
        whole = r"\pi" if area == math.pi else tex.num(area)
        rows = (
            [r"\int \sqrt{I(θ)}\,dθ", f"= {whole}"],
            [r"\tilde\pi(φ)", f"= {tex.ratio(tex.num(scale.constant), whole)}", *tex.product(_latex(moved))],
        )
        steps.insert(-2, ("Normalising: the area is the same on both scales", tex.lines(*rows)))
    return [(setting.named(caption), setting.named(formula)) for caption, formula in steps]
