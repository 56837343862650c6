"""examples/hot_loop, from the timing report to the hot loop."""

import os
import shutil
from itertools import groupby
from pathlib import Path

from listings import Case

PROGRAMS = Path(os.environ["TEST_EXAMPLE"])
CELLS = 100


class HotLoop(Case):
    def test_counts_follow_from_the_timers_calls(self):
        self.suntimer("run", "-o", "run.json", "--", PROGRAMS / "hot_loop")
        for stale in PROGRAMS.rglob("*.gcda"):
            stale.unlink()
        shutil.rmtree(PROGRAMS / "hot_loop_counted.counts", ignore_errors=True)
        # Without optimisation the solve may round otherwise, so this run has its own calls.
        self.execute(PROGRAMS / "hot_loop_counted", SUNTIMER_OUTPUT="counted.json")
        calls = self.load("counted.json")["timers"]["FEVAL"]["calls"] + 1
        listing = self.listing(PROGRAMS / "hot_loop_counted", "--run", "run.json")
        margins = {line.row.split()[1]: line.margin for line in listing.lines if line.margin}
        self.assertEqual(margins["input"], calls * CELLS * CELLS)
        self.assertEqual(listing.figure("Largest count"), calls * CELLS * (CELLS + 1))
        self.assertRegex(listing.tail, r"Hottest lines\n.*for \(int j(.|\n)*% +FEVAL\n")

    def test_trace_holds_one_call(self):
        self.execute(PROGRAMS / "hot_loop_traced")
        # A sanitizer gives the line several blocks in a row.
        rows = self.suntimer("trace").stdout.splitlines()
        visits = groupby("  rate[i] =" in row for row in rows)
        self.assertEqual(sum(hit for hit, _ in visits), CELLS)
