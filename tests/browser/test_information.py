"""The information page in a browser."""

from playwright.sync_api import expect


def test_the_posteriors_close_in_during_a_drag(visitor):
    student = visitor().open("/information?information=posteriors&n=10&k=7&prior=uniform")
    row = student.page.locator(".stage tbody tr").last
    expect(row).to_contain_text("0.08427")
    student.drag("Imagined n", 0.1, 1, release=False)
    expect(student.page.locator(".stage figcaption").first).to_have_text("Posteriors at n = 10000")
    expect(row).to_contain_text("0.002")
    assert "imagined=10000" in student.release().query


def test_the_working_of_every_tab_is_typeset(visitor):
    student = visitor().open("/information?model=multinomial")
    student.page.get_by_text("Show the working").click()
    captions = {
        "Divergence": "its curvature is the Fisher",
        "Sampling": "The standard error of",
        "Posteriors": "The total variation distance between",
        "Coverage": "Wilson keeps every p",
    }
    for tab, caption in captions.items():
        student.page.locator(".stage .tabs").get_by_text(tab).click()
        expect(student.settle().page.get_by_test_id("stExpander").last).to_contain_text(caption)
        expect(student.page.locator(".katex").first).to_be_visible()
        assert student.page.locator(".katex-error").count() == 0
