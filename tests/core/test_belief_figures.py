"""Published figures, and cases where textbook code or scipy goes wrong."""

import math

import numpy as np
import pytest
from pytest import approx

from bayes_core import Beta, Binomial, Gamma, LogitNormal, Mixture, PointMass, Poisson, Truncated

FLAT = Beta(1, 1)
CAMPS = Mixture([Beta(6, 14), Beta(14, 6)], [1, 1])


def ends(pieces):
    return [end for piece in pieces for end in piece]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (1, 1, [0.666667, 0.676196, 0.390257, 0.890737, 0.412047, 0.906628, 0.0909091]),
        (5, 5, [0.6, 0.603397, 0.383578, 0.797479, 0.390833, 0.803848, 0.125030]),
        (2, 5, [0.529412, 0.530592, 0.298777, 0.753490, 0.301203, 0.755818, 0.0349650]),
        (10, 2, [0.772727, 0.781095, 0.580934, 0.917824, 0.600514, 0.930786, 0.129736]),
        (0.5, 0.5, [0.681818, 0.693176, 0.394182, 0.907305, 0.420548, 0.925456, 0.0654602]),
    ],
)
def test_seven_heads_in_ten(a, b, expected):
    prior, data = Beta(a, b), Binomial(10, 7)
    after = prior.update(data)
    found = [after.mean(), after.median(), *after.interval(), *ends(after.hdi())]
    assert [*found, math.exp(prior.log_evidence(data))] == approx(expected, abs=5e-7)


def test_a_shape_of_1000_does_not_reverse_the_interval():
    assert FLAT.update(Binomial(10**9, 999)).interval() == approx((9.389730457e-7, 1.062921116e-6), abs=5e-16)


def test_huge_shapes():
    assert Beta(7000001, 3000001).std() == approx(1.449138e-4, abs=5e-11)
    assert FLAT.update(Binomial(10**12, 7 * 10**11)).interval() == approx(
        (0.699999102, 0.700000898), abs=5e-10
    )
    assert Beta(5e11, 5e11).cdf(0.499999995) == approx(0.496011, abs=5e-7)


def test_a_narrow_posterior_is_drawn_on_the_full_range():
    after = FLAT.update(Binomial(10**9, 7 * 10**8))
    x = after.grid(0, 1)
    assert after.pdf(x).max() == approx(27529.6, abs=0.05)
    assert np.trapezoid(after.pdf(x), x) == approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("belief", "modes"),
    [
        (Beta(0.5, 0.5), (0, 1)),
        (Beta(0.5, 10.5), (0,)),
        (Beta(3, 1), (1,)),
        (FLAT, ()),
        (Gamma(0.25, 3), (0,)),
        (Gamma(21, 6), (20 / 6,)),
        (Truncated(Beta(31, 171), 0.5, 1), (0.5,)),
        (Truncated(FLAT, 0.5, 1), ()),
        (Mixture([Beta(1, 2), Beta(2, 1)], [1, 1]), ()),
        (Mixture([Beta(0.5, 0.5), Beta(5, 5)], [1, 1]), (0, 0.5, 1)),
        (Mixture([Beta(1e9, 4e9), Beta(4e9, 1e9)], [1, 1]), (0.2, 0.8)),
    ],
    ids=str,
)
def test_modes(belief, modes):
    assert belief.modes() == approx(modes, abs=1e-8)


@pytest.mark.parametrize(
    ("belief", "expected"),
    [
        (Beta(2, 1), [0.223607, 1]),
        (Beta(0.5, 0.5), [0, 0.460770, 0.539230, 1]),
        (Beta(1, 11), [0, 0.238404]),
        (Beta(4, 1), [0.472871, 1]),
        (FLAT, [0.025, 0.975]),
        (Mixture([Beta(10, 40), Beta(40, 10)], [1, 1]), [0.095676, 0.311127, 0.688873, 0.904324]),
    ],
    ids=str,
)
def test_hdi(belief, expected):
    assert ends(belief.hdi()) == approx(expected, abs=5e-7)


def test_an_hdi_that_starts_below_the_smallest_float_starts_at_zero():
    assert Beta(1.001, 5).hdi()[0][0] == 0


@pytest.mark.parametrize(
    ("n", "k", "log_factor"),
    [(2000, 1000, -3.575035), (10**12, 5 * 10**11, -13.589719), (10000, 7000, 818.362161)],
)
def test_flat_against_a_fair_coin(n, k, log_factor):
    data = Binomial(n, k)
    assert FLAT.log_evidence(data) - PointMass(0.5).log_evidence(data) == approx(log_factor, abs=5e-7)


def test_two_camps():
    assert CAMPS.update(Binomial(10, 7)).weights == approx((0.092697, 0.907303), abs=5e-7)
    assert CAMPS.update(Binomial(10, 7)).mean() == approx(0.675281, abs=5e-7)
    assert CAMPS.update(Binomial(2000, 1400)).weights == approx((0.001221, 0.998779), abs=5e-7)


@pytest.mark.parametrize(
    ("prior", "n", "k", "mean", "error"),
    [
        (Truncated(FLAT, 0.5, 1), 200, 30, 0.50350102, 5e-9),
        (Truncated(FLAT, 0.5, 1), 10000, 1000, 0.50006248, 5e-9),
        (LogitNormal(0, 3), 1000, 700, 0.699906, 5e-7),
        (LogitNormal(1, 1), 0, 0, 0.69673467, 5e-9),
        (LogitNormal(0, 1), 10, 7, 0.63876685, 5e-9),
    ],
)
def test_means_by_quadrature(prior, n, k, mean, error):
    assert prior.update(Binomial(n, k)).mean() == approx(mean, abs=error)


def test_gelman_placenta_previa():
    after = FLAT.update(Binomial(980, 437))
    assert (after.median(), *after.interval()) == approx((0.446, 0.415, 0.477), abs=5e-4)


def test_albert_heavy_sleepers():
    prior = Beta.from_quantiles({0.5: 0.3, 0.9: 0.5})
    assert (prior.a, prior.b) == approx((3.26, 7.19), abs=5e-3)
    assert prior.update(Binomial(27, 11)).sf(0.5) == approx(0.069, abs=5e-4)


def test_bayes_rules_fraud_calls():
    after = Gamma(10, 2).update(Poisson(11, 4))
    assert (after.mean(), after.std()) == approx((3.5, 0.7638), abs=5e-5)
