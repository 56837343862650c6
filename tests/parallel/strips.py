"""Builds strips.c on a SUNDIALS with MPI, which TEST_PREFIX holds, and runs it."""

import functools
import json
import os
import subprocess
import tempfile
from pathlib import Path

import support
from launch import LOCAL

PREFIX = Path(os.environ["TEST_PREFIX"])
MPIEXEC = os.environ["TEST_MPIEXEC"]
BUILT = tempfile.TemporaryDirectory(prefix="suntimer-strips-")
LIBRARIES = ("cvode", "ida", "arkode", "kinsol", "nvecparallel", "nvecmpiplusx",
             "nvecmpimanyvector", "core")


@functools.lru_cache(maxsize=None)
def program(*options):
    output = Path(tempfile.mkdtemp(dir=BUILT.name)) / "strips"
    subprocess.run([os.environ["TEST_MPICC"], "-w", "-O1", f"-I{PREFIX}/include",
                    Path(__file__).with_name("strips.c"), f"-L{PREFIX}/lib", *options,
                    *(f"-lsundials_{name}" for name in LIBRARIES), f"-Wl,-rpath,{PREFIX}/lib",
                    "-lm", "-o", output], check=True)
    return output


def mpirun(ranks):
    """A hang ends as a failure."""
    return [MPIEXEC, "--oversubscribe", "--timeout", "200", "-n", str(ranks)]


class Case(support.Case):
    def plain(self, ranks, *words):
        return json.loads(self.execute(*mpirun(ranks), program(), *words, **LOCAL).stdout)

    def named(self, name, ranks, *words, status=0):
        """Leaves the run file in run.json, and the report in `self.report`."""
        done = self.suntimer("run", "--solver", name, "-o", "run.json", "--", *mpirun(ranks),
                             program(), *words, status=status, **LOCAL)
        self.report = done.stderr
        return json.loads(done.stdout)

    def assertAgrees(self, changed, plain):
        self.assertEqual(set(changed["flags"]), {0})
        self.assertEqual(len(set(changed["calls"])), 1, changed["calls"])
        self.assertEqual(len(changed["y"]), len(plain["y"]))
        self.assertLess(max(abs(a / b - 1) for a, b in zip(changed["y"], plain["y"])), 2e-3)
