"""Two routes to a prior on a new scale: apply a rule and then change scale, or change scale and then apply it.

The second route measures the information afresh, from the KL divergence between neighbours on the new scale.
It uses neither the model's formula for the information nor the scale's Jacobian, so agreement is a result.
"""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from bayes_core.belief import ScalarBelief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.normal import Normal
from bayes_core.params import Array
from bayes_core.scalar_model import ScalarModel
from bayes_core.scales import Function, Scale

RULES = ("jeffreys", "uniform")
_STEP = 1e-4  # of the distance to the domain's edge: truncation and rounding are then both near 1e-9
_PROBES = np.array([0.2, 0.4, 0.6, 0.8])  # inside every model's domain


def log_rule(model: ScalarModel, rule: str, theta: Any) -> Any:
    """What a rule gives on the model's own scale, before normalising: ln √I(θ), or 0 for a flat prior."""
    if rule not in RULES:
        raise ValueError(f"The rule must be one of: {', '.join(RULES)}.")
    return np.log(model.fisher(theta)) / 2 if rule == "jeffreys" else np.zeros_like(theta, float)


def _neighbours(model: ScalarModel, scale: Scale, theta: Any) -> tuple[Any, Any, Any]:
    """A value on each side of θ, and how far apart the two lie on the scale."""
    param = model.theta[0]
    room = np.minimum(theta - param.low, param.high - theta)
    room = np.where(room < inf, room, np.maximum(1, _STEP * np.abs(theta)))
    step = np.clip(1e6 * np.spacing(np.abs(theta)), _STEP * room, 0.01 * room)  # floats are coarse beside 1
    left, right = theta - step, theta + step
    return left, right, np.abs(scale.to(right) - scale.to(left))


def information(model: ScalarModel, scale: Scale, theta: Any) -> Any:
    """The Fisher information about φ, at the φ of each θ: the two KLs of neighbours add up to I(φ) Δφ²."""
    left, right, gap = _neighbours(model, scale, theta)
    return (model.kl(left, right) + model.kl(right, left)) / gap / gap


def exponents(model: ScalarModel, log_density: Function) -> tuple[float, float, float]:
    """(a, b, c) of a density ∝ θᵃ (1 − θ)ᵇ exp(cθ), the form that every rule takes on every scale."""
    terms = np.column_stack((np.log(_PROBES), np.log1p(-_PROBES), _PROBES, np.ones(4)))
    param = model.theta[0]
    used = np.array([param.low == 0, param.high == 1, param.low == -inf, True])
    found = np.zeros(4)
    found[used] = np.linalg.lstsq(terms[:, used], log_density(_PROBES))[0]
    a, b, c = (found[:3].round(6) + 0.0).tolist()  # noise must not decide whether θ⁻¹ is proper
    return a, b, c


def updated(data: ScalarModel, log_density: Function) -> ScalarBelief:
    """The posterior under a prior of the form in `exponents`. It may be improper."""
    (a, b, c), param = exponents(data, log_density), data.theta[0]
    if param.low == 0:
        prior = Beta.derived(a=a + 1, b=b + 1) if param.high == 1 else Gamma.derived(shape=a + 1, rate=0.0)
        return prior.update(data)
    bell = data.likelihood()
    assert isinstance(bell, Normal)
    return Normal.derived(mu=bell.mu + c * bell.var(), sigma=bell.sigma) if bell.is_proper else bell


@dataclass(frozen=True)
class Route:
    """Where a rule leads after these data. With `rule_first` it is applied to θ, otherwise to φ."""

    data: ScalarModel
    scale: Scale
    rule: str
    rule_first: bool

    def log_prior(self, theta: Any) -> Any:
        """The prior's log density for φ, at the φ of each θ, before normalising."""
        if self.rule_first:
            return self.scale.carry(lambda at: log_rule(self.data, self.rule, at), theta)
        if self.rule == "jeffreys":
            return np.log(information(self.data, self.scale, theta)) / 2
        return log_rule(self.data, self.rule, theta)

    @cached_property
    def belief(self) -> ScalarBelief:
        """The posterior as a belief about θ, so that both routes can be asked the same question."""
        if self.rule_first:
            posterior = self.data.presets()[self.rule].update(self.data)
            assert isinstance(posterior, ScalarBelief)
            return posterior

        def carried_back(theta: Array) -> Any:
            left, right, gap = _neighbours(self.data, self.scale, theta)
            return self.log_prior(theta) + np.log(gap / (right - left))

        return updated(self.data, carried_back)

    def log_density(self, theta: Any) -> Any:
        """The posterior's log density for φ, at the φ of each θ; up to a constant if it is improper."""
        if not self.belief.is_proper:
            return self.log_prior(theta) + self.data.log_likelihood(theta)
        if not self.data.is_empty:  # it can lie too near an edge for floats to have neighbours
            return self.scale.carry(self.belief.logpdf, theta)
        log_area = self.log_prior(_PROBES[0]) - self.scale.carry(self.belief.logpdf, _PROBES[0])
        return self.log_prior(theta) - log_area


def equal_areas(belief: ScalarBelief, count: int, low: float, high: float) -> Array:
    """The edges of `count` bands of equal probability. An improper belief shares out its area in [low, high]."""
    shares = np.linspace(0, 1, count + 1)
    if belief.is_proper:
        return np.asarray(belief.ppf(shares))
    x = low + (high - low) * np.sin(np.linspace(0, np.pi / 2, 801)) ** 2
    logs = belief.log_kernel((x[1:] + x[:-1]) / 2)
    if logs.max() == -inf:
        return np.full(count + 1, low)
    areas = np.concatenate(([0], np.cumsum(np.exp(logs - logs.max()) * np.diff(x))))
    return np.asarray(np.interp(shares * areas[-1], areas, x))
