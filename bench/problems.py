#!/usr/bin/env python3
"""Holds `tune` against forms that were tuned in their source, on each kind of problem.

The programs are in problems/. The times are those in the solver, from interleaved runs after the
search. On a busy machine, set SUNTIMER_CLOCK=cpu.
"""
import argparse
from pathlib import Path

from _mpi import compile_with_mpi, mpirun
from _tuning import against_tuned_form, print_against_tuned_forms

# For each program, the words that start it.
LAUNCHERS: dict[str, list[str]] = {
    "steady_flame": [],
    "element_front": [],
    "plume_gradient": [],
    "aquifer_mpi": mpirun(2),
}


def program_of(build: Path, name: str) -> Path:
    """The build's own SUNDIALS has no MPI, so such a program is compiled here."""
    program = build / "bench" / "problems" / name
    if name.endswith("_mpi"):
        source = Path(__file__).parent / "problems" / f"{name}.c"
        compile_with_mpi(source, ["cvode"], program, ["-O2"])
    return program


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--only", choices=LAUNCHERS, help="one of the programs")
    parser.add_argument("--seconds", type=float, default=2,
                        help="time for comparing each winner with its tuned form (default 2)")
    options = parser.parse_args()
    build = options.build.resolve()
    rows = []
    for name in [options.only] if options.only else LAUNCHERS:
        command = [*LAUNCHERS[name], str(program_of(build, name))]
        rows.append([name, *against_tuned_form(build, command, options.seconds)])
    print_against_tuned_forms("Tune on each kind of problem", rows)


if __name__ == "__main__":
    main()
