"""What the tests of launching share: installations of the command, and users' programs."""

import functools
import os
import re
import shutil
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
LOADER = "libexec/suntimer"
HEADER = "include/sundials/sundials_config.h"
FIXED_PATH = "-Wl,--disable-new-dtags"  # DT_RPATH, which beats LD_LIBRARY_PATH


def variant(name):
    """The prefix of a variant that the test has as a fixture."""
    return Path(os.environ["TEST_" + name.upper().replace("-", "_").replace(".", "")]).resolve()


def with_both_probes(test):
    """Runs a test in a new folder for each kind of probe, which is then `self.probes`."""
    @functools.wraps(test)
    def both(self):
        for probes, options in (("patched", []), ("preloaded", ["--probes", "preloaded"])):
            with self.subTest(probes):
                self.setUp()
                self.probes, self.options = probes, options
                test(self)
    return both


class Case(support.Case):
    probes, options = "patched", []

    def install(self, sundials):
        """Lays out the command as `make install` does, with the SUNDIALS of this prefix, if any."""
        self.prefix = prefix = self.folder / "opt"
        (prefix / "bin").mkdir(parents=True)
        self.command = shutil.copy(support.COMMAND, prefix / "bin")
        shutil.copytree(support.BUILD / "tools/run-prefix" / LOADER, prefix / LOADER, symlinks=True)
        for folder in ("lib", "include") if sundials else ():
            (prefix / folder).symlink_to(sundials / folder)

    def build(self, prefix, *options, output="model", path="-Wl,--enable-new-dtags", lib="lib"):
        """Links model.c with a SUNDIALS, found by DT_RUNPATH unless `path` says otherwise."""
        core = ["core"] if (prefix / lib / "libsundials_core.so").exists() else []
        names = ["cvode", "nvecserial", "sunmatrixdense", "sunlinsoldense", *core]
        self.execute("gcc", HERE / "model.c", f"-I{prefix}/include", f"-L{prefix / lib}", *options,
                     "-Wl,--no-as-needed", *(f"-lsundials_{name}" for name in names), "-lm",
                     *([path, f"-Wl,-rpath,{prefix / lib}"] if path else []), "-o", output)
        return "./" + output

    def plugin(self, prefix, **settings):
        """The command line of a program that loads model.c, and with it SUNDIALS, late."""
        self.execute("gcc", HERE / "host.c", "-ldl", "-o", "host")
        return ["./host", self.build(prefix, "-shared", "-fPIC", output="model.so", **settings)]

    def script(self, text):
        path = self.folder / "wrapper"
        path.write_text("#!/bin/sh\n" + text + "\n")
        path.chmod(0o755)
        return "./wrapper"

    def run_(self, *command, status=0, options=(), **variables):
        (self.folder / "run.json").unlink(missing_ok=True)
        return self.execute(self.command, "run", *self.options, *options, "-o", "run.json", "--",
                            *command, status=status, **variables)

    def sweep_line(self, *arguments):
        return [self.command, "sweep", *self.options, "--repeat", "2", "-o", "runs", *arguments]

    def assertCounted(self, output, probes=None, name="run.json"):
        """The timers hold each call that the programs counted, and came from these probes."""
        run = self.load(name)
        counted = sum(map(int, re.findall(r"(?m)^(\d+) \S+$", output)))
        self.assertGreater(counted, 0)
        self.assertEqual(counted, sum(timer["calls"] for key, timer in run["timers"].items()
                                      if key.startswith("FEVAL")))
        self.assertEqual(run["meta"].get("probes", "patched"), probes or self.probes)
        self.assertRegex(run["meta"]["sundials_version"], r"\A\d+\.\d+\.\d+\Z")

    def assertTimed(self, *command, probes=None, options=(), **variables):
        """The run prints what the plain one does, and then a report of all its calls."""
        done = self.run_(*command, options=options, **variables)
        self.assertCounted(done.stdout, probes)
        self.assertEqual(done.stdout, self.execute(*command, **variables).stdout)
        self.assertIn("FEVAL", done.stderr)
        self.assertNotRegex(done.stderr, "suntimer: |ld.so")
        return done

    def assertNothing(self, command, cause, **variables):
        """The program runs once and as usual, and one line gives the cause."""
        done = self.run_(*command, **variables)
        self.assertEqual(done.stdout, self.execute(*command, **variables).stdout)
        self.assertRegex(done.stderr, rf"\Asuntimer: nothing was recorded.*run.json.*{cause}.*\n\Z")
        causes = re.findall("static copy|single precision|before 6.0|no solver", done.stderr)
        self.assertLessEqual(len(causes), 1, done.stderr)
        self.assertFalse((self.folder / "run.json").exists())

    def assertMismatch(self, command, *words, **variables):
        """With --probes patched, one line refuses the run before any solve."""
        done = self.run_(*command, status=2, options=["--probes", "patched"], **variables)
        self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)
        for word in ("refused", *words):
            self.assertIn(word, done.stderr)


class WithPristine(Case):
    """The command has the instrumented build, and the programs the pristine one of that release."""

    def setUp(self):
        super().setUp()
        self.pristine = variant("pristine")
        self.install(variant("instrumented"))

    def other(self, old="", new=""):
        """The libraries of a copy of the pristine build whose header tells of another, or that has
        no header."""
        prefix = self.folder / "other"
        shutil.rmtree(prefix, ignore_errors=True)
        shutil.copytree(self.pristine / "lib", prefix / "lib", symlinks=True)
        if old:
            text, count = re.subn("(?m)^#define " + old, "#define " + new,
                                  (self.pristine / HEADER).read_text())
            self.assertEqual(count, 1)
            (prefix / HEADER).parent.mkdir(parents=True)
            (prefix / HEADER).write_text(text)
        return prefix / "lib"

    def compile(self, source, output, *options):
        (self.folder / "source.c").write_text(source)
        self.execute("gcc", "source.c", *options, "-o", output)
        return "./" + output
