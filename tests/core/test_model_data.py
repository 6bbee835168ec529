"""Making models, adding observations, and stating priors by their strength."""

import statistics
from dataclasses import astuple

import numpy as np
import pytest

import bayes_core as bc
from tests.core.cases import SCALAR, SETTINGS, example, sample

every_model = pytest.mark.parametrize("key", bc.MODELS)
HAND = bc.Multinomial((0, 0, 0), ("Rock", "Paper", "1"))


def numbers(model):
    return np.hstack([getattr(model, param.name) for param in model.params])


@pytest.mark.parametrize(
    ("model", "values", "expected"),
    [
        (bc.Binomial(2, 1), [1, 0, 1], bc.Binomial(5, 3)),
        (bc.Binomial(), np.array([True, False]), bc.Binomial(2, 1)),
        (bc.Binomial(), 1, bc.Binomial(1, 1)),
        (bc.Poisson(), [3, 0, 8], bc.Poisson(11, 3)),
        (bc.Poisson(1, 1), [(3, 0.5), (8, 2)], bc.Poisson(12, 3.5)),
        (bc.Exponential(), [2, 3.5], bc.Exponential(2, 5.5)),
        (bc.Exponential(), [(2, False), (3, True)], bc.Exponential(1, 5)),
        (bc.NormalMean(1, 4, 2), [0, 2], bc.NormalMean(3, 2, 2)),
        (bc.NormalSample(), [1, 3, 5], bc.NormalSample(3, 3, 2)),
        (bc.NormalSample(1, 1, 99), [3, 5], bc.NormalSample(3, 3, 2)),
        (bc.NormalSample(), [0.1] * 7, bc.NormalSample(7, 0.1, 0)),
        (HAND, ["Paper", 0, "1", 1.0], bc.Multinomial((1, 2, 1), HAND.names)),
    ],
)
def test_observe(model, values, expected):
    assert astuple(model.observe(values)) == astuple(expected)
    assert hash(model.observe(values)) == hash(expected)
    assert model.observe([]) == model


@pytest.mark.parametrize(
    ("model", "values", "message"),
    [
        (bc.Binomial(), [1, 0, 2], "Observation 3: Outcome must be between 0 and 1, not 2"),
        (bc.Binomial(), [0.5], "Observation 1: .* whole number, not 0.5"),
        (bc.Binomial(), [1, "heads"], "Observation 2: .* not “heads”"),
        (bc.Binomial(), [1, None], "Observation 2: .* not “None”"),
        (bc.Binomial(), [(1, 0)], "a list of values"),
        (bc.Binomial(10**12, 0), [1], "Trials n must be between"),
        (bc.Poisson(), [(1, 1), (2, 0)], "Observation 2: Exposure"),
        (bc.Poisson(), [(1, 1), 2], r"rows \(count, exposure\)"),
        (bc.Poisson(), [4, -1], "Observation 2: Count .* not -1"),
        (bc.Exponential(), [(1, 2)], "Observation 1: Event flag"),
        (bc.NormalMean(), [1, np.nan], "Observation 2: .* not nan"),
        (bc.NormalSample(), [np.inf], "Observation 1: .* not inf"),
        (HAND, ["Rock", "Lizard"], "Observation 2: “Lizard” is not a category"),
        (HAND, [0, 3], "Observation 2: “3” is not a category"),
    ],
)
def test_a_bad_observation_is_named(model, values, message):
    with pytest.raises(ValueError, match=message):
        model.observe(values)


def test_a_large_offset_costs_the_spread_no_digits():
    values = 1e9 + np.random.default_rng(0).normal(size=300)
    model = bc.NormalSample()
    assert model.observe(values).sd == pytest.approx(statistics.stdev(values), rel=1e-13)
    for value in values:
        model = model.observe([value])
    assert model.sd == pytest.approx(statistics.stdev(values), rel=1e-6)
    assert model.mean == pytest.approx(statistics.mean(values), abs=1e-5, rel=0)


@every_model
def test_running_gives_each_prefix(key):
    start, values, at = example(key).data, sample(key, 30), [0, 1, 2, 2, 17, 30]
    one_by_one = [start]
    for value in values:
        one_by_one.append(one_by_one[-1].observe([value]))
    for count, model in zip(at, start.running(values, at), strict=True):
        assert numbers(model) == pytest.approx(numbers(one_by_one[count]), rel=1e-13)
    assert start.running(values, []) == []
    for bad in ([31], [-1], [1.5]):
        with pytest.raises(ValueError, match="from 0 to 30"):
            start.running(values, bad)


@every_model
def test_simulation_has_the_true_theta_and_grows_at_its_end(key):
    values = sample(key, 40_000)
    assert example(key).data.empty().observe(values).mle() == pytest.approx(SETTINGS[key][0], rel=0.03)
    assert (sample(key, 50) == values[:50]).all()


@every_model
def test_no_data_have_no_mle(key):
    empty = example(key).data.empty()
    assert empty.mle() is None
    assert empty.marginal_mles() == (None,) * len(empty.marginal_params)


def test_mles_at_the_edge():
    assert bc.Poisson(0, 2).mle() == bc.Exponential(0, 2).mle() == 0
    assert bc.NormalSample(1, 3).mle() is bc.NormalSample(4, 3, 0).mle() is None
    assert bc.NormalSample(1, 3).marginal_mles() == (3, None)
    assert bc.NormalSample().observe([1, 3, 8]).marginal_mles() == pytest.approx((4, np.var([1, 3, 8])))


@pytest.mark.parametrize("data", [bc.Poisson(total=3), bc.Exponential(events=3)])
def test_events_need_time(data):
    prior = bc.Gamma(2, 1)
    mixture = bc.Mixture((prior, bc.PointMass(1)), (1, 1))
    for call in (prior.update, prior.log_evidence, mixture.update, bc.PointMass(1).update, type(data).mle):
        with pytest.raises(ValueError, match="must be above 0 for 3 events"):
            call(data)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bc.Binomial(3, 4), "Successes k .* cannot exceed n"),
        (lambda: bc.Binomial(1e13), "Trials n"),
        (lambda: bc.NormalMean(sigma=0), "σ must be between"),
        (lambda: bc.Multinomial((1,)), "2 to 20 categories"),
        (lambda: bc.Multinomial((1,) * 21), "2 to 20 categories"),
        (lambda: bc.Multinomial((1, 2), ("a",)), "2 names"),
        (lambda: bc.Multinomial((1, 2), "ab"), "2 names"),
        (lambda: bc.Multinomial((1, 2), ("a", "a")), "Two categories are named"),
        (lambda: bc.Multinomial((1, 2), ("a", "b" * 31)), "category 2 needs 1 to 30"),
        (lambda: bc.Binomial().prior_from_mean(1, 5), "strictly between 0 and 1"),
        (lambda: bc.Binomial().prior_from_mean(0.5, 0), "strength must be a positive number"),
        (lambda: bc.Binomial().prior_from_mean(1e-6, 1), "No prior has mean 1e-06 and strength 1"),
        (lambda: bc.Binomial().prior_from_mode(0.3, 2), "strength above 2"),
        (lambda: bc.Poisson().prior_from_mode(-1, 2), "No prior has mode -1"),
        (lambda: bc.Poisson().with_strength(bc.Gamma(1, 0), 2), "improper"),
    ],
)
def test_impossible_statements_are_explained(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@every_model
def test_the_posterior_mean_weighs_strength_against_amount(key):
    data = example(key).data
    prior = data.with_strength(example(key).priors[-1], 7)
    assert data.strength(prior) == pytest.approx(7)
    assert np.ravel(prior.mean())[0] == pytest.approx(np.ravel(example(key).priors[-1].mean())[0])
    share = 7 / (7 + data.amount)
    expected = share * np.ravel(prior.mean())[0] + (1 - share) * np.ravel(data.mle())[0]
    assert np.ravel(prior.update(data).mean())[0] == pytest.approx(expected)


@pytest.mark.parametrize("key", SCALAR)
def test_a_prior_from_its_mode(key):
    data, mode = example(key).data, SETTINGS[key][0]
    prior = data.prior_from_mode(mode, 9)
    assert (*prior.modes(), data.strength(prior)) == pytest.approx((mode, 9))


def test_descriptions():
    assert bc.Binomial(10, 7).describe() == "7 successes in 10 trials"
    assert bc.Binomial(10**12, 1).describe() == "1 success in 1,000,000,000,000 trials"
    assert bc.NormalSample(1, 2.5, 9).describe() == "1 observation with mean 2.5"


def test_a_prefix_may_lie_outside_the_limits_but_a_result_may_not():
    values = [0.3, 0.1 + 0.2, 5]
    assert 0 < bc.NormalSample().running(values, [2])[0].sd < 1e-16
    with pytest.raises(ValueError, match="standard deviation s must be 0 or between"):
        bc.NormalSample().observe(values[:2])
