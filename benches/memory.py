#!/usr/bin/env python3
"""Measures each command's peak memory on its worst inputs. Exits 1 if one is over --max-memory by a tenth."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from worst_cases import ANSWERED, BATCHES, CASES, Bench, Measured, measured

MARGIN = 1.1
LONG_PATH = [[1, 0], [0, 1]] * 130_000
# Each goes to one server from all `CLIENTS` at once.
REQUESTS: dict[str, dict[str, object]] = {
    "serve tree square": {"draw_nodes": 20_000, "format": "svg"},
    "serve tree 4x4": {"draw_nodes": 20_000, "format": "svg"},
    "serve solve 4x4": {"algorithm": "bfs"},
    "serve solve square": {},
    "serve puzzle square": {},
    "serve path row": {"solution": "L39999R39999" * 3000},
    "serve path 4x4": {"steps": LONG_PATH},
    "serve puzzle 4x4": {"steps": LONG_PATH},
}
CLIENTS = 64


def crowd(url: str, board: Path, fields: dict[str, object]) -> None:
    body = json.dumps({"board": board.read_text(), **fields}).encode()

    def post(_: int) -> None:
        # A refusal keeps to the limit too. One that comes before the body was read may break the connection.
        refusals = contextlib.suppress(urllib.error.URLError, ConnectionError)
        with refusals, urllib.request.urlopen(url, body) as answer:
            while answer.read(1 << 16):
                pass

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(post, range(CLIENTS)))


def serve(bench: Bench, case: str, limits: str) -> Measured:
    _, route, board = case.split()
    command = [bench.program, "serve", "--port", "0", *limits.split()]
    environment = {**os.environ, "SLIDEWISE_CACHE": bench.folder.name}
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    assert server.stdout
    url = f"{server.stdout.readline().strip()}api/{route}"
    try:
        # In this process, the clients' memory would count towards the next case's peak.
        with ProcessPoolExecutor(1) as apart:
            apart.submit(crowd, url, Path(bench.folder.name, board), REQUESTS[case]).result()
    finally:
        os.kill(server.pid, signal.SIGINT)
    return measured(server, 0)


def main() -> None:
    bench, broken = Bench(__doc__), 0
    limit = bench.arguments.mebibytes
    for case in bench.cases([*CASES, *BATCHES, *REQUESTS]):
        time_limit = "" if case in BATCHES else f"--time-limit {bench.arguments.seconds}s"
        limits = f"--max-memory {limit}M {time_limit}"
        ran = serve(bench, case, limits) if case in REQUESTS else bench.run(f"{case} {limits}")
        holds = ran.mebibytes <= MARGIN * limit and ran.code in ANSWERED
        broken += not holds
        print(
            f"{'ok' if holds else 'BROKEN':6}{ran.mebibytes:6.0f} MiB  exit {ran.code}  {case}",
            flush=True,
        )
    sys.exit(f"{broken} cases broke the limit" if broken else None)


if __name__ == "__main__":
    main()
