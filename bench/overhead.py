#!/usr/bin/env python3
"""Measures what the timers cost, against a pristine SUNDIALS and against SUNDIALS' own profiler.

A figure is a median over sets of processes, with its 95% interval in brackets (for under nine sets,
their range). Each set is a mean over four link layouts. `control` is the pristine build again, with
its layouts in another order: how far it is from 1 is the method's error. `disabled` is the
instrumented build with SUNTIMER_ENABLE=0, and `sampled` the same with SUNTIMER_SAMPLE=32.
A missed target leaves the exit status at 0; a wrong solution or count does not.

For example, while tuning:
  bench/overhead.py build --cases robertson,visit --variants instrumented --against ../old/build
"""
import argparse
import os
import random
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Optional, Sequence, TypeVar

from _build import script_parser, variant_prefix
from _layouts import LAYOUTS, relink
from _shares import Shares, calls_per_solve, largest_gap, shares_of
from _table import print_table
from _turns import Estimate, Round, Set, ratio, take_turns, typical
from _workers import Variant, Worker, built_with, count_instructions, solve_in_turns, start_worker

SOLVES = {"robertson": 3, "hires": 8, "akzo": 400, "diurnal": 200, "diurnal-fine": 800,
          "one-step": 3, "cycles": 1}  # with their unknowns
CASES = [*SOLVES, "visit", "million"]
VARIANTS = ["control", "instrumented", "sampled", "disabled", "profiler"]
BUILDS = {"control": "pristine", "sampled": "instrumented", "disabled": "instrumented"}
SETTINGS = {"sampled": {"SUNTIMER_SAMPLE": "32"}, "disabled": {"SUNTIMER_ENABLE": "0"}}
TARGETS = {("robertson", "instrumented"): 1.14, ("robertson", "disabled"): 1.03,
           ("one-step", "instrumented"): 1.33, ("cycles", "instrumented"): 1.15,
           ("robertson", "sampled"): 1.08,
           **{(case, "instrumented"): 1.04 for case, size in SOLVES.items() if size >= 200}}
SHARE_POINTS = 3  # how far a sampled share may lie from the exact one
# Before the solve whose instructions are counted, so that the recorder is in its steady state.
WARM_SOLVES = {"robertson": 20, "hires": 20, "one-step": 20, "cycles": 2000, "diurnal": 3}
Item = TypeVar("Item")


@dataclass
class Solves:
    """What was measured of one case."""
    sets: list[Set] = field(default_factory=list)
    heap: dict[str, float] = field(default_factory=dict)  # bytes over the pristine build's
    visits: float = 0  # per solve, by the instrumented build's run files
    claims: list[float] = field(default_factory=list)  # their estimates of overhead per solve
    shares: dict[str, list[Shares]] = field(default_factory=dict)  # by variant, of each process


class Benchmark:
    def __init__(self, options: argparse.Namespace, variants: dict[str, Variant]) -> None:
        self.options, self.variants = options, variants
        self.solver = options.build / "bench" / "solve_worker"
        self.scratch: Path = options.build / "bench" / "overhead"
        self.scratch.mkdir(exist_ok=True)
        self.cores = sorted(os.sched_getaffinity(0), reverse=True)
        self.visitor = [options.build / "bench" / "visit_worker", self.cores[0],
                        self.cores[:2][-1]]
        self.ours = [name for name in variants if name in ("instrumented", "other")]
        self.group_seconds: float = options.seconds / options.sets / LAYOUTS
        self.clocks: set[str] = set()
        self.targets: list[list[str]] = []

    def finish(self, name: str, worker: Worker) -> dict[str, Any]:
        """Ends a worker. Timers that recorded nothing would look cheap, so that is an error."""
        run = worker.finish()
        if name in self.ours:
            if not run.get("timers"):
                raise SystemExit(f"{self.variants[name].prefix} recorded nothing")
            self.clocks.add(run["meta"]["clock"])
        return run

    def judge(self, what: str, value: Estimate, target: float) -> None:
        verdict = "met" if value.median <= target else "MISSED"
        if value.low <= target < value.high:
            verdict += ", within the interval"
        self.targets.append([what, str(value), f"{target:g}", verdict])

    def solve_group(self, case: str, layout: int, result: Solves) -> list[Round]:
        """Measures a case with one new process for each variant."""
        deadline = time.monotonic() + self.group_seconds
        recorded = [*self.ours, "sampled"]
        padding = 2048 + 16 * random.randrange(256)
        workers = {name: start_worker([self.solver, case, padding], variant, layout,
                                      self.scratch / f"{name}.json" if name in recorded else None)
                   for name, variant in self.variants.items()}
        group = solve_in_turns(case, workers, SOLVES[case] < 200, deadline)
        result.heap, solves = group.heap, group.solves
        calls = {}
        for name, worker in workers.items():
            run = self.finish(name, worker)
            if name in ("instrumented", "sampled"):
                result.shares.setdefault(name, []).append(shares_of(run))
                calls[name] = calls_per_solve(run, solves[name])
            if name == "instrumented":
                result.visits = sum(t["calls"] for t in run["timers"].values()) / solves[name]
                result.claims.append(run["overhead_seconds"] / solves[name])
        if len(calls) == 2 and calls["sampled"] != calls["instrumented"]:
            raise SystemExit(f"{case}: sampling changes the calls or counters: {calls}")
        return group.rounds

    def sampled_shares(self, results: dict[str, Solves]) -> None:
        rows = [["case", "call path", "exact", "sampled", "points apart"]]
        for case, result in results.items():
            if len(result.shares) == 2:
                path, exact, sampled = largest_gap(result.shares["instrumented"],
                                                   result.shares["sampled"])
                points = 100 * abs(sampled - exact)
                rows.append([case, path, f"{exact:.1%}", f"{sampled:.1%}", f"{points:.1f}"])
                self.targets.append([f"{case}, sampled shares", f"{points:.1f} points",
                                     f"{SHARE_POINTS} points",
                                     "met" if points <= SHARE_POINTS else "MISSED"])
        print_table("The share of CVode's time that sampling moves most, as the median over the "
                    "processes", rows)

    def solves(self, cases: list[str]) -> None:
        results = {case: Solves() for case in cases}
        for index in range(self.options.sets):
            first = index * LAYOUTS if self.options.shuffle else 0
            for case in cases:
                results[case].sets.append([self.solve_group(case, first + layout, results[case])
                                           for layout in range(LAYOUTS)])
        others = [name for name in self.variants if name != "pristine"]
        times = [["case", "unknowns", "pristine", *others]]
        estimates = [["case", "visits", "estimated", "measured", "estimated share",
                      "measured share", "heap"]]
        for case, result in results.items():
            base = typical(result.sets, "pristine")
            ratios = {name: ratio(result.sets, name, "pristine") for name in others}
            times.append([case, str(SOLVES[case]), f"{base * 1e6:.1f} us",
                          *map(str, ratios.values())])
            for name, value in ratios.items():
                target = TARGETS.get((case, name))
                if target:
                    self.judge(f"{case}, {name}", value, target)
            if result.visits:
                claimed = statistics.median(result.claims) / result.visits
                ours = ratios["instrumented"]
                total = base * ours.median
                estimates.append([case, f"{result.visits:.0f}", f"{claimed * 1e9:.1f} ns",
                                  f"{(total - base) / result.visits * 1e9:.1f} ns",
                                  f"{claimed * result.visits / total:.1%}",
                                  f"{1 - base / total:.1%} [{1 - 1 / ours.low:.1%}, "
                                  f"{1 - 1 / ours.high:.1%}]",
                                  f"{result.heap['instrumented'] / 1024:.0f} KB"])
        for name in self.ours if results else []:
            most = max(result.heap[name] for result in results.values()) / 1024
            self.targets.append([f"heap with one thread, {name}", f"{most:.0f} KB", "256 KB",
                                 "met" if most < 256 else "MISSED"])
        print_table("CPU time inside CVode over the pristine build's (cycles: from CVodeCreate to "
                    "CVodeFree)", times)
        print_table("The report's estimate of its overhead, per visit and of the solve; and the "
                    "recorder's memory", estimates)
        self.sampled_shares(results)

    def visits(self, name: str) -> None:
        """An empty visit against two counter reads, and with two threads against one.

        Cores differ in speed from moment to moment, so the slower of two threads at once is held
        against the slower of the same two in turn.
        """
        loops = {"reads": (1, 0), "visit": (1, 1)}
        bases = {"reads": "reads", "visit": "reads", "visit, two in turn": "visit",
                 "visit, two at once": "visit, two in turn"}
        if len(self.cores) > 1:
            loops.update({"visit, two in turn": (3, 1), "visit, two at once": (2, 1)})

        def group(layout: int) -> list[Round]:
            worker = start_worker(self.visitor, self.variants[name], layout,
                                  self.scratch / "visit.json")
            turns = {loop: partial(worker.time, *request) for loop, request in loops.items()}
            rounds = take_turns(turns, 0.4 * self.group_seconds)
            self.finish(name, worker)
            return rounds

        sets = [[group(layout) for layout in range(LAYOUTS)] for _ in range(self.options.sets)]
        rows = [["loop", "per turn", "over", "ratio"]]
        for loop in loops:
            base = bases[loop]
            rows.append([loop, f"{typical(sets, loop) * 1e9:.1f} ns", base,
                         str(ratio(sets, loop, base))])
        print_table(f"SUNTimer_Start and _Stop against two bare counter reads, {name}", rows)
        self.judge(f"a visit over two reads, {name}", ratio(sets, "visit", "reads"), 1.2)
        if len(self.cores) > 1:
            self.judge(f"two threads over one, {name}",
                       ratio(sets, "visit, two at once", "visit, two in turn"), 1.1)

    def million(self, name: str) -> None:
        """Whether the cost and the memory of a cycle stay what they were at first."""
        worker = start_worker([self.solver, "cycles", 0], self.variants[name], 0,
                              self.scratch / f"{name}.json")
        answers = [worker.ask(0, 10_000) for _ in range(100)]
        calls = self.finish(name, worker)["timers"]["CVode"]["calls"]
        early, late = (statistics.median(a[0] for a in part) * 1e6
                       for part in (answers[:10], answers[-10:]))
        growth = answers[-1][1] - answers[0][1]
        print(f"\nA million cycles, {name}: {calls} calls of CVode recorded; {early:.2f} us each "
              f"in the first tenth, {late:.2f} us in the last")
        self.targets.append([f"heap growth from cycle 10^4 to 10^6, {name}", f"{growth:.0f} bytes",
                             "0 bytes", "met" if growth <= 0 else "MISSED"])

    def instructions(self, cases: list[str]) -> None:
        """Counts that no noise and no layout moves."""
        names = [name for name in self.variants if name != "control"]
        clocks = set()

        def count(case: str, name: str) -> float:
            stem = self.scratch / f"{case}-{name}"
            if case == "visit":
                total, answer, run = count_instructions(self.visitor, self.variants[name], (1, 1),
                                                        stem)
            else:
                total, answer, run = count_instructions([self.solver, case, 0], self.variants[name],
                                                        (WARM_SOLVES.get(case, 0), 1), stem)
            if name in self.ours:
                clocks.add(run["meta"]["clock"])
            return total / answer[1] if case == "visit" else total

        with ThreadPoolExecutor(len(self.cores)) as pool:
            jobs = {(case, name): pool.submit(count, case, name) for case in cases
                    for name in (self.ours if case == "visit" else names)}
        counts = {key: job.result() for key, job in jobs.items()}
        rows = [["case", *names]]
        for case in cases:
            base = counts.get((case, "pristine"))
            rows.append([case] + [
                "" if (case, name) not in counts
                else f"{counts[case, name] / base:.4f}" if base and name != "pristine"
                else f"{counts[case, name]:,.0f}" for name in names])
        print_table("Instructions by callgrind, over the pristine build's (clock under valgrind: "
                    f"{', '.join(sorted(clocks)) or 'none'})", rows)
        print(f"  Profiles for callgrind_annotate: {self.scratch}")

    def run(self) -> None:
        cases = self.options.cases
        if self.options.seconds:
            os.sched_setaffinity(0, self.cores[:1])
            self.solves([case for case in cases if case in SOLVES])
            for name in self.ours:
                if "visit" in cases:
                    self.visits(name)
                if "million" in cases:
                    self.million(name)
            os.sched_setaffinity(0, self.cores)
        if self.options.instructions and shutil.which("valgrind"):
            self.instructions([case for case in cases if case != "million"])
        elif self.options.instructions:
            print("\nInstructions were not counted: that needs valgrind.")
        print_table(f"Targets (clock: {', '.join(sorted(self.clocks)) or 'none'}; "
                    f"core {self.cores[0]}; load average {os.getloadavg()[0]:.1f})",
                    [["measure", "result", "at most", ""], *self.targets])


def subset(valid: list[str], text: str) -> list[str]:
    names = [name.strip() for name in text.split(",") if name.strip()]
    if not set(names) <= set(valid):
        raise argparse.ArgumentTypeError(f"choose from {','.join(valid)}")
    return names


def rotated(items: list[Item]) -> list[Item]:
    return items[1:] + items[:1]


def find_variants(options: argparse.Namespace) -> dict[str, Variant]:
    """The builds to compare, of the release that the workers were built for."""
    release, prefix = built_with(options.build)
    prefixes = {"instrumented": prefix}
    if options.against:
        prefixes["other"] = built_with(options.against)[1]
    seeds: Sequence[Optional[int]] = range(options.sets) if options.shuffle else [None]
    links: dict[str, list[list[Path]]] = {}
    variants = {}
    for name in ["pristine", *options.variants, *(["other"] if options.against else [])]:
        build = BUILDS.get(name, name)
        if build not in prefixes:
            prefixes[build] = variant_prefix(build, release)
        if build not in links:
            folder = options.build / "bench" / "overhead" / build
            links[build] = [relink(prefixes[build], folder / f"link-{seed}", seed)
                            for seed in seeds]
        own = links[build]
        if name == "control":
            own = rotated([rotated(link) for link in own])
        order = [layout for link in own for layout in link]
        variants[name] = Variant(prefixes[build], order, SETTINGS.get(name, {}))
    return variants


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--cases", type=partial(subset, CASES), default=CASES,
                        help=f"some of {','.join(CASES)}")
    parser.add_argument("--variants", type=partial(subset, VARIANTS), default=VARIANTS,
                        help=f"some of {','.join(VARIANTS)}")
    parser.add_argument("--against", type=Path, metavar="BUILD",
                        help="another checkout's build folder, whose instrumented SUNDIALS is "
                        "measured too, as `other`")
    parser.add_argument("--seconds", type=float, default=20,
                        help="time per case (default 20); 0 counts instructions only")
    parser.add_argument("--sets", type=int, default=9, help="sets of processes (default 9)")
    parser.add_argument("--shuffle", action="store_true",
                        help="link the objects in another order for each set of solves")
    parser.add_argument("--no-instructions", dest="instructions", action="store_false")
    options = parser.parse_args()
    if options.sets < 1:
        parser.error("--sets must be at least 1")
    if not (options.build / "bench" / "solve_worker").exists():
        parser.error(f"{options.build} has no bench/solve_worker, which needs Linux with glibc")
    Benchmark(options, find_variants(options)).run()


if __name__ == "__main__":
    main()
