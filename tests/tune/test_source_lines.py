"""The lines of C that tune prints compile with the release's own types, and lose no Jacobian."""

import os
import re

from models import JACOBIANS, WAVES, ModelCase
from support import BUILD, SOURCE

# By package: its header, and the types of the names in the lines.
DECLARED = {
    "cvode": ("cvodes/cvodes.h", "CVRhsFn rhs", "CVLs"),
    "ida": ("ida/ida.h", "IDAResFn residual", "IDALs"),
    "arkode": ("arkode/arkode_arkstep.h",
               "ARKRhsFn implicit_rhs, ARKRhsFn explicit_rhs, SUNMatrix M, ARKLsMassFn mass, "
               "ARKLsMassTimesSetupFn mass_setup, ARKLsMassTimesVecFn mass_times, "
               "void* mass_data, sunbooleantype time_dependent", "ARKLs")}
KINSOL = ("kinsol/kinsol.h", "KINSysFn function, N_Vector u_scale", "KINLs")
PROGRAM = """#include <{header}>
#include <sunmatrix/sunmatrix_sparse.h>
{includes}
typedef void KINLsJacTimesSetupFn(void); /* KINSOL has none */
int keep(void* {package}_mem, N_Vector y, {function}, {ls}JacFn jacobian,
         {ls}JacTimesSetupFn times_setup, {ls}JacTimesVecFn times, {ls}PrecSetupFn setup,
         {ls}PrecSolveFn solve, sunindextype upper, sunindextype lower, sunindextype nonzeros,
         SUNContext context, sunrealtype t0, sunrealtype rtol, sunrealtype atol,
         sunrealtype* sensitivity_atols, int parameter_count, sunrealtype tout) {{
{statements}
  return 0;
}}
"""


class SourceLines(ModelCase):
    def record(self, *command):
        self.launch("run", "-o", "run.json", "--", *command)

    def lines(self, package, winner, *its_run):
        text = self.execute(BUILD / "tests/tune/tune_source_lines", "run.json", winner,
                            *its_run).stdout
        lines = text.splitlines()[1:]
        header, function, ls = DECLARED.get(package, KINSOL)
        (self.folder / "keep.c").write_text(PROGRAM.format(
            header=header, package=package, function=function, ls=ls,
            includes="\n".join(line for line in lines if "#include" in line),
            statements="\n".join(line for line in lines if "#include" not in line)))
        self.execute(os.environ["TEST_CC"], "-fsyntax-only", "-Werror", "keep.c",
                     "-Wno-deprecated-declarations", "-I", SOURCE / "integrators/choice/include",
                     "-I", os.environ["TEST_SUNDIALS"] + "/include")
        return text

    def test_the_programs_jacobian_is_offered_unless_the_winner_drops_it(self):
        offers = {"dense": r"SetJacobian\w*\(choice, SUNMATRIX_DENSE",
                  "band": r"(?s)SetBandwidths.*SUNMATRIX_BAND",
                  "sparse": r"(?s)SetSparsity.*SUNMATRIX_SPARSE", "product": "SetJacTimes"}
        for package in (*DECLARED, "kinsol"):
            for form, offer in offers.items():
                with self.subTest(package=package, form=form):
                    self.record(JACOBIANS, package, form, "none")
                    self.assertRegex(self.lines(package, "spgmr+ilu"), offer)
                    self.assertNotIn("SetJac", self.lines(package, "klu:jacobian=dq"))

    def test_differences_are_no_jacobian_to_offer(self):
        for mode in ("outputs", "preconditioned"):
            self.record(WAVES, "cvode", mode, "4")
            self.assertNotIn("SetJac", self.lines("cvode", "klu"))

    def test_the_programs_preconditioner_is_offered(self):
        for package in DECLARED:
            with self.subTest(package):
                self.record(JACOBIANS, package, "product", "none")
                self.assertIn("SetPreconditioner", self.lines(package, "spbcgs+user"))

    def test_the_mass_matrix_is_offered_where_the_winner_replaced_its_solver(self):
        self.record(BUILD / "tests/tune/tune_mass", "dense")
        self.assertRegex(self.lines("arkode", "spgmr"), "(?s)SetMassMatrix.*integrator is freed")
        self.record(BUILD / "tests/tune/tune_mass", "product")
        self.assertIn("SetMassTimes", self.lines("arkode", "spgmr+ilu"))
        self.assertNotIn("SetMass", self.lines("arkode", "spbcgs"))

    def test_acceleration_is_set_before_kinsol_makes_room_for_it(self):
        self.record(JACOBIANS, "kinsol", "dense", "none")
        self.assertRegex(self.lines("kinsol", "own:m_aa=5"), "KINSetMAA.* before KINInit")
        self.assertRegex(self.lines("kinsol", "band:m_aa=5"), "PrepareKINSOL.* before KINInit")

    def test_another_method_brings_its_iteration_and_its_table(self):
        for package, winner, expected in [
                ("cvode", "own:method=adams:max_num_steps=100000",
                 r"(?s)CV_ADAMS.*FixedPoint.*Leave out the matrix"),
                ("arkode", "own:method=explicit:table=cash_karp_6_4_5:max_num_steps=100000",
                 r"(?s)Create\(explicit_rhs, NULL.*ARKODE_DIRK_NONE, ARKODE_CASH_KARP_6_4_5"),
                ("arkode", "own:table=ARKODE_ARK437L2SA_DIRK_7_3_4",
                 r"ARKODE_ARK437L2SA_DIRK_7_3_4, ARKODE_ERK_NONE")]:
            with self.subTest(winner):
                self.record(WAVES, package, "outputs", "4")
                self.launch("run", "--solver", winner, "-o", "its.json", WAVES, package, "outputs",
                            "4")
                self.assertRegex(self.lines(package, winner, "its.json"), expected)

    def test_arkodes_order_is_kept_out_of_a_drivers_name(self):
        self.record(WAVES, "arkode", "outputs", "4")
        for key in "order", "maxord":
            self.assertRegex(self.lines("arkode", f"klu:{key}=5"),
                             r'(?s)SetOrder\(arkode_mem, 5\).*"klu"\).*SetStopTime')
            self.assertEqual(self.lines("arkode", f"own:{key}=5").count("SetOrder"), 1)

    def test_arkodes_own_direct_solver_gets_new_factors_with_other_steps(self):
        self.record(JACOBIANS, "arkode", "dense", "none")
        self.assertIn("SetDeltaGammaMax", self.lines("arkode", "own:order=3"))
        self.assertNotIn("SetDeltaGammaMax", self.lines("arkode", "own:max_num_steps=9000"))

    def test_an_adjoint_run_is_told_its_interpolation(self):
        self.record(BUILD / "tests/accuracy/accuracy_flaws", "backward")
        self.assertRegex(self.lines("cvode", "band"), r"(?s)CVodeAdjInit Hermite.*SetMaxOrd")
        self.record(WAVES, "cvode", "outputs", "4")
        self.assertNotIn("Hermite", self.lines("cvode", "band"))

    def test_sensitivities_get_both_factors(self):
        self.record(WAVES, "cvode", "outputs", "4")
        self.assertRegex(self.lines("cvode", "own:tolerance=10:sensitivity_tolerance=30"),
                         r"(?s)CVodeSStolerances\(cvode_mem, 10 \*.*SensSStolerances\(\w+, 300 \*")

    def test_a_setting_has_the_releases_spelling(self):
        for package in DECLARED:
            with self.subTest(package):
                self.record(JACOBIANS, package, "dense", "none")
                text = self.lines(package, "own:jacobian=dq:maxord=2")
                declared = self.execute(os.environ["TEST_CC"], "-E", "keep.c", "-I",
                                        os.environ["TEST_SUNDIALS"] + "/include").stdout
                self.assertIn(re.search(r"Leave out (\w+)", text)[1] + "(", declared)
