"""Scales, and the two routes to a prior, against derivatives and integrals in mpmath."""

import math
from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayes_core as bc
from bayes_core.invariance import Route, equal_areas, information, log_rule
from bayes_core.scales import scales

DATA = [bc.Binomial(10, 7), bc.Poisson(11, 4), bc.Exponential(6, 20), bc.NormalMean(8, 2.5, 3)]
CASES = [(data, name) for data in DATA for name in scales(data)]
every_scale = pytest.mark.parametrize(("data", "name"), CASES, ids=str)
M = 3

# Written again, apart from the product: θ from φ, and the log likelihood of the data above.
BACK = {
    "power": lambda phi: phi**M,
    "logit": lambda phi: 1 / (1 + mp.exp(-phi)),
    "odds": lambda phi: phi / (1 + phi),
    "log": mp.exp,
    "reciprocal": lambda phi: 1 / phi,
    "exponential": lambda phi: M * mp.log(phi),
}
ARCS = [lambda s: mp.sin(s / 2) ** 2, lambda s: s**2 / 4, mp.exp, lambda s: 3 * s]
LIKELIHOODS = [
    lambda p: p**7 * (1 - p) ** 3,
    lambda rate: rate**11 * mp.exp(-4 * rate),
    lambda rate: rate**6 * mp.exp(-20 * rate),
    lambda mu: mp.exp(-8 * (mu - 2.5) ** 2 / 18),
]
# The information in one observation, as the mean squared score for φ.
SCORES = [
    lambda g, phi: sum(
        f(phi) * mp.diff(lambda x, f=f: mp.log(f(x)), phi) ** 2 for f in (g, lambda x: 1 - g(x))
    ),
    lambda g, phi: sum(
        mp.exp(-g(phi))
        * g(phi) ** y
        / mp.factorial(y)
        * mp.diff(lambda x, y=y: y * mp.log(g(x)) - g(x), phi) ** 2
        for y in range(25)
    ),
    lambda g, phi: mp.quad(
        lambda t: g(phi) * mp.exp(-g(phi) * t) * mp.diff(lambda x: mp.log(g(x)) - g(x) * t, phi) ** 2,
        [0, 10, 200],
    ),
    lambda g, phi: mp.quad(
        lambda y: mp.npdf(y, g(phi), 3) * mp.diff(lambda x: -((y - g(x)) ** 2) / 18, phi) ** 2, [-30, 0, 30]
    ),
]


def back(data, name):
    return ARCS[DATA.index(data)] if name == "constant" else BACK[name]


@every_scale
def test_a_scale_inverts_and_its_jacobian_is_its_derivative(data, name):
    scale = scales(data, M)[name]
    for theta in (0.03, 0.5, 0.9):
        phi = float(scale.to(theta))
        assert [scale.back(phi), float(back(data, name)(phi))] == pytest.approx([theta] * 2, rel=1e-12)
        assert math.exp(scale.log_stretch(theta)) == pytest.approx(abs(mp.diff(back(data, name), phi)))


@every_scale
def test_the_measured_information_is_the_variance_of_the_score(data, name):
    scale = scales(data, M)[name]
    expected = SCORES[DATA.index(data)](back(data, name), float(scale.to(0.4)))
    assert information(data, scale, 0.4) == pytest.approx(float(expected), rel=1e-6)


@every_scale
def test_a_flat_prior_on_the_new_scale_gives_the_posterior_found_by_quadrature(data, name):
    scale, param, cut = scales(data, M)[name], data.theta[0], data.mle()
    thetas = [
        max(param.low + 1e-9, -12),
        cut / 2,
        cut,
        min(2 * cut, 0.9 * param.high),
        min(param.high - 1e-9, 25),
    ]
    likelihood, g = LIKELIHOODS[DATA.index(data)], back(data, name)
    fine = np.unique(
        np.concatenate((thetas, data.likelihood().ppf([1e-9, 1e-5, 0.01, 0.99, 1 - 1e-5, 1 - 1e-9])))
    )
    areas = [
        abs(
            mp.quad(
                lambda phi: likelihood(g(phi)),
                [float(scale.to(a)), float(scale.to(b))],
                method="gauss-legendre",
            )
        )
        for a, b in pairwise(fine)
    ]
    below = sum(area for area, end in zip(areas, fine[1:], strict=True) if end <= cut)
    route = Route(data, scale, "uniform", rule_first=False)
    assert route.belief.cdf(cut) == pytest.approx(float(below / sum(areas)), abs=2e-5)
    assert math.exp(route.log_density(cut)) == pytest.approx(float(likelihood(cut) / sum(areas)), rel=1e-4)


@given(st.sampled_from(CASES), st.floats(0.1, 100), st.floats(1e-6, 1 - 1e-6))
def test_jeffreys_rule_takes_both_routes_to_the_same_place(case, exponent, theta):
    data, name = case
    first, second = (Route(data, scales(data, exponent)[name], "jeffreys", order) for order in (True, False))
    assert second.log_prior(theta) == pytest.approx(first.log_prior(theta), abs=1e-4)
    assert second.belief == first.belief == bc.jeffreys(data).update(data)


def test_the_second_route_would_expose_a_wrong_formula_for_the_information():
    class Mistaken(bc.Binomial):
        def fisher(self, theta):
            return 1 / np.asarray(theta)

    first, second = (
        Route(Mistaken(), scales(Mistaken())["power"], "jeffreys", order) for order in (True, False)
    )
    assert second.log_prior(0.75) - first.log_prior(0.75) == pytest.approx(math.log(2))


@pytest.mark.parametrize("rule_first", [True, False])
def test_the_tenth_power(rule_first):
    coin = bc.Binomial()
    scale = scales(coin, 10)["power"]
    route = Route(coin, scale, "jeffreys", rule_first)
    assert math.exp(log_rule(coin, "jeffreys", 0.5)) == pytest.approx(2)
    assert scale.to(0.5) == pytest.approx(2**-0.1)
    assert math.exp(route.log_prior(0.5)) / scale.constant == pytest.approx(2**0.1)
    p = np.array([0.1, 0.6, 0.99])
    assert np.exp(route.log_density(p**10)) == pytest.approx(10 / math.pi * p**4 / np.sqrt(1 - p**10))


@pytest.mark.parametrize(
    ("data", "name", "proper"),
    [
        (bc.Binomial(10, 0), "logit", False),
        (bc.Binomial(10, 1), "logit", True),
        (bc.Binomial(10, 9), "odds", False),
        (bc.Binomial(10, 8), "odds", True),
        (bc.Poisson(1, 2), "reciprocal", False),
        (bc.Poisson(2, 2), "reciprocal", True),
        (bc.Exponential(0, 5), "constant", False),
        (bc.NormalMean(), "exponential", False),
    ],
)
def test_a_flat_prior_needs_enough_data_to_become_proper(data, name, proper):
    assert Route(data, scales(data)[name], "uniform", False).belief.is_proper is proper


def test_both_routes_hold_beside_an_edge_with_a_trillion_trials():
    data = bc.Binomial(10**12, 10**12)
    theta = 1 - 2.0**-42
    first, second = (Route(data, scales(data)["logit"], "jeffreys", order) for order in (True, False))
    x = 1e12 * 2.0**-42  # n(1 − q) is Gamma(½), and the logit is −ln of it plus a constant
    expected = math.log(math.sqrt(x / math.pi)) - x
    assert [first.log_density(theta), second.log_density(theta)] == pytest.approx([expected] * 2, rel=1e-6)


def test_bands_have_equal_areas_even_under_an_improper_belief():
    assert equal_areas(bc.Beta(0.5, 0.5), 3, 0, 1) == pytest.approx([0, 0.25, 0.75, 1])
    assert equal_areas(bc.Gamma(0, 0), 2, 1, 16) == pytest.approx([1, 4, 16], rel=1e-4)
    assert equal_areas(bc.Gamma(0.5, 0), 3, 1, 16) == pytest.approx([1, 4, 9, 16], rel=1e-4)


def test_vector_models_reduce_to_one_parameter():
    assert bc.Multinomial((11, 6, 3)).reduced(1)[0] == bc.Binomial(20, 6)
    assert bc.NormalSample(10, 2.5, 2).reduced(0)[0] == bc.NormalMean(10, 2.5, 2)
    assert list(scales(bc.NormalSample(10, 0, 2e12).reduced(0)[0])) == ["exponential", "constant"]


def test_bad_rules_and_exponents_are_refused():
    with pytest.raises(ValueError, match="Exponent m must be between"):
        scales(bc.Binomial(), 0)
    with pytest.raises(ValueError, match="jeffreys, uniform"):
        log_rule(bc.Binomial(), "haldane", 0.5)
