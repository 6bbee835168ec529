"""What priors cost to update, so that a page can keep a frame's work bounded."""

from collections.abc import Sequence

import bayes_core as bc
from bayes_ui.scenario import Scenario
from bayes_ui.shared import beliefs

NUMERICAL = 25  # how many conjugate updates cost as much as one by quadrature


def effort(priors: Sequence[bc.Belief], model: bc.Model) -> int:
    """What it costs to update them all, in conjugate updates. Costly priors get fewer points on a path."""
    parts = [part for each in priors for part in (each.parts if isinstance(each, bc.Mixture) else [each])]
    return sum(1 if isinstance(part, model.conjugate | bc.PointMass) else NUMERICAL for part in parts)


def afford(scenario: Scenario, updates: int, most: int, least: int = 3) -> int:
    """How many values of n can be visited for about this many conjugate updates."""
    return max(least, min(most, updates // effort(beliefs(scenario), scenario.data)))
