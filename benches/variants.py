#!/usr/bin/env python3
"""Times tile costs, goals with `?` and `--all`, each from an empty cache unless it says otherwise.

benches/variants.py PROGRAM BOARDS.tsv      a table of 15-puzzles, such as Korf's 100
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

ROW = "1 2 3 4 5" + "/? ? ? ? ?" * 4
FRINGE = "1 2 3 4 5" + "".join(f"/{tile} ? ? ? ?" for tile in (6, 11, 16, 21))


def solve(program: str, boards: str, *options: str) -> tuple[list[dict[str, Any]], float]:
    """The results, and the seconds of the whole process."""
    with tempfile.TemporaryDirectory() as cache:
        command, start = [program, "solve", "--json", "--optimal", *options], time.perf_counter()
        environment = {**os.environ, "SLIDEWISE_CACHE": cache}
        run = subprocess.run(command, input=boards, text=True, stdout=subprocess.PIPE, env=environment)
        return [json.loads(line) for line in run.stdout.splitlines()], time.perf_counter() - start


def heavy(program: str, table: list[str], patience: str) -> None:
    boards, costs = "".join(table[:11]), ("--tile-cost", "number")
    tuned, seconds = solve(program, boards, *costs)
    print(f"tile costs: {sum(result['optimal'] for result in tuned)} of 10 proven in {seconds:.1f} s")
    textbook = ("--algorithm", "idastar", "--heuristic", "manhattan", "--time-limit", patience)
    for ours, theirs in zip(tuned, solve(program, boards, *costs, *textbook)[0], strict=True):
        assert theirs["cost"] in (None, ours["cost"])
        end = "done" if theirs["optimal"] else f"at {theirs['lower_bound']}"
        print(
            f"  cost {ours['cost']}: {ours['seconds']:.3f} s; textbook {end} after {theirs['seconds']:.1f} s"
        )


def partial(program: str) -> None:
    generate = [program, "generate", "--shape", "5x5", "--count", "5", "--seed", "1"]
    boards = subprocess.run(generate, text=True, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    for name, goal in (("first row", ROW), ("first row and column", FRINGE)):
        runs = [solve(program, board, "--goal", goal, "--time-limit", "15s") for board in boards]
        times = [f"{seconds:.2f} s" if result["optimal"] else "unproven" for [result], seconds in runs]
        print(f"{name}: {', '.join(times)}")


def all_solutions(program: str, table: list[str]) -> None:
    (_, one), (results, every) = (solve(program, "".join(table), *flag) for flag in ([], ["--all"]))
    count = sum(result["count"] for result in results)
    print(f"--all: {count} solutions in {every:.1f} s, {every / one:.1f} times as long as one for each board")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("boards", type=Path)
    parser.add_argument("--patience", default="60s", help="the time a board for the textbook search")
    parser.add_argument("--only", choices=["heavy", "partial", "all"])
    arguments = parser.parse_args()
    table = arguments.boards.read_text("utf-8").splitlines(keepends=True)
    if arguments.only in (None, "heavy"):
        heavy(arguments.program, table, arguments.patience)
    if arguments.only in (None, "partial"):
        partial(arguments.program)
    if arguments.only in (None, "all"):
        all_solutions(arguments.program, table)


if __name__ == "__main__":
    main()
