#!/usr/bin/env python3
"""Holds what `tune` finds against forms of the same programs that were tuned in their source.

The times are those in the solver, from interleaved runs after the search. It needs an idle machine.
"""
import argparse
from pathlib import Path

from _tuning import against_tuned_form, print_against_tuned_forms

PROGRAMS = ("stiff_adams", "stiff_explicit", "mild_bdf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--seconds", type=float, default=2,
                        help="time for comparing each winner with its tuned form (default 2)")
    options = parser.parse_args()
    build = options.build.resolve()
    program = str(build / "bench" / "misfits")
    print_against_tuned_forms("Tune on unsuited methods", [
        [name, *against_tuned_form(build, [program, name], options.seconds)] for name in PROGRAMS])


if __name__ == "__main__":
    main()
