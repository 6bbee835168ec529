"""Columns of cells become observations. Typed sequences and files both come through here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayes_core import cells
from bayes_core.cells import key, listing, quote, tidy
from bayes_core.model import Model
from bayes_core.params import Array, Param

MAX_CATEGORIES = 20


@dataclass(frozen=True)
class Cells:
    """Cells, with each distinct text held once so that it is interpreted once."""

    texts: Sequence[str]
    codes: NDArray[Any]  # each row's index into `texts`; or, with no texts, the numbers themselves
    place: str = "Value {}"  # where a cell is, given its row
    first: int = 1  # the row of the first cell
    decimal: str | None = None  # the decimal mark, if the user chose one
    usual: str = "."  # the mark to be expected in a file of this kind

    @classmethod
    def of(cls, texts: Sequence[str], **rest: Any) -> "Cells":
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(text, len(seen)) for text in texts], dtype=np.intp)
        return cls(list(seen), codes, **rest)

    def fault(self, wrong: Any, problem: str) -> ValueError:
        """An error about the first cell whose text (or number) is marked as wrong."""
        row = int(np.argmax(np.asarray(wrong)[self.codes] if self.texts else wrong))
        text = self.texts[self.codes[row]] if self.texts else f"{self.codes[row]:.15g}"
        return ValueError(f"{self.place.format(self.first + row)}: {quote(text)} {problem}")


@dataclass(frozen=True)
class Reading:
    """Observations ready for `observe`, and an account of how they were read."""

    values: Array
    skipped: int = 0  # rows with a missing value
    labels: tuple[str, ...] = ()  # what 0, 1, … stand for: failure and success, or the categories
    notes: tuple[str, ...] = ()  # plain text, which may quote the user's


def is_labelled(model: Model) -> bool:
    return model.columns[0].kind in ("binary", "category")


def is_censorable(model: Model) -> bool:
    return len(model.columns) > 1 and model.columns[1].kind == "binary"


def interpret(
    model: Model, main: Cells, extra: Cells | None = None, swap: bool = False, categories: Sequence[str] = ()
) -> Reading:
    """The observations in `main`, with each one's exposure or event flag from `extra`."""
    notes: list[str] = []
    labels: tuple[str, ...] = ()
    second = None
    if model.shape == "simplex":
        first, labels = _categories(main, categories, model.categories)
        notes.append(f"The categories are {listing(map(quote, labels), MAX_CATEGORIES)}.")
    elif model.columns[0].kind == "binary":
        first, labels = _flags(main, swap)
        notes.append(_meaning(labels, "counts as a failure", "counts as a success"))
    else:
        first, second = _numbers(main, model.columns[0], notes, is_censorable(model) and extra is None)
    if extra is not None and is_censorable(model):
        second, labels = _flags(extra, swap)
        notes.append(_meaning(labels, "marks a censored time", "marks an event"))
    elif extra is not None:
        second, _ = _numbers(extra, model.columns[1], notes)
    values = first if second is None else np.column_stack([first, second])
    missing = np.isnan(first) if second is None else np.isnan(first) | np.isnan(second)
    rows = np.flatnonzero(missing) + main.first
    if len(rows) == len(values):
        raise ValueError("There are no observations: every value is missing.")
    if len(rows):
        values = values[~missing]
        where = ", ".join(map(str, rows[:5])) + (", …" if len(rows) > 5 else "")
        plural = "s" * (len(rows) > 1)
        notes.insert(
            0,
            f"Skipped {len(rows):,} missing value{plural} ({main.place.split()[0].lower()}{plural} {where}).",
        )
    return Reading(values, len(rows), labels, tuple(dict.fromkeys(notes)))


def _numbers(
    column: Cells, param: Param, notes: list[str], censorable: bool = False
) -> tuple[Array, Array | None]:
    """Each row's number, nan where it is missing; and the event flags, if any time is marked as censored."""
    if not column.texts:
        _check(column, column.codes, param)
        return column.codes, None
    texts = column.texts
    decimal = column.decimal or cells.decimal_mark(texts) or _unproven_mark(column)
    if decimal == "," and any("," in text for text in texts):
        notes.append("A comma is read as the decimal mark.")
    other = "," if decimal == "." else "."
    if grouped := next((text for text in texts if other in text and cells.marks(text)), None):
        notes.append(
            f"{quote(grouped)} is read as {cells.number(grouped.rstrip(cells.CENSORED), decimal):.15g}."
        )
    bare = [text.strip().rstrip(cells.CENSORED) or text for text in texts] if censorable else texts
    numbers = _parse(bare, decimal)
    wrong = np.zeros(len(texts), dtype=bool)
    for index in np.flatnonzero(np.isnan(numbers)).tolist():
        wrong[index] = key(texts[index]) not in cells.MISSING
    if wrong.any():
        text = texts[column.codes[np.argmax(wrong[column.codes])]]
        mixed = cells.marks(text) - {decimal} and decimal not in cells.marks(text)
        raise column.fault(
            wrong, f"is not a number{f' when “{decimal}” is the decimal mark' if mixed else ''}."
        )
    _check(column, numbers, param)
    if censorable:
        events = np.array(
            [len(text.strip()) <= len(time) for text, time in zip(texts, bare, strict=True)], float
        )
        if not events.all():
            notes.append("A time followed by + or * is censored.")
            return numbers[column.codes], events[column.codes]
    return numbers[column.codes], None


def _parse(texts: Sequence[str], decimal: str) -> Array:
    joined = "".join(texts)
    if decimal == "." and "_" not in joined:
        try:  # plain numbers need none of the care below, which is ten times slower
            return np.array([float(text or "nan") for text in texts])
        except ValueError:
            pass
    return np.array([cells.number(text, decimal) for text in texts])


def _unproven_mark(column: Cells) -> str:
    """The decimal mark where no number shows it. Both readings of 1,234 are then possible."""
    other = "," if column.usual == "." else "."
    doubtful = [other in text and bool(cells.marks(text)) for text in column.texts]
    if any(doubtful):
        raise column.fault(
            doubtful, "may hold a decimal mark or a thousands separator. Choose the decimal mark."
        )
    return column.usual


def _check(column: Cells, numbers: Array, param: Param) -> None:
    wrong = (numbers < param.low) | (numbers > param.high)
    if param.zero:
        wrong &= numbers != 0
    if param.integer:
        wrong |= np.floor(numbers) < numbers
    if wrong.any():
        value = numbers[column.codes[np.argmax(wrong[column.codes])] if column.texts else np.argmax(wrong)]
        try:
            param.check(value)
        except ValueError as error:
            raise column.fault(wrong, f"cannot be used. {error}") from None


def _tally(column: Cells) -> tuple[list[str], dict[str, str]]:
    """Each text's key, and for each key that is not a missing value a spelling to show."""
    keys = [key(text) for text in column.texts]
    pairs = zip(keys, column.texts, strict=True)
    shown = {k: k if k.isdecimal() else tidy(text) for k, text in sorted(pairs, reverse=True)}
    return keys, {k: shown[k] for k in sorted(shown) if k not in cells.MISSING}


def _flags(column: Cells, swap: bool) -> tuple[Array, tuple[str, ...]]:
    keys, shown = _tally(column)
    yes, no = _outcomes(column, keys, set(shown))
    if swap:
        yes, no = no, yes
    flags = np.array([1.0 if k in yes else 0.0 if k in no else math.nan for k in keys])
    return flags[column.codes], tuple(" or ".join(shown[k] for k in shown if k in side) for side in (no, yes))


def _outcomes(column: Cells, keys: list[str], found: set[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The keys that mean success and those that mean failure."""
    for yes, no in cells.PAIRS:
        if found <= yes | no:
            return yes, no
    if found in ({"1", "2"}, {"-1", "1"}) or (len(found) <= 2 and not any(map(cells.marks, found))):
        # A known word keeps its meaning. Otherwise the later label is the success, as in R.
        sense = {k: sum((k in yes) - (k in no) for yes, no in cells.PAIRS if k.isalpha()) for k in found}
        *low, high = sorted(found, key=lambda k: (sense[k], k))
        return frozenset({high}), frozenset(low)
    rows = dict.fromkeys(sorted(found), 0)
    for k, count in zip(keys, np.bincount(column.codes, minlength=len(keys)), strict=True):
        if k in rows:
            rows[k] += int(count)
    known = max((yes | no for yes, no in cells.PAIRS), key=lambda words: sum(rows.get(k, 0) for k in words))
    commonest = sorted(rows, key=lambda k: -rows[k])[:2]
    right = found & known if any(k in known for k in commonest) else set(commonest)
    if len(right) < 2 and not any(map(cells.marks, commonest)):
        right = set(commonest)
    if right - known and any(map(cells.marks, right)):
        right = {"0", "1"}
    outcomes = listing(map(quote, sorted(right if len(right) > 1 else known & {"0", "1"} or right)))
    problem = (
        f"is not one of the two outcomes ({outcomes}). Use two labels only, such as 1 and 0, or yes and no."
    )
    raise column.fault([k in found and k not in right for k in keys], problem)


def _meaning(labels: tuple[str, ...], zero: str, one: str) -> str:
    said = [f"{quote(label)} {what}" for label, what in ((labels[1], one), (labels[0], zero)) if label]
    return " and ".join(said) + "."


def _categories(column: Cells, names: Sequence[str], usual: Sequence[str]) -> tuple[Array, tuple[str, ...]]:
    keys, shown = _tally(column)
    if len(shown) > MAX_CATEGORIES and not names:
        raise ValueError(
            f"There are {len(shown):,} different labels ({listing(map(quote, shown.values()), 4)}), "
            f"and at most {MAX_CATEGORIES} categories are allowed."
        )
    if not names and set(shown) <= set(map(key, usual)):
        names = usual
    names = tuple(map(tidy, names)) or _natural_order(shown)
    index = {key(name): float(i) for i, name in enumerate(names)}
    if len(index) < len(names) or not cells.MISSING.isdisjoint(index):
        raise ValueError("Each category needs a name of its own, and not one that means “missing”.")
    unknown = [k in shown and k not in index for k in keys]
    if any(unknown):
        raise column.fault(unknown, f"is not one of the categories ({listing(map(quote, names))}).")
    return np.array([index.get(k, math.nan) for k in keys])[column.codes], names


def _natural_order(shown: dict[str, str]) -> tuple[str, ...]:
    if not shown or not all(k.isdecimal() and len(k) < 16 for k in shown):
        return tuple(shown.values())
    # A face of a die that never came up is still a category.
    numbers = sorted(map(int, shown))
    faces = range(min(numbers[0], 1), numbers[-1] + 1)
    plain = all(k == str(int(k)) for k in shown) and len(faces) <= MAX_CATEGORIES
    return tuple(map(str, faces)) if plain else tuple(sorted(shown, key=int))
