"""Runs the command for the benchmarks of `tune`."""
import json
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence


@dataclass
class Tuned:
    """What tune recommends, and the gain in its final runs. Without a winner, why."""
    winner: Optional[str]
    gain: float
    verdict: str
    text: str  # all that tune printed


def solver_seconds(suntimer: Path, command: Sequence[str], solver: str = "own") -> float:
    """The time in the solver of one run, which must succeed."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([suntimer, "run", "--solver", solver, "-o", "run.json", "--", *command],
                       cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        run = json.loads((Path(folder) / "run.json").read_text(encoding="utf-8"))
    return float(sum(node["seconds"] for location in run["locations"]
                     for node in location["tree"]["children"] if node.get("entry")))


def tune(suntimer: Path, command: Sequence[str], options: Sequence[str]) -> Tuned:
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([suntimer, "tune", *options, "-o", "runs", "--", *command],
                              cwd=folder, text=True, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            return Tuned(None, 1, done.stderr.strip().partition("\n")[0], done.stdout)
        subprocess.run([suntimer, "compare", "runs", "-o", "verdict.json"], cwd=folder,
                       stdout=subprocess.DEVNULL)
        result = json.loads((Path(folder) / "verdict.json").read_text(encoding="utf-8"))
    winner = result["recommended"]
    seconds = {one["name"]: one.get("seconds") for one in result["configurations"]}
    is_gain = winner and seconds["own"]
    gain = statistics.median(seconds["own"]) / statistics.median(seconds[winner]) if is_gain else 1
    return Tuned(winner, gain, result["verdict"][0], done.stdout)
