"""Results: dataclasses with the fields of the command line's JSON, which draw themselves in a notebook."""

from __future__ import annotations

import functools
import html
import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from ._native import Board

_MOST_BOARDS_DRAWN = 100
_T = TypeVar("_T")


@functools.cache
def _names(kind: Any) -> frozenset[str]:
    return frozenset(known.name for known in fields(kind))


def build(kind: type[_T], values: dict[str, Any]) -> _T:
    """A `kind` made of the values that it has fields for."""
    names = _names(kind)  # type: ignore[arg-type]  # mypy does not know that classes are hashable
    return kind(**{name: value for name, value in values.items() if name in names})


def _figures(boards: Iterable[tuple[str, Board]]) -> str:
    figures = "".join(
        f'<figure style="margin:0"><figcaption>{html.escape(caption)}</figcaption>{svg}</figure>'
        for caption, board in boards
        if (svg := board._repr_svg_())
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:12px">{figures}</div>'


@dataclass(frozen=True)
class Result:
    """The answer for one board. `pandas.DataFrame(results)` makes a table of a list of them."""

    id: str
    status: Literal["solved", "unsolvable", "limit", "invalid"]
    reason: str | None
    board: str | None
    goal: str | None
    cost: int | None
    length: int | None
    optimal: bool
    lower_bound: int | None
    steps: list[list[int]] | None = field(repr=False)
    moves: str | None
    algorithm: str | None
    heuristic: str | None
    expanded: int
    generated: int
    max_depth: int
    seconds: float
    table_seconds: float
    max_frontier: int | None = None
    count: int | None = None
    solutions: list[list[list[int]]] | None = field(default=None, repr=False)

    @classmethod
    def from_json(cls, line: str) -> Result:
        """Reads a line of `slidewise solve --json`."""
        return build(Result, json.loads(line))

    def _path(self) -> Iterator[Board]:
        start, steps = Board(self.board or ""), self.steps or []
        return itertools.accumulate(steps, lambda board, step: board._stepped(*step), initial=start)

    @property
    def boards(self) -> list[Board] | None:
        """The boards from the start to the goal, or `None` without a path."""
        return None if self.steps is None else list(self._path())

    def _repr_html_(self) -> str:
        if self.steps is None:
            summary = f"{self.status}: {self.reason}"
        elif self.optimal:
            summary = f"Cost {self.cost}, proven least"
        else:
            summary = f"Cost {self.cost}; the least is at least {self.lower_bound}"
        if self.steps and len(self.steps) >= _MOST_BOARDS_DRAWN:
            summary += f"; the first {_MOST_BOARDS_DRAWN} boards are drawn"
        boards = itertools.islice(self._path(), _MOST_BOARDS_DRAWN) if self.board else ()
        captioned = ((str(turn or "start"), board) for turn, board in enumerate(boards))
        return f"<p>{html.escape(summary)}</p>{_figures(captioned)}"


@dataclass(frozen=True)
class TreeNode:
    """One node of a search tree. `expanded` is its turn from 1, and `fate` says what became of it."""

    id: int
    parent: int | None
    board: str
    g: int
    h: float
    f: float
    expanded: int | None
    on_path: bool
    fate: str
    move: str | None
    move_cost: int


@dataclass(frozen=True)
class Tree:
    """A search tree: its first `nodes`, how many later ones were `omitted`, and the search's `result`."""

    result: Result
    omitted: int
    nodes: list[TreeNode] = field(repr=False)
    text: str = field(repr=False)
    svg: str = field(repr=False)
    dot: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Counterexample:
    """A board whose estimate `h` exceeds its `optimum`, with the `steps` that show it."""

    board: str
    h: float
    optimum: int
    steps: list[list[int]]


@dataclass(frozen=True)
class Inconsistency:
    """A move across which the estimate falls by more than its cost. `from_` is the JSON's `from`."""

    from_: str
    to: str
    h_from: float
    h_to: float
    cost: int


@dataclass(frozen=True)
class Audit:
    """`admissible` and `consistent` are true when proven, false when refuted, and otherwise `None`."""

    heuristic: str
    exhaustive: bool
    states: int
    admissible: bool | None
    consistent: bool | None
    counterexample: Counterexample | None
    inconsistency: Inconsistency | None
    reason: str | None
    tightness: list[dict[str, float]] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


@dataclass(frozen=True)
class Check:
    """The mark for one solution. Steps count from 1."""

    id: str
    verdict: str
    legal: bool = False
    solves: bool = False
    reason: str | None = None
    cost: int | None = None
    optimum: int | None = None
    lower_bound: int | None = None
    first_illegal: int | None = None
    first_wasted: int | None = None
    false_claims: list[str] = field(default_factory=list)


class Comparison(list[Result]):
    """The result of each search on each board, board by board; with the `means`, a table and a chart."""

    def __init__(self, results: Iterable[Result], means: str, text: str, csv: str, svg: str) -> None:
        super().__init__(results)
        self.means: list[dict[str, Any]] = json.loads(means)
        self.text, self.csv, self.svg = text, csv, svg

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>{self.svg}"
