"""Solving a batch on many machines, with Dask. Install it with `pip install "slidewise[cluster]"`."""

from __future__ import annotations

import contextlib
import dataclasses
import hashlib
import json
import os
import uuid
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

try:
    from dask.base import tokenize
    from distributed import Client, as_completed, get_worker
    from tqdm.auto import tqdm
except ImportError as missing:
    raise ImportError('slidewise.cluster needs Dask: pip install "slidewise[cluster]"') from missing

from . import _commands
from ._inputs import Boards, many_problems
from ._native import Problem
from ._options import Options, as_texts, request
from ._results import Result, build

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["solve_many"]

_RESOURCES = ("threads", "max_memory", "tables")


def solve_many(
    client: Client,
    boards: Boards,
    *,
    output: str | os.PathLike[str] | None = None,
    progress: bool = True,
    **options: Unpack[Options],
) -> list[Result]:
    """As `slidewise.solve_many`, on the workers of `client`, hardest-looking boards first.

    Each result is appended to the JSON Lines file `output` as it comes, and a board that the file already
    answers under the same options is not solved again. A board takes one thread unless `threads` says
    otherwise, and `max_memory` is for each worker: by default, half of its limit.
    """
    asked, texts = request(options), as_texts(options)
    problems = many_problems(asked, boards)
    readable = {problem.text(): problem for problem in problems if problem.error is None}
    saved = _load(Path(output)) if output is not None else {}
    answers = {text: saved[key] for text in readable for key in _keys(text, texts) if key in saved}
    waiting = {text: problem for text, problem in readable.items() if text not in answers}

    bar = tqdm(total=len(readable), initial=len(answers), unit="board", disable=not progress)
    with bar, _appending(output) as file, contextlib.closing(_spread(client, waiting, texts)) as finished:
        for text, result in finished:
            answers[text] = result
            if file is not None:
                key = _keys(text, texts)[result.status == "limit"]
                file.write(json.dumps({**vars(result), "key": key}, separators=(",", ":")) + "\n")
                file.flush()
                os.fsync(file.fileno())
            bar.update()

    refused = map(Result.from_json, asked.solve_many([problem for problem in problems if problem.error]))
    return [
        next(refused) if problem.error else dataclasses.replace(answers[problem.text()], id=problem.id)
        for problem in problems
    ]


def _spread(
    client: Client, waiting: dict[str, Problem], options: dict[str, Any]
) -> Generator[tuple[str, Result]]:
    """Each board's result, as it comes. Dask runs a task again if its worker is lost."""
    hardest_first = sorted(waiting, key=lambda text: waiting[text].hardness(), reverse=True)
    # Keys of one family let the scheduler hold the tasks back and hand them out by priority.
    family = f"slidewise-{uuid.uuid4().hex}"
    texts = {}
    try:
        for rank, text in enumerate(hardest_first):
            texts[client.submit(_solve, text, options, key=(family, rank), priority=-rank)] = text
        for future in as_completed(list(texts), loop=client.loop):
            result = future.result()
            text = texts.pop(future)
            future.release()
            yield text, dataclasses.replace(result, id=waiting[text].id)
    finally:
        if texts and client.status == "running":
            client.cancel(list(texts))


def _solve(text: str, options: dict[str, Any]) -> Result:
    """Runs on a worker, whose process keeps its tables from one board to the next."""
    limit = get_worker().memory_manager.memory_limit
    settings: Any = {"threads": 1, "max_memory": limit // 2 if limit else None, **options}
    return _commands.solve_many(text, **settings)[0]


def _keys(text: str, options: dict[str, Any]) -> tuple[str, str]:
    """What a saved answer is filed under; and a saved `limit`, which other resources might overcome."""

    def digest(chosen: dict[str, Any]) -> str:
        return hashlib.sha256(
            json.dumps([text, chosen], sort_keys=True, default=tokenize).encode()
        ).hexdigest()[:32]

    return digest({name: value for name, value in options.items() if name not in _RESOURCES}), digest(
        {"all": options}
    )


def _load(path: Path) -> dict[str, Result]:
    saved = {}
    for line in path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []:
        if line and not '{"id":'.startswith(line[:6]):
            raise ValueError(f"{path} holds something other than results, so it is left alone")
        # A run that was killed may have left half a line.
        with contextlib.suppress(json.JSONDecodeError, KeyError, TypeError):
            values = json.loads(line)
            saved[values["key"]] = build(Result, values)
    return saved


@contextlib.contextmanager
def _appending(output: str | os.PathLike[str] | None) -> Iterator[TextIO | None]:
    if output is None:
        yield None
        return
    with open(output, "a", encoding="utf-8") as file:
        if file.tell() > 0 and not Path(output).read_bytes().endswith(b"\n"):
            file.write("\n")
        yield file
