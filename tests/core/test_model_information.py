"""Fisher information, KL divergence and distance, each against another route to it."""

import mpmath as mp
import numpy as np
import pytest
from scipy import integrate, optimize, stats

import bayes_core as bc
from tests.core.cases import SCALAR, SETTINGS, example

every_model = pytest.mark.parametrize("key", bc.MODELS)
OTHER = {
    "binomial": 0.15,
    "poisson": 7.0,
    "exponential": 1.3,
    "normalmean": -1.0,
    "normalsample": (-1.0, 0.7),
    "multinomial": (0.1, 0.3, 0.6),
}


def free(model, theta):
    """The coordinates that `fisher` uses."""
    return np.atleast_1d(theta)[: -1 if model.shape == "simplex" else None].astype(float)


def full(model, x):
    if model.shape == "simplex":
        return np.concatenate((x, 1 - x.sum(-1, keepdims=True)), axis=-1)
    return x[..., 0] if model.shape == "scalar" else x


def outcomes(key, theta):
    """Values of one observation with quadrature weights, and scipy's log density at any θ."""
    grid = np.linspace(-30, 30, 1201)
    times = np.exp(grid - 24)
    values, widths, log_density = {
        "binomial": (np.arange(2), 1, stats.bernoulli.logpmf),
        "poisson": (np.arange(80), 1, stats.poisson.logpmf),
        "exponential": (times, 0.05 * times, lambda x, rate: stats.expon.logpdf(x, scale=1 / rate)),
        "normalmean": (grid, 0.05, lambda x, mu: stats.norm.logpdf(x, mu, 3)),
        "normalsample": (grid, 0.05, lambda x, pair: stats.norm.logpdf(x, *pair)),
        "multinomial": (np.arange(3), 1, lambda x, p: np.log(p)[x]),
    }[key]
    return widths * np.exp(log_density(values, theta)), lambda at: log_density(values, at)


@every_model
def test_kl_is_the_mean_log_ratio(key):
    model, theta = example(key).data, SETTINGS[key][0]
    weights, log_density = outcomes(key, theta)
    assert model.kl(theta, OTHER[key]) == pytest.approx(
        weights @ (log_density(theta) - log_density(OTHER[key]))
    )


@every_model
def test_fisher_is_the_variance_of_the_score_and_the_hessian_of_kl(key):
    model, theta = example(key).data, SETTINGS[key][0]
    x, h = free(model, theta), 1e-4
    steps = h * np.eye(len(x))
    weights, log_density = outcomes(key, theta)
    score = np.array([log_density(full(model, x + s)) - log_density(full(model, x - s)) for s in steps]) / (
        2 * h
    )

    def bend(step):
        return model.kl(theta, full(model, x + step)) + model.kl(theta, full(model, x - step))

    hessian = np.array([[bend(a + b) - bend(a - b) for a in steps] for b in steps]) / (4 * h * h)
    fisher = pytest.approx(np.atleast_2d(model.fisher(theta)), rel=1e-5, abs=1e-6)
    assert (score * weights) @ score.T == fisher
    assert hessian == fisher


@every_model
def test_distance_is_the_length_of_the_shortest_path(key):
    model = example(key).data
    start, end = free(model, SETTINGS[key][0]), free(model, OTHER[key])
    t = np.linspace(0, 1, 401)[:, None]
    waves = np.sin(np.pi * t * np.arange(1, 6)) / np.arange(1, 6) ** 2

    def length(bends):
        path = start + t * (end - start) + 0.05 * waves @ bends.reshape(5, -1)
        moves, middles = np.diff(path, axis=0), (path[1:] + path[:-1]) / 2
        metric = model.fisher(full(model, middles)).reshape(400, len(start), len(start))
        return np.sqrt(np.einsum("ti,tij,tj->t", moves, metric, moves)).sum()

    shortest = optimize.minimize(length, np.zeros(5 * len(start)), tol=1e-5).fun
    assert model.distance(SETTINGS[key][0], OTHER[key]) == pytest.approx(shortest, rel=2e-4)


@pytest.mark.parametrize("key", SCALAR)
def test_the_arc_integrates_the_root_of_the_information(key):
    model, start, end = example(key).data, SETTINGS[key][0], OTHER[key]
    length = integrate.quad(lambda x: model.fisher(x) ** 0.5, start, end)[0]
    assert model.arc(end) - model.arc(start) == pytest.approx(length)
    assert model.from_arc(model.arc([start, end])) == pytest.approx([start, end])


@every_model
def test_jeffreys_is_the_root_of_the_determinant_and_uniform_is_flat(key):
    model, points = example(key).data, np.array([SETTINGS[key][0], OTHER[key]])
    roots = [np.linalg.slogdet(np.atleast_2d(model.fisher(theta)))[1] / 2 for theta in points]
    assert np.diff(bc.jeffreys(model).log_kernel(points)) == pytest.approx(np.diff(roots), abs=1e-12)
    assert np.diff(model.presets()["uniform"].log_kernel(points)) == pytest.approx(0, abs=1e-12)


@every_model
def test_functions_of_theta_broadcast(key):
    model, points = example(key).data, np.array([SETTINGS[key][0], OTHER[key]])
    for function in (model.kl, model.distance):
        table = function(points[:, None], points[None, :])
        assert table.tolist() == [[0, function(*points)], [function(*points[::-1]), 0]]


@pytest.mark.parametrize("gap", [1e-3, 1e-7, 1e-13])
def test_kl_keeps_its_digits_for_close_arguments(gap):
    a, b = 0.3, 0.3 + gap
    with mp.workdps(60):
        p, q = mp.mpf(a), mp.mpf(b)
        expected = [
            p * mp.log(p / q) + (1 - p) * mp.log((1 - p) / (1 - q)),
            p * mp.log(p / q) + q - p,
            mp.log(p / q) + q / p - 1,
            mp.log(q / p) + p**2 / q**2 / 2 - 0.5,
        ]
    found = [model.kl(a, b) for model in (bc.Binomial(), bc.Poisson(), bc.Exponential())]
    found.append(bc.NormalSample().kl((1, a), (1, b)))
    assert found == pytest.approx([float(value) for value in expected], rel=1e-11, abs=0)


def test_the_boundary():
    assert bc.Binomial().kl([0, 1, 0.5, 0], [0.5, 1, 0, 1]) == pytest.approx([np.log(2), 0, np.inf, np.inf])
    assert bc.Poisson().kl([0, 2, 0], [2, 0, 0]).tolist() == [2, np.inf, 0]
    assert bc.Exponential().kl([0, 2, 0], [2, 0, 0]).tolist() == [np.inf, np.inf, 0]
    assert bc.Exponential().distance([0, 0], [0, 1]).tolist() == [0, np.inf]
    assert bc.Binomial().distance(0, 1) == pytest.approx(np.pi)
    assert bc.Multinomial().distance((1, 0, 0), (0, 1, 0)) == pytest.approx(np.pi)
    assert bc.Multinomial().kl((1, 0, 0), (0.5, 0.5, 0)) == pytest.approx(np.log(2))
    assert bc.Multinomial().fisher((0, 0.5, 0.5)).tolist() == [[np.inf, 2], [2, 4]]
    assert [model.fisher(0) for model in (bc.Binomial(), bc.Poisson(), bc.Exponential())] == [np.inf] * 3


@pytest.mark.parametrize(
    ("model", "theta"),
    [
        (bc.Binomial(), 1.5),
        (bc.Binomial(), [0.5, np.nan]),
        (bc.Poisson(), -1),
        (bc.NormalMean(), np.inf),
        (bc.NormalSample(), (0, 0)),
        (bc.NormalSample(), 1),
        (bc.Multinomial(), (0.5, 0.6, 0.1)),
        (bc.Multinomial(), (0.5, 0.5)),
    ],
)
def test_a_theta_outside_the_domain_is_refused(model, theta):
    for call in (model.fisher, lambda x: model.kl(x, x), lambda x: model.distance(x, x)):
        with pytest.raises(ValueError, match=r"This model needs|is a list of"):
            call(theta)
