"""A real Dask cluster of two worker processes."""

import importlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dask
import pytest
from distributed import Client, LocalCluster

import slidewise
from slidewise import Board, Result, cluster
from slidewise._saved import ResultsFile


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    settings: Any = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    patience = dask.config.set({"distributed.scheduler.allowed-failures": 1})
    with patience, LocalCluster(**settings) as workers, Client(workers) as connected:
        yield connected


@pytest.fixture(scope="module")
def boards() -> list[Board]:
    return slidewise.generate(shape="3x3", count=12, seed=1)


def answers(results: list[Result]) -> list[tuple[str, str, int | None]]:
    return [(result.id, result.status, result.cost) for result in results]


def test_the_answers_are_those_of_one_machine(client: Client, boards: list[Board]) -> None:
    mixed: list[Any] = [
        *boards,
        "1 1/2 0",
        "2 1/3 0",
        "EWBWBWB",
        boards[0],
        {"id": "a", "board": "812043765", "goal": "snail"},
    ]
    assert answers(cluster.solve_many(client, mixed)) == answers(slidewise.solve_many(mixed))


def test_the_hardest_looking_boards_go_first(client: Client, boards: list[Board], tmp_path: Path) -> None:
    easy = slidewise.generate(shape="3x3", count=12, seed=1, distance=5)
    cluster.solve_many(client, [*easy, *boards], output=tmp_path / "out.jsonl")
    assert Result.from_json((tmp_path / "out.jsonl").read_text().splitlines()[0]).cost != 5


def test_a_killed_worker_loses_nothing(client: Client, boards: list[Board], tmp_path: Path) -> None:
    victim, died = boards[3], tmp_path / "died"

    def manhattan_that_crashes_once(board: Board) -> int:
        if board == victim and not died.exists():
            died.touch()
            os._exit(1)
        cells = [(cell, tile - 1) for cell, tile in enumerate(board) if tile]
        return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in cells)

    results = cluster.solve_many(client, boards, heuristic=manhattan_that_crashes_once)
    assert died.exists()
    assert answers(results) == answers(slidewise.solve_many(boards))


def test_a_board_that_kills_every_worker_gets_a_result(client: Client, boards: list[Board]) -> None:
    poison, easy = Board("1 2/0 3"), "1 2 3/4 5 6/7 0 8"
    results = cluster.solve_many(
        client, [poison, easy], heuristic=lambda board: os._exit(1) if board == poison else 0
    )
    assert answers(results) == [("arg:1", "limit", None), ("arg:2", "solved", 1)]
    assert "died" in str(results[0].reason) and results[0].board == str(poison)


def test_an_edit_to_imported_code_is_another_question(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "weights.py").write_text("def weight(): return 1")
    (tmp_path / "mine.py").write_text("from weights import weight\ndef h(board): return weight()")
    monkeypatch.syspath_prepend(tmp_path)
    h, result = importlib.import_module("mine").h, slidewise.solve("1 2/0 3")
    askings: list[Any] = [
        {"heuristic": h},
        {"priority": lambda node: h(node.board)},
        {"heuristic_command": f"python '{tmp_path}/weights.py'"},
    ]
    for edit, options in enumerate(askings, 2):
        with ResultsFile(tmp_path / "out.jsonl", options) as file:
            file.append("board", result)
        assert ResultsFile(tmp_path / "out.jsonl", options).answers(["board"]) == {"board": result}
        (tmp_path / "weights.py").write_text(f"def weight(): return {edit}")
        assert ResultsFile(tmp_path / "out.jsonl", options).answers(["board"]) == {}


def test_a_stopped_run_resumes(client: Client, boards: list[Board], tmp_path: Path) -> None:
    output = tmp_path / "out.jsonl"
    cluster.solve_many(client, boards, output=output)
    lines = output.read_text().splitlines(keepends=True)
    output.write_text("".join(lines[:5]) + "\0" * 99 + lines[5][40:] + lines[6][:40] + "\0" * 4096)

    resumed = cluster.solve_many(client, boards, output=output, threads=1)
    assert answers(resumed) == answers(slidewise.solve_many(boards))
    assert len(output.read_text().splitlines()) == len(boards) + 2
    # A time is never the same twice, so these five were not solved again.
    assert {json.loads(line)["seconds"] for line in lines[:5]} < {result.seconds for result in resumed}

    slides = cluster.solve_many(client, boards, output=output, metric="slide")
    assert answers(slides) == answers(slidewise.solve_many(boards, metric="slide"))


def test_another_file_is_not_written_to(client: Client, tmp_path: Path) -> None:
    path = tmp_path / "boards.txt"
    path.write_text("1 2/0 3\n")
    with pytest.raises(ValueError, match="left alone"):
        cluster.solve_many(client, path, output=path)
    assert path.read_text() == "1 2/0 3\n"
