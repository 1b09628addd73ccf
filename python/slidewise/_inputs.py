"""Python values as text for the native reader, which alone decides what a board is."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._native import Board, Problem, Request


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


BoardLike: TypeAlias = str | os.PathLike[str] | Board | Array | Sequence[Any] | Mapping[str, Any]
Boards: TypeAlias = BoardLike | Iterable[BoardLike]


def _plain(value: Any) -> Any:
    """What `json` should write for a value that it does not know."""
    if isinstance(value, Board):
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"a board is text, nested lists or an array, not {type(value).__name__}")


def _field(value: Any) -> Any:
    """A record's value as JSON can hold it, since a DataFrame's other columns may hold anything."""
    try:
        json.dumps(value, default=_plain, allow_nan=False)
    except (TypeError, ValueError, RecursionError):
        # These are how pandas and NumPy write a gap.
        return None if str(value) in ("nan", "<NA>", "NaT") else str(value)
    return value


def board_text(board: BoardLike) -> str:
    """The text of a board, goal or solution."""
    if isinstance(board, os.PathLike):
        data = Path(board).read_bytes()
        is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if isinstance(board, str | Board):
        return str(board)
    if isinstance(board, Mapping):
        board = {str(name): _field(value) for name, value in board.items()}
    elif not isinstance(board, list | tuple):
        board = _plain(board)
    if isinstance(board, list | tuple) and all(isinstance(row, str) for row in board):
        has_rows = any(len(row.split()) > 1 for row in board)
        return ("/" if has_rows else " ").join(row or "_" for row in board)
    return json.dumps(board, default=_plain, ensure_ascii=False)


def _read(request: Request, source: BoardLike, place: int) -> list[Problem]:
    if isinstance(source, os.PathLike) or (isinstance(source, str) and os.path.isfile(source)):
        problems = request.read(Path(source).read_bytes(), os.fspath(source), None)
    else:
        name = f"arg:{place}"
        problems = request.read(board_text(source).encode(errors="replace"), name, name)
    if isinstance(source, str | os.PathLike | Mapping) or len(problems) == 1:
        for problem in problems:
            for notice in problem.notices:
                warnings.warn(f"{problem.id}: {notice}", stacklevel=4)
    return problems


def one_problem(request: Request, board: BoardLike) -> Problem:
    first, *others = _read(request, board, 1)
    if others and first.error is None:
        raise ValueError(others[0].error or "there are several boards, but this takes one")
    return first


def many_problems(request: Request, boards: Boards) -> list[Problem]:
    """The boards of a text or file, of a DataFrame's rows, or of each item; or the one board given."""
    if isinstance(boards, str | os.PathLike | Board | Mapping):
        return _read(request, boards, 1)
    if hasattr(boards, "columns") and hasattr(boards, "to_dict"):
        items = list(boards.to_dict("records"))
    else:
        items = list(boards if isinstance(boards, Iterable) else boards.tolist())
    if items and not any(isinstance(item, str | os.PathLike | Board | Mapping) for item in items):
        as_one = _read(request, items, 1)
        is_flat = not any(isinstance(item, Iterable) for item in items)
        if is_flat or (len(as_one) == 1 and as_one[0].error is None):
            return as_one
    return [problem for place, item in enumerate(items, 1) for problem in _read(request, item, place)]


def solution_text(solution: BoardLike) -> str:
    """The text of moves, steps or a list of boards, or of the file that has them."""
    if isinstance(solution, str):
        return board_text(Path(solution)) if os.path.isfile(solution) else solution
    if isinstance(solution, os.PathLike):
        return board_text(solution)
    items = json.loads(json.dumps(solution, default=_plain))
    if all(isinstance(item, int) or (isinstance(item, list) and _is_step(item)) for item in items):
        return json.dumps(items)
    return "\n".join(board_text(item) for item in items)


def _is_step(item: list[Any]) -> bool:
    return len(item) == 2 and all(isinstance(cell, int) for cell in item)


def solution_in_table(cell: str | None, table: Boards) -> str | None:
    """The text of the file that `cell` names within the folder of `table`, or else `cell` itself."""
    if cell is None or "\0" in cell or not isinstance(table, str | os.PathLike) or not os.path.isfile(table):
        return cell
    folder = Path(table).resolve().parent
    file = Path(os.path.realpath(folder / cell))
    return board_text(file) if file.is_relative_to(folder) and os.path.isfile(file) else cell
