"""Why is the MLE nearly normal, and when is it not? Each tab is a module of its own."""

from collections.abc import Sequence
from types import ModuleType
from typing import cast

import bayes_core as bc
from bayes_core.estimator import UnresolvedError
from bayes_ui import controls, shared
from bayes_ui.controls import Control
from bayes_ui.frame import Frame, View, Working
from bayes_ui.options import Choice
from bayes_ui.panels import editor
from bayes_ui.panels.data import data_panel
from bayes_ui.panels.priors import priors_panel
from bayes_ui.scenario import Scenario
from bayes_ui.views import information_coverage as coverage
from bayes_ui.views import information_divergence as divergence
from bayes_ui.views import information_parts as parts
from bayes_ui.views import information_posteriors as posteriors
from bayes_ui.views import information_sampling as sampling

TABS = {"divergence": divergence, "sampling": sampling, "posteriors": posteriors, "coverage": coverage}


def _titles(model: bc.Model) -> dict[str, str]:
    return {
        key: key.capitalize() for key, tab in TABS.items() if tab is not coverage or coverage.applies(model)
    }


TAB = Choice("information", "divergence", "Show", _titles)


def _tab(scenario: Scenario) -> ModuleType:
    return TABS[TAB.of(scenario)]


def draw(scenario: Scenario) -> Frame:
    try:
        return cast(Frame, _tab(scenario).draw(scenario))
    except UnresolvedError as reason:
        return Frame(sentences=[str(reason)])


def working(scenario: Scenario) -> Working:
    try:
        return cast(Working, _tab(scenario).working(scenario))
    except UnresolvedError as reason:
        return [(str(reason), r"\mathrm{se} < 10^{-13}\,|\theta|")]


def panel(scenario: Scenario) -> Sequence[Control]:
    tab = _tab(scenario)
    whole = tab is divergence and parts.has_plane(scenario.data)
    has_mass = tab is not divergence and (tab is not posteriors or parts.has_plane(scenario.data))
    main = [parts.size_slider(scenario), *(tab.sliders(scenario) if tab is not posteriors else [])]
    return [
        controls.bar(
            TAB.control(scenario, tabs=True), *([] if whole else shared.component_control(scenario))
        ),
        controls.group("suppose", "Suppose", main),
        data_panel(scenario),
        *([priors_panel(scenario)] if tab in (posteriors, coverage) else []),
        *shared.more_options([shared.MASS.slider(scenario)] if has_mass else []),
    ]


VIEW = View(
    "information",
    draw,
    panel,
    working,
    lambda scenario: _tab(scenario).script(scenario),
    options=(
        *shared.OPTIONS,
        *editor.OPTIONS,
        TAB,
        parts.IMAGINED,
        parts.SUPPOSED,
        divergence.PROBE,
        coverage.METHOD,
    ),
    terms=(
        *("MLE", "KL divergence", "Entropy", "Cross-entropy", "Fisher information", "Sampling distribution"),
        *("Standard error", "Total variation", "Coverage", "Credible interval"),
    ),
)
