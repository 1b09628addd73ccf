"""Times one proof on one Dask worker and on two, each of one thread, and models larger clusters.

python python/benches/cluster_proof.py BOARD [--goal G] [--max-memory 1G]

The model takes the pieces' measured times. What one worker does between iterations stays serial, the pieces
divide evenly, and the client deals them no faster than it was seen to. It leaves out the network, and the
first turns of an iteration, when there are fewer subtrees than workers.
"""

import argparse
import time
from typing import Any

from distributed import Client, LocalCluster

from slidewise._inputs import one_problem
from slidewise._options import as_texts, request
from slidewise._spread import SpreadProof, Turn


class TimedProof(SpreadProof):
    serial = 0.0

    def _lead(self) -> Turn:
        start = time.perf_counter()
        turn = super()._lead()
        self.serial += time.perf_counter() - start
        return turn


def time_workers(count: int, board: str, options: Any) -> float:
    settings: Any = {"n_workers": count, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(**settings) as workers, Client(workers) as client:
        problem = one_problem(request(options), board)
        # A first run, so that the workers hold their tables.
        SpreadProof(client, problem, as_texts(options), None, lambda _: None).run()
        proof = TimedProof(client, problem, as_texts(options), None, lambda _: None)
        start, client_start = time.perf_counter(), time.process_time()
        result = proof.run()
        seconds, dealing = time.perf_counter() - start, time.process_time() - client_start
    assert result.optimal
    print(f"{count} at once: cost {result.cost} in {seconds:.1f} s, {result.expanded:,} expanded")
    if count == 1:
        print(f"  {len(proof.turns)} turns; {proof.serial:.1f} s serial; the client worked {dealing:.2f} s")
        for many in (64, 1000):
            modelled = proof.serial + max((seconds - proof.serial) / many, dealing)
            print(f"  modelled gain of {many} workers: {seconds / modelled:.1f}")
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
