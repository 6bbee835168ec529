"""Sequences as people type or paste them, and as a link carries them."""

import re
from collections.abc import Sequence

import numpy as np

from bayes_core import cells
from bayes_core.cells import key, quote
from bayes_core.model import Model
from bayes_core.params import Array
from bayes_core.reading import Cells, Reading, interpret, is_censorable, is_labelled

MAX_CHARACTERS = 200_000
_RUN = re.compile(r"[ht]+|[01]+|[yn]+|[tf]+|[sf]+|[wl]+|[-+]+", re.IGNORECASE)
_TALLY = re.compile(r"\b(?:[2-9]|[1-9]\d+) ?(?:[ht]|heads|tails)\b", re.IGNORECASE)


def parse_sequence(
    text: str, model: Model, swap: bool = False, decimal: str | None = None, categories: Sequence[str] = ()
) -> Reading:
    """The observations in `HHTH`, `yes, no`, `2,5; 3,1`, `3, 2+` (censored) or `3/1.5` (count/exposure)."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"A sequence can have {MAX_CHARACTERS:,} characters. Upload longer data as a file.")
    wrapped = re.fullmatch(r"c?[\[({](.*)[\])}]", text.strip(), re.DOTALL)  # a list from Python or R
    text = _unjoined(wrapped[1] if wrapped else text, model, decimal)
    lines = [line.strip(" ") for line in text.splitlines() if line.strip()]
    main, extra = _pasted_columns(lines, model) or _split("\n".join(lines), model, decimal)
    if not main:
        raise ValueError("Type at least one observation.")
    second = Cells.of(extra, decimal=decimal) if extra else None
    return interpret(model, Cells.of(main, decimal=decimal), second, swap, categories)


def write_sequence(values: Array, model: Model) -> str:
    """Short text that `parse_sequence` reads back exactly."""
    if model.shape == "simplex":
        return ", ".join(model.categories[int(value)] for value in values)
    if model.columns[0].kind == "binary":
        return "".join("01"[int(value)] for value in values)
    rows = np.asarray(values, dtype=float).reshape(len(values), -1).tolist() if len(values) else []
    # A + that is typed into an address arrives as a space, so * marks a censored time.
    tail = "*" if is_censorable(model) else "/{}"
    return " ".join(
        _shortest(first) + "".join(tail.format(_shortest(x)) for x in rest if x != 1) for first, *rest in rows
    )


def _shortest(number: float) -> str:
    return repr(number).removesuffix(".0").replace("e+", "e")


def _unjoined(text: str, model: Model, decimal: str | None) -> str:
    """Semicolons between lists, not between values, stand for the ends of lines in a one-line box."""
    if ";" not in text:
        return text
    parts = [part.strip(" ") for part in re.split(r"[;\n]", text) if part.strip()]
    if not is_labelled(model):
        if spaced := next((part for part in parts if " " in part and cells.marks(part)), None):
            raise ValueError(
                f"{quote(spaced)} may be one number or several. Leave out the space, or add a “;”."
            )
        if (
            parts
            and decimal is None
            and is_censorable(model)
            and all(re.fullmatch(r"\d+,[01]", part) for part in parts)
        ):
            raise ValueError(
                f"{quote(parts[0])} may be a time and its event flag. Write “3, 2+”, or choose the decimal mark."
            )
    lists = any(re.search(r"[\t ,]", p) and not all(map(cells.marks, p.split("/"))) for p in parts)
    return text.replace(";", "\n") if lists else text


def _pasted_columns(lines: list[str], model: Model) -> tuple[list[str], list[str]] | None:
    """Two columns copied from a spreadsheet. Other tables would mix unlike numbers, and are refused."""
    if len(lines) < 2:
        return None
    paired = len(model.columns) > 1
    if any("\t" in line for line in lines):
        rows = [line.split("\t") for line in lines]
        if paired and max(map(len, rows)) == 2:
            return [row[0] for row in rows], ["".join(row[1:]) for row in rows]
        allowed = "one column or two" if paired else "one column"
        raise ValueError(f"This is a table. Paste {allowed}, or upload the file and choose a column.")
    if paired and all(re.fullmatch(r"[\d.,]+(?:[,;]? |;) *[\d.,]*\d", line) for line in lines):
        example = "3, 2+" if is_censorable(model) else "3/1.5, 4/2"
        raise ValueError(
            f"{quote(lines[0])} may be one observation or two. Write them all on one line, as in “{example}”."
        )
    return None


def _split(text: str, model: Model, decimal: str | None) -> tuple[list[str], list[str]]:
    if is_labelled(model):
        return _labels(text, model), []
    if "+" in text and is_censorable(model) and re.search(r"(?:^|\s)\+", text):
        raise ValueError("Write the + of a censored time straight after its number, as in “3, 2+”.")
    tokens = _numbers("/".join(part.strip(" ") for part in text.split("/")), model, decimal)
    if len(model.columns) == 1 or is_censorable(model) or not re.search(r"\d ?/", text):
        return tokens, []
    parts = [(token, "", "") if key(token) in cells.MISSING else token.partition("/") for token in tokens]
    return [count for count, _, _ in parts], [exposure if slash else "1" for _, slash, exposure in parts]


def _fields(text: str, separators: str) -> list[str]:
    """The text between separators. Two in a row enclose a missing value; one may end a line."""
    lines = [line.strip().rstrip(separators) for line in text.splitlines()]
    return [
        part.strip().strip("\"'“”‘’") for line in lines if line for part in re.split(f"[{separators}]", line)
    ]


def _words(fields: list[str]) -> list[str]:
    return [word.strip("\"'") for field in fields for word in field.split() or [""]]


def _labels(text: str, model: Model) -> list[str]:
    fields = _fields(text, ";\t" if ";" in text else ",\t")
    words = _words(fields)
    if model.shape != "simplex" and (tally := _TALLY.search(text)):
        raise ValueError(
            f"{quote(tally[0])} is a total. Write every outcome, as in HHTH, or enter totals instead."
        )
    listed = any(separator in text for separator in ",;\t")
    known = cells.MISSING.union(*(yes | no for yes, no in cells.PAIRS))
    simple = all(len(w) == 1 or w.isdecimal() or key(w) in known or _RUN.fullmatch(w) for w in words)
    repeats = any(len(set(field.split())) < len(field.split()) for field in fields)
    if not (simple or repeats or (len(fields) == 1 and not listed)):
        return fields  # labels of several words, such as "round yellow"
    if model.shape == "simplex":
        run = words[0] if len(words) == 1 else ""
        spelled = (run.isupper() or run.isdecimal()) and 2 < len(run) > len(set(run))
        return list(run) if spelled else words
    # HHTH is four tosses, but the 10 in "1, 0, 10" is more likely a slip than two.
    digits = len(words) == 1 or (bool(words) and len(words[0]) > 2)
    runs = [_RUN.fullmatch(word) and (digits or not word.isdecimal()) for word in words]
    if len(words) == 1 and not runs[0] and key(word := words[0]) not in known and not cells.marks(word):
        if not (word.isalnum() and len(word) > 2 and (word.isupper() or _RUN.fullmatch(word[:3]))):
            raise ValueError(f"{quote(word)} is not a sequence of outcomes. Write, say, HHTH or “yes, no”.")
        return list(word)  # MFFM; and a slip, as in HHTX, is then reported in its place
    return [label for word, run in zip(words, runs, strict=True) for label in (word if run else [word])]


def _numbers(text: str, model: Model, decimal: str | None) -> list[str]:
    if re.search(r"\d[\u00a0\u202f]\d{3}\b", text):
        text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)", "'", text)  # a no-break space joins thousands
    if ";" in text:
        return _fields(text, ";\t")
    pieces = _words(_fields(re.sub(r"(?<=\s),|,(?=\s|$)", ";", text), ";"))
    joined = [piece for piece in pieces if "," in piece]
    counts = model.columns[0].integer
    if joined and all(cells.marks(part) for piece in joined for part in piece.split("/")):
        # Each could be one number. One to a line, as a spreadsheet gives them, it is.
        column = len(pieces) > 1 and len(pieces) == len(text.splitlines()) and ",\n" not in text
        flagged = is_censorable(model) and all(re.fullmatch(r"\d+,[01]", piece) for piece in pieces)
        spaced = len(pieces) > 1 and not counts and not re.search(r",\s", text)
        if decimal == "," or ((column or spaced) and not flagged):
            return pieces
        grouped = any(
            "." in cells.marks(piece) and not re.fullmatch(r"\d{3}(,\d{3}){2,}", piece) for piece in joined
        )
        if (
            grouped
            or "/" in joined[0]
            or (not counts and decimal is None and cells.decimal_mark(joined) == ",")
        ):
            raise _doubt(joined[0])
    for piece in joined:
        if re.search(r",0\d", piece):
            raise _doubt(piece)
    return [part for piece in pieces for part in piece.split(",")]


def _doubt(piece: str) -> ValueError:
    return ValueError(
        f"{quote(piece)} may be one number or several. Put a space after each comma (“2, 5”), "
        "or put semicolons between the numbers (“2,5; 3,1”)."
    )
