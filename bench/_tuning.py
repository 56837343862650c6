"""Runs the command for the benchmarks of `tune`."""
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Optional, Sequence

from _table import print_table
from _turns import Turns, take_turns

MOST_OVER_TUNED = 1.3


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


def against_tuned_form(build: Path, command: Sequence[str], seconds: float) -> list[str]:
    """Tunes a program, and holds the winner against the program's form under --tuned."""
    suntimer = build / "bin" / "suntimer"
    tuned = tune(suntimer, command, [])
    turns: Turns = {"found": partial(solver_seconds, suntimer, command, tuned.winner or "own"),
                    "source": partial(solver_seconds, suntimer, [*command, "--tuned"])}
    rounds = take_turns(turns, time.monotonic() + seconds)
    over = statistics.median(one["found"] / one["source"] for one in rounds)
    return [tuned.winner or tuned.verdict, f"{tuned.gain:.1f}x", f"{over:.2f}",
            "met" if over <= MOST_OVER_TUNED else "MISSED"]


def print_against_tuned_forms(title: str, rows: Sequence[Sequence[str]]) -> None:
    """Each row is a program's name, and then what against_tuned_form gave for it."""
    print_table(f"{title}: at most {MOST_OVER_TUNED} times the tuned form's time",
                [["program", "winner", "gain", "over tuned form", ""], *rows])
