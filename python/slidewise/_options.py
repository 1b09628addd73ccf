"""Keyword arguments as the command line's options."""

from __future__ import annotations

import os
from datetime import timedelta
from numbers import Real
from pathlib import Path
from typing import Any

from ._inputs import board_text
from ._keywords import Options as Options
from ._native import OPTIONS, Request

_NAMED_GOALS = ("blank-last", "blank-first", "snail")


def _text(name: str, value: Any) -> str:
    if name == "goal":
        is_file = isinstance(value, str) and value not in _NAMED_GOALS and os.path.isfile(value)
        return board_text(Path(value) if is_file else value)
    if name == "shape" and isinstance(value, tuple | list):
        return "x".join(map(str, value))
    if name == "tile_cost" and isinstance(value, dict):
        return ",".join(f"{tile}={cost}" for tile, cost in value.items()) or "unit"
    if isinstance(value, timedelta):
        value = value.total_seconds()
    unit = {"time_limit": "s", "max_memory": "B"}.get(name, "") if isinstance(value, Real) else ""
    return f"{value}{unit}"


def named(function: Any) -> tuple[str, Any] | None:
    return (getattr(function, "__name__", type(function).__name__), function) if callable(function) else None


def as_texts(options: Options) -> dict[str, Any]:
    """The options that are set, as the command line would get them. Functions stay as they are."""
    texts: dict[str, Any] = {}
    for name, value in options.items():
        if name != "priority" and name.replace("_", "-") not in OPTIONS:
            raise TypeError(
                f"unexpected keyword argument {name!r}; there are {', '.join(Options.__annotations__)}"
            )
        if name == "priority" and value is not None and not callable(value):
            raise TypeError("priority must be a function of a node")
        if value is not None:
            texts[name] = (
                value if name in ("heuristic", "priority") and callable(value) else _text(name, value)
            )
    return texts


def request(options: Options) -> Request:
    texts = as_texts(options)
    if "priority" in texts and "algorithm" in texts:
        raise ValueError("priority and algorithm exclude each other")
    plain = [(name, value) for name, value in texts.items() if isinstance(value, str)]
    return Request(plain, named(texts.get("heuristic")), named(texts.get("priority")))


def whole(name: str, value: int, least: int = 0, bits: int = 64) -> int:
    """`value`, if the native side can take it."""
    if not least <= value < 2**bits:
        raise ValueError(f"{name} must be a whole number from {least} to {2**bits - 1}")
    return value
