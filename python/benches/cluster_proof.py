"""Times one proof on one Dask worker and on two, each of one thread, and models larger clusters.

python python/benches/cluster_proof.py BOARD [--goal G] [--max-memory 1G]

Where the last iteration meets its solution is luck, so the gains are for the iterations before it, which are
searched whole. docs/checkpoints.md describes the model.
"""

import argparse
import time
from typing import Any, NamedTuple

from distributed import Client, LocalCluster

from slidewise._inputs import one_problem
from slidewise._options import as_texts, request
from slidewise._spread import SpreadProof, Turn, turn_seconds

# Until an iteration has subtrees for all workers, and after it has run out of them.
IDLE_TURNS = 3


class Iteration(NamedTuple):
    lead: float
    pieces: list[float]
    dealing: float
    """The processor time of the client."""
    shared: float


class TimedProof(SpreadProof):
    def run_timed(self) -> tuple[int | None, list[Iteration]]:
        self.iterations: list[Iteration] = []
        self.last_ended = time.perf_counter()
        result = self.run()
        assert result.optimal
        return result.cost, self.iterations

    def _share(self) -> Turn | None:
        first, start, client_start = len(self.turns), time.perf_counter(), time.thread_time()
        last = super()._share()
        if last is None:
            lead, self.last_ended = start - self.last_ended, time.perf_counter()
            pieces = [turn.seconds for turn in self.turns[first:]]
            dealing = time.thread_time() - client_start
            self.iterations.append(Iteration(lead, pieces, dealing, self.last_ended - start))
        return last


def modelled_seconds(iterations: list[Iteration], workers: int) -> float:
    elapsed = 0.0
    for lead, pieces, dealing, _ in iterations:
        turn = turn_seconds(elapsed + lead)
        busy = min(workers, turn * len(pieces) / dealing) if pieces else workers
        elapsed += lead + min(sum(pieces), IDLE_TURNS * turn + sum(pieces) / busy)
    return elapsed


def time_workers(count: int, board: str, options: Any) -> float:
    settings: Any = {"n_workers": count, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(**settings) as workers, Client(workers) as client:
        problem = one_problem(request(options), board)
        # A first run, so that the workers hold their tables.
        SpreadProof(client, problem, as_texts(options), None, lambda _: None).run()
        start = time.perf_counter()
        cost, iterations = TimedProof(client, problem, as_texts(options), None, lambda _: None).run_timed()
        whole = time.perf_counter() - start
    leading = sum(iteration.lead for iteration in iterations)
    seconds = leading + sum(iteration.shared for iteration in iterations)
    print(f"{count} at once: cost {cost} in {whole:.1f} s, {seconds:.1f} s before the last iteration")
    if count == 1:
        pieces = [piece for iteration in iterations for piece in iteration.pieces]
        dealing = sum(iteration.dealing for iteration in iterations) / len(pieces)
        print(f"  {leading:.1f} s to lead, {sum(pieces):.1f} s in {len(pieces)} pieces")
        print(f"  the client takes {dealing * 1000:.1f} ms a piece")
        for many in (2, 64, 1000):
            print(f"  modelled gain of {many} workers: {seconds / modelled_seconds(iterations, many):.1f}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("--goal", default="blank-last")
    parser.add_argument("--max-memory", default="1G", help="for each worker")
    arguments = parser.parse_args()
    options = {"goal": arguments.goal, "max_memory": arguments.max_memory, "tables": "largest"}
    one, two = (time_workers(count, arguments.board, options) for count in (1, 2))
    print(f"two workers are {one / two:.2f} times as fast as one")


if __name__ == "__main__":
    main()
