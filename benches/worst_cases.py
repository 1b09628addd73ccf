"""The inputs on which each command is most likely to break a limit, and a way to run and measure them."""

import argparse
import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A case names its inputs by the files that `Bench.inputs` writes.
LARGE = ["square", "tall", "wide", "row", "hop", "holed", "ring", "blanks", "twins"]
SMALL = ["4x4", "5x5", "cross", "10x10", "16x16", "25x25", "100x100", "small-holed"]
ALGORITHMS = ["dfs", "bfs", "ids", "greedy", "astar", "idastar", "bidirectional", "'beam(width=1000000)'"]
HEURISTICS = ["linear-conflict", "gaschnig", "euclidean"]
TREES = [
    *(f"{board} --format {form}" for board in ("4x4", "square") for form in ("text", "svg", "dot", "json")),
    *(f"{board} {form}" for board in ("4x4", "10x10") for form in ("--format trace", "--layout page")),
]
SHAPES = ["200x200", "2x20000", "1x40000", "hop:20000+19999", "4x4"]

CASES = [
    *(f"solve {board} {effort} --json" for board in LARGE + SMALL for effort in ("", "--fast", "--optimal")),
    *(f"solve {board} --metric slide {effort}" for board in ("square", "wide", "row", "4x4", "10x10")
      for effort in ("", "--optimal")),
    *(f"solve {board} --algorithm {name}" for board in ("4x4", "square", "blanks") for name in ALGORITHMS),
    *(f"solve {board} --heuristic {name}" for board in ("4x4", "wide", "blanks") for name in HEURISTICS),
    *(f"solve {board} --threads 1024" for board in ("4x4", "5x5", "10x10", "100x100")),
    "solve 4x4 --heuristic pdb",
    "solve 5x5 --tables largest",
    "solve 4x4 --heuristic-command 'sleep 100'",
    "solve hop --max-hop 40000 --algorithm astar",
    "solve row --algorithm astar",
    "hop $(cat hop)",
    "cross \"$(cat cross)\" --algorithm astar",
    *(f"tree {tree}" for tree in TREES),
    *(f"audit {board}" for board in LARGE + SMALL[:2]),
    "audit wide --metric slide",
    "check row long-solution",
    "check square short-solution",
    "check hop short-solution",
    "check 4x4 long-text",
    "shorten 25x25 25x25-solution",
    "shorten row long-solution",
    "mark 4x4 . --run yes",
    "mark square . --run 'cat long-solution'",
    *(f"solve {board} --all" for board in ("4x4", "5x5", "blanks", "open-board")),
    *(f"solve {board} --tile-cost number" for board in ("4x4", "10x10", "25x25")),
    "solve open-board",
    *(f"solve tray --puzzle blocks --goal tray-goal {flags}" for flags in ("", "--algorithm astar")),
    *(f"compare {board} --with astar" for board in ("4x4", "square")),
    *(f"generate --shape {shape} --distance 100000" for shape in SHAPES),
    *(f"tables build --shape {shape}" for shape in ("4x4", "5x5", "8x8", "cross")),
]  # fmt: skip

# A time limit is for each board and not for printing, so these end only at Ctrl-C or when their work does.
BATCHES = [
    *(f"tree {tree} --draw-nodes 1000000" for tree in TREES),
    "tree 4x4 --algorithm dfs --draw-nodes 1000000",
    "solve many --json",
    "solve many --json --threads 1024",
    "solve many-hops --json --optimal --threads 4",
    "solve many-rows --json --fast",
    "compare many --with astar --format csv",
    "compare many --with astar",
    "solve 25x25 --fast --show boards",
    "generate --shape 4x4 --count 3000000",
    "generate --shape 200x200 --count 1000",
]

# A case that is refused as invalid has measured nothing.
ANSWERED = (0, 1, 3, 130)


@dataclass
class Measured:
    code: int
    mebibytes: float
    seconds: float


def measured(child: "subprocess.Popen[Any]", started: float) -> Measured:
    """Waits for `child`. Its peak counts this script's own at the fork, which is up to 30 MiB."""
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(child.returncode, mebibytes, time.monotonic() - started)


def grid(tiles: Sequence[object], columns: int) -> str:
    return "".join(" ".join(map(str, tiles[at : at + columns])) + "/" for at in range(0, len(tiles), columns))


class Bench:
    """A folder of inputs, in which `program` is run with an empty table cache."""

    def __init__(self, description: str | None) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("program", nargs="?", default="target/release/slidewise", type=Path)
        parser.add_argument("--only", default="", help="a regular expression that picks cases")
        parser.add_argument("--mebibytes", default=32, type=int, help="the memory limit to hold")
        parser.add_argument("--seconds", default=1.0, type=float, help="the time limit to hold")
        self.arguments = parser.parse_args()
        # A background job starts with Ctrl-C ignored, and its children would keep that.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.program = str(self.arguments.program.resolve())
        self.folder = tempfile.TemporaryDirectory()
        for name, pieces in self.inputs():
            with open(Path(self.folder.name, name), "w") as file:
                file.writelines(pieces)

    def scrambled(self, *flags: str) -> str:
        return subprocess.check_output([self.program, "generate", "--seed", "1", *flags], text=True)

    def with_goal(self, tiles: Sequence[object], columns: int) -> str:
        goal = Path(self.folder.name, "goal")
        goal.write_text(grid(tiles, columns))
        return self.scrambled("--goal", str(goal), "--json")

    def with_holes(self, side: int, rim: int) -> str:
        """A square of which only the outer `rim` cells are left."""
        inner, numbers = range(rim, side - rim), iter(range(side * side))
        cells = ((row, column) for row in range(side) for column in range(side))
        return self.with_goal(["." if r in inner and c in inner else next(numbers) for r, c in cells], side)

    def inputs(self) -> Iterator[tuple[str, list[str]]]:
        shapes = {"square": "200x200", "tall": "20000x2", "wide": "2x20000"}
        for name in [*shapes, *SMALL[1:-1]]:
            yield name, [self.scrambled("--shape", shapes.get(name, name))]
        row = grid(range(40_000), 40_000) + "\n"
        yield "4x4", ["0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"]
        yield "row", [row]
        yield "hop", random.Random(1).sample("BW" * 19_999 + "E", 39_999)
        yield "holed", [self.with_holes(199, 99)]
        yield "small-holed", [self.with_holes(25, 12)]
        yield "ring", [self.with_holes(400, 1)]
        yield "blanks", [self.with_goal([*range(1, 20_001), *[0] * 20_000], 200)]
        yield "twins", [self.with_goal([cell // 100 + 1 for cell in range(39_999)] + [0], 200)]
        open_goal = grid([*range(1, 201), *"?" * 39_800], 200)
        yield "open-board", [json.dumps({"board": self.scrambled("--shape", "200x200"), "goal": open_goal})]
        yield "tray", ["AABCDE/AAFGHI/JJKLMN/OOPQRR/STUUVW/XY...."]
        yield "tray-goal", ["??????/??????/??????/??????/WV??AA/EDCBAA"]
        yield "long-solution", ["L39999R39999"] * 3000
        quick = [self.program, "solve", "25x25", "--fast", "--json"]
        yield "25x25-solution", [json.loads(subprocess.check_output(quick, cwd=self.folder.name))["moves"]]
        yield "short-solution", []
        yield "long-text", ["U D\n" * 1000] * 700
        yield "many", [self.scrambled("--shape", "3x3", "--distance", "12", "--count", "500")] * 600
        yield "many-rows", [row] * 100
        yield "many-hops", [self.scrambled("--shape", "hop:30+30", "--count", "8")]

    def cases(self, cases: list[str]) -> list[str]:
        return [case for case in cases if re.search(self.arguments.only, case)]

    def run(self, case: str, interrupt_after: float | None = None) -> Measured:
        with tempfile.TemporaryDirectory() as cache:
            started = time.monotonic()
            child = subprocess.Popen(
                ["sh", "-c", f"exec {shlex.quote(self.program)} {case}"],
                cwd=self.folder.name,
                env={**os.environ, "SLIDEWISE_CACHE": cache},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            patience = 120 if case.rpartition(" --max-memory")[0] in BATCHES else self.arguments.seconds + 5
            signals = [(patience, signal.SIGKILL)] + [(interrupt_after or 0, signal.SIGINT)] * bool(
                interrupt_after
            )
            timers = [threading.Timer(delay, os.kill, (child.pid, number)) for delay, number in signals]
            for timer in timers:
                timer.start()
            ran = measured(child, started)
            for timer in timers:
                timer.cancel()
        return ran
