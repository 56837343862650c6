"""Programs with several kinds of solver, against the exact solution."""

import math
import os
import unittest
from pathlib import Path

import changing
from changing import SPARSE, figures, program

DRIVERS = os.environ.get("TEST_DRIVERS")


def several():
    return program("several.c", packages=("cvode", "arkode", "kinsol"))


class Case(changing.Case):
    def solvers(self, case, name, executable=None):
        """The linear solver that each kind iterated with."""
        got = figures(self.named(name, executable or several(), case))
        self.assertEqual(got["flag"], 0, name)
        self.assertAlmostEqual(got["middle"], math.exp(-1), delta=1e-4, msg=name)
        self.run_file = self.load("run.json")
        return {one["method"].split()[0]: one["linear_solver"] for one in self.run_file["solvers"]
                if one["counters"].get("steps") or one["counters"].get("nonlinear_iterations")}


class Several(Case):
    def test_each_kind_is_changed(self):
        self.assertEqual(self.solvers("start", SPARSE), {"Newton": SPARSE, "BDF": SPARSE})
        self.assertNotIn("left_alone", self.run_file)

    def test_one_that_the_name_does_not_fit_is_left_alone(self):
        self.assertEqual(self.solvers("start", "spbcgs+user"), {"Newton": "dense", "BDF": "spbcgs"})
        cause = "KINSOL: the program has no preconditioner of its own"
        self.assertEqual(self.run_file["left_alone"], [cause])
        self.assertRegex(self.report, f"left alone +{cause}")

    def test_a_name_that_fits_none_is_refused(self):
        self.named("spgmr+user", several(), "multirate", status=2)
        self.assertIn("not applied to MRIStep: the program has no preconditioner", self.report)

    def test_mristep_and_its_inner_integrator(self):
        for name in (SPARSE, "band", "spgmr+ilut", "spgmr+band:bandwidth=1"):
            solver = name.partition("+")[0]
            self.assertEqual(self.solvers("multirate", name),
                             {"MRIStep": solver, "ARKStep": solver})
        self.assertEqual(self.solvers("explicit", SPARSE), {"MRIStep": SPARSE, "ARKStep": "none"})
        self.assertEqual(self.run_file["left_alone"], ["ARKStep: it has no linear solver"])


PatchedSeveral = changing.with_patched_probes(Several)


@unittest.skipUnless(DRIVERS, "no driver is built for this release")
class Driver(Case):
    def test_a_driver_attaches_to_mristep_and_its_inner_integrator(self):
        for name in (SPARSE, "spgmr+ilut"):
            solver = name.partition("+")[0]
            got = self.solvers("multirate", name, Path(DRIVERS) / "several_driver")
            self.assertEqual(got["ARKStep"], solver)
            if "SUNDIALS 6." not in self.report:
                self.assertEqual(got["MRIStep"], solver)
