"""The accuracy check finds a known flaw of 1% wherever it is, and passes the run without it."""

import math
import os
import re

from support import Case

FLAWS = os.environ["TEST_PROGRAMS"] + "/accuracy_flaws"
SOUND, FLAWED = "own:max_num_steps=88888", "own:max_num_steps=77777"
FIRST = ["--result", r"first = (\S+)"]


class FlawCase(Case):
    probes = "patched"
    sweeps = 0

    def sweep(self, *command, options=(), varied=("--solver", SOUND, FLAWED), **variables):
        """Returns the values and the meta of the flawed run, once the sound one has passed."""
        if self.probes == "preloaded":
            variables["LD_LIBRARY_PATH"] = os.environ["TEST_PRISTINE"] + "/lib"
        self.sweeps += 1
        runs = f"runs{self.sweeps}"
        option, *values = varied
        names = values if option == "--solver" else [f"tolerance={value}" for value in values]
        self.text = self.suntimer("sweep", "--probes", self.probes, "--repeat", 1, "--warmup", 0,
                                  "-o", runs, option, ",".join(values), *options, "--", FLAWS,
                                  *command, **variables).stdout
        sound, flawed = (self.load(f"{runs}/{name}/001.json") for name in names)
        self.assertEqual(sound["values"].get("accurate"), 1, sound["meta"])
        return {**flawed["values"], **flawed["meta"]}

    def assertFound(self, quantity, *command, **options):
        run = self.sweep(*command, **options)
        self.assertEqual((run["same_work"], run["accurate"], run["error_quantity"]),
                         (1, 0, quantity))
        self.assertIn(f"cannot win: its error in {quantity} is", " ".join(self.text.split()))
        return run["solution_error"]


class Quantities(FlawCase):
    def test_one_component_of_many(self):
        # Its logarithm is off by 0.01 at t = 1, and it shares a value with six others.
        error = self.assertFound("the state", "component", 100000)
        self.assertAlmostEqual(error / (0.01 / 1e-6 / math.sqrt(6)), 1, delta=0.55)

    def test_one_solve_of_many(self):
        error = self.assertFound("the state", "solve", 5000)
        self.assertAlmostEqual(error / (0.001 / 1e-6), 1, delta=0.15)

    def test_the_last_sensitivity(self):
        self.assertFound("a sensitivity", "sensitivity")

    def test_a_quadrature(self):
        self.assertFound("a quadrature", "quadrature")

    def test_the_time_of_a_root(self):
        self.assertAlmostEqual(self.assertFound("the time of a root", "root"), 1e4, delta=1)

    def test_a_backward_solution(self):
        self.assertFound("a backward solution", "backward")

    def test_dense_output_between_a_right_start_and_a_right_end(self):
        self.assertFound("the state", "dense")

    def test_the_solution_of_kinsol(self):
        self.assertFound("KINSOL's solution", "kinsol", varied=("--tolerances", "1", "1.777"))

    def test_a_front_may_come_a_little_late_but_not_much(self):
        self.assertEqual(self.sweep("front")["accurate"], 1)
        self.assertFound("the state", "late_front")


class Work(FlawCase):
    def test_a_run_that_did_less_cannot_win(self):
        for flaw, words in [("failure", "solve 1 failed at t = 0."),
                            ("shorter", "solve 1 ended at t = 0.5, not 1"),
                            ("fewer", "its solves number 2, not 3")]:
            for more in [[], FIRST, ["--accuracy", "90%"]]:
                with self.subTest(flaw=flaw, more=more):
                    run = self.sweep(flaw, options=["--allow-solver-failures", *more])
                    self.assertEqual((run["same_work"], run["accurate"]), (0, 0))
                    self.assertIn(words, run["accuracy_remark"])
                    self.assertIn(f"{FLAWED} cannot win", self.text)


class Demands(FlawCase):
    def test_printed_results_decide_in_place_of_the_state(self):
        run = self.sweep("component", options=FIRST)
        self.assertEqual(run["accurate"], 1)
        self.assertGreater(run["solution_error"], 1000)
        self.assertEqual(self.sweep("printed")["accurate"], 1)
        run = self.sweep("printed", options=["--result", r"= ([\d.]+e[-+]\d+)$"])
        self.assertEqual(run["accurate"], 0)
        self.assertAlmostEqual(run["result_error"], 0.01, delta=1e-4)

    def test_an_accepted_error_is_the_limit(self):
        for flaw, more in [("component", []), ("root", []), ("printed", FIRST)]:
            for accepted, is_accurate in [("0.02", 1), ("0.3%", 0)]:
                with self.subTest(flaw=flaw, accepted=accepted):
                    run = self.sweep(flaw, options=["--accuracy", accepted, *more])
                    self.assertEqual(run["accurate"], is_accurate)

    def test_looser_tolerances_need_an_accepted_error(self):
        looser = ("--tolerances", "1", "100")
        run = self.sweep("none", varied=looser)
        self.assertEqual(run["accurate"], 0)
        own_error = self.load("runs1/tolerance=1/001.json")["values"]["solution_error"]
        self.assertAlmostEqual(run["error_limit"], 2 * max(own_error, 1), places=4)
        run = self.sweep("none", varied=looser, options=["--accuracy", "1%"])
        self.assertEqual(run["accurate"], 1)

    def test_a_pattern_that_captures_nothing_judges_nothing(self):
        done = self.suntimer("sweep", "--repeat", 1, "--solver", "own", "--result", r"last (\S+)",
                             "-o", "runs", FLAWS, "none")
        self.assertIn("--result captures no number", done.stderr)

    def test_bad_values_are_refused(self):
        self.assertRefused(["tune", "--result", "first = .*", FLAWS], "parentheses")
        self.assertRefused(["tune", "--result", "(", FLAWS], "regular expression")
        for value in ["0", "1", "-1e-3", "nan", "1,5"]:
            self.assertRefused(["tune", "--accuracy", value, FLAWS], "between 0 and 1", value)
        self.assertRefused(["sweep", "-o", "runs", "--accuracy", "0.1", FLAWS], "need a reference")


class Room(Case):
    def test_results_that_find_no_room_are_not_judged_and_the_program_is_unharmed(self):
        done = self.suntimer("sweep", "--repeat", 1, "--warmup", 0, "--solver", "own", "-o", "runs",
                             "sh", "-c", 'ulimit -f 500; exec "$0" solve 5000', FLAWS)
        self.assertTrue(re.search("could not be judged: .* no room", done.stderr), done.stderr)
        self.assertEqual((self.folder / "runs/own/stdout.log").read_text(),
                         self.execute(FLAWS, "solve", 5000).stdout)
