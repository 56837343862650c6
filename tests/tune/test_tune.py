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
        self.assertIn(f'SUNTimerChoice_AttachCVode(choice, cvode_mem, "{winner.split(":")[0]}',
                      text)

        command = shlex.split(re.search(r"  suntimer (run .*)", text).group(1))
        self.assertEqual(command[-1], "it's")
        self.assertEqual(self.suntimer(*command).stdout, self.printed_by(winner))
        comparison = self.comparison()
        self.assertEqual((comparison["baseline"], comparison["recommended"]), ("own", winner))
        self.assertIn("\n".join(comparison["verdict"]) + "\n", text)
        self.assertIn(f"  {comparison['command']}\n", text)
        counts = {one["name"]: len(one["seconds"]) for one in comparison["configurations"]}
        self.assertEqual(counts["own"], counts[winner])
        self.assertLess(counts[winner], len(list((self.folder / "runs" / winner).glob("*.json"))))

    def test_fast_and_wrong_is_listed_with_its_error_and_does_not_win(self):
        script = """test "$SUNTIMER_SOLVER" = spbcgs+user && SUNTIMER_SOLVER=spbcgs+user:side=left
            "$0" cvode preconditioned 4"""
        text = self.tune("--", "sh", "-c", script, WAVES)
        self.assertGreater(float(self.printed_by("spbcgs+user")), 1e4)
        self.assertRegex(text, r"spbcgs\+user .* cannot win: its error in the state")
        self.assertNotRegex(text, r"--solver spbcgs\+user")

    def test_an_own_solver_that_is_wrong_is_named(self):
        text = self.tune("--", WAVES, "cvode", "misled", "4")
        self.assertGreater(float(self.printed_by("own")), 1e4)
        self.assertRegex(text, "direct solver klu gives .* Krylov set-up may be wrong")
        self.assertNotIn("run --solver", text)

    def test_tries_the_cure_for_a_wrong_jacobian(self):
        text = self.tune("--", JACOBIANS, "cvode", "dense", "transposed")
        self.assertRegex(self.winner(text), "^own.*:jacobian=dq")
        self.assertLess(self.error_of("own:jacobian=dq"), 30)

    def test_tries_the_cure_for_a_stability_limit(self):
        text = self.tune("--", WAVES, "cvode", "ringing", "2")
        self.assertRegex(text, r"\nown +\d.*\nown:maxord=2 +\d")
        self.assertRegex(self.winner(text), ":maxord=2|:method=adams")

    def test_says_to_keep_what_nothing_can_beat_and_leaves_nothing_behind(self):
        (self.folder / "tmp").mkdir()
        text = self.launch("tune", WAVES, "ida", "outputs", TMPDIR=self.folder / "tmp").stdout
        self.assertRegex(text, "Keep the present solver: no other set-up suits")
        self.assertNotIn("--solver", text)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["tmp"])

    def test_says_when_accuracy_cannot_be_judged(self):
        text = self.tune("--", WAVES, "cvode", "chaos", "12")
        self.assertIn("cannot be judged: even the program's own solver is far", text)
        self.assertNotIn("--solver", text)
        self.assertEqual(self.run_of("own")["values"]["accuracy_judged"], 0)

    def test_cuts_off_a_hopeless_candidate(self):
        script = 'test "$SUNTIMER_SOLVER" = klu && exec sleep 200; "$0" cvode outputs 12'
        self.assertRegex(self.tune("--", "sh", "-c", script, WAVES), r"klu +cut off after")
        self.assertIn("Dropped: klu: cut off", self.suntimer("compare", "runs").stdout)

    def test_the_time_in_the_solver_cuts_off_and_a_slow_start_does_not(self):
        """Under klu the program solves for ever. Under band its first start is slower than a
        limit on the wall time would allow."""
        script = """case $SUNTIMER_SOLVER$SUNTIMER_TOLERANCE_FACTOR in
            own) test -e seen || { touch seen; sleep 2; };;
            klu) while :; do "$0" cvode outputs 3000; done;;
            band) test -e late || { touch late; sleep 5; };;
            esac; "$0" cvode outputs 12"""
        text = self.launch("tune", "--in-place", "--", "sh", "-c", script, WAVES).stdout
        self.assertRegex(text, r"\nklu +cut off after .* in the solver")
        self.assertRegex(text, r"\nband +\d")

    def test_a_reference_that_crawls_leaves_time_for_a_milder_one(self):
        script = """test "$SUNTIMER_TOLERANCE_FACTOR" = 0.01 && exec sleep 200
            test "$SUNTIMER_SOLVER$SUNTIMER_TOLERANCE_FACTOR" = own && sleep 1
            "$0" cvode outputs"""
        text = self.launch("tune", "--budget", "8", "--", "sh", "-c", script, WAVES).stdout
        self.assertIn("from a run with 10 times tighter tolerances", text)

    def test_keeps_to_its_budget(self):
        script = 'test "$SUNTIMER_SOLVER" = own || exec sleep 200; "$0" cvode outputs 50'
        text = self.launch("tune", "--budget", "3", "--", "sh", "-c", script, WAVES).stdout
        self.assertRegex(text, r"The budget left \d+ set-ups untried")
        self.assertLessEqual(text.count("cut off after"), 3)

    def test_an_interruption_keeps_what_is_finished(self):
        script = """if [ "$SUNTIMER_SOLVER" = spgmr+none ]; then : > stuck; exec sleep 200; fi
            test "$SUNTIMER_SOLVER" = own -a ! -e seen && touch seen && sleep 1
            "$0" cvode outputs 30"""
        tune = subprocess.Popen([COMMAND, "tune", "--in-place", "-o", "runs", "sh", "-c", script,
                                 WAVES],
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
