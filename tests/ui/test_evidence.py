"""The evidence page: its numbers, its drawn curves, and every tab under every model."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bayes_ui.views.evidence import VIEW
from tests.ui import test_every_view as every
from tests.ui.cases import LINKS
from tests.ui.frames import after, column, mark, numbers, scenario, values

FAIR = "prior=beta(1,1)&prior=pointmass(0.5)"
EXTREMES = [
    "n=5&k=2&prior=pointmass(0)&prior=pointmass(1)",
    "n=5&k=2&prior=pointmass(0)&prior=beta(1,1)&prior=beta(2,2)&weights=1,0,1",
    "n=5&k=2&prior=beta(1,1)&prior=beta(2,2)&weights=0,0",
    "n=5&k=2&prior=beta(1,1)&prior=beta(2,2)&weights=0,1",
    "model=poisson&total=3&exposure=1&prior=truncated(gamma(0.5,0),0,4)&prior=gamma(0.001,1e-15)",
    "model=normalsample&n=0&prior=normalinversegamma(0,1,0.001,1)&component=2",
]


def frame(query):
    return VIEW.draw(scenario(query))


def lines(plot):
    return [(values(t["x"]), values(t["y"])) for t in plot.traces if t["mode"] == "lines"]


@pytest.mark.parametrize(
    "options",
    [
        "against=rest&bf=01",
        "against=A&bf=log",
        "evidence=average&future=1e9",
        "evidence=null",
        "evidence=null&null=0&support=3",
        "evidence=strength",
    ],
)
@pytest.mark.parametrize("query", [*LINKS, *EXTREMES])
def test_every_tab_holds_for_every_model_and_prior(query, options):
    every.test_frames_are_finite_and_the_working_is_there(VIEW, f"{query}&{options}")
    every.test_the_script_prints_numbers_that_the_tables_show(VIEW, f"{query}&{options}")


@pytest.mark.parametrize(
    ("query", "title", "expected"),
    [
        ("n=60&k=20", "BF₁₀", "4.509"),  # from JASP's tests of Learn Bayes
        ("n=60&k=20&bf=01", "BF₀₁", "0.2218"),
        ("n=10000&k=7000", "BF₁₀", "2.571×10³⁵⁵"),
        ("n=1e12&k=5e11&bf=log", "ln BF₁₀", "−13.59"),
        ("n=0&k=0", "BF₁₀", "1.000"),
    ],
)
def test_a_flat_prior_against_a_fair_coin_on_three_tabs(query, title, expected):
    assert column(frame(f"{query}&{FAIR}&against=B").tables[0], f"{title} against prior B")[0] == expected
    assert column(frame(f"{query}&{FAIR}&evidence=null").tables[0], title)[0] == expected
    assert column(frame(f"{query}&{FAIR}&evidence=strength").tables[0], "×1")[-1] == expected


def test_the_arrow_runs_from_prior_to_posterior_log_odds():
    drawn = VIEW.draw(after(VIEW, f"n=60&k=20&{FAIR}", ("weight.1", 3)))
    assert lines(drawn.plots[0])[1][0] == approx([math.log(1 / 3), math.log(4.50883913 / 3)])
    assert column(drawn.tables[0], "Prior weight") == ["0.2500", "0.7500"]
    assert column(drawn.tables[0], "Posterior weight")[0] == f"{4.50883913 / 7.50883913:.4f}"
    assert "4.51 times as probable under prior A as under prior B" in drawn.sentences[0]


def test_two_camps_average_by_their_posterior_weights():
    drawn = frame("n=10&k=7&prior=beta(6,14)&prior=beta(14,6)&evidence=average")
    x, y = mark(drawn.plots[0], "average")
    assert y == approx(0.092697 * stats.beta.pdf(x, 13, 17) + 0.907303 * stats.beta.pdf(x, 21, 9), abs=1e-4)
    assert column(drawn.tables[0], "Mean") == ["0.6753", "13.51"]


def test_the_dots_and_the_support_interval():
    drawn = frame("n=10&k=7&prior=beta(2,2)&evidence=null&null=0.4&support=2")
    dots = [values(trace["y"])[0] for trace in drawn.plots[0].traces if trace["mode"] == "markers"]
    assert dots == approx(stats.beta.pdf(0.4, [2, 9], [2, 5]))
    ends = numbers(column(drawn.tables[0], "Support interval")[0])
    assert stats.beta.pdf(ends, 9, 5) / stats.beta.pdf(ends, 2, 2) == approx([2, 2], rel=1e-3)


def test_the_strength_curve():
    multiple, log = lines(frame("n=60&k=20&prior=beta(1,3)&evidence=strength").plots[0])[1]
    assert log == approx(
        np.log(stats.betabinom.pmf(20, 60, multiple, 3 * multiple) / stats.binom.pmf(20, 60, 0.5)), abs=1e-5
    )


@pytest.mark.parametrize("tab", ["odds", "average", "null", "strength"])
def test_an_improper_prior_has_no_evidence(tab):
    drawn = frame(f"model=poisson&prior=jeffreys&prior=gamma(1,1)&prior=gamma(9,3)&evidence={tab}")
    assert "infinite area" in " ".join(drawn.sentences)


def test_a_weight_near_one_is_not_called_certain():
    assert "from 50% to over 99.99%" in frame(f"n=10000&k=7000&{FAIR}").sentences[0]
