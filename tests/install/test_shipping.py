"""What ships works from outside, moved, with the checkout deleted and spaces in every path."""

import json
import os
import re
import shlex
import shutil
import unittest

from kit import ROOT, output, run, scratch
from uses import check_uses, install_and_package, publish

CONSUMER = ROOT / "tests" / "install" / "consumer"
VERSION = re.search(r'"(.*)"', (ROOT / "timer" / "version.h").read_text())[1]
PACKAGES = ("arkode", "cvode", "cvodes", "ida", "idas", "kinsol")
# Enough for the consumer, and quick to build.
CVODE_ALONE = " ".join(["-DBUILD_STATIC_LIBS=OFF", "-DCMAKE_C_FLAGS_RELEASE='-O0 -DNDEBUG'"]
                       + [f"-DBUILD_{name.upper()}=OFF" for name in PACKAGES if name != "cvode"])


def pristine(version):
    return output(ROOT / "cmake" / "variant", "--source", version,
                  SUNTIMER_VARIANTS=os.environ.get("SUNTIMER_VARIANTS", ""))


class Shipping(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = folder = scratch(cls.addClassCleanup)
        checkout = folder / "my checkout"
        cls.url = publish(folder)
        output("git", "clone", cls.url, checkout)
        (folder / "my sundials").symlink_to(pristine("7.1.1"))
        output("tar", "-cf", folder / "old sundials.tar", "--exclude=./doc", "-C",
               pristine("6.4.1"), ".")

        cls.prefixes = install_and_package(checkout, "SUNDIALS_SOURCE=../my sundials")
        # In the same checkout, so that what the first build left must not be reused.
        output("make", "PACKAGES=OFF", "install", f"SUNDIALS_SOURCE={folder}/old sundials.tar",
               "SUNDIALS_VERSION=6.4.1", "INSTRUMENTATION=off", "PREFIX=/old off",
               f"CMAKE_ARGS=-DSUNDIALS_INDEX_SIZE=32 {CVODE_ALONE}", f"DESTDIR={folder}",
               cwd=checkout, CCACHE_BASEDIR=checkout)
        shutil.rmtree(checkout)

    def configure(self, *arguments):
        self.build = scratch(self.addCleanup)
        return run("cmake", "-S", CONSUMER, "-B", self.build, "-G", "Ninja", *arguments)

    def consume(self, *arguments):
        done = self.configure(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        output("cmake", "--build", self.build)

    def check_solve(self, program, command):
        """The program's own count of calls must be in the run file that the command reads."""
        said = output(program, "run.json", cwd=program.parent)
        calls = int(re.fullmatch(r"SUNDIALS 7.1.1, 64-bit indices: (\d+) calls, \1 timed", said)[1])
        output(command, "report", "run.json", "-o", "again.json", cwd=program.parent)
        timers = json.loads((program.parent / "again.json").read_text())["timers"]
        self.assertEqual(timers["FEVAL"]["calls"] + timers["FEVAL_LS_SOLVE"]["calls"], calls)

    def check_choice(self, program):
        done = run(program, SUNTIMER_SOLVER="band:bandwidth=2", SUNTIMER_OUTPUT="stderr")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("CVODE BDF, band", done.stderr)

    def test_contents(self):
        for prefix in self.prefixes:
            for library in (*PACKAGES, "sunlinsolklu"):
                for kind in ("so", "a"):
                    self.assertTrue((prefix / "lib" / f"libsundials_{library}.{kind}").exists())
            self.assertTrue((prefix / "share" / "man" / "man1" / "suntimer.1").exists())
            self.assertIn(VERSION, output(prefix / "bin" / "suntimer", "--version"))

    def test_run_tune_and_the_python_module(self):
        for prefix in self.prefixes:
            with self.subTest(prefix.name):
                check_uses(self, prefix, has_sundials=True)

    def test_no_file_names_the_checkout(self):
        self.assertEqual(run("grep", "-rlF", "my checkout", *self.prefixes).stdout, "")

    def test_find_package(self):
        for prefix in self.prefixes:
            with self.subTest(prefix.name):
                self.consume(f"-DCMAKE_PREFIX_PATH={prefix}")
                for name in ("solve_shared", "solve_static", "traced"):
                    self.check_solve(self.build / name, prefix / "bin" / "suntimer")
                self.check_choice(self.build / "first")

    def test_find_package_after_an_ordinary_sundials(self):
        done = self.configure(f"-DCMAKE_PREFIX_PATH={self.prefixes[0]}",
                              f"-DORDINARY={os.environ['TEST_PRISTINE']}")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("without the timer", " ".join(done.stderr.split()))

    def compile(self, prefix, source):
        flags = output("pkg-config", "--cflags", "--libs", "suntimer",
                       PKG_CONFIG_PATH=prefix / "lib" / "pkgconfig")
        program = scratch(self.addCleanup) / "program"
        output("cc", ROOT / source, *shlex.split(flags), "-lsundials_cvode", "-lm", "-o", program)
        return program

    def test_pkg_config(self):
        for prefix in self.prefixes:
            with self.subTest(prefix.name):
                self.check_solve(self.compile(prefix, "tests/platforms/solve/solve.c"),
                                 prefix / "bin" / "suntimer")
                self.check_choice(self.compile(prefix, "examples/first/first.c"))

    def test_other_settings(self):
        prefix = self.folder / "old off"
        self.consume(f"-DCMAKE_PREFIX_PATH={prefix}")
        for program in (self.build / "solve_shared",
                        self.compile(prefix, "tests/platforms/solve/solve.c")):
            self.assertRegex(output(program, "run.json", cwd=self.build),
                             r"SUNDIALS 6.4.1, 32-bit indices: \d+ calls, 0 timed")
        self.assertEqual(list(prefix.glob("lib/libsundials_[ak]*")), [])

    def test_fetch_content(self):
        self.consume(f"-DREPOSITORY={self.url}",
                     f"-DSUNTIMER_SUNDIALS_SOURCE={self.folder}/my sundials",
                     f"-DSUNTIMER_CMAKE_ARGS={CVODE_ALONE}")
        self.check_solve(self.build / "solve_shared",
                         self.build / "_deps" / "suntimer-build" / "bin" / "suntimer")
        self.check_choice(self.build / "first")
        output("cmake", "--install", self.build, "--prefix", self.folder / "fetched")
        shutil.rmtree(self.build)
        check_uses(self, (self.folder / "fetched").rename(self.folder / "fetched and moved"),
                   has_sundials=True)

    def test_unwritable_prefix_is_refused_before_the_build(self):
        done = run("make", "install", f"PREFIX={self.folder}/old sundials.tar/inside", cwd=ROOT)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("choose a folder with PREFIX=", done.stderr)
