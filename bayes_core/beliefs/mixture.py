from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np

from bayes_core.belief import FAR, ImproperError, ScalarBelief, show
from bayes_core.beliefs.point import PointMass
from bayes_core.landscape import Pieces, merge, thin
from bayes_core.params import Array, Param
from bayes_core.roots import solve

if TYPE_CHECKING:
    from bayes_core.model import Model

MAX_PARTS = 20
_FAINT = math.log(
    1e-12
)  # a lighter part still counts in every probability, but is given no mode and no points
_TIE = 1e-13  # sums of weights that differ by less are equal


def _log_sum(logs: Sequence[float]) -> float:
    top = max(logs, default=-math.inf)
    return top + math.log(sum(math.exp(log - top) for log in logs)) if math.isfinite(top) else top


@dataclass(frozen=True)
class Mixture(ScalarBelief):
    """A weighted sum of beliefs. Data update each part, and multiply its weight by its evidence."""

    parts: Sequence[ScalarBelief]
    weights: Sequence[float]
    log_weights: tuple[float, ...] = field(init=False, repr=False)  # so that a weight of 1e-400 can recover

    params = (Param("weights", "Weight", "w", 0, 1e15, (0, 1), vector=True),)

    def __post_init__(self) -> None:
        parts = tuple(self.parts) if isinstance(self.parts, Iterable) else ()
        if not 1 <= len(parts) <= MAX_PARTS:
            raise ValueError(f"A mixture needs a list of 1 to {MAX_PARTS} parts.")
        if not isinstance(self.weights, Iterable):
            raise ValueError("A mixture needs a list with one weight for each part.")
        super().__post_init__()
        if len(self.weights) != len(parts):
            raise ValueError(
                f"A mixture of {len(parts)} parts needs as many weights, not {len(self.weights)}."
            )
        for part in parts:
            if not isinstance(part, ScalarBelief):
                raise ValueError(f"A mixture's parts must be beliefs about one number, and {part} is not.")
            if not part.is_proper:
                raise ImproperError(f"{part} is improper, so a weight on it in a mixture has no meaning.")
        if not (total := math.fsum(self.weights)):
            raise ValueError("A mixture needs at least one weight above 0.")
        # Weights that already sum to 1 are left alone, so that a mixture survives being written and read.
        weights = tuple(self.weights) if abs(total - 1) < 1e-15 else tuple(w / total for w in self.weights)
        logs = tuple(math.log(w) if w else -math.inf for w in weights)
        self.__dict__.update(parts=parts, weights=weights, log_weights=logs)

    @classmethod
    def from_log_weights(cls, parts: Iterable[ScalarBelief], logs: Sequence[float]) -> Mixture:
        """Any number of proper parts, with weights in proportion to exp(logs)."""
        top = max(logs)
        total = _log_sum([log - top for log in logs])
        logs = tuple(log - top - total for log in logs)
        return cls.derived(parts=tuple(parts), weights=tuple(map(math.exp, logs)), log_weights=logs)

    def __str__(self) -> str:
        if len(self.parts) > 3 or any(isinstance(part, Mixture) for part in self.parts):
            return f"Mixture of {len(self.parts)}"
        return " + ".join(f"{show(w)} {part}" for w, part in zip(self.weights, self.parts, strict=True))

    def _check_fit(self, data: Model) -> None:
        for part in self.parts:
            part._check_fit(data)

    def _joint(self, data: Model) -> list[float]:
        evidences = (part._log_evidence(data) for part in self.parts)
        return [log + evidence for log, evidence in zip(self.log_weights, evidences, strict=True)]

    def _log_evidence(self, data: Model) -> float:
        return _log_sum(self._joint(data))

    def _update(self, data: Model) -> Mixture:
        joint = self._joint(data)
        if max(joint) == -math.inf:
            raise ValueError(
                f"These data ({data.describe()}) are impossible under every part of this prior, "
                "so it has no posterior."
            )
        parts = (p.update(data) if log > -math.inf else p for p, log in zip(self.parts, joint, strict=True))
        return self.from_log_weights(parts, joint)

    @cached_property
    def _leaves(self) -> list[tuple[float, ScalarBelief]]:
        """Each possible part with its log weight, inner mixtures opened."""
        return [
            (log + inner, leaf)
            for log, part in zip(self.log_weights, self.parts, strict=True)
            if log > -math.inf
            for inner, leaf in (part._leaves if isinstance(part, Mixture) else [(0.0, part)])
        ]

    @cached_property
    def _weighted(self) -> list[tuple[float, ScalarBelief]]:
        return [(weight, leaf) for log, leaf in self._leaves if (weight := math.exp(log))]

    @cached_property
    def _curves(self) -> list[tuple[float, ScalarBelief]]:
        return [(log, leaf) for log, leaf in self._leaves if not isinstance(leaf, PointMass)]

    def _only(self, leaves: list[tuple[float, ScalarBelief]]) -> ScalarBelief | None:
        """The belief given that one of these parts is true."""
        if len(leaves) <= 1:
            return leaves[0][1] if leaves else None
        if len(leaves) == len(self._leaves):
            return self
        return self.from_log_weights([leaf for _, leaf in leaves], [log for log, _ in leaves])

    @cached_property
    def _continuous(self) -> ScalarBelief | None:
        return self._only(self._curves)

    @cached_property
    def _visible(self) -> ScalarBelief | None:
        return self._only([(log, leaf) for log, leaf in self._curves if log > _FAINT])

    @cached_property
    def support(self) -> tuple[float, float]:
        lows, highs = zip(*(leaf.support for _, leaf in self._leaves), strict=True)
        return min(lows), max(highs)

    def atoms(self) -> tuple[tuple[float, float], ...]:
        masses: dict[float, float] = {}
        for weight, leaf in self._weighted:
            if isinstance(leaf, PointMass):
                masses[leaf.value] = masses.get(leaf.value, 0) + weight
        return tuple(sorted(masses.items()))

    def poles(self) -> tuple[float, ...]:
        return tuple(sorted({pole for _, leaf in self._curves for pole in leaf.poles()}))

    @cached_property
    def _seams(self) -> set[float]:
        """Where one part ends and another starts. Only the second counts there, or there would be a spike."""
        supports = [leaf.support for _, leaf in self._curves]
        return {low for low, _ in supports} & {high for _, high in supports}

    def _logpdf(self, x: Any) -> Any:
        terms: list[Any] = []
        for log, leaf in self._curves:
            term = log + (leaf._logpdf(x) if leaf.support == self.support else leaf.log_kernel(x))
            terms.append(
                np.where(x == leaf.support[1], -np.inf, term) if leaf.support[1] in self._seams else term
            )
        if isinstance(x, float):
            return _log_sum(terms)
        if not terms:
            return x - np.inf
        stacked = np.array(terms)
        top = stacked.max(axis=0)
        shifted = np.minimum(stacked - top.clip(-1e300, 1e300), 0)
        return top + np.log(np.maximum(np.exp(shifted).sum(axis=0), 1))

    def _tails(self, x: float) -> tuple[float, float]:
        lower = upper = 0.0
        for weight, leaf in self._weighted:
            below, above = leaf._split(x)
            lower, upper = lower + weight * below, upper + weight * above
        return (lower, 1 - lower) if lower < upper else (1 - upper, upper)

    _split = _tails  # an atom may sit at an end of the support

    def probability(self, low: float, high: float) -> float:
        return min(sum(weight * leaf.probability(low, high) for weight, leaf in self._weighted), 1.0)

    def _moments(self) -> tuple[float, float]:
        rows = [(max(math.exp(log), 5e-324), *leaf._moments()) for log, leaf in self._leaves]
        mean = sum(weight * centre for weight, centre, _ in rows)
        if not math.isfinite(mean):
            return mean, abs(mean)
        mean = min(max(mean, self.support[0]), self.support[1])
        return mean, sum(weight * (var + (centre - mean) ** 2) for weight, centre, var in rows)

    def _quantile(self, tail: float, upper: bool) -> float:
        smooth = self._continuous
        if tail == 0:
            return self.support[upper]
        if smooth is self:
            balance = self._balance(1 - tail if upper else tail)
            return super()._quantile(tail, upper) if balance is None else balance
        share, passed = sum(math.exp(log) for log, _ in self._curves), 0.0
        tail *= 1 + _TIE if upper else 1 - _TIE  # a tie goes to the lower value
        for value, mass in self.atoms()[:: -1 if upper else 1]:
            before = passed + (share * smooth._split(value)[upper] if smooth else 0)
            if tail < before:
                break
            if tail < before + mass:
                return value
            passed += mass
        assert smooth
        rest = min((tail - passed) / share, 1)
        return smooth._quantile(rest, upper) if rest <= 0.5 else smooth._quantile(1 - rest, not upper)

    @cached_property
    def _in_order(self) -> list[tuple[float, float, ScalarBelief]]:
        """Each part's rough median, weight and belief, from left to right."""
        rows = [(leaf._guess(0.5, False), weight, leaf) for weight, leaf in self._weighted]
        return sorted(rows, key=lambda row: row[0])

    def _balance(self, q: float) -> float | None:
        """If q is just the weight of the parts on the left, the point where their tail equals the rest's.

        Between far-apart parts the CDF equals q to every digit, so it cannot locate the quantile.
        """
        rows = self._in_order
        totals = list(accumulate(weight for _, weight, _ in rows[:-1]))
        cut = next((i + 1 for i, total in enumerate(totals) if abs(total - q) < _TIE * min(q, 1 - q)), 0)
        if not cut:
            return None

        def excess(x: float) -> float:
            left = sum(weight * leaf._split(x)[1] for _, weight, leaf in rows[:cut])
            right = sum(weight * leaf._split(x)[0] for _, weight, leaf in rows[cut:])
            if left and right:
                return math.log(right) - math.log(left)
            if left or right:
                return math.copysign(math.inf, right - left)
            heights = [leaf.log_kernel(x) for _, _, leaf in rows]
            gap = max(heights[cut:]) - max(heights[:cut])
            return 1.0 if math.isnan(gap) else float(gap)

        low, high = rows[cut - 1][0], rows[cut][0]
        return solve(excess, low, high, a, b) if (a := excess(low)) < 0 < (b := excess(high)) else None

    @cached_property
    def _trapezoids(self) -> tuple[Array, Array]:
        xs = self._knots()
        heights = np.exp(np.minimum(self.log_kernel(xs), 200))
        areas = np.minimum(heights[1:] + heights[:-1], 4 * np.minimum(heights[1:], heights[:-1])) * np.diff(
            xs
        )
        return xs, np.concatenate(((0,), areas.cumsum()))

    def _guess(self, tail: float, upper: bool) -> float:
        xs, areas = self._trapezoids
        return float(np.interp(areas[-1] * (1 - tail if upper else tail), areas, xs))

    def _knots(self) -> Array:
        return self._traced

    @cached_property
    def _traced(self) -> Array:
        traces = []
        for leaf in (leaf for log, leaf in self._curves if log > _FAINT):
            points = leaf._knots()
            if leaf.support != self.support:  # the density may jump where this part starts or ends
                ends = [end for end in leaf.support if abs(end) < FAR]
                sides = [[math.nextafter(e, -math.inf), e, math.nextafter(e, math.inf)] for e in ends]
                points = np.unique(np.concatenate((points.clip(*leaf.support), *sides)))
            traces.append(points)
        points = np.union1d(thin(traces), np.clip(self.support, -FAR, FAR))
        return points[(points >= self.support[0]) & (points <= self.support[1]) & (abs(points) < FAR)]

    def span(self) -> tuple[float, float]:
        least = 1e-3 / len(self._weighted)
        lows, highs = zip(*(leaf.span() for weight, leaf in self._weighted if weight > least), strict=True)
        values = [value for value, _ in self.atoms()]
        return min([*lows, *values]), max([*highs, *values])

    def _turns(self) -> list[float]:
        return self._turning

    @cached_property
    def _turning(self) -> list[float]:
        return super()._turns()

    def modes(self) -> tuple[float, ...]:
        """The peaks of the density, and the most probable atoms."""
        smooth, atoms = self._visible, self.atoms()
        if smooth is self:
            return super().modes()
        top = max((mass for _, mass in atoms), default=0)
        likeliest = [value for value, mass in atoms if mass > max(top * (1 - _TIE), math.exp(_FAINT))]
        return tuple(sorted({*likeliest, *(smooth.modes() if smooth else ())}))

    def hdi(self, mass: float = 0.95) -> Pieces:
        """An atom has no width, so atoms come first, the likeliest foremost, each as a piece (x, x)."""
        self._check_mass(mass)
        smooth = self._visible
        if smooth is self and mass < 1:
            return super().hdi(mass)
        if mass == 1:
            return merge(leaf.support for _, leaf in self._leaves)
        pieces, held = [], 0.0
        for value, weight in sorted(self.atoms(), key=lambda atom: -atom[1]):
            if held < mass - _TIE and weight > math.exp(_FAINT):
                pieces.append((value, value))
                held += weight
        if smooth and held < mass - _TIE:
            pieces += smooth.hdi((mass - held) / (1 - held))
        return merge(pieces)
