"""When something happens along a sequence that may be too long to try at every n."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

Test = Callable[[int], bool]


class Found(NamedTuple):
    """The test holds at n and, unless n is 0, fails at n − 1. With None, no such n was found."""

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
                turn = _turn(holds, failed, n)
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
    start = 0 if last is None else _turn(holds, tried[last], tried[last + 1])
    if size <= budget:
        return Found(start, True)
    n, limit = start, min(size, start + budget)
    while n < min(limit, start + budget // 8):  # a path that wobbles crosses back, most often soon
        n += 1
        start = start if holds(n) else n + 1
    if start > n:  # the budget ran out on a failure
        start = _turn(holds, n, next(probe for probe in probes if probe > n))
    return Found(start, n == size)


def _turn(holds: Test, failed: int, passed: int) -> int:
    while passed - failed > 1:
        middle = (failed + passed) // 2
        failed, passed = (failed, middle) if holds(middle) else (middle, passed)
    return passed
