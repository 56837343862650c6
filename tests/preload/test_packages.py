"""Each package of one release, with every linear solver, against the program's own counts."""

import json

from preloading import (PREFIX, Case, build, calls, counter, library_folder, printed, release_of)

FIXTURES = "../../solvers/fixtures"
DRIVERS = "../../solvers/drivers"
# The last is a counter that a restart does not zero, so the program's sum of it is too large.
NOT_COUNTERS = {"y", "calls", "roots", "factorizations", "preconditioner_rhs_evals"}
TIMERS = {"FEVAL": "rhs_evals", "ATIMES": "jtimes_evals", "PRE_SOLVE": "preconditioner_solves",
          "ROOT_FUNCTION": "roots", "JACOBIAN_FACTORIZATION": "factorizations"}


def totals(package):
    family = package.removesuffix("s")
    klu = (library_folder(PREFIX) / "libsundials_sunlinsolklu.so").exists()
    options = ["-DWITH_KLU", f"-I{PREFIX}/include/suitesparse",
               "-I/usr/include/suitesparse"] if klu else []
    shared = [build("-c", source, *options) for source in
              ("totals.c", *(f"{FIXTURES}/{name}.c" for name in ("model", "ode", "solver")))]
    own = [f"{DRIVERS}/{name}.c" for name in dict.fromkeys([family, package, "tested"])]
    if package != family:
        own.append("-DSENSITIVITIES")
    return build(*shared, *own, *options, f"-DDRIVER={package}",
                 f'-DPACKAGE_NAME="{package.upper()}"',
                 libraries=(package, *(["sunlinsolklu"] if klu else [])))


class Packages(Case):
    def check(self, package):
        done, run = self.assertCounted(totals(package))
        self.assertEqual(run["meta"]["sundials_version"], release_of(PREFIX))
        self.assertEqual({solver["package"] for solver in run["solvers"]}, {package.upper()})
        self.assertEqual((self.notes, run["warnings"], run.get("missing", [])), ("", {}, []))
        names = {name for line in done.stdout.splitlines() for name in json.loads(line)}
        self.assertIn("rhs_evals", names)
        for name in names - NOT_COUNTERS:
            self.assertEqual(counter(run, name), printed(done, name), name)
        for timer, name in TIMERS.items():
            self.assertEqual(calls(run, timer), printed(done, name), timer)
        self.assertEqual(calls(run, "FEVAL_JACOBIAN_GENERATION") + calls(run, "FEVAL_LS_SOLVE"),
                         printed(done, "linear_rhs_evals"))
        self.assertEqual(calls(run, "FEVAL_PRE_SETUP"), counter(run, "preconditioner_rhs_evals"))
        for solver in run["solvers"]:
            self.assertEqual(solver["settings"]["unknowns"], {"min": 12, "max": 12})
            if solver["linear_solver"] == "spgmr":
                self.assertEqual(solver["settings"]["krylov_dimension"], {"min": 12, "max": 12})
            if solver["linear_solver"] == "klu":
                self.assertGreater(calls(run, "KLU_FACTOR"), 0)
        if package != "kinsol":
            self.check_steps(done, run)

    def check_steps(self, done, run):
        self.assertEqual(calls(run, "LS_SETUP"), printed(done, "linear_setups"))
        self.assertGreater(printed(done, "error_test_failures"), 0)
        for solver in run["solvers"]:
            failures = solver["counters"]["error_test_failures"]
            self.assertEqual(solver["rejected"]["error_test"]["attempts"], failures)
            self.assertEqual(sum(part["steps"] for part in solver["timeline"]),
                             solver["counters"]["steps"])
            if failures:
                self.assertEqual(solver["limiting_components"][0]["index"], 0)

    def test_cvode(self):
        self.check("cvode")

    def test_cvodes(self):
        self.check("cvodes")

    def test_ida(self):
        self.check("ida")

    def test_idas(self):
        self.check("idas")

    def test_arkode(self):
        self.check("arkode")

    def test_kinsol(self):
        self.check("kinsol")
