#!/usr/bin/env python3
"""Measures what the preloaded probes cost, beside the patched ones, by the method of overhead.py.

Cantera is taken from the environment that `.ci/run conda` leaves, or else made with micromamba. A
missed bound leaves the exit status at 0; a wrong solution or count does not.
"""
import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Optional

from _layouts import LAYOUTS, relink
from _sampling import Estimate, Round, estimate, ratio, take_turns, typical
from _table import print_table
from _workers import Variant, Worker

SOURCE = Path(__file__).resolve().parents[1]
SOLVES = {"robertson": 3, "one-step": 3, "cycles": 1, "diurnal": 200}  # with their unknowns
CASES = [*SOLVES, "cantera", "start"]
BOUNDS = {"robertson": 1.25, "diurnal": 1.05, "cantera": 1.05}
START_BOUND_MS = 2
SAMPLE_SECONDS = 0.001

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
        self.preload = {"LD_PRELOAD": str(options.build / "lib" / "libsuntimer_preload.so")}
        self.rows = [["case", "unknowns", "plain", "patched", "preloaded", "at most"]]

    def variants(self) -> dict[str, Variant]:
        release, patched = (self.options.build / "bench" / "sundials.txt").read_text().splitlines()
        name = "pristine" if release == "7.1.1" else f"pristine-{release}"
        pristine = Path(subprocess.run([SOURCE / "cmake" / "variant", name], check=True, text=True,
                                       stdout=subprocess.PIPE).stdout.strip())
        layouts = relink(pristine, self.scratch / "pristine")
        return {"plain": Variant(pristine, layouts),
                "patched": Variant(Path(patched), relink(Path(patched), self.scratch / "patched")),
                "preloaded": Variant(pristine, layouts, self.preload)}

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
        count = max(1, round(SAMPLE_SECONDS / first["plain"][0]))
        rounds = take_turns({name: partial(worker.time, warm, count)
                             for name, worker in workers.items()}, deadline)
        runs = {name: worker.finish() for name, worker in workers.items()}
        patched, preloaded = ({name: timer["calls"] for name, timer in runs[kind]["timers"].items()}
                              for kind in ("patched", "preloaded"))
        if patched != preloaded or not preloaded["FEVAL"]:
            raise SystemExit(f"{case}: the calls differ: {patched} and {preloaded}")
        return rounds

    def solves(self, cases: list[str]) -> None:
        variants = self.variants() if cases else {}
        for case in cases:
            sets = [[self.solve_group(case, variants, layout) for layout in range(LAYOUTS)]
                    for _ in range(self.options.sets)]
            preloaded = ratio(sets, "preloaded", "plain")
            self.rows.append([case, str(SOLVES[case]), f"{typical(sets, 'plain') * 1e6:.1f} us",
                              str(ratio(sets, "patched", "plain")), str(preloaded),
                              verdict(preloaded, BOUNDS.get(case))])

    def find_cantera(self) -> Optional[Path]:
        prefix = Path(os.environ.get("SUNTIMER_CONDA", self.options.build / "conda"), "cantera")
        if not (prefix / "bin" / "python").exists():
            if not shutil.which("micromamba"):
                return None
            subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", prefix,
                            "--override-channels", "-c", "conda-forge", "cantera=3.2"], check=True)
        return prefix / "bin" / "python"

    def ignition_group(self, python: Path) -> list[Round]:
        run_file = self.scratch / "cantera.json"
        run_file.unlink(missing_ok=True)
        common = {**os.environ, "PYTHONPATH": str(SOURCE / "examples" / "cantera"),
                  "OMP_NUM_THREADS": "1"}
        settings: dict[str, dict[str, str]] = {
            "plain": {}, "preloaded": {**self.preload, "SUNTIMER_OUTPUT": str(run_file)}}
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
        python = self.find_cantera()
        if not python:
            print("\nCantera was not measured: that needs micromamba on PATH.")
            return
        sets = [[self.ignition_group(python)] for _ in range(self.options.sets)]
        preloaded = ratio(sets, "preloaded", "plain")
        self.rows.append(["cantera", "55", f"{typical(sets, 'plain') * 1e3:.0f} ms", "",
                          str(preloaded), verdict(preloaded, BOUNDS["cantera"])])

    def start(self) -> None:
        """From the start to the end of a process that has no SUNDIALS."""
        def turn(command: list[str], variables: dict[str, str]) -> float:
            began = time.perf_counter()
            subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
            return time.perf_counter() - began

        rows = [["command", "plain", "ms more", "at most"]]
        probed = {**os.environ, **self.preload, "SUNTIMER_OUTPUT": str(self.scratch / "start.json")}
        for command in (["sh", "-c", ":"], ["cc", "--version"]):
            turns = {"plain": partial(turn, command, dict(os.environ)),
                     "preloaded": partial(turn, command, probed)}
            sets = [[take_turns(dict(turns), time.monotonic() + 0.2)]
                    for _ in range(self.options.sets)]
            more = estimate([1e3 * statistics.median(r["preloaded"] - r["plain"] for r in rounds)
                             for rounds, in sets])
            rows.append([" ".join(command), f"{typical(sets, 'plain') * 1e3:.2f} ms", str(more),
                         verdict(more, START_BOUND_MS)])
        print_table("A process with no SUNDIALS, under the preload library", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=lambda text: Path(text).resolve(), help="the build folder")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--seconds", type=float, default=10, help="time per case (default 10)")
    parser.add_argument("--sets", type=int, default=9, help="sets of processes (default 9)")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets must be at least 1")
    for needed in ("bench/solve_worker", "lib/libsuntimer_preload.so"):
        if not (options.build / needed).exists():
            parser.error(f"{options.build} has no {needed}, which needs Linux with glibc")

    benchmark = Benchmark(options)
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    benchmark.solves([case for case in options.cases if case in SOLVES])
    if "cantera" in options.cases:
        benchmark.cantera()
    print_table("CPU time of a solve over the plain run's (cycles: from CVodeCreate to CVodeFree)",
                benchmark.rows)
    if "start" in options.cases:
        benchmark.start()


if __name__ == "__main__":
    main()
