"""Long-lived worker processes, each on one build of the SUNDIALS libraries."""
import json
import os
import subprocess
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Optional, Sequence

from _turns import Round, take_turns

TURN_SECONDS = 0.001


@dataclass
class Variant:
    """An installed SUNDIALS, its libraries in each layout, and the environment to run it in."""
    prefix: Path
    layouts: list[Path]
    environment: dict[str, str] = field(default_factory=dict)


def built_with(build: Path) -> tuple[str, Path]:
    """The release and the prefix of the SUNDIALS that a build folder's workers were built for."""
    try:
        release, prefix = (build / "bench" / "sundials.txt").read_text().splitlines()
    except OSError as cause:
        raise SystemExit(f"{build} is no build folder with benchmarks: {cause}")
    return release, Path(prefix)


class Worker:
    """Answers each line with a line of numbers. Ends the benchmark where it fails."""

    def __init__(self, command: Sequence[object], variables: dict[str, str],
                 run_file: Optional[Path]) -> None:
        environment = {name: value for name, value in os.environ.items()
                       if name == "SUNTIMER_CLOCK" or not name.startswith("SUNTIMER_")}
        environment.update(variables)
        if run_file:
            run_file.unlink(missing_ok=True)
            environment["SUNTIMER_OUTPUT"] = str(run_file)
        self.run_file = run_file
        self.command = [str(word) for word in command]
        self.process = subprocess.Popen(self.command, env=environment, text=True, bufsize=1,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def read(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            raise SystemExit(f"{' '.join(self.command)} ended with status {self.process.wait()}")
        return line.rstrip("\n")

    def ask(self, *numbers: int) -> list[float]:
        print(*numbers, file=self.process.stdin, flush=True)
        return [float(word) for word in self.read().split()]

    def time(self, *numbers: int) -> float:
        return self.ask(*numbers)[0]

    def finish(self) -> dict[str, Any]:
        """Lets the worker end, and returns its run file: empty where it wrote none."""
        self.process.communicate()
        if self.process.returncode:
            raise SystemExit(f"{self.command[0]} ended with status {self.process.returncode}")
        if self.run_file and self.run_file.exists():
            return dict(json.loads(self.run_file.read_text(encoding="utf-8")))
        return {}


def start_worker(command: Sequence[object], variant: Variant, layout: int,
                 run_file: Optional[Path]) -> Worker:
    """One of the programs here, whose first line names the library that it has loaded."""
    libraries = variant.layouts[layout]
    search = {"LD_LIBRARY_PATH": f"{libraries}:{variant.prefix}/lib"}
    worker = Worker(command, {**variant.environment, **search}, run_file)
    library = Path(worker.read())
    if not library.parent.samefile(libraries):
        raise SystemExit(f"{command[0]} loaded {library}, not the one in {libraries}")
    return worker


@dataclass
class Group:
    """What the workers of one case have measured, by variant."""
    rounds: list[Round]
    heap: dict[str, float]  # bytes over the baseline's
    solves: Counter[str]


def solve_in_turns(case: str, workers: dict[str, Worker], is_small: bool, deadline: float) -> Group:
    """The workers answer as solve_worker.c does. The first is the baseline."""
    warm = int(is_small)  # after another's turn the caches are cold
    solves = Counter({name: warm + 1 for name in workers})
    first = {name: worker.ask(warm, 1) for name, worker in workers.items()}
    seconds, heap, checksum = next(iter(first.values()))
    count = max(1, round(TURN_SECONDS / seconds))

    def turn(name: str) -> float:
        answer = workers[name].ask(warm, count)
        solves[name] += warm + count
        if answer[2] != checksum:
            raise SystemExit(f"{case}: the solution of {name} differs from the pristine one")
        return answer[0]

    rounds = take_turns({name: partial(turn, name) for name in workers},
                        deadline - time.monotonic(), rare="profiler")
    return Group(rounds, {name: answer[1] - heap for name, answer in first.items()}, solves)


def count_instructions(command: Sequence[object], variant: Variant, request: Sequence[int],
                       stem: Path) -> tuple[int, list[float], dict[str, Any]]:
    """Instructions in the worker's last call of `measured`, its answer and its run file.

    The profile stays in <stem>.callgrind, for callgrind_annotate.
    """
    profile = stem.with_suffix(".callgrind")
    worker = start_worker(["valgrind", "-q", "--tool=callgrind", "--toggle-collect=measured",
                           "--zero-before=measured", "--skip-plt=no",  # or stubs escape the zeroing
                           f"--callgrind-out-file={profile}", *command],
                          variant, 0, stem.with_suffix(".json"))
    answer = worker.ask(*request)
    run = worker.finish()
    totals = [line for line in profile.read_text(errors="replace").splitlines()
              if line.startswith("totals:")]
    return int(totals[0].split()[1]), answer, run
