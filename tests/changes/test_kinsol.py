"""KINSOL under a name, against a root that is known."""

import os
from pathlib import Path

import changing
from changing import SPARSE, figures, program

PATTERNS = (SPARSE, "band", "spgmr+band", "spgmr+ilu", "spfgmr+ilut")
DRIVERS = os.environ.get("TEST_DRIVERS")


def systems():
    return program("systems.c", packages=("kinsol",))


class Kinsol(changing.Case):
    def plain(self, case):
        return figures(self.execute(systems(), case, **self.variables))

    def solved(self, case, name, within=1e-7):
        got = figures(self.named(name, systems(), case))
        self.assertEqual(got["flag"], 0, (case, name))
        self.assertLess(got["error"], within, (case, name))
        return got

    def refused(self, case, name, cause):
        self.named(name, systems(), case, status=2)
        self.assertIn(cause, self.report)

    def test_each_solver_finds_the_root(self):
        for name in (*PATTERNS, "spgmr", "pcg", "spbcgs+jacobi", "sptfqmr+ilu"):
            self.solved("newton", name)
            solver, = self.load("run.json")["solvers"]
            self.assertEqual(solver["linear_solver"], name.partition("+")[0])
        for name in (*PATTERNS, "dense"):
            self.assertEqual(self.solved("lineSearch", name)["preconditionings"], 0)

    def test_a_pattern_saves_evaluations(self):
        got = self.solved("newton", SPARSE)
        self.assertLess(got["evaluations"], self.plain("newton")["evaluations"] / 2)
        self.assertEqual(self.load("run.json")["solvers"][0]["pattern"]["nonzeros"], 3 * 120 - 2)

    def test_the_programs_own_set_up_gives_its_own_result(self):
        for case, name in (("newton", "dense"), ("lineSearch", "spgmr+user"), ("picard", "band")):
            self.assertEqual(self.solved(case, name), self.plain(case))

    def test_the_programs_callbacks_serve_another_krylov_solver(self):
        got = self.solved("lineSearch", "spbcgs+user")
        self.assertGreater(got["preconditionings"], 0)
        # KINSetJacTimesVecSysFn always fails in SUNDIALS 6.4.
        self.assertEqual(got["products"] > 0, self.plain("lineSearch")["products"] > 0)
        self.assertGreater(self.solved("blockPreconditioner", "spfgmr+user")["preconditionings"], 0)
        self.assertEqual(self.solved("blockPreconditioner", SPARSE)["preconditionings"], 0)

    def test_differences_follow_the_scale_and_the_functions_error(self):
        for case in ("smallUnit", "largeUnit", "noisy"):
            got = self.solved(case, SPARSE + ":max_setup_calls=1", within=1e-5)
            self.assertLessEqual(got["iterations"], 6, case)

    def test_differences_keep_to_the_constraints(self):
        self.assertEqual(self.solved("constrained", SPARSE)["violations"], 0)

    def test_equations_may_come_in_any_order(self):
        for name in (SPARSE, "spgmr+ilu", "spgmr+ilut"):
            self.solved("noDiagonal", name)
            self.solved("newFunction", name)

    def test_a_stalled_krylov_solver_fails(self):
        for name in ("spgmr:maxl=1", "spgmr:maxl=2", "spbcgs:maxl=1"):
            got = figures(self.named(name, systems(), "noDiagonal"))
            self.assertTrue(got["flag"] < 0 or got["error"] < 1e-7, (name, got))

    def test_only_a_new_solver_gets_the_setup_that_the_program_skips(self):
        for name in (SPARSE, "dense", "spgmr+ilu"):
            self.assertEqual(self.solved("noFirstSetup", name)["jacobians"], 0)

    def test_a_solver_is_set_up_if_no_earlier_solve_needed_it(self):
        for name in "dense", "own:max_setup_calls=5":
            self.solved("setupIsMissed", name)

    def test_a_name_keeps_factors_for_as_long_as_the_function_stays(self):
        for name in ("own", SPARSE):
            self.assertEqual(self.solved("continuation", name)["jacobians"], 1)
            self.assertEqual(self.solved("continuation", name + ":no_init_setup=1")["jacobians"], 0)
            self.solved("newFunction", name + ":no_init_setup=1")
        self.refused("blockPreconditioner", "own:no_init_setup=1", "only the program knows")

    def test_settings(self):
        modified = self.solved("newton", "own")
        exact = self.solved("newton", "own:max_setup_calls=1")
        self.assertEqual(exact["jacobians"], exact["iterations"])
        self.assertLess(exact["iterations"], modified["iterations"])
        got = figures(self.named("own:num_max_iters=2", systems(), "newton"))
        self.assertEqual((got["flag"], got["iterations"]), (-6, 2))

    def test_picard_keeps_the_programs_linear_part(self):
        got = self.solved("picard", SPARSE + ":ordering=natural" * (SPARSE == "klu"))
        self.assertEqual(got["iterations"], self.plain("picard")["iterations"])
        self.assertGreater(self.solved("picardProduct", "spgmr+ilu")["products"], 0)
        self.refused("picard", "spgmr", "no J*v, which Picard's iteration needs")
        self.refused("picardProduct", SPARSE, "no Jacobian, which Picard's iteration needs")
        self.refused("picard", "own:jacobian=dq", "Picard's iteration needs")

    def test_anderson_acceleration(self):
        for case in ("fixedPoint", "picard", "oneUnknown"):
            got = self.solved(case, "own:m_aa=5")
            self.assertLess(got["iterations"], 0.7 * self.plain(case)["iterations"], case)

    def test_a_breakdown_is_no_success(self):
        self.assertEqual(self.solved("equalResiduals", "own:m_aa=0")["error"], 0)
        got = figures(self.named("own:m_aa=1", systems(), "equalResiduals"))
        self.assertTrue(got["flag"] < 0 or got["error"] == 0, got)

    def test_a_breakdown_under_other_tolerances_is_no_success(self):
        got = figures(self.named("own:tolerance=0.01", systems(), "acceleratedRamp"))
        self.assertTrue(got["flag"] < 0 or got["error"] == 0, got)
        self.assertEqual(figures(self.named("own", systems(), "acceleratedRamp")),
                         self.plain("acceleratedRamp"))

    def test_a_step_out_of_the_functions_domain_is_no_success(self):
        has_driver = DRIVERS and self.probes == "patched"
        for solver in systems(), *([Path(DRIVERS) / "systems_driver"] if has_driver else []):
            self.assertLess(figures(self.named("own", solver, "narrowDomain"))["error"], 1e-7)
            got = figures(self.named("dense:jacobian=dq", solver, "narrowDomain"))
            self.assertLess(got["flag"], 0, solver)

    def test_refusals(self):
        self.refused("fixedPoint", SPARSE, "not applied to KINSOL: it has no linear solver")
        self.refused("newton", "spgmr+ilu:side=left", "KINSOL preconditions on the right only")
        self.refused("newton", "spgmr+user", "the program has no preconditioner")


PatchedKinsol = changing.with_patched_probes(Kinsol)


class Verdict(changing.Case):
    def test_another_root_is_another_answer(self):
        other = "own:jacobian=dq"
        got = figures(self.named(other, systems(), "manyRoots"))
        self.assertEqual(got["flag"], 0)
        self.assertAlmostEqual(got["error"], 3.14159, 4)
        same = "own:eta_form=2"
        text = self.suntimer("sweep", "--in-place", "--solver", f"{same},{other}", "--repeat", 1,
                             "--warmup", 0, "-o", "runs", "--", systems(), "manyRoots").stdout
        self.assertEqual([self.load(f"runs/{name}/001.json")["values"]["accurate"]
                          for name in (same, other)], [1, 0])
        self.assertIn("cannot win: its error in KINSOL's solution", " ".join(text.split()))

    def test_tune_tries_acceleration_and_no_linear_solver_on_a_fixed_point(self):
        self.suntimer("tune", "--in-place", "-o", "runs", "--", systems(), "fixedPoint")
        self.assertEqual(self.load("runs/own:m_aa=5/001.json")["values"]["accurate"], 1)
        tried = [path.name for path in (self.folder / "runs").iterdir() if path.is_dir()]
        self.assertEqual([name for name in tried if not name.startswith("own")], [])
