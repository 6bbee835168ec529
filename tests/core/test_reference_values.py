"""Figures that were computed apart from this project, or published."""

import math

import pytest

import bayes_core as bc

COIN = bc.Binomial(n=10, k=7)


@pytest.mark.parametrize(
    ("prior", "shapes", "mean", "median", "tails", "hdi", "evidence"),
    [
        (bc.Beta(1, 1), (8, 4), 0.666667, 0.676196, (0.390257, 0.890737), (0.412047, 0.906628), 0.0909091),
        (bc.Beta(5, 5), (12, 8), 0.6, 0.603397, (0.383578, 0.797479), (0.390833, 0.803848), 0.125030),
        (bc.Beta(2, 5), (9, 8), 0.529412, 0.530592, (0.298777, 0.753490), (0.301203, 0.755818), 0.0349650),
        (bc.Beta(10, 2), (17, 5), 0.772727, 0.781095, (0.580934, 0.917824), (0.600514, 0.930786), 0.129736),
        (
            bc.jeffreys(COIN),
            (7.5, 3.5),
            0.681818,
            0.693176,
            (0.394182, 0.907305),
            (0.420548, 0.925456),
            0.0654602,
        ),
    ],
)
def test_seven_heads_in_ten(prior, shapes, mean, median, tails, hdi, evidence):
    posterior = prior.update(COIN)
    assert posterior == bc.Beta(*shapes)
    (piece,) = posterior.hdi(0.95)
    found = (posterior.mean(), posterior.median(), *posterior.interval(0.95), *piece)
    assert found == pytest.approx((mean, median, *tails, *hdi), abs=6e-7)
    assert math.exp(prior.log_evidence(COIN)) == pytest.approx(evidence, rel=5e-6)


def test_one_head_from_a_flat_prior():
    flat, head = bc.Beta(1, 1), bc.Binomial(1, 1)
    assert math.exp(flat.log_evidence(head)) == pytest.approx(0.5, rel=1e-14)
    assert flat.update(head).pdf(0.3) == pytest.approx(0.6)
    assert flat.update(head).hdi(0.95)[0] == pytest.approx((0.223607, 1), abs=1e-6)


@pytest.mark.parametrize(
    ("n", "k", "log_factor"),
    [
        (2000, 1000, -3.575035),
        (10**12, 5 * 10**11, -13.589719),
        (10000, 7000, 818.362161),
        (0, 0, 0),
        (60, 20, math.log(4.50883913)),  # the tests of JASP's Learn Bayes
    ],
)
def test_bayes_factor_of_flat_against_a_fair_coin(n, k, log_factor):
    data = bc.Binomial(n, k)
    found = bc.Beta(1, 1).log_evidence(data) - bc.PointMass(0.5).log_evidence(data)
    assert found == pytest.approx(log_factor, abs=6e-7)


@pytest.mark.parametrize(
    ("n", "k", "weights"), [(10, 7, (0.092697, 0.907303)), (2000, 1400, (0.001221, 0.998779))]
)
def test_two_camps_are_reweighted(n, k, weights):
    prior = bc.Mixture((bc.Beta(6, 14), bc.Beta(14, 6)), (0.5, 0.5))
    assert prior.update(bc.Binomial(n, k)).weights == pytest.approx(weights, abs=6e-7)


@pytest.mark.parametrize(
    ("prior", "n", "k", "mean"),
    [
        (bc.Mixture((bc.Beta(6, 14), bc.Beta(14, 6)), (0.5, 0.5)), 10, 7, 0.675281),
        (bc.Truncated(bc.Beta(1, 1), 0.5, 1), 200, 30, 0.50350102),
        (bc.Truncated(bc.Beta(1, 1), 0.5, 1), 10000, 1000, 0.50006248),
        (bc.LogitNormal(0, 3), 1000, 700, 0.699906),
        (bc.LogitNormal(0, 1), 10, 7, 0.63876685),
    ],
)
def test_posterior_means_under_other_priors(prior, n, k, mean):
    assert prior.update(bc.Binomial(n, k)).mean() == pytest.approx(mean, abs=6e-7)


@pytest.mark.parametrize("k", [0, 10])
def test_haldane_stays_improper_without_both_outcomes(k):
    posterior = bc.Beta(0, 0).update(bc.Binomial(10, k))
    with pytest.raises(bc.ImproperError):
        posterior.mean()


def test_the_likelihood_of_550_in_1100_does_not_underflow():
    data = bc.Binomial(1100, 550)
    assert data.likelihood().modes() == (0.5,)
    assert data.log_likelihood(0.5) == pytest.approx(math.log(math.comb(1100, 550)) - 1100 * math.log(2))


def test_gelman_bayesian_data_analysis():
    posterior = bc.Beta(1, 1).update(bc.Binomial(980, 437))
    assert (posterior.median(), *posterior.interval(0.95)) == pytest.approx((0.446, 0.415, 0.477), abs=5e-4)


def test_albert_bayesian_computation_with_r():
    prior = bc.Beta.from_quantiles({0.5: 0.3, 0.9: 0.5})
    assert (prior.a, prior.b) == pytest.approx((3.26, 7.19), abs=0.01)
    assert prior.update(bc.Binomial(27, 11)).sf(0.5) == pytest.approx(0.069, abs=5e-4)


def test_johnson_bayes_rules():
    posterior = bc.Gamma(10, 2).update(bc.Poisson(11, 4))
    assert (posterior.mean(), posterior.std()) == pytest.approx((3.5, 0.7638), abs=5e-5)


def test_divergences_and_distances():
    assert bc.Binomial().kl(0.7, 0.5) == pytest.approx(0.0822829, abs=1e-7)
    assert bc.Binomial().distance(0.5, 0.7) == pytest.approx(0.411517, abs=1e-6)
    assert bc.Multinomial().distance([1 / 3] * 3, (0.5, 0.3, 0.2)) == pytest.approx(0.372830, abs=1e-6)
    assert bc.NormalSample().distance((0, 1), (1, 1)) == pytest.approx(0.980258, abs=1e-6)
    assert bc.NormalSample().distance((0, 1), (0.5, 1.060660)) == pytest.approx(0.980258 / 2, abs=1e-6)
