"""Every page, for everyone: axe-core in both themes, the keyboard, and a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bayes_ui.views import VIEWS
from tests.harness import PHONE

PATHS = [f"/{key}".replace("compare", "") for key in VIEWS] + ["/lessons?lesson=one-flip&step=2"]
OURS = {"include": [".stage", ".st-key-heading", ".st-key-lesson"]}


def serious_faults(page):
    found = Axe().run(page, context=OURS).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("path", PATHS)
def test_a_laptop_in_light_and_a_phone_in_dark(visitor, path):
    for device in ({"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}):
        student = visitor(**device).open(path)
        expect(student.page.locator(".stage .area").first).to_be_in_viewport(ratio=1)
        student.page.evaluate(
            "document.querySelectorAll('.stage details').forEach((fold) => (fold.open = true))"
        )
        assert serious_faults(student.page) == []
        assert student.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_keyboard_reaches_a_slider_and_the_plot_says_what_it_shows(visitor):
    student = visitor().open()
    for _ in range(30):
        student.page.keyboard.press("Tab")
        if student.page.evaluate("document.activeElement.ariaLabel") == "Successes k":
            break
    student.page.keyboard.press("ArrowLeft")
    expect(student.slider("Successes k")).to_have_attribute("aria-valuetext", "6")
    expect(student.page.get_by_role("img", name="6 successes in 10 trials")).to_be_visible()


def test_the_scenario_follows_from_page_to_page_and_back(visitor):
    student = (
        visitor().open("/?model=poisson&total=3&exposure=2&prior=Mine:gamma(2,1)").type("Prior A Shape α", 4)
    )
    link = student.query
    student.page.get_by_test_id("stTopNavSection").first.click()
    student.page.get_by_role("menuitem", name="Predict").click()
    student.page.wait_for_url(f"**/predict?{link}")
    student.settle().page.go_back()
    expect(student.page.get_by_role("heading", level=1)).to_contain_text("prior matter")
    assert student.settle().rows()[0][:2] == ["Mine", "Gamma(7, 3)"]
