"""What a model declares so that it can predict, and the one path from there to a prediction by any belief."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np
from scipy.special import ndtr, ndtri

from bayes_core.belief import ScalarBelief
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.numerical import Tabulated
from bayes_core.params import Array
from bayes_core.prediction.base import Blend, Predictive
from bayes_core.prediction.panels import NODES, RUNNING, WEIGHTS, Link, Panels

# Panel edges round the likelihood's peak, in its widths. The outer ones are for tails that fall like e^−z.
_AROUND = np.array([-38, -25, -16, -10, -6.5, -4, -2.5, -1.25, 0, 1.25, 2.5, 4, 6.5, 10, 16, 25, 38])
_BELL = np.concatenate(([-9, -6, -4.5, -3.75], np.linspace(-3.25, 3.25, 41), [3.75, 4.5, 6, 9]))
_SCORES = (-6.0, -3.0, -1.5, 0.0, 1.5, 3.0, 6.0)

_panels = lru_cache(maxsize=256)(Panels)  # they do not depend on the amount of data to come


class Sampling(ABC):
    """The distribution of a statistic T of a fixed amount of data, given a scalar θ."""

    support: tuple[float, float]
    link: ClassVar[Link]
    discrete: ClassVar[bool] = False
    rising: ClassVar[bool] = True  # a larger θ makes T larger

    @abstractmethod
    def logpdf(self, t: Array, theta: Array) -> Any:
        """The arrays broadcast against each other."""

    @abstractmethod
    def spread(self, theta: Any) -> tuple[Any, Any]:
        """The mean and the variance of T."""

    @abstractmethod
    def peak(self, t: Any) -> tuple[Any, Any]:
        """Roughly where the likelihood of t peaks in the link's coordinate, and its width there."""

    @abstractmethod
    def pivot(self, t: float) -> ScalarBelief:
        """The distribution of a V with P(T ≤ t | θ) = P(V > θ), or P(V < θ) if T is not `rising`."""

    def over(self, belief: ScalarBelief) -> Predictive:
        """The prediction by a belief that has no atoms and no parts. A model adds its closed forms here."""
        return Compound(self, belief)

    def at(self, theta: float) -> Predictive:
        return AtPoints(self, [(theta, 1.0)])

    def under(self, belief: ScalarBelief) -> Predictive:
        """The prediction by any proper belief."""
        if self.support[0] == self.support[1]:  # no data are to come
            return self.at(0.0)
        parts = belief._weighted if isinstance(belief, Mixture) else [(1.0, belief)]
        blend = [(self.over(part), weight) for weight, part in parts if not part.atoms()]
        if atoms := belief.atoms():
            blend.append((AtPoints(self, atoms), math.fsum(mass for _, mass in atoms)))
        return blend[0][0] if len(blend) == 1 else Blend(*zip(*blend, strict=True))


class AtPoints(Predictive):
    """The prediction by a belief that holds only some values of θ possible, given as (value, weight)."""

    def __init__(self, sampling: Sampling, atoms: Sequence[tuple[float, float]]) -> None:
        self.sampling, self.support, self.discrete = sampling, sampling.support, sampling.discrete
        self.values, weights = np.array(sorted(atoms, reverse=not sampling.rising)).T
        self.weights = weights / weights.sum()
        self.means, self.variances = np.broadcast_arrays(*sampling.spread(self.values))

    def density(self, t: Array) -> Array:
        return np.asarray(np.exp(self.sampling.logpdf(t[:, None], self.values)) @ self.weights)

    def tail(self, t: float, upper: bool) -> float:
        pivot = self.sampling.pivot(t)
        return float((pivot.cdf if upper == self.sampling.rising else pivot.sf)(self.values) @ self.weights)

    def moments(self) -> tuple[float, float]:
        mean = float(self.means @ self.weights)
        if not math.isfinite(mean):
            return mean, math.inf
        return mean, float((self.variances + (self.means - mean) ** 2) @ self.weights)

    def guess(self, q: float) -> tuple[float, float]:
        running = self.weights.cumsum()
        index = int(running[:-1].searchsorted(q))
        share = min(max(1 - (running[index] - q) / self.weights[index], 1e-15), 1 - 1e-15)
        sd = min(math.sqrt(self.variances[index]), 1e300)
        return float(self.means[index]) + float(ndtri(share)) * sd, sd + self.discrete

    def landmarks(self) -> Array:
        return _bells(self.means, self.variances, _BELL[:: min(1 + len(self.values) // 3, 3)], self.discrete)


class Compound(Predictive):
    """The prediction by a belief with a density, as an integral over θ.

    The panels follow both the belief and the likelihood, whichever is the narrower, so the cost does not
    depend on the amount of data. Probabilities are right to about 1e-8.
    """

    def __init__(self, sampling: Sampling, belief: ScalarBelief) -> None:
        self.sampling, self.belief = sampling, belief
        self.support, self.discrete = sampling.support, sampling.discrete

    @cached_property
    def panels(self) -> Panels:
        return _panels(self.belief, self.sampling.link)

    def _noiseless(self, centre: Any, width: Any) -> Any:
        """Whether a likelihood is too thin for floats to trace and for the belief to notice, as at 10²⁵ counts."""
        return width < np.minimum(1e-11 * abs(centre), 1e-4 * self.panels.width)

    def _edges(self, centre: Any, width: Any) -> Array:
        """One sorted row of panel edges for each likelihood."""
        own = self.panels.edges
        edges = np.empty((np.size(centre), len(own) + len(_AROUND)))
        edges[:, : len(own)] = own
        edges[:, len(own) :] = np.minimum(np.maximum(centre + width * _AROUND, own[0]), own[-1])
        edges.sort()
        return edges

    def density(self, t: Array) -> Array:
        if len(t) > 2000:  # each value takes some hundreds of nodes
            return np.concatenate([self.density(chunk) for chunk in np.array_split(t, len(t) // 1000)])
        panels, (centre, width) = self.panels, self.sampling.peak(t[:, None])
        edges = self._edges(centre, width)

        def integrand(values: Array, u: Array) -> Any:
            theta = panels.theta(u)
            return np.exp(self.sampling.logpdf(values[:, None], theta)) * panels.density(theta)

        heights = integrand(t, edges)
        bounds = np.maximum(heights[:, 1:], heights[:, :-1]) * np.diff(edges)
        rows, columns = np.nonzero(bounds > 1e-12 * bounds.max(axis=1, keepdims=True))
        starts, widths = edges[rows, columns], edges[rows, columns + 1] - edges[rows, columns]
        areas = widths * (integrand(t[rows], starts[:, None] + widths[:, None] * NODES) @ WEIGHTS)
        result = np.bincount(rows, areas, len(t)).astype(float)
        if (thin := self._noiseless(centre, width)[:, 0]).any():
            theta = panels.link.back(centre)
            stretched = panels.density(theta) * width / np.sqrt(self.sampling.spread(theta)[1])
            result[thin] = stretched[thin, 0]
        if self.discrete:  # the extreme counts also collect the mass that lies past the panels
            for end, last, upper in ((0, 0, False), (self.support[1], self.support[1] - 1, True)):
                if (t == end).any():
                    result[t == end] = self.tail(last, upper)
        return result

    def tail(self, t: float, upper: bool) -> float:
        """The integral of the belief's density times the pivot's tail area, which is itself integrated up."""
        panels, pivot, (centre, width) = self.panels, self.sampling.pivot(t), self.sampling.peak(t)
        forwards = upper == self.sampling.rising
        if self._noiseless(centre, width):
            return self.belief._split(float(panels.link.back(centre)))[forwards]
        edges = self._edges(centre, width)[0]
        widths = edges[1:] - edges[:-1]
        theta = panels.theta(edges[:-1, None] + widths[:, None] * NODES)
        scale = widths[:, None] * panels.link.slope(theta)
        own = np.exp(self.belief.log_kernel(theta)) * scale * WEIGHTS
        with np.errstate(over="ignore", invalid="ignore"):  # a pivot 300 orders of magnitude away
            other = np.fmax(np.exp(pivot.log_kernel(theta)), 0) * scale
        # Rounding can make either density a staircase, so both are scaled to their true masses.
        owner = panels.edges[1:-1].searchsorted(edges[:-1], "right")
        found = np.bincount(owner, own.sum(axis=1), len(panels.masses))
        own *= (panels.masses / np.maximum(found, 1e-300))[owner, None]
        start, end = (pivot._split(limit)[not forwards] for limit in panels.limits)
        near, far = panels.below, panels.above
        if not forwards:
            start, end, near, far, own, other = end, start, far, near, own[::-1, ::-1], other[::-1, ::-1]
        steps = other @ WEIGHTS
        running = steps.cumsum()
        inside = np.vdot(own, (running - steps)[:, None] + other @ RUNNING) / max(running[-1], 1e-300)
        return max(float((near + own.sum()) * start + (end - start) * inside + far * end), 0.0)

    def moments(self) -> tuple[float, float]:
        """Exact where T's mean is linear in θ and its variance at most quadratic."""
        mean, var = self.belief._moments()
        if not math.isfinite(var):
            return float(self.sampling.spread(mean)[0]), var
        sd = math.sqrt(var)
        means, variances = np.broadcast_arrays(
            *self.sampling.spread(np.array([mean - sd, mean + sd, mean, 0, 1]))
        )
        return float(means[2]), float(variances[:2].mean() + ((means[4] - means[3]) * sd) ** 2)

    def guess(self, q: float) -> tuple[float, float]:
        z, (centre, noise) = float(ndtri(q)), self._typical
        mean = min(float(self.sampling.spread(self._rough(q if self.sampling.rising else 1 - q))[0]), 1e300)
        reach = math.hypot(mean - centre, z * noise)
        return centre + math.copysign(reach, z), max(reach / max(abs(z), 0.1), noise) + self.discrete

    def _rough(self, q: float) -> float:
        """A quantile of the belief. A numerical belief's table is near enough, and much quicker."""
        find = self.belief._guess if isinstance(self.belief, Tabulated) else self.belief._quantile
        return float(find(min(q, 1 - q), q > 0.5))

    @cached_property
    def _typical(self) -> tuple[float, float]:
        mean, var = self.sampling.spread(self._rough(0.5))
        return min(float(mean), 1e300), min(math.sqrt(var), 1e300)

    def landmarks(self) -> Array:
        """Where the belief's rough quantiles land, blurred by the sampling noise; and round any cut in it."""
        link, (centre, noise) = self.sampling.link, self._typical
        rough = np.sort(link(np.array([self._rough(q) for q in ndtr(_SCORES).tolist()])))
        means, _ = self.sampling.spread(link.back(np.interp(_BELL, _SCORES, rough)))
        gaps = np.sort(np.minimum(means, 1e300)) - centre
        blurred = centre + np.hypot(gaps, _BELL * noise) * np.sign(_BELL)
        cuts = np.array([end for end in self.belief.support if math.isfinite(end)])
        return np.concatenate(
            (
                blurred,
                _bells(*self.sampling.spread(cuts), _BELL[::6], self.discrete),
                self._ends(rough[-2] - rough[1]),
            )
        )

    def _ends(self, width: float) -> Array:
        """A belief that hugs an end of θ's range leaves a spike on the few most extreme counts."""
        reach = min(self.support[1] / 20, 1e12)
        if not self.discrete or width < 16:
            return np.empty(0)
        steps = 1.8 ** np.arange(math.log(max(reach, 1), 1.8))
        return np.concatenate((steps, self.support[1] - steps))


def _bells(means: Any, variances: Any, scores: Array, discrete: bool) -> Array:
    """Points round each mean, at these z-scores. Even a certain count needs its neighbours drawn."""
    sds = np.sqrt(np.clip(variances, float(discrete), 1e300))
    return np.asarray(np.reshape(means, (-1, 1)) + np.reshape(sds, (-1, 1)) * scores).ravel()
