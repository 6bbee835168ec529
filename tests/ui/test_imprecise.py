"""The page of sets of priors: its numbers, its pictures and its corners."""

import numpy as np
import pytest
from scipy import stats

import bayes_core as bc
from bayes_ui import link, render
from bayes_ui.controls import walk
from bayes_ui.views.imprecise import VIEW
from bayes_ui.views.imprecise_examples import EXAMPLES
from tests.ui.frames import after, check, mark, numbers, scenario, values


def rows(current):
    return {row.cells[0]: row.cells[1:] for row in VIEW.draw(current).tables[0].rows}


def example(name):
    return after(VIEW, "model=poisson", (f"example.{list(EXAMPLES).index(name)}", 1))


def outline(plot, name):
    return set(zip(*(part.tolist() for part in mark(plot, name)), strict=True))


def texts(plot):
    return [text.strip() for trace in plot.traces for text in trace.get("text", [])]


def test_the_bag_of_marbles():
    table = rows(example("Bag of marbles"))
    assert (
        table["Mean"]
        == table["P(next is a success)"]
        == ["0.1250", "0.3750", "Beta(0, 2)", "Beta(2, 0)", "0.2500"]
    )
    assert table["P(0.5 ≤ p ≤ 1)"][:2] == ["0.007812", "0.2266"]


def test_before_any_data_the_bounds_are_vacuous_limits():
    current = scenario("n=0&k=0&set=walley")
    assert rows(current)["Mean"][:4] == ["0", "1.000", "→ Beta(0, 2)", "→ Beta(2, 0)"]
    assert VIEW.draw(current).sentences == [
        "Before any data the mean of p lies in [0, 1]. The shaded range's probability runs from 0 to 1."
    ]


def test_a_multinomial_marginal_is_a_coin():
    table = rows(scenario("model=multinomial&counts=3,1,2&component=2&set=walley"))
    assert table["Mean"][:2] == table["P(next is Paper)"][:2] == ["0.1250", "0.3750"]


def test_a_bound_between_the_corners_names_its_prior():
    table = rows(scenario("n=10&k=7&prior=beta(1,1)&prior=beta(50,50)"))
    assert table["95% interval, from"][:3] == ["0.3833", "0.4251", "Beta(4.0527, 4.0527)"]


def test_the_next_count_is_negative_binomial():
    table = rows(scenario("model=poisson&total=11&exposure=4&prior=gamma(2,2)&prior=gamma(10,2)&next=3"))
    expected = stats.nbinom([13, 21], 6 / 7).sf(3)
    assert [float(cell) for cell in table["P(next count > 3)"][:2]] == pytest.approx(expected, abs=5e-5)


def test_the_set_moves_rigidly_and_changes_shape_by_mean_and_strength():
    query = "n=10&k=7&set=ranges&means=0.25,0.5&strengths=4,8"
    plane = VIEW.draw(scenario(query)).plots[0]
    assert outline(plane, "prior set") == {(4, 1), (4, 2), (8, 2), (8, 4)}
    assert outline(plane, "posterior set") == {(14, 8), (14, 9), (18, 9), (18, 11)}
    strength, mean = mark(VIEW.draw(scenario(f"{query}&plane=mean")).plots[0], "posterior set")
    assert [strength.min(), strength.max(), mean.min(), mean.max()] == pytest.approx([14, 18, 0.5, 9 / 14])


def test_lines_of_equal_mean_are_rays_for_the_normal():
    plane = VIEW.draw(example("Normal mean")).plots[0]
    x, y = (part.reshape(-1, 3) for part in mark(plane, "equal mean"))
    assert not x[:, 0].any() and not y[:, 0].any()
    assert {f"{slope:.3g}".replace("-", "−") for slope in y[:, 1] / x[:, 1]} >= set(texts(plane)) - {"", "A"}


def test_each_lifetime_has_its_arrow():
    plane = VIEW.draw(example("Censoring")).plots[0]
    assert np.diff(mark(plane, "data")).T.tolist() == [[0, 2], [1, 3]]
    assert {"censored at 2", "death at 3"} <= set(texts(plane))


def test_the_logit_normal_contours_follow_n():
    current = example("Logit-normal")
    assert rows(current)["Mean"][-1] == "0.6388"
    now, later = (VIEW.draw(each).plots[0] for each in (current, current.with_totals(n=11)))
    assert "10 to η₀" in now.title
    starts = [y[np.flatnonzero(np.isnan(y))[2] + 1] for _, y in (mark(p, "equal mean") for p in (now, later))]
    assert starts[1] - starts[0] == pytest.approx(0.7, abs=0.01)  # the contour of 0.7


def test_conflict_is_reported_only_when_it_widens_the_range():
    current = example("Conflict")
    frame = VIEW.draw(current)
    assert numbers(frame.sentences[1]) == pytest.approx([13.8 / 26 - 2.2 / 12, 3.2 / 26], abs=5e-4)
    amounts, widths = (values(frame.plots[2].traces[0][axis]) for axis in "xy")
    assert np.interp(10, amounts, widths) == pytest.approx(13.8 / 26 - 2.2 / 12, abs=1e-3)
    assert len(VIEW.draw(current.with_totals(k=7)).sentences) == 1


@pytest.mark.parametrize(("tab", "curve"), [("density", "pdf"), ("cdf", "cdf")])
def test_the_drawn_band_is_the_envelope(tab, curve):
    plot = VIEW.draw(scenario(f"n=0&k=0&prior=beta(2,10)&prior=beta(10,2)&imprecise={tab}")).plots[1]
    (band,) = [trace for trace in plot.traces if "fill" in trace and not trace["name"]]
    assert {*mark(plot, "chosen range")[0]} == {0.5, 1}
    (x, _), (upper, lower) = (np.split(values(band[axis]), 2) for axis in "xy")
    a = np.linspace(2, 10, 801)[:, None]
    members = getattr(stats.beta(a, 12 - a), curve)(x)
    assert upper == pytest.approx(members.max(axis=0), abs=5e-3)
    assert lower[::-1] == pytest.approx(members.min(axis=0), abs=5e-3)


def test_corners_are_dragged_and_typed():
    assert after(VIEW, "", ("corner.1", "9,3")).priors[1].belief == bc.Beta(3, 6)
    assert after(VIEW, "plane=mean", ("corner.1", "8,0.25")).priors[1].belief == bc.Beta(2, 6)
    assert link.write(after(VIEW, "set=walley", ("corner.1", "3,7"))).endswith("corners=2,0:3,3&set=corners")
    typed = after(VIEW, "set=walley", ("corner.0.text", "(5, 1)"), ("corner.add", 1))
    assert link.write(typed).endswith("corners=5,1:2,2:6.25,1.25&set=corners")


@pytest.mark.parametrize(
    ("query", "text", "message"),
    [
        ("", "2, 5", "α must lie between 0 and α + β"),
        ("", "two", "two numbers"),
        ("", "nan, 1", "No prior lies"),
        ("model=normalmean", "0, 1", "precision must be above 0"),
        ("model=poisson", "-1, 1", "negative"),
        ("set=logit", "0, 0", "η₂ must be"),
    ],
)
def test_a_corner_outside_the_valid_region_is_refused(query, text, message):
    start = scenario(query)
    changed, (said,) = render.edit(VIEW, start, [("corner.0.text", text)])
    assert changed is start and message in said


@pytest.mark.parametrize("model", bc.MODELS)
@pytest.mark.parametrize("tabs", ["plane=natural&imprecise=cdf", "plane=mean&imprecise=density"])
def test_every_set_and_tab_with_corners_dragged_off_the_edge(model, tabs):
    start = scenario(f"model={model}&{tabs}")
    (kinds,) = [each.spec["choices"] for each in walk(VIEW.controls(start)) if each.spec["id"] == "set"]
    for kind, _ in kinds:
        current = after(VIEW, link.write(start), ("set", kind))
        assert len(check(VIEW, current).plots) == 3
        for place in ("0,0", "0,5", "3,-1"):
            check(VIEW, render.edit(VIEW, current, [("corner.0", place)])[0])


def test_ranges_past_the_limits_of_a_prior_are_explained():
    current = scenario("set=ranges&means=1e-9,0.5")
    assert "no valid prior" in check(VIEW, current).sentences[0]
    assert VIEW.script(current).startswith("print('Shape α must be")
