"""Builds of CVODE that are made here from its source, each odd in one way."""

import functools
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from preloading import (BUILT, PREFIX, Case, build, calls, counter, evaluations, plugin, printed,
                        program)

SOURCE = PREFIX.resolve().parent / "source"
SOURCES = ["cvode/cvode*.c", "sundials/sundials_*.c", "nvector/serial/*.c", "sunmatrix/dense/*.c",
           "sunmatrix/band/*.c", "sunlinsol/dense/*.c", "sunlinsol/band/*.c",
           "sunnonlinsol/newton/*.c"]
LEFT_OUT = re.compile("mpi|xbraid|version")
SINGLE = (("SUNDIALS_DOUBLE_PRECISION", "SUNDIALS_SINGLE_PRECISION"),)
EXTENDED = (("SUNDIALS_DOUBLE_PRECISION", "SUNDIALS_EXTENDED_PRECISION"),)


def configured(changes):
    """A prefix with the headers alone."""
    prefix = Path(tempfile.mkdtemp(dir=BUILT.name))
    shutil.copytree(PREFIX / "include", prefix / "include")
    header = prefix / "include" / "sundials" / "sundials_config.h"
    text = header.read_text()
    for pattern, replacement in changes:
        text, count = re.subn(pattern, replacement, text)
        assert count, pattern
    header.write_text(text)
    return prefix


def compiler(prefix):
    folders = [prefix / "include", SOURCE / "include", SOURCE / "src", SOURCE / "src" / "sundials",
               SOURCE.parent / "build" / "src", SOURCE.parent / "build" / "src" / "sundials"]
    return ["gcc", "-w", "-fPIC", *(f"-I{folder}" for folder in folders)]


@functools.lru_cache(maxsize=None)
def objects(changes):
    prefix = configured(changes)
    sources = [path for pattern in SOURCES for path in (SOURCE / "src").glob(pattern)
               if not LEFT_OUT.search(path.name)]
    subprocess.run([*compiler(prefix), "-c", *sources], cwd=prefix, check=True)
    return list(prefix.glob("*.o"))


def sundials(*options, precision=(), release=(7, 1)):
    """The prefix of one library with all that the tests' model needs."""
    numbers = [(rf"(define SUNDIALS_VERSION_{part}) \d+", rf"\1 {number}")
               for part, number in zip(("MAJOR", "MINOR"), release)]
    prefix = configured([*precision, *numbers])
    (prefix / "lib").mkdir()
    subprocess.run([*compiler(prefix), "-shared", SOURCE / "src/sundials/sundials_version.c",
                    *objects(precision), *options, "-lm", "-o",
                    prefix / "lib" / "libsundials_cvode.so"], check=True)
    return prefix


class Builds(Case):
    def assertLeftAlone(self, prefix, cause):
        done, run = self.observe(program("lookups.c", prefix=prefix))
        self.assertGreater(printed(done, "steps"), 0)
        self.assertIsNone(run)
        self.assertRegex(self.notes, f"^unrecorded\t{prefix}/lib/libsundials_cvode.so {cause}.*\n$")

    def test_single_precision(self):
        self.assertLeftAlone(sundials(precision=SINGLE), "is built in single precision")

    def test_extended_precision(self):
        self.assertLeftAlone(sundials(precision=EXTENDED), "is built in extended precision")

    def test_a_release_before_6(self):
        self.assertLeftAlone(sundials(release=(5, 8)), "is of SUNDIALS 5.8, and suntimer needs")

    def test_a_newer_minor_release(self):
        self.assertCounted(program("lookups.c", prefix=sundials(release=(7, 99))))
        self.assertRegex(self.notes, "^note\tSUNDIALS 7.99 is newer")

    def test_a_newer_major_release(self):
        _, run = self.observe(program("lookups.c", prefix=sundials(release=(8, 0))))
        self.assertEqual({name: calls(run, name) for name in run["timers"] if calls(run, name)},
                         {"CVode": 1})
        self.assertIn("all inside the entry points", run["missing"])
        self.assertRegex(self.notes, "^note\tSUNDIALS 8.0 is newer.*Only its entry points")

    def test_inner_calls_that_bypass_the_loader(self):
        prefix = sundials("-Wl,-Bsymbolic-functions")
        done, run = self.assertCounted(program("lookups.c", prefix=prefix))
        self.assertLessEqual({"LS_SETUP", "FEVAL_JACOBIAN_GENERATION", "rejected"},
                             set(run["missing"]))
        self.assertEqual(calls(run, "FEVAL"), printed(done, "calls"))
        self.assertEqual(sum(part["steps"] for part in run["solvers"][0]["timeline"]),
                         printed(done, "steps"))

    def test_limiting_components_need_the_library_to_zero_its_vectors(self):
        _, seen = self.assertCounted(program("lookups.c"))
        _, unseen = self.assertCounted(program("lookups.c", "own_fill.c"))
        self.assertTrue(seen["solvers"][0]["limiting_components"])
        self.assertFalse(unseen["solvers"][0].get("limiting_components"))
        self.assertEqual(unseen["missing"], ["limiting_components"])
        rejections = [run["solvers"][0]["rejected"]["error_test"]["attempts"]
                      for run in (seen, unseen)]
        self.assertEqual(rejections, 2 * [counter(seen, "error_test_failures")])

    def test_a_symbol_table_in_executable_pages_with_the_older_hash(self):
        prefix = sundials("-Wl,-z,noseparate-code,--hash-style=sysv,-z,now")
        self.assertCounted(program("lookups.c", prefix=prefix))

    def test_two_releases_in_one_process(self):
        plugins = plugin(), plugin(prefix=Path(os.environ["TEST_OLDER_SUNDIALS"]))
        for mode in ("now", "lazy"):
            with self.subTest(mode):
                _, run = self.assertCounted(build("host.c"), mode, 2, *plugins)
                self.assertEqual(set(run["meta"]["sundials_version"].split(", ")),
                                 {"7.1.1", "6.4.1"})

    def test_more_callbacks_than_thunks(self):
        done, run = self.observe(program("many_callbacks.c"))
        self.assertIn(evaluations(run), range(printed(done, "calls") // 2, printed(done, "calls")))
        self.assertIn("some callbacks of a program that has thousands", run["missing"])
