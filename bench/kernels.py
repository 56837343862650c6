#!/usr/bin/env python3
"""Holds `:kernels=simd` against its peers: SUNDIALS' examples against their plain runs, and the
dense LU against OpenBLAS."""

import statistics
import subprocess
from pathlib import Path

from _build import RELEASE, script_parser
from _command import solver_seconds
from _examples import build_examples
from _table import judged, print_table
from _turns import Estimate, estimate

EXAMPLES = ("ark_heat1D", "cvsDiurnal_FSA_kry")
ROUNDS, LEAST_GAIN = 15, 1.5
SIZES = (10, 20, 50, 100, 200)


def at_least(gain: Estimate, least: float) -> str:
    return judged(gain, gain.high >= least)


def examples(build: Path) -> None:
    rows = [["example", f"gain, at least {LEAST_GAIN}"]]
    for example in build_examples(RELEASE, build / "bench" / "examples" / RELEASE):
        if example.name in EXAMPLES:
            gains = [solver_seconds(build, example.commands[0], "own")
                     / solver_seconds(build, example.commands[0], "own:kernels=simd")
                     for _ in range(ROUNDS)]
            rows.append([example.name, at_least(estimate(gains), LEAST_GAIN)])
    print_table("Time in the solver under own, over that under own:kernels=simd", rows)


def dense(build: Path) -> None:
    rows = [["unknowns", "work", "ours, us", "OpenBLAS over ours, at least 1",
             "SUNDIALS over ours"]]
    for size in SIZES:
        printed = subprocess.check_output([build / "bench" / "dense", str(size)], text=True)
        rounds = [[float(word) for word in line.split()] for line in printed.splitlines()]
        for work, first in (("LU", 0), ("solve", 3)):
            ours = statistics.median(times[first] for times in rounds)
            openblas, plain = (estimate([times[first + peer] / times[first] for times in rounds])
                               for peer in (1, 2))
            rows.append([str(size), work, f"{ours * 1e6:.3g}", at_least(openblas, 1), str(plain)])
    print_table("Dense LU and solve", rows)


if __name__ == "__main__":
    build = script_parser(__doc__).parse_args().build
    examples(build)
    dense(build)
