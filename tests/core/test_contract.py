"""What holds for every model with every kind of prior."""

import mpmath as mp
import numpy as np
import pytest

import bayes_core as bc
from bayes_core.beliefs.numerical import Numerical
from tests.core.cases import PAIRS, PROPER, SCALAR, example, sample

every_pair = pytest.mark.parametrize(("key", "prior"), PAIRS.values(), ids=PAIRS)
SCALAR_PAIRS = {label: pair for label, pair in PAIRS.items() if pair[0] in SCALAR}


def summary(belief, model):
    parts = [belief] if model.shape == "scalar" else map(belief.marginal, range(len(model.theta)))
    return [value for part in parts for value in (part.mean(), part.std(), *part.interval(0.9))]


@every_pair
def test_all_at_once_equals_one_by_one_equals_shuffled(key, prior):
    empty, values = example(key).data.empty(), sample(key, 12)
    expected = summary(prior.update(empty.observe(values)), empty)
    for order in (values, np.random.default_rng(2).permutation(values)):
        belief = prior
        for value in order:
            belief = belief.update(empty.observe([value]))
        assert summary(belief, empty) == pytest.approx(expected, rel=1e-8)


@every_pair
def test_no_data_changes_nothing(key, prior):
    empty = example(key).data.empty()
    assert prior.update(empty) == prior
    if prior.is_proper:
        assert prior.log_evidence(empty) == 0
    else:
        with pytest.raises(bc.ImproperError, match="improper"):
            prior.log_evidence(example(key).data)


@pytest.mark.parametrize(("key", "prior"), PROPER.values(), ids=PROPER)
def test_evidence_obeys_the_chain_rule(key, prior):
    empty, values = example(key).data.empty(), sample(key, 12)
    first, second, both = (empty.observe(part) for part in (values[:5], values[5:], values))
    # Splitting a sufficient statistic in two has a probability of its own, the same at every θ.
    theta = both.mle()
    split = first.log_likelihood(theta) + second.log_likelihood(theta) - both.log_likelihood(theta)
    chained = prior.log_evidence(first) + prior.update(first).log_evidence(second)
    assert chained - split == pytest.approx(prior.log_evidence(both), abs=1e-8)


@pytest.mark.parametrize("key", SCALAR)
def test_the_numerical_path_agrees_with_the_closed_form(key):
    data = example(key).data
    for prior in example(key).priors:
        numerical = Numerical(prior, data.likelihood())
        assert summary(numerical, data) == pytest.approx(summary(prior.update(data), data), rel=1e-8)


def textbook_likelihood(data, x):
    match data:
        case bc.Binomial(n, k):
            return mp.binomial(n, k) * x**k * (1 - x) ** (n - k)
        case bc.Poisson(total, exposure):
            return (x * exposure) ** total * mp.exp(-x * exposure) / mp.factorial(total)
        case bc.Exponential(events, time):
            return x**events * time ** (events - 1) * mp.exp(-x * time) / mp.gamma(events)
        case bc.NormalMean(n, mean, sigma):
            return mp.npdf(mean, x, sigma / mp.sqrt(n))


def textbook_kernel(prior, x):
    match prior:
        case bc.Beta(a, b):
            return x ** (a - 1) * (1 - x) ** (b - 1)
        case bc.Gamma(shape, rate):
            return x ** (shape - 1) * mp.exp(-rate * x)
        case bc.Normal(mu, sigma):
            return mp.exp(-(((x - mu) / sigma) ** 2) / 2)
        case bc.LogitNormal(mu, sigma):
            return mp.npdf(mp.log(x / (1 - x)), mu, sigma) / (x * (1 - x))
        case bc.InverseGamma(shape, scale):
            return x ** (-shape - 1) * mp.exp(-scale / x)
        case bc.StudentT(df, mu, scale):
            return (1 + ((x - mu) / scale) ** 2 / df) ** (-(df + 1) / 2)
        case bc.Truncated():
            return textbook_kernel(prior.belief, x)


def expectation(prior, f, centre):
    """∫ f dπ by mpmath; up to a constant if the prior is improper."""
    if isinstance(prior, bc.PointMass):
        return f(mp.mpf(prior.value))
    if isinstance(prior, bc.Mixture):
        return sum(w * expectation(p, f, centre) for w, p in zip(prior.weights, prior.parts, strict=True))
    low, high = prior.support
    points = [low, *[centre][: low < centre < high], high]
    area = mp.quad(lambda x: textbook_kernel(prior, x), points) if prior.is_proper else 1
    return mp.quad(lambda x: textbook_kernel(prior, x) * f(x), points) / area


@pytest.mark.parametrize(("key", "prior"), SCALAR_PAIRS.values(), ids=SCALAR_PAIRS)
def test_evidence_and_posterior_mean_agree_with_mpmath(key, prior):
    data = example(key).data
    with mp.workdps(18):
        evidence = expectation(prior, lambda x: textbook_likelihood(data, x), data.mle())
        mean = expectation(prior, lambda x: x * textbook_likelihood(data, x), data.mle()) / evidence
    assert prior.update(data).mean() == pytest.approx(float(mean), rel=1e-8)
    if prior.is_proper:
        assert prior.log_evidence(data) == pytest.approx(float(mp.log(evidence)), abs=1e-8)


@pytest.mark.parametrize("key", bc.MODELS)
def test_a_prior_of_another_model_is_refused(key):
    data = example(key).data
    for prior in (bc.Dirichlet((1, 1, 1, 1)), bc.NormalInverseGamma(0, 1, 1, 1), bc.Normal(0, 1)):
        if isinstance(prior, data.conjugate) and key != "multinomial":
            continue
        for call in (prior.update, prior.log_evidence):
            with pytest.raises(ValueError, match=r"does not suit|cannot take|4 categories"):
                call(data)
