import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import bayes_core as bc

FLAT, FAIR = bc.Beta(1, 1), bc.PointMass(0.5)
THREE = [FLAT, bc.Beta(5, 5), bc.Beta(2, 5)]
EVIDENCE = stats.betabinom.pmf(7, 10, [1, 5, 2], [1, 5, 5])


@pytest.mark.parametrize(
    ("n", "k", "expected"),
    [
        (60, 20, math.log(4.50883913)),  # from JASP's tests of Learn Bayes
        (2000, 1000, -3.575035),
        (10**12, 5 * 10**11, -13.589719),
        (10000, 7000, 818.362161),
        (0, 0, 0),
    ],
)
def test_a_flat_prior_against_a_fair_coin(n, k, expected):
    data = bc.Binomial(n, k)
    assert bc.Rivals([FAIR, FLAT], data).log_factors(0) == approx([0, expected], abs=1e-6)
    assert bc.log_savage_dickey(FLAT, data, 0.5) == approx(-expected, abs=1e-6)


def test_weights_and_factors_against_plain_arithmetic():
    weights = np.array([1, 2, 5])
    rivals, joint = bc.Rivals(THREE, bc.Binomial(10, 7), weights.tolist()), weights * EVIDENCE
    assert np.exp(rivals.log_posterior) == approx(joint / joint.sum())
    assert np.exp(rivals.log_factors("best")) == approx(EVIDENCE / EVIDENCE[1])
    assert np.exp(rivals.log_factors("rest")) == approx(EVIDENCE * (8 - weights) / (joint.sum() - joint))
    for against, odds in (
        (2, joint / joint[2]),
        ("best", joint / joint[1]),
        ("rest", joint / (joint.sum() - joint)),
    ):
        assert np.exp(rivals.log_prior_odds(against) + rivals.log_factors(against)) == approx(odds)


@pytest.mark.parametrize(("n", "k", "first"), [(10, 7, 0.092697), (2000, 1400, 0.001221)])
def test_two_camps(n, k, first):
    rivals = bc.Rivals([bc.Beta(6, 14), bc.Beta(14, 6)], bc.Binomial(n, k))
    assert np.exp(rivals.log_posterior) == approx([first, 1 - first], abs=1e-6)


def test_equally_bad_rivals_keep_their_prior_weights():
    rivals = bc.Rivals([FAIR, FAIR], bc.Binomial(10**12, 0), [1, 2])
    assert np.exp(rivals.log_posterior) == approx([1 / 3, 2 / 3], rel=1e-12)


@given(st.integers(0, 300), st.integers(0, 300), st.floats(0.01, 100))
def test_the_model_average_is_the_update_of_a_mixture(k, misses, weight):
    priors, weights, data = [FAIR, *THREE], [weight, 1, 2, 3], bc.Binomial(k + misses, k)
    rivals, mixed = bc.Rivals(priors, data, weights), bc.Mixture(priors, weights).update(data)
    assert rivals.posterior().cdf([0.3, 0.5, 0.8]) == approx(mixed.cdf([0.3, 0.5, 0.8]))
    assert rivals.predictive(bc.Binomial(n=5)).pmf(2) == approx(
        math.exp(mixed.log_evidence(bc.Binomial(5, 2)))
    )


def test_a_vector_model_averages_its_marginals():
    data, alphas = bc.Multinomial((5, 1, 2)), [(1, 1, 1), (2, 6, 4)]
    evidence = np.array([stats.dirichlet_multinomial.pmf(data.counts, alpha, 8) for alpha in alphas])
    mean = evidence @ [2 / 11, 7 / 20] / evidence.sum()
    rivals = bc.Rivals([bc.Dirichlet(alpha) for alpha in alphas], data)
    assert (rivals.posterior(1).mean(), rivals.predictive(data.future(10), 1).mean()) == approx(
        (mean, 10 * mean)
    )


def test_a_refuted_rival_gets_no_weight():
    rivals = bc.Rivals([bc.PointMass(0), FLAT], bc.Binomial(10, 7))
    assert rivals.log_factors("rest").tolist() == [-math.inf, math.inf]
    assert rivals.posterior().mean() == approx(2 / 3)


def test_savage_dickey_holds_on_the_edge_of_the_domain():
    expected = -math.log(stats.betabinom.pmf(0, 6, 0.5, 1))
    assert bc.log_savage_dickey(bc.Beta(0.5, 1), bc.Binomial(6, 0), 0) == approx(expected)
    prior, data = bc.Dirichlet((0.5, 0.5, 0.5)), bc.Multinomial((0, 2, 4))
    assert bc.log_savage_dickey(prior, data, 0) == approx(expected)
    assert bc.log_savage_dickey(prior, data, 1) == -math.inf
    assert bc.log_savage_dickey(prior, data, 0, 1) == -math.inf


def test_savage_dickey_with_an_unknown_variance():
    prior, data = bc.NormalInverseGamma(1, 2, 3, 4), bc.NormalSample(6, 2, 1.5)

    def joint(sigma):
        return math.exp(prior.logpdf((0, float(sigma))) + data.log_likelihood((0, float(sigma))))

    null = float(mp.quad(joint, [0.1, 1, 2, 4, 100])) / prior.marginal(0).pdf(0)
    assert bc.log_savage_dickey(prior, data, 0) == approx(math.log(null) - prior.log_evidence(data))


@pytest.mark.parametrize("factor", [0.1, 1, 2.5])
def test_the_support_interval_against_mpmath(factor):
    def miss(p):
        return 11 * 120 * p**7 * (1 - p) ** 3 - factor

    ends = [float(mp.findroot(miss, bracket, solver="bisect")) for bracket in ((0, 0.7), (0.7, 1))]
    (found,) = bc.support_interval(FLAT, bc.Binomial(10, 7), factor)
    assert found == approx(ends, abs=1e-8)


@pytest.mark.parametrize(
    ("prior", "data", "factor", "expected"),
    [
        (FLAT, bc.Binomial(10, 7), 3, []),
        (FLAT, bc.Binomial(10, 0), 1, [0, 1 - 11**-0.1]),
        (FLAT, bc.Binomial(), 1, [0, 1]),
        (bc.Dirichlet((1, 1)), bc.Multinomial((10, 0)), 1, [11**-0.1, 1]),
        (bc.Gamma(1, 1), bc.Poisson(0, 3), 1, [0, math.log(4) / 3]),
        (bc.Normal(0, 1), bc.NormalMean(10**12, 0), 1, np.array([-1e-6, 1e-6]) * math.sqrt(math.log(1e12))),
    ],
)
def test_support_intervals_at_the_extremes(prior, data, factor, expected):
    assert np.ravel(bc.support_interval(prior, data, factor)) == approx(expected, rel=1e-8)


@pytest.mark.parametrize("model", [bc.NormalSample, bc.Multinomial, bc.Exponential])
def test_a_support_interval_holds_just_the_values_that_gained(model):
    example = model.example()
    for prior in example.priors:
        for index in range(len(example.data.marginal_params)):
            pieces = bc.support_interval(prior, example.data, 0.5, index)
            values = np.linspace(0.01, 0.99, 99) * (1 if model is bc.Multinomial else 12)
            gained = bc.log_savage_dickey(prior, example.data, values, index) >= math.log(0.5)
            assert [any(low <= x <= high for low, high in pieces) for x in values] == gained.tolist()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bc.Rivals([FLAT, bc.Beta(0, 0)], bc.Binomial(3, 1)), "improper"),
        (lambda: bc.Rivals([bc.PointMass(0)], bc.Binomial(3, 1)), "impossible"),
        (lambda: bc.Rivals([FLAT], bc.Binomial(), [1, 2]), "one weight for each"),
        (lambda: bc.Rivals([FLAT], bc.Binomial(), [-1]), "Prior weight"),
        (lambda: bc.Rivals([FLAT], bc.Binomial()).log_factors("rest"), "at least two"),
        (lambda: bc.Rivals([FLAT], bc.Binomial()).log_factors(1), "numbered"),
        (lambda: bc.support_interval(FLAT, bc.Binomial(), 0), "positive"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_rival_without_weight_keeps_its_bayes_factor():
    rivals = bc.Rivals(THREE, bc.Binomial(10, 7), [1, 0, 0])
    assert np.exp(rivals.log_posterior).tolist() == [1, 0, 0]
    assert np.exp(rivals.log_factors("rest")) == approx([math.nan, *EVIDENCE[1:] / EVIDENCE[0]], nan_ok=True)
    with pytest.raises(ValueError, match="above 0"):
        bc.Rivals(THREE, bc.Binomial(10, 7), [0, 0, 0])


def test_strength_scales_every_kind_of_prior():
    def mixed(a, b):
        return bc.Mixture([FAIR, bc.Beta(a, b), bc.Truncated(bc.Beta(b, a), 0, 0.5)], [1, 1, 2])

    assert bc.strengthened(mixed(1, 3), bc.Binomial(), 4) == mixed(4, 12)
    assert bc.strengthened(bc.LogitNormal(1, 3), bc.Binomial(), 4) == bc.LogitNormal(1, 1.5)
    assert bc.strengthened(bc.Normal(1, 3), bc.NormalMean(), 4).std() == approx(1.5)


@pytest.mark.parametrize("model", [model for model in bc.MODELS.values() if model.broadcasts])
def test_factors_along_a_sequence_are_those_found_one_at_a_time(model):
    example = model.example()
    priors = [prior for prior in example.priors if prior.is_proper]
    weights = [0, *range(1, len(priors))]
    stream = bc.Scattered(example.data.pooled(example.data), 3)
    series = stream.running(range(1, stream.size + 1))
    expected = [bc.Rivals(priors, data, weights).log_factors("rest") for data in series]
    rivals = bc.Rivals(priors, example.data.empty(), weights)
    assert rivals.is_quick
    np.testing.assert_allclose(rivals.along(series), expected, rtol=1e-11, atol=1e-12)
