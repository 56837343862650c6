"""A release that has drifted is built as `make install` builds it, and a program runs on it.

What the series keeps equals what it gives on 7.1.1. What it loses is named by the build, in the run
file and in the report.
"""

import json
import os
from pathlib import Path

import support
import upstream_changes
from trees import PACKAGES, TreeCase

HERE = Path(__file__).resolve().parent
SMALL = " ".join([*(f"-DBUILD_{name.upper()}=OFF" for name in PACKAGES if name != "cvode"),
                  "-DCMAKE_BUILD_TYPE=None -DBUILD_STATIC_LIBS=OFF -DENABLE_KLU=OFF"])


class DriftedBuild(TreeCase):
    def solve(self, prefix):
        """The run file and the report of a solve."""
        self.execute(os.environ["CC"], HERE / "user/jumpy.c", f"-I{prefix}/include",
                     f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lsundials_cvode",
                     "-lsundials_core", "-o", "program")
        report = self.execute("./program", SUNTIMER_OUTPUT="run.json").stdout
        return json.loads((self.folder / "run.json").read_text()), report

    def install(self, tree):
        """What the build says, the run file and the report."""
        done = self.execute(support.SOURCE / "cmake/variant", "release", SUNDIALS_SOURCE=tree,
                            SUNDIALS_VERSION="", SUNTIMER_VARIANTS=self.folder / "variants",
                            CMAKE_ARGS=SMALL)
        return (done.stderr, *self.solve(done.stdout.strip()))

    def test_each_feature_is_kept_or_named_three_times(self):
        def facts(run):
            solver, = run["solvers"]
            return (solver["counters"], solver["restarts"]["count"], solver["linear_solver"],
                    {cause: each["attempts"] for cause, each in solver["rejected"].items()},
                    {name: timer["calls"] for name, timer in run["timers"].items()})

        expected, _ = self.solve(os.environ["TEST_INSTRUMENTED"])
        self.assertEqual(expected.get("missing", []), [])
        tree = self.copy(packages=["cvode"])
        for change in (upstream_changes.move_blocks, upstream_changes.rename_locals,
                       upstream_changes.rewrap_lines, upstream_changes.add_callback):
            change(tree)
        for _ in range(2):  # also where nothing is left to build
            said, run, report = self.install(tree)
            self.assertRegex(said, "warning: the timers do not cover all.*\n.*cv_novel in cvStep")
        self.assertEqual(facts(run), facts(expected))
        self.assertEqual(run["missing"], ["the time of cv_novel in cvStep"])
        self.assertEqual(report.count("cv_novel"), 1, report)

        upstream_changes.rename_flag(tree)
        said, run, report = self.install(tree)
        self.assertIn("CVODE goes without the timeline", said)
        self.assertIn("timeline", run["missing"])
        self.assertRegex(" ".join(report.split()), "not seen .*cv_novel in cvStep, timeline")
        self.assertEqual(run["solvers"][0]["counters"], facts(expected)[0])
