"""An adjoint run's interpolation under a name, against an integral that is known."""

import math
import os
import unittest
from pathlib import Path

import changing
from changing import SPARSE, figures

# In tolerances. BDF's own error may add up to this, and a bad interpolation to many thousands.
RIGHT = 200
DRIVERS = os.environ.get("TEST_DRIVERS")


def interpolation():
    return changing.program("interpolation.c", packages=("cvodes", "idas"))


class Interpolation(changing.Case):
    def plain(self, words):
        return figures(self.execute(interpolation(), *words.split()))

    def changed(self, words, name):
        return figures(self.named(name, interpolation(), *words.split()))

    def test_few_steps_after_the_last_checkpoint_do_no_harm(self):
        words = "1e-8 adams stiff"
        self.assertGreater(self.plain(words)["error"], 10 * RIGHT)
        for name in SPARSE + ":jacobian=dq", "own:tolerance=0.9", "own:kernels=simd":
            self.assertLess(self.changed(words, name)["error"], 20, name)

    @unittest.skipUnless(DRIVERS, "no driver is built for this release")
    def test_the_command_does_the_same_for_a_driver(self):
        self.probes = "patched"
        driver = Path(DRIVERS) / "interpolation_driver", "1e-8", "adams", "stiff"
        self.assertGreater(figures(self.execute(*driver))["error"], 10 * RIGHT)
        self.assertLess(figures(self.named("band", *driver))["error"], 20)

    def test_a_cubic_follows_the_steps_of_another_method(self):
        self.assertGreater(self.plain("1e-11 adams hermite")["error"], 10 * RIGHT)
        for words in "1e-11 hermite", "1e-11":
            for name in "own:method=adams", "band:method=adams:maxord=12":
                self.assertLess(self.changed(words, name)["error"], RIGHT, (words, name))

    def test_a_cubic_in_place_of_a_polynomial_meets_a_tight_tolerance(self):
        for words in "1e-11 stiff", "1e-11 stiff ida":
            self.assertLess(self.changed(words, "band")["error"], 20, words)

    def test_steps_that_no_cubic_can_follow_are_refused(self):
        for words in (), ("ida",), ("ida", "suppressesAlgebraic"):
            self.named("band", interpolation(), "1e-8", "quartic", *words, status=2)
            self.assertIn("cubics, and those cannot follow", self.report)

    def test_a_replay_with_more_steps_is_refused(self):
        for package in "", "ida":
            self.named("band", interpolation(), "1e-8", "shortensSteps", package, status=2)
            self.assertIn("replay takes more steps", self.report)

    def test_sensitivities_by_differences_get_their_first_slopes(self):
        self.variables = {"MALLOC_PERTURB_": 128}  # fresh memory then holds 1e306
        second_order = changing.program("second_order.c", packages=("cvodes",))
        self.assertAlmostEqual(figures(self.named("band", second_order))["integral"],
                               -math.exp(-1) / 2, 5)

    def test_the_programs_habits_do_not_matter(self):
        for package in "", "ida":
            for habit in "attachesLate", "createsEarly", "repeatsOrder", "readsPoints":
                run = self.changed(f"1e-10 {package} {habit}", "band")
                self.assertLess(max(run.values()), RIGHT, (package, habit))

    def test_the_programs_own_set_up_keeps_its_polynomials(self):
        for words in "1e-8 stiff", "1e-8 stiff ida":
            for name in "own", "dense", "own:method=bdf", "own:max_num_steps=900000":
                self.assertEqual(self.changed(words, name), self.plain(words), (words, name))

    def test_a_change_that_comes_after_the_polynomials_is_refused(self):
        self.named("dense", interpolation(), "1e-8", "changesSolver", status=2)
        self.assertIn("changes its linear solver after AdjInit", self.report)

    def test_idas_can_be_freed_after_a_refusal(self):
        self.variables = {"MALLOC_PERTURB_": 77}
        done = self.named("spgmr+user", interpolation(), "1e-8", "ida", status=2)
        self.assertIn("freed", done.stdout)

    def test_any_sequence_of_legal_calls_gives_the_right_result(self):
        sequences = changing.program("adjoint_sequences.c", packages=("cvodes", "idas"))
        names = ("band:bandwidth=2", "spgmr+ilut", "spbcgs+jacobi", "spgmr+ilu:method=adams",
                 "own:tolerance=0.1", "own:maxord=3", *["klu"] * changing.KLU)
        count = int(os.environ.get("TEST_SEQUENCES", 20))
        for place, name in enumerate(names):
            seeds = place * count, count
            right = self.execute(sequences, *seeds, REFERENCE=1).stdout.splitlines()
            changed = self.named(name, sequences, *seeds).stdout.splitlines()
            self.assertEqual(len(changed), len(right))
            for line, right_line in zip(changed, right):
                seed, result = line.split()
                self.assertAlmostEqual(float(result), float(right_line.split()[1]), delta=1e-6,
                                       msg=f"{name}, seed {seed}")
