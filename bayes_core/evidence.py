"""Priors as rival hypotheses. Everything is a natural logarithm, so a factor of 10³⁵⁵ is an ordinary number."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from bayes_core.belief import FAR, Belief, ScalarBelief, VectorBelief
from bayes_core.beliefs.density import Density
from bayes_core.beliefs.logit_normal import LogitNormal
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.point import PointMass
from bayes_core.beliefs.truncated import Truncated
from bayes_core.model import Model
from bayes_core.params import Array, Param
from bayes_core.prediction import predictive
from bayes_core.prediction.base import Blend, Predictive
from bayes_core.roots import solve

WEIGHT = Param("weights", "Prior weight", "", 1e-12, 1e12, (0, 10), zero=True)

Against = int | Literal["best", "rest"]


class Rivals:
    """Several proper priors, each with a prior weight (equal unless given), that have met the same data."""

    def __init__(
        self,
        priors: Sequence[Belief],
        data: Model,
        weights: Sequence[float] | None = None,
        log_evidence: Sequence[float] = (),  # each prior's, where the caller has them already
    ) -> None:
        given = [1.0] * len(priors) if weights is None else [WEIGHT.check(weight) for weight in weights]
        if not priors or len(given) != len(priors):
            raise ValueError("A comparison needs at least one prior, and one weight for each.")
        self.priors, self.data = tuple(priors), data
        self.log_evidence: Array = np.array(log_evidence or [prior.log_evidence(data) for prior in priors])
        if not (weighted := np.array(given) > 0).any():
            raise ValueError("Give at least one proper prior a weight above 0.")
        if (best := self.log_evidence[weighted].max()) == -math.inf:
            raise ValueError("Every prior with any weight says that these data are impossible.")
        with np.errstate(divide="ignore"):
            self.log_prior: Array = _normalised(np.log(given))
        # The evidence can be as low as −10¹²; with the best taken out first, the weights keep their digits.
        self._relative: Array = self.log_evidence - best
        self.log_posterior: Array = _normalised(self.log_prior + self._relative)

    @np.errstate(invalid="ignore")
    def log_factors(self, against: Against = "best") -> Array:
        """Each prior's log Bayes factor against one of them, the best, or the weighted average of the others.

        It is nan where both sides say that the data are impossible, or the others have no weight.
        """
        if against == "rest":
            return _against_rest(self.log_prior, self._relative)
        return np.asarray(self.log_evidence - self.log_evidence[self.reference(against)])

    @np.errstate(invalid="ignore")
    def log_prior_odds(self, against: Against = "best") -> Array:
        """Add `log_factors(against)` to get the log posterior odds."""
        if against == "rest":
            return self.log_prior - _others(self.log_prior)
        return np.asarray(self.log_prior - self.log_prior[self.reference(against)])

    def reference(self, against: int | Literal["best"]) -> int:
        if against == "best":
            return int(self.log_evidence.argmax())
        if against not in range(len(self.priors)):
            raise ValueError(f"The priors are numbered 0 to {len(self.priors) - 1}, not {against}.")
        return against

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

    def along(self, series: Sequence[Model]) -> Array:
        """`log_factors("rest")` for each of these data, in rows, if `is_quick`. None of the data may be empty."""
        names = [param.name for param in self.data.params]
        columns = {name: np.array([getattr(data, name) for data in series], float).T for name in names}
        logs = np.column_stack([self.data.derived(**columns)._log_marginal(prior) for prior in self.priors])
        best = logs[:, self.log_prior > -math.inf].max(axis=1, keepdims=True)
        return _against_rest(self.log_prior, logs - best)

    @property
    def is_quick(self) -> bool:
        return self.data.broadcasts and all(isinstance(prior, self.data.conjugate) for prior in self.priors)


@np.errstate(invalid="ignore")
def _against_rest(log_prior: Array, relative: Array) -> Array:
    return relative - (_others(log_prior + relative) - _others(log_prior))


def _others(logs: Array) -> Array:
    """The log of the sum of all the other entries, along the last axis."""
    if (count := logs.shape[-1]) < 2:
        raise ValueError("A comparison with the rest needs at least two priors.")
    return np.asarray(np.logaddexp.reduce(np.where(np.eye(count), -np.inf, logs[..., None, :]), axis=-1))


def marginal(belief: Belief, index: int) -> ScalarBelief:
    """The belief about one coordinate of θ. A scalar belief is its own."""
    scalar = belief.marginal(index) if isinstance(belief, VectorBelief) else belief
    assert isinstance(scalar, ScalarBelief)
    return scalar


def log_savage_dickey(prior: Belief, data: Model, value: Any, index: int = 0) -> Any:
    """The log Bayes factor of θ = value against the prior: the log of posterior over prior density there.

    For a vector model the value is that of one marginal, and the null keeps the prior on the other
    coordinates, given that value. Takes an array of values.
    """
    return _log_gain(prior, data, index)(value)


def _log_gain(prior: Belief, data: Model, index: int) -> Callable[[Any], Any]:
    if (evidence := prior.log_evidence(data)) == -math.inf:
        raise ValueError(f"These data are impossible under {prior}, so it has no posterior density.")
    if data.shape == "scalar":  # the same ratio by Bayes' rule, and it holds at poles, zeros and atoms too
        return lambda value: data.log_likelihood(value) - evidence
    before, after = marginal(prior, index), marginal(prior.update(data), index)
    assert isinstance(before, Density) and isinstance(after, Density)
    # On the edge of the domain both densities may be 0 or infinite, and the ratio is their limit.
    low, high = before.support[0] + 1 / FAR, math.nextafter(before.support[1], 0)
    zeros = [end for end in (0, 1) if end in before.support and after._powers[end] > before._powers[end]]

    def gain(value: Any) -> Any:
        values = np.asarray(value, dtype=float)
        inside = values.clip(low, high)
        vanishes = (values[..., None] == zeros).any(axis=-1)
        return np.where(vanishes, -np.inf, after.logpdf(inside) - before.logpdf(inside))[()]

    return gain


def support_interval(
    prior: Belief, data: Model, factor: float = 1, index: int = 0
) -> tuple[tuple[float, float], ...]:
    """The values whose density the data raised at least `factor` times, in pieces. There may be none.

    Wagenmakers, Gronau, Dablander and Etz, "The Support Interval" (2022).
    """
    if not 0 < factor < math.inf:
        raise ValueError(f"The factor of a support interval must be a positive number, not {factor:g}.")
    before, after = marginal(prior, index), marginal(prior.update(data), index)
    level, gain, (first, last) = math.log(factor), _log_gain(prior, data, index), after.span()
    low, high = max(before.support[0], -FAR), min(before.support[1], FAR)
    best = data.marginal_mles()[index]
    marks = [low, high, *before.span(), *([] if best is None else [min(max(best, low), high)])]
    points = np.unique(
        np.concatenate((marks, (first + (last - first) * np.linspace(-1, 2, 121)).clip(low, high)))
    ).tolist()
    excess = (gain(np.array(points)) - level).tolist()

    def miss(value: float) -> float:
        return float(gain(value)) - level

    ends = [before.support[0]] if excess[0] >= 0 else []
    for (a, fa), (b, fb) in pairwise(zip(points, excess, strict=True)):
        if (fa < 0) != (fb < 0):
            ends.append(solve(miss, a, b, fa, fb, 1e-8) if fa < 0 else solve(miss, b, a, fb, fa, 1e-8))
    ends += [before.support[1]] if excess[-1] >= 0 else []
    return tuple(zip(ends[::2], ends[1::2], strict=True))


def strengthened(prior: Belief, data: Model, factor: float) -> Belief:
    """The prior with the same centre that is worth `factor` times as much data. A mixture scales each part."""
    if not 0 < factor < math.inf:
        raise ValueError(f"A strength can only be multiplied by a positive number, not by {factor:g}.")
    if factor == 1 or isinstance(prior, PointMass):
        return prior
    if isinstance(prior, Mixture):
        return Mixture([marginal(strengthened(part, data, factor), 0) for part in prior.parts], prior.weights)
    if isinstance(prior, Truncated):
        inner = strengthened(prior.belief, data, factor)
        assert isinstance(inner, Density)
        return replace(prior, belief=inner)
    if isinstance(prior, LogitNormal):
        return replace(prior, sigma=prior.sigma / math.sqrt(factor))
    data.require_conjugate(prior)
    return data.with_strength(prior, factor * data.strength(prior))


def _normalised(logs: Array) -> Array:
    return np.asarray(logs - np.logaddexp.reduce(logs))
