"""What must hold for every scalar belief, however extreme."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from bayes_core import (
    Beta,
    Binomial,
    Gamma,
    InverseGamma,
    LogitNormal,
    Mixture,
    Normal,
    PointMass,
    StudentT,
    Truncated,
)

FLAT = Beta(1, 1)
SMOOTH = [
    Beta(8, 4),
    Beta(0.5, 0.5),
    Beta(0.2, 30),
    Beta(1, 1e12),
    Beta(1000, 1e9),
    Beta(7e11, 3e11),
    Gamma(0.25, 3),
    Gamma(1.5, 1e9),
    Gamma(1e13, 2),
    Normal(-3, 1e-6),
    StudentT(1, 2, 3),
    StudentT(1e12, 0, 1),
    InverseGamma(0.7, 2),
    InverseGamma(5e11, 1e12),
    LogitNormal(1, 0.5),
    LogitNormal(0.5, 3),
    LogitNormal(0, 3).update(Binomial(10, 0)),
    LogitNormal(-4, 0.1).update(Binomial(10**12, 9 * 10**11)),
    Truncated(Beta(0.5, 1010), 0, 0.9),
    Truncated(Beta(0, 0), 0.1, 0.7),
    Truncated(Gamma(0, 0), 1, 1000),
    Truncated(StudentT(1, 0.5, 3), 0, math.inf),
    Truncated(FLAT, 0.5, 1).update(Binomial(10**6, 10**5)),
    Mixture([Beta(1e9, 4e9), Beta(4e9, 1e9)], [1, 3]),
    Mixture([FLAT, Beta(1e12, 1e12)], [1, 1]),
    Mixture([Beta(0.5, 0.5), Beta(5, 5)], [1, 1]),
    Mixture([Truncated(FLAT, 0, 0.5), Truncated(FLAT, 0.5, 1)], [1, 3]),
    Mixture([Truncated(Beta(2, 2), 0, 0.2), Truncated(FLAT, 0.6, 1)], [1, 2]),
    Mixture([Normal(0, 1), StudentT(3, 8, 1)], [9, 1]),
    Mixture([Beta(10 + 50 * i, 1000 - 50 * i) for i in range(20)], range(1, 21)),
]
smooth = pytest.mark.parametrize("belief", SMOOTH, ids=str)


@smooth
def test_quantiles_invert_the_cdf(belief):
    q = np.array([1e-3, 0.025, 0.5, 0.9])
    assert belief.cdf(belief.ppf(q)) == approx(q, abs=1e-8)
    assert belief.probability(*belief.interval(0.9)) == approx(0.9, abs=1e-8)


@smooth
def test_the_drawn_curve_encloses_the_right_area(belief):
    low, high = belief.span()
    assert belief.probability(low, high) > 0.85
    for window in ((low, high), (min(low, 0), max(high, 1))):
        x = belief.grid(*window)
        assert (x[0], x[-1]) == (max(window[0], belief.support[0]), min(window[1], belief.support[1]))
        assert np.all(np.diff(x) > 0) and len(x) < 1000
        x = x[~np.isin(x, belief.poles())]
        assert np.trapezoid(belief.pdf(x), x) == approx(belief.probability(x[0], x[-1]), abs=0.015)


@smooth
@pytest.mark.parametrize("mass", [0.3, 0.95])
def test_the_hdi_holds_its_mass_and_nothing_outside_is_higher(belief, mass):
    pieces = belief.hdi(mass)
    assert sum(belief.probability(*piece) for piece in pieces) == approx(mass, abs=1e-7)
    x = np.append(belief.grid(*belief.span()), belief.interval(0.999))
    inside = np.any([(low <= x) & (x <= high) for low, high in pieces], axis=0)
    assert belief.logpdf(x[~inside]).max() <= belief.logpdf(x[inside]).min() + 1e-6


@smooth
def test_no_drawn_point_is_above_the_highest_mode(belief):
    x = belief.grid(*belief.span())
    assert belief.logpdf(x).max() <= belief.logpdf(belief.modes()).max() + 1e-8


shapes = st.floats(-3, 13).map(lambda power: 10**power)
betas = st.builds(Beta, shapes, shapes)
curves = (
    betas
    | st.builds(LogitNormal, st.floats(-30, 30), st.floats(1e-3, 100))
    | st.builds(Truncated, betas, st.floats(0, 0.4), st.floats(0.5, 1))
)
priors = curves | st.builds(
    Mixture, st.tuples(curves, curves | st.builds(PointMass, st.floats(0, 1))), st.just((1, 2))
)
coins = st.builds(
    lambda power, share: Binomial(int(10**power), int(share * int(10**power))),
    st.floats(0, 12),
    st.floats(0, 1),
)


@settings(max_examples=150)
@given(priors, coins)
def test_summaries_are_ordered_numbers_over_the_whole_range(prior, data):
    after = prior.update(data)
    low, high = after.interval()
    assert 0 <= low <= after.median() <= high <= 1
    assert abs(after.mean() - after.median()) <= after.std() + 1e-15
    ends = [end for piece in after.hdi() for end in piece]
    assert ends == sorted(ends) and ends[0] >= 0 and ends[-1] <= 1
    assert np.all(after.pdf(after.grid(*after.span())) >= 0)
    assert -math.inf < prior.log_evidence(data) < 1e-6


@settings(max_examples=100)
@given(betas | st.builds(Gamma, shapes, st.just(3)), st.floats(1e-9, 0.999))
def test_a_quantile_is_right_to_the_neighbouring_floats(belief, q):
    x = belief.ppf(q)
    room = 2 * math.ulp(x)
    assert belief.cdf(x - room) <= q * (1 + 1e-8) and belief.cdf(x + room) >= q * (1 - 1e-8)


@given(betas)
def test_quadrature_agrees_with_the_closed_form(belief):
    table = Truncated(belief, 0, 1)
    assert table.mean() == approx(belief.mean(), rel=1e-8, abs=0)
    assert table.std() == approx(belief.std(), rel=1e-6, abs=0)
    assert table.cdf(belief.mean()) == approx(belief.cdf(belief.mean()), abs=1e-7)
