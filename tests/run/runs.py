"""What the tests of `suntimer run` share: installations of the command, and users' programs."""

import os
import shutil
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
GUARD = "libexec/suntimer"
HEADER = "include/sundials/sundials_config.h"


def variant(name):
    """The prefix of a variant that the test has as a fixture."""
    return Path(os.environ["TEST_" + name.upper().replace("-", "_").replace(".", "")]).resolve()


class Case(support.Case):
    def install(self, sundials):
        """Lays out the command as `make install` does, with the SUNDIALS of this prefix."""
        prefix = self.folder / "opt"
        for folder in ("bin", GUARD):
            (prefix / folder).mkdir(parents=True)
        self.command = shutil.copy(support.COMMAND, prefix / "bin")
        for name in ("libsuntimer_front.so", "libsuntimer_guard.so"):
            shutil.copy(support.BUILD / "tools/run-prefix" / GUARD / name, prefix / GUARD)
        for library in [*sundials.glob("lib/libsundials_core.so*"),
                        *sundials.glob("lib/libsundials_timer.so*")]:
            (prefix / GUARD / library.name).symlink_to("libsuntimer_front.so")
        (prefix / GUARD / "libsuntimer_guarded.so").symlink_to(f"../../lib/{library.name}")
        for folder in ("lib", "include"):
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

    def run_(self, *command, status=0, **variables):
        (self.folder / "run.json").unlink(missing_ok=True)
        return self.execute(self.command, "run", "-o", "run.json", "--", *command, status=status,
                            **variables)

    def assertTimed(self, *command, **variables):
        """The run prints what the plain one does, and its timers hold each call that it counted."""
        done = self.run_(*command, **variables)
        timers = self.load("run.json")["timers"]
        self.assertEqual(sum(timers[name]["calls"] for name in timers if name.startswith("FEVAL")),
                         sum(int(line.split()[0]) for line in done.stdout.splitlines()))
        self.assertEqual(done.stdout, self.execute(*command, **variables).stdout)
        self.assertIn("FEVAL", done.stderr)
        return done

    def assertNothing(self, command, *words):
        """The program runs once and as usual, and the messages say why there is no report."""
        done = self.run_(*command)
        self.assertEqual(done.stdout, self.execute(*command).stdout)
        for word in ("nothing was recorded", "run.json was not written", *words):
            self.assertIn(word, done.stderr)
        self.assertFalse((self.folder / "run.json").exists())

    def assertMismatch(self, command, *words, **variables):
        """One line refuses the run, before any solve."""
        done = self.run_(*command, status=2, **variables)
        self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)
        for word in ("refused", "make install", *words):
            self.assertIn(word, done.stderr)
