#!/usr/bin/env python3
"""Measures what the preloaded probes cost, beside the patched ones, by the method of overhead.py.

A missed bound leaves the exit status at 0; a wrong solution or count does not.
"""
import argparse
import json
import os
import random
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Optional

from _cantera import NOT_MEASURED, find_cantera
from _layouts import LAYOUTS, relink
from _table import print_table
from _turns import Estimate, Round, Set, ratio, take_turns, typical
from _workers import Variant, Worker, built_with

SOURCE = Path(__file__).resolve().parents[1]
SOLVES = {"robertson": 3, "one-step": 3, "cycles": 1, "diurnal": 200}  # with their unknowns
CASES = [*SOLVES, "cantera"]
BOUNDS = {"robertson": 1.25, "diurnal": 1.05, "cantera": 1.05}
LIBRARY = "lib/libsuntimer_preload.so"
TURN_SECONDS = 0.001

# Answers each line with the CPU seconds of one ignition's steps, and its final temperature.
IGNITIONS = """
import sys, time, ignition
for _ in sys.stdin:
    reactor, network = ignition.create(1200.0)
    start = time.process_time()
    result = ignition.ignite_in(reactor, network)
    print(time.process_time() - start, result.final_temperature, flush=True)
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
        name = "pristine" if release == "7.1.1" else f"pristine-{release}"
        pristine = Path(subprocess.run([SOURCE / "cmake" / "variant", name], check=True, text=True,
                                       stdout=subprocess.PIPE).stdout.strip())
        layouts = relink(pristine, self.scratch / "pristine")
        return {"plain": Variant(pristine, layouts),
                "patched": Variant(patched, relink(patched, self.scratch / "patched")),
                **{name: Variant(pristine, layouts, preload)
                   for name, preload in self.preloads.items()}}

    def solve_group(self, case: str, variants: dict[str, Variant], layout: int) -> list[Round]:
        deadline = time.monotonic() + self.options.seconds / self.options.sets / LAYOUTS
        command = [self.options.build / "bench" / "solve_worker", case,
                   2048 + 16 * random.randrange(256)]
        workers = {name: Worker(command, variant, layout, self.scratch / f"{name}.json")
                   for name, variant in variants.items()}
        warm = int(SOLVES[case] < 200)  # after another's turn the caches are cold
        first = {name: worker.ask(warm, 1) for name, worker in workers.items()}
        if len({answer[2] for answer in first.values()}) > 1:
            raise SystemExit(f"{case}: the solutions differ")
        count = max(1, round(TURN_SECONDS / first["plain"][0]))
        rounds = take_turns({name: partial(worker.time, warm, count)
                             for name, worker in workers.items()}, deadline)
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
        run_file = self.scratch / "preloaded.json"
        run_file.unlink(missing_ok=True)
        common = {**os.environ, "PYTHONPATH": str(SOURCE / "examples" / "cantera"),
                  "OMP_NUM_THREADS": "1"}
        settings = {name: {**preload, "SUNTIMER_OUTPUT": str(self.scratch / f"{name}.json")}
                    for name, preload in self.preloads.items()}
        settings["plain"] = {}
        workers = {name: subprocess.Popen([python, "-B", "-c", IGNITIONS], env={**common, **more},
                                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
                   for name, more in settings.items()}
        temperatures = set()

        def turn(worker: "subprocess.Popen[str]") -> float:
            assert worker.stdout
            print(file=worker.stdin, flush=True)
            seconds, temperature = worker.stdout.readline().split()
            temperatures.add(temperature)
            return float(seconds)

        for worker in workers.values():
            turn(worker)
        rounds = take_turns({name: partial(turn, worker) for name, worker in workers.items()},
                            time.monotonic() + self.options.seconds / self.options.sets)
        for worker in workers.values():
            worker.communicate()
        timers = json.loads(run_file.read_text())["timers"]
        if len(temperatures) > 1 or not timers["FEVAL"]["calls"]:
            raise SystemExit("cantera: the solutions differ, or nothing was recorded")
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
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the build folder")
    parser.add_argument("--against", type=lambda text: Path(text).resolve(), metavar="BUILD",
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
