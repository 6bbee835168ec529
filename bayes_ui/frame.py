"""A view is a pure function from a Scenario to a Frame. The page, a drag, an export and a test all call it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bayes_ui.controls import Control
from bayes_ui.options import Option
from bayes_ui.plot import Plot
from bayes_ui.scenario import Scenario

Working = list[tuple[str, str]]  # steps of a plain caption and a LaTeX formula


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]  # the first one names the row
    prior: int | None = None  # shows that prior's letter and colour
    selected: bool = False


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class Frame:
    plots: Sequence[Plot] = ()
    sentences: Sequence[str] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True)
class View:
    key: str
    draw: Callable[[Scenario], Frame]
    controls: Callable[[Scenario], Sequence[Control]]
    working: Callable[[Scenario], Working]
    script: Callable[[Scenario], str]  # Python that prints the tables' numbers from `bc`, `data` and `priors`
    options: Sequence[Option[Any]] = ()
    terms: Sequence[str] = ()  # entries of the glossary
