"""Checkpoints, and one proof on a real Dask cluster of two worker processes."""

import json
import os
import signal
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import slidewise
from slidewise import _spread, cluster

BOARD, OPTIMUM = "2 8 13 5/10 7 9 6/11 0 3 15/4 14 12 1", 57
# Tables this small make the proof take many turns.
WEAK = {"max_memory": "1M"}


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as workers,
        Client(workers, set_as_default=False) as connected,
    ):
        yield connected


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(_spread, "SHORTEST_TURN", 0.01)


def test_a_stopped_proof_carries_on(tmp_path: Path):
    file = tmp_path / "proof"
    first = slidewise.solve("867254301", optimal=True, max_nodes=100, checkpoint=file)
    assert first.status == "limit"
    assert slidewise.solve_many(["867254301"], checkpoint=file)[0].cost == 31
    assert slidewise.solve("867254301", max_nodes=0, checkpoint=str(file)).optimal
    with pytest.raises(ValueError, match="other boards"):
        slidewise.solve("123405786", checkpoint=file)


def test_a_lost_worker_loses_only_its_pieces(client, monkeypatch):
    take_back, pieces = _spread.SpreadProof._take_back, []

    def kill_a_worker(proof, future):
        pieces.append(future)
        turn = take_back(proof, future)
        if len(pieces) == 5:
            os.kill(
                min(client.run(os.getpid).values()), signal.SIGTERM if os.name == "nt" else signal.SIGKILL
            )
        return turn

    monkeypatch.setattr(_spread.SpreadProof, "_take_back", kill_a_worker)
    result = cluster.solve(client, BOARD, progress=False, **WEAK)
    assert (result.cost, result.optimal, len(pieces) > 5) == (OPTIMUM, True, True)
    assert slidewise.check(BOARD, result).solves


def test_a_proof_moves_between_a_cluster_and_one_machine(client, tmp_path: Path):
    file = tmp_path / "proof"
    hard = "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0"
    first = slidewise.solve(hard, optimal=True, max_nodes=5000, checkpoint=file, **WEAK)
    second = cluster.solve(client, hard, time_limit=1, checkpoint=file, progress=False, **WEAK)
    saved = json.loads(file.read_text().splitlines()[1])["proof"]
    assert (second.status, saved["lower_bound"]) == ("limit", second.lower_bound)
    third = slidewise.solve(hard, optimal=True, max_nodes=0, checkpoint=file)
    # The limit may come just as an iteration ends, before its bound has been raised.
    assert first.lower_bound <= second.lower_bound <= third.lower_bound


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("EWBWBWB", {}),
        ("2 1/3 0", {}),
        ("1 2 3/4 5 0", {}),
        ("10 9 11 2/8 6 3 5/4 0 1 7", {"metric": "slide"}),
        ("10 9 11 2/8 6 3 5/4 0 1 7", {"tile_cost": "number"}),
    ],
)
def test_other_puzzles_get_the_answer_of_one_machine(client, board, options):
    spread, alone = cluster.solve(client, board, progress=False, **options), slidewise.solve(board, **options)
    assert (spread.status, spread.cost, spread.optimal) == (alone.status, alone.cost, alone.optimal)


def test_what_cannot_be_spread_is_refused(client):
    with pytest.raises(ValueError, match="algorithm"):
        cluster.solve(client, BOARD, algorithm="bfs")
