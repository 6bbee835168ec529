"""Mistakes that a user is likely to make are refused, and a file's first value is never lost."""

import pytest

import bayes_core as bc
from bayes_core.io import read_observations
from bayes_core.typed import parse_sequence


@pytest.mark.parametrize(
    "call",
    [
        lambda: bc.Beta(1, 1).update([1, 0]),
        lambda: bc.Beta(1, 1).log_evidence(None),
        lambda: bc.Beta(1, 1).interval("95%"),
        lambda: bc.Beta.from_quantiles([0.3, 0.5]),
        lambda: bc.Beta(1, 1).update(bc.Poisson(11, 4)),
        lambda: bc.LogitNormal(0, 1).log_evidence(bc.NormalMean(4, 3, 1)),
        lambda: bc.predictive(bc.Beta(1, 1), bc.Poisson(exposure=1)),
        lambda: bc.Multinomial("12"),
        lambda: bc.jeffreys(bc.Binomial),
        lambda: bc.predictive(bc.Beta(1, 1), 20),
        lambda: bc.PriorSet([bc.Beta(1, 1)]).update(3),
        lambda: parse_sequence("7H 3T", bc.Binomial()),
        lambda: parse_sequence("7 heads", bc.Binomial()),
    ],
)
def test_the_wrong_kind_of_thing_is_refused(call):
    with pytest.raises(ValueError):
        call()


def test_observations_may_come_from_a_generator():
    assert bc.Binomial().observe(toss == "H" for toss in "HHT") == bc.Binomial(3, 2)


@pytest.fixture
def read(tmp_path):
    def read(text, model):
        (path := tmp_path / "data.csv").write_text(text)
        return read_observations(path, model).tolist()

    return read


def test_a_known_label_in_the_first_row_is_data(read):
    colours = bc.Multinomial((0, 0, 0), ("red", "green", "blue"))
    assert read("Red\ngreen\nblue\nblue\n", colours) == [0, 1, 2, 2]
    assert read("colour\ngreen\nred\n", colours) == [1, 0]
    assert read("H\n", bc.Binomial()) == [1]


@pytest.mark.parametrize("first", ["1.2.3", "1..5", "<5", "$5"])
def test_a_mistyped_first_number_is_no_heading(read, first):
    with pytest.raises(ValueError, match="Row 1"):
        read(f"{first}\n6\n7\n", bc.NormalMean())


def test_one_unknown_label_is_not_taken_for_success(read):
    with pytest.raises(ValueError, match="female"):
        read("male\nfemale\nfemale\n", bc.Binomial())
