"""A model that is only listed reaches every page: no view knows the models by name."""

from dataclasses import dataclass

import pytest

import bayes_core as bc
from bayes_ui import link
from bayes_ui.views import VIEWS
from tests.ui.frames import after, check


@dataclass(frozen=True)
class Clicks(bc.Poisson):
    title = "Geiger counter"


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_one_line_lists_a_model(view, monkeypatch):
    monkeypatch.setitem(bc.MODELS, "clicks", Clicks)
    chosen = after(view, "", ("model", "clicks"))
    assert link.write(chosen).startswith("model=clicks&total=11")
    assert check(view, chosen).tables == check(view, after(view, "model=poisson")).tables
