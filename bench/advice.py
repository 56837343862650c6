#!/usr/bin/env python3
"""Follows the report's advice on slow runs, and holds each gain against the stated ceiling.

A gain is the median over rounds of interleaved runs, and the ceiling is the median of those that
the slow runs' reports state. On a busy machine, set SUNTIMER_CLOCK=cpu.
"""
import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from _sampling import Turns, take_turns
from _table import print_table


@dataclass
class Slow:
    """A run that should get a finding. Where that names no sweep, `remedy` is what it advises."""
    finding: str
    command: str
    solver: str
    remedy: str = ""


RUNS = [
    Slow("Dear difference-quotient Jacobian", "bench/oscillators", "dense:jacobian=dq", "dense"),
    Slow("Dense factorization dominates", "examples/akzo", "dense"),
    Slow("Dense factorization dominates", "examples/diurnal --mesh 12 --reference 12", "dense"),
    Slow("Krylov dimension too small", "examples/akzo", "spgmr+none"),
    Slow("Weak or missing preconditioner", "examples/akzo", "spgmr+none:maxl=30"),
    Slow("Preconditioner may cost more than it saves", "examples/diurnal --mesh 30 --reference 30",
         "spgmr+band"),
]


def run(build: Path, folder: Path, slow: Slow, findings: list[str], solver: str) -> float:
    """The seconds of one run, which must meet its example's tolerance.

    The text of the expected finding, where the slow solver gets it, is added to `findings`.
    """
    program, *arguments = slow.command.split()
    subprocess.run([build / program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL,
                   env={**os.environ, "SUNTIMER_SOLVER": solver,
                        "SUNTIMER_OUTPUT": "run.json,run.txt"})
    after_title = (folder / "run.txt").read_text(encoding="utf-8").partition(slow.finding)[2]
    if solver == slow.solver and after_title:
        findings.append(" ".join(re.split(r"\n {,2}\d\. ", after_title)[0].split()))
    profile = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    return float(profile["locations"][0]["tree"]["seconds"])


def ceiling_of(finding: str) -> float:
    stated = re.search(r"at most ([0-9.]+)x|no ceiling", finding)
    if not stated:
        raise SystemExit(f"a finding states no ceiling: {finding}")
    return float(stated[1] or "inf")


def follow(build: Path, folder: Path, seconds: float, slow: Slow) -> list[str]:
    """One row of the table."""
    row = [slow.finding, Path(slow.command.split()[0]).name, slow.solver]
    findings: list[str] = []
    solve = partial(run, build, folder, slow, findings)
    solve(slow.solver)
    if not findings:
        return row + ["", "", "", "MISSED: no such finding"]
    sweep = re.search(r"--solver (\S+)", findings[0])
    remedies = sweep[1].split(",") if sweep else [slow.remedy]
    turns: Turns = {solver: partial(solve, solver) for solver in [slow.solver, *remedies]}
    rounds = take_turns(turns, time.monotonic() + seconds)
    gain, winner = max((statistics.median(r[slow.solver] / r[solver] for r in rounds), solver)
                       for solver in remedies)
    ceiling = statistics.median_low(map(ceiling_of, findings))
    verdict = "MISSED: above it" if gain > ceiling else "met" if gain > 1 else "MISSED: no gain"
    return row + [winner, f"{gain:.2f}x", f"{ceiling:g}x", verdict]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--seconds", type=float, default=3,
                        help="time for each slow run and its remedies (default 3)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = [follow(options.build.resolve(), Path(folder), options.seconds, slow)
                for slow in RUNS]
    print_table("Advice followed: the gain must be above 1 and within the report's ceiling",
                [["finding", "model", "slow", "best advised", "gain", "ceiling", ""], *rows])


if __name__ == "__main__":
    main()
