"""A scenario's data in order, how far the user has got, and what has been worked out along the way."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import bayes_core as bc
from bayes_ui import densities, shared
from bayes_ui.options import Number
from bayes_ui.sample import Sample
from bayes_ui.scenario import Scenario

F = TypeVar("F", bound=Callable[..., Any])

PAGE = 64  # neighbouring totals that are worked out together, since a search will ask for them next

ORDER = Number("order", 0, bc.Param("order", "Shuffle", "", 0, 1e9, (0, 10), integer=True))


def kept(limit: int) -> Callable[[F], F]:
    """Remember results on the Run that is the first argument, so that they go when its data go."""

    def decorate(function: F) -> F:
        @wraps(function)
        def remembering(run: "Run", *args: Any) -> Any:
            memo = run.memos.setdefault(function, {})
            try:
                return memo[args]
            except KeyError:
                if len(memo) >= limit:
                    memo.clear()
                result = memo[args] = function(run, *args)
                return result

        return cast(F, remembering)

    return decorate


@dataclass(eq=False)
class Run:
    """Its results bypass the shared caches, since the steps between totals give a private sample away."""

    stream: bc.Stream
    memos: dict[Any, dict[Any, Any]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return self.stream.size

    @kept(2500)
    def data(self, n: int) -> bc.Model | None:
        """The totals after n observations; None while every lifetime so far is 0, which no rate explains."""
        data = self.totals(n)
        try:
            data.check()
        except ValueError:
            return None
        return data

    def totals(self, n: int) -> bc.Model:
        return self._page(n // PAGE)[n % PAGE] if n < 16 * PAGE else self._single(n)

    @kept(16)
    def _page(self, index: int) -> list[bc.Model]:
        return self.stream.running(range(index * PAGE, min((index + 1) * PAGE, self.size + 1)))

    @kept(1024)
    def _single(self, n: int) -> bc.Model:
        return self.stream.at(n)

    def mle(self, n: int, index: int) -> float | None:
        data = self.data(n)
        return data.marginal_mles()[index] if data else None

    @kept(1024)
    def posterior(self, prior: bc.Belief, n: int) -> bc.Belief | None:
        data = self.data(n)
        return shared.posterior.__wrapped__(prior, data) if data else None

    def about(self, prior: bc.Belief, n: int, index: int) -> bc.ScalarBelief | None:
        belief = self.posterior(prior, n)
        return shared.marginal(belief, index) if belief else None

    def proper(self, prior: bc.Belief, n: int, index: int) -> bc.ScalarBelief | None:
        belief = self.about(prior, n, index)
        return belief if belief and belief.is_proper else None

    @kept(128)
    def curve(self, prior: bc.Belief, n: int, index: int, shown: densities.Window) -> densities.Curve | None:
        belief = self.about(prior, n, index)
        return densities.curve.__wrapped__(belief, shown) if belief else None

    @kept(12_000)
    def log_evidence(self, prior: bc.Belief, n: int) -> float:
        data = self.data(n)
        return prior.log_evidence(data) if data and prior.is_proper else math.nan

    @kept(8)
    def stops(self, count: int) -> list[int]:
        return self.stream.stops(count)

    @kept(1)
    def shuffled(self, order: int) -> "Run":
        return Run(self.stream.shuffled(order))


_RECORDED: "WeakKeyDictionary[Sample, Run]" = WeakKeyDictionary()  # each lasts only as long as its sample


@lru_cache(maxsize=16)
def _scattered(totals: bc.Model, seed: int) -> Run:
    return Run(bc.Scattered(totals, seed))


def original(scenario: Scenario) -> Run:
    """The observations as they came, or one random sequence with the scenario's totals."""
    sample, model = scenario.sample, scenario.data
    if sample is None:
        return _scattered(model, int(shared.SEED.of(scenario)))
    run = _RECORDED.get(sample)
    if run is None or run.stream.end.empty() != model.empty():
        run = _RECORDED[sample] = Run(bc.Recorded(model, sample.values))
    return run


def run_of(scenario: Scenario) -> Run:
    order = int(ORDER.of(scenario))
    return original(scenario).shuffled(order) if order else original(scenario)


def length(scenario: Scenario) -> int:
    return len(scenario.sample.values) if scenario.sample else scenario.data.length


def _start(scenario: Scenario) -> float:
    """A game starts blind. Real observations are all in. Bare totals stop halfway, to leave some to observe."""
    if scenario.sample:
        return 0 if scenario.sample.hidden else length(scenario)
    return (length(scenario) + 1) // 2


SEEN = bc.Param("at", "Observations seen", "n", 0, 1e14, (0, 100), integer=True)
AT = Number("at", _start, SEEN)


def position(scenario: Scenario) -> int:
    return min(int(AT.of(scenario)), length(scenario))
