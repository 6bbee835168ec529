"""Real uploads and pastes."""

from playwright.sync_api import expect


def upload(student, content):
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
    student.page.locator("input[type=file]").set_input_files(file)


def account(student):
    return expect(student.page.locator(".stage .note").first)


def test_upload_swap_and_a_bad_file(visitor):
    student = visitor().open("/?prior=beta(1,1)").choose("Source", "File")
    upload(student, "Tosses\n\nid;Résultat\n1;Heads\n2;tails\n3;\n4;heads\n".encode("cp1252"))
    account(student).to_contain_text("Used 3 rows: 2 successes in 3 trials", timeout=30_000)
    account(student).to_contain_text("Skipped 1 missing value (row 6)")
    student.page.get_by_text("Swap the two labels").click()
    account(student).to_contain_text("“tails” counts as a success")
    assert student.settle().query == "source=file&data=010&prior=beta(1,1)"
    upload(student, b"x\nyes\nno\n[a](b)\nyes\n")
    expect(student.page.get_by_test_id("stAlert")).to_contain_text("Row 4 of “x”: “[a](b)”")
    assert student.settle().rows()[0][1] == "Beta(2, 3)"


def test_a_long_file_stays_with_its_visitor(visitor):
    student = visitor().open("/?model=poisson&source=file&prior=gamma(1,1)")
    upload(student, b"a,b\n" + b"1,2\n" * 300_000)
    expect(student.page.get_by_test_id("stAlert")).to_contain_text("Choose a column", timeout=30_000)
    student.page.get_by_role("combobox", name="Column", exact=True).click()
    student.page.get_by_role("option", name="b", exact=True).click()
    account(student).to_contain_text("Used 300,000 rows: 600,000 events")
    student.settle().drag("Prior A Shape α", 0.2, 0.8)
    account(student).to_contain_text("The link carries only the totals")
    account(visitor().open(f"/?{student.query}")).to_contain_text("only totals: 600,000 events")


def test_two_pasted_columns(visitor):
    student = visitor(permissions=["clipboard-write"]).open("/?model=exponential&source=typed")
    student.page.evaluate("navigator.clipboard.writeText('3,5\\t1\\r\\n2\\t0\\r\\n')")
    box = student.page.get_by_role("textbox", name="Values")
    box.press("Control+v")
    box.press("Enter")
    account(student).to_contain_text("1 event in a time at risk of 5.5")
    student.settle().page.reload()
    account(student.settle()).to_contain_text("1 event in a time at risk of 5.5")
