"""A release that has drifted from the rules keeps a feature, loses it by name, or is refused.

Each test turns a copy of 7.1.1's CVODE into such a release.
"""

import re

import upstream_changes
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

    def missing(self):
        return re.findall(r'(?m)^  "(.*)",', self.counters())

    def probes(self):
        """Every probe of a tree but for the name of its solver, and the counters."""
        text = "".join(path.read_text() for path in self.main.parent.glob("*.c"))
        text = re.sub(r"SUNTIMER_CALL(_IF|_FEVAL|)\(\w+, ", r"SUNTIMED\1(", text)
        return sorted(re.findall(r"SUNTIMED\(\w+|SUNTIME\w+|  X\(.*", text))

    def test_moved_blocks_renamed_locals_and_new_line_breaks_cost_nothing(self):
        self.apply(self.tree, "--strict")
        expected = self.probes()
        for change in (upstream_changes.move_blocks, upstream_changes.rename_locals,
                       upstream_changes.rewrap_lines):
            with self.subTest(change.__name__):
                self.tree = self.copy(packages=["cvode"], name=change.__name__)
                self.main = self.tree / "src/cvode/cvode.c"
                change(self.tree)
                self.apply(self.tree, "--strict")
                self.assertEqual(self.probes(), expected)

    def test_a_hook_whose_variable_is_gone_drops_its_feature(self):
        upstream_changes.rename_flag(self.tree)
        self.assertIn("cvHandleNFlag has no nflag", self.apply(self.tree).stderr)
        self.assertLessEqual({"timeline", "rejected"}, set(self.missing()))

    def test_an_unknown_callback_is_named_and_refused_only_if_strict(self):
        self.append("int cvNew(CVodeMem cv_mem) { return cv_mem->cv_novel(1); }")
        line = self.main.read_text().count("\n")
        self.assertLeftAlone(self.tree, "cv_novel", "--strict", options=["--strict"])
        done = self.apply(self.tree)
        self.assertIn("7.1.9 with a generated series", done.stdout)
        self.assertEqual(done.stderr, f"patches/apply: src/cvode/cvode.c:{line}: no rule fits the "
                         "call of cv_mem->cv_novel in cvNew; its time will show as the solver's "
                         "own\n")
        self.assertEqual(self.missing(), ["the time of cv_novel in cvNew"])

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
        self.assertIn("SUNTIMED_FEVAL(", text)
        self.assertIn("X(steps,", self.counters())

    def test_a_hook_that_is_gone_drops_its_feature(self):
        edit(self.main, "cv_mem->cv_linit(cv_mem)", "cvStartLinearSolver(cv_mem)")
        self.assertIn("CVODE goes without its counters", self.apply(self.tree).stderr)
        self.assertNotIn("  X(", self.counters())
        self.assertIn("counters", self.missing())

    def test_a_counter_that_is_gone_or_reset_elsewhere_is_dropped_alone(self):
        edit(self.tree / "src/cvode/cvode_ls_impl.h", "long int ncfl;", "")
        self.append("void cvNew(CVodeMem cv_mem) { cv_mem->cv_nsetups = 0; }")
        message = self.apply(self.tree).stderr
        for name in ("linear_convergence_failures", "linear_setups"):
            self.assertIn(f"goes without the counter {name}", message)
            self.assertNotIn(f"X({name},", self.counters())
            self.assertIn(f"the counter {name}", self.missing())
        self.assertIn("X(steps,", self.counters())

    def test_a_reset_inside_a_step_is_noticed(self):
        tree = self.copy(packages=["cvodes"], name="later")  # whose CVode may set counters
        edit(tree / "src/cvodes/cvodes.c", "    cvSet(cv_mem);", "cv_mem->cv_nsetups = 0;")
        self.assertIn("cvStep sets cv_nsetups", self.apply(tree).stderr)

    def test_arkodes_later_callbacks_are_timed(self):
        tree = self.copy(packages=["arkode"], name="later")
        names = ("PreStepFn", "PostStepFn", "PreRhsFn", "PostProcessStepFn", "PostProcessStageFn")
        with open(tree / "src/arkode/arkode.c", "a") as file:
            file.writelines(f"int ark{name}(ARKodeMem ark_mem) {{ return ark_mem->{name}(0); }}\n"
                            for name in names)
        self.apply(tree, "--strict")
        for name in names:
            self.assertIn(f"SUNTIMED(USER_HOOK, ark_mem->{name}(0))",
                          (tree / "src/arkode/arkode.c").read_text())

    def test_a_missing_entry_point_is_refused(self):
        edit(self.main, "int CVode(", "int CVodeEvolve(")
        self.assertLeftAlone(self.tree, "no longer fits cvode.rules", "no function CVode")

    def test_a_missing_member_of_the_configuration_is_refused(self):
        edit(self.tree / "src/cvode/cvode_impl.h", "cv_reltol;", "rtol;")
        self.assertLeftAlone(self.tree, "no longer fits", "cv_reltol")

    def test_a_changed_build_system_is_refused(self):
        (self.tree / "cmake/SundialsBuildOptionsPre.cmake").unlink()
        self.assertLeftAlone(self.tree, "lacks cmake/SundialsBuildOptionsPre.cmake")
