"""The sequence page: playback, steps, the hidden value and an uploaded file."""

from playwright.sync_api import expect


def posterior(visitor):
    return visitor.rows()[0][2]


def test_playback_moves_the_picture_and_pause_keeps_the_place(visitor):
    student = visitor().open("/sequence?true=0.7&size=100&at=0&prior=beta(1,1)")
    student.page.get_by_role("button", name="Play", exact=True).click()
    expect(student.page.locator(".stage figcaption")).to_contain_text("trials")
    student.page.wait_for_function(
        """() => {
          const now = [...document.querySelectorAll(".scatterlayer path.js-line")].map((p) => p.getAttribute("d"));
          return (window.pictures ??= new Set()).add(now.join()).size > 8;
        }"""
    )
    assert "at=0" in student.query  # the frames came without a word to Streamlit
    n = int(student.click("Pause").box("Seen n").input_value())
    a, b = map(int, posterior(student).removeprefix("Beta(").removesuffix(")").split(", "))
    assert n > 0 and a + b == n + 2
    student.page.reload()
    assert posterior(student.settle()) == f"Beta({a}, {b})"


def test_a_hidden_value_is_observed_undone_and_revealed(visitor):
    student = visitor().open("/sequence").click("Guess a hidden value")
    student.click("Observe 10 more").click("Observe 100 more").click("Undo")
    expect(student.box("Seen n")).to_have_value("10")
    assert "true=hidden" in student.query and "is hidden" in student.text("sentences")
    assert "The true p is 0." in student.click("Reveal").text("sentences")
    student.page.get_by_text("Show the working").click()
    expect(student.page.locator(".katex").first).to_be_visible()
    assert student.page.locator(".katex-error").count() == 0


def test_a_long_upload_is_scrubbed_in_file_order(visitor):
    student = visitor().open("/sequence?source=file&prior=beta(1,1)")
    file = {"name": "tosses.csv", "mimeType": "text/csv", "buffer": b"x\n" + b"0\n" * 5000 + b"1\n" * 45_000}
    student.page.locator("input[type=file]").set_input_files(file)
    expect(student.box("Seen n")).to_have_value("50000", timeout=30_000)
    student.settle().drag("Seen n", 0.99, 0.5, release=False)
    n = int(student.box("Seen n").input_value())
    expect(student.page.locator(".stage tbody tr")).to_contain_text(f"Beta(1, {n + 1})")
    assert posterior(student.release().type("Seen n", 5003)) == "Beta(4, 5001)"
