"""Programs on which a fast solver is wrong in a way that is easy to miss."""

import json
import os
import re
import shlex

from support import Case


class Verdicts(Case):
    def tune(self, name, *options):
        """Asserts that the recommended run, and each that passed the check, prints what the plain
        run does. Returns tune's text."""
        program = f"{os.environ['TEST_PROGRAMS']}/accuracy_{name}"
        plain = self.execute(program).stdout
        text = self.suntimer("tune", "--budget", 120, "-o", "runs", *options, "--", program).stdout
        for command in re.findall(r"^ +suntimer (run .*)", text, re.MULTILINE):
            self.assertSameResults(self.suntimer(*shlex.split(command)).stdout, plain)
        self.accurate = set()
        for path in self.folder.glob("runs/*/001.json"):
            if self.load(path).get("values", {}).get("accurate"):
                self.accurate.add(path.parent.name)
                self.assertSameResults((path.parent / "stdout.log").read_text(), plain)
        return " ".join(text.split())

    def assertSameResults(self, found, expected):
        """But for the last of their four digits."""
        results = json.loads(found.splitlines()[-1])  # after any warnings of SUNDIALS
        for key, value in json.loads(expected).items():
            self.assertAlmostEqual(results[key] / value, 1, delta=2e-3, msg=key)

    def assertJudged(self, name):
        self.tune(name)
        self.assertGreater(self.accurate, {"own"})

    def test_a_sensitivity_of_a_state_at_rest(self):
        self.assertJudged("sensitivity_at_rest")

    def test_the_time_of_a_root(self):
        self.assertJudged("root_time")

    def test_one_vital_component(self):
        self.assertJudged("one_vital_component")

    def test_a_late_solve(self):
        self.assertJudged("late_solve")

    def test_a_random_start_leaves_no_recommendation(self):
        text = self.tune("random_start")
        self.assertNotIn("run --solver", text)
        self.assertRegex(text, "its runs do not repeat; --result can")

    def test_with_a_random_start_a_printed_result_can_decide(self):
        self.tune("random_start", "--result", r'"left":(.*)\}')
        self.assertGreater(self.accurate, {"own"})

    def test_a_side_effect_in_a_preconditioner_does_not_discredit_own(self):
        text = self.tune("setup_updates_coefficient")
        self.assertRegex(text, "klu gives another answer .* side effects")
        self.assertNotRegex(text, "less accurate|too inaccurate|run --solver")
