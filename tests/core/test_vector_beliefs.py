import mpmath as mp
import numpy as np
import pytest
from scipy import stats

import bayes_core as bc

SAMPLE = bc.NormalSample(10, 2.5, 2)


def test_the_dirichlet_agrees_with_scipy():
    belief, reference = bc.Dirichlet((0.5, 3, 7)), stats.dirichlet((0.5, 3, 7))
    points = reference.rvs(6, random_state=0)
    assert belief.logpdf(points.reshape(2, 3, 3)).ravel() == pytest.approx(reference.logpdf(points.T))
    assert belief.mean() == pytest.approx(reference.mean())
    assert [belief.marginal(i).var() for i in range(3)] == pytest.approx(reference.var())


def test_the_dirichlet_keeps_its_digits():
    alpha, p = (5e11, 2.5e11, 2.5e11), (0.5 + 2.0**-21, 0.25, 0.25 - 2.0**-21)
    with mp.workdps(40):
        terms = ((a - 1) * mp.log(x) - mp.loggamma(a) for a, x in zip(alpha, p, strict=True))
        expected = float(mp.loggamma(1e12) + sum(terms))
    assert bc.Dirichlet(alpha).logpdf(p) == pytest.approx(expected, abs=1e-8)
    assert bc.Dirichlet((1e13, 1e-3)).marginal(0) == bc.Beta(1e13, 1e-3)


def test_the_dirichlet_on_its_edges():
    points = [(0, 0.5, 0.5), (0.5, 0, 0.5), (0.5, 0.5, 0), (0, 1, 0), (0.6, 0.6, -0.2)]
    inner = stats.dirichlet.logpdf((0.5, 1e-300, 0.5), (0.5, 1, 2))
    assert bc.Dirichlet((0.5, 1, 2)).logpdf(points) == pytest.approx(
        [np.inf, inner, -np.inf, -np.inf, -np.inf]
    )


def test_an_unseen_category_leaves_every_haldane_marginal_improper():
    posterior = bc.Dirichlet((0, 0, 0)).update(bc.Multinomial((3, 0, 4)))
    assert [posterior.marginal(i).is_proper for i in range(3)] == [False] * 3
    for summary in (posterior.mean, lambda: posterior.logpdf((0.2, 0.3, 0.5))):
        with pytest.raises(bc.ImproperError):
            summary()
    assert posterior.update(bc.Multinomial((0, 1, 0))).mean() == (3 / 8, 1 / 8, 4 / 8)


def test_the_joint_density_is_in_mu_and_sigma():
    mu, sigma = np.array([0.3, -2]), np.array([1.2, 3])
    expected = stats.norm.pdf(mu, 1, sigma / 2) * stats.invgamma.pdf(sigma**2, 3, scale=5) * 2 * sigma
    belief = bc.NormalInverseGamma(1, 4, 3, 5)
    assert belief.logpdf(np.stack((mu, sigma), -1)) == pytest.approx(np.log(expected))
    assert belief.logpdf([(0, 0), (0, -1), (1, 1e-200), (np.inf, 1)]).tolist() == [-np.inf] * 4


@pytest.mark.parametrize(
    ("prior", "kernel"),
    [
        (bc.jeffreys(SAMPLE), lambda mu, sigma: sigma**-2),
        (SAMPLE.presets()["uniform"], lambda mu, sigma: 1),
        (bc.NormalInverseGamma(0, 0, -0.5, 0), lambda mu, sigma: 1 / sigma),
        (
            bc.NormalInverseGamma(1, 4, 3, 5),
            lambda mu, sigma: (
                stats.norm.pdf(mu, 1, sigma / 2) * stats.invgamma.pdf(sigma**2, 3, scale=5) * sigma
            ),
        ),
    ],
)
def test_normal_posteriors_agree_with_a_grid(prior, kernel):
    sigma, z = np.meshgrid(np.geomspace(0.3, 2000, 300), np.linspace(-6, 6, 200))
    mu = 2.5 + sigma * z
    weights = (
        kernel(mu, sigma) * sigma**-10 * np.exp(-(36 + 10 * (mu - 2.5) ** 2) / (2 * sigma**2)) * sigma**2
    )
    weights /= weights.sum()
    posterior = prior.update(SAMPLE)
    assert posterior.mean() == pytest.approx(((weights * mu).sum(), (weights * sigma).sum()))
    for index, values in enumerate((mu, sigma**2)):
        mean, marginal = (weights * values).sum(), posterior.marginal(index)
        assert (marginal.mean(), marginal.var()) == pytest.approx(
            (mean, (weights * (values - mean) ** 2).sum())
        )


def test_the_independence_prior_gives_students_interval():
    posterior = bc.NormalInverseGamma(0, 0, -0.5, 0).update(SAMPLE)
    assert posterior.marginal(0).interval(0.95) == pytest.approx(stats.t.interval(0.95, 9, 2.5, 2 / 10**0.5))


@pytest.mark.parametrize(
    ("preset", "n", "sd", "proper"),
    [
        ("jeffreys", 1, 0, False),
        ("jeffreys", 2, 1, True),
        ("jeffreys", 5, 0, False),
        ("uniform", 2, 1, False),
        ("uniform", 3, 1, True),
    ],
)
def test_how_much_data_makes_a_normal_posterior_proper(preset, n, sd, proper):
    posterior = SAMPLE.presets()[preset].update(bc.NormalSample(n, 3, sd))
    assert [belief.is_proper for belief in (posterior, *map(posterior.marginal, (0, 1)))] == [proper] * 3


@pytest.mark.parametrize(
    "make",
    [
        lambda: bc.Dirichlet((1,)),
        lambda: bc.Dirichlet((1, -1)),
        lambda: bc.Dirichlet(3),
        lambda: bc.Dirichlet((1, 1)).marginal(2),
        lambda: bc.Dirichlet((1, 1)).logpdf((0.2, 0.3, 0.5)),
        lambda: bc.NormalInverseGamma(0, -1, 1, 1),
        lambda: bc.NormalInverseGamma(0, 1, 1e-9, 1),
        lambda: bc.NormalInverseGamma(0, 1, 1, 1).marginal(2),
        lambda: bc.NormalInverseGamma(0, 1, 0.5, 1).mean(),
    ],
)
def test_bad_input_is_refused(make):
    with pytest.raises(ValueError, match=r"must be|needs|numbered|list of|marginals are|no mean"):
        make()
