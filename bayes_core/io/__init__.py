"""Observations from CSV, TSV and xlsx files. `import bayes_core` does not load this package, or pandas."""

from os import PathLike
from pathlib import Path

from bayes_core.belief import require_model
from bayes_core.cells import PAIRS, key, quote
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
    require_model(model)
    categories = () if all(name.isdecimal() for name in model.categories) else model.categories
    with Path(path).open("rb") as file:
        table = Table(file.read(MAX_BYTES + 1), labels=categories)
    column = column or table.suggest(model)
    reading = table.read(model, column, table.companion(model, column), categories=categories)
    if model.categories:
        _check_categories(reading.labels, len(model.categories))
    elif model.columns[0].kind == "binary" and reading.values.min() == reading.values.max():
        _check_outcome(reading.labels[int(reading.values[0])])
    return reading.values


def _check_outcome(label: str) -> None:
    # The other outcome may be the first row, taken for a heading, and a caller sees no note of that.
    if not any(key(label) in yes | no for yes, no in PAIRS):
        raise ValueError(
            f"Every value below the heading is {quote(label)}, which could be a success or a failure. "
            "Write the outcomes as 1 and 0, or as yes and no."
        )


def _check_categories(labels: tuple[str, ...], size: int) -> None:
    # With too few labels there is no telling which category is the absent one, unless they count from 0.
    if len(labels) > size or (len(labels) < size and labels[0] != "0"):
        raise ValueError(
            f"The model has {size} categories, but the file has {len(labels)}: {', '.join(labels)}. "
            "Give the model the names of its categories."
        )
