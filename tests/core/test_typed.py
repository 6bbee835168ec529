import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.datasets import DATASETS
from bayes_core.models import Binomial, Exponential, Multinomial, NormalSample, Poisson
from bayes_core.typed import parse_sequence, write_sequence

COIN, COUNTS, TIMES, REALS, KINDS = Binomial(), Poisson(), Exponential(), NormalSample(), Multinomial()


@pytest.mark.parametrize(
    ("model", "text", "values"),
    [
        (COIN, "HHTH", [1, 1, 0, 1]),
        (COIN, "hht th\nT", [1, 1, 0, 0, 1, 0]),
        (COIN, "TTT", [0, 0, 0]),
        (COIN, "MFFM", [1, 0, 0, 1]),
        (COIN, "TFT", [1, 0, 1]),
        (COIN, "1 0 1", [1, 0, 1]),
        (COIN, "0110", [0, 1, 1, 0]),
        (COIN, "1.0, 0.0,", [1, 0]),
        (COIN, "yes, No,Y", [1, 0, 1]),
        (COIN, "heads", [1]),
        (COIN, "fail", [0]),
        (COIN, "false", [0]),
        (COIN, "[True, False]", [1, 0]),
        (COIN, "c('win', 'loss')", [1, 0]),
        (COIN, "no show, came, came", [1, 0, 0]),
        (COIN, "+-+", [1, 0, 1]),
        (COUNTS, "3 0 12", [3, 0, 12]),
        (COUNTS, "3,2", [3, 2]),
        (COUNTS, "3,0,12\n4,1,1", [3, 0, 12, 4, 1, 1]),
        (COUNTS, "3/1.5, 4, 0 / 2", [[3, 1.5], [4, 1], [0, 2]]),
        (COUNTS, "3/1,5; 4/2", [[3, 1.5], [4, 2]]),
        (COUNTS, "3\t1.5\n4\t2\n", [[3, 1.5], [4, 2]]),
        (COUNTS, "3, n/a, 4", [3, 4]),
        (TIMES, "3, 2+", [[3, 1], [2, 0]]),
        (TIMES, "3,2+,1e+2", [[3, 1], [2, 0], [100, 1]]),
        (TIMES, "2,5+; 3,1", [[2.5, 0], [3.1, 1]]),
        (TIMES, "3\t1\n2\t0", [[3, 1], [2, 0]]),
        (TIMES, "30\n2.55\n1.25", [30, 2.55, 1.25]),
        (REALS, "2.5; 3.1", [2.5, 3.1]),
        (REALS, "2,5; 3,1", [2.5, 3.1]),
        (REALS, "2,5 3,1", [2.5, 3.1]),
        (REALS, "2,5\n3\n−1,25", [2.5, 3, -1.25]),
        (REALS, "1.5,2.5,-3", [1.5, 2.5, -3]),
        (REALS, "1,2,-3", [1, 2, -3]),
        (REALS, "1 , 2 ,3", [1, 2, 3]),
        (REALS, "1.5,0.25", [1.5, 0.25]),
        (REALS, "850,740,900", [850, 740, 900]),
        (REALS, "1, 2; 3, 4", [1, 2, 3, 4]),
        (TIMES, "3\t1; 2\t0", [[3, 1], [2, 0]]),
        (COIN, "H,T; T,H", [1, 0, 0, 1]),
        (REALS, "1\xa0234,5; 2.000,25", [1234.5, 2000.25]),
        (REALS, "1,234.5\n987.25", [1234.5, 987.25]),
        (REALS, "1.234, 2.345", [1.234, 2.345]),
        (KINDS, "red green Red blue", [2, 1, 2, 0]),
        (KINDS, "round yellow, round green", [1, 0]),
        (KINDS, "ABBCA", [0, 1, 1, 2, 0]),
        (KINDS, "1 6 2", [0, 5, 1]),
        (KINDS, "0 2 2", [0, 2, 2]),
        (KINDS, "2 2", [1, 1]),
        (Multinomial.example().data, "scissors, ROCK", [2, 0]),
    ],
)
def test_reads(model, text, values):
    assert parse_sequence(text, model).values.tolist() == values


@pytest.mark.parametrize(
    ("model", "text", "message"),
    [
        (COIN, " ", "at least one"),
        (COIN, "HHTX", "Value 4: “X”"),
        (COIN, "1, 0, 10", "Value 3: “10”"),
        (COIN, "HTX", "Value 3: “X”"),
        (COIN, "7/10", "not a sequence"),
        (COIN, "hello", "not a sequence"),
        (COIN, "7 10", "Value 1: “7”"),
        (COIN, "maybe, yes, no", "Value 1: “maybe”"),
        (COIN, "cat dog cow cat dog", "Value 3: “cow”"),
        (COIN, "NA, NA", "every value is missing"),
        (COUNTS, "3 -1", "Value 2: “-1”"),
        (COUNTS, "3 1.5", "whole number"),
        (COUNTS, "3/0", "Exposure"),
        (COUNTS, "1,000", "one number or several"),
        (COUNTS, "3 1.5\n4 2", "one observation or two"),
        (TIMES, "3,1\n2,0", "one number or several"),
        (TIMES, "3 + 2", "straight after"),
        (REALS, "2,5", "one number or several"),
        (REALS, "1,2, 3,4", "one number or several"),
        (REALS, "1,234; 2,345", "Choose the decimal mark"),
        (REALS, "2,5; 3.1", "Value 2: “3.1”"),
        (REALS, "1 2+", "Value 2: “2\\+” is not a number"),
        (REALS, "1 inf", "Value 2: “inf”"),
        (REALS, "100 200; 300", "one number or several"),
        (TIMES, "3,1; 2,0", "event flag"),
        (REALS, "1_0", "not a number"),
        (REALS, "1\t2.5\n2\t3.5", "This is a table"),
        (REALS, "1 " * 150_000, "Upload"),
        (KINDS, " ".join(f"c{i}" for i in range(21)), "21 different labels"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refuses(model, text, message):
    with pytest.raises(ValueError, match=message):
        parse_sequence(text, model)


def test_says_what_it_read():
    reading = parse_sequence("cat, dog, , NA, cat", COIN, swap=True)
    assert reading.values.tolist() == [1, 0, 1]
    assert reading.notes == (
        "Skipped 2 missing values (values 3, 4).",
        "“cat” counts as a success and “dog” counts as a failure.",
    )


def test_choices_settle_doubts():
    assert parse_sequence("1,234; 2", REALS, decimal=",").values.tolist() == [1.234, 2]
    assert parse_sequence("1,234; 2", REALS, decimal=".").values.tolist() == [1234, 2]
    assert parse_sequence("a c", KINDS, categories=["C", "B", "A"]).values.tolist() == [2, 0]
    with pytest.raises(ValueError, match="Value 2: “d”"):
        parse_sequence("a d", KINDS, categories=["C", "B", "A"])


SAMPLES = [
    (COIN, st.integers(0, 1)),
    (COUNTS, st.tuples(st.integers(0, 10**9), st.just(1.0) | st.floats(1e-9, 1e9))),
    (TIMES, st.tuples(st.floats(0, 1e12), st.integers(0, 1))),
    (REALS, st.floats(-1e11, 1e11)),
    (Multinomial((0,) * 12), st.integers(0, 11)),
]


@pytest.mark.parametrize(("model", "rows"), SAMPLES)
@given(st.data())
def test_a_link_loses_nothing(model, rows, data):
    values = np.array(data.draw(st.lists(rows, min_size=1, max_size=8)), float)
    again = parse_sequence(write_sequence(values, model), model).values
    if again.ndim < values.ndim:
        again = np.column_stack([again, np.ones(len(again))])
    assert again.tolist() == values.tolist()


@pytest.mark.parametrize("model", [COIN, COUNTS, TIMES, REALS, KINDS])
@given(st.text('012HTe+*-/.,; \t\n"[]{}²٣a', max_size=12))
def test_any_text_is_read_or_explained(model, text):
    try:
        values = parse_sequence(text, model).values
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert len(values) and np.isfinite(values).all()


def test_classic_totals_match_their_sources():
    assert DATASETS["horsekicks"].data.mle() == 0.61
    assert DATASETS["gehan-treated"].data == Exponential(9, 359)
    assert DATASETS["gehan-control"].data == Exponential(21, 182)
    light = DATASETS["michelson"].data
    assert (light.n, light.mean, light.sd) == pytest.approx((100, 852.4, 79.01055))
    assert DATASETS["michelson-1"].data.mean == pytest.approx(909)
    assert DATASETS["mendel"].data.amount == 556
    assert DATASETS["laplace"].data.n == 493_472
