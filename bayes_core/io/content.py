"""A file's bytes become delimited text in UTF-8, within the limits. Nothing touches the disk."""

import csv
import io
import re
import zipfile
import zlib
from typing import Any

import charset_normalizer
import python_calamine

MAX_BYTES = 50 * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1000
MAX_CELLS = 20_000_000  # in the rectangle that a sheet spans, which is held whole

# Given every encoding, the library takes short Western files for Urdu. These are tried in this order.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_SAVE_AGAIN = "Save it as CSV or xlsx, without a password."


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is larger than {MAX_BYTES >> 20} MB. Keep only the columns that you need.")


def decode(content: bytes) -> bytes:
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=float("inf"))
    text = str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=""))
    if text.startswith("%PDF") or len(re.findall("[\0-\x08]", text[:1000])) > 5:
        raise ValueError(f"This is not a CSV, TSV or xlsx file. {_SAVE_AGAIN}")
    text = text.replace("\0", "")
    return content if text.isascii() and len(text) == len(content) else text.encode()  # spare a copy


def unpack(content: bytes, sheet: str | None) -> tuple[bytes, str, tuple[str, ...]]:
    """A sheet as CSV (by default the first with a table), its name, and the names of all sheets."""
    try:
        _check_workbook(content)
        book = python_calamine.load_workbook(io.BytesIO(content))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise ValueError("The workbook has no sheet of that name.")
        shown = [
            s.name for s in book.sheets_metadata if s.visible == python_calamine.SheetVisibleEnum.Visible
        ]
        rows: list[list[Any]] = []
        chosen = sheet or ""
        for name in [sheet] if sheet else shown:
            grid = book.get_sheet_by_name(name, load_merged_cells=False)
            if grid.height and (not rows or grid.height > 2):
                rows, chosen = grid.to_python(skip_empty_area=False, preserve_errors=True), name
            if grid.height > 2:  # a cover sheet is passed over
                break
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, python_calamine.CalamineError):
        raise ValueError(f"The workbook is damaged, or is not an xlsx file. {_SAVE_AGAIN}") from None
    text = io.StringIO()
    csv.writer(text).writerows(map(_text, row) for row in rows)
    return text.getvalue().encode(), chosen, names


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." and "e" not in text else text  # 1.234 is never a thousand
    return cell.value if isinstance(cell, python_calamine.CellError) else str(cell)


def _check_workbook(content: bytes) -> None:
    """Refuse a small file that would fill the memory: by compression, a far-off cell or a repeated text."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.getinfo("xl/workbook.xml")
        check_size(sum(member.file_size for member in archive.infolist()), "Once unpacked, the workbook")
        parts = []
        for member in archive.infolist():
            with archive.open(member) as file:
                parts.append(file.read(member.file_size + 1))
    lengths = [len(text) for part in parts for text in re.split(rb"<(?:\w{1,9}:)?si\b", part)[1:]]
    for part in parts:
        filled = re.findall(rb"""r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""", part)
        letters = max((column.upper() for column, _ in filled), key=lambda c: (len(c), c), default=b"")
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        height = max((int(row) for _, row in filled), default=0)
        if height > MAX_ROWS or width * height > MAX_CELLS:
            raise ValueError(
                f"A sheet reaches column {letters.decode()} and row {height:,}, which is too large. "
                "Copy the columns that you need into a new workbook."
            )
        used = map(int, re.findall(rb"""t=["']s["'][^<>]{0,200}>\s*<[\w:]{1,11}>(\d{1,9})<""", part))
        check_size(sum(lengths[i] for i in used if i < len(lengths)), "Once unpacked, the workbook")
