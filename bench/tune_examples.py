#!/usr/bin/env python3
"""Tune's gain on SUNDIALS' serial examples, with their own tolerances.

An example that spends less than 10 ms in its solver gets a finer grid, or else is repeated. Those
that only vary another example are left out. A gain is that of tune's final runs, and 1 where it
recommends nothing. It needs an idle machine.
"""
import math
import re
import statistics
from pathlib import Path

from _build import RELEASE, script_parser, variant_prefix
from _command import FailedRun, run, solver_seconds, tune
from _examples import Example, build_examples, compile_program
from _table import print_table

LEAST_SECONDS = 0.01
RUNS_IN_BUDGET = 25
AIM = 2
REFINEMENTS = (1.5, 2, 3, 4, 6, 8, 10)
GRID = re.compile(r"(?m)^(#define +(?:MX|MY|MZ|NX|NY|MGRID) +|\s*sunindextype N += )(\d+)")
VARIANT = re.compile(r"(L|_uw|_constraints|_negsol|_Switch|_root)$|Roberts_(ASAi|FSA)_klu"
                     r"|^(cv|ida)s(?!.*(FSA|ASA|Akzo))")
REPEATED = """#define main example_main
{text}
#undef main
int main(int argc, char** argv) {{
  int (*example)(int, char**) = (int (*)(int, char**))example_main, status = 0;
  for (int i = 0; i < {repeats} && !status; i++) status = example(argc, argv);
  return status;
}}
"""


def build_changed(build: Path, example: Example, text: str) -> list[str]:
    """The example's command, for a program with this source."""
    program = build / "bench" / "enlarged" / example.name
    program.parent.mkdir(parents=True, exist_ok=True)
    source = program.with_suffix(".c")
    source.write_text(text, encoding="utf-8")
    compile_program(source, example.package, variant_prefix("pristine"), program,
                    [f"-I{example.source.parent}"])
    return [str(program), *example.commands[0][1:]]


def warm_seconds(build: Path, command: list[str]) -> float:
    """A cold start must not spare a short example its enlargement."""
    first = solver_seconds(build, command)
    if first > 10 * LEAST_SECONDS:
        return first
    return min(first, solver_seconds(build, command))


def enlarge(build: Path, example: Example) -> tuple[list[str], str]:
    """The command to tune, and how it differs from the example."""
    seconds = warm_seconds(build, example.commands[0])
    if seconds >= LEAST_SECONDS:
        return example.commands[0], ""
    text = example.source.read_text(encoding="utf-8")
    for factor in REFINEMENTS if GRID.search(text) else ():
        finer = GRID.sub(lambda size: f"{size[1]}{round(factor * int(size[2]))}", text)
        finer = re.sub(r"(?m)^#define +NSMX +20\b", "#define NSMX (NUM_SPECIES * MX)", finer)
        command = build_changed(build, example, finer)
        try:
            if warm_seconds(build, command) >= LEAST_SECONDS:
                return command, f"grid x{factor:g}"
        except FailedRun:
            break
    repeats = math.ceil(LEAST_SECONDS / seconds)
    repeated = REPEATED.format(text=text, repeats=repeats)
    return build_changed(build, example, repeated), f"{repeats} times"


def main() -> None:
    parser = script_parser(__doc__)
    parser.add_argument("--budget", type=float, default=5,
                        help=f"tune's seconds for each, or {RUNS_IN_BUDGET} runs (default 5)")
    parser.add_argument("--only", default="", help="a regular expression for the examples' names")
    parser.add_argument("--verbose", action="store_true", help="print each search")
    options = parser.parse_args()
    build = options.build
    rows, gains = [], []
    for example in build_examples(RELEASE, build / "bench" / "examples" / RELEASE):
        if VARIANT.search(example.name) or not re.search(options.only, example.name):
            continue
        command, size = enlarge(build, example)
        budget = max(options.budget, RUNS_IN_BUDGET * run(build, command, "own").whole_seconds)
        tuned = tune(build, command, "--budget", f"{budget:.1f}")
        if options.verbose:
            print(f"{example.name} {size}\n{tuned.text}", flush=True)
        gains.append(tuned.gain)
        rows.append([example.name, size, f"{tuned.gain:.2f}", tuned.winner or tuned.verdict[:100]])
    print_table("Tune on SUNDIALS' serial examples: the gain in the solver's time",
                [["example", "enlarged", "gain", "winner, or why none"], *rows])
    mean = statistics.geometric_mean(gains)
    print(f"  Over {len(gains)} examples the geometric mean is {mean:.2f}, and the median "
          f"{statistics.median(gains):.2f}.")
    print(f"  The aim of {AIM} is {'met' if mean >= AIM else 'MISSED'}.")


if __name__ == "__main__":
    main()
