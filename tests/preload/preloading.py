"""Builds programs against an unpatched SUNDIALS, and runs them with and without preloaded probes.

TEST_SUNDIALS is that SUNDIALS' prefix, and TEST_PRELOAD the library under test.
"""

import functools
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import support

PROGRAMS = Path(__file__).resolve().parent / "programs"
PREFIX = Path(os.environ["TEST_SUNDIALS"])
PRELOAD = os.environ["TEST_PRELOAD"]
BUILT = tempfile.TemporaryDirectory(prefix="suntimer-preload-")


def library_folder(prefix):
    """Debian's is one level further down."""
    return next(path.parent for pattern in ("lib", "lib/*-linux-gnu")
                for path in prefix.glob(f"{pattern}/libsundials_cvode*.so"))


def release_of(prefix):
    header = (prefix / "include" / "sundials" / "sundials_config.h").read_text()
    return re.search(r'define SUNDIALS_VERSION\s+"(.*)"', header)[1]


@functools.lru_cache(maxsize=None)
def build(*inputs, libraries=(), prefix=PREFIX, compiler="gcc"):
    """Compiles sources of programs/, other files and options into a new file."""
    output = Path(tempfile.mkdtemp(dir=BUILT.name)) / "built"
    links = []
    if libraries:
        folder = library_folder(prefix)
        names = [*libraries, *(["core"] if (folder / "libsundials_core.so").exists() else [])]
        links = [f"-L{folder}", *(f"-lsundials_{name}" for name in names), f"-Wl,-rpath,{folder}",
                 "-Wl,--allow-shlib-undefined"]
    subprocess.run([compiler, "-w", f"-I{prefix}/include", *inputs, *links, "-pthread", "-lm",
                    "-ldl", "-o", output], cwd=PROGRAMS, check=True)
    return output


def program(source, *options, package="cvode", **members):
    return build(source, *options, libraries=(package,), **members)


def plugin(*options, **members):
    return program("plugin.c", "-O2", "-shared", "-fPIC", *options, **members)


def printed(done, name):
    """The sum of a figure over the lines that the program printed."""
    return sum(json.loads(line).get(name, 0) for line in done.stdout.splitlines())


def calls(run, timer):
    return run["timers"].get(timer, {"calls": 0})["calls"]


def evaluations(run):
    return sum(calls(run, timer) for timer in run["timers"] if timer.startswith("FEVAL"))


def counter(run, name):
    return sum(solver["counters"].get(name, 0) for solver in run["solvers"])


class Case(support.Case):
    def observe(self, *argv, status=0, **variables):
        """Runs a program alone and with the probes, and asserts that it cannot tell. Returns the
        CompletedProcess, and the run file or None. The notes are left in `self.notes`."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        plain = self.execute(*argv, status=status, **variables)
        probed = self.execute(*argv, status=status, LD_PRELOAD=PRELOAD, SUNTIMER_RUN_DIR=folder,
                              SUNTIMER_OUTPUT=folder / "run.json", **variables)
        self.assertEqual(probed.stdout.splitlines(), plain.stdout.splitlines())
        self.assertEqual(probed.stderr, plain.stderr)
        self.notes = "".join(path.read_text() for path in folder.glob("notes"))
        runs = [json.loads(path.read_text()) for path in folder.glob("*.json")]
        self.assertLessEqual(len(runs), 1)
        return probed, runs[0] if runs else None

    def assertCounted(self, *argv, steps=True, **options):
        """Every call of the function is timed once, and every step is counted."""
        done, run = self.observe(*argv, **options)
        self.assertEqual(run["meta"]["probes"], "preloaded")
        self.assertGreater(printed(done, "calls"), 0)
        self.assertEqual(evaluations(run), printed(done, "calls"))
        if steps:
            self.assertEqual(counter(run, "steps"), printed(done, "steps"))
        return done, run
