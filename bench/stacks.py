#!/usr/bin/env python3
"""stacks.py BUILD: how much longer a program takes under `run --stacks` than under `run`.

It may take at most 5% longer, from its start to its end. The command then names the functions,
which is given apart. The processor time is that of both, and depends less on the machine's load.
"""
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _table import print_table
from _turns import estimate, take_turns

LIMIT = 1.05
SECONDS = 45
MODELS = [("building", "1400"), ("grid", "6000")]  # each takes over a second


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(build: Path, model: tuple[str, str], run_file: Path) -> tuple[list[float], list[str]]:
    """The ratio of each round, and the table's other cells."""
    naming: list[float] = []
    rates: list[float] = []
    used: dict[bool, list[float]] = {False: [], True: []}  # by whether stacks were sampled

    def run(*options: str) -> float:
        begin, used_before = time.perf_counter(), processor_seconds()
        subprocess.run([build / "bin/suntimer", "run", *options, "-o", run_file, "--",
                        build / "examples/models" / model[0], model[1]], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})
        whole = time.perf_counter() - begin
        used[bool(options)].append(processor_seconds() - used_before)
        result = json.loads(run_file.read_text())
        seconds = float(result["wall_seconds"])
        if options:
            naming.append(whole - seconds)
            rates.append(result["stack_samples"] / seconds)
        return seconds

    rounds = take_turns({"run": run, "stacks": lambda: run("--stacks")}, time.monotonic() + SECONDS)
    return ([turn["stacks"] / turn["run"] for turn in rounds],
            [f"{statistics.median(turn['run'] for turn in rounds):.2f}",
             f"{statistics.median(rates):.0f}", f"{statistics.median(naming):.2f}",
             str(estimate([sampled / plain for plain, sampled in zip(used[False], used[True])]))])


def main() -> int:
    table = [["program", "run, s", "samples a second", "naming, s", "processor time", "wall time",
              ""]]
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for model in MODELS:
            ratios, cells = measure(Path(sys.argv[1]), model, Path(folder) / "run.json")
            ratio = estimate(ratios)
            table.append([" ".join(model), *cells, str(ratio),
                          f"over {LIMIT}" if ratio.median > LIMIT else ""])
            worst = max(worst, ratio.median)
    print_table("The cost of sampling stacks", table)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
