"""The geometry page in a browser."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("model", ["normalsample", "multinomial"])
def test_dragging_p_onto_q_closes_the_distance(visitor, model):
    student = visitor().open(f"/geometry?model={model}")
    distance = student.page.locator(".stage tbody tr").first.locator("td").nth(2)
    first, second = (student.page.get_by_role("button", name=f"Distribution {letter};") for letter in "PQ")
    box = second.bounding_box()
    first.hover()
    student.page.mouse.down()
    student.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=6)
    expect(distance).to_have_text(re.compile(r"^0(\.0\d+)?$"))
    assert "first=" in student.release().query
    student.page.get_by_text("Show the working").click()
    expect(student.page.locator(".katex").first).to_be_visible()
    assert student.page.locator(".katex-error").count() == 0
