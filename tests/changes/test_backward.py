"""A backward problem under a name, against a gradient from differences of forward runs."""

import os
import unittest
from pathlib import Path

import changing
from changing import SPARSE, figures

NAMES = (SPARSE, "band", "spgmr+ilut", "spgmr+band", "spbcgs+jacobi", "spgmr:maxl=20")
DRIVERS = os.environ.get("TEST_DRIVERS")


def program():
    return changing.program("backward.c", "-O1", packages=("cvodes", "idas", "arkode"))


class Case(changing.Case):
    truth = None

    def plain(self, *arguments):
        return figures(self.execute(program(), *arguments, **self.variables))

    def assertRight(self, run):
        if Case.truth is None:
            Case.truth = self.plain("cvode", "difference")["gradient"]
        self.assertAlmostEqual(run["gradient"] / Case.truth, 1, delta=1e-4)
        return run


class Backward(Case):
    def right(self, name, *arguments, **members):
        return self.assertRight(figures(self.named(name, program(), *arguments, **members)))

    def linear_solvers(self):
        return {solver["linear_solver"] for solver in self.load("run.json")["solvers"]}

    def test_both_passes_get_the_named_solver(self):
        for package, habit in (("cvode", "restart"), ("ida", "restart"),
                               ("ida", "initialConditions")):
            plain = self.assertRight(self.plain(package, habit))
            for name in NAMES:
                with self.subTest(package=package, habit=habit, name=name):
                    changed = self.right(name, package, habit)
                    self.assertEqual(self.linear_solvers(), {name.split("+")[0].split(":")[0]})
                    if name == SPARSE:
                        self.assertLess(changed["backward_calls"], 0.7 * plain["backward_calls"])

    def test_the_programs_callbacks_get_the_forward_state_and_their_data(self):
        imported = self.right(SPARSE + ":jacobian=user", "cvode", "jacobian")
        self.assertGreater(imported["jacobians"], 0)
        for package in ("cvode", "ida"):
            self.assertEqual(self.right(SPARSE, package, "jacobian")["jacobians"], 0)
            self.assertEqual(self.load("run.json")["unused_callbacks"], ["jacobian"])
        krylov = self.right("spbcgs+user", "cvode", "preconditioners")
        self.assertGreater(krylov["preconditioners"], 0)
        self.assertEqual(self.linear_solvers(), {"spbcgs"})

    def test_it_keeps_its_solver_where_only_the_forward_problem_can_have_the_name(self):
        for name in ("spbcgs+user", "own:maxl=30"):
            self.right(name, "cvode", "forwardPreconditioner")
            self.assertIn("dense", self.linear_solvers())
            self.assertRegex(self.report, "left alone +a backward problem: the program")
            self.assertIn("spbcgs+user", self.load("run.json")["labels"]["choices"])

    def test_a_first_step_and_a_saved_pattern_are_the_forward_problems(self):
        self.right("band:init_step=1e-6", "cvode", "plain")
        self.right("band", "cvode", "plain", options=("--save-pattern", "rod.mtx"))
        self.right("band:pattern=rod.mtx", "cvode", "plain")
        detections = self.load("run.json")["timers"]["PATTERN_DETECTION"]
        self.assertEqual(detections["calls"], 1)


PatchedBackward = changing.with_patched_probes(Backward)


@unittest.skipUnless(DRIVERS, "no driver is built for this release")
class Driver(Case):
    def driven(self, name, *arguments, status=0):
        return self.execute(Path(DRIVERS) / "backward_driver", *arguments, status=status,
                            SUNTIMER_SOLVER=name)

    def right(self, name, *arguments):
        return self.assertRight(figures(self.driven(name, *arguments)))

    def test_a_driver_attaches_to_a_backward_problem(self):
        for package, habit in (("cvode", "restart"), ("ida", "initialConditions")):
            for name in (*NAMES, "band:init_step=1e-6"):
                with self.subTest(package=package, name=name):
                    self.assertEqual(self.right(name, package, habit)["jacobians"], 0)
            for name in ("own", SPARSE + ":jacobian=user"):
                self.assertGreater(self.right(name, package, habit)["jacobians"], 0)
        self.assertGreater(self.right("spgmr+user", "cvode", "plain")["preconditioners"], 0)

    def test_a_forward_problems_function_is_refused(self):
        done = self.driven("band", "cvode", "forwardTypes", status=1)
        self.assertIn("use setters such as SUNTimerChoice_SetFunctionB", done.stderr)
