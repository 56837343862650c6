"""Tune's rescues and cures, and its first part of a long run. Each gain is far beyond any noise."""

import os
import re
import shlex

from models import WAVES, ModelCase
from support import BUILD

AILMENTS = BUILD / "examples" / "ailments"
LONG_RUNS = os.environ["TEST_LONG_RUNS"]
MISFITS = BUILD / "tests" / "tune" / "tune_misfits"


class SearchCase(ModelCase):
    runs = "runs"

    def tune(self, *arguments, status=0):
        """The text, whose verdict `compare` must repeat."""
        text = self.launch("tune", "-o", self.runs, *arguments, status=status).stdout
        self.suntimer("compare", self.runs, "-o", "comparison.json", status=None)
        self.verdict = self.load("comparison.json")
        self.assertIn("\n".join(self.verdict["verdict"]) + "\n", text)
        self.assertEqual("suntimer run --solver" in text, self.verdict["recommended"] is not None)
        return text

    def follow(self):
        """What the program prints under the recommended command."""
        return self.suntimer(*shlex.split(self.verdict["command"])[1:]).stdout

    def steps_of(self, text):
        self.assertRegex(text, "^flag 0,")
        return int(re.search(r"steps (\d+)", text)[1])


class Rescue(SearchCase):
    def test_a_smallest_step_that_is_too_large(self):
        text = self.tune("--", AILMENTS / "min_step")
        self.assertIn("own:min_step=0 rescues the program, which fails as it is", text)
        self.assertIn("CVodeSetMinStep(cvode_mem, 0);", text)
        self.assertIn("flag -3", self.printed_by("own"))
        self.assertGreater(self.steps_of(self.follow()), 100)

    def test_too_few_steps(self):
        text = self.tune("--", AILMENTS / "step_budget")
        self.assertRegex(text, r"own:max_num_steps=\d+ rescues the program")
        self.assertGreater(self.steps_of(self.follow()), 1000)

    def test_noisy_sensitivities_get_looser_tolerances_of_their_own(self):
        text = self.tune("--accuracy", "1e-4", "--", AILMENTS / "sensitivity_noise")
        self.assertRegex(text, r"own:sensitivity_tolerance=\S+ rescues the program")
        self.assertLess(self.steps_of(self.follow()), 2000)

    def test_no_setting_helps_a_model_that_makes_nan(self):
        text = self.tune("--", AILMENTS / "nan_rhs", status=1)
        self.assertRegex(text, r"No setting helps.*\nValues that are not finite\. .*y\[5\]")
        self.assertIsNone(self.verdict["recommended"])

    def test_a_quieter_failure_is_no_rescue(self):
        text = self.tune("--", LONG_RUNS, "gives_way", status=1)
        self.assertIn("it ends without an error, but before the place where own had", text)
        self.assertIn("No rescue", text)

    def test_an_answer_that_tighter_tolerances_do_not_confirm_is_no_rescue(self):
        text = self.tune("--", LONG_RUNS, "wavers", status=1)
        self.assertIn("succeeds, but is not confirmed", text)
        self.assertIn("No rescue", text)

    def test_a_crawl_gets_its_cure(self):
        text = self.tune("--budget", "8", "--", LONG_RUNS, "crawls")
        self.assertIn("own:max_step=0 rescues the program, which does not end", text)
        self.assertLess(float(self.follow().split()[1]), 1e-3)


class Gains(SearchCase):
    def test_a_stiff_problem_gets_bdf(self):
        text = self.tune("--", MISFITS, "stiff_adams")
        self.assertIn(":method=bdf", self.verdict["recommended"])
        self.assertIn("CVodeCreate(CV_BDF", text)
        self.assertNotRegex(text, r"tolerance=[1-9]")
        tuned = float(self.execute(MISFITS, "stiff_adams", "--tuned").stdout)
        self.assertAlmostEqual(float(self.follow()) / tuned, 1, delta=1e-4)

    def test_a_findings_cure_comes_first(self):
        text = self.tune("--", AILMENTS / "loose_newton")
        self.assertRegex(text, r"\nown +\d.*\nown:nonlin_conv_coef=")
        self.assertLess(self.steps_of(self.follow()), self.steps_of(self.printed_by("own")) / 5)

    def test_an_accepted_error_loosens_the_tolerances_and_no_further(self):
        """The program prints its true error, in its tolerances of 1e-5."""
        text = self.tune("--accuracy", "1e-3", "--", WAVES, "cvode", "outputs")
        names = re.findall(r"(?m)^(own:tolerance=\S+) +[\d.]+ \ws +\S+( +cannot win)?", text)
        passed = [float(self.printed_by(name)) for name, fails in names if not fails]
        self.assertRegex(text, r"cannot win: its relative error .* the limit is 0.001")
        self.assertTrue(20 < max(passed) < 200, passed)


class FirstPart(SearchCase):
    def test_each_run_ends_at_the_same_place(self):
        """Only two names get to solve, and the script fails after the part has ended."""
        for habit in "one_call", "outputs", "steps", "solves":
            with self.subTest(habit):
                self.runs = habit
                script = 'case $SUNTIMER_SOLVER in own | klu) "$0" "$1";; esac; exit 3'
                text = self.tune("--first", "0.05", "--", "sh", "-c", script, LONG_RUNS, habit)
                end = float(re.search(r"Only the first part .* up to t = ([\d.e+-]*\d)", text)[1])
                for name in "own", "klu":
                    run = self.run_of(name)
                    self.assertEqual(run["values"]["accurate"], 1)
                    reached = run["solvers"][0]["timeline"][-1]["t_end"]
                    self.assertAlmostEqual(reached, 1 if habit == "solves" else end, delta=1)

    def test_a_program_that_ends_sooner_is_judged_whole(self):
        self.assertNotIn("first part", self.tune("--first", "50", "--", AILMENTS / "min_step"))

    def test_a_part_does_not_end_where_the_program_fails(self):
        script = '"$0"; test "$SUNTIMER_SOLVER" != own || sleep 1'
        text = self.tune("--first", "0.3", "--", "sh", "-c", script, AILMENTS / "min_step")
        self.assertIn("own:min_step=0 rescues the program", text)
        self.assertNotIn("first part", text)

    def test_says_what_stands_in_the_way(self):
        self.assertRefused(["tune", "--first", "soon", "true"], "--first", "soon")
        self.assertRefused(["tune", "--first", "10", "--budget", "20", "true"], "5 times --first")
        self.assertRefused(["tune", "--first", "2", "sh", "-c", '"$0" steps & "$0" steps',
                            LONG_RUNS], "several threads or processes")
