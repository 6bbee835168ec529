"""The geometry page: its numbers, its curves and its handles."""

import numpy as np
import pytest

import bayes_core as bc
from bayes_ui import joint
from bayes_ui.controls import walk
from bayes_ui.views.geometry import VIEW
from bayes_ui.views.geometry_maps import Octant
from bayes_ui.views.geometry_points import TABS, ends
from tests.ui.cases import KINDS
from tests.ui.frames import after, check, column, mark, scenario

NORMAL = "model=normalsample&first=0,1&second=1,1"
EDGES = [
    "first=0&second=1",
    "first=0.5&second=0.5",
    f"{KINDS}&selected=C",
    "n=1e12&k=1e12&prior=haldane",
    "model=poisson&first=0&second=1e25",
    "model=exponential&events=0&time=5&first=1e-30",
    "model=normalmean&first=1e9&second=1000000001",
    "model=normalsample&first=-1e13,1e-30&second=1e13,1e25&n=1&radius=3",
    "model=multinomial&first=1,0,0&second=0,1,0&radius=3",
    "model=multinomial&counts=3,5",
    "model=multinomial&counts=1,2,3,4,5,6",
]


def draw(query):
    return VIEW.draw(scenario(query))


def row(query, index=0):
    table = draw(query).tables[0]
    return dict(zip(table.columns, table.rows[index].cells, strict=True))


def test_known_distances_stand_beside_both_divergences():
    coin = row("first=0.7&second=0.5")
    assert [coin[title] for title in ("Distance d", "KL(from ‖ to)", "KL(to ‖ from)")] == [
        *("0.4115", "0.08228", "0.08718")
    ]
    assert row("model=multinomial&first=1,1,1&second=0.5,0.3,0.2")["Distance d"] == "0.3728"
    assert (row(NORMAL)["Distance d"], row(NORMAL, 1)["To"]) == ("0.9803", "(0.5, 1.061)")
    assert row("first=0.5&second=1")["KL(from ‖ to)"] == "∞"


def test_the_half_plane_draws_a_half_circle_and_the_normal_at_m():
    space, laws = draw(NORMAL).plots
    mu, sigma = mark(space, "geodesic")
    assert (mu - 0.5) ** 2 / 2 + sigma**2 == pytest.approx(1.125, rel=1e-6)
    x, density = mark(laws, "M")
    assert density == pytest.approx(np.exp(-((x - 0.5) ** 2) / 2.25) / np.sqrt(2.25 * np.pi), abs=1e-6)


def test_circles_on_the_triangle_lie_at_their_radii():
    frame = draw("model=multinomial&geometry=circles&first=0.4,0.3,0.3&radius=0.6")
    points = np.column_stack(mark(frame.plots[0], "r/3, 2r/3 and r from P"))
    overlaps = np.sqrt(joint.shares(points[np.isfinite(points[:, 0])]) * (0.4, 0.3, 0.3)).sum(axis=1)
    assert set((2 * np.arccos(overlaps)).round(3)) == {0.2, 0.4, 0.6}


@pytest.mark.parametrize("turn", [-45, 0, 30, 45])
def test_the_octant_is_a_rigid_view_that_can_be_inverted(turn):
    octant = Octant(bc.Multinomial(), turn)
    axes = np.array(octant.place(np.eye(3))) / 2
    assert axes @ axes.T == pytest.approx(np.eye(2))
    assert octant.locate(*octant.place(np.array([0.2, 0.1, 0.7]))) == pytest.approx([0.2, 0.1, 0.7])


def test_the_density_of_the_marks_is_the_jeffreys_prior():
    x, height = mark(draw("model=poisson&geometry=circles&spacing=0.1").plots[0], "density of the marks")
    left, right, top = x[1::4], x[2::4], height[1::4]
    assert 2 * (np.sqrt(right) - np.sqrt(left)) == pytest.approx(0.1, rel=1e-4)
    assert top[left > 1] == pytest.approx(((left + right)[left > 1] / 2) ** -0.5, rel=1e-3)


def test_the_hessian_tab_draws_true_contours():
    frame = draw("model=normalsample&geometry=hessian&first=1,2&radius=0.5")
    mu, sigma = mark(frame.plots[0], "KL")
    kl = np.log(sigma / 2) + (4 + (mu - 1) ** 2) / (2 * sigma**2) - 0.5
    assert kl[np.isfinite(kl)] == pytest.approx(0.125, rel=0.005)
    assert np.hypot(*mark(frame.plots[1], "distance r")) == pytest.approx(0.5, rel=1e-6)
    assert [column(frame.tables[0], title) for title in ("Hessian H₁₁", "H₂₂")] == [
        *(["0.2500", "1.000"], ["0.5000", "1.000"])
    ]
    assert "on the edge" in draw("geometry=hessian&first=0").sentences[0]


@pytest.mark.parametrize("model", bc.MODELS)
def test_each_handle_sits_on_its_point_and_moves_it(model):
    query = f"model={model}&geometry=circles"
    start = scenario(query)
    handles = {c.spec["id"]: c.spec for c in walk(VIEW.controls(start)) if c.spec["kind"] == "handle"}
    for plot in range(len(handles) // 2):
        there = handles[f"second.on{plot}"]
        moved = after(VIEW, query, (f"first.on{plot}", f"{there['x']},{there['y']}"))
        assert ends(moved)[0] == pytest.approx(ends(start)[1])
        for outside in ("-1000,-1000", "1000,1000"):
            assert check(VIEW, after(VIEW, query, (f"first.on{plot}", outside))).plots
    assert handles


def test_the_path_follows_the_observations_in_order():
    frame = draw("data=HTTH&prior=beta(1,1)&geometry=path")
    assert mark(frame.plots[0], "MLE")[0] == pytest.approx([1, 1 / 2, 1 / 3, 1 / 2])
    assert mark(frame.plots[0], "Posterior mean")[0] == pytest.approx([2 / 3, 1 / 2, 2 / 5, 1 / 2])
    assert mark(frame.plots[1], "MLE")[1][0] == pytest.approx(np.pi / 2)
    assert column(draw("data=HTTH&geometry=path&at=3").tables[0], "Value")[0] == "0.3333"


def test_the_path_keeps_a_hidden_value_and_the_unseen_data_to_itself():
    frame = draw("true=hidden&size=200&geometry=path&at=5")
    assert column(frame.tables[0], "Distance to the latest MLE")[0] == "0"
    assert mark(draw("true=0.3&geometry=path").plots[0], "true value")[0] == pytest.approx([0.3])


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("query", [*(f"model={key}" for key in bc.MODELS), *EDGES])
def test_every_tab_draws(query, tab):
    assert check(VIEW, scenario(f"{query}&geometry={tab}")).plots
