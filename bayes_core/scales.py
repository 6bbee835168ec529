"""Other ways to measure a scalar parameter: θ as the model has it, and φ on a new scale."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import inf, log
from typing import Any

import numpy as np
from scipy.special import expit, logit

from bayes_core.params import Param
from bayes_core.scalar_model import ScalarModel

EXPONENT = Param("exponent", "Exponent", "m", 0.1, 100, (0.1, 20))

Function = Callable[[Any], Any]
Factors = Mapping[str, float]  # a product, as each base with its exponent


@dataclass(frozen=True, eq=False)
class Scale:
    """A monotone change of parameter. Formulas are written with θ, φ and ^{exponent}."""

    title: str
    equation: str
    forward: Function  # θ to φ
    back: Function  # φ to θ
    log_stretch: Function  # ln |dθ/dφ|, as a function of θ
    factors: tuple[Factors, Factors, Factors] | None  # θ, 1 − θ and |dθ/dφ|/constant, written in φ
    constant: float = 1.0  # the constant factor of |dθ/dφ|
    general: str = ""  # the equation for any exponent m, where there is one

    def to(self, theta: Any) -> Any:
        """φ at each θ. An end of the domain may go to infinity."""
        with np.errstate(divide="ignore", over="ignore"):
            return self.forward(np.asarray(theta, float))

    def holds(self, theta: Any) -> Any:
        """Whether floats can hold the square of the Jacobian there, as the information about φ needs."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.abs(self.log_stretch(theta)) < 300

    def carry(self, log_density: Function, theta: Any) -> Any:
        """A log density of θ as one of φ, at the φ of each θ. The Jacobian is what keeps every probability."""
        return log_density(theta) + self.log_stretch(theta)


def _power(m: float) -> Scale:
    return Scale(
        "Power",
        f"θ = φ^{{{m:g}}}",
        lambda theta: theta ** (1 / m),
        lambda phi: phi**m,
        lambda theta: log(m) + (1 - 1 / m) * np.log(theta),
        ({"φ": m}, {"(1−φ)" if m == 1 else f"(1−φ^{{{m:g}}})": 1}, {"φ": m - 1}),
        m,
        "θ = φᵐ",
    )


def _exponential(m: float) -> Scale:
    return Scale(
        "Exponential",
        f"θ = {m:g} ln φ",
        lambda theta: np.exp(theta / m),
        lambda phi: m * np.log(phi),
        lambda theta: log(m) - theta / m,
        ({}, {}, {"φ": -1}),
        m,
        "θ = m ln φ",
    )


def _constant(model: ScalarModel) -> Scale:
    def forward(theta: Any) -> Any:
        endless = np.isinf(theta)
        return np.where(endless, theta, model.arc(np.where(endless, 0, theta)))[()]

    def log_stretch(theta: Any) -> Any:
        return -np.log(model.fisher(theta)) / 2

    return Scale("Constant information", f"φ = {model.arc_text}", forward, model.from_arc, log_stretch, None)


_LOGIT = Scale(
    "Logit",
    "φ = ln(θ/(1−θ))",
    logit,
    expit,
    lambda theta: np.log(theta) + np.log1p(-theta),
    ({"e^{φ}": 1, "(1+e^{φ})": -1}, {"(1+e^{φ})": -1}, {"e^{φ}": 1, "(1+e^{φ})": -2}),
)
_ODDS = Scale(
    "Odds",
    "φ = θ/(1−θ)",
    lambda theta: theta / (1 - theta),
    lambda phi: phi / (1 + phi),
    lambda theta: 2 * np.log1p(-theta),
    ({"φ": 1, "(1+φ)": -1}, {"(1+φ)": -1}, {"(1+φ)": -2}),
)
_LOG = Scale("Log", "φ = ln θ", np.log, np.exp, np.log, ({"e^{φ}": 1}, {"(1−e^{φ})": 1}, {"e^{φ}": 1}))
_RECIPROCAL = Scale(
    "Reciprocal",
    "φ = 1/θ",
    np.reciprocal,
    np.reciprocal,
    lambda theta: 2 * np.log(theta),
    ({"φ": -1}, {"(φ−1)": 1, "φ": -1}, {"φ": -2}),
)


def scales(model: ScalarModel, exponent: float = 10) -> Mapping[str, Scale]:
    """The scales that suit the domain of the model's parameter, by name."""
    return _scales(model.empty(), EXPONENT.check(exponent))


@lru_cache(maxsize=256)
def _scales(model: ScalarModel, exponent: float) -> Mapping[str, Scale]:
    param = model.theta[0]
    if param.low == -inf:
        return {"exponential": _exponential(exponent), "constant": _constant(model)}
    bounded = {"logit": _LOGIT, "odds": _ODDS} if param.high == 1 else {}
    return {
        "power": _power(exponent),
        **bounded,
        "log": _LOG,
        "reciprocal": _RECIPROCAL,
        "constant": _constant(model),
    }
