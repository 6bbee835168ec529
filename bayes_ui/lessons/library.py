"""Where lessons come from: the shipped folder, the folder in PRIORLAB_LESSONS, and a visitor's uploads."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from bayes_ui.assets import SITE
from bayes_ui.lessons.format import SIZE, Lesson, read_lesson

Entry = Lesson | str  # a lesson, or what is wrong with its file


def entry(content: bytes) -> Entry:
    try:
        return read_lesson(content)
    except ValueError as error:
        return str(error)


@lru_cache(maxsize=256)
def _stored(path: Path, changed: int) -> Entry:
    with path.open("rb") as file:
        return entry(file.read(SIZE + 1))


def library(uploaded: Mapping[str, Entry]) -> dict[str, Entry]:
    """Entries by file name without its ending. A later source replaces an earlier one of the same name."""
    found: dict[str, Entry] = {}
    for folder in filter(None, (str(SITE / "lessons"), os.environ.get("PRIORLAB_LESSONS", ""))):
        if not os.access(folder, os.R_OK):
            found["PRIORLAB_LESSONS"] = "The folder that this setting names cannot be read."
        for path in sorted(Path(folder).glob("*.toml")):
            try:
                found[path.stem] = _stored(path, path.stat().st_mtime_ns)
            except OSError as error:
                found[path.stem] = f"The file cannot be read: {error.strerror}."
    return found | dict(uploaded)
