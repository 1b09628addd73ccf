#!/usr/bin/env python3
"""Measures how long each command goes on after its time limit, and after Ctrl-C. Exits 1 above 0.5 s."""

import sys

from worst_cases import ANSWERED, BATCHES, CASES, Bench

MARGIN = 0.5
# These take no limits, so only Ctrl-C ends them.
UNLIMITED = ["apply row long-solution"]


def main() -> None:
    bench, broken = Bench(__doc__), 0
    limit = bench.arguments.seconds
    for case in bench.cases(CASES + BATCHES + UNLIMITED):
        command = case if case in UNLIMITED else f"{case} --max-memory 2G"
        runs = {"Ctrl-C": bench.run(command, interrupt_after=limit)}
        if case in CASES:
            runs["time limit"] = bench.run(f"{command} --time-limit {limit}s")
        holds = all(ran.seconds <= limit + MARGIN and ran.code in ANSWERED for ran in runs.values())
        broken += not holds
        late = "  ".join(f"{name} {ran.seconds - limit:+.2f} s" for name, ran in runs.items())
        print(f"{'ok' if holds else 'BROKEN':8}{late:38}{case}", flush=True)
    sys.exit(f"{broken} cases ended late" if broken else None)


if __name__ == "__main__":
    main()
