"""What the text of one cell means: nothing, a number, or one of two outcomes."""

import math
import re
import unicodedata
from collections.abc import Iterable

# "none" and "-" are left out: they mean 0, or name a category, as often as they mean "not recorded".
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "missing", ".", "?"})

# Spellings of success, then of failure. The first pair that fits wins, so a lone T is tails.
PAIRS = tuple(
    (frozenset(yes.split()), frozenset(no.split()))
    for yes, no in [
        ("h head heads", "t tail tails"),
        ("1 true t", "0 false f"),
        ("yes y", "no n"),
        ("s success pass passed", "f failure fail failed"),
        ("w win won", "l loss lose lost"),
        ("hit", "miss"),
        ("+ positive pos", "- negative neg"),
        ("event dead death died", "censored alive survived"),
        ("wahr ja", "falsch nein"),
        ("vrai oui", "faux non"),
        ("verdadero sí si", "falso no"),
    ]
)

_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:(?:[, '’]\d{3})+|(?:,\d\d)+,\d{3})(?:\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. '’]\d{3})+(?:,\d*)?"),
}
_WHOLE = re.compile(r"\+?(\d+)(?:[.,]0+)?(?:e[-+]?0+)?")
CENSORED = "+*"  # after a lifetime: it lasted at least this long


def tidy(text: str) -> str:
    """The text without stray spaces, and with one spelling for each character."""
    if not text.isascii():
        text = (
            unicodedata.normalize("NFC", text).replace("−", "-").replace("\u200b", "").replace("\ufeff", "")
        )
    return " ".join(text.split())


def key(text: str) -> str:
    """What two spellings of one label share: " Yes" and "yes", or "1.0" and "1"."""
    text = tidy(text).casefold()
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else text


def quote(text: str) -> str:
    """A user's text, short enough for a message."""
    text = tidy(text[:200])
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listing(texts: Iterable[str], most: int = 12) -> str:
    items = list(texts)
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def number(text: str, decimal: str) -> float:
    """The number that `text` spells with this decimal mark, or nan."""
    text = tidy(text)
    if _GROUPED[decimal].fullmatch(text):
        text = re.sub(rf"[^-\d{decimal}]", "", text)
    if "_" in text or (decimal == "," and "." in text):
        return math.nan
    try:
        return float(text.replace(decimal, "."))
    except ValueError:
        return math.nan


def marks(text: str) -> set[str]:
    """The decimal marks under which `text` is a number or a censored lifetime."""
    if text.isdecimal():
        return {".", ","}
    return {mark for mark in ".," if not math.isnan(number(text.strip().rstrip(CENSORED), mark))}


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark shown by the first number that can be read only one way: 2,5 or 0.125, but not 1,234."""
    for text in texts:
        if ("," in text or "." in text) and len(possible := marks(text)) == 1:
            return possible.pop()
    return None
