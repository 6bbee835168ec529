"""The shipped lessons: their answers, and the claims that their texts make."""

import pytest

from bayes_ui.lessons.library import library
from tests.ui.frames import column, numbers

LESSONS = library({})
ANSWERS = {
    "one-flip": [3 / 4, 2 / 3],
    "seven-heads": [0.7, 9 / 17],
    "priors-wash-out": [100 / 11, 0.4988],
    "fair-coin": [4.50883913],
    "jeffreys": [2**-10, 2 ** (1 / 10)],
    "mle": [(0.21 / 100) ** 0.5],
    "imprecise": [3 / 8],
}


def table(key, step):
    scene = LESSONS[key].steps[step - 1].scene
    return scene.view.draw(scene.scenario).tables[0]


def test_all_seven_are_shipped():
    assert LESSONS.keys() == ANSWERS.keys()


@pytest.mark.parametrize("key", ANSWERS)
def test_numeric_answers(key):
    asked = [step.question for step in LESSONS[key].steps if step.question and not step.question.choices]
    assert [numbers(question.answer)[0] for question in asked] == pytest.approx(ANSWERS[key], rel=5e-4)


def test_the_right_choices_are_what_the_page_shows():
    assert column(table("seven-heads", 3), "Posterior") == ["Beta(12, 8)"]
    assert 1000 < numbers(column(table("priors-wash-out", 4), "Agrees from n")[-1].replace(",", ""))[0] < 2200
    assert numbers(column(table("fair-coin", 4), "Posterior weight")[0])[0] > 0.5
    assert numbers(column(table("mle", 2), "Fisher information")[0])[0] > 1 / 0.21
    assert numbers(column(table("mle", 7), "To")[1])[1] > 1
    lower, upper = map(float, table("imprecise", 4).rows[0].cells[1:3])
    assert upper - lower > 0.2
