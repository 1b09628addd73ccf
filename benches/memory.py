#!/usr/bin/env python3
"""Measures each command's peak memory on its worst inputs. Exits 1 if one is over --max-memory by a tenth."""

import sys

from worst_cases import BATCHES, CASES, Bench

MARGIN = 1.1


def main() -> None:
    bench, broken = Bench(__doc__), 0
    limit = bench.arguments.mebibytes
    for case in bench.cases(CASES + BATCHES):
        time_limit = "" if case in BATCHES else f"--time-limit {bench.arguments.seconds}s"
        ran = bench.run(f"{case} --max-memory {limit}M {time_limit}")
        holds = ran.mebibytes <= MARGIN * limit and ran.code in range(4)
        broken += not holds
        print(
            f"{'ok' if holds else 'BROKEN':6}{ran.mebibytes:6.0f} MiB  exit {ran.code}  {case}",
            flush=True,
        )
    sys.exit(f"{broken} cases broke the limit" if broken else None)


if __name__ == "__main__":
    main()
