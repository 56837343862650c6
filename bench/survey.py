#!/usr/bin/env python3
"""Runs upstream's examples under several names, and holds their results against the plain run's.
Fails if one crashes, hangs or differs.

The sets 6.4.1 and 7.1.1 are those releases' serial examples, and mpi the parallel ones on 4 ranks.

SURVEY_NAMES holds other names than the usual four, with spaces between them.
The examples stay in SUNTIMER_EXAMPLES, by default upstream/ of the build folder.
"""

import array
import collections
import functools
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from _build import script_parser
from _examples import Example, build_examples, build_mass_examples, build_parallel_examples
from _mpi import TIMED_OUT
from _table import print_table

SETS = ("6.4.1", "7.1.1", "mpi")
NAMES = tuple(os.environ.get("SURVEY_NAMES", "klu band spgmr+ilut spgmr+jacobi").split())
KINSOL_NAMES = ("dense", "spgmr", "spbcgs+ilu", "own:m_aa=5")
PARALLEL_NAMES = ("spgmr+band", "spgmr+ilu")
FAULTS = ("differs", "crashes", "hangs")
OUTCOMES = ("agrees", "fails", "refused", "cut off", "not compared", *FAULTS)
MOST_CPU_SECONDS = int(os.environ.get("SURVEY_SECONDS", "200"))
# Tolerances bound each step's error, and these add up. So results agree within this many
# tolerances, or this many times the plain run's own error, which a tighter run tells.
MARGIN = 10
TIGHTER = (0.01, 0.1, 0.5)  # the first factor on the tolerances under which the example works
LEAST_RTOL = 1e-12  # a solve with a smaller one has no tighter run, and is not compared


@dataclass
class Run:
    status: int
    messages: str
    has_failed: bool
    seconds: float
    # Values and weights by rank, kind, time, and how often that time has come before.
    results: dict[tuple[str, float, float, int], tuple["array.array[float]", "array.array[float]"]]


def read_results(path: Path, found: Run) -> None:
    data = path.read_bytes()
    numbers = array.array("d", data[:len(data) // 8 * 8])
    seen: collections.Counter[tuple[float, float]] = collections.Counter()
    end = 0
    while end + 4 <= len(numbers):
        kind, flag, t, length = numbers[end:end + 4]
        start, middle, end = end + 4, end + 4 + int(length), end + 4 + 2 * int(length)
        found.has_failed |= flag < 0
        if length:
            key = (path.suffix, kind, t, seen[kind, t])
            found.results[key] = (numbers[start:middle], numbers[middle:end])
            seen[kind, t] += 1


def run(command: list[str], tolerance: float = 1, seconds: int = MOST_CPU_SECONDS) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results"
        start = time.monotonic()
        done = subprocess.run(
            ["prlimit", f"--cpu={seconds}:", "--core=0", *command], cwd=folder, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
            env={**os.environ, "SURVEY_RESULTS": str(path), "SURVEY_TOLERANCE": str(tolerance)})
        found = Run(done.returncode, done.stderr, False, time.monotonic() - start, {})
        for of_rank in Path(folder).glob(f"{path.name}.[0-9]*"):
            read_results(of_rank, found)
    return found


def distance(plain: Run, other: Run) -> float | None:
    """The largest in the integrator's norm, at the times that both have."""
    norms = []
    for key in plain.results.keys() & other.results.keys():
        (values, weights), (others, _) = plain.results[key], other.results[key]
        if max(abs(a * w) for a, w in zip(values, weights)) > 1 / LEAST_RTOL:
            continue
        if values == others:
            norms.append(0.0)
        elif len(values) == len(others):
            norm = math.hypot(*((a - b) * w for a, b, w in zip(values, others, weights)))
            norms.append(math.inf if math.isnan(norm) else norm / math.sqrt(len(values)))
    return max(norms, default=None)


def ended_by(done: Run) -> int:
    """The signal, also as `suntimer run` passes it on, or 0."""
    return -done.status if done.status < 0 else done.status - 128 if 128 < done.status < 160 else 0


class Judge:
    def __init__(self, suntimer: Path, example: Example, command: list[str]) -> None:
        self.suntimer, self.command = suntimer, command
        self.package, self.is_parallel = example.package, example.is_parallel
        self.plain = run(self.command)

    @functools.cached_property
    def own_error(self) -> float | None:
        crawling_seconds = math.ceil(5 + 30 * self.plain.seconds)
        for factor in TIGHTER:
            reference = run(self.command, factor, crawling_seconds)
            error = None if ended_by(reference) else distance(self.plain, reference)
            if error is not None:
                return error
        return None

    def outcome(self, name: str) -> tuple[str, str]:
        """With a remark."""
        if ended_by(self.plain) == signal.SIGXCPU:
            return "cut off", "the plain run too"
        changed = run([str(self.suntimer), "run", "--solver", name, "--", *self.command])
        # A rank that waits uses the processor too.
        is_stopped = changed.status == TIMED_OUT or ended_by(changed) == signal.SIGXCPU
        if self.is_parallel and is_stopped:
            return "hangs", "or is too slow"
        if ended_by(changed):
            return "cut off" if ended_by(changed) == signal.SIGXCPU else "crashes", ""
        if changed.status == 2:
            cause = changed.messages.rpartition("suntimer: ")[2].strip()
            if "no process was seen" in cause:
                sys.exit(cause)
            return "refused", cause.removeprefix("refused: ").partition("; possible")[0]
        apart = distance(self.plain, changed)
        remark = ""
        if apart is not None and apart > MARGIN:
            if self.package == "kinsol" and not self.own_error:
                return "differs", f"at {apart:.3g} tolerances apart"
            if not self.own_error:
                return "not compared", f"{apart:.3g} tolerances apart, and no reference"
            remark = f"at {apart:.3g} tolerances apart; its own error is {self.own_error:.3g}"
            if apart > MARGIN * self.own_error:
                return "differs", remark + ", and it fails later" * changed.has_failed
        if changed.has_failed and not self.plain.has_failed:
            return "fails", remark
        if apart is None:
            return "not compared", "no result at a common time"
        if changed.status != self.plain.status:
            return "agrees", f"within {apart:.3g} tolerances, but its own check fails"
        return "agrees", remark


def examples_of(of_set: str, folder: Path) -> Iterator[Example]:
    if of_set == "mpi":
        yield from build_parallel_examples(folder)
    else:
        yield from build_examples(of_set, folder)
        yield from build_mass_examples(of_set, folder)


def names_for(example: Example) -> tuple[str, ...]:
    if example.is_parallel:
        return PARALLEL_NAMES
    return NAMES + KINSOL_NAMES * (example.package == "kinsol")


def commands_of(example: Example) -> list[list[str]]:
    """In some examples the arguments choose what is implicit, so each listed run counts."""
    takes_all = "mri" in example.name or example.name == "ark_kpr_Mt"
    others = example.commands[1:] if takes_all else []
    if example.name == "ark_brusselator1D_imexmri":  # at its listed slow step they take minutes
        others = [[*command[:2], "0.005"] for command in others]
    return [example.commands[0], *others]


def survey(suntimer: Path, of_set: str, example: Example) -> Iterator[tuple[str, str]]:
    """Each name with its outcome."""
    for command in commands_of(example):
        judge = Judge(suntimer, example, command)
        for name in names_for(example):
            outcome, remark = judge.outcome(name)
            if outcome != "agrees" or remark:
                arguments = [] if example.is_parallel else command[1:]
                print(of_set, example.name, *arguments, f"under {name}:", outcome, remark,
                      flush=True)
            yield name, outcome


def main() -> int:
    parser = script_parser(__doc__)
    parser.add_argument("words", nargs="*", default=[], help="sets and examples; by default all")
    options = parser.parse_args()
    build, words = options.build, options.words
    folder = Path(os.environ.get("SUNTIMER_EXAMPLES") or build / "upstream").resolve()
    wanted = set(words) - set(SETS)
    counts: dict[tuple[str, str], collections.Counter[str]] = {}
    for one in [one for one in SETS if one in words] or SETS:
        for example in examples_of(one, folder / one):
            if wanted and example.name not in wanted:
                continue
            for name, outcome in survey(build / "bin" / "suntimer", one, example):
                counts.setdefault((one, name), collections.Counter())[outcome] += 1
    print_table("Upstream's examples under a name", [
        ["set", "name", *OUTCOMES],
        *([*row, *(str(seen[outcome]) for outcome in OUTCOMES)] for row, seen in counts.items())])
    return int(any(seen[fault] for seen in counts.values() for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
