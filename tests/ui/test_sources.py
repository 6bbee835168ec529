"""Typed, simulated, classic and uploaded data, through the controls and the link."""

import asyncio
import gc

import numpy as np
import orjson
import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

import bayes_core as bc
import bayes_ui.upload  # noqa: F401
from bayes_core.datasets import DATASETS
from bayes_core.io import Table
from bayes_ui import link, render, sample, sources
from bayes_ui.controls import walk
from bayes_ui.panels.data import data_panel
from bayes_ui.script import script
from bayes_ui.views import VIEWS
from tests.ui.frames import scenario

VIEW = VIEWS["compare"]


def edited(start, *edits):
    """Each edit starts from the link of the one before, as it does on a page."""
    current = scenario(start) if isinstance(start, str) else start
    for edit in edits:
        current, messages = render.edit(VIEW, link.read(link.write(current), current.sample)[0], [edit])
        assert not messages
    return current


def account(current):
    return next(c.spec["label"] for c in walk(VIEW.controls(current)) if c.spec["id"] == "read")


@pytest.mark.parametrize(
    ("model", "text", "data"),
    [
        ("binomial", "HHTH", bc.Binomial(4, 3)),
        ("poisson", "3/1.5; 4", bc.Poisson(7, 2.5)),
        ("exponential", "3 , 2+ ;5", bc.Exponential(2, 10)),
        ("normalmean&sigma=2", "2,5; 3,5", bc.NormalMean(2, 3, 2)),
        ("normalsample", "1 2 3", bc.NormalSample(3, 2, 1)),
        ("multinomial", "paper rock paper", bc.Multinomial((1, 2, 0), ("Rock", "Paper", "Scissors"))),
        ("multinomial", "a&b, c, a&b", bc.Multinomial((2, 1), ("a&b", "c"))),
    ],
)
def test_a_typed_sequence_travels_in_the_link(model, text, data):
    typed = edited(f"model={model}", ("source", "typed"), ("data.text", text))
    shared = scenario(link.write(typed))
    assert typed.data == shared.data == data
    assert shared.sample.values.tolist() == typed.sample.values.tolist()
    assert edited(typed, ("source", "totals")).data == data


def test_typed_choices():
    swapped = edited("data=cat,dog,cat", ("swap", "1"))
    assert scenario(link.write(swapped)).data == bc.Binomial(3, 2)
    assert "“cat” counts as a success" in account(swapped)
    named = edited("model=multinomial&data=a,c", ("data.names", "c, b, a, z"))
    assert scenario(link.write(named)).data == bc.Multinomial((1, 0, 1, 0), ("c", "b", "a", "z"))
    comma = edited("model=normalsample&source=typed", ("decimal", "comma"), ("data.text", "1,234"))
    assert comma.data.mean == 1.234
    assert edited("data=HH", ("data.text", "")).data == bc.Binomial()


def test_a_plus_typed_into_the_address_still_censors():
    assert scenario("model=exponential&data=3,2+,5+").data == bc.Exponential(1, 10)


def test_a_slip_leaves_the_data_as_they_were():
    before = scenario("data=HHT")
    after, messages = render.edit(VIEW, before, [("data.text", "H, T, edge")])
    assert after is before and "Value 3: “edge”" in messages[0]


@pytest.mark.parametrize(
    "query", ["data=HTX", "true=2", "true=0.1,0.2", "size=1e9", "classic=x", "source=x", "data=HT&decimal=x"]
)
def test_a_bad_source_costs_only_itself(query):
    current, messages = link.read(f"n=5&k=1&{query}&prior=beta(2,2)")
    assert (current.data, len(current.priors), len(messages)) == (bc.Binomial(5, 1), 1, 1)


def test_a_long_sequence_stays_with_its_visitor():
    text = " ".join(map(str, range(3000)))
    mine = edited("model=normalmean&source=typed", ("data.text", text), ("A.mu", "1"), ("sigma", "7"))
    assert mine.sample.values.tolist() == list(range(3000))
    assert "only the totals" in account(mine)
    assert len(link.write(mine)) < 300 and len(orjson.dumps(data_panel(mine).spec)) < 5000
    theirs = scenario(link.write(mine))
    assert theirs.sample is None and theirs.data == mine.data == bc.NormalMean(3000, 1499.5, 7)
    token = mine.sample.hold()
    assert sample.held(token) is mine.sample
    del mine
    gc.collect()
    assert sample.held(token) is None


def test_a_wordy_sequence_is_shortened_for_the_link():
    current = edited("source=typed", ("data.text", "heads, tails, " * 500))
    assert scenario(link.write(current)).sample.values.tolist() == [1, 0] * 500


def test_a_short_file_is_linked_whole_and_keeps_its_account():
    reading = Table(b"ok\nyes\nNA\nno\nyes").read(bc.Binomial(), "ok")
    mine = edited(sources.from_file(scenario("source=file"), reading), ("A.a", "3"))
    assert all(part in account(mine) for part in ("Used 3 rows", "Skipped 1", "“yes” counts as a success"))
    assert scenario(link.write(mine)).sample.values.tolist() == [1, 0, 1]


def test_labels_that_cannot_be_typed_are_linked_as_totals():
    reading = Table(b'x\n"a; b"\n"c, d"\n"a; b"').read(bc.Multinomial(), "x")
    shared = scenario(link.write(sources.from_file(scenario("model=multinomial"), reading)))
    assert shared.sample is None and shared.data == bc.Multinomial((2, 1), ("a; b", "c, d"))


@pytest.mark.parametrize("model", bc.MODELS)
def test_a_simulation_depends_only_on_truth_size_and_seed(model):
    first = edited(f"model={model}", ("source", "simulated"))
    values = first.sample.values.tolist()
    sources._drawn.cache_clear()
    assert edited(first, ("add.jeffreys", "")).sample.values.tolist() == values
    assert edited(first, ("size", "300")).sample.values[:100].tolist() == values
    reseeded = edited(first, ("data.seed", "2"))
    assert scenario(link.write(reseeded)).sample.values.tolist() == reseeded.sample.values.tolist() != values
    large = edited(first, ("true.0", "0.4"), ("size", "100000"))
    assert np.atleast_1d(large.sample.truth)[0] == pytest.approx(0.4, abs=1e-4)
    assert large.data.mle() == pytest.approx(large.sample.truth, abs=0.04)


@pytest.mark.parametrize("model", bc.MODELS)
def test_a_hidden_truth_is_in_neither_link_nor_controls(model):
    one, other = (scenario(f"model={model}&true=hidden&size=100000&seed={seed}") for seed in (7, 8))
    assert one.sample.truth != other.sample.truth
    assert one.data.mle() == pytest.approx(one.sample.truth, abs=0.1)
    assert link.write(one).replace("seed=7", "seed=8") == link.write(other)
    panels = [data_panel(s).spec for s in (one, other)]
    assert orjson.dumps(panels[0]).replace(b'"value":"7"', b'"value":"8"') == orjson.dumps(panels[1])
    assert "true" not in script(VIEW, one)


@pytest.mark.parametrize("key", DATASETS)
def test_a_classic_set_opens_by_name_with_its_source(key):
    current = scenario(f"classic={key}")
    assert scenario(link.write(current)).data == current.data == DATASETS[key].data
    assert DATASETS[key].source in account(current)
    assert VIEW.draw(current).plots


def test_a_classic_set_leaves_chosen_priors_alone():
    current = edited("model=poisson&prior=gamma(3,4)", ("source", "classic"))
    assert [prior.belief for prior in current.priors] == [bc.Gamma(3, 4)]


def test_a_large_upload_is_not_moved_to_disk():
    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n'
        yield bytes(5_000_000) + b"\r\n--b--\r\n"

    headers = Headers({"content-type": "multipart/form-data; boundary=b"})
    with asyncio.run(MultiPartParser(headers, body()).parse())["f"].file as file:
        assert file.name is None  # a file on disk has a name or a descriptor
