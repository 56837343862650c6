#!/usr/bin/env python3
"""How much later a process starts under `suntimer run`.

A process with no SUNDIALS may take at most 2 ms longer, from its start to its end.
"""
import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from _build import script_parser
from _table import print_table
from _turns import estimate, take_turns

LIMIT_MS = 2
SECONDS = 2
PROGRAMS = {"true": ["true"], "a shell": ["sh", "-c", ":"], "a compiler": ["cc", "-dumpversion"]}


def time_process(argv: list[str], environment: dict[str, str]) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    begin = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(argv[0], argv, environment, file_actions=quiet), 0)
    seconds = time.perf_counter() - begin
    if status:
        raise SystemExit(f"{argv[0]} ended with status {status}")
    return seconds


def main(build: Path) -> int:
    """Borrows the environment of a run that waits, so that its folder is there to write to."""
    table = [["process", "plain, ms", "later by, ms", ""]]
    worst = 0.0
    with subprocess.Popen([build / "bin" / "suntimer", "run", "--", "sh", "-c",
                           r"env -0; printf \\0; read line"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        assert run.stdout
        text = b""
        while not text.endswith(b"\0\0"):
            chunk = os.read(run.stdout.fileno(), 65536)
            if not chunk:
                raise SystemExit("suntimer run ended early")
            text += chunk
        entries = (os.fsdecode(entry).partition("=") for entry in text.split(b"\0") if entry)
        inside = {name: value for name, _, value in entries}
        for name, argv in PROGRAMS.items():
            rounds = take_turns({"plain": partial(time_process, argv, dict(os.environ)),
                                 "run": partial(time_process, argv, inside)}, SECONDS)
            later = estimate([1e3 * (turn["run"] - turn["plain"]) for turn in rounds[:1000]])
            plain = 1e3 * statistics.median(turn["plain"] for turn in rounds)
            table.append([name, f"{plain:.2f}", str(later),
                          f"over {LIMIT_MS} ms" if later.median > LIMIT_MS else ""])
            worst = max(worst, later.median)
    print_table("Start and end of a process with no SUNDIALS", table)
    return int(worst > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main(script_parser(__doc__).parse_args().build))
