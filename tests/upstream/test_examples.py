"""Upstream's serial C examples print the same on the instrumented libraries as on pristine ones,
and the same again under preloaded probes, which count as the patched ones do.

Each is built once, against the pristine build, as a program that knows nothing of the timers.
"""

import os
import re
import subprocess
from pathlib import Path

from parity import differences
from programs import ProgramTest, run, run_pristine

PRISTINE = Path(os.environ["SOLVERS_PRISTINE"]).resolve()
INSTRUMENTED = Path(os.environ["UPSTREAM_INSTRUMENTED"]).resolve()
PRELOAD = os.environ["UPSTREAM_PRELOAD"]  # empty where that library cannot be built
FOLDERS = {"cvode": "serial", "cvodes": "serial", "ida": "serial", "idas": "serial",
           "kinsol": "serial", "arkode": "C_serial"}
COUNTED = {"ATIMES": "jtimes_evals", "PRE_SOLVE": "preconditioner_solves",
           "JACOBIAN_GENERATION": "jacobian_evals", "ROOT_FUNCTION": "root_evals"}
CAUSES = {"wrong_jacobian", "chatter", "non_finite", "step_limit", "stability_limit", "high_index",
          "steep_nonlinearity", "tight_tolerance", "algebraic_error_test", "newton_step_limit",
          "failed_solve", "backward_in_time", "output_too_close", "min_step", "past_steady_state",
          "unscaled_residual", "loose_newton", "sensitivity_noise", "stopped_short"}
NEEDS_SUPERLU = re.compile(r"_(sps|slu)$")
SLOW = {"cvsFoodWeb_ASAi_kry", "cvsFoodWeb_ASAp_kry", "ark_brusselator1D_imexmri",
        "ark_reaction_diffusion_mri"}


def examples(prefix, package):
    return prefix.parent / "source" / "examples" / package / FOLDERS[package]


def arguments(source):
    """Those of the first run that upstream lists for the example."""
    runs = source.with_name("CMakeLists.txt").read_text()
    listed = re.search(rf'"{source.stem}\\;([^"]*)\\;', runs)
    return listed[1].split() if listed else []


class Examples(ProgramTest):
    maxDiff = None

    def build(self, source, prefix, package):
        program = self.folder / f"{source.stem}-{prefix.parent.name}"
        headers = re.findall(r"sunlinsol/sunlinsol_(klu|lapack\w+)\.h", source.read_text())
        libraries = [package, *(f"sunlinsol{name}" for name in headers)]
        libraries += [name for name in ("core", "timer")
                      if (prefix / "lib" / f"libsundials_{name}.so").exists()]
        subprocess.run([os.environ["UPSTREAM_COMPILER"], "-w", source, "-o", program,
                        "-I", prefix / "include", "-I", os.environ["UPSTREAM_KLU_HEADERS"],
                        "-L", prefix / "lib", *(f"-lsundials_{name}" for name in libraries),
                        "-lm"], check=True)
        return [program, *arguments(source)]

    def run_instrumented(self, command):
        self.output.unlink(missing_ok=True)
        return run(*command, cwd=self.folder, LD_LIBRARY_PATH=INSTRUMENTED / "lib",
                   SUNTIMER_OUTPUT=self.output)

    def run_preloaded(self, command):
        self.output.unlink()
        return run_pristine(*command, cwd=self.folder, LD_PRELOAD=PRELOAD,
                            SUNTIMER_OUTPUT=self.output)

    def check_profile(self, package):
        profile = self.load(self.output)
        self.assertEqual({solver["package"] for solver in profile["solvers"]}, {package.upper()})
        self.assertEqual(profile["warnings"], {})
        if profile["meta"]["sundials_version"] == "7.1.1":
            self.assertEqual(CAUSES & {finding["kind"] for finding in profile["findings"]}, set())
        self.assertGreater(profile["timers"]["FEVAL"]["calls"], 0)
        for timer, counter in COUNTED.items():
            self.assertEqual(profile["timers"].get(timer, {"calls": 0})["calls"],
                             sum(solver["counters"].get(counter, 0)
                                 for solver in profile["solvers"]), timer)
        for solver in profile["solvers"]:
            self.assertEqual(solver["rejected"]["error_test"]["attempts"],
                             sum(count for name, count in solver["counters"].items()
                                 if name.endswith("error_test_failures")))
            self.assertEqual(sum(interval["steps"] for interval in solver["timeline"]),
                             solver["counters"].get("steps", 0))
        return profile

    def test_all_packages(self):
        for package in FOLDERS:
            folder = examples(PRISTINE, package)
            # A source that upstream does not list may not even compile.
            listed = set(re.findall(r'"(\w+)\\;', (folder / "CMakeLists.txt").read_text())) - SLOW
            sources = [source for source in sorted(folder.glob("*.c"))
                       if source.stem in listed and not NEEDS_SUPERLU.search(source.stem)]
            self.assertGreaterEqual(len(sources), 8, package)
            for source in sources:
                with self.subTest(source.stem):
                    command = self.build(source, PRISTINE, package)
                    pristine = run_pristine(*command, cwd=self.folder)
                    self.assertTrue(pristine.stdout, pristine.stderr)
                    self.assert_same_output(self.run_instrumented(command), pristine)
                    patched = self.check_profile(package)
                    if PRELOAD:
                        self.assert_same_output(self.run_preloaded(command), pristine)
                        self.assertEqual(differences(patched, self.load(self.output)), {})

    def test_the_patched_examples_add_their_timings(self):
        used = {"cvAdvDiff_bnd": {"JACOBIAN_GENERATION", "JACOBIAN_FACTORIZATION"},
                "cvDiurnal_kry": {"ATIMES", "PRE_SETUP", "PRE_SOLVE"}}
        for name, timers in used.items():
            with self.subTest(name):
                plain, patched = (self.build(examples(root, "cvode") / f"{name}.c", root, "cvode")
                                  for root in (PRISTINE, INSTRUMENTED))
                before, title, block = self.run_instrumented(patched).stdout.partition(
                    "Integrator timings\n")
                self.assertEqual(before.rstrip(), run_pristine(*plain).stdout.rstrip())
                printed = {timer: float(value) for timer, value in
                           re.findall(r"^  .*: (\w+) +=\s(\S+) s$", block, re.MULTILINE)}
                self.assertEqual((len(printed), len((title + block).splitlines())), (11, 18))
                self.assertEqual({timer for timer, seconds in printed.items() if seconds > 0},
                                 {"FEVAL", "LS_SETUP", "LS_SOLVE"} | timers)
                totals = self.check_profile("cvode")["timers"]
                for timer in timers:
                    self.assertAlmostEqual(printed[timer] / totals[timer]["seconds"], 1, delta=0.05)
