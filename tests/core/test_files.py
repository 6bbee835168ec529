import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pytest

from bayes_core.io import MAX_BYTES, MAX_ROWS, Table, read_observations
from bayes_core.models import Binomial, Exponential, Multinomial, NormalSample, Poisson

COIN, COUNTS, TIMES, REALS, KINDS = Binomial(), Poisson(), Exponential(), NormalSample(), Multinomial()


@pytest.fixture
def read(tmp_path):
    def read(content, model, column=None):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_observations(path, model, column).tolist()

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "x\n1.5\n-2\n1234.25\n",
        "1.5\n-2\n1234.25",
        "x,\n1.5,\n-2,\n1234.25,\n,\n",
        ",Values\nname,x\na,1.5\nb,-2\nc,1234.25",
        "x\r1.5\r-2\r1234.25\r",
        "x\n1,5\n-2\n1234,25\n",
        "1,5\n-2\n1234,25\n",
        "Height, in cm\n\nx\n1,5\n-2\n1234,25\n",
        'x\n"1,5"\n-2\n"1.234,25"\n',
        'x\n1.5\n−2\n"1,234.25"\n',
        "id;x\r\n7;1,5\r\n8;-2\r\n9;1\xa0234,25\r\n;\r\n",
        "sep=;\nname;x\na, b;1,5\nc, d;-2\ne;1234,25\n",
        "name\t X \na\t 1.5 \n\t\nb\t-2\n   \nc\t1234.25\n",
        "My measurements\nx\n1.5\nNA\n-2\n\n1234.25\nn/A",
        "My measurements,\nname,x\na,1.5\nb,-2\nc,1234.25\n",
        "Exported:,today\nRows:,3\n\nid,x\n1,1.5\n2,-2\n3,1234.25\n",
        ",x\n0,1.5\n4,-2\n9,1234.25\n",
        ",0\n0,1.5\n1,-2\n2,1234.25\n",
        '"x","y"\n"1",1.5,a\n"2",-2,b\n"3",1234.25,c\n',
        "0,1.5\n1,-2\n2,1234.25\n",
        "2024-01-01,1.5\n2024-01-02,-2\n2024-01-03,1234.25\n",
        'note,x,\n"two\nlines",1.5,\nb,-2,\nc,1234.25,\n',
        "name,x\na,1.5\nb,-2\nc,1234.25\n\nTotal,1233.75\nMean:,411.25\n",
        *("Größe\n1,5\n-2\n1234,25\n".encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        workbook(
            Empty=[],
            Cover=[["About this workbook"]],
            Data=[["Title"], [], [None, "name", "x"], *([None, "a", x] for x in (1.5, -2, 1234.25))],
        ),
        workbook(Data=[[1.5], ["-2"], ["#N/A"], [1234.25]]),
    ],
    ids=lambda content: repr(content[:24]),
)
def test_forms_of_one_column(read, content):
    assert read(content, REALS) == [1.5, -2, 1234.25]


@pytest.mark.parametrize(
    "content",
    [
        "1\n0\n0",
        "y\n1.0\n0.0\n0.0",
        "success\nTRUE\nfalse\n False ",
        "heads\ntails\ntails",
        "heads\nH\nT\nT",
        "day,ok\nMon,1\nTue,0\nWed,0\n" + "".join(f"d{i},\n" for i in range(9)) + "Total,7",
        "Yes\nno\nNO",
        "Tosses of my coin\nresult\nH\nT\nT",
        "pet\ndog\ncat\ncat",
        "name,age,passed\nAnn,31,y\nBo,45,n\nCy,27,n",
        "n;ok\n1;1,0\n2;0,0\n3;0,0",
        workbook(Data=[["ok"], [True], [False], [False]]),
    ],
    ids=lambda content: repr(content[:24]),
)
def test_forms_of_yes_and_no(read, content):
    assert read(content, COIN) == [1, 0, 0]


def test_other_kinds_of_column(read):
    assert read("count,Exposure\n3,1.5\n4,\n0,2", COUNTS) == [[3, 1.5], [0, 2]]
    assert read("event,time\nyes,3\nno,2", TIMES) == [[3, 1], [2, 0]]
    assert read("time,censored\n3,0\n2,1", TIMES) == [[3, 1], [2, 0]]
    assert read("x\n" + "1\n0\n" * 300, COIN) == [1, 0] * 300
    assert read("time\n3\n2+", TIMES) == [[3, 1], [2, 0]]
    assert read("colour\nred\nNone\nblue\nRed", KINDS) == [2, 1, 0, 2]
    assert read("rock\nscissors\nrock", Multinomial.example().data) == [0, 2, 0]
    assert read("a;Größe\n1;2\n3;4".encode("cp1252"), COUNTS, " größe") == [2, 4]


@pytest.mark.parametrize(
    ("content", "model", "message"),
    [
        ("", REALS, "no rows"),
        ("name,passed\n", COIN, "no rows"),
        (workbook(Data=[["2,5"], [1.234]]), REALS, "Row 2"),
        ("x\n", REALS, "no rows"),
        ("Title\n\nx\n1\n\n2\nabc\n", REALS, "Row 7 of “x”: “abc” is not a number"),
        ("x\noops\n1\n2", REALS, "Row 2 of “x”: “oops”"),
        ("id,x\n1,oops\n2,1\n3,2", REALS, "Row 2 of “x”: “oops”"),
        ("{x}\n1\ninf", REALS, "Row 3 of “{x}”: “inf”"),
        ("x\n" + "1\n" * 500 + "TRUE", REALS, "Row 502 of “x”: “TRUE”"),
        ("x\n3\n-1", COUNTS, "Row 3 of “x”: “-1”"),
        ("x\nyes\nmaybe\nno\nyes", COIN, "Row 3 of “x”: “maybe”"),
        ("x\n1\n2\n2\n0", COIN, "Row 3 of “x”: “2”"),
        ("a,b\n1.5,2\n3,4", REALS, "Choose a column: “a”, “b”"),
        ("name,x\na,1\nb,2,5\nc,3", REALS, "Row 3 has more cells"),
        ('name,x\na,1\n"b,2\nc,3', REALS, "quotation mark"),
        ("1,75\n1,82\n", REALS, "one number or two"),
        ("name;x\na;1.000\nb;250", COUNTS, "Row 2 of “x”: “1.000” may hold"),
        ("name;x\n" + "a;1.000\n" * 9, COUNTS, "Row 2 of “x”: “1.000” may hold"),
        ('name,x\na,"1,000"\nb,250', REALS, "Choose the decimal mark"),
        ("x\na\nb\nc\nd\nd", KINDS, "3 categories, but the file has 4"),
        ("x\nrock\npaper\nscisors\nrock", Multinomial.example().data, "Row 4 of “x”: “scisors”"),
        (workbook(Data=[["x"], [1], ["#DIV/0!"]]), REALS, "Row 3 of “x”: “#DIV/0!”"),
        (workbook(Data=[[1]])[:300], REALS, "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(200), REALS, "not a CSV"),
        (",".join(["1"] * 2000), REALS, "1,000 columns"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_messages(read, content, model, message):
    with pytest.raises(ValueError, match=message):
        read(content, model)


def test_report_and_choices():
    table = Table(b"Pets\nname;kind;kg\nA;cat;1.234\nB;;2\nC;dog;3\n")
    assert table.columns == ("name", "kind", "kg")
    reading = table.read(COIN, "kind", swap=True)
    assert (reading.values.tolist(), reading.skipped, reading.labels) == ([1, 0], 1, ("dog", "cat"))
    assert "Skipped 1 missing value (row 4)." in reading.notes
    assert Table(b"a;kg\nA;1.234", decimal=",").read(REALS, "kg").values.tolist() == [1234]
    assert Table(b"1,75\n1,5", decimal=",").read(REALS, "Column 1").values.tolist() == [1.75, 1.5]
    assert Table(b"2024\n1\n2", header=1).read(REALS, "2024").values.tolist() == [1, 2]
    assert Table(b"a\nb\nb", header=0).read(KINDS, "Column 1").values.tolist() == [0, 1, 1]
    assert Table(workbook(A=[[1]], B=[[2]]), sheet="B").read(REALS, "Column 1").values.tolist() == [2]


def test_a_large_offset_keeps_its_variance(read):
    values = 1e9 + np.random.default_rng(0).normal(0, 1e-3, 1000)
    found = read("\n".join(map(repr, values.tolist())), REALS)
    assert REALS.observe(found).sd == pytest.approx(np.std(values - 1e9, ddof=1), rel=1e-6)


def repacked(content, name, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w", 8) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if name in member else old.read(member))
    return file.getvalue()


def test_limits():
    small = workbook(Data=[["word"]] * 2000)
    inline = b't="inlineStr"><is><t>word</t></is>'
    shared = repacked(small, "sheet1", lambda xml: xml.replace(inline, b't="s"><v>0</v>'))
    for content, message in [
        (bytes(MAX_BYTES + 1), "larger than 50 MB"),
        (b"1\n" * (MAX_ROWS + 1), "more than 5,000,000 rows"),
        (repacked(small, "sheet1", lambda xml: xml + b" " * MAX_BYTES), "Once unpacked"),
        (repacked(shared, "styles", lambda xml: xml + b"<si><t>" + b"w" * 30_000), "Once unpacked"),
        (repacked(small, "sheet1", lambda xml: xml.replace(b'r="A2000"', b'r="XFD2000"')), "column XFD"),
    ]:
        with pytest.raises(ValueError, match=message):
            Table(content)
    assert Table(b"x\n" + b"1\n" * MAX_ROWS).columns == ("x",)


def test_pandas_is_loaded_only_for_files():
    code = "import sys, bayes_core.typed, bayes_core.datasets; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
