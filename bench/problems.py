#!/usr/bin/env python3
"""Holds `tune` against forms that were tuned in their source, on unsuited methods and on each kind
of problem.

The programs are in problems/. The times are those in the solver, from interleaved runs after the
search. On a busy machine, set SUNTIMER_CLOCK=cpu.
"""
from functools import partial
from pathlib import Path

from _build import ROOT, script_parser, variant_prefix
from _command import solver_seconds, tune
from _examples import compile_program
from _mpi import mpirun
from _table import print_table
from _turns import median_ratio, take_turns

MISFITS = ("stiff_adams", "stiff_explicit", "mild_bdf")
PROBLEMS = (*MISFITS, "steady_flame", "element_front", "plume_gradient", "aquifer_mpi")
MOST_OVER_TUNED = 1.3


def command_of(build: Path, name: str) -> list[str]:
    """The build's own SUNDIALS has no MPI, so such a program is compiled here."""
    folder = build / "bench" / "problems"
    if name in MISFITS:
        return [str(folder / "misfits"), name]
    if name.endswith("_mpi"):
        source = ROOT / "bench" / "problems" / f"{name}.c"
        compile_program(source, "cvode", variant_prefix("mpi"), folder / name, ["-O2"])
        return [*mpirun(2), str(folder / name)]
    return [str(folder / name)]


def against_tuned_form(build: Path, name: str, seconds: float) -> list[str]:
    """Tunes a program, and holds the winner against the program's form under --tuned."""
    command = command_of(build, name)
    tuned = tune(build, command)
    turns = {"found": partial(solver_seconds, build, command, tuned.winner or "own"),
             "source": partial(solver_seconds, build, [*command, "--tuned"])}
    over = median_ratio(take_turns(turns, seconds), "found", "source")
    return [name, tuned.winner or tuned.verdict, f"{tuned.gain:.1f}x", f"{over:.2f}",
            "met" if over <= MOST_OVER_TUNED else "MISSED"]


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--only", choices=PROBLEMS, help="one of the programs")
    parser.add_argument("--seconds", type=float, default=2,
                        help="time for comparing each winner with its tuned form (default 2)")
    options = parser.parse_args()
    rows = [against_tuned_form(options.build, name, options.seconds)
            for name in PROBLEMS if options.only in (None, name)]
    print_table(f"Tune's winner: at most {MOST_OVER_TUNED} times the tuned form's time",
                [["program", "winner", "gain", "over tuned form", ""], *rows])


if __name__ == "__main__":
    main()
