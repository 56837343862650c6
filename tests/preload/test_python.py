"""Python packages under `suntimer run`. TEST_SUNDIALS is the conda environment that has each."""

import json
import re

import support
from preloading import PREFIX, PROGRAMS, calls, counter, printed


class Case(support.Case):
    def timed(self, *script):
        """Asserts that the output is the plain run's. Returns it, and the run file."""
        command = [PREFIX / "bin" / "python", "-B", *script]
        done = self.suntimer("run", "-o", "run.json", "--", *command)
        self.assertEqual(done.stdout, self.execute(*command).stdout)
        self.assertIn("suntimer report", done.stderr)
        run = self.load("run.json")
        self.assertEqual((run["meta"]["probes"], run.get("complete", True)), ("preloaded", True))
        return done, run

    def changed(self, solver, *script):
        """The output with another solver, which is one that detects a pattern."""
        done = self.suntimer("run", "--solver", solver, "-o", "run.json", "--",
                             PREFIX / "bin" / "python", "-B", *script)
        run = self.load("run.json")
        self.assertEqual(run["solvers"][0]["linear_solver"], solver.split("+")[0])
        self.assertGreater(calls(run, "PATTERN_DETECTION"), 0)
        return done


class Cantera(Case):
    def check(self, *arguments):
        done, run = self.timed(support.SOURCE / "examples" / "cantera" / "ignition.py", *arguments)
        steps, evaluations = map(int, re.search(r"(\d+) steps, (\d+) eval", done.stdout).groups())
        self.assertGreater(steps, 1000)
        self.assertEqual((counter(run, "steps"), calls(run, "FEVAL")), (steps, evaluations))

    def test_alone(self):
        self.check()

    def test_in_a_pool(self):
        self.check("--workers", 2, 1100, 1200, 1300)

    def test_with_another_solver(self):
        def delay(done):
            return float(re.search(r"delay (\S+) s", done.stdout).group(1))

        script = (support.SOURCE / "examples" / "cantera" / "ignition.py", 1200)
        own = delay(self.execute(PREFIX / "bin" / "python", "-B", *script))
        for solver in ("klu", "spgmr+ilut"):
            self.assertAlmostEqual(delay(self.changed(solver, *script)) / own, 1, 2)


class Assimulo(Case):
    def check(self, solver, package):
        done, run = self.timed(PROGRAMS / "assimulo_models.py", solver)
        self.assertRegex(run["solvers"][0]["package"], package)
        self.assertGreater(printed(done, "steps"), 100)
        self.assertEqual(counter(run, "steps"), printed(done, "steps"))
        for timer, name in {"FEVAL": "evaluations", "JACOBIAN_GENERATION": "jacobians",
                            "FEVAL_JACOBIAN_GENERATION": "for_jacobians"}.items():
            self.assertEqual(calls(run, timer), printed(done, name), timer)
        for choice in ("klu", "band", "spgmr+ilut"):
            other = self.changed(choice, PROGRAMS / "assimulo_models.py", solver)
            first = [float.fromhex(json.loads(one.stdout)["y"][0]) for one in (done, other)]
            self.assertAlmostEqual(first[1] / first[0], 1, 3)

    def test_cvode(self):
        self.check("CVode", "CVODE")

    def test_ida(self):
        self.check("IDA", "IDA")
