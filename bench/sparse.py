#!/usr/bin/env python3
"""Holds what `suntimer tune` finds for the models in examples/models against their tailored
variants, by the time in the solver.

Usage: bench/sparse.py BUILD_DIR [UNKNOWNS...] [MODEL...]   by default 1000 and 10000
       bench/sparse.py BUILD_DIR names UNKNOWNS NAME...   these solvers, in place of the winner
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from _table import print_table

MODELS = ("building", "transport", "network", "grid")
ENTRY_POINTS = ("CVode", "IDASolve")
MOST_ROUNDS, SECONDS_A_MODEL, BUDGET = 15, 4.0, "90"
Json = dict[str, Any]


def nodes(node: Json) -> Iterator[Json]:
    yield node
    for child in node.get("children", []):
        yield from nodes(child)


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.command = build / "bin" / "suntimer"
        self.models = build / "examples" / "models"
        self.scratch = scratch

    def suntimer(self, *arguments: object) -> str:
        done = subprocess.run([str(word) for word in (self.command, *arguments)], text=True,
                              stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
        return done.stdout

    def seconds(self, timers: tuple[str, ...], *arguments: object) -> float:
        """Of these timers in one run."""
        path = self.scratch / "run.json"
        self.suntimer("run", "-o", path, *arguments)
        tree = json.loads(path.read_text())["locations"][0]["tree"]
        return float(sum(node["seconds"] for node in nodes(tree) if node["name"] in timers))

    def winner(self, model: str, size: str) -> tuple[str, float]:
        """The solver that tune picks, and its error in tolerances."""
        folder = self.scratch / f"{model}{size}"
        advice = self.suntimer("tune", "--budget", BUDGET, "-o", folder, "--",
                               self.models / model, size)
        found = re.search(r"suntimer run --solver '?([^' ]+)", advice)
        name = found.group(1) if found else "own"
        run = json.loads(min((folder / name).glob("[0-9]*.json")).read_text())
        return name, run["values"].get("solution_error", float("nan"))

    def side_by_side(self, model: str, size: str, solvers: list[str]) -> tuple[float, list[float]]:
        """The tailored variant's seconds, and each solver's as a multiple. The tailored run writes
        the true pattern."""
        tailored = ("--", self.models / f"{model}_tailored", size, self.scratch / "true.mtx")
        runs = [("--solver", solver, "--", self.models / model, size) for solver in solvers]
        rounds: list[list[float]] = []
        while len(rounds) < MOST_ROUNDS and sum(sum(one) for one in rounds) < SECONDS_A_MODEL:
            rounds.append([self.seconds(ENTRY_POINTS, *run) for run in (tailored, *runs)])
        return (statistics.median(times[0] for times in rounds),
                [statistics.median(times[index] / times[0] for times in rounds)
                 for index in range(1, len(runs) + 1)])


def judged(ratio: float, limit: float) -> str:
    return f"{ratio:.2f}" + ("" if ratio <= limit else " MISSED")


def winners(bench: Bench, sizes: list[str], models: list[str]) -> None:
    for size in sizes:
        rows = [["model", "tailored", "winner", "error", "ratio, at most 1", "with a pattern"]]
        for model in models:
            name, error = bench.winner(model, size)
            has_pattern = name.startswith("klu") or "+i" in name or "+jacobi" in name
            given = f"{name}:pattern={bench.scratch / 'true.mtx'}" if has_pattern else name
            seconds, ratios = bench.side_by_side(model, size, [name, given])
            rows.append([model, f"{seconds * 1e3:.0f} ms", name, f"{error:.2g}",
                         judged(ratios[0], 1), f"{ratios[1]:.2f}"])
        print_table(f"tune's winner over the tailored solver, about {int(size):,} unknowns", rows)


def names(bench: Bench, size: str, solvers: list[str]) -> None:
    columns = [bench.side_by_side(model, size, solvers)[1] for model in MODELS]
    rows = [[solver, *(f"{column[index]:.2f}" for column in columns)]
            for index, solver in enumerate(solvers)]
    print_table(f"Time over the tailored solver's, about {int(size):,} unknowns",
                [["solver", *MODELS], *rows])


def main(build: str, *words: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(build).resolve(), Path(scratch))
        if not (bench.models / "grid_tailored").exists():
            print("bench/sparse.py needs a SUNDIALS with KLU")
        elif words[:1] == ("names",) and len(words) > 2:
            names(bench, words[1], list(words[2:]))
        elif all(word.isdigit() or word in MODELS for word in words):
            winners(bench, [word for word in words if word.isdigit()] or ["1000", "10000"],
                    [word for word in words if word in MODELS] or list(MODELS))
        else:
            sys.exit(__doc__)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
