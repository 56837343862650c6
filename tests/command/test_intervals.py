"""The intervals agree with SciPy's."""

import statistics

from runs import CompareCase
from scipy_intervals import measurements

# What scipy_intervals.py prints with SciPy 1.10.1, by the numbers of runs on the two sides.
SCIPY = {
    (4, 4): (0.6815739400370797, 1.406041867332254),
    (3, 5): (0.689891705287757, 1.5147887145506786),
    (2, 9): (0.6264612362593567, 2.0403938851565533),
    (5, 5): (0.9921212227894045, 1.7363878229896033),
    (10, 10): (1.0954627201196019, 1.560397437697818),
    (7, 23): (1.0123133011010756, 1.607057433764438),
    (30, 30): (0.940630178697776, 1.2154791117399477),
    (5, 200): (0.8181655543088993, 1.242143284725467),
    (60, 80): (1.0990219260021268, 1.256648284144853),
}


class Intervals(CompareCase):
    def test_agree_with_scipy(self):
        for size, (low, high) in SCIPY.items():
            with self.subTest(size=size):
                base, other = measurements(*size)
                found = self.compare(self.repeats(f"a{size}", base),
                                     self.repeats(f"b{size}", other))["configurations"][1]
                self.assertAlmostEqual(found["ratio_low"], low, places=12)
                self.assertAlmostEqual(found["ratio_high"], high, places=12)
                ratio = statistics.median(other) / statistics.median(base)
                if size == (60, 80):
                    self.assertGreater(ratio, high)
                    ratio = statistics.median(b / a for a in base for b in other)
                self.assertAlmostEqual(found["ratio"], ratio, places=7)

    def test_too_few_runs_get_none(self):
        for size in [(1, 1), (1, 100), (3, 3), (3, 4), (2, 7)]:
            with self.subTest(size=size):
                base, other = measurements(*size)
                result = self.compare(self.repeats(f"a{size}", base),
                                      self.repeats(f"b{size}", other))
                self.assertIsNone(result["configurations"][1]["ratio_low"])
                self.assertIsNone(result["winner"])
                self.assertIn("cannot judge noise", result["verdict"][-1])
