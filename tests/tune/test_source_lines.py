"""The lines of C that tune prints compile with the release's own types, and lose no Jacobian."""

import os
import re

from models import JACOBIANS, WAVES, ModelCase
from support import BUILD, SOURCE

# By package: its header, and the types of the names in the lines.
DECLARED = {
    "cvode": ("cvode/cvode.h", "CVRhsFn rhs", "CVLs"),
    "ida": ("ida/ida.h", "IDAResFn residual", "IDALs"),
    "arkode": ("arkode/arkode_arkstep.h", "ARKRhsFn implicit_rhs", "ARKLs")}
PROGRAM = """#include <{header}>
#include <sunmatrix/sunmatrix_sparse.h>
{includes}
int keep(void* {package}_mem, N_Vector y, {function}, {ls}JacFn jacobian,
         {ls}JacTimesSetupFn times_setup, {ls}JacTimesVecFn times, {ls}PrecSetupFn setup,
         {ls}PrecSolveFn solve, sunindextype upper, sunindextype lower, sunindextype nonzeros) {{
{statements}
  return 0;
}}
"""


class SourceLines(ModelCase):
    def record(self, *command):
        self.launch("run", "-o", "run.json", "--", *command)

    def lines(self, package, winner):
        text = self.execute(BUILD / "tests/tune/tune_source_lines", "run.json", winner).stdout
        lines = text.splitlines()[1:]
        header, function, ls = DECLARED[package]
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
        for package in DECLARED:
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

    def test_a_setting_has_the_releases_spelling(self):
        for package in DECLARED:
            with self.subTest(package):
                self.record(JACOBIANS, package, "dense", "none")
                text = self.lines(package, "own:jacobian=dq:maxord=2")
                declared = self.execute(os.environ["TEST_CC"], "-E", "keep.c", "-I",
                                        os.environ["TEST_SUNDIALS"] + "/include").stdout
                self.assertIn(re.search(r"Leave out (\w+)", text)[1] + "(", declared)
