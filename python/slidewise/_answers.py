"""The commands that take somebody's moves or programs."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING

from . import _native
from ._inputs import BoardLike, Boards, many_problems, one_problem, solution_text
from ._native import Board
from ._options import Options, request
from ._results import Check, Result, build

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Replacement:
    """The given solution's steps from `first` to `last`, counted from 1, and the `steps` in their place."""

    first: int
    last: int
    steps: list[list[int]]
    saved: int


@dataclass(frozen=True)
class Shortened(Result):
    """A result that is never dearer than the solution given, with the stretches that it `replaced`."""

    given_cost: int = 0
    replaced: list[Replacement] = field(default_factory=list)


@dataclass(frozen=True)
class Mark(Check):
    """The mark for one run of one `submission`, under its board's `id`."""

    submission: str = ""
    seconds: float = 0.0


class Marks(list[Mark]):
    """The mark for each run, folder by folder; with a table for each submission, and a spreadsheet."""

    def __init__(self, marks: Iterable[Mark], text: str, csv: str) -> None:
        super().__init__(marks)
        self.text, self.csv = text, csv

    def __str__(self) -> str:
        return self.text


def _text(moves: BoardLike | Result) -> str:
    return solution_text((moves.steps or []) if isinstance(moves, Result) else moves)


def apply(
    board: BoardLike, moves: BoardLike | Result, *, reverse: bool = False, **options: Unpack[Options]
) -> Board:
    """The board after `moves`; with `reverse`, the board from which they lead to `board`."""
    asked = request(options)
    return _native.apply(asked, one_problem(asked, board), _text(moves), reverse)


def shorten(board: BoardLike, solution: BoardLike | Result, **options: Unpack[Options]) -> Shortened:
    """Shortens `solution` with `solve`'s effort. Raises ValueError if it is no solution."""
    asked = request(options)
    line, stretches, given_cost = _native.shorten(asked, one_problem(asked, board), _text(solution))
    replaced = [build(Replacement, stretch) for stretch in json.loads(stretches)]
    return build(Shortened, {**json.loads(line), "given_cost": given_cost, "replaced": replaced})


def mark(
    boards: Boards,
    folders: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    run: str,
    board_format: str = "rows",
    output_file: str | None = None,
    run_limit: str | float | timedelta = 10,
    **options: Unpack[Options],
) -> Marks:
    """Runs the shell command `run` in each folder on each board, and marks the answers as `check` does.

    This is no sandbox: the programs run with your rights.
    """
    asked = request(options)
    limit = run_limit.total_seconds() if isinstance(run_limit, timedelta) else run_limit
    assignment = [
        ("board-format", board_format),
        ("run-limit", limit if isinstance(limit, str) else f"{limit}s"),
    ]
    if output_file is not None:
        assignment.append(("output-file", output_file))
    paths = [folders] if isinstance(folders, str | os.PathLike) else list(folders)
    marks, text, csv = _native.mark(asked, many_problems(asked, boards), paths, run, assignment)
    return Marks((build(Mark, values) for values in json.loads(marks)), text, csv)
