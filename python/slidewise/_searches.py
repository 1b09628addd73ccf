"""The searches that `compare` takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._native import Board, Node
from ._options import named

Heuristic = str | Callable[[Board], float]
Search = (
    Heuristic
    | tuple[str | Callable[[Node], float], Heuristic | None]
    | Mapping[str, str | Callable[[Any], float]]
)


def as_searches(with_: Search | Iterable[Search], priority: Callable[[Node], float] | None) -> list[object]:
    """Each search as the native side takes it. The call's own `priority` is one more."""
    is_one = isinstance(with_, str | Mapping) or callable(with_)
    searches: list[Any] = [with_] if is_one else list(with_)  # type: ignore[arg-type]  # the rest are iterable
    if priority is not None:
        searches.append((priority, None))
    if not searches:
        raise ValueError('give at least one search, such as "bfs" or "astar:misplaced"')
    return [search if isinstance(search, str) else _parts(search) for search in searches]


def _parts(search: Any) -> object:
    if callable(search):
        search = ("astar", search)
    elif isinstance(search, Mapping):
        if not ({"algorithm", "heuristic"} >= search.keys() or {"priority", "heuristic"} >= search.keys()):
            raise ValueError("a search has an algorithm or a priority, and a heuristic")
        search = (search.get("priority") or search.get("algorithm") or "astar", search.get("heuristic"))
    if not isinstance(search, tuple | list) or len(search) != 2:
        raise TypeError(f"{search!r} is not a search: give its name, a heuristic, a pair or a dict")
    return tuple(named(part) or part for part in search)
