"""solution_error against the true error of a model whose solution is known."""

import os

from models import WAVES, ModelCase

PACKAGES = ["cvode", "ida", "arkode"]


class Accuracy(ModelCase):
    def assertTrueErrors(self, package, habit, *more, low=0.85, high=1.15):
        self.sweep("--tolerances", "1,100", "--", WAVES, package, habit, *more)
        for name in ["tolerance=1", "tolerance=100"]:
            ratio = self.error_of(name) / float(self.printed_by(name))
            self.assertTrue(low < ratio < high, f"{name}: {ratio} of the true error")
        self.assertGreater(self.error_of("tolerance=100"), 5 * self.error_of("tolerance=1"))

    def test_is_the_true_error_with_each_kind_of_tolerance(self):
        for package in PACKAGES:
            for habit in ["outputs", "vector", "function"]:
                with self.subTest(package=package, habit=habit):
                    # On a stiff problem ARKODE's reference gains less than the factor.
                    self.assertTrueErrors(package, habit, high=3 if package == "arkode" else 1.15)

    def test_a_program_that_takes_one_step_a_call_is_interpolated(self):
        for package in ["cvode", "ida"]:
            with self.subTest(package):
                self.assertTrueErrors(package, "steps", low=0.5, high=1.5)
        # Its interpolant is less accurate than its steps.
        self.sweep("--tolerances", "1,100", "--", WAVES, "arkode", "steps")
        self.assertGreater(self.error_of("tolerance=100"), 3 * self.error_of("tolerance=1"))

    def test_solves_that_go_on_from_each_other(self):
        self.assertTrueErrors("cvode", "restarts", low=0.7)

    def test_a_long_state(self):
        self.assertTrueErrors("cvode", "banded", "5000")

    def test_solves_in_any_order_and_at_roots_find_their_counterparts(self):
        for habit in ["pool", "threads", "twins", "roots"]:
            with self.subTest(habit):
                self.sweep("--tolerances", "1,100", "--", WAVES, "cvode", habit)
                self.assertTrue(0.01 < self.error_of("tolerance=1") < 30)
                self.assertGreater(self.error_of("tolerance=100"), 5 * self.error_of("tolerance=1"))

    def test_storing_changes_no_result(self):
        (self.folder / "states").mkdir()
        for package in PACKAGES:
            for habit in ["restarts", "steps"]:
                plain = self.execute(WAVES, package, habit).stdout
                done = self.launch("run", "--", WAVES, package, habit,
                                   SUNTIMER_SOLUTION_DIR=self.folder / "states")
                self.assertEqual(done.stdout, plain)
                files = list((self.folder / "states").iterdir())
                self.assertEqual(len(files), 1)
                files[0].unlink()

    def test_fast_and_wrong_is_listed_with_its_error_and_does_not_win(self):
        wrong = "spgmr+user:side=left"
        for solvers in [f"dense,{wrong}", f"{wrong},dense"]:
            text = self.sweep("--solver", solvers, "--by", "solver", "--repeat", "4", "--",
                              WAVES, "cvode", "preconditioned", "100").stdout
            steps = {name: self.run_of(name)["solvers"][0]["counters"]["steps"]
                     for name in ["dense", wrong]}
            self.assertLess(steps[wrong], steps["dense"] / 2)
            truth = float(self.printed_by(wrong))
            self.assertGreater(truth, 1e4)
            self.assertGreater(self.error_of(wrong), truth / 2)
            self.assertEqual(self.comparison()["fastest"], "dense")
            self.assertRegex(text, r"side=left cannot win: its error in the state is \d{5,}")

    def test_a_sensitive_problem_is_not_judged(self):
        done = self.sweep("--solver", "own,spgmr", "--", WAVES, "cvode", "chaos", "3")
        self.assertIn("could not be judged: even the program's own solver is far", done.stderr)
        for name in ["own", "spgmr"]:
            self.assertEqual(self.run_of(name)["values"]["accuracy_judged"], 0)

    def test_each_problem_has_its_own_reference(self):
        self.sweep("--solver", "own,band", "--tolerances", "1", "-L", "n", "4,7", "--",
                   WAVES, "cvode", "outputs", "{n}")
        names = os.listdir(self.folder / self.runs)
        self.assertEqual(len(names), 4)
        for name in names:
            self.assertRegex(name, r"^\w+,n=\d,tolerance=1$")
            truth = float(self.printed_by(name))
            self.assertAlmostEqual(self.error_of(name) / truth, 1, delta=0.15)

    def test_a_reference_that_fails_is_tried_with_a_milder_factor_and_then_given_up(self):
        script = 'echo "$SUNTIMER_TOLERANCE_FACTOR" >> factors; "$0" cvode outputs; test {}'
        self.sweep("--solver", "own", "--in-place", "--", "sh", "-c",
                   script.format('"$SUNTIMER_TOLERANCE_FACTOR" != 0.01'), WAVES)
        self.assertEqual((self.folder / "factors").read_text(), "\n0.01\n0.1\n\n")
        self.assertGreater(self.error_of("own"), 0)
        self.sweep("--solver", "own", "--", "sh", "-c",
                   '[ "$SUNTIMER_TOLERANCE_FACTOR" != 0.01 ] || kill -SEGV $$; "$0" cvode outputs',
                   WAVES)
        self.assertGreater(self.error_of("own"), 0)
        done = self.sweep("--solver", "own", "--", "sh", "-c",
                          script.format('-z "$SUNTIMER_TOLERANCE_FACTOR"'), WAVES)
        self.assertIn("could not be judged: the reference run failed: exit status 1", done.stderr)
        self.assertEqual(self.run_of("own")["values"], {"accuracy_judged": 0})

    def test_no_reference_makes_no_further_run(self):
        self.sweep("--solver", "own", "--no-reference", "--in-place", "--", "sh", "-c",
                   'echo >> count; "$0" cvode outputs', WAVES)
        self.assertEqual((self.folder / "count").read_text(), "\n")
        self.assertFalse(self.run_of("own").get("values"))

    def test_the_error_can_be_required(self):
        text = self.sweep("--tolerances", "1,100", "--require", "solution_error<30", "--",
                          WAVES, "cvode", "pool", status=1).stdout
        self.assertIn("Failed: tolerance=100: missed solution_error<30", text)
        self.assertNotIn("Failed: tolerance=1:", text)

    def test_what_cannot_be_applied_fails_alone(self):
        text = self.sweep("--solver", "spgmr+user,dense", "--", WAVES, "cvode", "outputs",
                          status=1).stdout
        self.assertRegex(text, r"Failed: spgmr\+user: .*preconditioner")
        self.assertGreater(self.error_of("dense"), 0)

    def test_a_bad_factor_is_refused(self):
        done = self.launch("run", "--", WAVES, "cvode", "outputs", status=2,
                           SUNTIMER_TOLERANCE_FACTOR="0,1")
        self.assertIn("takes a positive number, not '0,1'", done.stderr)
