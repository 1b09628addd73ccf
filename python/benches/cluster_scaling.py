"""Times 50 random cross boards on one Dask worker and on two, each of one thread, with the tables cached.

python python/benches/cluster_scaling.py
"""

import argparse
import csv
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

from slidewise import cluster

BOARDS = Path(__file__).parents[2] / "tests/data/cross50.tsv"


def time_workers(count: int, max_memory: str) -> float:
    """From the first task to the last result, so each worker's loading of the tables counts."""
    settings: Any = {"n_workers": count, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(**settings) as workers, Client(workers) as client:
        start = time.perf_counter()
        results = cluster.solve_many(client, BOARDS, max_memory=max_memory, tables="largest", progress=False)
        seconds = time.perf_counter() - start
    with BOARDS.open() as table:
        optima = [int(row["optimum"]) for row in csv.DictReader(table, delimiter="\t")]
    assert [result.cost for result in results] == optima
    searching = sum(result.seconds for result in results)
    print(f"{count} at once: {seconds:.1f} s; the boards' own search times sum to {searching:.1f} s")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max-memory", default="1G", help="for each worker")
    max_memory = parser.parse_args().max_memory
    build = ["tables", "build", "--shape=cross", f"--max-memory={max_memory}"]
    subprocess.run([sys.executable, "-m", "slidewise", *build], check=True)
    one, two = time_workers(1, max_memory), time_workers(2, max_memory)
    print(f"two workers are {one / two:.2f} times as fast as one")


if __name__ == "__main__":
    main()
