"""Geodesics, circles and normal coordinates, against sums of small steps and differences of KL."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

import bayes_core as bc
from bayes_core.geometry import CURVATURE, chart, circumference, geodesic, marks

NORMAL, THREE = bc.NormalSample(), bc.Multinomial()
PAIRS = [
    (bc.Binomial(), 0.9, 0.2),
    (bc.Poisson(), 0.5, 12.0),
    (bc.Exponential(), 3.0, 0.1),
    (bc.NormalMean(sigma=3), -2.0, 5.0),
    (NORMAL, (-4.0, 0.5), (5.0, 3.0)),
    (NORMAL, (1.0, 0.5), (1.0, 3.0)),
    (THREE, (0.3, 0.6, 0.1), (0.25, 0.05, 0.7)),
    (bc.Multinomial((0, 0)), (0.3, 0.7), (0.9, 0.1)),
    (bc.Multinomial((0,) * 5), (0.1, 0.2, 0.3, 0.25, 0.15), (0.5, 0.1, 0.1, 0.1, 0.2)),
]
every_pair = pytest.mark.parametrize(("model", "start", "end"), PAIRS, ids=str)
surfaces = pytest.mark.parametrize(("model", "centre"), [(NORMAL, (1.0, 2.0)), (THREE, (0.5, 0.3, 0.2))])


def steps(model, path):
    """The length of each small step, from KL alone."""
    return np.sqrt(model.kl(path[:-1], path[1:]) + model.kl(path[1:], path[:-1]))


@every_pair
def test_a_geodesic_joins_its_ends_in_equal_steps_that_add_up_to_the_distance(model, start, end):
    path = geodesic(model, start, end, np.linspace(0, 1, 2001))
    assert path[[0, -1]] == pytest.approx(np.array([start, end]))
    assert steps(model, path) == pytest.approx(model.distance(start, end) / 2000, rel=1e-5)


@pytest.mark.parametrize(("model", "start", "end"), [PAIRS[4], PAIRS[6]], ids=str)
def test_every_detour_is_longer(model, start, end):
    t, rng = np.linspace(0, 1, 1001), np.random.default_rng(1)
    path = geodesic(model, start, end, t)
    for _ in range(20):
        bump = rng.normal(size=len(start)) * 0.01
        bump -= bump.mean() * (model.shape == "simplex")
        detour = path + np.outer(np.sin(rng.integers(1, 4) * math.pi * t), bump)
        assert steps(model, detour).sum() > steps(model, path).sum()


def test_known_figures():
    assert geodesic(NORMAL, (0, 1), (1, 1), 0.5) == pytest.approx([0.5, 1.060660], abs=1e-6)
    assert geodesic(bc.Exponential(), 1, 100, 0.5) == pytest.approx(10)
    assert geodesic(THREE, (1, 0, 0), (0, 1, 0), 1 / 3) == pytest.approx([0.75, 0.25, 0])
    assert np.linalg.norm(chart(THREE, [1 / 3] * 3).coordinates((0.5, 0.3, 0.2))) == pytest.approx(
        0.372830, abs=1e-6
    )


def test_rays_in_the_half_plane_solve_the_geodesic_equation():
    def motion(_, state):
        _, sigma, dmu, dsigma = state
        return dmu, dsigma, 2 * dmu * dsigma / sigma, (dsigma**2 - dmu**2 / 2) / sigma

    local, u = chart(NORMAL, (1, 2)), np.array([1.5, -0.8])
    solved = solve_ivp(motion, (0, 1), [1, 2, *(u @ local.basis)], rtol=1e-10, atol=1e-12)
    assert local.point(u) == pytest.approx(solved.y[:2, -1])


@every_pair
def test_normal_coordinates_straighten_the_geodesic_and_invert(model, start, end):
    local, t = chart(model, start), np.linspace(0, 1, 5)
    path = geodesic(model, start, end, t)
    u = local.coordinates(path)
    assert u == pytest.approx(np.outer(t, u[-1]), abs=1e-9)
    assert local.point(u) == pytest.approx(path)


@every_pair
def test_the_hessian_of_kl_in_normal_coordinates_is_the_identity(model, start, end):
    local, h = chart(model, start), 1e-4
    axes = np.eye(len(local.basis))

    def bend(u):
        return (model.kl(start, local.point(h * u)) + model.kl(start, local.point(-h * u))) / h**2

    measured = np.array([[(bend(a + b) - bend(a - b)) / 4 for a in axes] for b in axes])
    assert measured == pytest.approx(axes, abs=1e-5)
    assert local.normal_hessian() == pytest.approx(axes, abs=1e-12)


def test_a_very_rare_category_keeps_the_identity():
    assert chart(THREE, (0.4, 0.6, 1e-30)).normal_hessian() == pytest.approx(np.eye(2), abs=1e-12)


@surfaces
def test_circles_have_their_radius_and_reveal_the_curvature(model, centre):
    local = chart(model, centre)
    assert model.distance(centre, local.circle(0.7)) == pytest.approx(0.7)
    assert steps(model, local.circle(0.7, 4001)).sum() == pytest.approx(circumference(model, 0.7), rel=1e-6)
    shortfall = 2 * math.pi * 0.1 - steps(model, local.circle(0.1, 8001)).sum()
    assert 3 * shortfall / (math.pi * 0.1**3) == pytest.approx(CURVATURE[model.shape], rel=2e-3)


def test_a_circle_stops_at_the_edge_and_is_not_reflected():
    ring = chart(THREE, (1, 0, 0)).circle(1, 361)
    inside = ring[np.isfinite(ring).all(axis=1)]
    assert len(inside) / 360 == pytest.approx(1 / 4, abs=0.01)
    assert inside[:, 0] == pytest.approx(math.cos(0.5) ** 2)
    assert np.isnan(chart(bc.Binomial(), 0.5).point(np.array([[-1.6], [1.6]]))).all()


@given(*[st.floats(-1e6, 1e6), st.floats(1e-6, 1e6)] * 2, st.floats(0, 1))
def test_the_legs_add_up_however_far_apart_two_normals_are(mu0, sigma0, mu1, sigma1, share):
    start, end = (mu0, sigma0), (mu1, sigma1)
    middle, whole = geodesic(NORMAL, start, end, share), NORMAL.distance(start, end)
    legs = NORMAL.distance(start, middle), NORMAL.distance(middle, end)
    assert legs == pytest.approx((share * whole, (1 - share) * whole), abs=1e-3)


def test_marks_share_out_the_jeffreys_prior_equally():
    at = marks(bc.Binomial(), 0.5, math.pi / 8, 0, 1)
    assert bc.Beta(0.5, 0.5).cdf(at) == pytest.approx(np.arange(9) / 8, abs=1e-7)
    assert marks(bc.Poisson(), 4, 2, 0, 20) == pytest.approx([0, 1, 4, 9, 16])


def test_questions_without_an_answer_are_refused():
    with pytest.raises(ValueError, match="infinitely far"):
        geodesic(bc.Exponential(), 0, 1, 0.5)
    with pytest.raises(ValueError, match="between 0 and 1"):
        geodesic(bc.Poisson(), 1, 2, 1.5)
    with pytest.raises(ValueError, match="longer step"):
        marks(bc.Exponential(), 1, 0.1, 0, 2)
    with pytest.raises(ValueError, match="edge"):
        chart(THREE, (0.5, 0.5, 0)).normal_hessian()
