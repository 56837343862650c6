"""Builds the programs of programs/, and runs them under the name of a solver.

TEST_SUNDIALS is an unpatched SUNDIALS. TEST_INSTRUMENTED, if set, is the same release with patches.
"""

import json
import os
import unittest
from pathlib import Path

import support
from preloading import PREFIX, build, release_of

PROGRAMS = Path(__file__).resolve().parent / "programs"
RELEASE = tuple(map(int, release_of(PREFIX).split(".")[:2]))
KLU = (PREFIX / "include/sunlinsol/sunlinsol_klu.h").exists()
SPARSE = "klu" if KLU else "band"
INSTRUMENTED = os.environ.get("TEST_INSTRUMENTED")


def program(source, *options, packages=("cvode", "ida", "arkode"), **members):
    libraries = (*packages, *["sunlinsolklu"] * KLU)
    klu = ("-DWITH_KLU", f"-I{PREFIX}/include/suitesparse", "-I/usr/include/suitesparse") * KLU
    return build(PROGRAMS / source, "-Wl,--enable-new-dtags", *klu, *options, libraries=libraries,
                 **members)


def figures(done):
    """The members of all the JSON objects that a program has printed."""
    return {key: value for line in done.stdout.splitlines()
            for key, value in json.loads(line).items()}


class Case(support.Case):
    probes = "preloaded"
    variables = {}

    def named(self, name, *command, status=0, options=()):
        """Leaves the run file in run.json, and the report in `self.report`."""
        done = self.suntimer("run", "--probes", self.probes, "--solver", name, *options, "-o",
                             "run.json", "--", *command, status=status, **self.variables)
        self.report = done.stderr
        return done


def with_patched_probes(case):
    """A class with the same tests, on the instrumented build."""
    members = {"probes": "patched", "variables": {"LD_LIBRARY_PATH": f"{INSTRUMENTED}/lib"}}
    skip = unittest.skipUnless(INSTRUMENTED, "there is no instrumented build of this release")
    return skip(type("Patched" + case.__name__, (case,), members))
