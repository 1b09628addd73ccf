"""The promise of version 0.1.0, against the names that it had and a results file that it wrote."""

import inspect
import json
import operator
import shutil
from pathlib import Path
from typing import Any

import pytest

import slidewise
from slidewise import cluster

RECORDED = Path(__file__).parents[2] / "tests/data/release"


def lines(name: str) -> list[Any]:
    return [json.loads(line) for line in (RECORDED / name).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("then", lines("python.jsonl"), ids=operator.itemgetter("name"))
def test_a_name_keeps_its_members_and_parameters(then: dict[str, Any]) -> None:
    now = operator.attrgetter(then["name"])(slidewise)
    assert set(then.get("members", [])) <= {*dir(now), *getattr(now, "__annotations__", [])}
    if "parameters" in then:
        signature = inspect.signature(now)
        assert list(signature.parameters)[: len(then["parameters"])] == then["parameters"]
        assert set(then["keywords"]) <= set(signature.parameters)
        # Fails if a new parameter has no default.
        signature.bind(*then["parameters"], **dict.fromkeys(then["keywords"]))


def test_its_results_file_answers_without_a_cluster(tmp_path: Path) -> None:
    output, board = shutil.copy(RECORDED / "cluster.jsonl", tmp_path), "0 8 6/2 7 5/1 3 4"

    class NoWorkers:
        loop, status = "unused", "closed"

    def resume(boards: Any, **options: Any) -> list[slidewise.Result]:
        client: Any = NoWorkers()
        return cluster.solve_many(client, boards, output=output, progress=False, **options)

    results = [
        *resume([board, "2 1/3 0", "EWBWBWB", {"board": "812043765", "goal": "snail"}]),
        *resume([board], metric="slide", time_limit=60),
        *resume([board], algorithm="bfs", max_nodes=5),
    ]
    stored = [(line["seconds"], line["status"], line["steps"]) for line in lines("cluster.jsonl")]
    assert sorted((result.seconds, result.status, result.steps) for result in results) == sorted(stored)
