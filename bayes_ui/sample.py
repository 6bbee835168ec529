"""The observations behind a scenario's totals."""

import secrets
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import bayes_core as bc
from bayes_core.params import Array

_HELD: "WeakValueDictionary[str, Sample]" = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Sample:
    values: Array
    totals: bc.Model
    token: str = field(default_factory=secrets.token_urlsafe)

    def hold(self) -> str:
        """A secret with which the visitor's stage finds these values again, for as long as their session keeps them."""
        _HELD[self.token] = self
        return self.token


def held(token: str) -> Sample | None:
    return _HELD.get(token)
