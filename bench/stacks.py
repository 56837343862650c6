#!/usr/bin/env python3
"""How much longer a program takes under `run --stacks` than under `run`.

It may take at most 5% longer, from its start to its end. The command then names the functions,
which is given apart. The processor time is that of both, and depends less on the machine's load.
"""
import os
import resource
import statistics
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from _build import script_parser
from _command import run
from _table import print_table
from _turns import estimate, take_turns

LIMIT = 1.05
SECONDS = 45
MODELS = [("building", "1400"), ("grid", "6000")]  # each takes over a second


@dataclass
class Times:
    wall: float
    processor: float
    naming: float
    rate: float  # of samples


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(build: Path, model: str, size: str, *options: str) -> Times:
    used_before = processor_seconds()
    done = run(build, [build / "examples" / "models" / model, size], options=options)
    wall = done.data["wall_seconds"]
    return Times(wall, processor_seconds() - used_before, done.whole_seconds - wall,
                 done.data.get("stack_samples", 0) / wall)


def main(build: Path) -> int:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    table = [["program", "run, s", "samples a second", "naming, s", "processor time", "wall time",
              ""]]
    worst = 0.0
    for model in MODELS:
        rounds = take_turns({"run": partial(measure, build, *model),
                             "stacks": partial(measure, build, *model, "--stacks")}, SECONDS)
        processor = estimate([one["stacks"].processor / one["run"].processor for one in rounds])
        wall = estimate([one["stacks"].wall / one["run"].wall for one in rounds])
        table.append([" ".join(model),
                      f"{statistics.median(one['run'].wall for one in rounds):.2f}",
                      f"{statistics.median(one['stacks'].rate for one in rounds):.0f}",
                      f"{statistics.median(one['stacks'].naming for one in rounds):.2f}",
                      str(processor), str(wall), f"over {LIMIT}" if wall.median > LIMIT else ""])
        worst = max(worst, wall.median)
    print_table("The cost of sampling stacks", table)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main(script_parser(__doc__).parse_args().build))
