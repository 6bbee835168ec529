import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, stats

import bayes_core as bc
from bayes_core.prediction.sampling import Compound

SPIKE_AND_SLAB = bc.Mixture([bc.PointMass(0.5), bc.Truncated(bc.Beta(2, 3), 0.6, 0.9)], [1, 3])
COIN = [
    bc.Beta(8, 4),
    bc.Beta(0.01, 0.02),
    bc.PointMass(0.3),
    bc.Truncated(bc.Beta(0.5, 0.5), 0.4, 1),
    bc.LogitNormal(0, 3).update(bc.Binomial(10, 7)),
    bc.LogitNormal(1, 8),
    SPIKE_AND_SLAB,
    bc.Mixture([bc.PointMass(x / 4) for x in range(5)], [1, 2, 3, 2, 1]),
    bc.Mixture([bc.Beta(6, 14), bc.Beta(14, 6)], [1, 2]),
]
RATE = [
    bc.Gamma(10, 2),
    bc.PointMass(2),
    bc.Truncated(bc.Gamma(3, 1), 1, 5),
    bc.Truncated(bc.Gamma(0.5, 0), 0, 4),
    bc.Mixture([bc.PointMass(1), bc.Gamma(30, 5)], [1, 1]),
    bc.InverseGamma(5, 4),
]
MEAN = [
    bc.Normal(1, 2),
    bc.PointMass(-1),
    bc.Truncated(bc.Normal(0, 1), 0, math.inf),
    bc.Mixture([bc.PointMass(0), bc.Normal(3, 1)], [1, 1]),
    bc.StudentT(3, 0, 1),
]
CASES = [
    *((belief, bc.Binomial()) for belief in COIN),
    *((belief, model) for belief in RATE for model in (bc.Poisson(), bc.Exponential())),
    *((belief, bc.NormalMean(sigma=2)) for belief in MEAN),
]
every_case = pytest.mark.parametrize(("belief", "model"), CASES, ids=str)
SEEN = {bc.Binomial: "k", bc.Poisson: "total", bc.Exponential: "time", bc.NormalMean: "mean"}


def test_the_figure_from_jasp():
    assert bc.predictive(bc.Beta(60, 44), bc.Binomial(n=10)).std() == approx(1.62789504, abs=1e-8)


@every_case
@pytest.mark.parametrize("size", [7, 3000, 10**6, 10**11])
def test_the_density_is_the_evidence_of_that_outcome(belief, model, size):
    future = model.future(size)
    prediction = bc.predictive(belief, future)
    values = [t for t in prediction.ppf([0.02, 0.3, 0.7, 0.9]) if t <= 1e12]
    for t, density in zip(values, prediction.pdf(values), strict=True):
        data = type(future)(**vars(future) | {SEEN[type(future)]: t})
        assert density == approx(math.exp(belief.log_evidence(data)), rel=3e-5, abs=0)


@every_case
@pytest.mark.parametrize("size", [1, 40, 10**6, 10**12])
def test_quantiles_invert_the_cdf(belief, model, size):
    prediction = bc.predictive(belief, model.future(size))
    for q in (1e-4, 0.025, 0.5, 0.975):
        t = prediction.ppf(q)
        assert prediction.cdf(t - prediction.discrete) - 2e-8 <= q <= prediction.cdf(t) + 2e-8
        assert prediction.cdf(t) + prediction.sf(t) == approx(1, abs=1e-8)


@pytest.mark.parametrize("belief", COIN, ids=str)
@pytest.mark.parametrize("n", [1, 12, 1600])
def test_counts_add_up(belief, n):
    prediction, k = bc.predictive(belief, bc.Binomial(n=n)), np.arange(n + 1)
    pmf, some = prediction.pmf(k), k[:: 1 + n // 9]
    assert pmf.sum() == approx(1, abs=1e-7)
    assert prediction.cdf(some) == approx(pmf.cumsum()[some], abs=1e-7)
    assert prediction.mean() == approx(pmf @ k, rel=1e-7)
    assert prediction.var() == approx(pmf @ (k - pmf @ k) ** 2, rel=1e-6)
    assert prediction.probability(n // 3, n - 0.5) == approx(pmf[n // 3 : n].sum(), abs=1e-7)


@pytest.mark.parametrize("n", [39, 999, 39_999, 10**6 - 1, 10**9 - 1])
def test_a_flat_prior_makes_every_count_equally_likely(n):
    prediction = bc.predictive(bc.Beta(1, 1), bc.Binomial(n=n))
    assert prediction.pmf([0, 1, n // 3, n]) == approx(1 / (n + 1), rel=1e-9, abs=0)
    assert prediction.cdf([0, 5, n // 3]) == approx(np.array([1, 6, n // 3 + 1]) / (n + 1), rel=1e-7, abs=0)
    assert prediction.interval() == approx(((n + 1) / 40 - 1, 39 * (n + 1) / 40 - 1), abs=n // 10**8 / 10)


@pytest.mark.parametrize(("a", "b", "k"), [(3, 5, 4 * 10**11), (2, 10**6, 10**6), (3, 10**12, 2)])
def test_a_trillion_trials_against_the_hypergeometric(a, b, k):
    # p is the ath smallest of a + b − 1 uniforms. K ≤ k if a of those are among the lowest k + a of all.
    n, own = 10**12, a + b - 1
    with mp.workdps(50):
        fewer = mp.fsum(mp.binomial(own, j) * mp.binomial(n, k + a - j) for j in range(a))
        expected = float(1 - fewer / mp.binomial(n + own, k + a))
    assert bc.predictive(bc.Beta(a, b), bc.Binomial(n=n)).cdf(k) == approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("future", "t", "given_theta"),
    [
        (bc.Poisson(exposure=3), 7, lambda x: mp.gammainc(8, 3 * x, regularized=True)),
        (bc.Exponential(), 0.4, lambda x: 1 - mp.exp(-0.4 * x)),
        (bc.Exponential(events=5), 2, lambda x: mp.gammainc(5, 0, 2 * x, regularized=True)),
        (bc.NormalMean(n=4, sigma=2), 2, lambda x: mp.ncdf(2 - x)),
    ],
)
def test_a_truncated_prior_against_mpmath(future, t, given_theta):
    expected = mp.quad(lambda x: x**2 * mp.exp(-x) * given_theta(x), [1, 3, 5]) / mp.gammainc(3, 1, 5)
    assert bc.predictive(bc.Truncated(bc.Gamma(3, 1), 1, 5), future).cdf(t) == approx(
        float(expected), abs=1e-9
    )


@pytest.mark.parametrize(
    ("belief", "future", "index", "law"),
    [
        (bc.Gamma(21, 6), bc.Poisson(exposure=2), 0, stats.nbinom(21, 6 / 8)),
        (bc.Gamma(7, 22), bc.Exponential(), 0, stats.lomax(7, scale=22)),
        (bc.Gamma(7, 22), bc.Exponential(events=4), 0, stats.betaprime(4, 7, scale=22)),
        (bc.Normal(1, 3), bc.NormalMean(sigma=4), 0, stats.norm(1, 5)),
        (bc.NormalInverseGamma(1, 2, 3, 6), bc.NormalSample(n=2), 0, stats.t(6, 1, math.sqrt(2))),
        (bc.NormalInverseGamma(1, 2, 3, 6), bc.NormalSample(n=8), 1, stats.f(7, 6, scale=2)),
        (bc.Dirichlet((2, 3, 4)), bc.Multinomial().future(30), 1, stats.betabinom(30, 3, 6)),
    ],
)
def test_conjugate_predictions_against_scipy(belief, future, index, law):
    assert_follows(bc.predictive(belief, future, index), law)


@pytest.mark.parametrize(
    ("theta", "future", "index", "law"),
    [
        (0.7, bc.Binomial(n=10**6), 0, stats.binom(10**6, 0.7)),
        (2.5, bc.Poisson(exposure=4), 0, stats.poisson(10)),
        (0.5, bc.Exponential(events=3), 0, stats.gamma(3, scale=2)),
        (1, bc.NormalMean(n=4, sigma=6), 0, stats.norm(1, 3)),
        ((1, 6), bc.NormalSample(n=4), 0, stats.norm(1, 3)),
        ((1, 6), bc.NormalSample(n=2), 1, stats.chi2(1, scale=36)),
        ((0.2, 0.3, 0.5), bc.Multinomial().future(30), 1, stats.binom(30, 0.3)),
    ],
)
def test_plug_in_predictions_against_scipy(theta, future, index, law):
    assert_follows(bc.plug_in(theta, future, index), law)


def assert_follows(prediction, law):
    t = law.ppf(levels := [0.001, 0.1, 0.5, 0.975])
    assert prediction.ppf(levels) == approx(t, rel=1e-8, abs=1e-9)
    assert prediction.pdf(t) == approx((law.pmf if prediction.discrete else law.pdf)(t), rel=1e-9)
    assert prediction.sf(t) == approx(law.sf(t), rel=1e-9)
    assert (prediction.mean(), prediction.std()) == approx((law.mean(), law.std()), rel=1e-10)


magnitudes = st.floats(-2, 9).map(lambda power: 10**power)


@given(magnitudes, magnitudes, magnitudes, st.sampled_from([bc.Poisson(), bc.Exponential(), bc.NormalMean()]))
def test_the_general_path_agrees_with_the_closed_forms(first, second, size, model):
    future, belief = model.future(math.ceil(size)), model.conjugate(first, second)
    closed, general = bc.predictive(belief, future), Compound(future.sampling(), belief)
    t = closed.ppf([0.01, 0.5, 0.9])
    assert general.cdf(t) == approx(closed.cdf(t), abs=1e-5 if isinstance(model, bc.NormalMean) else 2e-8)
    assert general.pdf(t) == approx(closed.pdf(t), rel=1e-4, abs=0)


@pytest.mark.parametrize(("shape", "low"), [(3, 0), (2.01, 0), (1.5, 1e-30), (0.2, 0.5)])
def test_the_moments_of_a_lifetime(shape, low):
    first, second = (mp.gammainc(shape - k, low, 5) / mp.gammainc(shape, low, 5) for k in (1, 2))
    prediction = bc.predictive(bc.Truncated(bc.Gamma(shape, 1), low, 5), bc.Exponential())
    assert (prediction.mean(), prediction.var()) == approx(
        (float(first), float(2 * second - first**2)), rel=1e-6
    )


@pytest.mark.parametrize("cut", [lambda belief: belief, lambda belief: bc.Truncated(belief, 0, 5)])
def test_weight_near_a_rate_of_zero_makes_moments_infinite(cut):
    one, two = (bc.predictive(cut(bc.Gamma(shape, 1)), bc.Exponential()) for shape in (1, 2))
    assert one.mean() == one.std() == two.std() == math.inf
    assert two.mean() < 2


def test_a_cauchy_prediction_has_no_mean():
    with pytest.raises(ValueError, match="no mean"):
        bc.predictive(bc.NormalInverseGamma(0, 1, 0.5, 1), bc.NormalSample()).mean()


@pytest.mark.parametrize(
    ("belief", "future", "value"),
    [
        (bc.Beta(2, 3), bc.Binomial(), 0),
        (bc.Gamma(2, 3), bc.Poisson(), 0),
        (bc.PointMass(0), bc.Poisson(exposure=5), 0),
        (bc.PointMass(0), bc.Binomial(n=10**9), 0),
        (bc.PointMass(1), bc.Binomial(n=10**9), 10**9),
    ],
)
def test_a_certain_outcome(belief, future, value):
    prediction = bc.predictive(belief, future)
    assert prediction.interval() == (value, value)
    assert (prediction.pmf(value), prediction.mean(), prediction.std()) == approx((1, value, 0))
    assert prediction.pmf([-1, value + 0.5, value + 1]).tolist() == [0, 0, 0]


def test_at_a_rate_of_zero_no_lifetime_ends():
    prediction = bc.predictive(bc.Mixture([bc.PointMass(0), bc.PointMass(1)], [1, 1]), bc.Exponential())
    assert prediction.interval(0.5) == approx((math.log(2), math.inf))
    assert (prediction.mean(), prediction.probability(0, 1e6)) == (math.inf, 0.5)


@every_case
@pytest.mark.parametrize("size", [1, 2000, 10**9])
def test_the_grid_traces_the_density(belief, model, size):
    prediction = bc.predictive(belief, model.future(size))
    low, high = prediction.interval(0.9)
    t = prediction.grid(low, high)
    heights = prediction.pdf(t)
    area = integrate.trapezoid(heights, t) + prediction.discrete * (heights[0] + heights[-1]) / 2
    assert area == approx(prediction.probability(low, high), abs=0.03)
    assert len(t) < 300


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bc.predictive(bc.Beta(0, 0), bc.Binomial(n=3)), "improper"),
        (lambda: bc.predictive(bc.Normal(0, 1), bc.Binomial(n=3)), "cannot take"),
        (lambda: bc.predictive(bc.Dirichlet((1, 1)), bc.Multinomial()), "categories"),
        (lambda: bc.predictive(bc.Beta(1, 1), bc.Binomial(n=3), 1), "numbered"),
        (lambda: bc.plug_in(1.5, bc.Binomial(n=3)), "1.5"),
        (lambda: bc.plug_in(0.5, bc.Binomial(n=3)).interval(95), "between 0 and 1"),
        (lambda: bc.plug_in(0.5, bc.Binomial(n=3)).ppf(-1), "between 0 and 1"),
        (lambda: bc.plug_in(0.5, bc.Binomial(n=3)).cdf(math.nan), "nan"),
        (lambda: bc.plug_in(0.5, bc.Binomial(n=3)).probability(2, 1), "low to high"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("prior", "data", "expected"),
    [
        (bc.Beta(2, 5), bc.Binomial(10, 7), 2 * stats.betabinom.sf(6, 10, 2, 5)),
        (bc.Beta(1, 1), bc.Binomial(10, 5), 1),
        (bc.Beta(2, 5), bc.Binomial(10**12, 7 * 10**11), 2 * stats.beta.sf(0.7, 2, 5)),
        (bc.PointMass(0.5), bc.Binomial(60, 20), stats.binomtest(20, 60).pvalue),
        (bc.PointMass(0), bc.Binomial(60, 1), 0),
        (bc.Gamma(10, 2), bc.Poisson(11, 4), 2 * stats.nbinom.cdf(11, 10, 1 / 3)),
        (bc.Gamma(3, 2), bc.Exponential(0, 50), 2 * (2 / 52) ** 3),
        (bc.Gamma(3, 2), bc.Exponential(0, 0.001), 1),
        (bc.Normal(0, 3), bc.NormalMean(4, 40, 8), 2 * stats.norm.sf(8)),
        (bc.NormalInverseGamma(0, 1, 3, 3), bc.NormalSample(9, 0, 5), 4 * stats.f.sf(25, 8, 6)),
        (
            bc.Dirichlet((9, 9, 9)),
            bc.Multinomial((18, 1, 1)),
            6 * stats.betabinom(20, 9, 18).pmf([18, 19, 20]).sum(),
        ),
        (bc.Beta(0, 0), bc.Binomial(10, 7), 1),
        (bc.Normal(50, 1), bc.NormalMean(), 1),
    ],
)
def test_conflict_is_a_two_sided_tail(prior, data, expected):
    assert bc.conflict(prior, data) == approx(expected, rel=1e-7, abs=0)
