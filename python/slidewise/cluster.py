"""Solving on many machines, with Dask. Install it with `pip install "slidewise[cluster]"`."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import os
import uuid
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

try:
    from distributed import Client, KilledWorker, as_completed, get_worker
    from tqdm.auto import tqdm
except ImportError as missing:
    raise ImportError('slidewise.cluster needs Dask: pip install "slidewise[cluster]"') from missing

from . import _commands
from ._inputs import BoardLike, Boards, many_problems, one_problem
from ._native import Problem
from ._options import Options, as_texts, request
from ._results import Result, build
from ._saved import ResultsFile
from ._spread import Proof, SpreadProof

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["solve", "solve_many"]

_TEXTBOOK = {"algorithm", "heuristic", "heuristic_command", "priority", "duplicates", "goal_test"}


def solve(
    client: Client,
    board: BoardLike,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool = True,
    **options: Unpack[Options],
) -> Result:
    """Proves one board's shortest solution, on all the workers of `client` together.

    `checkpoint` is the file that `slidewise.solve` takes, so a proof can move between one machine and many.
    `time_limit` is for the whole proof. `threads` and `max_memory` are for each worker, as in `solve_many`.
    """
    texts = as_texts(options)
    if unfit := sorted((_TEXTBOOK | {"fast", "max_nodes", "all"}) & set(texts)):
        raise ValueError(f"{unfit[0]} cannot be spread over a cluster, which runs the tuned proof only")
    problem = one_problem(request(options), board)
    with tqdm(unit="node", unit_scale=True, disable=not progress) as bar:

        def show(proof: Proof) -> None:
            bar.n, bar.total = proof["iteration"]["expanded"], proof["iteration"]["expected"]
            bar.total = max(bar.n, bar.total)
            bar.set_description(f"at least {proof['lower_bound']}")

        return SpreadProof(client, problem, texts, checkpoint, show).run()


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
    file = ResultsFile(output, texts)
    answers = file.answers(readable)
    waiting = {text: problem for text, problem in readable.items() if text not in answers}

    bar = tqdm(total=len(readable), initial=len(answers), unit="board", disable=not progress)
    with bar, file, contextlib.closing(_outcomes(client, waiting, texts)) as finished:
        for text, result in finished:
            if result is None:
                answers[text] = _killed_its_workers(waiting[text])
            else:
                answers[text] = dataclasses.replace(result, id=waiting[text].id)
                file.append(text, answers[text])
            bar.update()

    unreadable = [problem for problem in problems if problem.error]
    refused = map(Result.from_json, asked.solve_many(unreadable, None))
    return [
        next(refused) if problem.error else dataclasses.replace(answers[problem.text()], id=problem.id)
        for problem in problems
    ]


def _outcomes(
    client: Client, waiting: dict[str, Problem], options: dict[str, Any]
) -> Generator[tuple[str, Result | None]]:
    """Each board's result as it comes, or `None` for one that keeps killing its worker."""
    suspects = []
    with contextlib.closing(_spread(client, waiting, options)) as finished:
        for text, result in finished:
            if result is None:
                suspects.append(text)
            else:
                yield text, result
    # Dask blames every task that a lost worker held, so each suspect is tried again alone.
    for text in suspects:
        yield from _spread(client, {text: waiting[text]}, options)


def _killed_its_workers(problem: Problem) -> Result:
    nothing = {
        field.name: None for field in dataclasses.fields(Result) if field.default is dataclasses.MISSING
    }
    zeros = dict.fromkeys(("expanded", "generated", "max_depth", "seconds", "table_seconds"), 0)
    reason = "every worker that ran this board died; it may need more memory than a worker has"
    known = {"id": problem.id, "status": "limit", "reason": reason, "optimal": False}
    return build(Result, {**nothing, **zeros, **json.loads(problem.text()), **known})


def _spread(
    client: Client, waiting: dict[str, Problem], options: dict[str, Any]
) -> Generator[tuple[str, Result | None]]:
    """Dask runs a task again if its worker is lost, and gives up after its `allowed-failures`."""
    hardest_first = sorted(waiting, key=lambda text: waiting[text].hardness(), reverse=True)
    # Keys of one family let the scheduler hold the tasks back and hand them out by priority.
    family = f"slidewise-{uuid.uuid4().hex}"
    texts = {}
    try:
        for rank, text in enumerate(hardest_first):
            texts[client.submit(_solve, text, options, key=(family, rank), priority=-rank)] = text
        for future in as_completed(list(texts), loop=client.loop):
            try:
                result = future.result()
            except KilledWorker:
                result = None
            text = texts.pop(future)
            future.release()
            yield text, result
    finally:
        if texts and client.status == "running":
            client.cancel(list(texts))


def _solve(text: str, options: dict[str, Any]) -> Result:
    """Runs on a worker, whose process keeps its tables from one board to the next."""
    worker = get_worker()
    # The boards on a worker's threads share their tables, but each textbook search holds nodes of its own.
    shares = 2 * worker.state.nthreads if _TEXTBOOK & set(options) else 2
    limit = worker.memory_manager.memory_limit
    settings: Any = {"threads": 1, "max_memory": limit // shares if limit else None, **options}
    return _commands.solve_many(text, **settings)[0]
