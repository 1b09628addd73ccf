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
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from worst_cases import ANSWERED, BATCHES, CASES, Bench, Measured, measured

MARGIN = 1.1
# Each goes to one server from all `CLIENTS` at once.
REQUESTS: dict[str, dict[str, object]] = {
    "serve tree square": {"draw_nodes": 20_000, "format": "svg"},
    "serve tree 4x4": {"draw_nodes": 20_000, "format": "svg"},
    "serve solve 4x4": {"algorithm": "bfs"},
    "serve solve square": {},
    "serve puzzle square": {},
    "serve path row": {"solution": "L39999R39999" * 3000},
    "serve path 4x4": {"steps": [[1, 0], [0, 1]] * 130_000},
    "serve puzzle 4x4": {"steps": [[1, 0], [0, 1]] * 130_000},
}
CLIENTS = 64


def serve(bench: Bench, case: str, limits: str) -> Measured:
    _, route, board = case.split()
    body = json.dumps({"board": Path(bench.folder.name, board).read_text(), **REQUESTS[case]}).encode()
    command = [bench.program, "serve", "--port", "0", *limits.split()]
    environment = {**os.environ, "SLIDEWISE_CACHE": bench.folder.name}
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    assert server.stdout
    url = f"{server.stdout.readline().strip()}api/{route}"

    def post(_: int) -> None:
        # A refusal keeps to the limit too. One that comes before the body was read may break the connection.
        with (
            contextlib.suppress(urllib.error.URLError, ConnectionError),
            urllib.request.urlopen(url, body) as answer,
        ):
            while answer.read(1 << 16):
                pass

    try:
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(post, range(CLIENTS)))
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
