"""Single observations: what one looks like, the check of a list of them, and their running statistics."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bayes_core.params import Array, Param


@dataclass(frozen=True)
class Column(Param):
    """One number of an observation."""

    kind: Literal["binary", "count", "real", "category"] = "real"
    default: float | None = None  # stands in when the column is left out


def checked_rows(values: ArrayLike, columns: tuple[Column, ...], categories: tuple[str, ...]) -> Array:
    """A table of floats with every column, or a ValueError that names a bad value and its position."""
    rows_of = f" or of rows ({', '.join(column.name for column in columns)})" if len(columns) > 1 else ""
    layout = ValueError(f"The observations must be a list of values{rows_of}.")
    if isinstance(values, Iterator):
        values = list(values)
    try:
        # As objects, names and numbers in one list keep their own types.
        table = np.asarray(values, dtype=object if categories and isinstance(values, list | tuple) else None)
    except ValueError:
        raise layout from None
    if table.ndim < 2:
        table = table.reshape(-1, 1)
    if table.ndim > 2 or not 1 <= table.shape[1] <= len(columns):
        raise layout
    rows = np.empty((len(table), len(columns)))
    for index, column in enumerate(columns):
        if index >= table.shape[1]:
            rows[:, index] = column.default
        elif categories:
            rows[:, index] = _indices(table[:, index], categories)
        else:
            rows[:, index] = _numbers(table[:, index], column)
    return rows


def _numbers(cells: NDArray[Any], column: Column) -> Array:
    if cells.dtype.kind not in "biuf":
        return np.array([_number(cell, position, column) for position, cell in enumerate(cells.tolist())])
    numbers = cells.astype(float)
    allowed = (column.low <= numbers) & (numbers <= column.high)
    # Only the suspects go through the slow check, which has the last word and the message.
    for position in np.flatnonzero(~allowed | (column.integer & (np.floor(numbers) != numbers))):
        _number(numbers[position], int(position), column)
    return numbers


def _number(cell: Any, position: int, column: Column) -> float:
    try:
        return float(column.check(cell))
    except ValueError as error:
        raise ValueError(f"Observation {position + 1}: {error}") from None


def _indices(cells: NDArray[Any], categories: tuple[str, ...]) -> Array:
    """Text is a category's name, and a number is its position from 0."""
    known: dict[Any, int] = {key: index for index, name in enumerate(categories) for key in (name, index)}
    given = cells.tolist()
    indices = np.array([known.get(cell, -1) if cell.__hash__ else -1 for cell in given], float)
    if (unknown := np.flatnonzero(indices < 0)).size:
        raise ValueError(
            f"Observation {unknown[0] + 1}: “{str(given[unknown[0]])[:40]}” is not a category. Give one of "
            f"the names ({', '.join(categories)}) as text, or a position from 0 to {len(categories) - 1}."
        )
    return indices


def totals(column: Array) -> Array:
    """The sums of the first 0, 1, 2, … values."""
    return np.concatenate(([0.0], np.cumsum(column)))


def moments(column: Array, n: int, mean: float) -> tuple[Array, Array]:
    """After 0, 1, 2, … values more than n with this mean: the mean, and the growth of Σ(x − mean)².

    Welford's recurrence on shifted values, so that a large offset costs the spread no digits.
    """
    origin = mean if n or not column.size else column[0]
    shifted = column - origin
    sizes = n + np.arange(column.size + 1.0)
    means = totals(shifted) / np.maximum(sizes, 1)
    return origin + means, totals((shifted - means[:-1]) ** 2 * sizes[:-1] / sizes[1:])
