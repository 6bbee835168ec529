"""Checks on a prior that is stated in plain terms."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from bayes_core.belief import show
from bayes_core.params import Param
from bayes_core.roots import solve

SD = Param("sd", "The standard deviation", "", 1e-100, 1e100, (0, 1))
_NUMBER = Param("value", "", "", -1e100, 1e100, (0, 1))


def inside(name: str, value: float, low: float, high: float) -> float:
    value = replace(_NUMBER, label=name).check(value)
    if not low < value < high:
        raise ValueError(f"{name} must lie strictly between {show(low)} and {show(high)}, not {value:.15g}.")
    return float(value)


def two_quantiles(quantiles: Mapping[float, float], low: float, high: float) -> tuple[float, ...]:
    """q₁, x₁, q₂, x₂ in rising order."""
    if not isinstance(quantiles, Mapping) or len(quantiles) != 2:
        raise ValueError("Give two quantiles with different probabilities, such as {0.5: 0.3, 0.9: 0.5}.")
    (q1, x1), (q2, x2) = sorted(
        (inside("A quantile's probability", q, 0, 1), inside("A quantile's value", x, low, high))
        for q, x in quantiles.items()
    )
    if x1 >= x2:
        raise ValueError(
            f"You cannot be {show(100 * q1)}% sure that it is under {x1:.15g} and {show(100 * q2)}% sure "
            f"that it is under {x2:.15g}: the higher probability needs the higher value."
        )
    return q1, x1, q2, x2


def find_positive(miss: Callable[[float], float], low: float = 1e-4, high: float = 1e14) -> float:
    """Where an increasing function is 0, or the nearer end. By default, a shape just past its limits."""

    def at(log: float) -> float:
        return miss(math.exp(log))

    return math.exp(solve(at, math.log(low), math.log(high), miss(low), miss(high), 1e-13))


def check_shapes(family: str, *shapes: float) -> None:
    if max(shapes) > 1e13:
        raise ValueError(f"That statement is too precise for a {family} prior. Allow a wider range.")
    if min(shapes) < 1e-3:
        raise ValueError(f"That statement is too vague for a {family} prior. Give a narrower range.")
