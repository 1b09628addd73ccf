"""The type of every function's keywords. `python/tests/test_keywords.py` writes the fields."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from typing import TypedDict

from ._inputs import BoardLike
from ._native import Board, Node


class Options(TypedDict, total=False):
    """The keywords that every function takes: the command line's options, with `_` for `-`.

    Each takes the option's text, or the Python value shown here. `None` is the default. As a number,
    `time_limit` is seconds and `max_memory` is bytes.
    """

    priority: Callable[[Node], float] | None
    """Runs best-first search, expanding the node with the lowest priority; instead of `algorithm`.

    Ties go to the lower `heuristic`, and a state reached more cheaply is expanded again, unless
    `tie_break="fifo"` and `duplicates="generated"` say otherwise.
    """

    # From the table of options:
    shape: str | tuple[int, int] | None
    goal: BoardLike | None
    puzzle: str | None
    read: str | None
    metric: str | None
    tile_cost: str | dict[int, int] | None
    max_hop: int | None
    hop_cost: str | None
    optimal: bool | None
    fast: bool | None
    all: bool | None
    max_solutions: int | None
    time_limit: str | float | timedelta | None
    max_nodes: int | None
    max_memory: str | int | None
    tables: str | None
    threads: int | None
    algorithm: str | None
    heuristic: str | Callable[[Board], float] | None
    heuristic_command: str | None
    move_order: str | None
    tie_break: str | None
    duplicates: str | None
    goal_test: str | None
    notation: str | None
