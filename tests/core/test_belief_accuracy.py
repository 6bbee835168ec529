"""Densities, tails, moments and evidence against mpmath, out to the limits of the input."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bayes_core import (
    Beta,
    Binomial,
    Gamma,
    InverseGamma,
    LogitNormal,
    Normal,
    NormalMean,
    Poisson,
    StudentT,
    Truncated,
)
from bayes_core.special import bd0, stirlerr


@pytest.fixture(autouse=True)
def _many_digits():
    with mp.workdps(32):
        yield


def close(value, rel=1e-8):
    return approx(float(value), rel=rel, abs=0)


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


def beta_log(a, b):
    a, b = mp.mpf(a), mp.mpf(b)
    constant = mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b)
    return lambda x: constant + (a - 1) * mp.log(x) + (b - 1) * mp.log1p(-x)


def gamma_log(a):
    return lambda x: (mp.mpf(a) - 1) * mp.log(x) - x - mp.loggamma(a)


def area(log, points):
    """The integral of exp(log) over these points, scaled so that mpmath's absolute tolerance applies."""
    points = sorted(map(mp.mpf, points))
    top, width = max(map(log, points[1:-1])), points[-1] - points[0]
    shares = [(x - points[0]) / width for x in points]
    scaled = mp.quad(
        lambda t: mp.exp(log(points[0] + t * width) - top), shares, method="gauss-legendre", maxdegree=3
    )
    return scaled * width * mp.exp(top)


@pytest.mark.parametrize("z", [-30, -4.6, -1e-5, 0.3, 8])
@pytest.mark.parametrize(
    ("a", "b"), [(9e4, 9e4), (1.1e5, 1e13), (5e11, 5e11), (1e13, 1e9), (1e4, 1e12), (1e6, None), (1e13, None)]
)
def test_tails_of_large_shapes(a, b, z):
    belief, log = (Beta(a, b), beta_log(a, b)) if b else (Gamma(a, 1), gamma_log(a))
    x, step = belief.mean() + z * belief.std(), math.copysign(belief.std(), z) / max(abs(z), 3)
    tail = area(log, [x + k * mp.mpf(step) for k in (0, 2, 6, 14, 32)])
    assert (belief.sf(x) if z > 0 else belief.cdf(x)) == close(tail, 1e-7)
    assert belief.logpdf(x) == approx(float(log(mp.mpf(x))), abs=1e-7)
    assert belief.pdf([x])[0] == close(mp.exp(log(mp.mpf(x))), 1e-7)


@given(powers(-3, 2.5), powers(-3, 2.5), powers(-30, -0.01))
def test_small_betas(a, b, x):
    assert Beta(a, b).cdf(x) == approx(float(mp.betainc(a, b, 0, x, regularized=True)), rel=1e-9, abs=1e-290)
    assert Beta(a, b).logpdf([x])[0] == approx(float(beta_log(a, b)(mp.mpf(x))), rel=1e-11, abs=1e-10)


@given(powers(-3, 3), powers(-6, 6), powers(-20, 2.5))
def test_gamma_and_its_inverse(shape, rate, y):
    upper = mp.gammainc(shape, y, mp.inf, regularized=True)
    assert Gamma(shape, rate).sf(y / rate) == close(upper)
    assert InverseGamma(shape, rate).cdf(rate / y) == close(upper)
    log = gamma_log(shape)(mp.mpf(y))
    assert Gamma(shape, rate).logpdf(y / rate) == approx(float(log + mp.log(rate)), abs=1e-9)
    assert InverseGamma(shape, rate).logpdf(rate / y) == approx(float(log + mp.log(y * y / rate)), abs=1e-9)


@given(powers(-1, 2), powers(-2, 2))
def test_student(df, z):
    belief, nu = StudentT(df, 3, 2), mp.mpf(df)
    assert belief.sf(3 + 2 * z) == close(mp.betainc(nu / 2, 0.5, 0, nu / (nu + z * z), regularized=True) / 2)
    assert belief.pdf(3 + 2 * z) == close(
        (1 + z * z / nu) ** (-(nu + 1) / 2) / mp.beta(nu / 2, 0.5) / 2 / nu**0.5
    )


@given(powers(-3, 13), st.floats(-0.9, 3), powers(-9, 0))
def test_stirling_remainder_and_deviance(x, change, size):
    m, exact = x * (1 + change * size), mp.mpf(x)
    with mp.workdps(70):
        rest = mp.loggamma(exact + 1) - (exact + 0.5) * mp.log(exact) + exact - mp.log(2 * mp.pi) / 2
        deviance = exact * mp.log(exact / m) + m - exact
    assert stirlerr(x) == approx(float(rest), abs=1e-13)
    assert bd0(x, m) == close(deviance, 1e-11)
    assert bd0([x], m)[0] == close(deviance, 1e-11)


def assert_matches(prior, data, log_joint, points):
    """`log_joint` is ln(prior × likelihood), whose mass lies within `points`."""
    after, origin = prior.update(data), mp.mpf(points[0])
    total = area(log_joint, points)
    first, second = (
        area(lambda x, k=k: log_joint(x) + k * mp.log(x - origin), points) / total for k in (1, 2)
    )
    sd, cut = mp.sqrt(second - first**2), points[len(points) // 2]
    assert prior.log_evidence(data) == approx(float(mp.log(total)), rel=1e-12, abs=1e-7)
    assert after.mean() == approx(float(origin + first), abs=float(sd) * 1e-6 + 4e-16 * abs(cut))
    assert after.std() == close(sd, 1e-6)
    assert after.sf(cut) == close(area(log_joint, points[len(points) // 2 :]) / total, 1e-6)
    assert after.pdf(cut) == close(mp.exp(log_joint(mp.mpf(cut))) / total, 1e-6)


def coin_log(n, k):
    log = beta_log(k + 1, n - k + 1)
    return lambda x: log(x) - mp.log(n + 1)


def normal_log(x, mu, sigma):
    return -(((x - mu) / sigma) ** 2) / 2 - mp.log(sigma * mp.sqrt(2 * mp.pi))


@pytest.mark.parametrize(
    ("mu", "sigma", "n", "k"),
    [(0, 3, 1000, 700), (0, 0.01, 10**6, 10**5), (-20, 0.1, 10**12, 9 * 10**11), (25, 1, 10**12, 1000)],
)
def test_logit_normal_far_from_its_data(mu, sigma, n, k):
    likelihood = coin_log(n, k)

    def log_joint(x):
        return likelihood(x) + normal_log(mp.log(x / (1 - x)), mu, sigma) - mp.log(x * (1 - x))

    def slope(u):
        return k - n / (1 + mp.exp(-u)) - (u - mu) / sigma**2

    peak = mp.findroot(slope, (-40, 40), solver="bisect", verify=False)
    width = 1 / mp.sqrt(-mp.diff(slope, peak))
    points = [float(1 / (1 + mp.exp(-peak - z * width))) for z in (-9, -4, -1, 1, 2, 4, 9)]
    assert_matches(LogitNormal(mu, sigma), Binomial(n, k), log_joint, points)


@pytest.mark.parametrize("n", [10**4, 10**8, 10**12])
def test_truncation_far_in_the_tail(n):
    likelihood = coin_log(n, n // 10)
    points = [0.5 + k / (1.6 * n) for k in (0, 0.5, 1, 2, 5, 14, 40)]
    assert_matches(
        Truncated(Beta(1, 1), 0.5, 1), Binomial(n, n // 10), lambda x: likelihood(x) + mp.log(2), points
    )


def test_a_half_normal_against_a_trillion_negative_values():
    def log_joint(x):
        return mp.log(2) + normal_log(x, 0, 1) + normal_log(x, -100, mp.mpf(1) / 10**6)

    with mp.workdps(45):
        points = [k * 1e-14 for k in (0, 0.5, 1, 2, 5, 14, 40)]
        assert_matches(Truncated(Normal(0, 1), 0, math.inf), NormalMean(10**12, -100, 1), log_joint, points)


def test_a_truncated_normal_for_a_rate():
    def log_joint(x):
        return normal_log(x, 3, 1) - mp.log(mp.ncdf(3)) + gamma_log(12)(4 * x)

    assert_matches(Truncated(Normal(3, 1), 0, math.inf), Poisson(11, 4), log_joint, [0, 1, 2, 3, 4, 6, 11])


def test_a_robust_prior_that_clashes_with_the_data_has_two_peaks():
    def log_joint(x):
        return normal_log(x, 20, 6) - mp.log(mp.pi * (1 + x * x))

    prior, data = StudentT(1, 0, 1), NormalMean(1, 20, 6)
    assert_matches(prior, data, log_joint, [-35, -12, -4, -1, 0, 1, 4, 10, 20, 35, 70])
    # The slope (20 − x)/36 − 2x/(1 + x²) is 0 at the roots of a cubic; the middle one is the valley.
    roots = sorted(np.roots([1, -20, 73, -20]).real)
    assert prior.update(data).modes() == approx(roots[::2], abs=1e-6)


@pytest.mark.parametrize("sigma", [1.5, 3, 5])
def test_a_wide_logit_normal_has_two_peaks(sigma):
    logit = mp.findroot(lambda u: u - sigma**2 * mp.tanh(u / 2), sigma**2)
    left, right = LogitNormal(0, sigma).modes()
    assert left == close(1 / (1 + mp.exp(logit)), 1e-6)
    assert 1 - right == close(left, 1e-3)


def test_a_truncation_keeps_its_far_tails():
    assert Truncated(Normal(0, 1), 0, math.inf).sf(37) == close(2 * mp.ncdf(-37))
    assert Truncated(Beta(3, 2), 0, 0.5).cdf(1e-50) == close(4e-150 / (5 / 16))
    assert Truncated(Beta(1e-3, 1), 0, 0.5).cdf(1e-200) == close(2e-200**1e-3)


def test_heavy_tails_survive_truncation():
    assert Truncated(StudentT(1, 0, 1), 0, math.inf).mean() == math.inf
    assert Truncated(StudentT(2.01, 0, 1), -math.inf, math.inf).var() == close(201)
