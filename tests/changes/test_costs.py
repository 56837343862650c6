"""What a change of solver costs, by the programs' own counts of their evaluations."""

from changing import SPARSE, Case, figures, program
from preloading import counter


class Counted(Case):
    def solve(self, name, source, *arguments, options=()):
        built = program(source, "-O2", "-pthread", packages=("cvode",))
        return figures(self.named(name, built, *arguments, options=options))

    def nonzeros(self):
        return int(self.report.split("Jacobian pattern: nonzeros ")[1].split()[0])


class FullRow(Counted):
    def test_evaluations_do_not_grow_with_the_size(self):
        for name, weights, cells in (("spgmr+ilut", "even", 3000), ("spgmr+ilut", "even", 30000),
                                     ("spgmr+ilut", "uneven", 30000), ("spbcgs+ilu", "even", 9000)):
            with self.subTest(name=name, weights=weights, cells=cells):
                changed = self.solve(name, "full_row.c", cells, weights)
                self.assertLess(changed["evaluations"], 400)
                own = self.solve("own", "full_row.c", cells, weights)
                self.assertAlmostEqual(changed["first"], own["first"], delta=1e-3)

    def test_a_long_solve_gets_the_row_in_the_end(self):
        cells = 2200
        self.solve("spgmr+ilut", "full_row.c", cells, "even")
        self.assertEqual(self.nonzeros(), 3 * cells - 3)
        self.solve("spgmr+ilut", "full_row.c", cells, "even", 120)
        self.assertEqual(self.nonzeros(), 4 * cells - 4)

    def test_a_saved_pattern_has_the_row(self):
        cells = 2200
        self.solve("spgmr+ilut", "full_row.c", cells, "even", options=("--save-pattern", "p.mtx"))
        self.assertEqual(self.nonzeros(), 4 * cells - 4)


class ManyIntegrators(Counted):
    NAMES = (SPARSE, "spgmr+ilut")
    SEARCH = 30  # evaluations, fewer than a search for this pattern takes

    def ours(self, *command):
        """The program's figures, and its evaluations that SUNDIALS did not make."""
        changed = self.solve(*command)
        run = self.load("run.json")
        timers = [location["tree"] for location in run["locations"]]
        calls = 0
        while timers:
            timer = timers.pop()
            timers += timer.get("children", [])
            calls += timer["calls"] * (timer["name"] in ("FEVAL", "FEVAL_LS_SOLVE"))
        return changed, changed["evaluations"] - calls

    def test_only_the_first_searches_for_the_pattern(self):
        cells, colours = 40, 3
        for name in self.NAMES:
            for threads in (1, 4):
                with self.subTest(name=name, threads=threads):
                    _, first = self.ours(name, "cells.c", 1)
                    self.assertGreater(first, self.SEARCH)
                    _, all_cells = self.ours(name, "cells.c", cells, threads)
                    self.assertLessEqual(all_cells,
                                         threads * (first + (cells - 1) * (colours + 1)))

    def test_another_model_of_the_same_function_gets_its_own_pattern(self):
        arguments = ("cells.c", 40, 1, 5)
        own = self.solve("own", *arguments)
        for name in self.NAMES:
            with self.subTest(name=name):
                changed, ours = self.ours(name, *arguments)
                self.assertAlmostEqual(changed["mean"], own["mean"], delta=1e-4)
                self.assertLess(changed["steps"], 1.1 * own["steps"])
                self.assertEqual(self.nonzeros(), 3 * 48)
                self.assertLess(ours, 40 * self.SEARCH / 3)


class DearJacobian(Counted):
    def jacobians(self):
        return counter(self.load("run.json"), "preconditioner_evals")

    def test_it_is_kept_while_the_iterations_cost_less(self):
        often = self.solve("spgmr+ilut:jac_eval_frequency=50", "crowd.c")
        self.assertGreaterEqual(self.jacobians(), often["steps"] // 70)
        kept = self.solve("spgmr+ilut", "crowd.c")
        self.assertLess(kept["evaluations"], 0.7 * often["evaluations"])
        self.assertLess(kept["error"], 1e-7)

    def test_it_is_renewed_when_it_no_longer_serves(self):
        often = self.solve("spgmr+ilut:jac_eval_frequency=50", "crowd.c", 1e4)
        kept = self.solve("spgmr+ilut", "crowd.c", 1e4)
        self.assertLess(kept["steps"], 1.2 * often["steps"])
        self.assertLess(kept["error"], 1e-7)
