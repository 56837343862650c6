"""Under a name, a program gets its own answer, a failure flag or a refusal.

The programs are built when the tests run, so that ci/conda can give them any release.
"""

import json
import math
import os
import re
import unittest
from pathlib import Path

import support
from preloading import PREFIX, build, counter, release_of

PROGRAMS = Path(__file__).resolve().parent / "programs"
RELEASE = tuple(map(int, release_of(PREFIX).split(".")[:2]))
KLU = (PREFIX / "include/sunlinsol/sunlinsol_klu.h").exists()
WITH_PATTERN = (*["klu"] * KLU, "band", "spgmr+ilut")
PACKAGES = ("cvode", "ida", "arkode")
DRIVERS = os.environ.get("TEST_DRIVERS")


def program(name):
    return build(PROGRAMS / f"{name}.c", "-O1", libraries=("cvodes", "idas", "arkode"))


class Case(support.Case):
    def plain(self, source, *arguments):
        return json.loads(self.execute(program(source), *arguments).stdout)

    def under(self, options, source, *arguments, status=0):
        return self.suntimer("run", *options, "-o", "run.json", "--", program(source), *arguments,
                             status=status)

    def named(self, name, *command):
        return json.loads(self.under(("--solver", name), *command).stdout)

    def assertNear(self, value, truth, within):
        self.assertAlmostEqual(value, truth, delta=within * abs(truth))


class OpenEquations(Case):
    def test_an_equation_that_only_the_jacobian_has_is_refused(self):
        name = "band:jacobian=user"
        self.assertNear(self.named(name, "open_equation", 1)["value"], math.exp(-1), 1e-5)
        report = self.under(("--solver", name), "open_equation", 0, status=2).stderr
        self.assertIn("component 1 is 0 whatever the state", report)


class Adjoints(Case):
    def test_a_replay_takes_the_steps_of_the_first_pass(self):
        for case in ((package, kind) for package in ("cvode", "ida") for kind in ("row", "late")):
            plain = self.plain("adjoint", *case)
            for name in WITH_PATTERN:
                with self.subTest(case=case, name=name):
                    changed = self.named(name, "adjoint", *case)
                    self.assertGreater(changed["checkpoints"], 3)
                    self.assertEqual(changed["new_times"], 0)
                    self.assertNear(changed["gradient"], plain["gradient"], 1e-4)


class Evaluations(Case):
    def verdict(self, *command):
        done = self.under(("--check-jacobian",), "evaluations", *command)
        return json.loads(done.stdout), self.load("run.json")["jacobian_check"]["verdict"]

    def test_a_fraction_is_not_moved_by_the_size_of_a_pressure(self):
        for package in PACKAGES:
            plain = self.plain("evaluations", package, "fraction")
            for name in WITH_PATTERN:
                with self.subTest(package=package, name=name):
                    changed = self.named(name, "evaluations", package, "fraction")
                    self.assertNear(changed["value"], plain["value"], 1e-5)
                    self.assertLess(changed["largest_fraction"], 0.1)

    def test_differences_stay_on_the_side_of_a_constraint(self):
        for package in PACKAGES:
            plain = self.plain("evaluations", package, "constraints")
            for name in WITH_PATTERN[:-1]:
                with self.subTest(package=package, name=name):
                    changed = self.named(name, "evaluations", package, "constraints")
                    self.assertEqual(changed["flag"], 0)
                    self.assertNear(changed["value"], plain["value"], 1e-5)
                    self.assertEqual(changed["refused"], 0)

    def test_the_check_stays_on_the_side_of_a_constraint(self):
        self.assertEqual(self.verdict("cvode", "constraints"),
                         (self.plain("evaluations", "cvode", "constraints"), "right"))

    def test_a_component_far_below_its_tolerance_gets_its_own_slope(self):
        # In the end y' = -3e7 (0.04 y / 1e4)^2.
        truth = 1 / (3e7 * (0.04 / 1e4) ** 2 * 4e8)
        for name in (*WITH_PATTERN, "spgmr+jacobi"):
            with self.subTest(name=name):
                changed = self.named(name, "kinetics", "robertson")
                if name in WITH_PATTERN or changed["flag"] >= 0:
                    self.assertNear(changed["value"], truth, 0.02)

    @unittest.skipUnless(KLU, "this SUNDIALS has no KLU")
    def test_a_sparse_direct_solver_keeps_the_mass(self):
        rtol = 1e-6
        # The network loses a little before its new path is found.
        for model, most_loss in (("hub", rtol), ("network", 50 * rtol)):
            for package in ("cvode", "ida"):
                with self.subTest(model=model, package=package):
                    changed = self.named("klu", "conserved", package, model)
                    self.assertEqual(changed["flag"], 0)
                    self.assertLess(changed["loss"], most_loss)

    @unittest.skipIf(RELEASE < (7, 1), "ARKodeSetAutonomous is newer")
    def test_differences_start_from_no_deduced_value(self):
        plain = self.plain("kinetics", "brusselator")
        for name in (*WITH_PATTERN, "spgmr"):
            with self.subTest(name=name):
                changed = self.named(name, "kinetics", "brusselator", "deduced")
                self.assertNear(changed["value"], plain["value"], 1e-4)

    @unittest.skipIf(RELEASE < (7, 7), "ARKodeSetPreRhsFn is newer")
    def test_the_hook_runs_before_each_evaluation(self):
        plain = self.plain("evaluations", "arkode", "hook")
        self.assertEqual(self.verdict("arkode", "hook"), (plain, "right"))
        steps = counter(self.load("run.json"), "steps")
        for name in WITH_PATTERN:
            changed = self.named(name, "evaluations", "arkode", "hook")
            self.assertNear(changed["value"], plain["value"], 1e-5)
            self.assertLess(counter(self.load("run.json"), "steps"), 1.5 * steps)


class Krylov(Case):
    def check(self, package, case, right=(), right_or_failed=()):
        # SUNDIALS' own differences are too rough here for one iteration of Newton's method.
        plain = self.plain("krylov", package, case.replace("linear", ""))
        for name in (*right, *right_or_failed):
            with self.subTest(package=package, case=case, name=name):
                changed = self.named(name, "krylov", package, case)
                if name in right or changed["flag"] >= 0:
                    self.assertEqual(changed["flag"], 0)
                    self.assertNear(changed["value"], plain["value"], 1e-3)

    def test_a_weak_preconditioner_hides_no_error(self):
        for package, case in (("ida", "still"), ("cvode", "wind")):
            self.check(package, case, right=("spgmr+jacobi", "spgmr+ilut"),
                       right_or_failed=("spgmr", "spgmr+jacobi:side=left", "spbcgs+jacobi"))

    def test_strong_couplings_hide_no_error_in_weak_ones(self):
        for package, name, least_solved in (
                ("ida", "spgmr+ilu", 38), ("ida", "spbcgs+ilu", 38),
                ("ida", "spgmr+band:bandwidth=2", 3), ("cvode", "spgmr+ilu:side=left", 38),
                ("cvode", "spgmr+jacobi:side=left", 25)):
            output = self.under(("--solver", name), "network", package, 40).stdout
            networks = re.findall(r"(?m)^network (\S+) (\S+)$", output)
            self.assertGreaterEqual(sum(flag == "0" for flag, _ in networks), least_solved, name)
            self.assertLess(max(float(error) for _, error in networks), 30, (package, name))

    def test_hidden_errors_do_not_add_up_over_short_steps(self):
        output = self.under(("--solver", "spgmr+ilu"), "network", "ida", 1, 1e-4).stdout
        (flag, error), = re.findall(r"(?m)^network (\S+) (\S+)$", output)
        self.assertEqual(flag, "0")
        self.assertLess(float(error), 1)

    def test_a_singular_preconditioner_gives_no_wrong_state(self):
        def values(done):
            return [float(value) for value in re.findall(r"(?m)^value (\S+)$", done.stdout)]

        for seed in 316, 347:
            right = values(self.execute(program("reactions"), 1e-7, seed))
            changed = values(self.under(("--solver", "spgmr+ilu"), "reactions", 1e-4, seed))
            self.assertTrue(right and changed, seed)
            for value, truth in zip(changed, right):
                self.assertAlmostEqual(value, truth, delta=50 * (1e-4 * abs(truth) + 1e-8))

    def test_an_equation_in_small_units_is_solved(self):
        self.check("ida", "sensor", right=("spgmr", "spbcgs", "sptfqmr", "spgmr+jacobi"))

    def test_one_newton_iteration_or_a_fixed_step_passes_no_poor_solve(self):
        for case in ("linear", "linear fixed", "fixed"):
            self.check("arkode", case, right=("spgmr+ilut",),
                       right_or_failed=("spgmr", "spgmr+jacobi", "spbcgs", "pcg"))


class DeclaredLinear(Case):
    def test_no_rough_jacobian_gets_an_untested_iteration(self):
        right = (*["klu"] * KLU, "dense", "own:jacobian=dq", "spgmr+ilut")
        for case in (("arkstep", "adaptive"), ("arkstep", "again"), ("arkstep", "fixed"),
                     ("mristep", "fixed")):
            plain = self.plain("linear", *case)
            truth = plain["value" if "fixed" in case else "exact"]
            for name in (*right, "band:bandwidth=0"):
                with self.subTest(case=case, name=name):
                    changed = self.named(name, "linear", *case)
                    if name in right or not changed["failed"]:
                        self.assertFalse(changed["failed"])
                        self.assertNear(changed["value"], truth, 1e-8)

    @unittest.skipUnless(DRIVERS, "no driver is built for this release")
    def test_the_command_guards_a_driver_that_says_so_after_it_has_attached(self):
        done = self.suntimer("run", "--solver", "band", "--", f"{DRIVERS}/linear_driver", "arkstep",
                             "adaptive")
        changed = json.loads(done.stdout)
        self.assertNear(changed["value"], changed["exact"], 1e-8)

    def test_the_programs_jacobian_keeps_its_single_iteration(self):
        case = ("linear", "arkstep", "fixed")
        self.assertEqual(self.named("band:bandwidth=2", *case)["iterations"],
                         self.plain(*case)["iterations"])


class Memory(Case):
    def test_a_choice_that_does_not_fit_is_refused_with_its_size(self):
        cells = 200 * 200
        least_bytes = {"dense": 8 * cells * cells, "band": 8 * cells * 400,
                       "spgmr+band": 8 * cells * 400, "spgmr:maxl=1000": 8 * cells * 1000}
        for name, least in least_bytes.items():
            with self.subTest(name=name):
                report = self.under(("--solver", name), "plate", 200, 200, status=2).stderr
                number, unit = re.search(r"not enough memory.* ([\d.]+) (.)B", report).groups()
                size = float(number) * {"M": 1e6, "G": 1e9}[unit]
                self.assertTrue(least < size < 4 * least, report)
                self.assertNotIn("singular", report)

    @unittest.skipUnless(KLU, "needs KLU")
    def test_the_factors_of_klu_count(self):
        report = self.under(("--solver", "klu"), "plate", 300, 150, status=2).stderr
        self.assertRegex(report, r"not enough memory.* \d+ MB")
        self.assertNotIn("singular", report)

    def test_a_choice_that_fits_is_not_refused(self):
        plain = self.plain("plate", 50, 400)
        for name in WITH_PATTERN:
            self.assertNear(self.named(name, "plate", 50, 400)["value"], plain["value"], 1e-3)
