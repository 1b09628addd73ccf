"""Times slidewise and the `slidingpuzzle` package on the same 15-puzzles, in processor time on one thread.

    pip install slidingpuzzle && python python/benches/against_slidingpuzzle.py

The boards are seeded and share one optimum, since a random board can take `slidingpuzzle` hours.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

import numpy as np
import slidingpuzzle

import slidewise


def time_slidewise(boards: list[slidewise.Board], optimum: int, tables: str) -> float:
    start = time.process_time()
    results = [slidewise.solve(board.rows, threads=1, tables=tables, max_memory="256M") for board in boards]
    seconds = time.process_time() - start
    assert all(result.cost == optimum and result.optimal for result in results)
    return seconds


def time_slidingpuzzle(boards: list[slidewise.Board], optimum: int) -> float:
    start = time.process_time()
    results = [slidingpuzzle.search(np.array(board.rows)) for board in boards]
    seconds = time.process_time() - start
    assert all(len(result.solution) == optimum for result in results)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=3)
    parser.add_argument("--distance", type=int, default=34, help="the optimum of every board")
    arguments = parser.parse_args()
    optimum = arguments.distance
    # Another process makes the boards, so that this one starts without tables.
    flags = ["--shape=4x4", "--seed=1", f"--count={arguments.count}", f"--distance={optimum}"]
    made = subprocess.check_output([sys.executable, "-m", "slidewise", "generate", *flags], text=True)
    boards = [slidewise.Board(line) for line in made.splitlines()]

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        os.environ["SLIDEWISE_CACHE"] = cache
        cold = time_slidewise(boards, optimum, "auto")
        building = time_slidewise(slidewise.generate(shape="4x4", seed=2, distance=30), 30, "largest")
        warm = time_slidewise(boards, optimum, "auto")
    theirs = time_slidingpuzzle(boards, optimum)
    print(f"slidingpuzzle: {theirs:.2f} s")
    print(f"slidewise, from an empty cache: {cold * 1e3:.1f} ms, {theirs / cold:,.0f} times as fast")
    print(f"after {building:.1f} s on tables: {warm * 1e3:.2f} ms, {theirs / warm:,.0f} times as fast")


if __name__ == "__main__":
    main()
