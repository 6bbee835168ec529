"""Random scenarios on every page. For a longer search: `pytest tests/ui --hypothesis-profile=fuzz -k any_`."""

from hypothesis import given

from bayes_ui import link
from bayes_ui.views import VIEWS
from tests.ui.frames import check
from tests.ui.strategies import links


@given(links())
def test_any_scenario_draws_finite_frames_on_every_page(query):
    scenario, _ = link.read(query)
    for view in VIEWS.values():
        check(view, scenario)
        assert all(caption and formula for caption, formula in view.working(scenario))
