"""Traces of programs that this project builds, with its sanitizers and its timer module."""

import os
from itertools import groupby

from listings import Case


class Built(Case):
    def test_threads_and_fork(self):
        self.execute(os.environ["TEST_THREADS"])
        parts = self.trace()
        self.assertEqual([heading.split()[2] + heading[-1] for heading in parts],
                         ["1,0", "1,1", "1,2", "1,3", "1,4", "2,0"])
        main, *threads, child = parts.values()
        self.assertEqual(main, [])
        self.assertEqual(set(child), {"child"})
        self.assertEqual(threads, [["work"] * (20000 * len(child))] * 4)

    def test_limit_holds_over_threads(self):
        self.execute(os.environ["TEST_THREADS"], SUNTIMER_STATEMENTS_FIRST=30000)
        *parent, child = self.trace().values()
        self.assertEqual(sum(map(len, parent)), 30000 * len(child))

    def test_the_timer_module_switches_the_trace(self):
        for index, program in enumerate(os.environ["TEST_SWITCHED"].split("|")):
            self.execute(program, SUNTIMER_STATEMENTS=index)
            tags, = self.trace(index).values()
            self.assertEqual([tag for tag, _ in groupby(tags) if tag != "small"],
                             ["early", "# tracing was off", "early"], program)
