"""Beliefs that have a density and no atoms. Any of them can be truncated or updated numerically."""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bayes_core.belief import ScalarBelief
from bayes_core.landscape import Pieces, peaks, slide
from bayes_core.params import Param

if TYPE_CHECKING:
    from bayes_core.model import Model

SHAPE = Param("shape", "Shape", "α", 1e-3, 1e13, (0, 20), zero=True)
CENTRE = Param("mu", "Mean", "μ", -1e15, 1e15, (-10, 10))
SCALE = Param("scale", "Scale", "s", 1e-15, 1e30, (0, 10))

# z-scores that trace a bell. The outer ones stop a line from a tall, thin peak from enclosing false area.
_OUTER = np.array([3.8, 4.1, 4.5, 5, 5.7, 6.6, 8, 10, 14, 20])
BELL = np.concatenate((-_OUTER[::-1], np.linspace(-3.6, 3.6, 67), _OUTER))


class Step(NamedTuple):
    """A move from x₀ to x, as three differences that each keep their digits."""

    x: Any  # x − x₀
    log: Any  # ln x − ln x₀
    log1m: Any  # ln(1 − x) − ln(1 − x₀)


class Density(ScalarBelief):
    @property
    @abstractmethod
    def factors(self) -> tuple[Family, ...]:
        """The formulas whose product is this density, up to a constant."""

    @property
    @abstractmethod
    def _powers(self) -> tuple[float, float, float]:
        """The density goes like xᵖ at 0, like (1 − x)ᵖ at 1, and like |x|ᵖ at infinity."""

    @property
    def is_proper(self) -> bool:
        low, high = self.support
        at_zero, at_one, far = self._powers
        return (at_zero > -1 or low > 0) and (at_one > -1 or high < 1) and (far < -1 or high - low < math.inf)

    def poles(self) -> tuple[float, ...]:
        return tuple(x for x in (0.0, 1.0) if x in self.support and self._powers[int(x)] < 0)

    def _highest(self, turns: list[float], mass: float) -> Pieces:
        # Quantiles are cheap here, so one peak is quicker done by sliding than by flooding.
        single = len(peaks(self, turns)) == 1
        return (single and slide(self, mass)) or super()._highest(turns, mass)

    def _update(self, data: Model) -> Density:
        from bayes_core.beliefs.numerical import Numerical  # which is itself a Density

        if isinstance(self, data.conjugate):
            posterior = data.posterior(self)
            assert isinstance(posterior, Density)
            return posterior
        return Numerical.derived(prior=self, likelihood=data.likelihood())

    def _log_evidence(self, data: Model) -> float:
        from bayes_core.beliefs.numerical import Tabulated

        if isinstance(self, data.conjugate):
            return data.log_marginal(self)
        posterior = self._update(data)
        assert isinstance(posterior, Tabulated)
        # Bayes' rule holds at any point, and loses least at the posterior's peak.
        x = posterior.anchor
        return float(data.log_likelihood(x) + self.logpdf(x) - posterior.logpdf(x))


class Family(Density):
    """A density with one formula."""

    @property
    def factors(self) -> tuple[Family, ...]:
        return (self,)

    def _check_fit(self, data: Model) -> None:
        super()._check_fit(data)
        # Quadrature could do it, but a rate or a mean confined to [0, 1] is nearly always a slip.
        if self.support == (0, 1) and data.theta[0].high > 1:
            raise ValueError(
                f"{self} is a belief about a probability, so it does not suit {data.theta[0].symbol}. "
                f"Use a {data.conjugate.__name__} prior, or Truncated(prior, 0, 1) if you mean that range."
            )

    @abstractmethod
    def _log_ratio(self, start: float, step: Step) -> Any:
        """ln f(x) − ln f(x₀), for x₀ = start. Far out in a tail this keeps digits that each term has lost."""

    @abstractmethod
    def _bulk(self) -> tuple[float, float]:
        """Roughly where the mass is, and how wide. Finite even if the belief is improper."""
