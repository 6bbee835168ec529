"""Random scenarios on every page. For a longer search: `pytest tests/ui --hypothesis-profile=fuzz -k any_`."""

from hypothesis import given

from bayes_ui import link
from bayes_ui.panels.priors import priors_panel
from bayes_ui.views import VIEWS
from tests.ui.frames import check
from tests.ui.strategies import links


@given(links())
def test_any_scenario_draws_finite_frames_on_every_page(query):
    scenario, _ = link.read(query)
    for view in VIEWS.values():
        check(view, scenario)
        assert all(caption and formula for caption, formula in view.working(scenario))


@given(links(), links())
def test_a_remembered_control_looks_like_a_fresh_one(first, second):
    """The second link lends its options, and the model's example its data, so that keys nearly collide."""
    scenario, _ = link.read(first)
    lent = [pair for pair in second.split("&") if pair.startswith(("form=", "part=", "levels=", "selected="))]
    kept = [pair for pair in first.split("&") if pair.startswith(("model=", "prior="))]
    for each in (scenario, link.read("&".join([*lent, first]))[0], link.read("&".join(kept))[0]):
        for control in priors_panel(each, all_sliders=True).children:
            assert control.build is None or control.build().spec == control.spec
