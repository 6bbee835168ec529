"""The page on Jeffreys' prior in a browser."""

from playwright.sync_api import expect


def test_the_formula_follows_the_exponent_and_the_working_renders(visitor):
    student = visitor().open("/jeffreys")
    title = student.page.locator(".stage figcaption").nth(1)
    expect(title).to_have_text("π(p) ∝ p⁴/√(1−p¹⁰), where q = p¹⁰")
    student.drag("Exponent m", 0.5, 1, release=False)
    expect(title).to_have_text("π(p) ∝ p⁹/√(1−p²⁰), where q = p²⁰")
    student.release().page.get_by_text("Show the working").click()
    for scale, formula in [("Logit", "e^{φ}"), ("Constant information", "arcsin")]:
        student.choose("New scale", scale)
        expect(student.page.locator(".katex annotation").filter(has_text=formula).first).to_be_attached()
        assert student.page.locator(".katex-error").count() == 0
