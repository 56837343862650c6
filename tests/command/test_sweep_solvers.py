"""Sweeps over a real CVODE driver."""

import os

from runs import CompareCase

HEAT = os.environ["TEST_HEAT"]


class Solvers(CompareCase):
    def test_invalid_failing_and_inaccurate_configurations_cannot_win(self):
        text = self.suntimer("sweep", "--solver", "dense,spgmr+user", "-L", "mode",
                             "failing,stopping,inaccurate,good", "--require", "error <= 2e-3",
                             "--repeat", "2", "-o", "runs", "--", HEAT, "{mode}", status=1).stdout
        causes = self.failures(*(self.folder / "runs").iterdir())
        self.assertEqual([name for name in causes if not causes[name]], ["dense,mode=good"])
        for name, words in [("dense,mode=failing", "CVode returned -8"),
                            ("dense,mode=stopping", "CVode returned -1"),
                            ("dense,mode=inaccurate", "missed error <= 2e-3"),
                            ("spgmr+user,mode=good", "spgmr+user is impossible")]:
            self.assertIn(words, causes[name])
            self.assertIn(f"Failed: {name}: {causes[name]}\n", text)

    def test_a_costly_product_shows_as_dearer_calls(self):
        self.suntimer("sweep", "-L", "jv", "good,costly", "--repeat", "1", "--warmup", "0",
                      "-o", "runs", "--", HEAT, "{jv}", SUNTIMER_CLOCK="cpu")
        result = self.compare("runs/jv=good", "runs/jv=costly")
        first = result["configurations"][1]["explanations"][0]
        self.assertEqual(first["timer"], "ATIMES")
        self.assertIn("dearer calls", first["text"])
        self.assertGreater(first["from_cost_of_one"], first["seconds"] / 2)

    def test_a_counter_can_be_required(self):
        text = self.suntimer("sweep", "--require", "steps<3", "-o", "runs", HEAT, status=1).stdout
        self.assertRegex(text, r"missed steps<3: steps is \d\d")

    def test_warns_when_the_program_ignores_the_choice(self):
        for folder, prefix in [("deaf", ["env", "SUNTIMER_SOLVER=dense"]), ("heeding", [])]:
            text = self.suntimer("sweep", "--solver", "dense,spgmr", "--repeat", "1", "-o", folder,
                                 "--", *prefix, HEAT).stdout
            self.assertEqual("Every configuration ran the linear solver" in text, bool(prefix))
