"""What the tests of stack samples share: their programs, and shares from a run file."""

import functools
import os
import subprocess
import tempfile
import time
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
PRISTINE = Path(os.environ["TEST_PRISTINE"]).resolve()
BUILT = tempfile.TemporaryDirectory(prefix="suntimer-stacks-")


def shared(prefix=PRISTINE):
    return (f"-I{prefix}/include", f"-L{prefix}/lib", "-lsundials_cvode", "-lsundials_core",
            f"-Wl,-rpath,{prefix}/lib")


@functools.lru_cache(maxsize=None)
def static():
    """The variants have no archives, but their objects are there."""
    archive = Path(BUILT.name) / "sundials.a"
    objects = [path for part in ("cvode", "sundials", "nvector/serial", "sunmatrix", "sunlinsol",
                                 "sunnonlinsol")
               for path in (PRISTINE.parent / "build/src" / part).rglob("*.o")]
    subprocess.run(["ar", "qcs", archive, *objects], check=True)
    return f"-I{PRISTINE}/include", archive


@functools.lru_cache(maxsize=None)
def build(source, *options, compiler="gcc"):
    output = Path(tempfile.mkdtemp(dir=BUILT.name)) / Path(source).stem
    subprocess.run([compiler, "-O2", "-D_GNU_SOURCE", HERE / source, *options, "-pthread", "-lm",
                    "-o", output], cwd=output.parent, check=True)
    return output


def sampled_seconds(run):
    return sum(function["self_seconds"] for function in run["functions"])


def percent(run, member="seconds", **wanted):
    """The share of the functions that have the wanted members."""
    return 100 * sum(function[member] for function in run["functions"]
                     if wanted.items() <= function.items()) / sampled_seconds(run)


def status_of(pid, key):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(line.split()[1] for line in lines if line.startswith(key + ":"))


class Case(support.Case):
    def sample(self, *command, status=0, **variables):
        """Returns the finished `run --stacks`, and its run file."""
        done = self.suntimer("run", "--stacks", "-o", "run.json", "--", *command, status=status,
                             **variables)
        return done, self.load("run.json")

    def start(self, *argv, **options):
        """Starts a program in the folder. It is killed at the test's end, if it is still there."""
        process = subprocess.Popen([str(word) for word in argv], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   env=support.clean_environment(TMPDIR=BUILT.name), **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def waitFor(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)
