"""Findings on real solves: each ailment is named, and following the advice ends it.

Shares are of CPU time, with wide margins, and no run's time is held against another's, so that a
busy machine changes nothing. bench/advice.py measures the gains."""

import os
import re

from support import Case


class Runs(Case):
    def solve(self, options):
        """The run file's data, with the report's words as `report` and `findings`."""
        self.execute(os.environ["PATIENT"], *options.split(), SUNTIMER_CLOCK="cpu",
                     SUNTIMER_OUTPUT="run.json,run.txt")
        text = (self.folder / "run.txt").read_text(encoding="utf-8")
        self.assertEqual(text, self.suntimer("report", "run.json").stdout)
        self.assertLessEqual(max(map(len, text.splitlines()[2:])), 100)
        run = self.load("run.json")
        run["report"] = " ".join(text.split())
        run["findings"] = run["report"].partition(" Findings ")[2]
        run["seconds"] = run["locations"][0]["tree"]["seconds"]
        return run

    def assertCured(self, ailment, cure, title, *words, saves_passes=True):
        """The ailing run has the finding. With the cure it has none, the same result, and under
        half of the passes that the model counts in its callbacks. Returns the ailing run."""
        ill, well = self.solve(ailment), self.solve(f"{ailment} {cure}")
        self.assertIn(title, ill["findings"], ill["report"])
        finding = re.split(r"(?:\.|PROGRAM) [23]\. ", ill["findings"].partition(title)[2])[0]
        for word in words:
            self.assertIn(word, finding)
        self.assertEqual(well["findings"], "")
        self.assertAlmostEqual(ill["values"]["largest"], well["values"]["largest"], delta=5e-3)
        if saves_passes:
            self.assertGreater(ill["values"]["passes"], 2 * well["values"]["passes"])
        return ill

    def test_dense_difference_quotient_jacobian_with_frequent_restarts(self):
        options = "n=600 dense=1 restarts=10 end=0.02"
        run = self.solve(options)
        stated = re.search(r"Jacobian by differences is (\d+)% of the solver's time.*, at 600 "
                           r"function evaluations each.*CVodeSetJacFn", run["findings"])
        self.assertTrue(stated, run["report"])
        share = run["timers"]["JACOBIAN_GENERATION"]["seconds"] / run["timers"]["CVode"]["seconds"]
        self.assertAlmostEqual(int(stated[1]), 100 * share, delta=0.5)
        self.assertNotIn("quotient", self.solve(options + " jacobian=1")["findings"])

    def test_dense_matrix(self):
        self.assertCured("n=800 dense=1 jacobian=1", "dense=0", "Dense factorization",
                         "800 unknowns", "SUNLinSol_Band", saves_passes=False)

    def test_five_krylov_vectors_on_a_hard_problem(self):
        run = self.assertCured("n=400 k=1e5 end=0.5 maxl=5", "precondition=1",
                               "runs out of iterations",
                               "at most 5 iterations", "maxl", "CVodeSetPreconditioner")
        failures = run["solvers"][0]["counters"]["linear_convergence_failures"]
        self.assertIn(f"its tolerance in {failures} of", run["findings"])

    def test_missing_preconditioner(self):
        self.assertCured("n=300 k=1e4 maxl=100", "precondition=1", "missing preconditioner",
                         "CVodeSetPreconditioner")

    def test_dear_preconditioner(self):
        self.assertCured("n=200 k=1 maxl=5 precondition=400", "precondition=0",
                         "cost more than it saves", "or none")

    def test_a_component_that_goes_wild(self):
        run = self.assertCured("n=300 hmax=0.04 wild=200", "wild=0", "The function jumps often",
                               "y[17]")
        begin, end = re.search(r"Dearest interval: t = (\S+) to (\S+), a burst",
                               run["report"]).groups()
        self.assertAlmostEqual(float(begin), 5, delta=0.05)
        self.assertAlmostEqual(float(end), 5.05, delta=0.05)

    def test_needless_restarts(self):
        self.assertCured("n=300 restarts=200", "restarts=0", "Frequent restarts", "200 restarts")

    def test_stiff_problem_on_adams(self):
        self.assertCured("adams=1 end=2", "adams=0", "Stiff problem", "CV_BDF")
        self.assertEqual(self.solve("adams=1 k=1 end=300")["findings"], "")

    def test_stiff_problem_on_an_explicit_method(self):
        self.assertCured("erk=1 n=50", "erk=0", "Stiff problem", "ARKStepCreate")
        self.assertEqual(self.solve("erk=1 n=50 k=0.1 end=200")["findings"], "")

    def test_time_outside_the_solver(self):
        self.assertIn("Time mostly outside the solver", self.solve("idle=0.4")["findings"])
        self.assertEqual(self.solve("idle=0.05")["findings"], "")

    def test_imbalance_over_ranks(self):
        def report(*sizes):
            """Ranks of one size share a solve, so that no noise sets them apart."""
            runs = {size: self.solve(f"adams=1 k=1 end=1000 n={size}") for size in set(sizes)}
            for rank, size in enumerate(sizes):
                runs[size]["locations"][0]["rank"] = rank
                self.save(f"{rank}.json", runs[size])
            return self.suntimer("merge", *(f"{rank}.json" for rank in range(len(sizes)))).stdout

        self.assertRegex(report(50, 1000, 50), r"Imbalance over ranks\s+Rank 1 spends .* in FEVAL")
        self.assertNotIn("Findings", report(100, 100, 100))

    def test_a_very_short_run_gets_no_advice(self):
        self.assertEqual(self.solve("n=3 dense=1 restarts=12 end=1e-3")["findings"], "")
