"""A release that has drifted from the rules loses a feature by name, or is refused.

Each test turns a copy of 7.1.1's CVODE into such a release.
"""

from trees import TreeCase, edit


class Drift(TreeCase):
    def setUp(self):
        super().setUp()
        self.tree = self.copy(packages=["cvode"])
        edit(self.tree / "CMakeLists.txt", 'VERSION_PATCH "1"', 'VERSION_PATCH "9"')
        self.main = self.tree / "src/cvode/cvode.c"

    def append(self, code):
        self.main.write_text(self.main.read_text() + code + "\n")

    def counters(self):
        return (self.tree / "src/cvode/cvode_timer.c").read_text()

    def test_an_unknown_callback_is_named_and_refused_only_if_strict(self):
        self.append("int cvNew(CVodeMem cv_mem) { return cv_mem->cv_novel(1); }")
        line = self.main.read_text().count("\n")
        self.assertLeftAlone(self.tree, "cv_novel", "--strict", options=["--strict"])
        done = self.apply(self.tree)
        self.assertIn("7.1.9 with a generated series", done.stdout)
        self.assertEqual(done.stderr, f"patches/apply: src/cvode/cvode.c:{line}: no rule fits the "
                         "call of cv_mem->cv_novel in cvNew; its time will show as the solver's "
                         "own\n")

    def test_a_known_callback_in_a_new_role_is_not_guessed(self):
        code = "int cvNewDQ(CVodeMem cv_mem) { return cv_mem->cv_f(0, 0, 0, 0); }"
        self.append(code)
        self.assertIn("cv_mem->cv_f in cvNewDQ", self.apply(self.tree).stderr)
        self.assertIn(code, self.main.read_text())

    def test_a_new_way_to_reject_a_step_drops_all_step_hooks(self):
        self.append("void cvNew(CVodeMem cv_mem) { cvRestore(cv_mem, 0); }")
        self.assertIn("CVODE goes without the timeline", self.apply(self.tree).stderr)
        text = self.main.read_text()
        self.assertNotRegex(text, "SUNTIMER_(ATTEMPT|REJECT|STEP|RESTART)")
        self.assertIn("SUNTIMED(FEVAL", text)
        self.assertIn("X(steps,", self.counters())

    def test_a_hook_that_is_gone_drops_its_feature(self):
        edit(self.main, "cv_mem->cv_linit(cv_mem)", "cvStartLinearSolver(cv_mem)")
        self.assertIn("CVODE goes without its counters", self.apply(self.tree).stderr)
        self.assertNotIn("  X(", self.counters())

    def test_a_counter_that_is_gone_or_reset_elsewhere_is_dropped_alone(self):
        edit(self.tree / "src/cvode/cvode_ls_impl.h", "long int ncfl;", "")
        self.append("void cvNew(CVodeMem cv_mem) { cv_mem->cv_nsetups = 0; }")
        message = self.apply(self.tree).stderr
        for name in ("linear_convergence_failures", "linear_setups"):
            self.assertIn(f"goes without the counter {name}", message)
            self.assertNotIn(f"X({name},", self.counters())
        self.assertIn("X(steps,", self.counters())

    def test_a_missing_entry_point_is_refused(self):
        edit(self.main, "int CVode(", "int CVodeEvolve(")
        self.assertLeftAlone(self.tree, "no longer fits cvode.rules", "no function CVode")

    def test_a_missing_member_of_the_configuration_is_refused(self):
        edit(self.tree / "src/cvode/cvode_impl.h", "cv_reltol;", "rtol;")
        self.assertLeftAlone(self.tree, "no longer fits", "cv_reltol")

    def test_a_changed_build_system_is_refused(self):
        (self.tree / "cmake/SundialsBuildOptionsPre.cmake").unlink()
        self.assertLeftAlone(self.tree, "lacks cmake/SundialsBuildOptionsPre.cmake")
