"""The file in which a run on a cluster keeps its results, so that it can be resumed."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from dask.base import tokenize

from ._fingerprint import sources_digest
from ._results import Result, build

_RESOURCES = ("threads", "max_memory", "tables")


class ResultsFile(contextlib.AbstractContextManager["ResultsFile"]):
    """JSON Lines, each a result with a `key` for its board and options. Without a path, nothing is kept."""

    def __init__(self, path: str | os.PathLike[str] | None, options: dict[str, Any]) -> None:
        self._path = None if path is None else Path(path)
        self._file: TextIO | None = None
        self._options: dict[str, Any] = {}
        if path is not None:
            self._options = {
                name: tokenize(value) if callable(value) else value for name, value in options.items()
            }
            if sources := sources_digest(options):
                self._options["sources"] = sources

    def answers(self, boards: Iterable[str]) -> dict[str, Result]:
        """The saved results of those of `boards` that have one."""
        saved = _load(self._path) if self._path and self._path.exists() else {}
        return {text: saved[key] for text in boards if saved for key in self._keys(text) if key in saved}

    def _keys(self, text: str) -> tuple[str, str]:
        """What an answer is filed under; and a `limit`, which other resources might overcome."""

        def digest(chosen: dict[str, Any]) -> str:
            return hashlib.sha256(json.dumps([text, chosen], sort_keys=True).encode()).hexdigest()[:32]

        question = {name: value for name, value in self._options.items() if name not in _RESOURCES}
        return digest(question), digest({"all": self._options})

    def __enter__(self) -> ResultsFile:
        if self._path:
            self._file = self._path.open("a", encoding="utf-8")
            if self._file.tell() > 0 and not self._path.read_bytes().endswith(b"\n"):
                self._file.write("\n")
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()

    def append(self, text: str, result: Result) -> None:
        if self._file:
            key = self._keys(text)[result.status == "limit"]
            self._file.write(json.dumps({**vars(result), "key": key}, separators=(",", ":")) + "\n")
            self._file.flush()
            os.fsync(self._file.fileno())


def _load(path: Path) -> dict[str, Result]:
    """A killed run may have left half a line, and a crashed machine NUL bytes in place of any part."""
    saved = {}
    for line in path.read_text(encoding="utf-8", errors="replace").lstrip("\0").splitlines():
        pieces = line.split("\0")
        if not '{"id":'.startswith(pieces[0][:6]):
            raise ValueError(f"{path} holds something other than results, so it is left alone")
        for piece in filter(None, pieces):
            with contextlib.suppress(json.JSONDecodeError, KeyError, TypeError):
                values = json.loads(piece)
                saved[values["key"]] = build(Result, values)
    return saved
