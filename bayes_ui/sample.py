"""The observations behind a scenario's totals."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import bayes_core as bc
from bayes_core.params import Array

Origin = Mapping[str, str]  # the fields of a link that say where the data come from

_HELD: "WeakValueDictionary[str, Sample]" = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Sample:
    values: Array  # in order, as `observe` takes them
    totals: bc.Model
    origin: Origin = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # how they were read
    text: str = ""  # what was typed
    truth: Any = None  # the θ that they were simulated from
    hidden: bool = False  # the truth is to be guessed, and must not be shown
    token: str = field(default_factory=secrets.token_urlsafe)

    def hold(self) -> str:
        """A secret with which the visitor's stage finds these values again, while their session lasts."""
        _HELD[self.token] = self
        return self.token


def held(token: str) -> Sample | None:
    return _HELD.get(token)
