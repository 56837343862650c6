#!/usr/bin/env python3
"""Times `suntimer listing` on a source of 100,000 lines, with each compiler that is installed."""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _build import script_parser

LINES, ROUNDS, LIMIT, TURNS = 100_000, 3, 5, 7
COMPILERS = {"gcc": ("gcov", ["--coverage"]),
             "clang": ("llvm-cov", ["-fprofile-instr-generate", "-fcoverage-mapping"])}
BODY = """(int n) {
  int s = 0;
  for (int i = 0; i < n; i++) {
    if (i % 2) s += i;
    s = s * 3 % 1000;
  }
  if (n < 0) return 0;
  return s;
}
"""


def source() -> str:
    """Functions of nine lines with a loop and two branches, and a table that calls each."""
    count = LINES // 10
    functions = "".join(f"static int f{index}{BODY}" for index in range(count))
    table = "".join(f"  f{index},\n" for index in range(count))
    return (f"{functions}static int (*const all[])(int) = {{\n{table}}};\n"
            f"int main(void) {{ int i = {count}; while (i--) all[i]({TURNS}); return 0; }}\n")


def measure(command: Path, folder: Path, output: str) -> float:
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        subprocess.run([command, "listing", "big", "-o", output], cwd=folder, check=True)
        seconds.append(time.perf_counter() - start)
    if not re.search(rf"Largest count(  |<dd>){LINES // 10 + 1}\n", (folder / output).read_text()):
        sys.exit(f"{output} lacks the count of the main loop")
    return statistics.median(seconds)


def main(build: Path) -> None:
    command = build / "bin" / "suntimer"
    print(f"suntimer listing of {LINES:,} lines, the compiler's tools included, median of {ROUNDS}")
    for compiler, (tool, flags) in COMPILERS.items():
        if not (shutil.which(compiler) and shutil.which(tool)):
            print(f"  {compiler:<14}not measured: it needs {compiler} and {tool}")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            (folder / "big.c").write_text(source())
            subprocess.run([compiler, *flags, "big.c", "-o", "big"], cwd=folder, check=True)
            subprocess.run([folder / "big"], cwd=folder, check=True)
            for kind in ("txt", "html"):
                seconds = measure(command, folder, f"big.{kind}")
                verdict = "met" if seconds < LIMIT else "MISSED"
                print(f"  {compiler + ', .' + kind:<14}{seconds:6.2f} s  "
                      f"target under {LIMIT} s: {verdict}")


if __name__ == "__main__":
    main(script_parser(__doc__).parse_args().build)
