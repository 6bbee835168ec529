"""A file in memory: the columns that it offers, and their reading."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bayes_core import cells
from bayes_core.cells import key, listing, quote
from bayes_core.io.content import MAX_COLUMNS, MAX_ROWS, check_size, decode, is_workbook, unpack
from bayes_core.io.layout import UNSPLIT, describe, find_layout, is_numeric, split
from bayes_core.model import Model
from bayes_core.reading import Cells, Reading, interpret, is_censorable, is_labelled

_MISSING = sorted({form for word in cells.MISSING for form in (word, word.upper())} | {"NaN"})
_SUMMARIES = frozenset({"total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt"})


class Table:
    """A CSV, TSV or xlsx file. `header` is a row number (0 for none) and `decimal` is "." or ",".

    A cell that is one of `labels` is known to be data, and so is never taken for a heading.
    """

    def __init__(
        self,
        content: bytes,
        sheet: str | None = None,
        header: int | None = None,
        decimal: str | None = None,
        labels: Sequence[str] = (),
    ) -> None:
        check_size(len(content))
        self.sheet = ""
        self.sheets: tuple[str, ...] = ()
        self._decimal = decimal
        if is_workbook(content):
            content, self.sheet, self.sheets = unpack(content, sheet)
        else:
            content = decode(content)
        end = len(content.rstrip(b" \t\r\n,;"))  # empty rows at the end are not missing values
        content = content[:end] + b"".join(content[end : end + MAX_COLUMNS].splitlines()[:1])
        try:
            self._layout = find_layout(content, "," if self.sheets else None, header, decimal, labels)
        except csv.Error:
            raise ValueError(
                "A cell is far too long. Is a quotation mark left open, or is this no table?"
            ) from None
        self._body = content[self._layout.offset :]
        if len(self._body) > MAX_ROWS and max(map(self._count, b"\n\r")) >= MAX_ROWS:
            raise ValueError(f"The file has more than {MAX_ROWS:,} rows.")

    @property
    def columns(self) -> tuple[str, ...]:
        layout = self._layout
        named = [not name.startswith("Column ") for name in layout.names]
        return tuple(n for n, *signs in zip(layout.names, named, layout.sample, strict=True) if any(signs))

    def suggest(self, model: Model) -> str:
        """The only column that can hold this model's data, or a ValueError that lists the columns."""
        self._check_commas(model)
        layout = self._layout
        left = [i for i, name in enumerate(layout.names) if name in self.columns] or [0]
        left = [i for i in left if i not in layout.indexes] or left
        left = [i for i in left if not _is_companion(layout.names[i], model)] or left
        if len(left) > 1:
            left = [i for i in left if layout.sample[i] and _suits(layout.sample[i], model)]
        if len(left) != 1:
            raise ValueError(f"Choose a column: {listing(map(quote, self.columns))}.")
        return layout.names[left[0]]

    def companion(self, model: Model, column: str) -> str | None:
        """The column whose name says that it holds the exposures or the event flags."""
        return next((n for n in self.columns if _is_companion(n, model) and key(n) != key(column)), None)

    def read(
        self,
        model: Model,
        column: str,
        extra: str | None = None,
        swap: bool = False,
        categories: Sequence[str] = (),
    ) -> Reading:
        """The observations in `column`, with exposures or event flags from `extra`."""
        layout = self._layout
        chosen = [self._find(name) for name in (column, extra) if name is not None]
        if len(chosen) > len(model.columns) or len(set(chosen)) < len(chosen):
            raise ValueError(
                "The second column must differ from the first, and the model must have a use for it."
            )
        self._check_commas(model)
        labelled = [is_labelled(model), is_censorable(model)]
        mark = self._decimal or cells.decimal_mark(cell for i in chosen for cell in layout.sample[i])
        numeric = {
            i for i, label in zip(chosen, labelled, strict=False) if not label and self._is_plain(i, mark)
        }
        frame = self._frame(chosen, numeric, mark)
        notes = [describe(layout, chosen[0])]
        if len(self.sheets) > 1:
            notes.insert(0, f"The sheet is {quote(self.sheet)}.")
        for label in self._summaries(chosen[0]):
            frame = frame[:-1].apply(
                lambda c: c.cat.remove_unused_categories() if c.dtype == "category" else c
            )
            if label:
                notes.append(
                    f"Row {layout.first + len(frame)} ({quote(label)}) is a summary and was left out."
                )
        if mark == "," and any(frame[i].dtype == float for i in chosen):
            notes.append("A comma is read as the decimal mark.")
        if extra is not None:
            notes.append(f"The {model.columns[1].name} column is {quote(layout.names[chosen[1]])}.")
            swap ^= is_censorable(model) and "censored" in key(extra) and self._is_yes_no(chosen[1])
        main, *second = (self._column(frame[i], i) for i in chosen)
        reading = interpret(model, main, second[0] if second else None, swap, categories)
        return replace(reading, notes=tuple(dict.fromkeys([*notes, *reading.notes])))

    def _check_commas(self, model: Model) -> None:
        layout = self._layout
        if layout.maybe_decimals and not self.sheets and not model.columns[0].integer:
            raise ValueError(
                f"Row {layout.first}: {quote(','.join(c[0] for c in layout.sample))} may be one number or two. "
                "Add a header row, or choose the decimal mark."
            )

    def _count(self, byte: int) -> int:
        return int(np.count_nonzero(np.frombuffer(self._body, np.uint8) == byte)) if byte in self._body else 0

    def _find(self, name: str) -> int:
        keys = [key(title) for title in self._layout.names]
        if key(name) not in keys:
            raise ValueError(
                f"There is no column {quote(name)}. The file has {listing(map(quote, self.columns))}."
            )
        return keys.index(key(name))

    def _is_yes_no(self, index: int) -> bool:
        return "censored" not in map(key, self._layout.sample[index])

    def _is_plain(self, index: int, mark: str | None) -> bool:
        """Whether pandas may parse the numbers, which is quicker. Where 1.234 could be 1234, it may not."""
        sure = mark is not None or self._layout.separator != ";"
        sample = self._layout.sample[index]
        return sure and is_numeric(sample) and not any(cell[-1] in cells.CENSORED for cell in sample)

    def _frame(self, chosen: list[int], numeric: set[int], mark: str | None) -> pd.DataFrame:
        layout = self._layout
        width = len(layout.names)
        # One column more than the header has shows any row that is too long.
        spare = [] if layout.separator == UNSPLIT else [width]
        heading = layout.separator.join(map(str, range(width + len(spare)))).encode() + b"\n"
        # A last row of text keeps pandas from turning the labels 01 and 1.000 into numbers.
        ending = b"\n" + layout.separator.join(["NA"] * width).encode()
        kinds: dict[str, Any] = {str(i): "S4" for i in spare}
        for i in chosen:
            repetitive = 2 * len(set(layout.sample[i])) <= len(layout.sample[i])
            kinds[str(i)] = float if i in numeric else "category" if repetitive else object
        try:
            frame = pd.read_csv(
                io.BytesIO(b"".join([heading, self._body, ending])),
                sep=layout.separator,
                usecols=[*chosen, *spare],
                index_col=False,
                dtype=kinds,
                decimal=mark or ".",
                na_values={str(i): _MISSING for i in numeric},
                keep_default_na=False,
                na_filter=bool(numeric),
                skip_blank_lines=False,
                low_memory=bool(spare),  # one column is quicker in one piece
                skipinitialspace=b'"' in self._body,  # slow, and needed only before a quotation mark,
            ).rename(columns=int)[:-1]
        except pd.errors.ParserError:
            raise ValueError("The rows cannot be told apart. Is a quotation mark left open?") from None
        except ValueError:
            if not numeric:
                raise
            return self._frame(chosen, set(), mark)  # some cell is no plain number, so look at the text
        if spare:
            beyond = np.strings.strip(np.asarray(frame[width], "S4")) != b""
            if beyond.any():
                raise ValueError(
                    f"Row {layout.first + beyond.argmax()} has more cells than the table has columns. "
                    f"Does a value in it contain “{layout.separator}”?"
                )
        return frame[chosen]

    def _column(self, series: "pd.Series[Any]", index: int) -> Cells:
        layout = self._layout
        name = quote(layout.names[index]).replace("{", "{{").replace("}", "}}")
        texts: list[str] = []
        if series.dtype == float:
            codes = series.to_numpy()
        elif series.dtype == "category":
            codes, texts = series.cat.codes.to_numpy(np.intp), series.cat.categories.tolist()
        else:
            codes, distinct = pd.factorize(series.to_numpy())
            texts = distinct.tolist()
        usual = "," if layout.separator == ";" else "."
        return Cells(texts, codes, f"Row {{}} of {name}", layout.first, self._decimal, usual)

    def _summaries(self, column: int) -> list[str]:
        """The labels of the totals and means that end the table, from the last row up ("" for an empty row)."""
        tail = self._body[-4096:].decode(errors="ignore")
        rows = split(tail, self._layout.separator)[1:]
        found: list[str] = []
        for row in reversed(rows):
            index, label = next(((i, cell) for i, cell in enumerate(row) if cell.strip()), (0, ""))
            word = key(label).rstrip(":")
            if label and word not in _SUMMARIES:
                break
            # "Average" is a rating, not a summary, if other rows have it or its row has no number.
            alike = sum(index < len(other) and key(other[index]) == key(label) for other in rows)
            if label and (alike > 1 or (index == column and not any(map(cells.marks, row)))):
                break
            found.append(label)
        return found


def _is_companion(name: str, model: Model) -> bool:
    if len(model.columns) < 2:
        return False
    return key(name) in (model.columns[1].name, "censored" if is_censorable(model) else model.columns[1].name)


def _suits(sample: tuple[str, ...], model: Model) -> bool:
    """Whether most cells are of the model's kind. Most, since a slip must not pass the choice to another column."""
    keys = [key(cell) for cell in sample]
    if model.shape == "simplex":
        return len(set(keys)) < len(keys)
    if model.columns[0].kind == "binary":
        commonest = sorted(map(keys.count, set(keys)))[-2:]
        known = max(sum(k in yes or k in no for k in keys) for yes, no in cells.PAIRS)
        return 2 * known >= len(keys) or (
            not is_numeric(sample) and 2 * sum(commonest) > len(keys) > len(set(keys))
        )
    return is_numeric(sample)
