#!/usr/bin/env python3
"""Holds solvers by name against peers that were tailored by hand, in runs that take turns.

A missed target leaves the exit status at 0; a result that differs from the peer's does not.
"""

import math
import re
import statistics
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterable, Optional

from _build import ROOT, script_parser
from _cantera import NOT_MEASURED, find_cantera
from _command import Run, run
from _table import judged, print_table
from _turns import Estimate, estimate, take_turns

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


def number(done: Run, pattern: str) -> float:
    """The first number that the program has printed where `pattern` has {}."""
    return float(re.findall(pattern.format(r"([-+.\de]+)"), done.output)[0])


def check_results(runs: Iterable[Run], pattern: str, tolerance: float) -> None:
    results = [number(done, pattern) for done in runs]
    if not math.isclose(min(results), max(results), rel_tol=tolerance):
        sys.exit(f"the results differ: {results}")


def at_most(figure: Estimate, most: float) -> str:
    return judged(figure, figure.median <= most)


def over_peer(rounds: list[dict[str, Run]], name: str) -> Estimate:
    return estimate([runs[name].seconds / runs["peer"].seconds for runs in rounds])


def models(build: Path) -> None:
    rows = [["model", "unknowns", "tailored", "name", "ratio", f"with {SIMD}, at most 1", "rounds"]]
    for (model, size), name in BEST.items():
        program = build / "examples" / "models" / model
        rounds = take_turns({"peer": partial(run, build, [f"{program}_tailored", size]),
                             "named": partial(run, build, [program, size], name),
                             "simd": partial(run, build, [program, size], name + SIMD)}, seconds=4)
        check_results(rounds[0].values(), "square {},", 1e-3)
        seconds = statistics.median(runs["peer"].seconds for runs in rounds)
        rows.append([model, f"{size:,}", f"{seconds * 1e3:.0f} ms", name,
                     str(over_peer(rounds, "named")), at_most(over_peer(rounds, "simd"), 1),
                     str(len(rounds))])
    print_table("Time in the solver, over that of the tailored one", rows)


def hexane(build: Path) -> None:
    python = find_cantera(build)
    if not python:
        print(NOT_MEASURED)
        return
    script = [python, "-W", "ignore", ROOT / "examples" / "cantera" / "hexane.py"]
    rounds = take_turns({"peer": partial(run, build, [*script, "adaptive"]),
                         "named": partial(run, build, script, BEST_FOR_HEXANE)},
                        seconds=45, least=5)
    check_results(rounds[0].values(), "{} K", 1e-6)
    seconds = statistics.median(runs["peer"].seconds for runs in rounds)
    print_table("Time in the solver for n-hexane, over that with AdaptivePreconditioner",
                [["peer", "name", "ratio, at most 1", "rounds"],
                 [f"{seconds:.2f} s", BEST_FOR_HEXANE, at_most(over_peer(rounds, "named"), 1),
                  str(len(rounds))]])


def full_row(build: Path) -> None:
    program = build / "bench" / "full_row"
    rows = [["unknowns", "without the row", "with it"]]
    counts = []
    for size in (10000, 30000, 100000):
        plain, with_row, own = (run(build, [program, size, row], name) for name, row in
                                (("spgmr+ilut", "none"), ("spgmr+ilut", "even"), ("own", "even")))
        check_results([with_row, own], '"first":{}', 1e-2)
        counts.append(number(with_row, '"evaluations":{}'))
        without = number(plain, '"evaluations":{}')
        rows.append([f"{size:,}", f"{without:.0f}",
                     judged(f"{counts[-1]:.0f}", counts[-1] <= MOST_GROWTH_WITH_A_ROW * counts[0])])
    print_table("Evaluations under spgmr+ilut for a rod with one full row; these are exact", rows)


def cells(build: Path) -> None:
    def microseconds(solver: Optional[str], *arguments: str) -> float:
        batches = run(build, [build / "bench" / "cells", *arguments], solver).output.split()
        return 1e6 * statistics.median(map(float, batches))

    rounds = take_turns({"peer": partial(microseconds, None, "tailored"),
                         "named": partial(microseconds, "klu")}, seconds=4, least=9)
    peers, ours = (statistics.median(one[name] for one in rounds) for name in ("peer", "named"))
    cost = estimate([one["named"] - one["peer"] for one in rounds])
    print_table("Microseconds for each of many integrators, from its creation to its end",
                [["KLU and a Jacobian by hand", "klu", f"our cost, at most {MOST_MICROSECONDS}"],
                 [f"{peers:.0f}", f"{ours:.0f}", at_most(cost, MOST_MICROSECONDS)]])


@dataclass
class Growth:
    iterations: float
    time: Estimate  # for an iteration, with its share of the set-ups
    memory: float  # above that of a tiny problem


def iterations_of(done: Run) -> int:
    """Newton's and the Krylov solver's. Each is one pass over the entries and factors."""
    counters = done.data["solvers"][0]["counters"]
    return int(counters["nonlinear_iterations"] + counters.get("linear_iterations", 0))


def growth_of(build: Path, name: Optional[str], program: str) -> Growth:
    command = [build / "bench" / "peak_memory", build / "examples" / "models" / program]
    sizes = {"tiny": 100, "few": 10000, "many": 100000}
    rounds = take_turns({key: partial(run, build, [*command, size], name)
                         for key, size in sizes.items()}, seconds=0)
    tiny, few, many = (number(rounds[0][key], r"steps\n{}") for key in sizes)
    iterations = iterations_of(rounds[0]["many"]) / iterations_of(rounds[0]["few"])
    times = [runs["many"].seconds / runs["few"].seconds / iterations for runs in rounds]
    return Growth(iterations, estimate(times), (many - tiny) / (few - tiny))


def growth(build: Path) -> None:
    """The entries grow tenfold. Incomplete factors have a bounded multiple of them, and KLU's fill
    grows as in the tailored solver."""
    rows = [["model", "name", "iterations", "time for one", "at most", "memory", "at most"]]
    for model, name in (("transport", "spgmr+ilu"), ("building", "spgmr+ilut"), ("grid", "klu")):
        most_time, most_memory = 10 * TIME_ALLOWANCE, 10 * MEMORY_ALLOWANCE
        if name == "klu":
            peer = growth_of(build, None, f"{model}_tailored")
            rows.append([model, "tailored", f"{peer.iterations:.2f}", str(peer.time), "",
                         f"{peer.memory:.1f}", ""])
            most_time, most_memory = max(most_time, peer.time.high), max(most_memory, peer.memory)
        ours = growth_of(build, name, model)
        rows.append([model, name, f"{ours.iterations:.2f}", at_most(ours.time, most_time),
                     f"{most_time:.1f}", judged(f"{ours.memory:.1f}", ours.memory <= most_memory),
                     f"{most_memory:.1f}"])
    print_table("Growth from 10,000 to 100,000 unknowns", rows)


PARTS = {"models": models, "hexane": hexane, "full-row": full_row, "cells": cells, "growth": growth}


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"some of {', '.join(PARTS)}")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if not (options.build / "bench" / "cells").exists():
        print("bench/peers.py needs a SUNDIALS with KLU, in double precision")
        return
    for part in options.parts:
        PARTS[part](options.build)


if __name__ == "__main__":
    main()
