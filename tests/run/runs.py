"""What the tests of launching share: installations of the command, and users' programs."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
LOADER = "libexec/suntimer"
FIXED_PATH = "-Wl,--disable-new-dtags"  # DT_RPATH, which beats LD_LIBRARY_PATH


def variant(name):
    """The prefix of a variant that the test has as a fixture."""
    return Path(os.environ["TEST_" + name.upper().replace("-", "_").replace(".", "")]).resolve()


def objects(prefix, target):
    """The object files of which a variant's library libsundials_TARGET was linked."""
    build = prefix.parent / "build"
    link = subprocess.run(["ninja", "-t", "commands", f"sundials_{target}_shared"], cwd=build,
                          text=True, capture_output=True, check=True).stdout
    line = [line for line in link.splitlines() if " -shared " in line][-1]
    return [build / word for word in line.split() if word.endswith(".o")]


def step_to_load(message, built):
    """Follows a message that says how to build and load an instrumented SUNDIALS. The prefix
    `built` stands for the result of its `make install`, and must have its settings. Returns the
    variable to set."""
    prefix, version, precision, index_size, mpi = re.search(
        r"make install PREFIX=(\S+) SUNDIALS_VERSION=(\S+) CMAKE_ARGS='-DSUNDIALS_PRECISION=(\w+) "
        r"-DSUNDIALS_INDEX_SIZE=(\d+) -DENABLE_MPI=(ON|OFF)'", message).groups()
    header = (built / "include/sundials/sundials_config.h").read_text()
    for setting in (f'VERSION "{version}"', f"{precision.upper()}_PRECISION 1",
                    f"INT{index_size}_T 1", f"MPI_ENABLED {int(mpi == 'ON')}"):
        assert f"#define SUNDIALS_{setting}" in header, setting
    name, value = re.search(r"set (\w+)=(\S+)", message).groups()
    return {name: value.replace(prefix, str(built))}


def with_both_probes(test):
    """Runs a test in a new folder for each kind of probe, which is then `self.probes`.
    `self.sundials` is the build that gets that kind."""
    @functools.wraps(test)
    def both(self):
        for probes, build in (("patched", "instrumented"), ("preloaded", "pristine")):
            with self.subTest(probes):
                self.setUp()
                self.probes, self.sundials = probes, variant(build)
                test(self)
    return both


class Case(support.Case):
    def setUp(self):
        """Lays out the command as `make install` does, beside an instrumented SUNDIALS."""
        super().setUp()
        self.probes, self.sundials = "patched", variant("instrumented")
        self.prefix = prefix = self.folder / "opt"
        (prefix / "bin").mkdir(parents=True)
        self.command = shutil.copy(support.COMMAND, prefix / "bin")
        shutil.copytree(support.BUILD / "tools/run-prefix" / LOADER, prefix / LOADER, symlinks=True)
        for folder in ("lib", "include"):
            (prefix / folder).symlink_to(self.sundials / folder)

    def build(self, prefix, *options, output="model", path="-Wl,--enable-new-dtags", lib="lib",
              source="model.c"):
        """Links a program with a SUNDIALS, found by DT_RUNPATH unless `path` says otherwise."""
        core = ["core"] if (prefix / lib / "libsundials_core.so").exists() else []
        names = ["cvode", "nvecserial", "sunmatrixdense", "sunlinsoldense", *core]
        self.execute("gcc", HERE / source, f"-I{prefix}/include", f"-L{prefix / lib}", *options,
                     "-Wl,--no-as-needed", *(f"-lsundials_{name}" for name in names), "-lm",
                     *([path, f"-Wl,-rpath,{prefix / lib}"] if path else []), "-o", output)
        return "./" + output

    def plugin(self, prefix, **settings):
        """The command line of a program that loads model.c, and with it SUNDIALS, late."""
        self.execute("gcc", HERE / "host.c", "-ldl", "-o", "host")
        return ["./host", self.build(prefix, "-shared", "-fPIC", output="model.so", **settings)]

    def relink(self, prefix, target, *options, inputs=None):
        """Links a variant's library anew, under its own name. Returns the folder that it is in."""
        folder = self.folder / "relinked"
        folder.mkdir(exist_ok=True)
        name = next(prefix.glob(f"lib/libsundials_{target}.so.?")).name
        core = prefix.glob("lib/libsundials_core.so") if target != "core" else []
        self.execute("gcc", "-shared", *(inputs or objects(prefix, target)), *core, "-lm", *options,
                     f"-Wl,-soname,{name},-rpath,{prefix}/lib", "-o", folder / name)
        return folder

    def script(self, text):
        path = self.folder / "wrapper"
        path.write_text("#!/bin/sh\n" + text + "\n")
        path.chmod(0o755)
        return "./wrapper"

    def run_(self, *command, status=0, options=(), **variables):
        (self.folder / "run.json").unlink(missing_ok=True)
        return self.execute(self.command, "run", *options, "-o", "run.json", "--", *command,
                            status=status, **variables)

    def sweep_line(self, *arguments):
        return [self.command, "sweep", "--repeat", "2", "-o", "runs", *arguments]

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

    def assertNeedsPatches(self, command, *words, **variables):
        """With --probes patched, one line refuses the run before any solve. Returns that line."""
        done = self.run_(*command, status=2, options=["--probes", "patched"], **variables)
        self.assertEqual(done.stdout, "")
        self.assertEqual(done.stderr.count("\n"), 1, done.stderr)
        for word in ("refused", "lacks the patches", *words):
            self.assertIn(word, done.stderr)
        return done.stderr

    def compile(self, source, output, *options):
        (self.folder / "source.c").write_text(source)
        self.execute("gcc", "source.c", *options, "-o", output)
        return "./" + output
