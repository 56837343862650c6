"""Real CVODE on eight threads: exact counts, safe snapshots and no share over 100%."""

import os
import unittest

from cubex import Cube
from solved import RHS_TIMERS, Solved, calls, counted, solve_seconds
from support import BUILD

PROGRAMS = BUILD / "tests" / "parallel"


class Threads(Solved):
    def solve(self, program, *arguments, **variables):
        done = self.execute(PROGRAMS / program, *arguments,
                            SUNTIMER_OUTPUT="run.json,run.cubex,stdout", **variables)
        run, truths = self.load("run.json"), counted(done.stdout)
        self.assertCounts(run, truths)
        self.assertEqual(run["warnings"], {})
        self.assertSharesFit(done.stdout)
        self.assertSlowestNamed(done.stdout, solve_seconds(run, "thread"))
        return run, truths

    def assertEachThreadHasItsOwn(self, run, truths):
        by_thread = [calls(location["tree"], *RHS_TIMERS) for location in run["locations"]]
        self.assertCountEqual(filter(None, by_thread), [truth[0] for truth in truths])
        steps = Cube(self.folder / "run.cubex").inclusive("steps", ("run",))
        self.assertCountEqual(filter(None, steps), [truth[1] for truth in truths])

    def test_one_context_for_each_thread_with_snapshots_meanwhile(self):
        run, truths = self.solve("parallel_threads", "apart")
        self.assertEqual(len(truths), 8)
        self.assertEachThreadHasItsOwn(run, truths)
        snapshots = [self.load(path.name) for path in sorted(self.folder.glob("during.*.json"))]
        self.assertEqual(len(snapshots), 9)
        for snapshot in snapshots:
            self.assertValid(snapshot)
        progress = [each["timers"]["FEVAL"]["calls"] for each in snapshots + [run]]
        self.assertEqual(progress, sorted(progress))

    def test_one_solver_handed_from_thread_to_thread(self):
        run, _ = self.solve("parallel_threads", "handed")
        entries = [calls(location["tree"], "CVode") for location in run["locations"]]
        self.assertEqual(list(filter(None, entries)), [2] * 8)

    @unittest.skipUnless((PROGRAMS / "parallel_openmp").exists(), "the compiler has no OpenMP")
    def test_openmp(self):
        # ThreadSanitizer cannot see the locks inside a runtime that was not built with it.
        options = os.environ.get("TSAN_OPTIONS", "") + ":ignore_noninstrumented_modules=1"
        run, truths = self.solve("parallel_openmp", TSAN_OPTIONS=options, OMP_WAIT_POLICY="passive",
                                 OMP_DYNAMIC="false", OMP_THREAD_LIMIT=8)
        self.assertEachThreadHasItsOwn(run, truths)
        self.assertEqual(run["timers"]["TIMER_11"]["calls"], 16)
        self.assertEqual(run["timers"]["CVode"]["calls"], 72)
