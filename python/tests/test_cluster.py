"""A real Dask cluster of two worker processes."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from distributed import Client, LocalCluster

import slidewise
from slidewise import Board, Result, cluster


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    settings: Any = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as workers, Client(workers) as connected:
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


def test_a_stopped_run_resumes(client: Client, boards: list[Board], tmp_path: Path) -> None:
    output = tmp_path / "out.jsonl"
    cluster.solve_many(client, boards, output=output)
    lines = output.read_text().splitlines(keepends=True)
    output.write_text("".join(lines[:5]) + lines[5][:40])

    resumed = cluster.solve_many(client, boards, output=output, threads=1)
    assert answers(resumed) == answers(slidewise.solve_many(boards))
    assert len(output.read_text().splitlines()) == len(boards) + 1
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
