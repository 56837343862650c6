#!/usr/bin/env python3
"""Holds `tune` against forms that were tuned in their source, on unsuited methods and on each kind
of problem.

The programs are in problems/. The times are those in the solver, from interleaved runs after the
search. On a busy machine, set SUNTIMER_CLOCK=cpu.
"""
import argparse
import statistics
import time
from functools import partial
from pathlib import Path

from _mpi import compile_with_mpi, mpirun
from _table import print_table
from _tuning import solver_seconds, tune
from _turns import Turns, take_turns

MISFITS = ("stiff_adams", "stiff_explicit", "mild_bdf")
PROBLEMS = (*MISFITS, "steady_flame", "element_front", "plume_gradient", "aquifer_mpi")
MOST_OVER_TUNED = 1.3


def command_of(build: Path, name: str) -> list[str]:
    """The build's own SUNDIALS has no MPI, so such a program is compiled here."""
    folder = build / "bench" / "problems"
    if name in MISFITS:
        return [str(folder / "misfits"), name]
    if name.endswith("_mpi"):
        source = Path(__file__).parent / "problems" / f"{name}.c"
        compile_with_mpi(source, ["cvode"], folder / name, ["-O2"])
        return [*mpirun(2), str(folder / name)]
    return [str(folder / name)]


def against_tuned_form(build: Path, name: str, seconds: float) -> list[str]:
    """Tunes a program, and holds the winner against the program's form under --tuned."""
    suntimer = build / "bin" / "suntimer"
    command = command_of(build, name)
    tuned = tune(suntimer, command, [])
    turns: Turns = {"found": partial(solver_seconds, suntimer, command, tuned.winner or "own"),
                    "source": partial(solver_seconds, suntimer, [*command, "--tuned"])}
    rounds = take_turns(turns, time.monotonic() + seconds)
    over = statistics.median(one["found"] / one["source"] for one in rounds)
    return [name, tuned.winner or tuned.verdict, f"{tuned.gain:.1f}x", f"{over:.2f}",
            "met" if over <= MOST_OVER_TUNED else "MISSED"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", choices=PROBLEMS, help="one of the programs")
    parser.add_argument("--seconds", type=float, default=2,
                        help="time for comparing each winner with its tuned form (default 2)")
    options = parser.parse_args()
    rows = [against_tuned_form(options.build.resolve(), name, options.seconds)
            for name in PROBLEMS if options.only in (None, name)]
    print_table(f"Tune's winner: at most {MOST_OVER_TUNED} times the tuned form's time",
                [["program", "winner", "gain", "over tuned form", ""], *rows])


if __name__ == "__main__":
    main()
