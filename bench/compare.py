#!/usr/bin/env python3
"""Times `suntimer compare` on 1,000 run files, as repeats and as configurations of their own."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _build import script_parser

FILES, FOLDERS, ROUNDS, TARGET_SECONDS = 1000, 10, 3, 2


def write_runs(build: Path, scratch: Path) -> list[Path]:
    """Copies of a real run of an example, each with a wall time of its own."""
    original = scratch / "original.json"
    subprocess.run([build / "examples" / "akzo"], stdout=subprocess.DEVNULL, check=True,
                   env={**os.environ, "SUNTIMER_OUTPUT": str(original),
                        "SUNTIMER_SOLVER": "spgmr+band"})
    run = json.loads(original.read_text())
    seconds, randomness = run["wall_seconds"], random.Random(1)
    paths = [scratch / f"set{index % FOLDERS}" / f"{index}.json" for index in range(FILES)]
    for index, path in enumerate(paths):
        run["wall_seconds"] = seconds * (1 + index % FOLDERS + randomness.random())
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(run))
    return paths


def compare(build: Path, arguments: list[Path]) -> float:
    start = time.perf_counter()
    text = subprocess.run([build / "bin" / "suntimer", "compare", *arguments], check=True,
                          stdout=subprocess.PIPE).stdout
    seconds = time.perf_counter() - start
    if b"the fastest" not in text:
        sys.exit("the comparison names no fastest configuration")
    return seconds


def main(build: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        paths = write_runs(build, Path(scratch))
        print(f"suntimer compare, {FILES:,} run files of {paths[0].stat().st_size / 1000:.0f} kB, "
              f"median of {ROUNDS}")
        folders = [path.parent for path in paths[:FOLDERS]]
        for name, arguments in ((f"in {FOLDERS} folders", folders), ("each on its own", paths)):
            seconds = statistics.median(compare(build, arguments) for _ in range(ROUNDS))
            verdict = "met" if seconds < TARGET_SECONDS else "MISSED"
            print(f"  {name:<18}{seconds:6.2f} s   target under {TARGET_SECONDS} s: {verdict}")


if __name__ == "__main__":
    main(script_parser(__doc__).parse_args().build)
