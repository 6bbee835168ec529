"""What the pages print where rounding, ties or censoring could make it false."""

import numpy as np
import pytest
from scipy import special, stats

from bayes_ui.controls import walk
from bayes_ui.numerals import from_log, number, plain
from bayes_ui.views import VIEWS
from tests.ui.frames import after, column, mark, numbers, scenario


def frame(page, query):
    return VIEWS[page].draw(scenario(query))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("n=1000&k=900&prior=beta(1,1)&range=0.5,1", "> 0.9999"),
        ("n=100000&k=90000&prior=beta(1,1)&range=0,0.5", "< 1×10⁻³⁰⁰"),
        ("prior=beta(1,1)&range=0,1", "1"),
        ("prior=truncated(beta(1,1),0.5,1)&range=0,0.5", "0"),
        ("prior=pointmass(0.5)&range=0,0.5", "1"),
        ("prior=mixture([pointmass(0.2),pointmass(0.8)],[1,1])&range=0.3,0.7", "0"),
    ],
)
def test_only_a_certainty_reads_as_one(query, expected):
    for page, more in (("compare", ""), ("sequence", "&sequence=estimate")):
        table = frame(page, query + more).tables[0]
        (title,) = [title for title in table.columns if title.startswith("P(")]
        assert column(table, title) == [expected]


def test_no_page_rounds_to_a_certainty():
    query = "n=1000&k=900&prior=beta(1,1)&prior=beta(20,20)"
    assert column(frame("evidence", query).tables[0], "Posterior weight")[0] == "> 0.9999"
    assert frame("imprecise", query).tables[0].rows[2].cells[1:3] == ["> 0.9999"] * 2
    assert frame("predict", f"{query}&between=1,20").tables[0].rows[0].cells[-1] == "> 0.9999"
    assert "about 0%" in frame("jeffreys", "n=100000&k=90000&jeffreys=posteriors").sentences[0]
    assert "50% to 100%" in frame("evidence", "prior=beta(1,1)&prior=pointmass(0)").sentences[0]


def test_rounding_up_adds_no_digit():
    assert [number(value) for value in (9.999999, 0.9999999, -99.999, 9.999)] == [
        "10.00",
        "1.000",
        "−100.0",
        "9.999",
    ]


def test_a_vast_exponent_has_no_false_digits():
    assert plain(from_log(-5e21)) == "10^(-2.171e21)"


def test_a_tie_has_no_winner():
    assert "has the most" not in frame("evidence", "n=0&k=0&evidence=average").sentences[0]
    # One toss is an even bet under every symmetric prior.
    assert "wins" not in frame("evidence", "n=1&k=1&prior=jeffreys&evidence=strength").sentences[0]


def test_more_data_are_not_advised_for_priors_that_never_meet():
    query = "prior=pointmass(0.5)&prior=beta(1,1)&sequence=agreement"
    assert "Try larger" not in frame("sequence", query).sentences[0]


def test_a_mode_that_is_an_atom_says_so():
    table = frame("compare", "n=10&k=7&prior=mixture([pointmass(0.5),beta(1,1)],[1,1])").tables[0]
    assert column(table, "Mode") == ["0.5000 (point mass), 0.7000"]


def test_censored_time_is_no_clash():
    # One event where 6 were expected: 2 P(N ≤ 1) is 3.5%, though a first event so late has a tail of 0.5%.
    query = "model=exponential&events=1&time=60&prior=pointmass(0.1)"
    assert "clash" not in " ".join(frame("compare", query).sentences)
    (cell,) = column(frame("predict", f"{query}&predict=check").tables[0], "Tail probability")
    assert numbers(cell) == pytest.approx([2 * stats.poisson.cdf(1, 6)], rel=1e-3)


def test_an_observed_value_keeps_its_digits():
    query = "model=normalmean&n=10&mean=1000000000.5&sigma=1&prior=normal(1000000000,1)&predict=check"
    assert "observed 1000000000.5 " in frame("predict", query).sentences[0]


@pytest.mark.parametrize("sigma", [6, 30, 100])
def test_the_visible_part_of_a_wide_logit_normal(sigma):
    (plot,) = frame("compare", f"n=0&k=0&prior=logitnormal(0,{sigma})").plots
    x = np.linspace(0.001, 0.999, 500)
    exact = np.minimum(stats.norm.pdf(special.logit(x), 0, sigma) / (x * (1 - x)), plot.y.high)
    drawn = np.minimum(np.interp(x, *mark(plot, "A:")), plot.y.high)
    assert drawn == pytest.approx(exact, abs=0.01 * plot.y.high)


@pytest.mark.parametrize(
    ("query", "id"),
    [
        ("prior=beta(2,5)&form=mean", "A.mean"),
        ("prior=beta(1,1)&form=mode", "A.mode"),
        ("prior=beta(2,5)&form=mode", "A.strength"),
        ("model=poisson&prior=gamma(10,2)&form=mean", "A.mean"),
    ],
)
def test_a_plain_slider_can_reach_its_ends(query, id):
    view = VIEWS["compare"]
    (track,) = [c.spec["track"] for c in walk(view.controls(scenario(query))) if c.spec["id"] == id]
    stops = track.get("stops") or [track["min"], track["max"]]
    first, last = (after(view, query, (id, stop)).priors[0].belief for stop in (stops[0], stops[-1]))
    assert first != last
