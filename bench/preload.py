#!/usr/bin/env python3
"""Measures what the preloaded probes cost, beside the patched ones, by the method of overhead.py.

A missed bound leaves the exit status at 0; a wrong solution or count does not.
"""
import argparse
import os
import random
import time
from pathlib import Path
from typing import Optional

from _build import ROOT, absolute, script_parser, variant_prefix
from _cantera import NOT_MEASURED, find_cantera
from _layouts import LAYOUTS, relink
from _table import print_table
from _turns import Estimate, Round, Set, ratio, typical
from _workers import Variant, Worker, built_with, solve_in_turns, start_worker

SOLVES = {"robertson": 3, "one-step": 3, "cycles": 1, "diurnal": 200}  # with their unknowns
CASES = [*SOLVES, "cantera"]
BOUNDS = {"robertson": 1.25, "diurnal": 1.05, "cantera": 1.05}
LIBRARY = "lib/libsuntimer_preload.so"

# Answers each line with the CPU seconds of one ignition's steps, no heap, and its last temperature.
IGNITIONS = """
import sys, time, ignition
for _ in sys.stdin:
    reactor, network = ignition.create(1200.0)
    start = time.process_time()
    result = ignition.ignite_in(reactor, network)
    print(time.process_time() - start, 0, result.final_temperature, flush=True)
"""


def verdict(value: Estimate, bound: Optional[float]) -> str:
    return f"{bound:g}, {'met' if value.median <= bound else 'MISSED'}" if bound else ""


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.scratch: Path = options.build / "bench" / "preload"
        self.scratch.mkdir(exist_ok=True)
        builds = {"preloaded": options.build, "other": options.against}
        self.preloads = {name: {"LD_PRELOAD": str(build / LIBRARY)}
                         for name, build in builds.items() if build}
        self.rows = [["case", "unknowns", "plain", "patched", *self.preloads, "at most"]]

    def variants(self) -> dict[str, Variant]:
        release, patched = built_with(self.options.build)
        pristine = variant_prefix("pristine", release)
        layouts = relink(pristine, self.scratch / "pristine")
        return {"plain": Variant(pristine, layouts),
                "patched": Variant(patched, relink(patched, self.scratch / "patched")),
                **{name: Variant(pristine, layouts, preload)
                   for name, preload in self.preloads.items()}}

    def solve_group(self, case: str, variants: dict[str, Variant], layout: int) -> list[Round]:
        deadline = time.monotonic() + self.options.seconds / self.options.sets / LAYOUTS
        command = [self.options.build / "bench" / "solve_worker", case,
                   2048 + 16 * random.randrange(256)]
        workers = {name: start_worker(command, variant, layout, self.scratch / f"{name}.json")
                   for name, variant in variants.items()}
        rounds = solve_in_turns(case, workers, SOLVES[case] < 200, deadline).rounds
        runs = {name: worker.finish() for name, worker in workers.items()}
        patched, preloaded = ({name: timer["calls"] for name, timer in runs[kind]["timers"].items()}
                              for kind in ("patched", "preloaded"))
        if patched != preloaded or not preloaded["FEVAL"]:
            raise SystemExit(f"{case}: the calls differ: {patched} and {preloaded}")
        return rounds

    def cells(self, case: str, sets: list[Set]) -> list[str]:
        """The ratio of each preloaded library, and the verdict on ours."""
        ratios = [ratio(sets, name, "plain") for name in self.preloads]
        return [*map(str, ratios), verdict(ratios[0], BOUNDS.get(case))]

    def solves(self, cases: list[str]) -> None:
        variants = self.variants() if cases else {}
        for case in cases:
            sets = [[self.solve_group(case, variants, layout) for layout in range(LAYOUTS)]
                    for _ in range(self.options.sets)]
            self.rows.append([case, str(SOLVES[case]), f"{typical(sets, 'plain') * 1e6:.1f} us",
                              str(ratio(sets, "patched", "plain")), *self.cells(case, sets)])

    def ignition_group(self, python: Path) -> list[Round]:
        common = {"PYTHONPATH": str(ROOT / "examples" / "cantera"), "OMP_NUM_THREADS": "1"}
        workers = {name: Worker([python, "-B", "-c", IGNITIONS],
                                {**common, **self.preloads.get(name, {})},
                                self.scratch / f"{name}.json")
                   for name in ["plain", *self.preloads]}
        for worker in workers.values():
            worker.ask()  # the import takes none of the rounds' time
        deadline = time.monotonic() + self.options.seconds / self.options.sets
        rounds = solve_in_turns("cantera", workers, False, deadline).rounds
        runs = {name: worker.finish() for name, worker in workers.items()}
        if not runs["preloaded"]["timers"]["FEVAL"]["calls"]:
            raise SystemExit("cantera: nothing was recorded")
        return rounds

    def cantera(self) -> None:
        python = find_cantera(self.options.build)
        if not python:
            print(NOT_MEASURED)
            return
        sets = [[self.ignition_group(python)] for _ in range(self.options.sets)]
        self.rows.append(["cantera", "55", f"{typical(sets, 'plain') * 1e3:.0f} ms", "",
                          *self.cells("cantera", sets)])


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--against", type=absolute, metavar="BUILD",
                        help="another checkout's build folder, whose preloaded probes are measured "
                        "too, as `other`")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--seconds", type=float, default=10, help="time per case (default 10)")
    parser.add_argument("--sets", type=int, default=9, help="sets of processes (default 9)")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets must be at least 1")
    for needed in ("bench/solve_worker", LIBRARY):
        if not (options.build / needed).exists():
            parser.error(f"{options.build} has no {needed}, which needs Linux with glibc")
    if options.against and not (options.against / LIBRARY).exists():
        parser.error(f"{options.against} has no {LIBRARY}")

    benchmark = Benchmark(options)
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    benchmark.solves([case for case in options.cases if case in SOLVES])
    if "cantera" in options.cases:
        benchmark.cantera()
    print_table("CPU time of a solve over the plain run's (cycles: from CVodeCreate to CVodeFree)",
                benchmark.rows)


if __name__ == "__main__":
    main()
