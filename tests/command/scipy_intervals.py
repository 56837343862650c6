#!/usr/bin/env python3
"""Prints SciPy's 95% intervals for the measurements of test_intervals.py, which stores them.

An interval is the set of factors by which the second side can be divided without
scipy.stats.mannwhitneyu telling it from the first.
"""

import bisect
import random

SIZES = [(4, 4), (3, 5), (2, 9), (5, 5), (10, 10), (7, 23), (30, 30), (5, 200), (60, 80)]


def measurements(base_count: int, other_count: int) -> tuple[list[float], list[float]]:
    draw = random.Random(1000 * base_count + other_count).random
    return ([1 + draw() ** 2 for _ in range(base_count)],
            [1.1 * (1 + draw() ** 2) for _ in range(other_count)])


def interval(base: list[float], other: list[float]) -> tuple[float, float]:
    from scipy.stats import mannwhitneyu  # type: ignore

    ratios = sorted(b / a for a in base for b in other)
    method = "exact" if min(len(base), len(other)) <= 50 else "asymptotic"

    def accepted(factor: float) -> bool:
        return bool(mannwhitneyu([b / factor for b in other], base, method=method).pvalue > 0.05)

    half = len(ratios) // 2
    rising, falling = ratios[:half], ratios[::-1][:half]
    return (rising[bisect.bisect(rising, False, key=lambda x: accepted(x * (1 + 1e-12)))],
            falling[bisect.bisect(falling, False, key=lambda x: accepted(x * (1 - 1e-12)))])


if __name__ == "__main__":
    for size in SIZES:
        print(f"    {size}: {interval(*measurements(*size))},")
