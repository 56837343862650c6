"""The verb tune, on gains so wide that no load on the machine can hide them."""

import os
import re
import shlex
import signal
import subprocess
import time

from models import JACOBIANS, WAVES, ModelCase
from support import COMMAND, clean_environment


class Tune(ModelCase):
    runs = "runs"

    def tune(self, *arguments, status=0):
        """The CPU clock keeps other processes out of the solver's time."""
        return self.launch("tune", "--budget", "250", "-o", "runs", *arguments, status=status,
                           SUNTIMER_CLOCK="cpu").stdout

    def winner(self, text):
        return re.search(r"suntimer run --solver (\S+)", text).group(1)

    def test_finds_a_gain_and_says_how_to_keep_it(self):
        text = self.tune("--", WAVES, "cvode", "outputs", "600", "it's")
        winner = self.winner(text)
        self.assertTrue(text.startswith("This runs the program many times"))
        gain, low, high = map(float, re.search(
            r"is (\S+) times as fast .*interval: (\S+) to (\S+)\)", text).groups())
        self.assertTrue(2 < gain and 1 < low <= gain <= high)
        error = float(re.search(r"Its error is (\S+) times", text).group(1))
        self.assertAlmostEqual(error / float(self.printed_by(winner)), 1, delta=0.2)
        self.assertIn(f'SUNTimerChoice_AttachCVode(choice, cvode_mem, "{winner}")', text)

        command = shlex.split(re.search(r"  suntimer (run .*)", text).group(1))
        self.assertEqual(command[-1], "it's")
        self.assertEqual(self.suntimer(*command).stdout, self.printed_by(winner))
        comparison = self.comparison()
        self.assertEqual((comparison["baseline"], comparison["fastest"]), ("own", winner))

    def test_fast_and_wrong_is_listed_with_its_error_and_does_not_win(self):
        text = self.tune("--", WAVES, "cvode", "preconditioned", "4")
        self.assertGreater(float(self.printed_by("spbcgs+user")), 1e4)
        self.assertRegex(text, r"spbcgs\+user .* \d{5,}  far less accurate; cannot win")
        self.assertNotRegex(text, r"--solver (spbcgs\+user|spgmr\+user:maxl)")

    def test_an_own_solver_that_is_wrong_is_not_kept(self):
        text = self.tune("--", WAVES, "cvode", "misled", "4")
        self.assertIn("own solver is far less accurate", text)
        self.assertLess(float(self.printed_by(self.winner(text))), 30)

    def test_tries_the_cure_for_a_wrong_jacobian(self):
        text = self.tune("--", JACOBIANS, "cvode", "dense", "transposed")
        self.assertEqual(self.winner(text), "own:jacobian=dq")
        self.assertLess(self.error_of("own:jacobian=dq"), 30)

    def test_tries_the_cure_for_a_stability_limit(self):
        self.assertEqual(self.winner(self.tune("--", WAVES, "cvode", "ringing", "2")),
                         "own:maxord=2")

    def test_says_to_keep_what_nothing_can_beat_and_leaves_nothing_behind(self):
        (self.folder / "tmp").mkdir()
        for command, cause in [([WAVES, "cvode", "outputs"], "so small a problem"),
                               ([JACOBIANS, "kinsol", "dense", "none"], "no integrator")]:
            text = self.launch("tune", *command, TMPDIR=self.folder / "tmp").stdout
            self.assertRegex(text, f"Keep the present solver: .*{cause}")
            self.assertNotIn("--solver", text)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["tmp"])

    def test_says_when_accuracy_cannot_be_judged(self):
        self.assertIn("Accuracy could not be judged: even the baseline is far",
                      self.tune("--", WAVES, "cvode", "chaos", "12"))
        self.assertEqual(self.run_of("own")["values"]["accuracy_judged"], 0)

    def test_cuts_off_a_hopeless_candidate(self):
        script = 'test "$SUNTIMER_SOLVER" = klu && exec sleep 200; "$0" cvode outputs 12'
        self.assertRegex(self.tune("--", "sh", "-c", script, WAVES), r"klu +cut off after")
        self.assertIn("Dropped: klu: cut off", self.suntimer("compare", "runs").stdout)

    def test_keeps_to_its_budget(self):
        script = 'test "$SUNTIMER_SOLVER" = own || exec sleep 200; "$0" cvode outputs 50'
        text = self.launch("tune", "--budget", "3", "--", "sh", "-c", script, WAVES).stdout
        self.assertRegex(text, r"The budget left \d+ solvers untried")
        self.assertLessEqual(text.count("cut off after"), 3)

    def test_an_interruption_keeps_what_is_finished(self):
        script = """if [ "$SUNTIMER_SOLVER" = spgmr+none ]; then : > stuck; exec sleep 200; fi
            test "$SUNTIMER_SOLVER" = own -a ! -e seen && touch seen && sleep 1
            "$0" cvode outputs 30"""
        tune = subprocess.Popen([COMMAND, "tune", "-o", "runs", "sh", "-c", script, WAVES],
                                cwd=self.folder, env=clean_environment(), text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE,
                                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(tune.kill)
        while not (self.folder / "stuck").exists() and tune.poll() is None:
            time.sleep(0.01)
        tune.send_signal(signal.SIGINT)
        text, message = tune.communicate(timeout=60)
        self.assertEqual(tune.returncode, -signal.SIGINT)
        self.assertIn("the finished runs are in runs", message)
        self.assertIn("configuration", text)
        self.assertGreater(self.error_of("own"), 0)
        self.assertGreater(self.error_of("klu"), 0)

    def test_names_what_stops_it(self):
        self.assertRefused(["tune"], "needs a command")
        self.assertRefused(["tune", "--budget", "1m", "true"], "1m")
        self.assertRefused(["tune", "-o", "runs", "./typo"], "./typo")
        self.assertEqual(os.listdir(self.folder / "runs"), [])
        self.assertRefused(["tune", "true"], "nothing to tune")
        self.assertRefused(["tune", "--by", "NOPE", WAVES, "cvode", "outputs"], "NOPE")
        self.assertRefused(["tune", "--budget", "0.2", "sleep", "200"], "whole --budget")
        done = self.suntimer("tune", "-o", "runs", "sh", "-c", "echo error: no mesh; exit 3",
                             status=1)
        self.assertIn("may tell why: exit status 3: error: no mesh", done.stderr)
