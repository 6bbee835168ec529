"""Everything that the user chose, frozen and validated once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, cast

import bayes_core as bc
from bayes_core.evidence import WEIGHT
from bayes_ui.sample import Origin, Sample

LETTERS = "ABCDEFGH"  # one for each prior, so that no meaning rests on colour alone
NAME_LENGTH = 40
LASTING = ("projector", "layout", "interval", "mass")  # options that mean the same under every model


@dataclass(frozen=True)
class Prior:
    belief: bc.Belief
    name: str = ""
    weight: float = 1.0  # as a rival hypothesis
    preset: str = ""  # "jeffreys", for as long as the belief is left as the model gave it

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", " ".join(self.name.split()))
        object.__setattr__(self, "weight", WEIGHT.check(self.weight))
        if len(self.name) > NAME_LENGTH:
            raise ValueError(f"A prior's name can have at most {NAME_LENGTH} characters.")

    @cached_property
    def label(self) -> str:
        return self.name or self.preset.capitalize() or str(self.belief)


@dataclass(frozen=True)
class Scenario:
    data: bc.Model
    priors: tuple[Prior, ...]
    options: Mapping[str, Any] = field(default_factory=dict)  # read and set through `Option`
    sample: Sample | None = None  # the observations behind `data`, where they are known
    origin: Origin = field(default_factory=dict)  # where `data` come from; empty for totals

    def __post_init__(self) -> None:
        self.data.check()
        if not 1 <= len(self.priors) <= len(LETTERS):
            raise ValueError(f"A scenario has 1 to {len(LETTERS)} priors.")
        for prior in self.priors:
            if not prior.preset:
                check_prior(prior.belief, self.data)

    @classmethod
    @cache
    def example(cls, model: type[bc.Model] = bc.Binomial) -> Scenario:
        example = model.example()
        return cls(example.data, tuple(map(Prior, example.priors)))

    def with_totals(self, **totals: Any) -> Scenario:
        """Other totals. A total that is bounded by another follows it down, as k follows n."""
        for param in self.data.params:
            if param.at_most in totals and param.name not in totals:
                bound = next(p for p in self.data.params if p.name == param.at_most)
                totals[param.name] = min(getattr(self.data, param.name), bound.check(totals[bound.name]))
        if "counts" in totals and len(totals["counts"]) != len(self.data.theta):
            totals.setdefault("names", ())
        return self.with_data(replace(self.data, **totals))

    def with_data(self, data: bc.Model, sample: Sample | None = None) -> Scenario:
        """Other data for the same model. Where the number of categories changes, the priors follow."""
        if len(data.theta) == len(self.data.theta):
            return replace(self, data=data, sample=sample, origin={})
        return Scenario(data, tuple(_resized(prior, data) for prior in self.priors), self._lasting(), sample)

    def with_model(self, model: type[bc.Model]) -> Scenario:
        return replace(Scenario.example(model), options=self._lasting())

    def _lasting(self) -> dict[str, Any]:
        return {key: value for key, value in self.options.items() if key in LASTING}

    def with_prior(self, index: int, **changes: Any) -> Scenario:
        if "belief" in changes:
            changes.setdefault("preset", "")
        changed = replace(self.priors[index], **changes)
        return replace(self, priors=(*self.priors[:index], changed, *self.priors[index + 1 :]))


def _resized(prior: Prior, data: bc.Model) -> Prior:
    if prior.preset:
        return replace(prior, belief=data.presets()[prior.preset])
    alpha, size = cast(bc.Dirichlet, prior.belief).alpha, len(data.theta)
    return replace(prior, belief=bc.Dirichlet((*alpha, *[min(alpha)] * size)[:size]))


def takes_logit(model: bc.Model) -> bool:
    return model.shape == "scalar" and (model.theta[0].low, model.theta[0].high) == (0, 1)


def check_prior(belief: bc.Belief, model: bc.Model) -> None:
    """Refuse a prior that is not about this model's parameter, or is nested past what a page can edit."""
    if model.shape != "scalar":
        if not isinstance(belief, model.conjugate):
            raise ValueError(f"This model takes {model.conjugate.__name__} priors, not {belief}.")
        if isinstance(belief, bc.Dirichlet) and len(belief.alpha) != len(model.theta):
            raise ValueError(f"{belief} needs one α for each of the {len(model.theta)} categories.")
        return
    if isinstance(belief, bc.LogitNormal) and takes_logit(model):
        return
    for part in belief.parts if isinstance(belief, bc.Mixture) else (belief,):
        if isinstance(part, bc.PointMass):
            model.theta[0].check(part.value)
        elif not isinstance(part.belief if isinstance(part, bc.Truncated) else part, model.conjugate):
            family = model.conjugate.__name__
            raise ValueError(
                f"{part} does not fit here: this model takes a {family}, a truncated {family}, "
                "a point mass, or a mixture of those."
            )
