"""The information page: its numbers, its drawn curves, and every tab on every kind of link."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import bayes_core as bc
from bayes_ui import link, render
from bayes_ui.controls import walk
from bayes_ui.views.information import TAB, VIEW
from tests.ui import test_every_view as every
from tests.ui.cases import LINKS
from tests.ui.frames import after, check, column, mark, numbers, scenario, values

EDGES = [
    "n=1e12&k=999999999999",
    "n=1&k=1&prior=mixture([pointmass(0),pointmass(1)],[1,1])",
    "model=poisson&total=1&exposure=1e12",
    "model=poisson&total=1e12&exposure=1e-12&prior=gamma(1,2)&imagined=2",
    "model=normalsample&n=2&mean=1e6&sd=0.001&component=2",
    "model=multinomial&counts=1e12,1,1e11",
    "model=multinomial&counts=0,3,4&component=2",
]


def with_tabs(queries):
    return [f"{query}&information={tab}" for query in queries for tab in TAB.choices(scenario(query).data)]


def frame(query):
    return VIEW.draw(scenario(query))


def cells(query, row):
    (table,) = frame(query).tables
    (found,) = [each.cells for each in table.rows if each.cells[0] == row]
    return dict(zip(table.columns, found, strict=True))


def area(x, y):
    return abs(np.nansum(np.diff(x) * (y[1:] + y[:-1]))) / 2


def curve(plot, colour):
    (trace,) = [each for each in plot.traces if each.get("line", {}).get("color") == colour]
    return values(trace["x"]), values(trace["y"])


@pytest.mark.parametrize("query", with_tabs([*LINKS, *EDGES]))
def test_every_tab_draws_and_its_script_agrees(query):
    check(VIEW, scenario(query))
    assert all(caption and formula for caption, formula in VIEW.working(scenario(query)))
    every.test_the_script_prints_numbers_that_the_tables_show(VIEW, query)


@pytest.mark.parametrize("query", with_tabs(LINKS[:6]))
def test_the_pages_own_sliders_can_go_to_their_ends(query):
    own = next(c for c in VIEW.controls(scenario(query)) if c.spec["id"] == "suppose")
    for control in walk(own.children):
        for value in every.extremes(control.spec):
            check(VIEW, after(VIEW, query, (control.spec["id"], value)))


def test_it_opens_on_the_divergence_of_a_fair_coin_from_seven_in_ten():
    found = cells("", "Candidate")
    assert [found[title] for title in ("p", "KL divergence", "Cross-entropy", "Entropy")] == [
        *("0.5", "0.08228", "0.6931", "0.6109")
    ]
    assert cells("", "MLE")["Fisher information"] == "4.762"
    bowl, likelihood = frame("").plots
    x, y = mark(bowl, "cross-entropy")
    assert y[20:-20] == approx((-0.7 * np.log(x[20:-20]) - 0.3 * np.log1p(-x[20:-20])), rel=1e-5)
    x, y = mark(bowl, "its parabola")
    assert y == approx((x - 0.7) ** 2 / 0.42, abs=1e-6)
    x, y = curve(likelihood, "#8C6BDB")
    assert y == approx((x / 0.7) ** 7 * ((1 - x) / 0.3) ** 3, abs=1e-5)


def test_contours_of_the_divergence_lie_at_their_levels():
    data = bc.NormalSample(10, 2.5, 2)
    x, y = mark(frame("model=normalsample&n=10&mean=2.5&sd=2").plots[0], "KL")
    heights = data.kl(data.mle(), np.column_stack((x, y))[np.isfinite(x)])
    assert np.abs(heights[:, None] / [0.02, 0.1, 0.3] - 1).min(axis=1).max() < 0.03


def test_on_the_edge_there_is_no_parabola():
    edge = frame("n=10&k=0")
    assert not any("parabola" in trace["name"] for trace in edge.plots[0].traces)
    assert column(edge.tables[0], "Parabola") == ["–", "–"] and "No parabola" in edge.sentences[1]


@pytest.mark.parametrize("model", bc.MODELS)
@pytest.mark.parametrize("size", [30, 10**4, 10**12])
def test_the_exact_law_is_drawn_with_area_one(model, size):
    for plot in frame(f"model={model}&information=sampling&imagined={size}").plots[-2:]:
        assert area(*mark(plot, "exact")) == approx(1, abs=0.012)


def test_the_sampling_table_of_a_coin():
    query = "information=sampling&imagined=20&supposed=0.1"
    exact = cells(query, "p̂, exact")
    assert (exact["Mean"], exact["Sd"], exact["Below the range"]) == ("0.1000", "0.06708", "0")
    assert float(exact["Above the range"]) == approx(stats.binom.sf(4, 20, 0.1), abs=1e-5)
    assert cells(query, "2 arcsin √p̂, normal")["Sd"] == "0.2236"


def test_the_outer_contour_of_a_normal_samples_mle_holds_95_percent():
    x, y = curve(frame("model=normalsample&information=sampling&imagined=5&supposed=1,2").plots[0], "#8C6BDB")
    start = np.flatnonzero(np.isnan(x))[0] + 1
    x, y = x[start:], y[start:]
    # Both coordinates are independent, so in their CDFs probability is area.
    assert area(stats.norm.cdf(x, 1, 2 / 5**0.5), stats.chi.cdf(y, 4, scale=2 / 5**0.5)) == approx(
        0.95, abs=0.004
    )


def test_the_distance_from_the_normal_limit_against_quadrature():
    x = np.linspace(0, 1.4, 140_001)
    expected = np.trapezoid(abs(stats.beta.pdf(x, 72, 35) - stats.norm.pdf(x, 0.7, math.sqrt(0.0021))), x) / 2
    query = "information=posteriors&n=10&k=7&prior=beta(2,5)&imagined=100"
    assert float(cells(query, "Beta(2, 5)")["Distance from normal"]) == approx(expected, abs=1e-4)
    assert np.interp(100, *curve(frame(query).plots[1], "#1F83C4")) == approx(expected, abs=1e-4)


def test_at_no_successes_the_distance_levels_off():
    edge = frame("information=posteriors&n=10&k=0&prior=uniform")
    assert curve(edge.plots[1], "#1F83C4")[1][-3:] == approx(0.3192, abs=0.001)  # as for e⁻ˣ
    assert "on the edge" in edge.sentences[0]


@pytest.mark.parametrize(
    ("prior", "reason"),
    [
        ("beta(5,5)", "forgotten"),
        ("truncated(beta(1,1),0,0.5)", "no density"),
        ("truncated(beta(1,1),0.7,1)", "cut off"),
        ("mixture([truncated(beta(1,1),0.7,1),beta(1,1)],[1,1])", "cut off"),
        ("mixture([pointmass(0.7),beta(1,1)],[1,1])", "point mass"),
    ],
)
def test_the_sentence_says_whether_the_gap_closes(prior, reason):
    found = frame(f"information=posteriors&n=10&k=7&prior={prior}&imagined=1e8")
    (distance,) = numbers(column(found.tables[0], "Distance from normal")[1])
    assert reason in found.sentences[1] and (distance < 0.001) == (reason == "forgotten")


def test_coverage_in_the_table_and_on_the_curves():
    query = "information=coverage&imagined=20&supposed=0.1&prior=jeffreys"
    found = cells(query, "Coverage")
    assert (found["Wald"], found["Jeffreys"], found["Prior A"]) == ("0.8760", "0.9568", "0.9568")
    wald, credible = frame(query).plots
    assert np.interp(0.1, *curve(wald, "#8C6BDB")) == approx(0.876037, abs=1e-5)
    assert np.interp(0.1, *curve(credible, "#1F83C4")) == approx(0.956826, abs=1e-5)


def test_wald_is_said_to_collapse():
    query = "information=coverage&n=10&k=0"
    assert [*cells(query, "Your data: to").values()][1:5] == ["collapses", "0.2775", "0.3085", "0.2172"]
    assert "collapses to the point 0" in frame(query).sentences[1]
    assert "lower ends: Wilson 0.7225" in frame("information=coverage&n=10&k=10").sentences[1]


def test_a_category_is_covered_like_a_coin():
    shared = "&information=coverage&imagined=30"
    die = cells(
        f"model=multinomial&prior=dirichlet(1,2,3)&supposed=0.5,0.2,0.3&component=2{shared}", "Coverage"
    )
    assert die == cells(f"prior=beta(2,4)&supposed=0.2{shared}", "Coverage")


def test_costly_priors_are_followed_only_when_selected():
    parts = ",".join(f"truncated(beta({i},2),0.1,1)" for i in range(1, 14))
    found = frame(f"information=coverage&prior=uniform&prior=mixture([{parts}],[{','.join('1' * 13)}])")
    assert found.tables[0].columns[-1] == "Prior A" and "only the selected" in found.sentences[-1]


@pytest.mark.parametrize(
    "query",
    with_tabs(
        ["model=normalmean&n=1e12&mean=1e12&sigma=1", "model=normalsample&n=1e12&mean=1e12&sd=1&component=2"]
    ),
)
def test_an_error_too_small_for_floats_is_refused_in_a_sentence(query):
    assert "resolve" in frame(query).sentences[0] and VIEW.working(scenario(query))


def test_moving_one_true_probability_keeps_the_ratio_of_the_others():
    moved = after(VIEW, "model=multinomial&counts=11,6,3&information=sampling", ("supposed.0", 0.1))
    assert moved.options["supposed"] == (0.1, 0.6, 0.3)


@pytest.mark.parametrize(
    "query",
    [
        "supposed=1.5",
        "model=normalsample&probe=1",
        "model=normalsample&supposed=1,0",
        "model=normalsample&imagined=1",
        "model=multinomial&supposed=0,0,0",
        "model=poisson&information=coverage",
    ],
)
def test_bad_options_are_left_out_with_a_message(query):
    current, messages = link.read(query)
    assert len(messages) == 1 and render.draw(VIEW, current).plots
