"""One function for each command."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from ._inputs import BoardLike, Boards, many_problems, one_problem, solution_in_table, solution_text
from ._native import Board, Problem, Request
from ._options import Options, request, whole
from ._results import Audit, Check, Comparison, Counterexample, Inconsistency, Result, Tree, TreeNode, build
from ._searches import Search, as_searches

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    board: BoardLike, *, checkpoint: str | os.PathLike[str] | None = None, **options: Unpack[Options]
) -> Result:
    """Solves one board: text in any form, nested lists, an array, or a file.

    Bad input raises ValueError. An unsolvable board, or a limit, is a result with that `status`.
    The proof is saved in the file `checkpoint` as it goes, and carries on from there if that exists.
    """
    asked = request(options)
    problem = one_problem(asked, board)
    if checkpoint is None or problem.error is not None:
        return Result.from_json(asked.solve(problem))
    result = Result.from_json(asked.solve_many([problem], checkpoint)[0])
    if result.status == "invalid":
        raise ValueError(result.reason)
    return result


def solve_many(
    boards: Boards, *, checkpoint: str | os.PathLike[str] | None = None, **options: Unpack[Options]
) -> list[Result]:
    """Solves the boards of an iterable, a text, a file or a DataFrame on all cores, in input order.

    A bad board gives a result whose `status` is "invalid", and the batch goes on.
    """
    asked = request(options)
    return [Result.from_json(line) for line in asked.solve_many(many_problems(asked, boards), checkpoint)]


def tree(
    board: BoardLike, *, draw_nodes: int | None = None, layout: str = "wide", **options: Unpack[Options]
) -> Tree:
    """Runs a textbook search, by default A*, and records the first `draw_nodes` nodes of its tree.

    They are 200 by default, or 1000 if the `layout` of the picture is "page", which fits a sheet of paper.
    """
    asked = request(options)
    if draw_nodes is None:
        draw_nodes = 1000 if layout == "page" else 200
    nodes_wanted = whole("draw_nodes", draw_nodes, 1, 32)
    line, text, svg, dot = asked.tree(one_problem(asked, board), nodes_wanted, layout)
    values = json.loads(line)
    nodes = [build(TreeNode, node) for node in values["nodes"]]
    return Tree(build(Result, values), values["omitted"], nodes, text, svg, dot)


def trace(board: BoardLike, *, draw_nodes: int = 1000, **options: Unpack[Options]) -> str:
    """The table of a textbook search's open and closed lists, with a row for each expansion."""
    asked = request(options)
    return asked.trace(one_problem(asked, board), whole("draw_nodes", draw_nodes, 1, 32))


def audit(
    board: BoardLike | None = None, *, samples: int | None = None, seed: int = 0, **options: Unpack[Options]
) -> Audit:
    """Proves or refutes that `heuristic` is admissible and consistent on the puzzle of `board` or `shape`.

    Where the states are too many to check, it checks those near the goal and `samples` seeded boards.
    """
    asked = request(options)
    problem = None if board is None else one_problem(asked, board)
    samples = None if samples is None else whole("samples", samples, bits=32)
    line, text = asked.audit(problem, samples, whole("seed", seed))
    values = json.loads(line)
    if found := values["counterexample"]:
        values["counterexample"] = build(Counterexample, found)
    if found := values["inconsistency"]:
        values["inconsistency"] = build(Inconsistency, {"from_": found["from"], **found})
    return build(Audit, {**values, "text": text})


@overload
def check(board: BoardLike, solution: BoardLike | Result, **options: Unpack[Options]) -> Check: ...
@overload
def check(board: Boards, **options: Unpack[Options]) -> list[Check]: ...
def check(
    board: Boards, solution: BoardLike | Result | None = None, **options: Unpack[Options]
) -> Check | list[Check]:
    """Checks that `solution` (letters, numbers, steps, boards or a result) is legal, complete and shortest.

    Without `solution`, marks each row of a table that has `board` and `solution` columns. In a
    table that is a file, a solution may be the name of a file within its folder.
    """
    asked = request(options)
    problems = many_problems(asked, board)
    if solution is None:
        return [_mark(asked, problem, solution_in_table(problem.solution, board)) for problem in problems]
    if len(problems) != 1:
        raise ValueError("a solution is checked against one board")
    text = solution_text((solution.steps or []) if isinstance(solution, Result) else solution)
    mark = _mark(asked, problems[0], text)
    if mark.verdict == "unreadable":
        raise ValueError(mark.reason)
    return mark


def _mark(asked: Request, problem: Problem, solution: str | None) -> Check:
    if problem.error is not None or solution is None:
        return Check(problem.id, "unreadable", reason=problem.error or "there is no solution to check")
    return build(Check, json.loads(asked.check(problem, solution)))


def compare(boards: Boards, with_: Search | Iterable[Search] = (), **options: Unpack[Options]) -> Comparison:
    """Runs each search in `with_` on each board.

    A search is a name such as "bfs" or "astar:misplaced"; a function of a board, which is a heuristic for A*;
    a pair of an algorithm or priority and a heuristic; or a dict with those keywords.
    """
    asked = request(options)
    lines, forms = asked.compare(many_problems(asked, boards), as_searches(with_, options.get("priority")))
    return Comparison(map(Result.from_json, lines), *forms)


def generate(
    board: BoardLike | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    distance: int | str | range | tuple[int, int] | None = None,
    **options: Unpack[Options],
) -> list[Board]:
    """Makes distinct solvable boards of `shape`, uniformly or with the proven optimum `distance`.

    A tray of sliding blocks is given as `board`, and the results are positions that it can reach.
    "18..22", `(18, 22)` and `range(18, 23)` all allow any optimum from 18 to 22. A seed gives the same boards
    as on the command line. Raises LimitError if a limit comes first.
    """
    seed = secrets.randbits(64) if seed is None else whole("seed", seed)
    if isinstance(distance, range):
        if distance.step != 1:
            raise ValueError("a range of distances must have the step 1")
        distance = (distance.start, distance.stop - 1)
    if isinstance(distance, tuple | list):
        distance = "..".join(map(str, distance))
    asked = request(options)
    problem = None if board is None else one_problem(asked, board)
    return asked.generate(problem, whole("count", count), seed, None if distance is None else str(distance))
