"""Shares of a program that must share its processor, with the command and with other programs."""

import os

from sampling import Case, build, percent


class Load(Case):
    def setUp(self):
        super().setUp()
        processors = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, processors)
        os.sched_setaffinity(0, {min(processors)})

    def test_short_system_calls_do_not_get_the_time_between_them(self):
        for _ in range(2):
            self.start("sh", "-c", "while :; do :; done")
        for call in ("clock", "yield", "sleep"):
            with self.subTest(call):
                done, run = self.sample(build("system_calls.c"), call, 0.5)
                self.assertAlmostEqual(percent(run, name="arithmetic"), float(done.stdout),
                                       delta=25)

    def test_long_system_calls_keep_their_time(self):
        done, run = self.sample(build("system_calls.c"), "read", 2)
        self.assertAlmostEqual(percent(run, name="arithmetic"), float(done.stdout), delta=35)
