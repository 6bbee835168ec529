"""The page on Jeffreys' prior: its curves, bands, formulas and numbers."""

import math
import re

import numpy as np
import pytest
from scipy import stats

import bayes_core as bc
from bayes_core.invariance import Route
from bayes_core.scales import scales
from bayes_ui.views.jeffreys import VIEW
from bayes_ui.views.jeffreys_setting import SCALE, TABS, Setting
from bayes_ui.views.jeffreys_working import kernel
from tests.ui.cases import KINDS
from tests.ui.frames import check, column, mark, scenario, values

SCALES = [
    f"model={key}&scale={name}" for key, model in bc.MODELS.items() for name in scales(model().reduced(0)[0])
]


def draw(query):
    return VIEW.draw(scenario(query))


def band_areas(plot):
    outlines = [(values(t["x"]), values(t["y"])) for t in plot.traces if "fill" in t]
    return [np.trapezoid(y, x) for x, y in outlines]


def test_it_opens_on_the_tenth_power():
    frame = draw("")
    assert [plot.title for plot in frame.plots[:2]] == [
        "π(q) ∝ 1/√(q(1−q))",
        "π(p) ∝ p⁴/√(1−p¹⁰), where q = p¹⁰",
    ]
    assert column(frame.tables[0], "At") == ["0.5", "0.933"]
    assert column(frame.tables[0], "Height") == ["2.000", "1.072"]
    p, height = mark(frame.plots[1], "Jeffreys")
    shown = p < 0.99
    assert height[shown] == pytest.approx(p[shown] ** 4 / np.sqrt(1 - p[shown] ** 10), rel=1e-4)
    assert column(draw("normalised=1").tables[0], "Height") == ["0.6366", "3.412"]


def test_the_slip_leaves_out_the_jacobian_and_cannot_be_normalised():
    frame = draw("slip=1")
    p, height = mark(frame.plots[1], "without")
    shown = (p > 0.5) & (p < 0.99)
    assert height[shown] == pytest.approx((p**10 * (1 - p**10))[shown] ** -0.5, rel=1e-4)
    assert "infinite" in frame.sentences[-1]
    assert "infinite" not in draw("slip=1&exponent=1.5").sentences[-1]
    assert "only a constant" in draw("slip=1&exponent=1").sentences[-1]


@pytest.mark.parametrize("query", SCALES)
def test_bands_are_drawn_with_the_same_area_on_both_scales(query):
    old, new = (band_areas(plot) for plot in draw(f"{query}&belief=posterior").plots[:2])
    assert [*old[1:4], *new[1:4]] == pytest.approx([0.2] * 6, rel=0.01)


@pytest.mark.parametrize("query", SCALES)
def test_the_written_formulas_are_proportional_to_the_measured_priors(query):
    setting = Setting.of(scenario(f"{query}&exponent=2.5"))

    def value(factors, theta):
        names = {"θ": theta, "φ": float(setting.scale.to(theta)), "e": math.e}
        python = {base: re.sub(r"\^\{(.*?)\}", r"**(\1)", base).replace("−", "-") for base in factors}
        return math.prod(eval(python[base], names) ** power for base, power in factors.items())

    for rule, rule_first in (("jeffreys", False), ("uniform", True)):
        route, factors = (
            Route(setting.data, setting.scale, rule, rule_first),
            kernel(setting, rule, True, True),
        )
        ratios = [value(factors, theta) / math.exp(route.log_prior(theta)) for theta in (0.1, 0.5, 0.8)]
        assert ratios == pytest.approx([ratios[0]] * 3, rel=1e-6)


def test_flat_gives_two_answers_and_jeffreys_one():
    frame = draw("jeffreys=posteriors")
    shapes = [(7.5, 3.5), (7.5, 3.5), (8, 4), (7.1, 4)]
    assert column(frame.tables[0], "P(q ≤ 0.5)") == [f"{stats.beta.cdf(0.5, *ab):.4f}" for ab in shapes]
    assert [plot.title for plot in frame.plots] == ["Jeffreys: the routes agree", "Flat: the routes differ"]
    p, height = mark(frame.plots[1], "route 2")
    assert height == pytest.approx(stats.beta.pdf(p**10, 7.1, 4) * 10 * p**9, abs=1e-3)


def test_the_information_on_both_scales():
    frame = draw("jeffreys=information")
    assert column(frame.tables[0], "Information I") == ["4.000", f"{200 * 2**-0.8:.1f}"]
    flat = draw("model=poisson&jeffreys=information&scale=constant").plots[1]
    assert mark(flat, "Fisher")[1] == pytest.approx(1)


def test_improper_priors_are_drawn_and_labelled():
    frame = draw("model=exponential&scale=log")
    assert mark(frame.plots[1], "Jeffreys prior (improper)")[1] == pytest.approx(1)
    assert column(frame.tables[0], "Median") == ["–", "–"]
    assert "route 2 is improper" in draw("jeffreys=routes&scale=logit").plots[1].title


def test_a_point_mass_moves_and_keeps_its_probability():
    new = draw("prior=mixture([pointmass(0.2),beta(2,2)],[3,1])&belief=prior&scale=reciprocal").plots[1]
    (dot,) = [trace for trace in new.traces if trace["mode"] == "markers"]
    assert [*values(dot["x"]), *values(dot["y"])] == pytest.approx([5, 0.75])


def test_a_vector_model_says_what_it_leaves_out():
    frame = draw("model=multinomial&component=2&jeffreys=posteriors")
    assert "Paper against all the rest" in frame.sentences[0]
    assert column(frame.tables[0], "Posterior for q")[0] == "Beta(6.5, 14.5)"


def test_a_scale_that_overflows_says_so():
    query = "model=normalmean&mean=1e9&belief=posterior&prior=uniform"
    assert "Choose another scale" in draw(query).sentences[0]
    assert draw(f"{query}&scale=constant").plots


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("query", [*SCALES, "n=1e12&k=1e12&scale=odds", "n=10&k=0&scale=logit", "n=0&k=0"])
def test_every_tab_draws_on_every_scale(query, tab):
    assert check(VIEW, scenario(f"{query}&jeffreys={tab}&slip=1")).plots


@pytest.mark.parametrize("letter", "ABCDE")
def test_every_kind_of_prior_goes_onto_every_scale(letter):
    start = scenario(f"{KINDS}&selected={letter}&belief=posterior")
    assert all(check(VIEW, SCALE.set(start, name)).plots for name in scales(start.data))
