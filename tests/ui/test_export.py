import csv
import io

from bayes_ui import export
from bayes_ui.views.compare import VIEW
from tests.ui.frames import scenario


def rows(query):
    content = export.tables_csv(VIEW.draw(scenario(query)).tables)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_names_stay_text_in_a_spreadsheet():
    names = ["%3D1%2B1", "%2B1", "-2", "@SUM(A1)", "Zoë,+%22x%22"]
    table = rows("&".join(f"prior={name}:uniform" for name in names))
    assert [row["Prior"] for row in table] == ["'=1+1", "'+1", "'-2", "'@SUM(A1)", 'Zoë, "x"']


def test_numbers_stay_numbers():
    (row,) = rows("model=normalmean&n=4&mean=-3e-7&sigma=2e-8&prior=uniform")
    assert (float(row["Mean"]), float(row["Sd"])) == (-3e-7, 1e-8)


def test_the_working_is_a_latex_document():
    text = export.working_tex("A title", [("95% of p_1 & θ", r"\frac{1}{2}")])
    assert "95\\% of p\\_1 \\& $θ$\n\\[\n\\frac{1}{2}\n\\]" in text
    assert text.index(r"\begin{document}") < text.index(r"\frac") < text.index(r"\end{document}")
