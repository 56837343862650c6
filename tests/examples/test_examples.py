"""The examples solve their problems with each linear solver, and record what a sweep needs."""

import os
import subprocess
import unittest
from array import array

from support import BUILD, SOURCE, Case

EXAMPLES = BUILD / "examples"
SOLVERS = ["band", "spgmr+none", "spgmr+band", "spgmr+user"]
SOLVERS += ["klu"] if os.environ["TEST_KLU"] == "1" else []


class Examples(Case):
    def record(self, example, *arguments, **variables):
        self.execute(EXAMPLES / example, *arguments, SUNTIMER_OUTPUT="run.json", **variables)
        return self.load("run.json")

    def test_each_solver_meets_the_reference_and_is_named_in_the_run(self):
        for example, outputs in ((["akzo"], 2), (["diurnal", "--reference", "kept"], 4)):
            for solver in SOLVERS:
                with self.subTest(example=example[0], solver=solver):
                    run = self.record(*example, SUNTIMER_SOLVER=solver.upper())
                    self.assertEqual(run["labels"]["solver"], solver)
                    self.assertTrue(0 < run["values"]["error"] < 1e-3)
                    self.assertEqual(run["timers"]["output"]["calls"], outputs)
                    self.assertEqual([s["linear_solver"] for s in run["solvers"]],
                                     [solver.split("+")[0]])

    def test_the_fullest_row_and_column_are_those_of_the_buildings_air_loop(self):
        self.suntimer("run", "--solver", "spgmr+ilut", "-o", "run.json", "--",
                      EXAMPLES / "models" / "building", 300)
        pattern = self.load("run.json")["solvers"][0]["pattern"]
        # The return air mixes that of 30 rooms, and the supply air enters each of them.
        self.assertEqual([(pattern[lines][0]["index"], pattern[lines][0]["nonzeros"])
                          for lines in ("full_rows", "full_columns")], [(300, 31), (301, 31)])

    def test_the_reference_solve_stays_out_of_the_profile(self):
        computing, reading = (self.record("diurnal", "--reference", "kept") for _ in range(2))
        self.assertEqual(*({name: timer["calls"] for name, timer in run["timers"].items()}
                           for run in (computing, reading)))
        self.assertEqual(*([s["counters"] for s in run["solvers"]] for run in (computing, reading)))
        self.assertEqual(computing["values"], reading["values"])

    def test_a_missed_tolerance_fails_the_run(self):
        self.record("diurnal", "--mesh", 3, "--reference", "kept")
        kept = self.folder / "kept"
        kept.write_bytes(array("d", (1.01 * value for value in array("d", kept.read_bytes()))))
        run = self.record("diurnal", "--mesh", 3, "--reference", "kept", status=1)
        self.assertAlmostEqual(run["values"]["error"], 0.01, delta=0.001)

    def test_another_file_is_neither_believed_nor_overwritten(self):
        self.record("diurnal", "--mesh", 4, "--reference", "kept")
        before = (self.folder / "kept").read_bytes()
        for mesh in (3, 5):
            done = self.execute(EXAMPLES / "diurnal", "--mesh", mesh, "--reference", "kept",
                                status=1)
            self.assertIn("kept is no reference for this mesh", done.stderr)
        self.assertEqual((self.folder / "kept").read_bytes(), before)

    def test_bad_options_get_the_usage(self):
        for arguments in (["--mesh"], ["--mesh", "1"], ["--mesh", "3x"], ["--reference"], ["-h"]):
            self.assertIn("usage:", self.execute(EXAMPLES / "diurnal", *arguments, status=2).stderr)

    def test_an_impossible_solver_fails_the_run_and_leaves_no_label(self):
        run = self.record("first", status=1, SUNTIMER_SOLVER="spgmr+user")
        self.assertEqual((run["labels"], run["values"]), ({}, {}))

    def test_the_first_example_is_short_and_prints_the_timings(self):
        self.assertLess(len((SOURCE / "examples/first/first.c").read_text().splitlines()), 60)
        output = self.execute(EXAMPLES / "first").stdout
        self.assertRegex(output, r"FEVAL += [0-9.e-]*[1-9][0-9]* s")

    @unittest.skipUnless((BUILD / "bench/solve_worker").exists(), "the benchmarks need glibc")
    def test_the_benchmark_problems_meet_their_published_values(self):
        for case in ("robertson", "one-step", "hires", "akzo", "cycles"):
            done = subprocess.run([BUILD / "bench/solve_worker", case, "0"], input="0 1\n",
                                  capture_output=True, text=True)
            self.assertEqual((done.returncode, len(done.stdout.splitlines())), (0, 2), done.stderr)
