"""The prediction and evidence pages, as a student uses them."""

from playwright.sync_api import expect


def row(visitor, index):
    return visitor.page.locator(".stage tbody tr").nth(index)


def assert_working_is_typeset(visitor):
    visitor.page.get_by_text("Show the working").click()
    expect(visitor.page.locator(".katex").first).to_be_visible()
    assert visitor.page.locator(".katex-error").count() == 0


def test_a_drag_to_a_million_future_trials(visitor):
    student = visitor().open("/predict?n=10&k=7&prior=beta(1,1)")
    expect(row(student, 0)).to_contain_text("[6, 19]")
    student.drag("Trials m", 0.2, 1, release=False)
    expect(row(student, 0)).to_contain_text("[390256, 890738]")
    expect(student.page.locator(".stage .xtitle")).to_have_text("Successes in 1,000,000 trials")
    student.release()
    assert "future=1000000" in student.query
    assert_working_is_typeset(student)


def test_weights_follow_a_drag_and_the_null_tab_agrees(visitor):
    student = visitor().open("/evidence?n=60&k=20&prior=beta(1,1)&prior=pointmass(0.5)")
    expect(row(student, 0)).to_contain_text("0.8185")
    student.drag("Weight of B", 0.1, 1, release=False)
    expect(student.page.locator(".stage .scatterlayer").last).to_contain_text("31%")
    student.release()
    assert_working_is_typeset(student)
    student.page.get_by_text("Point null", exact=True).first.click()
    expect(student.page.locator(".stage thead")).to_contain_text("Support interval")
    expect(row(student, 0)).to_contain_text("4.509")
