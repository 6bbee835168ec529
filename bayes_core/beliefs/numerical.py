"""The one numerical path: any product of densities, on any range."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_core.belief import FAR
from bayes_core.beliefs.density import Density, Family
from bayes_core.bulky import bulky
from bayes_core.landscape import LADDER
from bayes_core.params import Array
from bayes_core.quadrature import Kernel, Table, tabulate

if TYPE_CHECKING:
    from bayes_core.model import Model

_DEEP = 1e-9  # a smaller tail area needs the slower table that reaches down to underflow


class Tabulated(Density):
    """The product of its factors on its support, normalised by quadrature."""

    @cached_property
    def _powers(self) -> tuple[float, float, float]:
        at_zero, at_one, far = map(sum, zip(*(factor._powers for factor in self.factors), strict=True))
        return at_zero, at_one, far

    @property
    def _finite_order(self) -> int:
        """How many of the first two moments are finite."""
        low, high = self.support
        return 2 if high - low < math.inf else (self._powers[2] < -2) + (self._powers[2] < -3)

    @bulky
    def _table(self) -> Table:
        self._require_proper("density")
        if math.inf in map(abs, self.support) and self._powers[2] > -1.2:
            raise ValueError(f"The tail of {self} is too heavy to integrate. Give it a finite range.")
        return tabulate(self.factors, *self.support, self._finite_order, 38)

    @bulky
    def _deep_table(self) -> Table:
        return Table(self.factors, *self.support, 0, 735)

    @cached_property
    def _scaled(self) -> tuple[Kernel, float]:
        """The kernel, and the log of the area under it."""
        if self.is_proper:
            return self._table.kernel, self._table.log_area
        low, high = self.support
        return Kernel(self.factors, min(max(self.factors[-1]._bulk()[0], low), high)), 0.0

    @property
    def anchor(self) -> float:
        """A point amid the mass, where the density is finite."""
        return self._scaled[0].anchor

    def _logpdf(self, x: Any) -> Any:
        kernel, log_area = self._scaled
        # At 0 and 1 the factors may be infinite in opposite ways; their joint power decides.
        ends = [end for end, bounded in enumerate((kernel.floored, kernel.capped)) if bounded]
        if isinstance(x, float) and x not in ends:
            return kernel.log_ratio(kernel.step_to(x)) - log_area
        step = kernel.step_to(x)
        step = step._replace(log=np.maximum(step.log, -2e3), log1m=np.maximum(step.log1m, -2e3))
        with np.errstate(over="ignore"):
            values = kernel.log_ratio(step) - log_area
        for end in ends:
            if power := self._powers[end]:
                values = np.where(x == end, -power * math.inf, values)
        return values

    def _tails(self, x: float) -> tuple[float, float]:
        tails = self._table.tails(x)
        if min(tails) < _DEEP:
            return self._deep_table.tails(x) if self.log_kernel(x) > -1000 else _rounded(tails)
        return tails

    def _guess(self, tail: float, upper: bool) -> float:
        return (self._table if tail > _DEEP else self._deep_table).guess(tail, upper)

    def _moments(self) -> tuple[float, float]:
        return self._mean_and_variance

    @cached_property
    def _mean_and_variance(self) -> tuple[float, float]:
        open_ends = [end for end in self.support if math.isinf(end)]
        if not self._finite_order:
            return (open_ends[0], math.inf) if len(open_ends) == 1 else (math.nan, math.nan)
        mean, var = self._table.moments()
        # A tail that falls like a power can still add to a moment beyond the table's reach.
        for end in open_ends:
            far = math.copysign(FAR, end)
            area = math.exp(self.log_kernel(far) + math.log(FAR))
            mean += area * far / (-self._powers[2] - 2)
            var += area * far * far / (-self._powers[2] - 3) if self._finite_order == 2 else math.inf
        return min(max(mean, self.support[0]), self.support[1]), var

    def _span(self) -> tuple[float, float]:
        low, high = (self._guess(1e-3, upper) for upper in (False, True))
        return max(low, self.support[0]), min(high, self.support[1])

    def _knots(self) -> Array:
        return self._traced

    @cached_property
    def _traced(self) -> Array:
        knots, sparse = self._table.knots()
        if sparse or any(-20 < f._powers[2] < -1 for f in self.factors):  # a heavy tail draws knots away
            knots = np.concatenate((knots, *(f._knots() for f in self.factors if f.is_proper)))
        for pole in self.poles():  # the table's far knots would draw a wall of false area under a pole
            rungs = (self._guess(1e-3, upper=not pole) - pole) / 10 * LADDER
            knots = np.concatenate((knots[abs(knots - pole) > abs(rungs[-1])], pole + rungs))
        return np.unique(knots)


def _rounded(tails: tuple[float, float]) -> tuple[float, float]:
    return (0.0, 1.0) if tails[0] < tails[1] else (1.0, 0.0)


@dataclass(frozen=True)
class Numerical(Tabulated):
    """A prior times a likelihood that it is not conjugate to. Further data go into the likelihood."""

    prior: Density
    likelihood: Density

    def __str__(self) -> str:
        return f"{self.prior} × likelihood"

    @property
    def support(self) -> tuple[float, float]:
        return self.prior.support

    @cached_property
    def factors(self) -> tuple[Family, ...]:
        return self.prior.factors + self.likelihood.factors

    def _update(self, data: Model) -> Density:
        if isinstance(self.likelihood, data.conjugate):
            return Numerical(self.prior, self.likelihood._update(data))
        return super()._update(data)
