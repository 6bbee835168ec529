"""How much does the prior matter? Several priors meet the same data."""

from collections.abc import Sequence

from bayes_core.working import working
from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, View, Working
from bayes_ui.options import Choice
from bayes_ui.panels import editor
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import component, marginal, selected
from bayes_ui.views import compare_plots, compare_table
from bayes_ui.views.compare_plots import ZOOM

LAYOUT = Choice("layout", "overlay", "Layout", {"overlay": "Overlaid", "panels": "Panels"})


def draw(scenario: Scenario) -> Frame:
    data, index = scenario.data, component(scenario)
    posteriors = [shared.posterior(prior.belief, data) for prior in scenario.priors]
    about = [None if belief is None else marginal(belief, index) for belief in posteriors]
    regions = [shared.region(belief, scenario) if belief and belief.is_proper else () for belief in about]
    everyone, coordinates = range(len(posteriors)), len(data.marginal_params)
    if LAYOUT.of(scenario) == "panels":
        plots = compare_plots.overlays(scenario, posteriors, regions, index, [[i] for i in everyone])
    else:
        drawable = data.shape == "pair" or coordinates == 3
        whole = compare_plots.contour_plot if drawable else compare_plots.interval_plot
        plots = [] if data.shape == "scalar" else [whole(scenario, posteriors)]
        for each in range(coordinates) if drawable else [index]:
            plots += compare_plots.overlays(scenario, posteriors, regions, each, [everyone])
            plots[-1].below = data.shape == "simplex" and each != index  # leaves room for the triangle
    table = compare_table.table(scenario, posteriors, regions)
    return Frame(plots, compare_table.sentences(scenario, posteriors), [table])


def panel(scenario: Scenario) -> Sequence[Control]:
    more = [*shared.region_controls(scenario), *shared.range_controls(scenario, optional=True)]
    return [
        controls.bar(
            LAYOUT.control(scenario, tabs=True),
            ZOOM.control(scenario, tabs=True),
            *shared.component_control(scenario),
        ),
        data_panel(scenario),
        priors_panel(scenario, all_sliders=True),
        *shared.more_options(more),
    ]


def steps(scenario: Scenario) -> Working:
    (caption, formula), *rest = working(scenario.priors[selected(scenario)].belief, scenario.data)
    return [(f"For prior {LETTERS[selected(scenario)]}. {caption}", formula), *rest]


def script(scenario: Scenario) -> str:
    about = "" if scenario.data.shape == "scalar" else f".marginal({component(scenario)})"
    region = "hdi" if shared.INTERVAL.of(scenario) == "hdi" else "interval"
    ranged = f'\n        print("  range", posterior.probability{shared.RANGE.of(scenario)})'
    return f"""\
for name, prior in priors:
    print(name)
    try:
        posterior = prior.update(data){about}
        print("  median", posterior.median())
        print("  {region}", posterior.{region}({shared.MASS.of(scenario)})){ranged * shared.RANGE.given(scenario)}
        print("  modes", posterior.modes())
        print("  mean", posterior.mean())
        print("  sd", posterior.std())
    except ValueError as reason:
        print(reason)
"""


VIEW = View(
    "compare",
    draw,
    panel,
    steps,
    script,
    options=(*shared.OPTIONS, *editor.OPTIONS, LAYOUT, ZOOM),
    terms=(
        *("Prior", "Likelihood", "Posterior", "MLE", "Credible interval", "Equal tails", "HDI"),
        *("Strength", "Prior's share", "Improper"),
    ),
)
