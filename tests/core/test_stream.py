"""Data in order, sequences drawn from totals, and searches along them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bayes_core as bc
from bayes_core import stream
from bayes_core.search import first_time, for_good, spaced

LONG = [
    bc.Binomial(5000, 1234),
    bc.Poisson(9000, 3000.25),
    bc.Exponential(3001, 77.5),
    bc.NormalMean(4097, 1e9 + 0.5, 3),
    bc.NormalSample(4097, 1e9 + 0.5, 2),
    bc.Multinomial((2000, 0, 1500, 7)),
]
ODD = [
    bc.Exponential(0, 5),
    bc.Poisson(3, 0.4),
    bc.NormalSample(1, 3),
    bc.NormalSample(3, 2, 0),
    bc.Binomial(),
]
EXAMPLES = [model.example().data for model in bc.MODELS.values()]


def totals(model):
    return np.hstack([getattr(model, param.name) for param in model.params])


def same(first, second):
    return np.allclose(totals(first), totals(second), rtol=1e-13, atol=1e-6)


@pytest.mark.parametrize("data", LONG + ODD + EXAMPLES, ids=repr)
def test_a_scattered_sequence_adds_up_to_its_totals_at_every_position(data):
    drawn = bc.Scattered(data, seed=3)
    rows = drawn.rows(0, drawn.size)
    assert len(rows) == drawn.size and same(data.empty().observe(rows), data)
    assert drawn.at(drawn.size) == data
    stops = drawn.stops(20)
    assert (stops[0], stops[-1]) == (0, drawn.size) and len(stops) >= min(drawn.size, 12)
    for n in {*spaced(drawn.size, 20), *stops}:
        assert same(drawn.at(n), data.empty().observe(rows[:n]))
        assert same(drawn.between(n // 2, n), data.empty().observe(rows[n // 2 : n]))


@pytest.mark.parametrize("data", LONG, ids=repr)
def test_recorded_values_give_the_totals_of_each_prefix_and_a_shuffle_keeps_the_end(data):
    rows = bc.Scattered(data).rows(0, data.length)
    recorded = bc.Recorded(data, rows)
    at = [2049, 0, 1023, 1024, 1025, 1, len(rows), 1024]
    assert all(
        same(found, data.empty().observe(rows[:n])) for n, found in zip(at, recorded.running(at), strict=True)
    )
    for before in (recorded, bc.Scattered(data)):
        after = before.shuffled(1)
        assert after.at(after.size) == before.at(before.size) and after.at(2000) != before.at(2000)
        assert same(data.empty().observe(after.rows(0, after.size)), data)
    assert np.array_equal(np.sort(recorded.shuffled(1).rows(0, len(rows)), 0), np.sort(rows, 0))


@pytest.mark.parametrize(
    ("data", "statistic", "law"),
    [
        (bc.Binomial(400, 100), lambda m: m.k, stats.hypergeom(400, 100, 130)),
        (bc.Multinomial((250, 100, 50)), lambda m: m.counts[1], stats.hypergeom(400, 100, 130)),
        (bc.Poisson(900, 400), lambda m: m.total, stats.binom(900, 130 / 400)),
        (bc.Exponential(400, 2), lambda m: m.time, stats.beta(130, 270, scale=2)),
        (bc.NormalMean(400, 5, 3), lambda m: m.mean, stats.norm(5, 3 * (1 / 130 - 1 / 400) ** 0.5)),
        (bc.NormalSample(400, 5, 3), lambda m: m.mean, stats.norm(5, 3 * (1 / 130 - 1 / 400) ** 0.5)),
        (bc.NormalSample(400, 5, 3), lambda m: m.squares, stats.beta(129 / 2, 270 / 2, scale=399 * 9)),
    ],
)
def test_halving_draws_from_the_distribution_of_the_data_given_their_totals(
    monkeypatch, data, statistic, law
):
    monkeypatch.setattr(stream, "BLOCK", 64)
    found = np.array([statistic(bc.Scattered(data, seed).at(130)) for seed in range(600)])
    assert abs(found.mean() - law.mean()) < 4 * law.std() / 600**0.5
    assert found.std() == pytest.approx(law.std(), rel=0.1)


@pytest.mark.parametrize(
    "data",
    [
        bc.Binomial(1e12, 7e11),
        bc.Exponential(1e12, 1e-3),
        bc.NormalSample(1e12, 1e12, 2),
        bc.Poisson(1e12, 1e12),
    ],
)
def test_a_trillion_observations_are_consistent_from_step_to_step(data):
    drawn = bc.Scattered(data)
    for n in (0, 123_456_789_012, drawn.size - 3000):
        stepped = drawn.at(n).pooled(drawn.between(n, n + 3000))
        assert totals(stepped) == pytest.approx(
            totals(drawn.at(n + 3000)), rel=1e-4 if data.shape == "pair" else 1e-13
        )


@pytest.mark.parametrize("n", [-1, 11, 0.5])
def test_a_position_outside_the_sequence_is_refused(n):
    with pytest.raises(ValueError, match="whole number from 0 to 10"):
        bc.Scattered(bc.Binomial(10, 7)).at(n)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(1, 30)), min_size=1), st.integers(0, 80), st.integers(3, 12)
)
def test_a_search_claims_only_what_is_true(runs, budget, count):
    passes = [value for value, times in runs for _ in range(times)]
    size = len(passes) - 1
    probes = spaced(size, count)
    first = first_time(passes.__getitem__, probes, budget)
    lasting = for_good(passes.__getitem__, probes, budget)
    true_first = passes.index(True) if any(passes) else None
    true_lasting = next((n for n in range(size + 1) if all(passes[n:])), None)
    assert first.certain >= (size <= budget or (true_first is not None and true_first <= budget))
    assert lasting.certain >= (size <= budget)
    assert first.n == true_first or not first.certain
    assert lasting.n == true_lasting or not lasting.certain
    assert first.n is None or passes[first.n]
    assert lasting.n is None or all(passes[n] for n in (lasting.n, *probes) if n >= lasting.n)


def test_a_search_of_a_trillion_finds_the_exact_turn_in_few_steps():
    for search in (first_time, for_good):
        tried = []
        found = search(lambda n, tried=tried: tried.append(n) or n >= 987_654_321, spaced(10**12, 60), 100)
        assert found == (987_654_321, False) and len(tried) < 250
