"""The prediction page: its numbers, its drawn curves, and every tab under every model."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from bayes_ui.views.predict import VIEW
from tests.ui import test_every_view as every
from tests.ui.cases import LINKS
from tests.ui.frames import after, column, mark, numbers, scenario

FLAT = "n=10&k=7&prior=beta(1,1)"
EXTREMES = [
    "n=10&k=7&prior=pointmass(0.7)&prior=beta(1e13,1)",
    "model=poisson&total=1e12&exposure=1e-12&prior=gamma(0.001,1e-15)&prior=pointmass(0)",
    "model=poisson&total=0&exposure=1e12&prior=gamma(0.001,1e18)",
    "model=exponential&events=0&time=1&prior=gamma(0.001,0.001)&prior=pointmass(0)",
    "model=exponential&events=0&time=1&prior=pointmass(0)",
    "model=normalsample&n=2&mean=0&sd=1e-12&prior=normalinversegamma(0,1e-12,0.001,1e30)&component=2",
    "model=normalsample&n=2&mean=0&sd=1&prior=normalinversegamma(0,1,0.001,1)",
]


def frame(query):
    return VIEW.draw(scenario(query))


@pytest.mark.parametrize(
    "options",
    ["future=1", "future=1e12&per=1", "predict=prior&between=1,2", "predict=check&per=1", "predict=check"],
)
@pytest.mark.parametrize("query", [*LINKS, *EXTREMES])
def test_every_tab_holds_for_every_model_and_prior(query, options):
    every.test_frames_are_finite_and_the_working_is_there(VIEW, f"{query}&{options}")
    every.test_the_script_prints_numbers_that_the_tables_show(VIEW, f"{query}&{options}")


def test_the_figure_from_jasp():
    assert column(frame("n=0&k=0&prior=beta(60,44)&future=10").tables[0], "Sd") == ["1.628"]


def test_the_posterior_and_the_plug_in_are_drawn_and_tabulated():
    drawn, law, plug_in = frame(f"{FLAT}&between=10,15"), stats.betabinom(20, 8, 4), stats.binom(20, 0.7)
    x, y = mark(drawn.plots[0], "A:")
    assert x.tolist() == [*range(21)] and y == approx(law.pmf(x))
    assert mark(drawn.plots[0], "plug-in")[1][1::4] == approx(plug_in.pmf(x), rel=1e-6)
    assert np.ptp(mark(drawn.plots[0], "95% interval")[0]) == approx(law.ppf(0.975) - law.ppf(0.025) + 0.6)
    for row, each in zip(drawn.tables[0].rows, (law, plug_in), strict=True):
        expected = [each.mean(), each.std(), *each.interval(0.95), each.cdf(15) - each.cdf(9)]
        assert numbers(" ".join(row.cells[1:])) == approx(expected, rel=5e-4)
    assert f"10 to 18, which A gives only {law.cdf(18) - law.cdf(9):.1%}" in drawn.sentences[0]


def test_a_million_trials_as_proportions_follow_the_posterior():
    drawn = frame(f"{FLAT}&future=1e6&per=1")
    x, y = mark(drawn.plots[0], "A:")
    assert y * 1e6 == approx(stats.beta.pdf(x, 8, 4), abs=1e-3) and len(x) < 150
    assert column(drawn.tables[0], "95% interval")[0] == "[0.3903, 0.8907]"
    assert y.max() > 0.15 * drawn.plots[0].y.high  # the plug-in's spike does not flatten it


def test_a_range_keeps_its_probability_as_a_proportion():
    counts = f"{FLAT}&future=100&between=7,57"  # 0.07 × 100 and 0.57 × 100 each miss the whole number
    shares = after(VIEW, counts, ("per", 1))
    expected = f"{stats.betabinom(100, 8, 4).pmf(range(7, 58)).sum():.4f}"
    assert column(VIEW.draw(shares).tables[0], "P(0.07 to 0.57)")[0] == expected
    assert column(frame(counts).tables[0], "P(7 to 57)")[0] == expected


def test_the_observed_value_stands_on_the_prior_predictive():
    drawn = frame("n=10&k=7&prior=beta(2,5)&predict=check")
    assert mark(drawn.plots[0], "A:")[1] == approx(stats.betabinom.pmf(range(11), 10, 2, 5))
    assert ["observed 7"] in [trace.get("text") for trace in drawn.plots[0].traces]
    assert column(drawn.tables[0], "Tail probability") == [f"{2 * stats.betabinom.sf(6, 10, 2, 5):.4f}"]


def test_an_average_lifetime_has_the_density_of_an_average():
    x, y = mark(frame("model=exponential&events=6&time=20&prior=gamma(1,2)&future=4&per=1").plots[0], "A:")
    assert y == approx(stats.betaprime.pdf(x, 4, 7, scale=22 / 4), rel=1e-4)


def test_what_cannot_predict_says_why():
    assert "improper" in frame("model=poisson&prior=jeffreys&predict=prior").sentences[0]
    assert "cannot happen" in frame("n=3&k=1&prior=pointmass(0)").sentences[0]
    assert "no MLE" in frame("n=0&k=0").sentences[0]


@pytest.mark.parametrize(
    ("query", "title", "height"),
    [
        ("n=10&k=7&prior=beta(5,5)", "Probability of the data", stats.betabinom.pmf(7, 10, 5, 5)),
        ("n=10&k=7&prior=beta(1,1)&per=1", "Probability of the data", 1 / 11),
        (
            "model=normalmean&n=4&mean=1&sigma=2&prior=normal(0,1)",
            "Density of the data",
            stats.norm.pdf(1, 0, 2**0.5),
        ),
        ("model=exponential&events=2&time=1&prior=gamma(1,1)", "Probability of this value", 1 / 8),
    ],
)
def test_the_check_gives_the_height_at_the_observed_value(query, title, height):
    table = VIEW.draw(scenario(f"{query}&predict=check")).tables[0]
    assert float(column(table, title)[0]) == pytest.approx(height, rel=1e-3)
