"""The stage: live drags, the address bar, and what happens when answers are late or missing."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.harness import PHONE

PRIORS = "prior=beta(1,1)&prior=beta(5,5)&prior=beta(2,5)&prior=beta(10,2)"


def curves(visitor):
    return visitor.page.locator(".scatterlayer path.js-line").evaluate_all(
        "all => all.map(p => p.getAttribute('d'))"
    )


def first_posterior(visitor):
    return visitor.page.locator(".stage tbody tr").first.locator("td").first


def test_curves_marker_and_table_follow_the_mouse_before_release(visitor):
    student = visitor().open()
    assert student.query == f"n=10&k=7&{PRIORS}"
    before = curves(student)
    student.drag("Successes k", 0.7, 0.2, release=False)
    expect(first_posterior(student)).to_have_text("Beta(3, 9)")
    expect(student.page.locator(".scatterlayer")).to_contain_text(["MLE 0.2"])
    assert curves(student) != before
    student.release()
    assert student.query == f"n=10&k=2&{PRIORS}"
    student.page.reload()
    assert student.settle().rows()[0][1] == "Beta(3, 9)"


def test_touch_drags_while_the_plot_stays_in_view(visitor):
    student = visitor(**PHONE).open()
    touch = student.context.new_cdp_session(student.page)
    for kind, share in [("touchStart", 0.5), *[("touchMove", 0.5 + i / 20) for i in range(1, 11)]]:
        x, y = student.along("Prior D Shape α", share)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(student.page.locator(".stage tbody tr").last).to_contain_text("Beta(27, 5)")
    expect(student.page.locator(".stage .area")).to_be_in_viewport(ratio=1)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "beta(20,2)" in student.settle().query


def test_keys_move_a_slider_and_n_takes_k_along_for_good(visitor):
    student = visitor().open()
    for _ in range(5):
        student.slider("Trials n").press("ArrowLeft")
    assert student.settle().query.startswith("n=5&k=5&")
    student.slider("Trials n").press("ArrowRight")
    assert student.settle().query.startswith("n=6&k=5&")
    assert student.slider("Successes k").get_attribute("max") == "6"


def test_a_slider_that_runs_below_zero_stops_at_round_values(visitor):
    student = visitor().open("/?model=normalmean&n=4&mean=0.1&sigma=1")
    for _ in range(2):
        student.slider("Sample mean x̄").press("ArrowLeft")
    assert "&mean=-0.1&" in student.settle().query


def test_the_track_keeps_its_length_while_the_value_gains_digits(visitor):
    student = visitor().open("/?n=1e12&k=0")
    before = student.slider("Successes k").bounding_box()
    assert student.drag("Successes k", 0, 0.5, release=False).slider("Successes k").bounding_box() == before
    assert student.release().slider("Successes k").bounding_box() == before


def test_a_late_answer_never_replaces_a_newer_one(visitor):
    student = visitor().open("/?n=100&k=50")
    late = []
    student.page.route("**/frames?*", lambda route: late.append(route))
    student.drag("Successes k", 0.5, 0.1)
    student.type("Successes k", 90)
    assert late
    for route in late:
        route.continue_()
    student.page.wait_for_timeout(500)
    assert student.rows()[0][1] == "Beta(91, 11)"
    assert student.query.startswith("n=100&k=90&")


def test_the_page_follows_on_release_when_the_frame_route_is_blocked(visitor):
    student = visitor().open()
    student.page.route("**/frames?*", lambda route: route.abort())
    student.drag("Successes k", 0.7, 0.3)
    assert student.rows()[0][1] == "Beta(4, 8)"


def test_a_typed_value_moves_the_range_and_a_bad_one_changes_nothing(visitor):
    student = visitor().open().type("Trials n", "1e12").type("Successes k", "7e11")
    assert student.rows()[0][6] == "[0.699999102, 0.700000898]"
    student.type("Successes k", "nan")
    assert "Successes k" in student.text("messages")
    expect(student.box("Successes k")).to_have_value("700000000000")
    student.slider("Successes k").press("End")
    assert student.settle().query.startswith("n=1000000000000&k=1000000000000&")


def test_priors_are_added_named_restated_and_removed(visitor):
    student = visitor().open("/?n=10&k=7&prior=beta(2,6)").click("Add the Jeffreys prior")
    assert student.rows()[1][:3] == ["Jeffreys", "Beta(7.5, 3.5)", "0.6818"]
    student.unfold("Edit or").click("Remove prior B").unfold("Edit or")
    student.choose("Set by", "Mean and strength").type("Prior A Strength", 100)
    student.page.get_by_role("textbox", name="Name").fill("Ann & Bo")
    student.page.keyboard.press("Enter")
    assert student.settle().query == "n=10&k=7&prior=Ann+%26+Bo:beta(25,75)&form=mean"


def test_markup_in_a_link_stays_text_and_no_other_host_is_asked(visitor, url):
    student = visitor()
    asked = []
    student.page.on("request", lambda request: asked.append(request.url))
    name = "<a href='//x.invalid'>![i](//x.invalid)"
    student.open(f"/?n=20&k=<img src=//x.invalid>&prior={name}:beta(2,2)&layout=panels")
    student.page.get_by_text("Show the working").click()
    expect(student.page.locator(".katex").first).to_be_visible()
    student.drag("Trials n", 0.2, 0.4)
    assert student.rows()[0][0] == name
    assert student.page.locator(".stage a, .stage img").count() == 0
    assert {urlsplit(each).netloc for each in asked if each.startswith("http")} == {urlsplit(url).netloc}


def test_the_working_of_one_head(visitor):
    student = visitor().open("/?n=1&k=1&prior=uniform")
    student.page.get_by_text("Show the working").click()
    formulas = student.page.locator(".katex annotation")
    expect(formulas.filter(has_text=r"\frac{1}{2}").first).to_be_attached()
    expect(formulas.filter(has_text="2y").first).to_be_attached()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_plot_its_sliders_and_the_table_fit_on_a_laptop(visitor, scheme):
    student = visitor(color_scheme=scheme).open()
    for part in student.page.locator(".stage :is(.area, input[type=range]:visible, table)").all():
        expect(part).to_be_in_viewport(ratio=1)


DRAWN = """async () => {
  const { screen } = document.querySelector(".stage").stage;
  const all = (selector) => [...document.querySelectorAll(`.plots ${selector}`)]
    .filter((node) => node.getAttribute("d") !== "M0,0Z" && (node.getAttribute("d") || node.textContent))
    .map((node) => [
      ...["d", "transform", "x", "y", "text-anchor"].map((key) => node.getAttribute(key)),
      ...["stroke", "strokeWidth", "strokeDasharray", "fill", "opacity"].map((key) => getComputedStyle(node)[key]),
      node.textContent,
    ].join().replace(/url\\(.*?\\)|(rgb\\([^)]*\\)|none),0px/g, "")); // a pattern's id, and a line of no width
  const marks = () => [...all(".scatterlayer :is(path, text)"), ...all(":is(.xtick, .ytick, .g-xtitle) text").sort()];
  await new Promise((done) => setTimeout(done, 300));
  await screen.drawing;
  const quick = marks();
  for (const figure of screen.figures.nodes) (Plotly.purge(figure.canvas), (figure.skeleton = null));
  await screen.figures.draw(screen.frame.plots, screen.theme, screen.hold);
  return [quick, marks()];
}"""


@pytest.mark.parametrize(
    ("path", "slider"),
    [
        ("/?n=0&prior=beta(3,2)&prior=beta(5,5)", "Prior A Shape α"),
        ("/?n=12&k=0&prior=jeffreys&range=0.1,0.4", "Trials n"),
        ("/?n=10000&k=70&prior=uniform", "Successes k"),
        ("/geometry?model=normalsample", "P has μ"),
        ("/predict", "Trials m"),
        ("/sequence", "Seen n"),
        ("/evidence", "Successes k"),
        ("/imprecise?set=walley", "Trials n"),
    ],
)
def test_the_quick_drawing_of_a_drag_equals_a_fresh_one(visitor, path, slider):
    """Marks come and go on the way: a pole's arrow, the MLE, the newest observation."""
    student = visitor().open(path).drag(slider, 0.5, 0.4, release=False)
    for share in (0.02, 0, 0.3, 0.35):
        student.page.mouse.move(*student.along(slider, share), steps=3)
        quick, fresh = student.page.evaluate(DRAWN)
        assert quick == fresh and fresh
