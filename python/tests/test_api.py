import _thread
import dataclasses
import json
import pickle
import re
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import slidewise
from slidewise import Board, Node, _native

ROWS = [[0, 8, 6], [2, 7, 5], [1, 3, 4]]
EASY = "1 2 3/4 0 5/7 8 6"
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def command(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, "-m", "slidewise", *arguments], capture_output=True, text=True)


def misplaced(board: Board) -> int:
    return sum(tile not in (0, cell) for cell, tile in enumerate(board, 1))


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        np.array(ROWS),
        np.array(ROWS, dtype=float).ravel(),
        [np.array(row, dtype=np.uint8) for row in ROWS],
        ((None, 8, 6), (2, 7, 5), (1, 3, 4)),
        ["0 8 6", "2 7 5", "1 3 4"],
        list("_86275134"),
        "086275134",
        Board(ROWS),
        {"board": ROWS},
    ],
)
def test_a_board_in_any_form(board: slidewise.BoardLike) -> None:
    result = slidewise.solve(board)
    assert (result.id, result.board, result.cost, result.optimal) == ("arg:1", "0 8 6/2 7 5/1 3 4", 24, True)


def test_a_result_has_the_fields_of_the_json() -> None:
    printed = json.loads(command("solve", EASY, "--algorithm", "astar", "--json").stdout)
    result = slidewise.solve(EASY, algorithm="astar")
    assert dataclasses.asdict(result) == {
        **printed,
        "seconds": result.seconds,
        "count": None,
        "solutions": None,
    }
    assert [str(board) for board in result.boards or []] == [EASY, "1 2 3/4 5 0/7 8 6", result.goal]
    assert pickle.loads(pickle.dumps((result, Board(EASY)))) == (result, Board(EASY))


def test_options_are_keywords() -> None:
    assert set(slidewise.Options.__annotations__) == {name.replace("-", "_") for name in _native.OPTIONS} | {
        "priority"
    }
    assert slidewise.solve("812043765", goal="snail", time_limit=2, max_memory=2**28, optimal=True).cost == 5
    assert slidewise.solve([4, 1, 2, 5, 0, 3], shape=(2, 3), goal=np.array([1, 2, 3, 4, 5, 0])).cost == 5
    assert slidewise.solve("BBBWWWE", max_hop=2, hop_cost="hopped", fast=False, threads=None).cost == 14
    stopped = slidewise.solve(HARD, algorithm="bfs", time_limit=timedelta(milliseconds=20))
    assert (stopped.status, stopped.boards) == ("limit", None)
    assert slidewise.solve("2 1/3 0").status == "unsolvable"


@pytest.mark.parametrize(
    ("board", "options"),
    [("1 2 3/4 5 5/7 8 0", {}), (EASY, {"metric": "km"}), (EASY, {"heuristic": "inversions"}), ("", {})],
)
def test_bad_input_raises_the_message_of_the_command(board: str, options: Any) -> None:
    with pytest.raises(ValueError) as raised:
        slidewise.solve(board, **options)
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert command("solve", board, *flags).stderr.splitlines()[0] == f"error: {raised.value}"


def test_a_wrong_type_or_keyword_is_a_type_error() -> None:
    anything: Any = slidewise.solve
    cases: list[Any] = [(None, {}), (object(), {}), (EASY, {"timeout": 2}), (EASY, {"priority": "depth"})]
    for board, options in cases:
        with pytest.raises(TypeError):
            anything(board, **options)


def test_the_exercise_of_the_two_priorities() -> None:
    for board, optimum in [(EASY, 2), ("0 1 2/4 5 3/7 8 6", 4), (ROWS, 24)]:
        assert slidewise.solve(board, priority=lambda node: node.depth).cost == optimum
        greedy = slidewise.solve(board, priority=lambda node: misplaced(node.board))
        assert slidewise.check(board, greedy).solves


def test_a_python_heuristic_searches_like_the_built_in_one_but_proves_nothing() -> None:
    own, built_in = slidewise.solve(ROWS, heuristic=misplaced), slidewise.solve(ROWS, heuristic="misplaced")
    assert (own.steps, own.expanded) == (built_in.steps, built_in.expanded)
    assert (own.optimal, built_in.optimal) == (False, True)


def test_an_exception_in_a_callback_comes_through_as_itself() -> None:
    mine = KeyError("mine")

    def fail(_: Board | Node) -> float:
        raise mine

    for call in [
        lambda: slidewise.solve(EASY, heuristic=fail),
        lambda: slidewise.solve(EASY, priority=fail),
        lambda: slidewise.solve_many([EASY] * 50, heuristic=fail),
        lambda: slidewise.tree(EASY, heuristic=fail),
        lambda: slidewise.audit(EASY, heuristic=fail),
        lambda: slidewise.compare(EASY, ["astar"], heuristic=fail),
    ]:
        with pytest.raises(KeyError) as raised:
            call()  # type: ignore[no-untyped-call]
        assert raised.value is mine


def test_a_search_releases_the_gil_and_stops_on_ctrl_c() -> None:
    # The timer's thread can only run if the endless search lets it.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        slidewise.solve(HARD, algorithm="ids", time_limit=60)
    assert slidewise.solve(EASY).cost == 2


def test_tables_stay_loaded() -> None:
    def solve_and_clear_the_cache() -> int:
        tables = "pdb(1 2 3 4 7|5 6 9 10 13|8 11 12 14 15)"
        assert slidewise.solve("1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15", heuristic=tables).cost == 2
        return len(command("tables", "clear", "--json").stdout.splitlines())

    assert solve_and_clear_the_cache() > 0
    assert solve_and_clear_the_cache() == 0


def test_batches_go_past_a_bad_board_and_into_a_data_frame(tmp_path: Path) -> None:
    table = pd.DataFrame(slidewise.solve_many(board for board in [ROWS, "1 1/2 0", EASY]))
    assert list(table.id) == ["arg:1", "arg:2", "arg:3"]
    assert list(table.status) == ["solved", "invalid", "solved"]
    frame = pd.DataFrame({"id": ["a", "b"], "board": ["812043765", EASY], "goal": ["snail", None]})
    frame.to_csv(tmp_path / "boards.csv", index=False)
    sources: list[Any] = [frame, tmp_path / "boards.csv", str(tmp_path / "boards.csv")]
    for boards in sources:
        assert [(result.id, result.cost) for result in slidewise.solve_many(boards)] == [("a", 5), ("b", 2)]
    for array in [np.array([ROWS, ROWS]), np.array([ROWS, ROWS]).reshape(2, 9)]:
        assert [result.cost for result in slidewise.solve_many(array)] == [24, 24]
    assert slidewise.solve_many([]) == []


def test_tree() -> None:
    tree = slidewise.tree("EWBWBWB")
    assert sum(node.expanded is not None for node in tree.nodes) == tree.result.expanded
    assert [node.g for node in tree.nodes if node.on_path] == [0, 2, 3, 5]
    assert str(tree) == command("tree", "EWBWBWB").stdout and tree.dot.startswith("digraph")
    assert slidewise.tree(ROWS, draw_nodes=5).omitted > 0


def test_audit() -> None:
    proof = slidewise.audit(shape="2x3", heuristic=misplaced)
    assert (proof.exhaustive, proof.states, proof.admissible, proof.consistent) == (True, 360, True, True)
    refuted = slidewise.audit("1 2 3/4 5 0", heuristic=lambda board: 2 * misplaced(board))
    assert refuted.counterexample and refuted.inconsistency and refuted.inconsistency.from_
    assert slidewise.solve(refuted.counterexample.board).cost == refuted.counterexample.optimum == 1


def test_check() -> None:
    result = slidewise.solve(EASY)
    boards = result.boards or []
    solutions: list[Any] = [
        "LU",
        ["left", "up"],
        [5, 6],
        result.steps,
        boards,
        [board.rows for board in boards],
    ]
    assert {slidewise.check(EASY, solution).verdict for solution in solutions} == {"shortest"}
    assert slidewise.check(EASY, "RD", notation="blank").solves
    assert slidewise.check(EASY, "LL").first_illegal == 2
    with pytest.raises(ValueError, match="'LQ' is not a move"):
        slidewise.check(EASY, "LQ")
    marks = slidewise.check(f"id,board,solution\nann,{EASY},LU\nbob,{EASY},RLLU\ncy,oops,L")
    assert list(pd.DataFrame(marks).verdict) == ["shortest", "longer", "unreadable"]


def test_compare() -> None:
    comparison = slidewise.compare([EASY, ROWS], ["bfs", "astar:manhattan"])
    assert list(pd.DataFrame(comparison).cost) == [2, 2, 24, 24]
    assert [mean["cost"] for mean in comparison.means] == [13, 13]
    assert len(slidewise.compare(ROWS, "astar")) == 1


def test_generate() -> None:
    boards = slidewise.generate(shape="3x3", count=3, seed=7, distance=12)
    printed = command("generate", "--shape=3x3", "--count=3", "--seed=7", "--distance=12").stdout
    assert list(map(str, boards)) == printed.splitlines()
    assert [result.cost for result in slidewise.solve_many(boards)] == [12] * 3
    with pytest.raises(ValueError, match="only 12 boards"):
        slidewise.generate(shape="2x2", count=13)
    with pytest.raises(slidewise.LimitError):
        slidewise.generate(shape="4x4", distance=70, max_nodes=10)


def test_boards_solutions_and_trees_draw_themselves() -> None:
    for svg in [Board(EASY)._repr_svg_(), slidewise.tree(EASY)._repr_svg_()]:
        assert ElementTree.fromstring(svg or "").tag.endswith("svg")
    assert len(re.findall("<svg", slidewise.solve(EASY)._repr_html_())) == 3
    assert "<b>" not in slidewise.solve_many(["1 2/<b> 0"])[0]._repr_html_()


def test_the_package_gives_the_command() -> None:
    script = Path(sys.executable).with_name("slidewise")
    ran = subprocess.run([script, "solve", "2 1/3 0"], capture_output=True, encoding="utf-8")
    assert ran.returncode == 1 and "Unsolvable" in ran.stdout
