"""The lesson file: TOML in, a checked Lesson out, or a ValueError that names the step and the field."""

import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from bayes_ui import link, render
from bayes_ui.frame import View
from bayes_ui.numerals import NONE, typed
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.views import VIEWS

FORMAT = 1
SIZE, STEPS, TEXT = 100_000, 30, 2000
# An image is fetched from its host, and so can a diagram in a fenced block be. Streamlit shows HTML as text.
_LOADS = re.compile(r"!\[|```|~~~")


@dataclass(frozen=True)
class Scene:
    view: View
    scenario: Scenario


@dataclass(frozen=True)
class Question:
    ask: str
    scene: Scene  # on the stage until the answer is revealed
    choices: tuple[str, ...]  # empty where the answer is a number
    answer: str

    def accepts(self, guess: str) -> bool:
        """The right choice, or a number within 5% of the answer."""
        try:
            return (
                guess == self.answer
                if self.choices
                else math.isclose(typed(guess), typed(self.answer), rel_tol=0.05)
            )
        except ValueError:
            return False


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    scene: Scene
    question: Question | None


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    order: int
    steps: tuple[Step, ...]


class _Fields:
    """A TOML table whose fields are each taken once, so that a misspelt one is noticed."""

    def __init__(self, table: Any, place: str, known: str):
        if not isinstance(table, dict):
            raise ValueError(f"{place} must be a table of fields.")
        self.table, self.place = table, place
        for name in table.keys() - set(known.split()):
            with self.about(name[:40]):
                raise ValueError(f"There is no such field. The fields here are: {known.replace(' ', ', ')}.")

    @contextmanager
    def about(self, name: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.place}, field “{name}”: {error}") from None

    def get(self, name: str, kind: type, default: Any = None) -> Any:
        value = self.table.get(name, default)
        with self.about(name):
            if value is None:
                raise ValueError("It is missing.")
            if type(value) is not kind:
                wanted = {str: "text in quotes", int: "a whole number", list: "a list"}[kind]
                raise ValueError(f"It must be {wanted}.")
        return value

    def text(self, name: str, default: str | None = None) -> str:
        text: str = self.get(name, str, default)
        with self.about(name):
            if len(text) > TEXT:
                raise ValueError(f"It can have at most {TEXT} characters.")
            if _LOADS.search(text):
                raise ValueError("A lesson cannot hold images (“![”) or fenced code blocks.")
        return text.strip()


def read_lesson(content: bytes) -> Lesson:
    if len(content) > SIZE:
        raise ValueError(f"A lesson file can have at most {SIZE // 1000} kB.")
    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("A TOML file must be saved as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is not valid TOML: {error}. Put LaTeX in 'single quotes'.") from None
    if table.get("format") != FORMAT:
        raise ValueError(f"The lesson, field “format”: This version of Priorlab reads “format = {FORMAT}”.")
    fields = _Fields(table, "The lesson", "format title summary order steps")
    tables = fields.get("steps", list)
    with fields.about("steps"):
        if not 1 <= len(tables) <= STEPS:
            raise ValueError(f"A lesson has 1 to {STEPS} steps.")
    steps: list[Step] = []
    for number, each in enumerate(tables, 1):
        steps.append(_step(each, f"Step {number}", steps[-1].scene if steps else None))
    return Lesson(
        fields.text("title"), fields.text("summary", ""), fields.get("order", int, 100), tuple(steps)
    )


def _step(table: Any, place: str, previous: Scene | None) -> Step:
    fields = _Fields(table, place, "title text page scenario question")
    scene = _scene(fields, "compare")
    question = _question(table["question"], place, scene, previous) if "question" in table else None
    return Step(fields.text("title", ""), fields.text("text"), scene, question)


def _scene(fields: _Fields, default_page: str) -> Scene:
    """From a query string, or from a whole address, whose path then gives the page."""
    query = fields.get("scenario", str).strip()
    with fields.about("scenario"):
        if re.match(r"https?://|/", query):
            address = urlsplit(query)
            last = address.path.rpartition("/")[2]
            query, default_page = address.query, last or "compare"
        scenario, messages = link.read(query)
        if messages:
            raise ValueError(" ".join(messages))
    page = fields.get("page", str, default_page).strip("/") or "compare"
    with fields.about("page"):
        if page not in VIEWS:
            raise ValueError(f"The pages are: {', '.join(VIEWS)}.")
    return Scene(VIEWS[page], scenario)


def _question(table: Any, step: str, scene: Scene, previous: Scene | None) -> Question:
    fields = _Fields(table, f"{step}'s question", "ask page scenario choices correct row column")
    before = previous if previous and "scenario" not in table else _scene(fields, scene.view.key)
    if "choices" not in table:
        return Question(fields.text("ask"), before, (), _cell(fields, scene))
    choices, correct = fields.get("choices", list), fields.get("correct", int)
    with fields.about("choices"):
        if not 2 <= len(choices) <= 6 or not all(
            isinstance(each, str) and len(each) <= 200 for each in choices
        ):
            raise ValueError("Give 2 to 6 short texts.")
    with fields.about("correct"):
        if not 1 <= correct <= len(choices):
            raise ValueError(f"Give the number of the right choice, from 1 to {len(choices)}.")
    return Question(fields.text("ask"), before, tuple(choices), choices[correct - 1])


def _cell(fields: _Fields, scene: Scene) -> str:
    """A numeric answer is read from the table that the step's own scenario draws."""
    row, column = fields.get("row", str), fields.get("column", str)
    tables = render.draw(scene.view, scene.scenario).tables
    with fields.about("column"):
        rows = [(table, each) for table in tables if column in table.columns for each in table.rows]
        if not rows:
            titles = ", ".join(title for table in tables for title in table.columns)
            raise ValueError(f"The columns of this step's table are: {titles or 'none'}.")
    with fields.about("row"):
        for table, each in rows:
            if row in (each.cells[0], None if each.prior is None else LETTERS[each.prior]):
                if (answer := each.cells[list(table.columns).index(column)]) == NONE:
                    raise ValueError("That cell of the table has no value.")
                return answer
        raise ValueError(f"Give a prior's letter, or one of: {', '.join(each.cells[0] for _, each in rows)}.")
