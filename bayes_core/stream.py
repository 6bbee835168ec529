"""Data in order. The totals after any number of observations come at a cost that does not grow with it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from bayes_core.model import Model
from bayes_core.observations import checked_rows
from bayes_core.params import Array
from bayes_core.search import spaced

BLOCK = 1024  # the most observations that are ever summed for one answer
_SPLITS = 8192  # how many of its halvings a `Scattered` remembers


class _Block(NamedTuple):
    start: int
    before: Model
    rows: Array


class Stream(ABC):
    size: int
    end: Model  # the totals of all of it

    @abstractmethod
    def _block(self, index: int) -> _Block:
        """The stretch that holds the observation with this index."""

    @abstractmethod
    def shuffled(self, seed: int) -> Self:
        """Another path to the same totals."""

    def at(self, n: int) -> Model:
        """The model after the first n observations."""
        return self.running([n])[0]

    def stops(self, count: int) -> list[int]:
        """About `count` values of n, from 0 to the end, that suit a linear and a log axis."""
        return spaced(self.size, count)

    def running(self, at: Iterable[int]) -> list[Model]:
        """`at(n)` for each n. Neighbours share their work."""
        wanted, found = list(at), {self.size: self.end}
        left = sorted({self._checked(n) for n in wanted} - {self.size}, reverse=True)
        while left:
            start, before, rows = self._block(left[-1])
            inside = []
            while left and left[-1] < start + len(rows):
                inside.append(left.pop())
            found.update(zip(inside, before._after(rows, np.array(inside, np.intp) - start), strict=True))
        return [found[n] for n in wanted]

    def rows(self, start: int, stop: int) -> Array:
        """The observations from index `start` up to `stop`, with a column for each of the model's."""
        pieces = [np.empty((0, len(self.end.columns)))]
        while self._checked(start) < self._checked(stop):
            block = self._block(start)
            pieces.append(block.rows[start - block.start : stop - block.start])
            start += len(pieces[-1])
        return np.concatenate(pieces)

    def between(self, start: int, stop: int) -> Model:
        """The totals of `rows(start, stop)` alone."""
        rows = self.rows(start, stop)
        return self.end.empty()._after(rows, np.array([len(rows)]))[0]

    def _checked(self, n: int) -> int:
        if not (0 <= n <= self.size and n == int(n)):
            raise ValueError(f"A position must be a whole number from 0 to {self.size}, not {n}.")
        return int(n)


class Recorded(Stream):
    """Observations as `model.observe` takes them. Any data that the model holds already are left out."""

    def __init__(self, model: Model, values: ArrayLike) -> None:
        rows = checked_rows(values, model.columns, model.categories)
        self.size, self.end = len(rows), model.empty()._after(rows, np.array([len(rows)]))[0]
        self._keep(rows)

    def _keep(self, rows: Array) -> None:
        self._rows, self._before = rows, self.end.empty()._after(rows, np.arange(0, self.size, BLOCK))

    def _block(self, index: int) -> _Block:
        start = index - index % BLOCK
        return _Block(start, self._before[index // BLOCK], self._rows[start : start + BLOCK])

    def shuffled(self, seed: int) -> Self:
        other = copy(self)
        other._keep(self._rows[np.random.default_rng(seed).permutation(self.size)])
        return other


class Scattered(Stream):
    """A random sequence with exactly these totals. It is drawn only where it is looked at, by halving."""

    def __init__(self, totals: Model, seed: int = 0) -> None:
        totals.check()
        self.size, self.end, self._seed = totals.length, totals, seed
        self._splits: dict[int, tuple[Model, Model, Model]] = {}

    def at(self, n: int) -> Model:
        start, before, _, _ = self._halve(self._checked(n), 0)
        return before if start == n else super().at(n)

    def stops(self, count: int) -> list[int]:
        """Each moves back a little, to where the totals take only a few halvings."""
        found = {self.size}
        for n in spaced(self.size, count):
            slack = min(n // 8, self.size // count)
            start = self._halve(n, slack)[0]
            found.add(start if n - start <= slack and BLOCK < n < self.size else n)
        return sorted(found)

    def _block(self, index: int) -> _Block:
        start, before, part, node = self._halve(index, -1)
        return _Block(start, before, part.scatter(self._random(node)).reshape(part.length, -1))

    def _halve(self, index: int, slack: int) -> tuple[int, Model, Model, int]:
        """Narrows down on an index, until a stretch is one block or starts within `slack` of it."""
        start, before, part, node = 0, self.end.empty(), self.end, 1
        while part.length > BLOCK and index - start > slack:
            if (split := self._splits.get(node)) is None:
                first, rest = part.halves(self._random(node))
                if len(self._splits) > _SPLITS:
                    self._splits.clear()
                split = self._splits[node] = first, rest, before.pooled(first)
            first, rest, middle = split
            if index < start + first.length:
                part, node = first, 2 * node
            else:
                start, before, part, node = start + first.length, middle, rest, 2 * node + 1
        return start, before, part, node

    def _random(self, node: int) -> np.random.Generator:
        return np.random.default_rng((self._seed, node))

    def shuffled(self, seed: int) -> Self:
        return type(self)(self.end, int(np.random.default_rng((self._seed, 0, seed)).integers(2**32)))
