"""The total variation distance against closed forms and brute-force integration."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bayes_core as bc


def distance(first, second):
    return bc.total_variation([first, second])[0, 1]


def between_normals(gap):
    return math.erf(gap / 8**0.5)


FLAT, HALF = bc.Beta(1, 1), bc.PointMass(0.5)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (FLAT, FLAT, 0),
        (FLAT, bc.Beta(2, 1), 0.25),
        (bc.Normal(0, 1), bc.Normal(1, 1), between_normals(1)),
        (bc.Normal(1e9, 1), bc.Normal(1e9 + 2**-14, 1), between_normals(2**-14)),
        (bc.Normal(0, 1e-15), bc.Normal(1e15, 1), 1),
        (bc.Beta(7e11, 3e11), bc.Beta(7e11 + 50, 3e11 - 50), between_normals(50 / 0.21e12**0.5)),
        (bc.Gamma(1, 1), bc.Gamma(1, 2), 0.25),
        (bc.Beta(0.001, 1), bc.Beta(0.002, 1), 0.25),  # these cross at 2⁻¹⁰⁰⁰,
        (bc.Beta(1, 0.01), bc.Beta(1, 0.02), 0.25),  # and these at 1 − 2⁻¹⁰⁰
        (FLAT, bc.Truncated(FLAT, 0.2, 0.5), 0.7),
        (bc.Truncated(FLAT, 0, 0.4), bc.Truncated(FLAT, 0.6, 1), 1),
        (bc.Truncated(FLAT, 0, 0.6), bc.Truncated(FLAT, 0.4, 1), 2 / 3),
        (bc.Normal(0, 1), bc.Truncated(bc.Normal(0, 1), -1, math.inf), stats.norm.cdf(-1)),
        (FLAT, bc.Normal(0.5, 1), 2 * stats.norm.cdf(-0.5)),
        (HALF, HALF, 0),
        (HALF, FLAT, 1),
        (HALF, bc.PointMass(0.6), 1),
        (HALF, bc.Mixture([HALF, FLAT], [0.3, 0.7]), 0.7),
        (bc.Mixture([HALF, FLAT], [1, 1]), bc.Mixture([HALF, bc.Beta(2, 1)], [1, 1]), 0.125),
        (bc.Mixture([bc.PointMass(0), FLAT], [1, 3]), bc.Mixture([bc.PointMass(1), FLAT], [1, 1]), 0.5),
    ],
    ids=str,
)
def test_closed_forms(first, second, expected):
    assert distance(first, second) == pytest.approx(expected, rel=1e-5, abs=1e-12)
    assert distance(second, first) == pytest.approx(expected, rel=1e-5, abs=1e-12)


shapes = st.floats(1, 200)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(shapes, shapes), min_size=4, max_size=4), st.floats(0.01, 0.99), st.floats(0.3, 1))
def test_every_pair_matches_a_sum_over_a_fine_grid(pairs, weight, sigma):
    edges = np.sin(np.linspace(0, np.pi / 2, 6001)) ** 2
    a, b, c, d = (np.diff(stats.beta.cdf(edges, *pair)) for pair in pairs)
    with np.errstate(divide="ignore"):
        logit = np.diff(stats.norm.cdf(np.log(edges) - np.log1p(-edges), 0.5, sigma))
    masses = [a, b, weight * c + (1 - weight) * d, logit]
    first, second, *parts = (bc.Beta(*pair) for pair in pairs)
    found = bc.total_variation(
        [first, second, bc.Mixture(parts, [weight, 1 - weight]), bc.LogitNormal(0.5, sigma)]
    )
    assert found == pytest.approx(
        np.array([[abs(p - q).sum() / 2 for q in masses] for p in masses]), abs=1e-5
    )


@pytest.mark.parametrize(
    ("first", "second", "one", "other"),
    [
        (bc.StudentT(1, 0, 1), bc.StudentT(30, 1, 4), stats.t(1), stats.t(30, 1, 4)),
        (
            bc.InverseGamma(0.5, 2),
            bc.InverseGamma(6, 45),
            stats.invgamma(0.5, 0, 2),
            stats.invgamma(6, 0, 45),
        ),
        (bc.Gamma(0.3, 1), bc.Gamma(0.5, 40), stats.gamma(0.3), stats.gamma(0.5, 0, 1 / 40)),
    ],
)
def test_heavy_tails_and_poles(first, second, one, other):
    levels = np.linspace(0, 1, 10_001)
    edges = np.unique([one.ppf(levels), other.ppf(levels)])
    assert distance(first, second) == pytest.approx(
        abs(np.diff(one.cdf(edges) - other.cdf(edges))).sum() / 2, abs=1e-6
    )


def test_an_improper_belief_has_no_distance():
    with pytest.raises(ValueError, match="improper"):
        distance(FLAT, bc.Beta(0, 0))
