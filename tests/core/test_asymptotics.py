"""The MLE's exact law and its normal limit, against simulation, scipy's distributions and closed forms."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from scipy.special import digamma, polygamma

import bayes_core as bc
from bayes_core.asymptotics import ellipse, is_regular, joint_law, matched_normal, normal_limit, parabola
from tests.core.cases import SETTINGS, example

every_model = pytest.mark.parametrize("key", bc.MODELS)
COORDINATES = [(key, i) for key in bc.MODELS for i in range(len(example(key).data.theta))]


@every_model
@pytest.mark.parametrize("size", [2, 37, 10**6])
def test_resized_data_keep_their_mle_and_their_likelihood_is_n_divergences_down(key, size):
    mle, theta = example(key).data.mle(), SETTINGS[key][0]
    data = example(key).data.resized(size)
    assert data.mle() == approx(mle) and data.size == approx(size)
    assert data.log_likelihood(mle) - data.log_likelihood(theta) == approx(size * data.kl(mle, theta))


@every_model
def test_the_parabola_matches_the_divergence_near_the_mle(key):
    data = example(key).data
    near = np.add(data.mle(), 1e-4 * np.subtract(SETTINGS[key][0], data.mle()))
    assert parabola(data, data.mle(), near) == approx(data.kl(data.mle(), near), rel=1e-3, abs=0)


@pytest.mark.parametrize("key", ["normalsample", "multinomial"])
def test_an_ellipse_is_a_contour_of_the_divergence_when_it_is_small(key):
    data = example(key).data
    assert data.kl(data.mle(), ellipse(data, data.mle(), 1e-9)) == approx(1e-9, rel=1e-3, abs=0)


def test_cross_entropy_is_entropy_plus_divergence():
    coin, die, fair = bc.Binomial(10, 7), bc.Multinomial((5, 0, 3)), np.ones(3) / 3
    assert coin.entropy(0.7) + coin.kl(0.7, 0.5) == approx(math.log(2))
    assert die.entropy(die.mle()) + die.kl(die.mle(), fair) == approx(math.log(3))
    assert coin.entropy(0) == 0 and bc.Poisson().entropy(1) is None


@pytest.mark.parametrize(("key", "index"), COORDINATES)
def test_the_exact_law_matches_the_mles_of_simulated_samples(key, index):
    model, theta, size, runs = example(key).data.empty(), SETTINGS[key][0], 12, 4000
    samples = model.simulate(theta, size * runs, np.random.default_rng(5)).reshape(runs, size)
    estimates = np.array([model.observe(sample).marginal_mles()[index] for sample in samples])
    estimator = model.future(size).estimator(theta, index)
    for stable in (False, True):
        values, (mean, sd) = estimator.place(estimates, stable), estimator.moments(stable)
        assert values.mean() == approx(mean, abs=4 * sd / math.sqrt(runs))
        assert values.std() == approx(sd, rel=0.08)
        low, high = estimator.limit(stable).interval(0.6)
        assert [(values < low).mean(), (values > high).mean()] == approx(
            estimator.misses(0.6, stable), abs=0.03
        )


@pytest.mark.parametrize(("key", "index"), COORDINATES)
@pytest.mark.parametrize("stable", [False, True])
def test_the_exact_law_reaches_its_limit(key, index, stable):
    estimator = example(key).data.future(10**12).estimator(SETTINGS[key][0], index)
    limit, (mean, sd) = estimator.limit(stable), estimator.moments(stable)
    assert mean == approx(limit.mu, abs=1e-4 * limit.sigma) and sd == approx(limit.sigma, rel=1e-5)
    assert estimator.misses(0.95, stable) == approx((0.025, 0.025), abs=1e-5)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 3000), st.floats(1e-6, 1 - 1e-6))
def test_a_coins_angle_against_the_sum_over_every_k(n, p):
    k = np.arange(n + 1)
    angles, chances = 2 * np.arcsin(np.sqrt(k / n)), stats.binom.pmf(k, n, p)
    mean, z = chances @ angles, (angles - 2 * math.asin(math.sqrt(p))) * math.sqrt(n)
    estimator, reach = bc.Binomial(n).estimator(p), stats.norm.ppf(0.975)
    assert estimator.moments(True) == approx((mean, math.sqrt(chances @ (angles - mean) ** 2)), rel=1e-8)
    assert estimator.misses(0.95, True) == approx((chances @ (z < -reach), chances @ (z > reach)), abs=1e-10)


@pytest.mark.parametrize("n", [2, 3, 50])
def test_logs_of_gamma_variables_have_polygamma_moments(n):
    rate = bc.Exponential(n - 1).estimator(0.3).moments(True)
    assert rate == approx(
        (math.log(0.3 * (n - 1)) - digamma(n - 1), math.sqrt(polygamma(1, n - 1))), rel=1e-8
    )
    variance, half = bc.NormalSample(n).estimator((5, 2), 1).moments(True), (n - 1) / 2
    assert variance == approx((math.log(8 / n) + digamma(half), math.sqrt(polygamma(1, half))), rel=1e-8)


def test_a_rate_from_few_lifetimes_has_no_finite_moments():
    assert bc.Exponential(1).estimator(2).moments() == (math.inf, math.inf)
    assert bc.Exponential(2).estimator(2).moments() == (4, math.inf)


def test_joint_laws_agree_with_scipy():
    counts = np.array([(i, j, 6 - i - j) for i, j in product(range(7), repeat=2) if i + j <= 6])
    for theta in [(0.5, 0.3, 0.2), (0.5, 0.5, 0)]:
        found = joint_law(bc.Multinomial().future(6), theta, counts / 6)
        assert found == approx(stats.multinomial.pmf(counts, 6, theta))
    expected = stats.norm.pdf(1.4, 1, 2 / 5**0.5) * stats.chi.pdf(1.7, 4, scale=2 / 5**0.5)
    assert joint_law(bc.NormalSample(5), (1, 2), np.array([[1.4, 1.7]])) == approx([expected])


@pytest.mark.parametrize(("key", "index"), COORDINATES)
def test_posteriors_close_in_like_one_over_root_n(key, index):
    def distance(size):
        data = example(key).data.resized(size)
        posterior = example(key).priors[-1].update(data)
        posterior = posterior if data.shape == "scalar" else posterior.marginal(index)
        return bc.total_variation([posterior, normal_limit(data, index)])[0, 1]

    assert distance(1e6) / distance(1e8) == approx(10, rel=0.01)


def test_on_the_edge_a_posterior_stays_as_far_from_normal_as_an_exponential_is():
    data, x = bc.Binomial(10**9, 0), np.linspace(-8, 30, 380_001)
    assert not is_regular(data, 0) and normal_limit(data) is None and normal_limit(bc.Binomial()) is None
    posterior = bc.Beta(1, 1).update(data)
    expected = np.trapezoid(abs(stats.expon.pdf(x) - stats.norm.pdf(x, 1)), x) / 2
    assert bc.total_variation([posterior, matched_normal(posterior)])[0, 1] == approx(expected, abs=1e-4)


@pytest.mark.parametrize("value", [0, 1])
@pytest.mark.parametrize("weight", [0, 1e-200])
def test_a_belief_with_next_to_no_spread_has_no_matching_normal(value, weight):
    assert matched_normal(bc.Mixture((bc.PointMass(value), bc.Beta(1, 1)), (1, weight))) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: parabola(bc.Binomial(), 0, 0.1), "edge"),
        (lambda: bc.Binomial(5).estimator(0).limit(), "edge"),
        (lambda: bc.Exponential(5).estimator(0).misses(), "edge"),
        (lambda: bc.Binomial().estimator(0.5), "too small"),
        (lambda: bc.NormalSample(1).estimator((0, 1), 1), "too small"),
        (lambda: bc.NormalMean(10**12, 0, 1e-9).estimator(1e6).limit(), "resolve"),
        (lambda: bc.Binomial().resized(5), "no observations"),
        (lambda: bc.Exponential(0, 3).resized(5), "no observations"),
        (lambda: bc.Poisson(1, 1).resized(-5), "above 0"),
        (lambda: bc.NormalSample(3, 0, 1).resized(1), "above 1"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
