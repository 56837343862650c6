"""A mass matrix under a name, against a plain run with dense matrices and tight tolerances."""

import os
import unittest
from pathlib import Path

import changing
from changing import KLU, SPARSE, figures

KRYLOV = ("spgmr+ilut", "spgmr+ilu:side=left", "spgmr+band", "spbcgs+jacobi", "spgmr:maxl=30")
NAMES = (SPARSE, "band", "dense", *KRYLOV)
FORMS = ("dense", "band", "product", *("columns", "rows") * KLU)
DRIVERS = os.environ.get("TEST_DRIVERS")
TOLERANCE = 1e-5
MOST_TOLERANCES = 10  # the errors of the steps add up, to 8 in a plain run on SUNDIALS 7.5
SCALES = ("light", "heavy", "mixed")  # of both sides, so the solution is the same
OF_THE_MODEL = {"linear", "varies", "grows", "dependent", "restart"}


def program():
    return changing.program("mass.c", "-O2", packages=("arkode", "cvodes", "idas"))


class Case(changing.Case):
    truths = {}

    def assertRight(self, run, *habits):
        model = tuple(habit for habit in habits if habit in OF_THE_MODEL)
        if model not in self.truths:
            self.truths[model] = figures(self.execute(program(), "dense", "tight", *model))["state"]
        error = max(abs(value - true) / (1 + abs(true))
                    for value, true in zip(run["state"], self.truths[model]))
        self.assertLess(error / TOLERANCE, MOST_TOLERANCES)
        return run

    def each(self, names, form, *habits):
        for name in names:
            with self.subTest(name=name, form=form, habits=habits):
                self.right(name, form, *habits)


class Unchanged(Case):
    def right(self, name, form, *habits):
        return self.assertRight(figures(self.named(name, program(), form, *habits)), *habits)


class Interpolation(Unchanged):
    """From degree 4 on, ARKODE's mixes up the mass matrices of two times."""

    def test_a_higher_order_keeps_the_outputs_right(self):
        self.right("own:order=5", "product", "varies", "explicit")

    def test_a_higher_order_keeps_each_stages_own_mass(self):
        self.each(("own:order=5", f"{SPARSE}:order=5"), "dense", "varies", "predicts")

    def test_such_a_predictor_is_refused(self):
        self.named("own:predictor_method=1", program(), "dense", "varies", "fifth", status=2)
        self.assertIn("does not apply to a mass matrix that varies", self.report)
        self.right("own:predictor_method=2", "dense", "varies", "fifth")
        self.right("own:predictor_method=1", "dense", "fifth")


class Reports(Unchanged):
    def test_the_run_counts_the_work_of_the_new_mass_solver(self):
        for name in (SPARSE, "spgmr+ilut"):
            with self.subTest(name=name):
                printed = self.right(name, "dense")
                self.assertEqual((printed["mass_calls"], printed["gets_its_matrix"]), (1, 1))
                run = self.load("run.json")
                self.assertEqual(run["solvers"][0]["linear_solver"], name.split("+")[0])
                self.assertEqual(run["timers"]["MASS_SOLVE"]["calls"], printed["mass_solves"])
                self.assertIn("spgmr+ilu", run["labels"]["choices"].split())


PatchedReports = changing.with_patched_probes(Reports)


class Mass(Unchanged):
    def test_each_form_under_each_name(self):
        for form in FORMS:
            self.each(NAMES, form, "varies")
            self.each((SPARSE + ":jacobian=dq", "spgmr+ilut"), form)

    def test_the_units_of_the_equations_do_not_matter(self):
        for scale in SCALES:
            self.each((SPARSE, *KRYLOV), "dense", scale, "epsLin")
            self.each(("spgmr+ilu", "spgmr:maxl=30:eps_lin=0.04"), "band", scale, "linear")
            self.each((SPARSE, "spgmr+ilu"), "product", scale)

    def test_masses_that_are_nearly_dependent(self):
        self.each((SPARSE, "spgmr+ilut", "spgmr+ilu", "spgmr:maxl=36"), "dense", "dependent")

    def test_a_pattern_that_grows(self):
        for form in ("dense", "product"):
            self.each((SPARSE, "band", "spgmr+ilut"), form, "grows")

    def test_the_sum_gives_newtons_method_the_steps_of_a_dense_solver(self):
        steps = figures(self.execute(program(), "dense", "linear"))["steps"]
        for name in (SPARSE, "band"):
            self.assertAlmostEqual(self.right(name, "dense", "linear")["steps"], steps, delta=1)

    def test_other_methods_and_narrow_bands_keep_the_whole_mass_matrix(self):
        for form in ("dense", "product"):
            self.each(("own:iteration=fixedpoint", "own:method=explicit", "band:mu=1:ml=1"),
                      form, "varies")

    def test_the_change_follows_the_program(self):
        names = (SPARSE, "spgmr+ilut")
        for habit in ("plain", "newSolver", "newMassSolver", "newMassFunction"):
            self.each(names, "dense", "restart", habit)
        self.each((*names, "spgmr:maxl=36"), "product", "restart", "newSolver")
        self.each(names, "dense", "newJacobian")
        if KLU:
            self.each(("band:jacobian=user", "spgmr+ilu"), "columns", "newJacobian")

    def test_a_krylov_solver_of_the_programs_stays_unless_entries_are_needed(self):
        self.right("spfgmr:maxl=30", "product")
        self.assertIn("MASS_PRE_SOLVE", self.load("run.json")["timers"])
        self.right("spgmr+ilu", "product")
        self.assertEqual(self.load("run.json")["unused_callbacks"], ["mass_preconditioner"])

    def test_refusals_name_their_cause(self):
        self.named(SPARSE, program(), "wrapped", status=2)
        self.assertIn("or from products that come with no matrix; possible here: own\n",
                      self.report)
        self.named(SPARSE, program(), "product", "heavier", status=2)
        self.assertIn("as when one that is declared constant changes; possible here: own, spgmr+",
                      self.report)


@unittest.skipUnless(DRIVERS, "no driver is built for this release")
class Driver(Case):
    def right(self, name, form, *habits):
        done = self.execute(Path(DRIVERS) / "mass_driver", form, *habits, SUNTIMER_SOLVER=name)
        return self.assertRight(figures(done), *habits)

    def test_a_predictor_that_mixes_up_two_times_is_refused(self):
        done = self.execute(Path(DRIVERS) / "mass_driver", "dense", "varies", "fifth", status=1,
                            SUNTIMER_SOLVER="own:predictor_method=1")
        self.assertIn("does not apply to a mass matrix that varies", done.stderr)
        self.right("own:predictor_method=2", "dense", "varies", "fifth")

    def test_a_driver_offers_its_mass_matrix(self):
        for form in ("rows", "product"):
            self.each(("own", *NAMES), form, "varies")
        self.each(KRYLOV, "band", "light", "epsLin", "restart")
