"""Observations from CSV, TSV and xlsx files. `import bayes_core` does not load this package, or pandas."""

from os import PathLike
from pathlib import Path

from bayes_core.io.content import MAX_BYTES, MAX_ROWS
from bayes_core.io.table import Table
from bayes_core.model import Model
from bayes_core.params import Array

__all__ = ["MAX_BYTES", "MAX_ROWS", "Table", "read_observations"]


def read_observations(path: str | PathLike[str], model: Model, column: str | None = None) -> Array:
    """The values of a column in file order, ready for `model.observe`.

    `column` may be left out where only one column can hold the data. A column named "exposure" or "event"
    is read with it if the model has one. Categories take their order from the model's names, or else
    from the alphabet. `Table` offers every other choice, and says how it read the file.
    """
    with Path(path).open("rb") as file:
        table = Table(file.read(MAX_BYTES + 1))
    column = column or table.suggest(model)
    named = not all(name.isdecimal() for name in model.categories)
    reading = table.read(model, column, table.companion(model, column), categories=model.categories * named)
    if model.categories:
        _check_categories(reading.labels, len(model.categories))
    return reading.values


def _check_categories(labels: tuple[str, ...], size: int) -> None:
    # With too few labels there is no telling which category is the absent one, unless they count from 0.
    if len(labels) > size or (len(labels) < size and labels[0] != "0"):
        raise ValueError(
            f"The model has {size} categories, but the file has {len(labels)}: {', '.join(labels)}. "
            "Give the model the names of its categories."
        )
