"""The first page's numbers and curves, against reference values computed with mpmath."""

import numpy as np
import pytest
from scipy import stats

from bayes_ui import joint, link
from bayes_ui.views.compare import VIEW
from tests.ui.frames import after, column, mark, numbers, scenario, values


def frame(query):
    return VIEW.draw(scenario(query))


def texts(plot):
    return " ".join(text for trace in plot.traces for text in trace.get("text", ()))


def test_the_opening_table():
    (table,) = frame("").tables
    assert column(table, "Posterior") == ["Beta(8, 4)", "Beta(12, 8)", "Beta(9, 8)", "Beta(17, 5)"]
    assert column(table, "Mean") == ["0.6667", "0.6000", "0.5294", "0.7727"]
    assert column(table, "Median") == ["0.6762", "0.6034", "0.5306", "0.7811"]
    assert column(table, "95% interval")[0] == "[0.3903, 0.8907]"
    assert column(table, "Prior's share") == ["16.7%", "50%", "41.2%", "54.5%"]


@pytest.mark.parametrize(
    ("query", "title", "shown"),
    [
        ("n=1e9&k=999&prior=uniform", "95% interval", "[9.390×10⁻⁷, 1.0629×10⁻⁶]"),
        ("n=1e7&k=7e6&prior=uniform", "Sd", "0.0001449"),
        ("n=1e12&k=7e11&prior=uniform", "95% interval", "[0.699999102, 0.700000898]"),
        ("n=0&prior=beta(5e11,5e11)&range=0,0.499999995", "P(0 ≤ p ≤ 0.499999995)", "0.4960"),
        ("n=0&prior=jeffreys", "Mode", "0, 1.000"),
        ("n=10&k=0&prior=jeffreys", "Mode", "0"),
        ("n=0&prior=uniform", "Mode", "none"),
        ("n=10&k=0&prior=haldane", "Posterior", "improper"),
        ("n=0&prior=jeffreys&interval=hdi", "95% HDI", "[0, 0.4608] ∪ [0.5392, 1.0000]"),
        ("n=10&k=0&prior=uniform&interval=hdi", "95% HDI", "[0, 0.2384]"),
        ("n=10&k=7&prior=mixture([beta(6,14),beta(14,6)],[1,1])", "Mean", "0.6753"),
        ("n=1000&k=700&prior=logitnormal(0,3)", "Mean", "0.69991"),
        ("n=27&k=11&prior=beta(q50=0.3,q90=0.5)&range=0.5,1", "P(0.5 ≤ p ≤ 1)", "0.069"),
        ("model=poisson&total=11&exposure=4&prior=gamma(10,2)", "Sd", "0.7638"),
    ],
)
def test_hard_cases_on_the_page(query, title, shown):
    assert column(frame(query).tables[0], title)[0].startswith(shown)


@pytest.mark.parametrize(
    ("n", "k"), [(10, 7), (1100, 550), (10**9, 7 * 10**8), (10**12, 7 * 10**11), (10**9, 999)]
)
@pytest.mark.parametrize("zoom", ["fit", "full"])
def test_drawn_curves_have_area_one_and_the_right_peak(n, k, zoom):
    (plot,) = frame(f"n={n}&k={k}&prior=uniform&zoom={zoom}").plots
    x, y = mark(plot, "A:")
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.01)
    assert y.max() == pytest.approx(stats.beta.pdf(k / n, k + 1, n - k + 1), rel=0.005)
    assert 0.5 * plot.y.high < y.max() < plot.y.high
    assert -np.trapezoid(*mark(plot, "likelihood")[::-1]) == pytest.approx(-1, abs=0.01)
    assert np.trapezoid(*mark(plot, "95% interval")[::-1]) == pytest.approx(0.95, abs=0.01)
    assert ((plot.x.low, plot.x.high) == (0, 1)) == (zoom == "full" or n == 10)


@pytest.mark.parametrize("spiky", ["jeffreys", "beta(0.001,0.001)", "logitnormal(0,10)"])
def test_a_pole_is_marked_and_flattens_nothing(spiky):
    (plot,) = frame(f"n=0&prior=beta(5,5)&prior={spiky}").plots
    assert mark(plot, "A:")[1].max() > 0.4 * plot.y.high
    assert texts(plot).count("▲") == 2


def test_a_point_mass_is_a_probability():
    (plot,) = frame("n=10&k=7&prior=mixture([pointmass(0.5),beta(1,1)],[1,1])").plots
    heights = [values(t["y"])[0] for t in plot.traces if t["mode"] == "markers"]
    assert heights == pytest.approx([0.5, (120 / 1024) / (120 / 1024 + 1 / 11)])
    assert plot.figure()["layout"]["yaxis2"]["visible"]


def test_sentences_say_what_happened():
    assert numbers(frame("n=10&k=7&prior=beta(5,5)").sentences[0]) == [0.7, 0.6, 0.5]
    assert "Prior B clashes" in frame("n=50&k=45&prior=uniform&prior=beta(10,40)").sentences[1]
    assert "central" in frame("n=0&prior=uniform&interval=hdi").sentences[1]
    assert "cannot happen" in frame("n=1&k=0&prior=pointmass(1)").sentences[0]


@pytest.mark.parametrize("query", ["model=normalsample", "model=multinomial"])
def test_an_outline_holds_its_share_of_random_draws(query):
    current, rng = scenario(query), np.random.default_rng(1)
    belief = current.priors[1].belief.update(current.data)
    if query.endswith("multinomial"):
        draws = rng.dirichlet(belief.alpha, 20_000)
    else:
        sigma = np.sqrt(belief.scale / rng.gamma(belief.shape, size=20_000))
        draws = np.column_stack((rng.normal(belief.mu, sigma / np.sqrt(belief.strength)), sigma))
    for mass in (0.5, 0.95):
        line = joint.outlines(belief, (mass,))
        offsets = (line[np.isfinite(line[:, 0])] @ [1, 1j])[:, None] - joint.flat(draws) @ [1, 1j]
        inside = np.abs(np.angle(offsets[1:] / offsets[:-1]).sum(axis=0)) > np.pi  # the winding number
        assert inside.mean() == pytest.approx(mass, abs=0.012)


@pytest.mark.parametrize(
    ("query", "edits", "result"),
    [
        ("n=10&k=7&prior=uniform", [("n", 4)], "n=4&k=4&prior=uniform"),
        ("prior=jeffreys", [("A.a", 2)], "prior=beta(2,0.5)"),
        ("prior=beta(2,6)&form=mean", [("A.mean", 0.5)], "prior=beta(4,4)"),
        ("prior=beta(2,2)&form=mode", [("A.strength", 12), ("A.mode", 0.3)], "prior=beta(4,8)"),
        ("prior=beta(2,2)", [("A.kind", "Truncated"), ("A.low", 0.2)], "prior=truncated(beta(2,2),0.2,1)"),
        ("prior=beta(2,2)", [("A.kind", "Spike and slab"), ("A.weight", 0.2)], "(2,2)],[0.2,0.8])"),
        ("prior=uniform", [("A.kind", "Table of values"), ("A.weight4", 0.6)], "[0.1,0.1,0.1,0.1,0.6]"),
        ("prior=uniform&prior=jeffreys&weights=1,3", [("A.remove", "")], "prior=jeffreys&weights=3"),
        ("model=multinomial&counts=1,2&prior=dirichlet(3,4)", [("category.add", "")], "dirichlet(3,4,3)"),
    ],
)
def test_edits(query, edits, result):
    assert result in link.write(after(VIEW, query, *edits))


@pytest.mark.parametrize("model", ["binomial", "poisson", "exponential", "normalmean"])
def test_every_kind_of_prior_is_one_choice_away(model):
    kinds = ["Point mass", "Truncated", "Mixture", "Spike and slab", "Two camps", "Robust", "Table of values"]
    for kind in kinds:
        changed = after(VIEW, f"model={model}", ("A.kind", kind))
        assert numbers(column(VIEW.draw(changed).tables[0], "Mean")[0])
        assert scenario(link.write(changed)).priors == changed.priors
