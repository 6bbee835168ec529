from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import special as sp

from bayes_core.belief import show
from bayes_core.beliefs import elicit
from bayes_core.beliefs.density import BELL, SHAPE, Family, Step
from bayes_core.landscape import LADDER
from bayes_core.params import Array
from bayes_core.special import LARGE, LOG_2PI, log1pmx, saddlepoint_tails, stirlerr, xlog_ratio


@dataclass(frozen=True)
class Beta(Family):
    """Density ∝ xᵃ⁻¹ (1 − x)ᵇ⁻¹ on [0, 1]. A shape of 0 makes it improper."""

    a: float
    b: float

    params = (replace(SHAPE, name="a"), replace(SHAPE, name="b", symbol="β"))
    support = (0.0, 1.0)

    @classmethod
    def from_mean_sd(cls, mean: float, sd: float) -> Beta:
        mean, sd = elicit.inside("The mean", mean, 0, 1), elicit.SD.check(sd)
        strength = mean * (1 - mean) / sd**2 - 1
        if strength <= 0:
            raise ValueError(
                f"A proportion with mean {show(mean)} must have a standard deviation "
                f"below {show(math.sqrt(mean * (1 - mean)))}, not {show(sd)}."
            )
        elicit.check_shapes("Beta", mean * strength, (1 - mean) * strength)
        return cls(mean * strength, (1 - mean) * strength)

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> Beta:
        """The Beta with P(θ ≤ x) = q for both entries {q: x}."""
        q1, x1, q2, x2 = elicit.two_quantiles(quantiles, 0, 1)

        def fit(strength: float) -> Beta:
            def at(odds: float) -> Beta:
                return cls.derived(a=strength * odds / (1 + odds), b=strength / (1 + odds))

            return at(elicit.find_positive(lambda odds: q1 - at(odds)._tails(x1)[0], 1e-18, 1e18))

        found = fit(elicit.find_positive(lambda strength: fit(strength)._tails(x2)[0] - q2))
        elicit.check_shapes("Beta", found.a, found.b)
        return cls(found.a, found.b)

    @property
    def is_proper(self) -> bool:
        return self.a > 0 and self.b > 0

    @property
    def _powers(self) -> tuple[float, float, float]:
        return self.a - 1, self.b - 1, 0

    @cached_property
    def _centre(self) -> tuple[float, float, float]:
        """The mean, 1 − the mean, and the log density there."""
        a, b, n = self.a, self.b, self.a + self.b
        if not self.is_proper:
            return (a + 1) / (n + 2), (b + 1) / (n + 2), 0.0
        p, q = a / n, b / n
        return p, q, (math.log(n / (p * q)) - LOG_2PI) / 2 + stirlerr(n) - stirlerr(a) - stirlerr(b)

    def _logpdf(self, x: Any) -> Any:
        p, q, height = self._centre
        if isinstance(x, np.ndarray) and self.a + self.b < 1000:  # little cancels, and this is quicker
            constant = height - (self.a - 1) * math.log(p) - (self.b - 1) * math.log(q)
            return constant + sp.xlogy(self.a - 1, x) + sp.xlog1py(self.b - 1, -x)
        rest = 1 - x
        gap = x - p if p < q else q - rest
        return height + xlog_ratio(self.a - 1, x, p, gap) + xlog_ratio(self.b - 1, rest, q, -gap)

    def _log_ratio(self, start: float, step: Step) -> Any:
        return (self.a - 1) * step.log + (self.b - 1) * step.log1m

    def _tails(self, x: float) -> tuple[float, float]:
        a, b = self.a, self.b
        if min(a, b) > LARGE:
            p, q = a / (a + b), b / (a + b)
            gap, root = x - p if p < q else q - (1 - x), math.sqrt(a * q)
            drop = -a * log1pmx(gap / p) - b * log1pmx(-gap / q)
            return saddlepoint_tails(drop, gap * (a + b) / root, 2 * (q - p) / root)
        lower = float(sp.betainc(a, b, x))
        return lower, 1 - lower if lower < 0.9995 else float(sp.betaincc(a, b, x))

    def _guess(self, tail: float, upper: bool) -> float:
        if min(self.a, self.b) > LARGE:
            mean, var = self._moments()
            return mean + (-1 if upper else 1) * float(sp.ndtri(tail)) * math.sqrt(var)
        return float((sp.betainccinv if upper else sp.betaincinv)(self.a, self.b, tail))

    def _moments(self) -> tuple[float, float]:
        p, q, _ = self._centre
        return p, p * q / (self.a + self.b + 1)

    def _bulk(self) -> tuple[float, float]:
        mean, var = self._moments()
        return mean, math.sqrt(var)

    def _turns(self) -> list[float]:
        a, b = self.a - 1, self.b - 1
        if a * b > 0:
            return [0.0, min(a / (a + b), math.nextafter(1, 0)), 1.0]
        return [0.0, 1.0] if a or b else []

    def _knots(self) -> Array:
        # In the angle asin √x every Beta is roughly a bell, with sd 1/(2√(a + b)).
        a, b = self.a, self.b
        angles = math.atan2(math.sqrt(a), math.sqrt(b)) + BELL * (0.5 / math.sqrt(a + b + 1))
        knots = np.sin(angles[angles.searchsorted(0) : angles.searchsorted(math.pi / 2)]) ** 2
        if (a >= 2 or a == 1) and (b >= 2 or b == 1):
            return knots
        reach = LADDER * (0.5 / (a + b + 1))
        ends = [end for shape, end in ((a, reach), (b, 1 - reach)) if shape < 2 and shape != 1]
        return np.sort(np.concatenate((knots, *ends)))
