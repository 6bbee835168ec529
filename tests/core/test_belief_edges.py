"""Improper beliefs, atoms, labels, plain statements and refusals."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import bayes_core as bc
from bayes_core import Beta, Binomial, Gamma, ImproperError, Mixture, Normal, PointMass, Truncated

FLAT = Beta(1, 1)
HEADS = Binomial(10, 7)
SPIKE = Mixture([PointMass(0.5), FLAT], [1, 3])


@pytest.mark.parametrize(
    "belief",
    [
        Beta(0, 0),
        Beta(0, 0).update(Binomial(10, 10)),
        Gamma(0.5, 0),
        Gamma(0, 2),
        Normal(0, math.inf),
        bc.InverseGamma(0, 0),
        Truncated(Beta(0, 0), 0, 0.5),
        Truncated(Normal(0, math.inf), 0, math.inf),
    ],
    ids=str,
)
def test_an_improper_belief_has_a_shape_but_no_summaries(belief):
    assert not belief.is_proper
    assert np.isfinite(belief.log_kernel(belief.grid(0, 1)[1:-1])).all()
    for summary in ("mean", "std", "median", "modes", "interval", "hdi", "span"):
        with pytest.raises(ImproperError, match="improper"):
            getattr(belief, summary)()


def test_truncation_can_make_a_belief_proper():
    assert Truncated(Gamma(0, 0), 1, 10).mean() == approx(9 / math.log(10))
    evidence = Truncated(Normal(0, math.inf), 0, 1).log_evidence(HEADS)
    assert evidence == approx(-math.log(11))


def test_moments_that_diverge_or_do_not_exist():
    assert bc.InverseGamma(1, 1).mean() == bc.StudentT(2, 0, 1).std() == math.inf
    with pytest.raises(ValueError, match="no mean"):
        Mixture([bc.StudentT(1, 0, 1), Normal(0, 1)], [1, 1]).mean()


@pytest.mark.parametrize("prior", [bc.LogitNormal(1, 2), Truncated(Normal(0.3, 0.1), 0, 1)], ids=str)
def test_the_numerical_path_is_closed_under_updating(prior):
    first, second, both = HEADS, Binomial(500, 100), Binomial(510, 107)
    assert prior.update(first).update(second) == prior.update(both)
    orders = math.log(math.comb(510, 107) / (math.comb(10, 7) * math.comb(500, 100)))
    chained = prior.log_evidence(first) + prior.update(first).log_evidence(second)
    assert chained + orders == approx(prior.log_evidence(both), abs=1e-9)


def test_atoms_count_as_probability_and_never_as_density():
    assert SPIKE.atoms() == ((0.5, 0.25),)
    assert SPIKE.pdf(0.5) == approx(0.75)
    assert SPIKE.probability(0.5, 0.5) == 0.25
    assert SPIKE.cdf([0.4, 0.5]) == approx([0.3, 0.625])
    assert SPIKE.ppf([0.3, 0.4, 0.6, 0.7]) == approx([0.4, 0.5, 0.5, 0.6])
    assert SPIKE.modes() == (0.5,)


def test_an_hdi_takes_atoms_first():
    belief = Mixture([PointMass(0.1), Beta(4, 1)], [1, 1])
    assert belief.hdi(0.4) == ((0.1, 0.1),)
    assert np.ravel(belief.hdi(0.975)) == approx([0.1, 0.1, 0.05**0.25, 1])


def test_a_table_of_values():
    table = Mixture([PointMass(i / 10) for i in range(10)], [1] * 10)
    assert table.ppf([0, 0.1, 0.11, 0.5, 0.8, 0.81, 1]).tolist() == [0, 0, 0.1, 0.4, 0.7, 0.8, 0.9]
    assert table.update(HEADS).hdi(0.5) == ((0.6, 0.6), (0.7, 0.7))


def test_the_median_between_two_distant_parts():
    assert Mixture([Normal(-20, 1), Normal(40, 2)], [1, 1]).median() == approx(0, abs=1e-9)
    assert Mixture([Beta(1e9, 4e9), Beta(4e9, 1e9)], [1, 1]).median() == approx(0.5)


def test_parts_that_meet_make_no_spike():
    assert Mixture([Truncated(FLAT, 0, 0.5), Truncated(FLAT, 0.5, 1)], [1, 3]).pdf(0.5) == approx(1.5)


def test_a_point_that_the_data_rule_out():
    assert PointMass(0).log_evidence(HEADS) == -math.inf
    after = Mixture([PointMass(0), FLAT], [1, 1]).update(HEADS)
    assert (after.weights, after.atoms(), after.hdi()) == ((0, 1), (), Beta(8, 4).hdi())


def test_a_weight_recovers_from_underflow():
    after = Mixture([PointMass(0.1), PointMass(0.9)], [1, 1]).update(Binomial(10000, 9000))
    assert after.weights == (0, 1)
    assert after.update(Binomial(10000, 1000)).weights == approx((0.5, 0.5))


def test_truncating_a_mixture_reweights_its_parts():
    cut = Truncated(Mixture([Beta(2, 2), PointMass(0.5), PointMass(0.1)], [1, 1, 1]), 0.5, 1)
    assert cut.parts == (Truncated(Beta(2, 2), 0.5, 1), PointMass(0.5))
    assert cut.weights == approx((1 / 3, 2 / 3))


@pytest.mark.parametrize(
    ("belief", "label"),
    [
        (Beta(7e11 + 0.5, 1 / 3), "Beta(700000000000.5, 0.33333)"),
        (Normal(0, math.inf), "Normal(0, ∞)"),
        (PointMass(0.5), "Point at 0.5"),
        (Truncated(FLAT, 0.5, 1), "Beta(1, 1) on [0.5, 1]"),
        (Truncated(Normal(3, 1), 0, math.inf), "Normal(3, 1) on [0, ∞)"),
        (Mixture([Beta(6, 14), Beta(14, 6)], [1, 1]), "0.5 Beta(6, 14) + 0.5 Beta(14, 6)"),
        (Mixture([FLAT] * 7, range(1, 8)), "Mixture of 7"),
    ],
)
def test_labels_and_copies(belief, label):
    assert str(belief) == label
    assert {eval(repr(belief), vars(bc)), pickle.loads(pickle.dumps(belief))} == {belief}


@pytest.mark.parametrize("family", [Beta, Gamma, Normal])
@given(st.floats(0.01, 0.5), st.floats(0.6, 0.99), st.floats(1e-6, 0.4), st.floats(1.001, 2.4))
def test_a_stated_prior_says_what_was_stated(family, q1, q2, x, ratio):
    assert family.from_quantiles({q2: x * ratio, q1: x}).cdf([x, x * ratio]) == approx([q1, q2], abs=1e-8)
    belief = family.from_mean_sd(x, x * q1)
    assert (belief.mean(), belief.std()) == approx((x, x * q1), rel=1e-9)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Beta(-1, 1), "Shape α must be"),
        (lambda: Gamma(1, math.nan), "Rate β must be"),
        (lambda: Beta.from_quantiles({0.5: 0.5, 0.9: 0.3}), "higher probability needs the higher value"),
        (lambda: Beta.from_quantiles({0.5: 0.3, 0.9: 1.5}), "strictly between 0 and 1"),
        (lambda: Beta.from_quantiles({0.5: 0.3, 0.9: 0.3000000001}), "too precise"),
        (lambda: Gamma.from_quantiles({0.5: 1, 0.5000001: 1e9}), "too vague"),
        (lambda: Normal.from_quantiles({0.5: 1}), "two quantiles"),
        (lambda: Beta.from_mean_sd(0.5, 0.6), "below 0.5"),
        (lambda: Normal(0, 1).update(HEADS), "values that p cannot take"),
        (lambda: Beta(0, 0).log_evidence(HEADS), "improper"),
        (lambda: PointMass(0).update(HEADS), "impossible"),
        (lambda: Mixture([PointMass(0), PointMass(1)], [1, 1]).update(HEADS), "every part"),
        (lambda: Mixture([Beta(0, 0), FLAT], [1, 1]), "improper"),
        (lambda: Mixture([FLAT] * 21, [1] * 21), "1 to 20 parts"),
        (lambda: Mixture([FLAT, FLAT], [1]), "as many weights"),
        (lambda: Mixture([FLAT], [0]), "above 0"),
        (lambda: Truncated(FLAT, 0.7, 0.3), "must be below"),
        (lambda: Truncated(FLAT, 2, 3), "no probability"),
        (lambda: Truncated(PointMass(0), 2, 3), "no probability"),
        (lambda: FLAT.interval(95), "such as 0.95"),
        (lambda: FLAT.ppf(1.5), "between 0 and 1"),
        (lambda: FLAT.pdf([0.5, math.nan]), "nan"),
        (lambda: FLAT.probability(0.7, 0.3), "upwards"),
    ],
)
def test_refusals_name_their_cause(attempt, reason):
    with pytest.raises(ValueError, match=reason):
        attempt()
