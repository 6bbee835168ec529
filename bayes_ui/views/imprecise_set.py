"""Which set of priors the page shows: its options, and the corners that they describe."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

import bayes_core as bc
from bayes_core.params import Array
from bayes_core.sets import summaries
from bayes_core.sets.families import Plane
from bayes_ui import shared
from bayes_ui.numerals import exact, tidy
from bayes_ui.options import Choice, Number, Option, Range
from bayes_ui.scenario import Scenario, takes_logit

MOST_CORNERS = 8
LOGIT_PLANE = summaries.plane(bc.PriorSet([bc.LogitNormal(0, 1)]))

Place = tuple[float, float]


def scalar(model: bc.Model) -> bc.ScalarModel:
    return model.reduced(0)[0]


@lru_cache(maxsize=64)
def conjugate_plane(data: bc.Model) -> Plane:
    return summaries.plane(bc.PriorSet([scalar(data).presets()["uniform"]]))


def read_place(text: str, plane: Plane) -> Place:
    """Two numbers at which a prior lies."""
    try:
        x, y = map(float, text.strip("() ").replace("−", "-").split(","))
    except ValueError:
        raise ValueError(f"Write a corner as two numbers, such as 4, 1, not “{text[:30]}”.") from None
    plane.at(x, y)
    return x + 0.0, y + 0.0


@dataclass(frozen=True)
class Corners(Option[tuple[Place, ...]]):
    """Places in a plane of natural coordinates, written `2,1:10,5`."""

    plane: Plane | None = None  # if not that of the model's conjugate priors

    def read(self, text: str, model: bc.Model) -> tuple[Place, ...]:
        if len(parts := text.split(":")) > MOST_CORNERS:
            raise ValueError(f"A set can have at most {MOST_CORNERS} corners.")
        return tuple(read_place(part, self.plane or conjugate_plane(model.empty())) for part in parts)

    def write(self, value: tuple[Place, ...]) -> str:
        return ":".join(",".join(map(exact, place)) for place in value)


def _kinds(model: bc.Model) -> dict[str, str]:
    kinds = {
        "priors": "Between my priors",
        "ranges": "Ranges of mean and strength",
        "corners": "Free corners",
    }
    chances = {"walley": "Walley's near-ignorance", "logit": "Normal on the log odds"}
    return kinds | chances if takes_logit(scalar(model)) else kinds


def _mean_params(model: bc.Model) -> tuple[bc.Param, ...]:
    theta = scalar(model).theta[0]
    theta = replace(theta, symbol="", low=max(theta.low, -1e12), high=min(theta.high, 1e12))
    return replace(theta, label="Lowest mean"), replace(theta, label="Highest mean")


def _usual_means(scenario: Scenario) -> tuple[float, ...]:
    low, high = scalar(scenario.data).theta[0].usual
    return tidy(low + 0.2 * (high - low)), tidy(low + 0.6 * (high - low))


def _next_param(model: bc.Model) -> bc.Param:
    return replace(scalar(model).columns[0], label="Next one above")


def _usual_next(scenario: Scenario) -> float:
    low, high = _next_param(scenario.data).usual
    return 0.0 if low < 0 else high // 4


_STRENGTH = bc.Param("strength", "Strength", "", 0, 1e12, (0, 40))
KIND = Choice("set", "priors", "Set", _kinds)
MEANS = Range("means", _usual_means, _mean_params)
STRENGTHS = Range(
    "strengths", (2.0, 8.0), tuple(replace(_STRENGTH, label=s) for s in ("Weakest", "Strongest"))
)
IGNORANCE = Number("ignorance", 2.0, bc.Param("s", "Strength", "s", 1e-3, 1e12, (0, 20)))
CORNERS = Corners("corners", ((2.0, 1.0), (8.0, 2.0), (6.0, 4.0)))
LOGITS = Corners("logits", ((0.25, -0.5), (1.0, -1.5), (1.25, 1.5), (0.4, 1.0)), LOGIT_PLANE)
NEXT = Number("next", _usual_next, _next_param)
OPTIONS: tuple[Any, ...] = (KIND, MEANS, STRENGTHS, IGNORANCE, CORNERS, LOGITS, NEXT)


@dataclass(frozen=True)
class Setting:
    """The page's problem, about one number. `corners` raises where the ranges ask for a prior past the limits."""

    scenario: Scenario
    data: bc.ScalarModel
    caveat: str
    kind: str
    plane: Plane
    members: dict[int, bc.Belief]  # those of the user's priors that lie in the plane

    @classmethod
    def of(cls, scenario: Scenario) -> "Setting":
        if scenario.data.shape == "pair":  # only μ is on offer
            scenario = shared.COMPONENT.clear(scenario)
        index, kind = shared.component(scenario), KIND.of(scenario)
        data, caveat = scenario.data.reduced(index)
        priors = [scenario.data.reduced_prior(prior.belief, index) for prior in scenario.priors]
        planes = [conjugate_plane(data.empty()), LOGIT_PLANE]
        if kind == "logit" or (kind == "priors" and LOGIT_PLANE.holds(priors[shared.selected(scenario)])):
            planes.reverse()
        plane = next((each for each in planes if kind != "priors" or any(map(each.holds, priors))), planes[0])
        members = {i: prior for i, prior in enumerate(priors) if plane.holds(prior)}
        return cls(
            scenario, data, caveat, "ranges" if kind == "priors" and not members else kind, plane, members
        )

    @property
    def symbol(self) -> str:
        return self.scenario.data.marginal_params[shared.component(self.scenario)].symbol

    @property
    def single(self) -> int | None:
        """The one prior that is shown for contrast."""
        chosen = shared.selected(self.scenario)
        return chosen if chosen in self.members else None

    def worth(self, mean: float, amount: Any) -> Array:
        """What this much data with this mean would add to the natural coordinates."""
        conjugate = conjugate_plane(self.data.empty())
        unit = self.data.strength(conjugate.belief(*conjugate.ray(0.5)))
        return np.asarray(np.multiply.outer(np.divide(amount, unit), self.plane.ray(mean)))

    def place(self, mean: float, strength: float) -> Place:
        return _tidied(self.plane.place(self.worth(mean, strength)))

    @property
    def places(self) -> list[Place]:
        scenario = self.scenario
        if self.kind == "priors":
            return [_tidied(self.plane.place(np.array(self.plane.point(p)))) for p in self.members.values()]
        if self.kind == "walley":
            return [self.place(mean, IGNORANCE.of(scenario)) for mean in (0, 1)]
        if self.kind == "ranges":
            means, strengths = MEANS.of(scenario), STRENGTHS.of(scenario)
            return [self.place(means[i], strengths[j]) for i, j in ((0, 0), (0, 1), (1, 1), (1, 0))]
        return list((LOGITS if self.kind == "logit" else CORNERS).of(scenario))

    @property
    def corners(self) -> tuple[bc.Belief, ...]:
        own = self.kind == "priors"
        return tuple(self.members.values() if own else (self.plane.at(*place) for place in self.places))

    def with_places(self, places: list[Place]) -> Scenario:
        """The scenario with free corners at these places."""
        kind, option = ("corners", CORNERS) if self.plane.conjugate else ("logit", LOGITS)
        return KIND.set(option.set(self.scenario, tuple(places)), kind)

    def with_corner(self, index: int, place: Place) -> Scenario:
        """A corner that is one of the user's priors takes it along. Any other set becomes a free polygon."""
        if self.kind == "priors" and self.scenario.data.shape == "scalar":
            return self.scenario.with_prior(list(self.members)[index], belief=self.plane.at(*place))
        places = self.places
        places[index] = place
        return self.with_places(places)


def _tidied(place: Array) -> Place:
    return tidy(place[0], 15), tidy(place[1], 15)


@lru_cache(maxsize=64)
def prior_set(corners: tuple[bc.Belief, ...]) -> bc.PriorSet:
    return bc.PriorSet(corners)


@lru_cache(maxsize=64)
def posterior_set(corners: tuple[bc.Belief, ...], data: bc.Model) -> bc.PriorSet:
    return prior_set(corners).update(data)
