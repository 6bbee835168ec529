import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_ui.lessons.format import Lesson, read_lesson
from bayes_ui.lessons.library import entry, library
from tests.ui.strategies import damaged

GOOD = """\
format = 1
title = "Zoë's coin"

[[steps]]
text = 'Look at $p$.'
scenario = "https://example.org/priorlab/?n=10&k=7&prior=uniform"

[[steps]]
text = "Now more."
page = "compare"
scenario = "n=100&k=70&prior=uniform"
question.ask = "The mean?"
question.row = "A"
question.column = "Mean"
"""


@pytest.mark.parametrize("saved", [GOOD.encode(), GOOD.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_numeric_answer_is_computed_from_the_scenario(saved):
    first, second = read_lesson(saved).steps
    assert float(second.question.answer) == pytest.approx(71 / 102, abs=1e-4)
    assert second.question.scene == first.scene and first.scene.scenario.data.n == 10


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "field “format”"),
        ("title = ", "titel = ", "field “titel”"),
        ('text = "Now more."', "", "Step 2, field “text”: It is missing"),
        ('"Now more."', "3", "Step 2, field “text”: It must be text"),
        ('"Now more."', r'"$\pi$"', "line 9"),
        ("Now more.", "![x](//x.invalid/a.png)", "Step 2, field “text”: A lesson cannot hold images"),
        ("The mean?", "~~~mermaid", "Step 2's question, field “ask”"),
        ("k=70", "k=170", "Step 2, field “scenario”: .*cannot exceed"),
        ('"compare"', '"home"', "Step 2, field “page”"),
        ('"A"', '"B"', "Step 2's question, field “row”"),
        ('"Mean"', '"Average"', "field “column”: The columns .* Median"),
        ('question.row = "A"', "question.choices = ['a', 'b']\nquestion.correct = 3", "field “correct”"),
        ("Now more.", "x" * 100_000, "at most 100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_by_step_and_field(old, new, message):
    with pytest.raises(ValueError, match=message):
        read_lesson(GOOD.replace(old, new).encode())


def test_a_faulty_file_in_the_folder_leaves_the_others_working(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text(GOOD, encoding="utf-8")
    (tmp_path / "broken.toml").write_text("format = 1")
    monkeypatch.setenv("PRIORLAB_LESSONS", str(tmp_path))
    entries = library({})
    assert entries["mine"].title == "Zoë's coin" and isinstance(entries["one-flip"], Lesson)
    assert [key for key, each in entries.items() if isinstance(each, str)] == ["broken"]


JUNK = [
    '"',
    "'",
    "\n",
    "[",
    "]]",
    "=",
    "\nquestion = 1\n",
    "\nsteps = [1]\n",
    "\nquestion.choices = []\n",
    "//[",
]


@settings(max_examples=8 * settings().max_examples)
@given(damaged(st.just(GOOD), JUNK).map(str.encode) | st.binary())
def test_any_file_gives_a_lesson_or_a_message(content):
    result = entry(content)
    assert result.steps if isinstance(result, Lesson) else re.search("field “|TOML|must be a table", result)
