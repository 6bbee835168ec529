"""Quick bounds for the usual questions about a set of beliefs about one number.

Each asks about a function of θ that crosses any level at most twice. In a family with two natural coordinates
the expectation of such a function has no turning point, so the edges hold its bounds (see docs/mathematics.md).
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bayes_core.params import Array
from bayes_core.sets.families import Plane
from bayes_core.sets.prior_set import Bound, PriorSet
from bayes_core.sets.search import Indices

Question = Callable[[Any], Any]  # takes `Plane.members`, and gives a value for each


def plane(priors: PriorSet) -> Plane:
    if not isinstance(priors.family, Plane):
        raise ValueError("This needs a set of beliefs about one number. Make a set of the marginals.")
    return priors.family


def extremes(
    priors: PriorSet, event: tuple[float, float], others: Sequence[Question]
) -> list[tuple[Bound, Bound]]:
    """The bounds of P(θ lies in the range `event`), and then those of each other question."""

    def chance(members: Any) -> Any:
        # Where the probability underflows, a negative stand-in still leads the search towards the range.
        found = members.probability(*event)
        return found if found.all() else np.where(found > 0, found, -abs(members.mean() - sum(event) / 2))

    family, asked = plane(priors), [chance, *others]

    def ask(points: Array, which: Indices) -> Array:
        if len(which) == 1:
            members = family.members(points)
            return np.column_stack([asked[index](members) for index in which[0]])
        values = np.empty(which.shape)
        for index in set(which[:, 0].tolist()):
            rows = which[:, 0] == index
            values[rows, 0] = asked[index](family.members(points[rows]))
        return values

    values, weights = priors.search(ask, len(asked), 11)
    values[:, 0] = np.maximum(values[:, 0], 0)
    return [
        (priors.bound(values[0, i], weights[0, i]), priors.bound(values[1, i], weights[1, i]))
        for i in range(len(asked))
    ]


def density_band(priors: PriorSet, x: Array) -> Array:
    """The lower and upper density at each x inside the support, to about 0.1%."""
    family = plane(priors)
    logs = priors.search(lambda points, which: family.logpdf(points, x[which]), len(x), 5, 0.01)[0]
    return np.exp(np.minimum(logs, 690))


def cdf_band(priors: PriorSet, x: Array) -> Array:
    """The lower and upper CDF at each x inside the support, to about 0.001."""
    family = plane(priors)
    return priors.search(lambda points, which: family.cdf(points, x[which]), len(x), 7, 1e-3)[0].clip(0, 1)


def mean_band(priors: PriorSet, shifts: Array) -> Array:
    """The lower and upper mean after each of several further shifts; nan where no member has a mean."""
    family = plane(priors)

    def means(points: Array, which: Indices) -> Array:
        moved = points[:, None] + shifts[which]
        return np.reshape(family.mean(moved.reshape(-1, moved.shape[2])), moved.shape[:2])

    if not family.conjugate:
        return priors.search(means, len(shifts), 3, 1e-3)[0]
    # A ratio of two linear functions has its bounds at corners. Beside 0/0 it is as at the other corners.
    with np.errstate(divide="ignore", invalid="ignore"):
        values = means(priors.start + priors.shift, np.arange(len(shifts))[None])
    return np.array([np.fmin.reduce(values), np.fmax.reduce(values)])
