import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayes_core as bc
from bayes_ui import link
from bayes_ui.numerals import bracket, from_log, percent, typed
from tests.ui.frames import scenario
from tests.ui.strategies import messy_links


def test_typed_links():
    read = scenario("n=10&k=7&prior=beta(1,1)&prior=jeffreys&prior=A: sceptic:Beta( 5, b=5 )")
    assert read.data == bc.Binomial(10, 7)
    assert [(p.label, p.belief) for p in read.priors] == [
        ("Beta(1, 1)", bc.Beta(1, 1)),
        ("Jeffreys", bc.Beta(0.5, 0.5)),
        ("A: sceptic", bc.Beta(5, 5)),
    ]
    assert scenario("model=poisson&total=0&exposure=0").data == bc.Poisson(0, 0)
    assert scenario("k=3&n=5").data == bc.Binomial(5, 3)
    assert scenario("n=5").data == bc.Binomial(5, 5)


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("k=21", "cannot exceed n"),
        ("k=-1", "Successes k"),
        ("k=nan", "Successes k"),
        ("k=2.5", "whole number"),
        ("k=<b>", "must be a number"),
        ("colour=red", "no such key"),
        ("n=3", "more than once"),
        ("model=dice", "binomial"),
        ("mass=2", "Mass"),
        ("range=0.6,0.4", "lower end"),
        ("weights=1,2", "one weight"),
        ("prior=beta(1e14,1)", "between"),
        ("prior=beta(1)", "(a, b)"),
        ("prior=beta(1,1", "missing"),
        ("prior=gamma(1,1)", "does not fit"),
        ("prior=pointmass(2)", "between 0 and 1"),
        ("prior=beta(mean=0.5,sd=0.9)", "0.5"),
        ("prior=__import__('os')", "neither"),
        ("prior=[[[[[[[[1]]]]]]]]", "nested"),
    ],
)
def test_a_bad_field_is_named_and_costs_nothing_else(field, cause):
    read, (message,) = link.read(f"n=20&prior=beta(2,3)&{field}&interval=hdi")
    assert field in message and cause in message
    assert link.write(read) == "n=20&k=7&prior=beta(2,3)&interval=hdi"


def test_limits():
    read, messages = link.read("&".join(["prior=uniform"] * 9))
    assert len(read.priors) == 8 and "at most 8" in messages[0]
    assert "at most 24,000" in link.read("n=" + "1" * 30_000)[1][0]


@settings(max_examples=8 * settings().max_examples)
@given(messy_links() | st.text())
def test_any_text_gives_a_scenario_that_survives_its_link(query):
    read, _ = link.read(query)
    again = scenario(link.write(read))
    assert (again.data, again.priors, again.options) == (read.data, read.priors, read.options)


def test_numerals():
    assert from_log(818.362161) == "2.571×10³⁵⁵"
    assert from_log(-818.362161) == "3.889×10⁻³⁵⁶"
    assert bracket(1e9 - 0.25, 1e9 + 0.25) == "[999999999.7500, 1000000000.2500]"
    assert [percent(share) for share in (0.95, 0.99999, 1, 2e-12)] == ["95%", "99.999%", "100%", "2×10⁻¹⁰%"]


def test_typed_numbers():
    assert [typed(text) for text in ("1/4", " 25% ", "2.5×10⁻¹", "−1e3")] == [0.25, 0.25, 0.25, -1000]
    for ambiguous in ("1,000", "0,5", "1/0", ""):
        with pytest.raises(ValueError, match="Write it like"):
            typed(ambiguous)
