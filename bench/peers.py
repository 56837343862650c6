#!/usr/bin/env python3
"""Holds solvers by name against peers that were tailored by hand, in runs that take turns.

Usage: bench/peers.py BUILD_DIR [PART...]

The parts are models, hexane, full-row, cells and growth; by default all of them.
A missed target leaves the exit status at 0; a result that differs from the peer's does not.
"""

import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

from _cantera import NOT_MEASURED, find_cantera
from _table import print_table
from _turns import Estimate, estimate

SOURCE = Path(__file__).resolve().parents[1]
SIMD = ":kernels=simd"
# By model and size, the solver that does best; bench/sparse.py has tune search for it.
BEST = {("building", 1000): "spgmr+ilut", ("building", 10000): "spgmr+ilut",
        ("transport", 1000): "spbcgs+none", ("transport", 10000): "spgmr+ilu",
        ("network", 1000): "spgmr+ilut:drop=0.01", ("network", 10000): "spgmr+ilut:drop=0.01",
        ("grid", 1000): "klu", ("grid", 10000): "klu"}
BEST_FOR_HEXANE = "spgmr+ilut:drop=1e-5"
MOST_MICROSECONDS = 20
# Of the evaluations at the largest size over those at the smallest. Each fourfold size takes one
# more level of the search for the pattern, with or without the row.
MOST_GROWTH_WITH_A_ROW = 1.5
# Ten times the data no longer fit the same cache, and a fuller heap is rounded up more.
TIME_ALLOWANCE, MEMORY_ALLOWANCE = 1.5, 1.2


@dataclass
class Run:
    output: str
    data: dict[str, Any]

    @property
    def seconds(self) -> float:
        timers = self.data["timers"]
        return float(timers["CVode" if "CVode" in timers else "IDASolve"]["seconds"])

    @property
    def iterations(self) -> int:
        """Newton's and the Krylov solver's. Each is one pass over the entries and factors."""
        counters = self.data["solvers"][0]["counters"]
        return int(counters["nonlinear_iterations"] + counters.get("linear_iterations", 0))

    def number(self, pattern: str) -> float:
        """The first number that the program has printed where `pattern` has {}."""
        return float(re.findall(pattern.format(r"([-+.\de]+)"), self.output)[0])


Command = tuple[Optional[str], list[object]]  # a solver's name or None, and a program's words


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.models = build / "examples" / "models"
        self.run_file = scratch / "run.json"

    def run(self, name: Optional[str], words: list[object]) -> Run:
        command = [self.build / "bin" / "suntimer", "run", "-o", self.run_file,
                   *(["--solver", name] if name else []), "--", *words]
        done = subprocess.run([str(word) for word in command], text=True, capture_output=True,
                              stdin=subprocess.DEVNULL)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        return Run(done.stdout, json.loads(self.run_file.read_text()))

    def rounds(self, commands: list[Command], least: int, seconds: float) -> list[list[Run]]:
        """Each has a run of each command. Every other one takes them backwards."""
        deadline = time.monotonic() + seconds
        rounds: list[list[Run]] = []
        while len(rounds) < least or time.monotonic() < deadline:
            way = -1 if len(rounds) % 2 else 1
            rounds.append([self.run(*command) for command in commands[::way]][::way])
        return rounds


def judged(figure: Estimate, most: float) -> str:
    return f"{figure}{'' if figure.median <= most else ' MISSED'}"


def check_results(runs: list[Run], pattern: str, tolerance: float) -> None:
    results = [run.number(pattern) for run in runs]
    if not math.isclose(min(results), max(results), rel_tol=tolerance):
        sys.exit(f"the results differ: {results}")


def over_first(rounds: list[list[Run]], index: int) -> Estimate:
    return estimate([runs[index].seconds / runs[0].seconds for runs in rounds])


def models(bench: Bench) -> None:
    rows = [["model", "unknowns", "tailored", "name", "ratio", f"with {SIMD}, at most 1", "rounds"]]
    for (model, size), name in BEST.items():
        ordinary: list[object] = [bench.models / model, size]
        rounds = bench.rounds([(None, [bench.models / f"{model}_tailored", size]),
                               (name, ordinary), (name + SIMD, ordinary)], least=3, seconds=4)
        check_results(rounds[0], "square {},", 1e-3)
        seconds = statistics.median(runs[0].seconds for runs in rounds)
        rows.append([model, f"{size:,}", f"{seconds * 1e3:.0f} ms", name,
                     str(over_first(rounds, 1)), judged(over_first(rounds, 2), 1),
                     str(len(rounds))])
    print_table("Time in the solver, over that of the tailored one", rows)


def hexane(bench: Bench) -> None:
    python = find_cantera(bench.build)
    if not python:
        print(NOT_MEASURED)
        return
    script: list[object] = [python, "-W", "ignore", SOURCE / "examples" / "cantera" / "hexane.py"]
    rounds = bench.rounds([(None, [*script, "adaptive"]), (BEST_FOR_HEXANE, script)],
                          least=5, seconds=45)
    check_results(rounds[0], "{} K", 1e-6)
    seconds = statistics.median(runs[0].seconds for runs in rounds)
    print_table("Time in the solver for n-hexane, over that with AdaptivePreconditioner",
                [["peer", "name", "ratio, at most 1", "rounds"],
                 [f"{seconds:.2f} s", BEST_FOR_HEXANE, judged(over_first(rounds, 1), 1),
                  str(len(rounds))]])


def full_row(bench: Bench) -> None:
    program = bench.build / "bench" / "full_row"
    rows = [["unknowns", "without the row", "with it"]]
    counts = []
    for size in (10000, 30000, 100000):
        plain, with_row, own = (bench.run(name, [program, size, row]) for name, row in
                                (("spgmr+ilut", "none"), ("spgmr+ilut", "even"), ("own", "even")))
        check_results([with_row, own], '"first":{}', 1e-2)
        counts.append(with_row.number('"evaluations":{}'))
        verdict = "" if counts[-1] <= MOST_GROWTH_WITH_A_ROW * counts[0] else " MISSED"
        without = plain.number('"evaluations":{}')
        rows.append([f"{size:,}", f"{without:.0f}", f"{counts[-1]:.0f}{verdict}"])
    print_table("Evaluations under spgmr+ilut for a rod with one full row; these are exact", rows)


def cells(bench: Bench) -> None:
    program = bench.build / "bench" / "cells"
    rounds = bench.rounds([(None, [program, "tailored"]), ("klu", [program])], least=9, seconds=4)
    times = [[1e6 * run.number("{}") for run in runs] for runs in rounds]
    peers, ours = (statistics.median(column) for column in zip(*times))
    cost = estimate([named - tailored for tailored, named in times])
    print_table("Microseconds for each of many integrators, from its creation to its end",
                [["KLU and a Jacobian by hand", "klu", f"our cost, at most {MOST_MICROSECONDS}"],
                 [f"{peers:.0f}", f"{ours:.0f}", judged(cost, MOST_MICROSECONDS)]])


@dataclass
class Growth:
    iterations: float
    time: Estimate  # for an iteration, with its share of the set-ups
    memory: float  # above that of a tiny problem


def growth_of(bench: Bench, name: Optional[str], program: str) -> Growth:
    wrapper = bench.build / "bench" / "peak_memory"
    rounds = bench.rounds([(name, [wrapper, bench.models / program, size])
                           for size in (100, 10000, 100000)], least=3, seconds=0)
    tiny, few, many = (run.number(r"steps\n{}") for run in rounds[0])
    iterations = rounds[0][2].iterations / rounds[0][1].iterations
    times = [large.seconds / small.seconds / iterations for _, small, large in rounds]
    return Growth(iterations, estimate(times), (many - tiny) / (few - tiny))


def growth(bench: Bench) -> None:
    """The entries grow tenfold. Incomplete factors have a bounded multiple of them, and KLU's fill
    grows as in the tailored solver."""
    rows = [["model", "name", "iterations", "time for one", "at most", "memory", "at most"]]
    for model, name in (("transport", "spgmr+ilu"), ("building", "spgmr+ilut"), ("grid", "klu")):
        most_time, most_memory = 10 * TIME_ALLOWANCE, 10 * MEMORY_ALLOWANCE
        if name == "klu":
            peer = growth_of(bench, None, f"{model}_tailored")
            rows.append([model, "tailored", f"{peer.iterations:.2f}", str(peer.time), "",
                         f"{peer.memory:.1f}", ""])
            most_time, most_memory = max(most_time, peer.time.high), max(most_memory, peer.memory)
        ours = growth_of(bench, name, model)
        verdict = "" if ours.memory <= most_memory else " MISSED"
        rows.append([model, name, f"{ours.iterations:.2f}", judged(ours.time, most_time),
                     f"{most_time:.1f}", f"{ours.memory:.1f}{verdict}", f"{most_memory:.1f}"])
    print_table("Growth from 10,000 to 100,000 unknowns", rows)


PARTS = {"models": models, "hexane": hexane, "full-row": full_row, "cells": cells, "growth": growth}


def main(build: Path, parts: list[str]) -> None:
    if not (build / "bench" / "cells").exists():
        print("bench/peers.py needs a SUNDIALS with KLU, in double precision")
        return
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts or PARTS:
            PARTS[part](Bench(build, Path(scratch)))


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(PARTS):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
