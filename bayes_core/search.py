"""When something happens along a sequence that may be too long to try at every n."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

Test = Callable[[int], bool]


class Found(NamedTuple):
    """The test holds at n. With None, no such n was found."""

    n: int | None
    certain: bool  # every n that could change the answer was tried


def spaced(size: int, count: int) -> list[int]:
    """Every n from 0 to `size`; or about `count` of them, close together on a linear and on a log axis."""
    if size <= count:
        return list(range(size + 1))
    half = max(count // 2, 2)
    points = np.concatenate((np.linspace(0, size, half), np.geomspace(1, size, half)))
    return [int(n) for n in np.unique(points.round())]


def first_time(holds: Test, probes: Sequence[int], budget: int) -> Found:
    """The first n that passes. Every n up to `budget` is tried, and then the probes, which end at the last n."""
    size = probes[-1]
    for n in range(min(size, budget) + 1):
        if holds(n):
            return Found(n, True)
    failed = budget
    for n in probes:
        if n > budget:
            if holds(n):
                turn = _turn(holds, failed, n, budget)
                return Found(turn, turn == budget + 1)
            failed = n
    return Found(None, size <= budget)


def for_good(holds: Test, probes: Sequence[int], budget: int) -> Found:
    """The n from which the test passes to the end.

    Past `budget` observations, that means at the later probes and in a stretch straight after n.
    """
    size = probes[-1]
    tried = range(size + 1) if size <= budget else probes
    last = next((index for index in reversed(range(len(tried))) if not holds(tried[index])), None)
    if last == len(tried) - 1:
        return Found(None, True)
    start = 0 if last is None else _turn(holds, tried[last], tried[last + 1], budget)
    if size <= budget:
        return Found(start, True)
    n, limit = start, min(size, start + budget)
    while n < min(limit, start + budget // 8):  # a path that wobbles crosses back, most often soon
        n += 1
        start = start if holds(n) else n + 1
    if start > n:  # the budget ran out on a failure
        start = _turn(holds, n, next(probe for probe in probes if probe > n), budget)
    return Found(start, n == size and not (start and holds(start - 1)))


def _turn(holds: Test, failed: int, passed: int, budget: int) -> int:
    """An n that passes and, unless the budget runs out first, follows one that fails."""
    for _ in range(budget):
        if passed - failed == 1:
            break
        middle = (failed + passed) // 2
        failed, passed = (failed, middle) if holds(middle) else (middle, passed)
    return passed
