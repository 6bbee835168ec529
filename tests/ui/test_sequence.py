"""The page that follows the data one observation at a time."""

import contextlib
import gc
import io
import math
import weakref
from dataclasses import replace
from fractions import Fraction

import numpy as np
import orjson
import pytest
from scipy import stats

import bayes_core as bc
from bayes_ui import link, render
from bayes_ui.controls import walk
from bayes_ui.numerals import plain
from bayes_ui.sample import Sample
from bayes_ui.script import script
from bayes_ui.views.sequence import TAB, VIEW
from bayes_ui.views.sequence_run import AT, length, position, run_of
from tests.ui.cases import LINKS
from tests.ui.frames import NUMBER, after, check, column, mark, numbers, scenario, values
from tests.ui.test_every_view import rounds_to

TABS = list(TAB.choices)
TWO = "prior=beta(1,1)&prior=beta(10,2)"
ORDERED = [
    "model=exponential&data=0+0*+3+2*&prior=jeffreys&prior=gamma(2,1)&at=1",
    "model=poisson&data=3+0+4/2&prior=pointmass(0)&prior=gamma(2,1)&order=2&logn=1",
    "data=1&prior=pointmass(0)&prior=pointmass(0)&logn=1&pointnull=1&null=0",
    "model=normalsample&true=hidden&size=3000&at=110&batches=100&reveal=1&guess=3&component=2&range=1,4",
    f"data=HHTH&{TWO}&weights=0,1&against=best",
]


def frame(query, *edits):
    return VIEW.draw(after(VIEW, query, *edits))


def cells(query, title):
    return column(frame(query).tables[0], title)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("query", LINKS + ORDERED)
def test_every_tab_draws_at_the_start_on_the_way_and_at_the_end(tab, query):
    start = scenario(f"{query}&sequence={tab}")
    for current in (start, AT.set(start, 0), AT.set(start, 1), AT.set(start, length(start))):
        check(VIEW, current)


@pytest.mark.parametrize("tab", TABS[2:])
@pytest.mark.parametrize("query", LINKS[:6] + LINKS[12:13] + ORDERED[1:])
def test_the_script_of_every_tab_prints_what_the_table_shows(tab, query):
    current = scenario(f"{query}&sequence={tab}")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script(VIEW, current), {})
    printed = numbers(" ".join(line for line in output.getvalue().splitlines() if line.startswith("  ")))
    shown = NUMBER.findall(plain(" ".join(c for row in VIEW.draw(current).tables[0].rows for c in row.cells)))
    assert printed or query not in LINKS
    assert [value for value in printed if not any(rounds_to(value, text) for text in shown)] == []
    assert VIEW.working(current)


def test_the_last_posterior_is_drawn_as_the_prior_of_the_newest_observation():
    drawn = frame(f"data=HHTH&{TWO}&at=3")
    assert column(drawn.tables[0], "Before the newest") == ["Beta(3, 1)", "Beta(12, 2)"]
    assert column(drawn.tables[0], "Posterior") == ["Beta(3, 2)", "Beta(12, 3)"]
    (plot,) = drawn.plots
    for name, shapes in [("A before", (3, 1)), ("A: ", (3, 2)), ("earlier", (2, 1)), ("B: ", (12, 3))]:
        x, y = mark(plot, name)
        assert y == pytest.approx(stats.beta.pdf(x, *shapes), abs=1e-4)
    x, y = (half[: len(half) // 2] for half in mark(plot, "newest likelihood"))
    assert y / y.max() == pytest.approx(1 - x, abs=1e-6)
    assert len(mark(plot, "success")[0]) == 2 and mark(plot, "failure")[0] > mark(plot, "success")[0].max()


def test_the_caption_lists_the_latest_values():
    assert frame("model=exponential&data=3+2*+1.5").plots[0].title == "Seen 3 of 3: 3, 2+, [1.5]"
    assert frame("model=poisson&data=3+0+4/2&batches=2").plots[0].title == "Seen 3 of 3: 3, [0, 4/2]"
    assert frame("model=poisson&total=3&exposure=1").plots[0].title == "Seen 1 of 1 (made up): [3]"


def test_undo_takes_back_whole_steps_and_a_simulation_grows_without_changing_its_start():
    start, steps = "true=0.3&size=5", [("more.1", ""), ("more.100", ""), ("more.10", "")]
    grown = after(VIEW, start, *steps)
    assert np.array_equal(grown.sample.values[:5], scenario(start).sample.values)
    undone = [position(after(VIEW, link.write(grown), *[("undo", "")] * times)) for times in range(5)]
    assert undone == [116, 106, 6, 5, 4]
    assert position(after(VIEW, "data=HHTH&at=1", ("more.100", ""))) == 4
    assert position(after(VIEW, "data=HHTH&at=1", ("more.100", ""), ("undo", ""))) == 1


def test_a_shuffle_changes_the_path_and_not_the_end():
    query = f"data={'1' * 12}{'0' * 8}&{TWO}&sequence=estimate"
    before, shuffled = frame(query), frame(query, ("shuffle", ""))
    (_, old), (_, new) = mark(before.plots[0], "A: "), mark(shuffled.plots[0], "A: ")
    assert before.tables == shuffled.tables and old[-1] == new[-1] and (old != new).any()
    assert old == pytest.approx((np.minimum(np.arange(21), 12) + 1) / np.arange(2, 23))


def test_every_point_of_a_thinned_path_is_exact():
    current = scenario(f"true=0.3&size=100000&at=54321&{TWO}&sequence=estimate&range=0.3,1")
    heads = np.concatenate(([0], current.sample.values.cumsum()))
    estimate, chance = VIEW.draw(current).plots

    def path(plot, name):
        x, y = mark(plot, name)
        n = x[np.isfinite(x)].astype(int)
        return n, heads[n], y[np.isfinite(x)]

    n, k, y = path(estimate, "B: ")
    assert n[-1] == 54321 and len(n) <= 100 and y == pytest.approx((k + 10) / (n + 12))
    n, k, y = path(estimate, "MLE")
    assert y == pytest.approx(k / n)
    n, k, y = path(chance, "A: ")
    assert y == pytest.approx(stats.beta.sf(0.3, k + 1, n - k + 1), abs=1e-6)
    n, k, y = path(estimate, "95% interval")
    levels = np.repeat([0.975, 0.025], len(n) // 2)
    assert y == pytest.approx(stats.beta.ppf(levels, k + 1, n - k + 1))


@pytest.mark.parametrize("rival", ["prior=pointmass(0.5)&against=B", "null=0.5"])
@pytest.mark.parametrize(("true", "threshold"), [(0.6, 30), (0.5, 10), (0.7, 3)])
def test_the_first_crossing_is_the_one_that_exact_fractions_give(rival, true, threshold):
    query = f"true={true}&size=900&prior=beta(1,1)&{rival}&sequence=factor&threshold={threshold}"
    heads = scenario(query).sample.values.cumsum().astype(int).tolist()
    factors = [Fraction(2**n, (n + 1) * math.comb(n, k)) for n, k in enumerate(heads, 1)]
    first = next(n for n, each in enumerate(factors, 1) if max(each, 1 / each) >= threshold)
    drawn = frame(query)
    _, now, crossing, there = drawn.tables[0].rows[0].cells
    assert crossing == str(first) and "first reaches" in " ".join(drawn.sentences)
    assert numbers(f"{now} {there}") == pytest.approx(
        [float(factors[-1]), float(factors[first - 1])], rel=1e-3
    )


def test_a_search_that_skips_says_so():
    drawn = frame("n=1e12&k=5e11&prior=beta(1,1)&sequence=factor&threshold=1000")
    assert column(drawn.tables[0], "First crossing at n")[0].endswith("*")
    assert "first reaches" not in " ".join(drawn.sentences) and "only some n" in drawn.sentences[-1]
    assert (
        cells(f"n=1e6&k=7e5&{TWO}&sequence=factor&threshold=1e6", "First crossing at n") == ["not found*"] * 2
    )
    assert (
        cells(f"n=10&k=7&{TWO}&sequence=factor&threshold=1e6&at=10", "First crossing at n") == ["never"] * 2
    )


@pytest.mark.parametrize("tab", TABS[2:])
def test_no_path_runs_ahead_of_what_was_seen(tab):
    (plot,) = frame(f"data={'1' * 12}00&{TWO}&sequence={tab}&at=5&order=1&pointnull=1").plots
    paths = [x for trace in plot.traces if len(x := values(trace["x"])) > 2]
    assert paths and max(map(np.nanmax, paths)) == 5


def test_a_crossing_is_told_only_once_it_is_seen():
    query = "data=1111111111&prior=beta(1,1)&sequence=factor&at="  # the factor is 2ⁿ/(n + 1)
    assert [cells(f"{query}{n}", "First crossing at n") for n in (6, 7)] == [["not yet"], ["7"]]


def test_used_up_totals_lead_on_to_a_simulation_at_their_mle():
    onward = after(VIEW, "n=10&k=7", ("more.10", ""), ("simulate", ""), ("more.1", ""))
    assert (onward.sample.truth, position(onward), length(onward)) == (0.7, 11, 100)
    assert "simulate" not in [control.spec["id"] for control in walk(VIEW.controls(scenario("data=HHTH")))]


def test_a_reveal_judges_a_guess_that_was_never_moved():
    drawn = frame("true=hidden&size=50&at=20&reveal=1&sequence=estimate&prior=Bent:beta(1,1)")
    truth, *_, guess, miss = numbers(drawn.sentences[-1])
    assert guess == 0.5 == mark(drawn.plots[0], "your guess")[1][0] and miss == pytest.approx(
        abs(truth - 0.5)
    )
    assert "interval of Bent" in drawn.sentences[-1]


def test_the_stack_has_a_row_for_each_step_seen():
    (plot,) = frame(f"data=HHTH&{TWO}&sequence=stacked&at=2&selected=B").plots
    assert [*plot.y.ticks.values()] == ["n = 0", "n = 1", "n = 2"]
    x, y = mark(plot, "B: ")
    last = (y > -2) & (y < -1)
    assert y[last] + 2 == pytest.approx(
        0.9 * stats.beta.pdf(x[last], 12, 2) / stats.beta.pdf(11 / 12, 12, 2), abs=5e-3
    )


@pytest.mark.parametrize(("size", "tolerance", "star"), [(150, 0.1, ""), (1e12, 0.001, "*")])
def test_two_normal_posteriors_agree_from_the_n_that_the_formula_gives(size, tolerance, star):
    """Priors 2 apart with σ = τ = 1 give posteriors that are 2/√(n + 1) of their sd apart."""
    priors = "prior=normal(-1,1)&prior=normal(1,1)"
    query = (
        f"model=normalmean&n={size}&mean=0&sigma=1&{priors}&sequence=agreement&tolerance={tolerance}&at=24"
    )
    expected = math.ceil(stats.norm.ppf((1 + tolerance) / 2) ** -2 - 1)
    assert cells(query, "Agrees from n")[1:] == [f"{expected:,}{star}"] * 2
    assert float(cells(query, "Distance from A")[1]) == pytest.approx(2 * stats.norm.cdf(0.2) - 1, abs=5e-5)


def test_posteriors_that_part_again_agree_only_from_their_last_meeting():
    values = [1, 0] * 10 + [1] * 15 + [0] * 15 + [1, 0] * 10
    query = f"data={''.join(map(str, values))}&prior=beta(1,1)&prior=beta(5,5)&sequence=agreement"
    edges, heads = np.linspace(0, 1, 4001), np.cumsum([0, *values])
    gaps = [
        stats.beta.cdf(edges, k + 1, n - k + 1) - stats.beta.cdf(edges, k + 5, n - k + 5)
        for n, k in enumerate(heads)
    ]
    apart = np.abs(np.diff(gaps)).sum(axis=1) / 2 > 0.1
    assert not apart[20] and cells(query, "Agrees from n")[-1] == str(np.flatnonzero(apart)[-1] + 1)


def test_the_script_of_the_stack_names_the_posteriors(capsys):
    exec(script(VIEW, scenario(f"data=HHTH&{TWO}&sequence=stacked&at=3")), {})
    assert "has the posterior Beta(12, 3)" in capsys.readouterr().out


def test_the_updating_table_lists_each_step():
    rows = frame(f"data=HHT&{TWO}&sequence=stacked").tables[0].rows
    assert [row.cells[:3] for row in rows] == [
        ["0", "–", "Beta(1, 1)"],
        ["1", "success", "Beta(2, 1)"],
        ["2", "success", "Beta(3, 1)"],
        ["3", "failure", "Beta(3, 2)"],
    ]


@pytest.mark.parametrize("model", bc.MODELS)
@pytest.mark.parametrize("tab", TABS)
def test_nothing_depends_on_the_hidden_value_until_it_is_revealed(model, tab):
    game = after(VIEW, f"model={model}&sequence={tab}", ("game", ""), ("more.10", ""))

    def seen(current, truth):
        current = replace(current, sample=replace(current.sample, truth=truth))
        return orjson.dumps([render.payload(VIEW, current), script(VIEW, current), VIEW.working(current)])

    truth, revealed = game.sample.truth, after(VIEW, link.write(game), ("reveal", ""))
    assert seen(game, truth) == seen(game, np.multiply(truth, 0.9))
    assert numbers(VIEW.draw(revealed).sentences[-1])[0] == pytest.approx(np.ravel(truth)[0], rel=5e-3)
    for edit in [("game", ""), ("data.seed", 7)]:
        assert "is hidden" in frame(link.write(revealed), edit).sentences[-1]


def test_the_true_variance_is_the_square_of_the_true_sd():
    assert (
        mark(frame("model=normalsample&true=1,3&component=2&sequence=estimate").plots[0], "true")[1][0] == 9
    )


def test_a_game_never_replaces_data_that_the_user_brought():
    assert "game" not in [control.spec["id"] for control in walk(VIEW.controls(scenario("data=HHTH")))]


@pytest.mark.parametrize("tab", [tab for tab in TABS if tab != "stacked"])  # whose rows follow n
def test_only_points_move_during_playback(tab):
    def still(n):
        (plot,) = frame(f"true=0.7&size=100&sequence={tab}&at={n}").plots
        moving = ("x", "y", "text", "textposition", "name")
        return plot.figure()["layout"], [{k: v for k, v in t.items() if k not in moving} for t in plot.traces]

    assert all(still(n) == still(100) for n in (0, 1, 2, 17, 60))


def test_what_was_worked_out_from_a_private_sample_goes_with_it():
    values = np.arange(3000.0) % 2
    data = bc.Binomial().observe(values)
    current = scenario("order=1").with_data(data, Sample(values, data))
    for tab in TABS:
        VIEW.draw(TAB.set(current, tab))
    run = weakref.ref(run_of(current))
    gc.disable()
    try:
        del current
        assert run() is None
    finally:
        gc.enable()
