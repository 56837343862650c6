#!/usr/bin/env python3
"""Tune's gain on SUNDIALS' serial examples, with their own tolerances.

An example that spends less than 10 ms in its solver gets a finer grid, or else is repeated. Those
that only vary another example are left out. A gain is that of tune's final runs, and 1 where it
recommends nothing. It needs an idle machine.
"""
import argparse
import math
import re
import statistics
import subprocess
import time
from pathlib import Path

from _examples import FOLDERS, ROOT, Example, build_examples, compile_example
from _table import print_table
from _tuning import solver_seconds, tune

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


class Enlarger:
    """Builds larger forms of the examples in a folder of its own."""

    def __init__(self, suntimer: Path, folder: Path) -> None:
        self.suntimer, self.folder = suntimer, folder
        self.prefix = Path(subprocess.run([ROOT / "cmake" / "variant", "pristine"], check=True,
                                          text=True, stdout=subprocess.PIPE).stdout.strip())
        folder.mkdir(parents=True, exist_ok=True)

    def build(self, example: Example, text: str) -> list[str]:
        source, program = self.folder / f"{example.name}.c", self.folder / example.name
        source.write_text(text, encoding="utf-8")
        compile_example(source, example.package, self.prefix, program,
                        [f"-I{self.sources(example)}"])
        return [str(program), *example.command[1:]]

    def sources(self, example: Example) -> Path:
        package = example.package
        return self.prefix.parent / "source" / "examples" / package / FOLDERS[package]

    def seconds(self, command: list[str]) -> float:
        """A cold start must not spare a short example its enlargement."""
        first = solver_seconds(self.suntimer, command)
        if first > 10 * LEAST_SECONDS:
            return first
        return min(first, solver_seconds(self.suntimer, command))

    def enlarge(self, example: Example) -> tuple[list[str], str]:
        """The command to tune, and how it differs from the example."""
        seconds = self.seconds(example.command)
        if seconds >= LEAST_SECONDS:
            return example.command, ""
        text = (self.sources(example) / f"{example.name}.c").read_text(encoding="utf-8")
        for factor in REFINEMENTS if GRID.search(text) else ():
            finer = GRID.sub(lambda size: f"{size[1]}{round(factor * int(size[2]))}", text)
            finer = re.sub(r"(?m)^#define +NSMX +20\b", "#define NSMX (NUM_SPECIES * MX)", finer)
            command = self.build(example, finer)
            try:
                if self.seconds(command) >= LEAST_SECONDS:
                    return command, f"grid x{factor:g}"
            except subprocess.CalledProcessError:
                break
        repeats = math.ceil(LEAST_SECONDS / seconds)
        return self.build(example, REPEATED.format(text=text, repeats=repeats)), f"{repeats} times"


def wall_seconds(suntimer: Path, command: list[str]) -> float:
    start = time.monotonic()
    solver_seconds(suntimer, command)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--budget", type=float, default=5,
                        help=f"tune's seconds for each, or {RUNS_IN_BUDGET} runs (default 5)")
    parser.add_argument("--only", default="", help="a regular expression for the examples' names")
    parser.add_argument("--verbose", action="store_true", help="print each search")
    options = parser.parse_args()
    build = options.build.resolve()
    suntimer = build / "bin" / "suntimer"
    enlarger = Enlarger(suntimer, build / "bench" / "enlarged")
    rows, gains = [], []
    for example in build_examples("7.1.1", build / "bench" / "examples" / "7.1.1"):
        if VARIANT.search(example.name) or not re.search(options.only, example.name):
            continue
        command, size = enlarger.enlarge(example)
        budget = max(options.budget, RUNS_IN_BUDGET * wall_seconds(suntimer, command))
        tuned = tune(suntimer, command, ["--budget", f"{budget:.1f}"])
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
