"""The instrumented libraries behave as the pristine ones, in all that a program can observe."""

from programs import BUILD, ProgramTest, run, run_pristine


class Pristine(ProgramTest):
    def test_solutions_errors_errno_and_flags_are_the_same(self):
        for package in ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol"):
            with self.subTest(package):
                program = BUILD / f"solvers_transcript_{package}"
                unwritten = self.folder / "pristine.json"
                pristine = run_pristine(program, SUNTIMER_OUTPUT=unwritten)
                self.assert_unrecorded(unwritten)
                self.assertEqual(pristine.returncode, 0, pristine.stderr)
                self.assertIn("ERROR", pristine.stderr)

                # Unasked, the library prints nothing and leaves no file.
                files = list(self.folder.iterdir())
                self.assert_same_output(run(program, cwd=self.folder), pristine)
                self.assertEqual(list(self.folder.iterdir()), files)

                writing = run(program, SUNTIMER_OUTPUT=self.output, SUNTIMER_INTERVAL=0.01)
                self.assert_same_output(writing, pristine)
                packages = {solver["package"] for solver in self.load(self.output)["solvers"]}
                self.assertEqual(packages, {package.upper()})
