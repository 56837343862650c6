#!/usr/bin/env python3
"""Follows the report's advice on slow runs, and holds each gain against the stated ceiling.

A gain is the median over rounds of interleaved runs, and the ceiling is the median of those that
the slow runs' files state. On a busy machine, set SUNTIMER_CLOCK=cpu.
"""
import json
import math
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from _build import script_parser
from _table import print_table
from _turns import median_ratio, take_turns

AILING, CURED = "ailing", "--cured"


@dataclass
class Slow:
    """A run that should get a finding. A remedy is a solver's name, or CURED."""
    kind: str
    command: str
    solver: str
    remedies: tuple[str, ...]


def ailment(kind: str, name: str) -> Slow:
    return Slow(kind, f"examples/ailments/{name}", AILING, (CURED,))


OTHERS = ("spgmr+user", "band", "klu", "spgmr+none")
MESH_30 = "examples/diurnal --mesh 30 --reference 30"
RUNS = [
    Slow("dear_jacobian", "bench/oscillators", "dense:jacobian=dq", ("dense",)),
    Slow("dense_matrix", "examples/akzo", "dense", OTHERS),
    Slow("dense_matrix", "examples/diurnal --mesh 12 --reference 12", "dense", OTHERS),
    Slow("direct_solver", MESH_30, "band", ("spgmr+user", "klu")),
    Slow("direct_solver", MESH_30, "klu", ("spgmr+user",)),
    Slow("small_krylov_space", "examples/akzo", "spgmr+none", ("spgmr+none:maxl=20", *OTHERS[:3])),
    Slow("weak_preconditioner", "examples/akzo", "spgmr+none:maxl=30", OTHERS),
    Slow("dear_preconditioner", MESH_30, "spgmr+band", ("spgmr+user", "spgmr+none")),
    ailment("frequent_restarts", "restarts"),
    ailment("wrong_jacobian", "wrong_jacobian"),
    ailment("wrong_jacobian", "wrong_jtimes"),
    ailment("chatter", "chatter"),
    ailment("step_limit", "max_step"),
    ailment("step_limit", "stop_times"),
    ailment("stability_limit", "bdf_stability"),
    ailment("steep_nonlinearity", "sqrt_flow"),
    ailment("tight_tolerance", "tight_atol"),
    ailment("algebraic_error_test", "algebraic_error_test"),
    ailment("sensitivity_differences", "sensitivity_dq"),
]


def run(build: Path, folder: Path, slow: Slow, ceilings: list[float], variant: str) -> float:
    """The seconds of one run, which must meet its example's tolerance.

    Where the slow variant gets its finding, the ceiling is added to `ceilings`.
    """
    program, *arguments = slow.command.split()
    environment = {**os.environ, "SUNTIMER_OUTPUT": "run.json"}
    if variant == CURED:
        arguments.append(CURED)
    elif variant != AILING:
        environment["SUNTIMER_SOLVER"] = variant
    subprocess.run([build / program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL,
                   env=environment)
    profile = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    if variant == slow.solver:
        ceilings += [finding.get("ceiling", math.inf) for finding in profile["findings"]
                     if finding["kind"] == slow.kind]
    return float(profile["locations"][0]["tree"]["seconds"])


def follow(build: Path, folder: Path, seconds: float, slow: Slow) -> list[str]:
    """One row of the table."""
    row = [slow.kind, Path(slow.command.split()[0]).name, slow.solver]
    ceilings: list[float] = []
    solve = partial(run, build, folder, slow, ceilings)
    solve(slow.solver)
    if not ceilings:
        return row + ["", "", "", "MISSED: no such finding"]
    rounds = take_turns({variant: partial(solve, variant)
                         for variant in [slow.solver, *slow.remedies]}, seconds)
    gain, winner = max((median_ratio(rounds, slow.solver, remedy), remedy)
                       for remedy in slow.remedies)
    ceiling = statistics.median_low(ceilings)
    verdict = "MISSED: above it" if gain > ceiling else "met" if gain > 1 else "MISSED: no gain"
    return row + [winner, f"{gain:.2f}x", "none" if math.isinf(ceiling) else f"{ceiling:g}x",
                  verdict]


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--seconds", type=float, default=1,
                        help="time for each slow run and its remedies (default 1)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = [follow(options.build, Path(folder), options.seconds, slow) for slow in RUNS]
    print_table("Advice followed: the gain must be above 1 and within the report's ceiling",
                [["finding", "model", "slow", "best advised", "gain", "ceiling", ""], *rows])


if __name__ == "__main__":
    main()
