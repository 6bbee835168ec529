import pytest
from playwright.sync_api import expect

from bayes_ui import link
from bayes_ui.lessons.library import library

LESSONS = library({})


def arrive(student, scene, *parts):
    student.page.wait_for_function(
        "end => location.search.endsWith(end)",
        arg="&".join([*parts, link.write(scene.scenario)]).replace("'", "%27"),
    )
    student.settle()


@pytest.mark.parametrize("key", LESSONS)
def test_a_clicker_walks_through_each_lesson(visitor, key):
    lesson, student = LESSONS[key], visitor().open(f"/lessons?lesson={key}")
    assert 5 <= len(lesson.steps) <= 8
    words = student.page.locator(".st-key-words")
    for number, step in enumerate(lesson.steps, 1):
        if step.question:
            arrive(student, step.question.scene, f"step={number}")
            expect(words).to_contain_text("Predict.")
            student.page.keyboard.press("ArrowRight")
        arrive(student, step.scene, f"step={number}", *["revealed=1"] * bool(step.question))
        expect(words).to_contain_text(step.question.answer if step.question else step.title)
        assert student.page.locator(".katex-error").count() == 0 and student.text("messages") == ""
        expect(student.page.locator(".stage .area").first).to_be_in_viewport(ratio=1)
        student.page.keyboard.press("PageDown")


def test_a_step_keeps_its_sliders_live_and_its_place_in_the_link(visitor):
    student = visitor().open("/lessons?lesson=one-flip&step=2")
    student.page.get_by_text("A rising straight line").click()
    student.click("Reveal")
    expect(student.page.locator(".st-key-words")).to_contain_text("You were right")
    student.slider("Trials n").press("ArrowRight")
    assert student.settle().query.startswith("lesson=one-flip&step=2&revealed=1&n=2&k=1")
    student.page.reload()
    assert student.settle().rows()[0][1] == "Beta(2, 2)"
    student.slider("Trials n").press("PageUp")
    student.page.wait_for_url("**step=1**n=0&k=0**")


def test_uploaded_lessons_open_and_stay_harmless(visitor, url):
    teacher = visitor()
    asked = []
    teacher.page.on("request", lambda request: asked.append(request.url))
    teacher.page.goto(f"{url}/lessons")
    teacher.page.get_by_text("Add your own lesson").click()

    def upload(name, text):
        file = {"name": name, "mimeType": "application/toml", "buffer": text.encode()}
        teacher.page.locator("input[type=file]").set_input_files(file)

    text = r"<img src=//x.invalid onerror=alert(1)> [go](javascript:window.ran=1) $\includegraphics{//x.invalid}$"
    upload("mine.toml", f"format=1\ntitle='![t](//x.invalid) Mine'\n[[steps]]\ntext='{text}'\nscenario='n=3'")
    expect(teacher.page.get_by_role("alert")).to_contain_text("field “title”")
    upload("mine.toml", f"format=1\ntitle='*Mine*'\n[[steps]]\ntext='{text}'\nscenario='n=3'")
    teacher.page.get_by_role("button", name="*Mine*").click()
    words = teacher.settle().page.locator(".st-key-words")
    expect(words).to_contain_text("<img src=")
    assert words.locator("img, [href^='javascript' i]").count() == 0
    assert not [each for each in asked if "x.invalid" in each]
