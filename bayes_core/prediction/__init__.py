"""Predictive distributions: what a belief expects of data that have not been seen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bayes_core.belief import Belief, ImproperError, require_model
from bayes_core.prediction.base import Predictive

if TYPE_CHECKING:
    from bayes_core.model import Model


def predictive(belief: Belief, future: Model, index: int = 0) -> Predictive:
    """The distribution of `future.outcomes()[index]`. Only the amount of data in `future` matters."""
    _check_index(future, index)
    belief.update(future.empty())  # refuses a belief that does not suit the model
    if not belief.is_proper:
        raise ImproperError(f"{belief} is improper (its total area is infinite), so it predicts nothing.")
    return future.predict(belief, index)


def plug_in(theta: Any, future: Model, index: int = 0) -> Predictive:
    """The prediction of someone who is certain of θ, which is usually the MLE."""
    _check_index(future, index)
    return future.predict_at(future.inside(theta), index)


def conflict(prior: Belief, data: Model) -> float:
    """How probable the prior made data this extreme, on either side. A small value marks a clash.

    With several outcomes it is the smallest value times their number (Bonferroni).
    It is 1 for an improper prior, and without data.
    """
    require_model(data)
    data.check()
    prior.update(data.empty())
    if data.is_empty or not prior.is_proper:
        return 1.0
    data = data.for_checking()
    tails = [data.predict(prior, i).surprise(outcome.seen) for i, outcome in enumerate(data.outcomes())]
    return min(len(tails) * min(tails), 1.0)


def _check_index(future: Model, index: int) -> None:
    require_model(future)
    if index not in range(count := len(future.outcomes())):
        raise ValueError(f"What can be predicted here is numbered 0 to {count - 1}, not {index}.")
