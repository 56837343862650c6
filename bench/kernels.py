#!/usr/bin/env python3
"""Holds `:kernels=simd` against its peers: SUNDIALS' examples against their plain runs, and the
dense LU against OpenBLAS.

Usage: bench/kernels.py BUILD_DIR
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from _examples import build_examples
from _table import print_table
from _turns import Estimate, estimate

EXAMPLES = ("ark_heat1D", "cvsDiurnal_FSA_kry")
ROUNDS, LEAST_GAIN = 15, 1.5
SIZES = (10, 20, 50, 100, 200)


def solver_seconds(build: Path, name: str, command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([build / "bin" / "suntimer", "run", "--solver", name, "-o", "run.json",
                        "--", *command], cwd=scratch, capture_output=True, check=True)
        tree = json.loads(Path(scratch, "run.json").read_text())["locations"][0]["tree"]
    return float(sum(node["seconds"] for node in tree["children"]))


def judged(gain: Estimate, least: float) -> str:
    return f"{gain}{'' if gain.high >= least else ' MISSED'}"


def examples(build: Path) -> None:
    rows = [["example", f"gain, at least {LEAST_GAIN}"]]
    for example in build_examples("7.1.1", build / "bench" / "examples" / "7.1.1"):
        if example.name in EXAMPLES:
            gains = [solver_seconds(build, "own", example.command)
                     / solver_seconds(build, "own:kernels=simd", example.command)
                     for _ in range(ROUNDS)]
            rows.append([example.name, judged(estimate(gains), LEAST_GAIN)])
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
            rows.append([str(size), work, f"{ours * 1e6:.3g}", judged(openblas, 1), str(plain)])
    print_table("Dense LU and solve", rows)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    examples(Path(sys.argv[1]).resolve())
    dense(Path(sys.argv[1]).resolve())
