"""Random scenarios on every page. For a longer search: `pytest tests/ui --hypothesis-profile=fuzz -k any_`."""

from hypothesis import example, given

from bayes_ui import link, render
from bayes_ui.panels.priors import priors_panel
from bayes_ui.script import script
from bayes_ui.views import VIEWS
from tests.ui.frames import check
from tests.ui.strategies import links


@given(links())
@example("prior=uniform&means=1e-09,1&set=ranges")  # a corner past the limits of a Beta
@example("model=poisson&total=0&exposure=0&prior=gamma(0,1)&prior=uniform&plane=mean")  # and one at infinity
@example("n=1e12&k=1e12&prior=beta(4.5,0.001)&prior=logitnormal(30,100)&sequence=stacked")
def test_any_scenario_draws_finite_frames_on_every_page(query):
    scenario, _ = link.read(query)
    for view in VIEWS.values():
        check(view, scenario)
        steps = render.working(view, scenario)
        assert all(caption for caption, _ in steps)
        assert all(formula for _, formula in steps) or not view.draw(scenario).plots
        compile(script(view, scenario), "script", "exec")


@given(links(), links())
def test_a_remembered_control_looks_like_a_fresh_one(first, second):
    """The second link lends its options, and the model's example its data, so that keys nearly collide."""
    scenario, _ = link.read(first)
    lent = [pair for pair in second.split("&") if pair.startswith(("form=", "part=", "levels=", "selected="))]
    kept = [pair for pair in first.split("&") if pair.startswith(("model=", "prior="))]
    for each in (scenario, link.read("&".join([*lent, first]))[0], link.read("&".join(kept))[0]):
        for control in priors_panel(each, all_sliders=True).children:
            assert control.build is None or control.build().spec == control.spec
