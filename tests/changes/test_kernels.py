"""Under `:kernels=simd` a program gets its own answer from other functions."""

import json

import support
from preloading import build
from test_numerics import PACKAGES, PROGRAMS


class Kernels(support.Case):
    def solve(self, name, *arguments, status=0):
        program = build(PROGRAMS / "kernels.c", "-O1", libraries=("cvodes", "idas", "arkode"))
        return self.suntimer("run", "--solver", name, "-o", "run.json", "--", program, *arguments,
                             status=status)

    def test_the_answer_is_the_same_but_for_rounding(self):
        for package in PACKAGES:
            plain = json.loads(self.solve("own", package).stdout)
            self.assertEqual((plain["own_vector"], plain["own_lu"]), (1, 1))
            for name in ("own:kernels=simd", "spgmr+ilut:kernels=simd"):
                with self.subTest(package=package, name=name):
                    changed = json.loads(self.solve(name, package).stdout)
                    self.assertEqual((changed["own_vector"], changed["own_lu"]),
                                     (0, name.startswith("spgmr")))
                    self.assertAlmostEqual(changed["sum"], plain["sum"], delta=1e-5 * plain["sum"])
                    self.assertEqual(self.load("run.json")["solvers"][0]["settings"]["unknowns"],
                                     {"min": 37, "max": 37})

    def test_sundials_solves_with_the_factors_that_ours_leave(self):
        self.assertLess(json.loads(self.solve("own:kernels=simd", "cvode").stdout)["miss"], 1e-12)

    def test_another_kind_of_vector_is_refused(self):
        done = self.solve("own:kernels=simd", "cvode", "custom", status=2)
        self.assertIn("serial vectors", done.stderr)
