#!/usr/bin/env python3
"""Measures peak memory under --max-memory, and on a long batch. Exits 1 if a bound is broken.

cargo build --release && python3 benches/memory.py [PROGRAM]
"""

import os
import subprocess
import sys
import tempfile
import time
from typing import IO

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "target/release/slidewise"
LIMIT_MIB = 256
MARGIN = 1.1
HARD_15 = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def measure(name: str, arguments: list[str], codes: set[int]) -> float:
    """Solves with an empty table cache, and returns the peak in MiB."""
    with tempfile.TemporaryDirectory() as cache:
        started = time.monotonic()
        environment = {**os.environ, "SLIDEWISE_CACHE": cache}
        child = subprocess.Popen(
            [PROGRAM, "solve", "--json", *arguments], stdout=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - started
    if os.waitstatus_to_exitcode(status) not in codes:
        sys.exit(f"{name}: exit code {os.waitstatus_to_exitcode(status)}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name:<36}{peak:6.0f} MiB{seconds:8.1f} s", flush=True)
    return peak


def generate(shape: str, count: int, file: IO[bytes], times: int = 1) -> None:
    for seed in range(times):
        arguments = ["--shape", shape, "--count", str(count), "--seed", str(seed)]
        subprocess.run([PROGRAM, "generate", *arguments], stdout=file, check=True)


def main() -> None:
    limit = ["--max-memory", f"{LIMIT_MIB}M"]
    peaks = [
        measure(f"{name}, hard 15-puzzle", [HARD_15, "--algorithm", name, *limit], {3})
        for name in ("bfs", "astar")
    ]
    with tempfile.NamedTemporaryFile() as board:
        generate("cross", 1, board)
        peaks.append(measure("default, random cross", [board.name, "--time-limit", "30s", *limit], {0}))
    batches = []
    for times in (1, 10):
        with tempfile.NamedTemporaryFile() as boards:
            generate("3x3", 100_000, boards, times)
            batches.append(measure(f"default, {times * 100_000:,} 8-puzzles", [boards.name], {0}))
    if max(peaks) > MARGIN * LIMIT_MIB:
        sys.exit(f"a peak is more than 10% over {LIMIT_MIB} MiB")
    if batches[1] > MARGIN * batches[0]:
        sys.exit("memory grows with the batch")


if __name__ == "__main__":
    main()
