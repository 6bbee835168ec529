"""Sets of priors in a browser."""

from playwright.sync_api import expect


def test_a_dragged_corner_shows_the_same_bounds_before_and_after_release(visitor):
    student = visitor().open("/imprecise").click("Bag of marbles")
    assert student.rows()[0][:3] == ["Mean", "0.1250", "0.3750"]
    student.page.get_by_role("button", name="Corner 2").hover()
    box = student.page.get_by_role("button", name="Corner 2").bounding_box()
    student.page.mouse.down()
    student.page.mouse.move(box["x"] + 80, box["y"] - 30)
    expect(student.page.locator(".stage tbody tr").first).not_to_contain_text("0.3750")
    during = student.rows()
    assert student.release().rows() == during
    assert "set=corners" in student.query


def test_the_working_is_typeset(visitor):
    student = visitor().open("/imprecise?set=logit")
    student.page.get_by_text("Show the working").click()
    expect(student.page.locator(".katex")).to_have_count(5)
    assert student.page.locator(".katex-error").count() == 0
