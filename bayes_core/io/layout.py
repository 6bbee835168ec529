"""Where the table lies in a text file: its separator, any title, the header and the first row of data."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bayes_core import cells
from bayes_core.cells import key, quote, tidy
from bayes_core.io.content import MAX_COLUMNS

Rows = list[list[str]]
UNSPLIT = "\x1f"  # the separator of a file with one column, whose commas then stay in their cells
_SAMPLE_ROWS = 100
_SAMPLE_BYTES = 2**18
_SLIP = re.compile(r"[<>~$€£]? ?[-+]?[.,]*\d[\d.,]* ?[%?]?")
_INDEX_NAMES = frozenset({"index", "id", "rownames", "row", "#", "unnamed: 0"})


@dataclass(frozen=True)
class Layout:
    separator: str
    names: tuple[str, ...]
    header: int  # the header's row, counted from 1; 0 if there is none
    first: int  # the first row of data
    offset: int  # the byte at which that row starts
    sample: tuple[tuple[str, ...], ...]  # each column's first few cells that are not missing
    indexes: frozenset[int]  # the columns that only number the rows
    maybe_decimals: bool  # no header, and rows such as 1,75: one column or two?


def find_layout(
    content: bytes, separator: str | None, header: int | None, decimal: str | None, labels: Sequence[str]
) -> Layout:
    """The layout, from the first rows. `separator`, `header` and `decimal` are None unless they are known."""
    start = io.StringIO(content[:_SAMPLE_BYTES].decode(errors="ignore"), newline="")
    lines = list(islice(start, 20 * _SAMPLE_ROWS))  # a row can have several lines
    if len(content) > _SAMPLE_BYTES and len(lines) > 1:
        lines.pop()  # it was cut short
    declared = re.fullmatch(r'"?sep=([ -~\t])"?[,;\s]*', lines[0], re.IGNORECASE) if lines else None
    top = 1 if declared else 0
    separator = declared[1] if declared else separator or _separator(lines, decimal)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: Rows = []
    ends = [0]
    for row in islice(reader, _SAMPLE_ROWS + (header or 0)):
        rows.append([tidy(cell) for cell in row] if len(rows) >= top else [])
        ends.append(reader.line_num)
    if max(map(_extent, rows), default=0) > MAX_COLUMNS:
        raise ValueError(
            f"The file has over {MAX_COLUMNS:,} columns. Put each observation in a row of its own."
        )
    if header is None:
        header, first = _find_header(rows, {*map(key, labels)})
    else:
        first = max(header, top)
    first = next((i for i in range(first, len(rows)) if any(rows[i])), len(rows))
    body = [row for row in rows[first:] if any(row)]
    if not body:
        raise ValueError("The file has no rows of data.")
    titles = rows[header - 1] if header else []
    if (
        len(titles) > 1
        and all(len(row) == len(titles) + 1 for row in body)
        and _counts_up([r[0] for r in body])
    ):
        titles = ["", *titles]  # R's write.table gives the row names no heading
    width = len(titles) if _extent(titles) > 1 else max(len(titles), _commonest([len(row) for row in body]))
    width = min(width, MAX_COLUMNS)
    titles = _padded(titles, width)
    columns = list(zip(*(_padded(row, width) for row in body), strict=True))
    indexes = {i for i in range(width) if key(titles[i]) in _INDEX_NAMES or _counts_up(list(columns[i]))}
    return Layout(
        separator,
        _names(titles),
        header,
        first + 1,
        len("".join(lines[: ends[first]]).encode()),
        tuple(tuple(cell for cell in column if key(cell) not in cells.MISSING) for column in columns),
        frozenset(indexes | ({0} if header and not titles[0] else set())),
        not header
        and decimal is None
        and all(_is_decimal(separator.join(row)) for row in body)
        and width == 2,
    )


def split(text: str, separator: str) -> Rows:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))


def is_numeric(column: tuple[str, ...] | list[str]) -> bool:
    return 2 * sum(bool(cells.marks(cell)) for cell in column) >= len(column) > 0


def _separator(lines: list[str], decimal: str | None) -> str:
    lines = lines[:_SAMPLE_ROWS]
    filled = [line.strip() for line in lines if line.strip()]
    for separator in "\t;|,":
        widths = [len(row) for row in split("".join(lines), separator) if "".join(row).strip()]
        # Half of the rows will do, since titles have no separators. So will a header above short rows.
        if not widths or (2 * sum(width > 1 for width in widths) < len(widths) and widths[0] == 1):
            continue
        if separator != ",":
            if 2 * sum(width > 1 for width in widths) >= len(widths):
                return separator
            continue
        start = next((i for i, line in enumerate(filled) if cells.marks(line)), len(filled))
        numbers = [line for line in filled[start:] if cells.marks(line)]
        if 2 * len(numbers) > len(filled) - start:  # whole lines read as numbers: 1,75
            if start:  # then the header settles it
                unsplit = len(split(filled[start - 1], ",")[0]) == 1
            else:
                unsplit = decimal == "," or not all("," in line for line in numbers)
            if unsplit or not any("," in line for line in numbers):
                return UNSPLIT
        return separator if _commonest(widths) > 1 else UNSPLIT
    return UNSPLIT


def _find_header(rows: Rows, expected: set[str]) -> tuple[int, int]:
    """The header's row number (0 for none), and the index of the row where the data may start."""
    filled = [i for i, row in enumerate(rows) if any(row)]
    if not filled:
        return 0, 0
    width = max(map(_extent, rows))
    columns = [
        [row[j] for row in rows if j < len(row) and key(row[j]) not in cells.MISSING] for j in range(width)
    ]
    numeric = [is_numeric(column[min(len(column) // 2, 10) :]) for column in columns]
    labels = [_labels(column, len(filled) == width == 1) | expected for column in columns]

    def is_data(row: list[str]) -> bool:
        votes = 0
        for cell, numbers, known in zip(row, numeric, labels, strict=False):
            if cell and (
                key(cell) in cells.MISSING or (cells.marks(cell) if numbers else key(cell) in known)
            ):
                votes += 1
            elif cell and numbers:
                votes -= 1
        return votes > 0

    start = next((i for i in filled if is_data(rows[i])), filled[-1] + 1)
    above = [i for i in filled if i < start]
    if len(above) == 1 and any(numeric) and all(_SLIP.fullmatch(cell) for cell in rows[above[0]] if cell):
        return 0, above[0]  # a first value that is mistyped must be reported, not dropped as a heading
    if not above:
        # pandas writes ",0" above a numbered column that has no name.
        unnamed = not rows[start][0] and _counts_up([rows[i][0] for i in filled[1:]])
        return (start + 1, start + 1) if unnamed else (0, start)
    # Labels that occur once are not known as data, so among free text only a lone first line can be a title.
    regular = any(numeric) or any(len(set(map(key, column[len(above) :]))) <= 2 for column in columns)
    gaps = [n for n in range(1, len(above)) if above[n] > above[n - 1] + 1 and (any(numeric) or n == 1)]
    above = above[max(gaps, default=0) :]
    widest = max(_extent(rows[i]) for i in above)
    while len(above) > 1:
        row, below = rows[above[0]], rows[above[1]]
        wordy = widest == 1 and regular and " " in row[0]
        grouped = sum(map(bool, row)) < sum(map(bool, below)) and not cells.marks(below[0])
        if not (_extent(row) < widest or wordy or grouped):
            break
        above.pop(0)
    return above[0] + 1, above[0] + 1


def _labels(column: list[str], alone: bool) -> set[str]:
    """The labels that are surely data: those that recur, and the partners of a yes or a no."""
    counts = Counter(map(key, column))
    known = {label for label, count in counts.items() if count > 1}
    last = key(column[-1]) if len(column) > 1 - alone else ""
    for yes, no in cells.PAIRS:
        if last in yes | no:
            # "heads" above H and T is a heading; above "tails" it is a toss.
            known |= {word for word in yes | no if (len(word) == 1) == (len(last) == 1)}
    return known


def _extent(row: list[str]) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def _padded(row: list[str], width: int) -> list[str]:
    return row[:width] + [""] * (width - len(row))


def _commonest(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


def _counts_up(column: list[str]) -> bool:
    keys = [key(cell) for cell in column]
    if keys and not keys[-1].isdecimal():
        keys.pop()  # "Total"
    return len(keys) > 2 and any(keys == [str(i + start) for i in range(len(keys))] for start in (0, 1))


def _is_decimal(line: str) -> bool:
    return "," in line and "," in cells.marks(line)


def _names(titles: list[str]) -> tuple[str, ...]:
    """A name of its own for each column."""
    counts = Counter(map(key, titles))
    return tuple(
        (title if counts[key(title)] == 1 else f"{title} (column {i})") if title else f"Column {i}"
        for i, title in enumerate(titles, 1)
    )


def describe(layout: Layout, column: int) -> str:
    if not layout.header:
        return f"There is no header: the data start in row {layout.first}."
    return f"Row {layout.header} is the header, and the column is {quote(layout.names[column])}."
