"""The statement tracer neither ends nor hangs a program."""

import fcntl
import os
import subprocess
from pathlib import Path

import support

TRACER = Path(os.environ.get("TEST_TRACER", support.SOURCE / "tracer"))


class Tracer(support.Case):
    def setUp(self):
        super().setUp()
        self.execute("gcc", "-c", "-fsanitize-coverage=trace-pc",
                     Path(__file__).with_name("programs") / "traced.c")
        self.execute("gcc", "-D_GNU_SOURCE", f"-I{TRACER}/include", *TRACER.glob("*.c"), "traced.o",
                     "-pthread", "-ldl", "-o", "traced")

    def status(self, **variables):
        """Of a run whose stderr is a closed pipe."""
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        return subprocess.run(["./traced"], cwd=self.folder, stderr=writing, timeout=60,
                              env=support.clean_environment(**variables)).returncode

    def test_a_cancelled_thread_with_a_small_stack(self):
        self.assertEqual(self.status(), 0)
        self.assertGreater((self.folder / "suntimer.trace").stat().st_size, 4 << 16)

    def test_complaints_into_a_closed_pipe(self):
        self.assertEqual(self.status(SUNTIMER_STATEMENTS="no/trace", SUNTIMER_STATEMENTS_MB="x"), 0)

    def test_a_file_that_stays_locked(self):
        with open(self.folder / "suntimer.trace", "w") as trace:
            fcntl.flock(trace, fcntl.LOCK_EX)
            self.assertIn("the statement trace stops", self.execute("./traced").stderr)
