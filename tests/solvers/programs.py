"""Runs programs that use SUNDIALS, and reads the run files they leave.

SOLVERS_PRISTINE is the prefix of the same release without the patches, and SOLVERS_RELEASE its
number.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["TEST_BUILD"], "tests", "solvers")


def environment(**variables):
    """This process's environment, with no SUNTIMER_ variables but those given."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SUNTIMER_")}
    return {**kept, **{name: str(value) for name, value in variables.items()}}


def run(*command, cwd=None, **variables):
    return subprocess.run(command, cwd=cwd, env=environment(**variables), capture_output=True,
                          text=True, errors="replace", timeout=600)


def run_pristine(*command, **options):
    return run(*command, LD_LIBRARY_PATH=Path(os.environ["SOLVERS_PRISTINE"], "lib"), **options)


def comparable(line):
    """An error names a source file, whose folder is the builder's. Release 7.0.0 formats the words
    that follow from a va_list that it has used up, so they are arbitrary."""
    line = re.sub(r"\[[^\[\]]*/src/", "[src/", line)
    if os.environ["SOLVERS_RELEASE"] == "7.0.0":
        return re.sub(r"(\[src/[^\]]*\]\[\w+\]).*", r"\1", line)
    return line


def observed(process):
    """The exit status and the output."""
    return [process.returncode, *([comparable(line) for line in text.splitlines()]
                                  for text in (process.stdout, process.stderr))]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "run.json"

    def load(self, path):
        """A run file, which must be valid."""
        check = run(BUILD / "solvers_check_run", path)
        self.assertEqual(check.returncode, 0, check.stdout + check.stderr)
        return json.loads(path.read_text())

    def assert_same_output(self, ours, pristine):
        """Reports the first line that differs; a whole diff of long outputs takes minutes."""
        status, *streams = observed(ours)
        expected_status, *expected_streams = observed(pristine)
        for lines, expected_lines in zip(streams, expected_streams):
            for line, expected in zip(lines, expected_lines):
                self.assertEqual(line, expected)
            self.assertEqual(len(lines), len(expected_lines))
        self.assertEqual(status, expected_status)

    def assert_unrecorded(self, path):
        """A pristine run is truly one. On 6.x a program may hold the timer's library, idle."""
        self.assertEqual(json.loads(path.read_text())["solvers"] if path.exists() else [], [])
