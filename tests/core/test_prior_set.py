"""Sets of priors against published figures, brute force over a dense grid, and scipy.stats."""

import math
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit, log_expit

import bayes_core as bc
from bayes_core import Beta, Binomial, Gamma, LogitNormal, Normal, PriorSet
from bayes_core.sets import summaries
from bayes_core.sets.logit import LogitPosteriors
from bayes_core.sets.working import working

WALLEY = PriorSet([Beta(0, 2), Beta(2, 0)])
ACROSS = PriorSet([Beta(2, 10), Beta(10, 2)])
ALONG = PriorSet([Beta(1, 1), Beta(50, 50)]).update(Binomial(10, 7))
QUESTIONS = [lambda b: b.mean(), lambda b: b.var(), lambda b: b.ppf(0.025), lambda b: b.ppf(0.975)]


def mean(belief):
    return belief.mean()


def test_walleys_bag_of_marbles():
    after = WALLEY.update(Binomial(6, 1))
    assert after.bounds(mean) == pytest.approx((0.125, 0.375), abs=1e-15)
    assert after.bounds(lambda b: b.sf(0.5)) == pytest.approx((0.0078125, 0.2265625), abs=1e-15)
    assert [bound.prior for bound in after.extremes(mean)] == [Beta(0, 2), Beta(2, 0)]


@pytest.mark.parametrize(
    ("priors", "f", "side", "at_corners", "right"),
    [
        (ACROSS, lambda b: b.var(), 1, 0.010684, 0.019231),
        (ACROSS, lambda b: b.pdf(0.5), 1, 0.107422, 2.707031),
        (ACROSS, lambda b: b.probability(0.4, 0.6), 1, 0.029499, 0.506996),
        (ALONG, lambda b: b.cdf(0.4), 1, 0.029281, 0.035272),
        (ALONG, lambda b: b.ppf(0.025), 0, 0.390257, 0.383283),
        (PriorSet([Normal(1, 1), Normal(1 / 3, 1 / 3)]), lambda b: b.sf(0), 0, 0.841345, 0.806762),
    ],
)
def test_bounds_that_no_corner_attains(priors, f, side, at_corners, right):
    assert (min, max)[side](map(f, priors.corners)) == pytest.approx(at_corners, abs=1e-6)
    assert priors.bounds(f)[side] == pytest.approx(right, abs=1e-6)


def test_the_prior_that_attains_a_bound_gives_it_when_updated():
    lower, _ = ALONG.extremes(lambda b: b.ppf(0.025))
    assert 1 < lower.prior.a < 50 and not lower.is_limit
    assert lower.prior.update(Binomial(10, 7)).ppf(0.025) == pytest.approx(lower.value, rel=1e-12)


@pytest.mark.parametrize("target", [(4, 3), (1.02, 1.01), (30, 900)])
def test_a_peak_inside_the_polygon_is_found(target):
    priors = PriorSet([Beta(1, 1), Beta(1000, 1), Beta(1, 1000)])
    _, upper = priors.extremes(lambda b: -(math.log(b.a / target[0]) ** 2) - math.log(b.b / target[1]) ** 2)
    assert upper.value == pytest.approx(0, abs=1e-8)
    assert (upper.prior.a, upper.prior.b) == pytest.approx(target, rel=1e-3)


def grid(points, steps=45):
    """Points that fill every triangle of corners."""
    weights = (
        np.array([(i, j, steps - i - j) for i in range(steps + 1) for j in range(steps + 1 - i)]) / steps
    )
    return np.vstack(
        [
            weights @ np.array(three)
            for three in combinations([*points, *points[:2]][: max(3, len(points))], 3)
        ]
    )


positive = st.floats(0.3, 40)
# For each family: a corner, the data, what they add, and scipy's distribution, all in natural coordinates.
KINDS = [
    (Beta, Binomial(7, 2), (2, 5), stats.beta),
    (Gamma, bc.Poisson(3, 4), (3, 4), lambda a, b: stats.gamma(a, scale=1 / b)),
    (
        lambda p, t: Normal(t / p, p**-0.5),
        bc.NormalMean(8, 1, 2),
        (2, 2),
        lambda p, t: stats.norm(t / p, p**-0.5),
    ),
]


@settings(max_examples=20)
@given(
    st.sampled_from(KINDS),
    st.lists(st.tuples(positive, positive), min_size=2, max_size=4),
    st.floats(0.1, 0.7),
)
def test_bounds_match_a_dense_grid_over_random_polygons(kind, points, x):
    corner, data, added, law = kind
    after, brute = PriorSet([corner(*point) for point in points]).update(data), law(*(grid(points) + added).T)
    truths = [
        brute.cdf(x + 0.2) - brute.cdf(x),
        brute.mean(),
        brute.var(),
        brute.ppf(0.025),
        brute.ppf(0.975),
    ]
    quick = summaries.extremes(after, (x, x + 0.2), QUESTIONS)
    found = [(lower.value, upper.value) for lower, upper in quick]
    found += [after.bounds(lambda b: b.pdf(x)), after.bounds(lambda b: math.sin(8 * b.std()) - b.cdf(x))]
    truths += [brute.pdf(x), np.sin(8 * brute.std()) - brute.cdf(x)]
    for (lower, upper), truth in zip(found, truths, strict=True):
        slack = 0.02 * np.ptp(truth) + 1e-9  # the grid has gaps, so it can only fall short
        assert truth.min() - slack <= lower <= truth.min() + 1e-9
        assert truth.max() - 1e-9 <= upper <= truth.max() + slack
    at = np.array([x])
    assert summaries.density_band(after, at).ravel() == pytest.approx(found[5], rel=2e-3)
    assert summaries.cdf_band(after, at).ravel() == pytest.approx(after.bounds(lambda b: b.cdf(x)), abs=1e-3)


wide = st.sampled_from([0, 0.01, 1, 3, 100, 1e4])


@settings(max_examples=15)
@given(st.lists(st.tuples(wide, wide), min_size=1, max_size=4), st.sampled_from([(0, 0), (5, 0), (40, 9)]))
def test_the_quick_search_agrees_with_the_full_one_on_lopsided_sets(points, counts):
    after = PriorSet([Beta(*point) for point in [*points, (2, 2)]]).update(Binomial(*counts))
    quick = summaries.extremes(after, (0.3, 0.35), QUESTIONS)
    for (lower, upper), f in zip(quick, [lambda b: b.probability(0.3, 0.35), *QUESTIONS], strict=True):
        assert (lower.value, upper.value) == pytest.approx(after.bounds(f), rel=1e-6, abs=1e-12)


def test_a_narrow_range_is_found_among_sharp_priors():
    sharp = PriorSet([Beta(1, 1e8), Beta(1e8, 1)])
    ((lower, upper),) = summaries.extremes(sharp, (0.37, 0.3701), [])
    assert (lower.value, upper.value) == pytest.approx(
        (0, math.erf(0.5 / math.sqrt(2 * 0.37005 * 0.62995))), abs=1e-6
    )


@pytest.mark.parametrize(
    ("priors", "f", "limits"),
    [
        (WALLEY, mean, (0, 1)),
        (WALLEY, lambda b: b.cdf(0.3), (0, 1)),
        (WALLEY, lambda b: b.var(), (0, 1 / 12)),
        (WALLEY, lambda b: b.ppf(0.025), (0, 1)),
        (WALLEY, lambda b: b.log_evidence(Binomial(2, 1)), (-math.inf, math.log(1 / 3))),
        (WALLEY.update(Binomial(8, 0)), mean, (0, 0.2)),
        (PriorSet([Beta(0, 0), Beta(2, 0), Beta(0, 2)]), lambda b: b.var(), (0, 0.25)),
        (PriorSet([Beta(0, 0), Beta(1, 3)]), mean, (0.25, 0.25)),
        (PriorSet([Gamma(1, 0), Gamma(2, 4)]), mean, (0.5, math.inf)),
        (PriorSet([Normal(0, math.inf), Normal(1, 1), Normal(3, 2)]), mean, (1, 3)),
        (PriorSet([Normal(0, math.inf), Normal(0, 1)]), lambda b: b.ppf(0.025), (-math.inf, -1.959963985)),
    ],
)
def test_improper_corners_give_limits(priors, f, limits):
    assert priors.bounds(f) == pytest.approx(limits, rel=1e-9, abs=0)


def test_a_point_a_segment_and_any_order():
    assert PriorSet([Beta(2, 6)]).bounds(mean) == PriorSet([Beta(2, 6)] * 3).bounds(mean) == (0.25, 0.25)
    line = PriorSet([Beta(2, 10), Beta(10, 2), Beta(4, 8)])
    assert line.bounds(lambda b: b.var())[1] == pytest.approx(1 / 52)
    for corners in permutations([Beta(2, 10), Beta(10, 2), Beta(20, 20), Beta(9, 9)]):
        ((_, upper),) = summaries.extremes(PriorSet(corners), (0, 1), [lambda m: m.var()])[1:]
        assert upper.value == pytest.approx(1 / 52)


def test_updates_add_up():
    twice = PriorSet([Gamma(1, 1), Gamma(2, 1)]).update(bc.Exponential(0, 2)).update(bc.Exponential(1, 3))
    assert twice.corners == (Gamma(2, 6), Gamma(3, 6))
    assert twice.bounds(mean) == pytest.approx((1 / 3, 1 / 2))


def test_sets_of_vector_beliefs():
    ignorant = PriorSet(map(bc.Dirichlet, 2 * np.eye(3))).update(bc.Multinomial((1, 5, 0)))
    assert ignorant.bounds(lambda b: b.mean()[0]) == pytest.approx((0.125, 0.375))
    assert ignorant.bounds(lambda b: b.mean()[2]) == pytest.approx((0, 0.25), abs=0)
    data = bc.NormalSample(5, 1e9 + 1, 2)
    ends = [bc.NormalInverseGamma(1e9 + mu, 2, 3, 4) for mu in (-1, 3)]
    middle = bc.NormalInverseGamma(1e9 + 1, 2, 3, 8)  # the scale takes up the spread of the two means
    after = PriorSet(ends).update(data)
    assert after.bounds(lambda b: b.scale) == pytest.approx(
        (ends[0].update(data).scale, middle.update(data).scale)
    )


def test_the_logit_normal_carries_its_third_coordinate():
    priors = PriorSet([LogitNormal(0, 1), LogitNormal(1, 1)])
    assert priors.bounds(mean) == pytest.approx((0.5, 0.69673467))
    after = priors.update(Binomial(4, 3)).update(Binomial(6, 4))
    assert after.bounds(mean)[0] == pytest.approx(0.63876685)
    assert after.family.steps(after.shift).tolist() == [0, 7, 10]


@pytest.mark.parametrize(("mu", "sigma"), [(0, 1), (-3, 0.05), (2, 4), (-20, 3), (5, 70)])
@pytest.mark.parametrize(("k", "f"), [(0, 0), (1, 0), (7, 3), (0, 10**6), (1, 2000), (700, 300)])
def test_logit_normal_posteriors_against_adaptive_quadrature(mu, sigma, k, f):
    def log(t):
        return -(((t - mu) / sigma) ** 2) / 2 + k * log_expit(t) + f * log_expit(-t)

    scan = np.unique([np.linspace(-40, 40, 4001), np.linspace(-9, 9, 4001) * sigma + mu])
    peak, live = log(scan).max(), scan[log(scan) > log(scan).max() - 70]
    cuts = live[np.linspace(0, len(live) - 1, 25).astype(int)]

    def area(g=np.ones_like, top=np.inf):
        ends = np.minimum(cuts, top)
        pieces = integrate.tanhsinh(lambda t: g(t) * np.exp(log(t) - peak), ends[:-1], ends[1:], rtol=1e-11)
        return pieces.integral.sum()

    ours, total = LogitPosteriors(np.array([[sigma**-2, mu * sigma**-2, k, f]])), area()
    centre = area(expit) / total
    assert ours.mean()[0] == pytest.approx(centre, rel=1e-6, abs=0)
    assert ours.var()[0] == pytest.approx(area(lambda t: (expit(t) - centre) ** 2) / total, rel=1e-5, abs=0)
    below = area(top=math.log(centre / (1 - centre))) / total
    assert ours.probability(0, centre)[0] == pytest.approx(below, abs=1e-6)
    assert ours.cdf(np.array([[centre]]))[0, 0] == pytest.approx(below, abs=1e-6)
    for q in (0.025, 0.975):
        if (x := ours.ppf(q)[0]) < 1 - 1e-9:
            assert area(top=math.log(x / (1 - x))) / total == pytest.approx(q, abs=1e-6)


def test_the_logit_normal_keeps_its_digits_in_far_tails_and_at_huge_n():
    assert LogitPosteriors(np.array([[1.0, 0, 0, 0]])).probability(expit(12), 1)[0] == pytest.approx(
        stats.norm.sf(12), rel=1e-6, abs=0
    )
    huge = LogitPosteriors(np.array([[1.0, 0, 7e11, 3e11]]))
    assert [huge.ppf(0.025)[0], huge.ppf(0.975)[0]] == pytest.approx([0.699999102, 0.700000898], abs=1e-9)


@pytest.mark.parametrize("trials", [0, 10, 1e12])
def test_logit_normal_contours_have_their_mean(trials):
    plane = PriorSet([LogitNormal(0, 1)]).family
    x, y = plane.contour(0.9, trials, 2).T
    points = np.column_stack((2 * x, y - 0.9 * trials, 0 * x + 0.9 * trials, 0 * x + 0.1 * trials))
    assert plane.mean(points) == pytest.approx(0.9, abs=1e-3)


@pytest.mark.parametrize(
    "belief", [Beta(2e5, 9e5), Beta(5e11, 5e11), Beta(1000, 1e9), Gamma(1.1e5, 3), Gamma(1e12, 7)]
)
def test_drawn_curves_hold_for_huge_shapes(belief):
    x, alone = belief.ppf(np.array([0.001, 0.2, 0.496, 0.9])), PriorSet([belief])
    assert summaries.cdf_band(alone, x)[0] == pytest.approx([0.001, 0.2, 0.496, 0.9], abs=1e-5)
    assert summaries.density_band(alone, x)[1] == pytest.approx(belief.pdf(x), rel=1e-6)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: PriorSet([]), "1 to 24 corners"),
        (lambda: PriorSet(Beta(1, 1)), "list of"),
        (lambda: PriorSet([Beta(1, 1), Gamma(1, 1)]), "one family"),
        (lambda: PriorSet([bc.Dirichlet((1, 1)), bc.Dirichlet((1, 1, 1))]), "one family and size"),
        (lambda: PriorSet([bc.PointMass(0.5)]), "cannot be a corner"),
        (lambda: WALLEY.update(bc.Poisson(1, 1)), "does not suit"),
        (lambda: PriorSet([LogitNormal(0, 1)]).update(bc.Poisson(1, 1)), "only with Binomial"),
        (lambda: PriorSet([Beta(0, 0), Beta(0, 2)]).bounds(mean), "improper"),
        (lambda: ACROSS.bounds(lambda b: math.nan), "gives nan"),
        (lambda: WALLEY.family.at(2, 5), r"No prior lies at \(2, 5\): α must lie between"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_the_working_shows_the_data_term():
    formulas = " ".join(formula for _, formula in working(WALLEY, Binomial(6, 1)))
    assert r"6\,\ln(1-y)" in formulas and r"1\,\ln\frac{y}{1-y}" in formulas
    assert r"\to (8,3)" in formulas.replace(r"\,", "").replace(", ", ",")
