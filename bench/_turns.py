"""Ratios of times that are small differences on a noisy machine.

Variants take short turns in shuffled order, and each turn is divided by the baseline's of the same
round, which cancels drift. A group of processes gives the median of its rounds. A set is one group
for each link layout, and gives their geometric mean. Sets differ in the addresses that the system
gave them, so the result is the median over several, with its interval.
"""
import math
import random
import statistics
import time
from dataclasses import dataclass
from typing import Callable, Mapping, TypeVar

Round = dict[str, float]  # seconds by variant
Set = list[list[Round]]  # by layout
Result = TypeVar("Result")


def take_turns(turns: Mapping[str, Callable[[], Result]], seconds: float, least: int = 3,
               rare: str = "") -> list[dict[str, Result]]:
    """Rounds for this long, and at least `least`. `rare` is slow and joins every eighth only."""
    deadline = time.monotonic() + seconds
    rounds: list[dict[str, Result]] = []
    while len(rounds) < least or time.monotonic() < deadline:
        names = [name for name in turns if name != rare or len(rounds) % 8 == 0]
        random.shuffle(names)
        rounds.append({name: turns[name]() for name in names})
    return rounds


@dataclass
class Estimate:
    median: float
    low: float
    high: float

    def __str__(self) -> str:
        digits = 3 if self.median < 10 else 2
        return f"{self.median:.{digits}f} [{self.low:.{digits}f}, {self.high:.{digits}f}]"


def estimate(values: list[float]) -> Estimate:
    """The median and its 95% interval by the sign test; with under nine values, their range."""
    ordered, count = sorted(values), len(values)
    skipped = 0
    while 2 * sum(math.comb(count, i) for i in range(skipped + 2)) <= 0.05 * 2 ** count:
        skipped += 1
    return Estimate(statistics.median(ordered), ordered[skipped], ordered[-1 - skipped])


def median_ratio(rounds: list[Round], name: str, baseline: str) -> float:
    return statistics.median(r[name] / r[baseline] for r in rounds if name in r)


def ratio(sets: list[Set], name: str, baseline: str) -> Estimate:
    return estimate([statistics.geometric_mean(median_ratio(rounds, name, baseline)
                                               for rounds in groups) for groups in sets])


def typical(sets: list[Set], name: str) -> float:
    return statistics.median(r[name] for groups in sets for rounds in groups for r in rounds
                             if name in r)
