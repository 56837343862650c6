"""Preconditioners on each rank's own block, from a function that communicates."""

import json
import os

import strips
from launch import LOCAL
from support import SOURCE

UNEQUAL = "5,0,1,9"  # lines on each rank


class Blocks(strips.Case):
    def test_unequal_ranks_and_one_with_no_unknowns(self):
        plain = self.plain(4, UNEQUAL)
        for name, *words in (["band"], ["jacobi"], ["ilu", "plusx"], ["ilut"],
                             ["band", "ida"], ["ilut", "arkode"]):
            with self.subTest(name=name, words=words):
                self.assertAgrees(self.named("spgmr+" + name, 4, UNEQUAL, *words), plain)
                self.assertEqual(self.load("run.json")["solvers"][0]["preconditioner"], name)

    def test_kinsol(self):
        plain = self.plain(4, UNEQUAL, "kinsol")
        ours = self.named("spgmr+ilu", 4, UNEQUAL, "kinsol")
        self.assertAgrees(ours, plain)
        self.assertLess(ours["iterations"], plain["iterations"])

    def test_the_band_is_that_of_the_block_alone(self):
        """With one line a rank, a neighbour's entries would land on the diagonal."""
        for lines, *words in (["1"], ["2", "columns"]):
            exact = self.named("spgmr+user:side=right", 8, lines, "bbd", *words)
            ours = self.named("spgmr+band:side=right", 8, lines, "bbd", *words)
            self.assertAgrees(ours, exact)
            self.assertEqual(self.load("run.json")["solvers"][0]["preconditioner"], "band")
            self.assertAlmostEqual(ours["iterations"] / exact["iterations"], 1, delta=0.02)

    def test_evaluations_do_not_grow_with_the_ranks(self):
        """Two groups, each with three colours and a check."""
        for ranks, *words in ([2], [32], [32, "columns"]):
            self.assertEqual(self.named("spgmr+ilu", ranks, "1", *words)["jacobian_calls"], 8)

    def test_neighbours_that_come_late(self):
        exact = self.named("spgmr+user:side=right", 4, "1", "bbd", "late")
        ours = self.named("spgmr+band:side=right", 4, "1", "bbd", "late")
        self.assertAgrees(ours, exact)
        self.assertAlmostEqual(ours["iterations"] / exact["iterations"], 1, delta=0.05)

    def test_a_name_that_is_the_programs_own_on_one_rank(self):
        self.assertAgrees(self.named("spgmr+band:bandwidth=0", 2, "2", "bbd", "ragged"),
                          self.plain(2, "2"))

    def test_a_failure_on_one_rank_is_one_on_all(self):
        self.assertAgrees(self.named("spgmr+ilu", 3, "2", "fails"), self.plain(3, "2"))
        died = self.named("spgmr+ilu", 3, "2", "dies")
        self.assertEqual(died["flags"], [-6] * 3)  # CV_LSETUP_FAIL

    def test_a_refusal_on_one_rank_is_one_on_all(self):
        refused = self.named("spgmr+ilu", 3, "2,100,2", "dense", status=2)
        self.assertEqual(refused["flags"], [-6] * 3)
        self.assertIn("the Jacobian is dense", self.report)

    def test_a_direct_solver_is_refused(self):
        self.assertEqual(self.named("klu", 2, "2", status=2)["flags"], [-22] * 2)
        self.assertIn("spgmr+ilut", self.report.partition("possible here")[2])

    def test_a_driver(self):
        driver = strips.program("-DDRIVER", f"-I{SOURCE}/integrators/choice/include",
                                *os.environ["TEST_CHOICE"].split(":"))
        plain = self.plain(4, UNEQUAL)
        for name, *words in (["spgmr+band", "plusx"], ["spgmr+ilu"]):
            ours = json.loads(self.execute(*strips.mpirun(4), driver, UNEQUAL, *words, **LOCAL,
                                           SUNTIMER_SOLVER=name).stdout)
            self.assertAgrees(ours, plain)
            self.assertLess(ours["iterations"], plain["iterations"])
        done = self.execute(*strips.mpirun(1), driver, 2, ":", "-n", 1, "env",
                            "SUNTIMER_SOLVER=spgmr+ilu", driver, 2, **LOCAL)
        self.assertLess(max(json.loads(done.stdout)["flags"]), 0)
        self.assertIn("the ranks ask for different solvers", done.stderr)

    def test_the_accuracy_check_sees_all_ranks(self):
        for words in (["plusx"], ["arkode"]):
            self.suntimer("sweep", "--solver", "own,spgmr+ilu", "--repeat", 1, "--warmup", 0,
                          "--by", "solver", "-o", words[0], "--", *strips.mpirun(3),
                          strips.program(), "2,0,3", *words, **LOCAL)
            self.suntimer("compare", words[0], "-o", "comparison.json")
            for configuration in self.load("comparison.json")["configurations"]:
                self.assertTrue(0 < configuration["values"]["solution_error"] < 100, configuration)
