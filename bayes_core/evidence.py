"""Priors as rival hypotheses. Everything is a natural logarithm, so a factor of 10³⁵⁵ is an ordinary number."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from bayes_core.belief import FAR, Belief, ScalarBelief, VectorBelief
from bayes_core.beliefs.mixture import Mixture
from bayes_core.model import Model
from bayes_core.params import Array, Param
from bayes_core.prediction import predictive
from bayes_core.prediction.base import Blend, Predictive
from bayes_core.roots import solve

WEIGHT = Param("weight", "Prior weight", "", 1e-12, 1e12, (0, 10))


class Rivals:
    """Several proper priors, each with a prior weight (equal unless given), that have met the same data."""

    def __init__(self, priors: Sequence[Belief], data: Model, weights: Sequence[float] | None = None) -> None:
        given = [1.0] * len(priors) if weights is None else [WEIGHT.check(weight) for weight in weights]
        if not priors or len(given) != len(priors):
            raise ValueError("A comparison needs at least one prior, and one weight for each.")
        self.priors, self.data = tuple(priors), data
        self.log_evidence: Array = np.array([prior.log_evidence(data) for prior in priors])
        if (best := self.log_evidence.max()) == -math.inf:
            raise ValueError("Every prior says that these data are impossible, so none can be preferred.")
        self.log_prior: Array = _normalised(np.log(given))
        # The evidence can be as low as −10¹²; with the best taken out first, the weights keep their digits.
        self._relative: Array = self.log_evidence - best
        self.log_posterior: Array = _normalised(self.log_prior + self._relative)

    def log_factors(self, against: int | Literal["best", "rest"] = "best") -> Array:
        """Each prior's log Bayes factor against one of them, the best, or the weighted average of the others.

        It is nan where both sides say that the data are impossible.
        """
        if against == "best":
            return self._relative
        if against == "rest":
            rest = self._others(self.log_prior + self._relative) - self._others(self.log_prior)
            return self._relative - rest
        if against not in range(len(self.priors)):
            raise ValueError(f"The priors are numbered 0 to {len(self.priors) - 1}, not {against}.")
        with np.errstate(invalid="ignore"):
            return np.asarray(self.log_evidence - self.log_evidence[against])

    def log_prior_odds(self, against: int | Literal["best", "rest"] = "best") -> Array:
        """Add `log_factors(against)` to get the log posterior odds."""
        if against == "rest":
            return self.log_prior - self._others(self.log_prior)
        index = self.log_evidence.argmax() if against == "best" else against
        return np.asarray(self.log_prior - self.log_prior[index])

    def survivors(self) -> list[tuple[Belief, float]]:
        """The posterior and the posterior weight of each prior that has any weight left."""
        weights = np.exp(self.log_posterior).tolist()
        return [(prior.update(self.data), w) for prior, w in zip(self.priors, weights, strict=True) if w > 0]

    def posterior(self, index: int = 0) -> ScalarBelief:
        """The model-averaged posterior; for a vector model, its marginal."""
        posteriors, weights = zip(*self.survivors(), strict=True)
        return Mixture.from_log_weights(
            (marginal(one, index) for one in posteriors), np.log(weights).tolist()
        )

    def predictive(self, future: Model, index: int = 0) -> Predictive:
        """The model-averaged prediction."""
        posteriors, weights = zip(*self.survivors(), strict=True)
        return Blend([predictive(posterior, future, index) for posterior in posteriors], weights)

    def _others(self, logs: Array) -> Array:
        if len(logs) < 2:
            raise ValueError("A comparison with the rest needs at least two priors.")
        return np.asarray(np.logaddexp.reduce(np.where(np.eye(len(logs)), -np.inf, logs), axis=1))


def marginal(belief: Belief, index: int) -> ScalarBelief:
    scalar = belief.marginal(index) if isinstance(belief, VectorBelief) else belief
    assert isinstance(scalar, ScalarBelief)
    return scalar


def log_savage_dickey(prior: Belief, data: Model, value: Any, index: int = 0) -> Any:
    """The log Bayes factor of θ = value against the prior: the log of posterior over prior density there.

    For a vector model the value is that of one marginal, and the null keeps the prior on the other
    coordinates, given that value. Takes an array of values.
    """
    evidence = prior.log_evidence(data)
    if data.shape == "scalar":  # the same ratio by Bayes' rule, and it holds at poles, zeros and atoms too
        return data.log_likelihood(value) - evidence
    before, after = marginal(prior, index), marginal(prior.update(data), index)
    low, high = before.support
    # On the edge of the domain both densities are 0 or infinite, and the ratio is their limit.
    inside = np.clip(value, low + 1 / FAR, math.nextafter(high, low))
    return after.logpdf(inside) - before.logpdf(inside)


def support_interval(
    prior: Belief, data: Model, factor: float = 1, index: int = 0
) -> tuple[tuple[float, float], ...]:
    """The values whose density the data raised at least `factor` times, in pieces. There may be none.

    Wagenmakers, Gronau, Dablander and Etz, "The Support Interval" (2022).
    """
    if not 0 < factor < math.inf:
        raise ValueError(f"The factor of a support interval must be a positive number, not {factor:g}.")
    before, after = marginal(prior, index), marginal(prior.update(data), index)
    level = math.log(factor)
    low, high = max(before.support[0], -FAR), min(before.support[1], FAR)
    best = data.marginal_mles()[index]
    marks = [low, high, *before.span(), *([] if best is None else [min(max(best, low), high)])]
    points = np.unique(np.concatenate((marks, np.linspace(*after.span(), 41)))).tolist()
    excess = (log_savage_dickey(prior, data, np.array(points), index) - level).tolist()

    def miss(value: float) -> float:
        return float(log_savage_dickey(prior, data, value, index)) - level

    ends = [before.support[0]] if excess[0] >= 0 else []
    for (a, fa), (b, fb) in pairwise(zip(points, excess, strict=True)):
        if (fa < 0) != (fb < 0):
            ends.append(solve(miss, a, b, fa, fb, 1e-9) if fa < 0 else solve(miss, b, a, fb, fa, 1e-9))
    ends += [before.support[1]] if excess[-1] >= 0 else []
    return tuple(zip(ends[::2], ends[1::2], strict=True))


def _normalised(logs: Array) -> Array:
    return np.asarray(logs - np.logaddexp.reduce(logs))
