"""Runs and tunes programs with the command, each time in an empty folder."""
import json
import math
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Sequence


class FailedRun(SystemExit):
    """Ends the benchmark with all that the run printed."""


@dataclass
class Run:
    output: str
    data: dict[str, Any]  # the run file
    whole_seconds: float  # from the command's start to its end

    @property
    def seconds(self) -> float:
        """In the solver."""
        return float(sum(node["seconds"] for location in self.data["locations"]
                         for node in location["tree"]["children"] if node.get("entry")))


@dataclass
class Tuned:
    """What tune recommends, and the gain in its final runs. Without a winner, why."""
    winner: Optional[str]
    verdict: str
    text: str  # all that tune printed
    gain: float = 1
    error: float = math.nan  # in tolerances
    has_failed: bool = False


def suntimer(build: Path, folder: str, *words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([build / "bin" / "suntimer", *map(str, words)], cwd=folder, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True)


def run(build: Path, command: Sequence[object], solver: Optional[str] = None,
        options: Sequence[str] = ()) -> Run:
    if solver:
        options = [*options, "--solver", solver]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        done = suntimer(build, folder, "run", *options, "-o", "run.json", "--", *command)
        seconds = time.perf_counter() - start
        if done.returncode:
            raise FailedRun(done.stdout + done.stderr)
        return Run(done.stdout, json.loads(Path(folder, "run.json").read_bytes()), seconds)


def solver_seconds(build: Path, command: Sequence[object], solver: Optional[str] = "own") -> float:
    return run(build, command, solver).seconds


def tune(build: Path, command: Sequence[object], *options: str) -> Tuned:
    with tempfile.TemporaryDirectory() as folder:
        done = suntimer(build, folder, "tune", *options, "-o", "runs", "--", *command)
        if done.returncode:
            return Tuned(None, done.stderr.strip().partition("\n")[0], done.stdout, has_failed=True)
        suntimer(build, folder, "compare", "runs", "-o", "verdict.json")
        result = json.loads(Path(folder, "verdict.json").read_bytes())
    tuned = Tuned(result["recommended"], result["verdict"][0], done.stdout)
    by_name = {one["name"]: one for one in result["configurations"]}
    own, best = by_name["own"], by_name[tuned.winner or "own"]
    if own.get("seconds"):
        tuned.gain = statistics.median(own["seconds"]) / statistics.median(best["seconds"])
    tuned.error = best.get("values", {}).get("solution_error", math.nan)
    return tuned
