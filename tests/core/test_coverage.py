"""The classical intervals and exact coverage, against published figures, scipy's tests and sums over every k."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import bayes_core as bc
from bayes_core.coverage import INTERVALS, WHOLE, Coverage, clopper_pearson, credible, wald, wilson

PRIORS = {
    "strong": bc.Beta(300, 20),
    "haldane": bc.Beta(0, 0),
    "point": bc.PointMass(0.5),
    "never": bc.PointMass(0),
    "always": bc.PointMass(1),
    "either end": bc.Mixture((bc.PointMass(0), bc.PointMass(1)), (1, 1)),
    "spike and slab": bc.Mixture((bc.PointMass(0.5), bc.Beta(1, 1)), (1, 1)),
    "two camps": bc.Mixture((bc.Beta(10, 40), bc.Beta(40, 10)), (1, 1)),
    "truncated": bc.Truncated(bc.Beta(1, 1), 0.5, 1),
}
RULES = INTERVALS | {name: credible(prior) for name, prior in PRIORS.items()}


def summed(rule, n, mass, p):
    """The definition: every k, with no search and no use of order."""
    ends = np.array([rule(bc.Binomial(n, k), mass) or (np.nan, np.nan) for k in range(n + 1)])
    p = np.asarray(p)[:, None]
    return (stats.binom.pmf(np.arange(n + 1), n, p) * ((ends[:, 0] <= p) & (p <= ends[:, 1]))).sum(axis=1)


def test_none_in_ten():
    found = {name: rule(bc.Binomial(10, 0), 0.95) for name, rule in INTERVALS.items()}
    assert found["Wald"] == (0, 0)
    assert [ends[1] for ends in found.values()][1:] == approx([0.277533, 0.308497, 0.217196], abs=5e-7)


@pytest.mark.parametrize(("name", "expected"), [("Wald", 0.876037), ("Jeffreys", 0.956826)])
def test_coverage_of_twenty_trials_at_a_tenth(name, expected):
    assert Coverage(INTERVALS[name], 20).at(0.1) == approx(expected, abs=5e-7)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 3000), st.floats(0, 1), st.floats(0.5, 0.999))
def test_intervals_agree_with_scipy(n, share, mass):
    data = bc.Binomial(n, round(share * n))
    test, mle = stats.binomtest(data.k, n), data.mle()
    assert wilson(data, mass) == approx(tuple(test.proportion_ci(mass, "wilson")), abs=1e-12)
    assert clopper_pearson(data, mass) == approx(tuple(test.proportion_ci(mass, "exact")), abs=1e-9)
    reach = stats.norm.ppf((1 + mass) / 2) * np.sqrt(mle * (1 - mle) / n)
    assert wald(data, mass) == approx(np.clip([mle - reach, mle + reach], 0, 1))


def test_clopper_pearson_where_scipys_inverse_fails():
    """With rare successes the ends are those for a Poisson count."""
    expected = stats.gamma.ppf([0.025, 0.975], [999, 1000]) / 1e9
    assert clopper_pearson(bc.Binomial(10**9, 999)) == approx(expected, rel=1e-6)


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize(("n", "mass"), [(1, 0.95), (23, 0.8), (WHOLE + 40, 0.99)])
def test_points_and_curves_equal_the_sum_over_every_k(name, n, mass):
    coverage, points = Coverage(RULES[name], n, mass), [0, 1e-9, 0.013, 0.3, 0.5, 0.77, 0.94, 1 - 1e-9, 1]
    p, curve = coverage.curve(0.52)
    assert p[0] < 0.52 < p[-1] and (n > WHOLE or (p[0], p[-1]) == (0, 1))
    wide = np.repeat(p[1::2] - p[::2] > 1e-9, 2)
    inwards = p + 1e-11 * np.resize([1, -1], len(p))  # each pair of points spans a stretch without a jump
    expected = summed(RULES[name], n, mass, [*points, *inwards[wide]])
    assert [*map(coverage.at, points), *curve[wide]] == approx(expected, abs=1e-7)


def test_clopper_pearson_never_falls_short_and_wald_falls_to_nothing():
    assert Coverage(clopper_pearson, 50).curve()[1].min() >= 0.95
    assert Coverage(wald, 50).at(1e-6) < 1e-4


def test_a_credible_interval_covers_on_average_over_its_prior():
    prior = bc.Beta(3, 5)
    p, coverage = Coverage(credible(prior), 30, 0.9).curve()
    assert np.trapezoid(coverage * prior.pdf(p), p) == approx(0.9, abs=1e-3)


@pytest.mark.parametrize("name", INTERVALS)
def test_a_trillion_trials_take_few_intervals(name):
    asked = []

    def rule(data, mass):
        asked.append(data.k)
        return INTERVALS[name](data, mass)

    coverage = Coverage(rule, 10**12)
    assert coverage.at(0.5) == approx(0.95, abs=1e-6)
    assert coverage.curve(0.5)[1] == approx(0.95, abs=1e-6)
    assert len(asked) < 100


def test_rare_successes_among_many_trials_are_poisson():
    n, k = 10**10, np.arange(60)
    ends = np.array([wald(bc.Binomial(n, count)) for count in k])
    expected = stats.poisson.pmf(k, 3) @ ((ends[:, 0] <= 3 / n) & (3 / n <= ends[:, 1]))
    coverage = Coverage(wald, n)
    assert [coverage.at(3 / n), np.interp(3 / n, *coverage.curve(3 / n))] == approx([expected] * 2, abs=2e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wald(bc.Binomial()), "at least one trial"),
        (lambda: wilson(bc.Binomial(3, 1), 95), "mass"),
        (lambda: Coverage(wald, 2.5), "whole number"),
        (lambda: Coverage(wald, 5).at(1.5), "from 0 to 1"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
