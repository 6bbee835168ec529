"""Likelihoods and conjugate evidences against textbook formulas at 80 digits, out to the limits."""

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayes_core as bc
from tests.core.cases import example

lg = mp.loggamma


@pytest.fixture(autouse=True, scope="module")
def many_digits():
    with mp.workdps(80):
        yield


def decades(low, high):
    ends = st.sampled_from([low, high])
    return (ends | st.floats(low, high)).map(lambda power: float(f"{10.0**power:.12g}"))


counts = st.integers(0, 3) | decades(0, 12).map(int)
shapes = decades(-3, 13)
spreads = decades(-12, 12)
places = st.floats(-5, 5) | st.floats(-1e12, 1e12)


def close(expected):
    return pytest.approx(float(expected), rel=1e-10, abs=2e-9)


def log_beta(shapes):
    return sum(map(lg, shapes)) - lg(mp.fsum(shapes))


def dirichlet_multinomial(seen, alpha):
    ways = lg(sum(seen) + 1) - sum(lg(k + 1) for k in seen)
    return ways + log_beta([mp.mpf(a) + k for a, k in zip(alpha, seen, strict=True)]) - log_beta(alpha)


@given(counts, counts, shapes, shapes)
def test_coin(one, other, a, b):
    n, k = max(one, other), min(one, other)
    assert bc.Beta(a, b).log_evidence(bc.Binomial(n, k)) == close(dirichlet_multinomial((k, n - k), (a, b)))


@given(st.lists(st.tuples(counts, shapes), min_size=2, max_size=20))
def test_categories(pairs):
    seen, alpha = zip(*pairs, strict=True)
    assert bc.Dirichlet(alpha).log_evidence(bc.Multinomial(seen)) == close(dirichlet_multinomial(seen, alpha))


@given(counts, spreads, shapes, spreads)
def test_rates(k, time, shape, rate):
    a, b, t = map(mp.mpf, (shape, rate, time))
    core = a * mp.log(b) - lg(a) + lg(a + k) - (a + k) * mp.log(b + t)
    prior, degree = bc.Gamma(shape, rate), max(k - 1, 0)
    assert prior.log_evidence(bc.Poisson(k, time)) == close(core + k * mp.log(t) - lg(k + 1))
    assert prior.log_evidence(bc.Exponential(k, time)) == close(core + degree * mp.log(t) - lg(degree + 1))


@given(counts.filter(bool), places, spreads, places, spreads)
def test_normal_mean(n, mean, sigma, mu, tau):
    data, prior = bc.NormalMean(n, mean, sigma), bc.Normal(mu, tau)
    noise, spread = mp.mpf(sigma) ** 2 / n, mp.mpf(tau) ** 2
    variance = noise + spread
    assert prior.log_evidence(data) == close(
        -((mp.mpf(mean) - mu) ** 2) / variance / 2 - mp.log(2 * mp.pi * variance) / 2
    )
    posterior = prior.update(data)
    assert posterior.mu == pytest.approx(
        float((mean * spread + mu * noise) / variance), rel=1e-12, abs=1e-300
    )
    assert posterior.sigma == pytest.approx(float(mp.sqrt(noise * spread / variance)), rel=1e-14, abs=0)


@given(counts.map(lambda n: max(n, 2)), places, spreads, places, spreads, shapes, spreads)
def test_normal_sample(n, mean, sd, mu, strength, shape, scale):
    s, kappa, a, b, half = map(mp.mpf, (sd, strength, shape, scale, (n - 1) / 2))
    after = b + half * s**2 + kappa * n / (kappa + n) * (mp.mpf(mean) - mu) ** 2 / 2
    observations = lg(a + n / 2) - lg(a) + a * mp.log(b) - (a + n / 2) * mp.log(after)
    observations += mp.log(kappa / (kappa + n)) / 2 - n / 2 * mp.log(2 * mp.pi)
    # The volume of all samples with this mean and sd: a sphere in n − 1 dimensions.
    volume = mp.log(n) / 2 + half * mp.log(2 * mp.pi * half * s**2) + mp.log(2 / s) - lg(half)
    found = bc.NormalInverseGamma(mu, strength, shape, scale).log_evidence(bc.NormalSample(n, mean, sd))
    assert found == close(observations + volume)


@pytest.mark.parametrize("n", [10, 10**6, 10**12])
@pytest.mark.parametrize("z", [0, 1.5, -2.5])
def test_likelihoods_keep_their_digits_near_the_peak(n, z):
    k, shift = 3 * n // 10, 1 + 0.2 * z / n**0.5
    p = mp.mpf(0.3 * shift)
    ways = lg(n + 1) - lg(k + 1) - lg(n - k + 1)
    assert bc.Binomial(n, k).log_likelihood(float(p)) == close(ways + k * mp.log(p) + (n - k) * mp.log(1 - p))
    poisson = k * mp.log(p * n) - p * n - lg(k + 1)
    assert bc.Poisson(k, n).log_likelihood(float(p)) == close(poisson)
    assert bc.Exponential(k, n).log_likelihood(float(p)) == close(poisson + mp.log(0.3))
    half, sigma = mp.mpf(n - 1) / 2, mp.mpf(shift)
    spread = half * mp.log(half / sigma**2) - half / sigma**2 - lg(half) + mp.log(2)
    centre = mp.log(mp.npdf(5, 5, sigma / mp.sqrt(n)))
    assert bc.NormalSample(n, 5, 1).log_likelihood((5, shift)) == close(centre + spread)


@pytest.mark.parametrize("values", [[1.0, 4.5, 2.0, -0.5], [3.0], [2.0, 2.0, 2.0]])
def test_likelihood_ratios_are_those_of_the_single_observations(values):
    def direct(mu, sigma):
        return sum(mp.log(mp.npdf(x, mu, sigma)) for x in values)

    both = bc.NormalSample().observe(values)
    assert both.log_likelihood((1, 2)) - both.log_likelihood((3, 0.5)) == close(direct(1, 2) - direct(3, 0.5))
    known = bc.NormalMean(sigma=2).observe(values)
    assert known.log_likelihood(1) - known.log_likelihood(3) == close(direct(1, 2) - direct(3, 2))
    prior = bc.NormalInverseGamma(1, 2, 3, 4)
    ratio = prior.logpdf((2, 1.5)) - prior.update(both).logpdf((2, 1.5))
    assert prior.log_evidence(both) == close(both.log_likelihood((2, 1.5)) + ratio)


@pytest.mark.parametrize(
    ("data", "theta", "expected"),
    [
        (bc.Binomial(5, 0), [0, 1, -0.1, 1.1], [0, -np.inf, -np.inf, -np.inf]),
        (bc.Binomial(5, 5), [0, 1], [-np.inf, 0]),
        (bc.Binomial(), [0, 0.5, 2], [0, 0, -np.inf]),
        (bc.Poisson(0, 2), [0, 1, -1, np.inf], [0, -2, -np.inf, -np.inf]),
        (bc.Exponential(0, 2), [0, 1], [0, -2]),
        (bc.Exponential(1, 2), [0, 1], [-np.inf, -2]),
        (bc.NormalSample(3, 0, 1), [(0, 0), (0, -1), (1, 1e-200)], [-np.inf] * 3),
        (bc.Multinomial((2, 0, 0)), [(1, 0, 0), (0, 1, 0), (0.5, 0.6, 0)], [0, -np.inf, -np.inf]),
    ],
)
def test_likelihoods_at_and_past_the_boundary(data, theta, expected):
    assert data.log_likelihood(theta) == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize("key", bc.MODELS)
def test_the_likelihood_peaks_at_the_mle_and_is_the_flat_posterior(key):
    data = example(key).data
    peak = np.array(data.mle())
    steps = np.random.default_rng(0).normal(0, 0.01, (4, 5, *peak.shape))
    nearby = peak + (steps - steps.mean(-1, keepdims=True) if data.shape == "simplex" else steps)
    drop = data.log_likelihood(nearby) - data.log_likelihood(peak)
    assert drop.shape == (4, 5)
    assert (drop < 0).all()
    assert data.likelihood().logpdf(nearby) - data.likelihood().logpdf(peak) == pytest.approx(drop, abs=1e-12)
