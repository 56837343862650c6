"""Python packages under `suntimer run`. TEST_SUNDIALS is the conda environment that has each."""

import json
import os
import re
import signal
import subprocess
import threading
import textwrap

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

    def test_a_sparse_direct_solver_keeps_the_elements(self):
        done = self.changed("klu", PROGRAMS / "cantera_elements.py")
        self.assertLess(float(done.stdout), 1e-9)  # the relative tolerance

    def test_findings(self):
        for trouble, kind in {"steps": "stopped_short", "tight": "tight_tolerance",
                              "gmres": "inexact_linear_solves", "function": "dear_function",
                              "sensitivities": "sensitivity_differences"}.items():
            with self.subTest(trouble):
                self.suntimer("run", "-o", "run.json", "--", PREFIX / "bin" / "python", "-B",
                              PROGRAMS / "cantera_troubles.py", trouble, SUNTIMER_CLOCK="cpu")
                findings = self.load("run.json")["findings"]
                self.assertEqual([finding["kind"] for finding in findings][:1], [kind], findings)
                self.assertNotRegex(findings[0]["text"], r"CVode[A-Z]|SUNLinSol")

    def test_a_rescue_in_its_own_terms(self):
        """The lines go into the script, which then succeeds without suntimer."""
        source = (PROGRAMS / "cantera_troubles.py").read_text()
        for trouble, options, setting in [("tight", ["--accuracy", "1e-3"], "net.rtol"),
                                          ("gmres", [], "net.linear_solver_type")]:
            with self.subTest(trouble):
                (self.folder / "script.py").write_text(source.replace('print("failed")', "raise"))
                command = [PREFIX / "bin" / "python", "-B", "script.py", trouble]
                # The runs take milliseconds, so a name that Cantera cannot spell may win by chance.
                for _ in range(5):
                    text = self.suntimer("tune", *options, "--budget", 120, "--", *command).stdout
                    self.assertIn("rescues the program", text)
                    self.assertNotIn("#include", text)
                    lines = textwrap.dedent(text.partition("a ReactorNet called net:\n")[2])
                    if lines:
                        break
                self.assertIn(setting, lines)
                (self.folder / "script.py").write_text(source.replace("try:", lines + "try:"))
                self.assertEqual(self.execute(*command).stdout, "")

    def test_a_solve_that_never_ends(self):
        """Cantera ignores Ctrl-C. The tank reaches the valve's pressure at t = 0.16."""
        # A job in the background inherits an ignored Ctrl-C.
        line = ["env", "--default-signal=INT", support.COMMAND, "run", "--progress", "0.2", "-o",
                "run.json", "--", PREFIX / "bin" / "python", "-B", PROGRAMS / "cantera_stuck.py"]
        with subprocess.Popen(line, cwd=self.folder, env=support.clean_environment(), text=True,
                              stderr=subprocess.PIPE, start_new_session=True) as command:
            deadline = threading.Timer(100, os.killpg, (command.pid, signal.SIGKILL))
            deadline.start()
            try:
                self.assertTrue(any(re.search(r"t = 0\.160\d*, .* h = .* A switch chatters", line)
                                    for line in command.stderr))
                os.killpg(command.pid, signal.SIGINT)
                self.assertTrue(any("the report so far" in line for line in command.stderr))
                run = self.load("run.json")
            finally:
                os.killpg(command.pid, signal.SIGTERM)
                command.communicate()
                deadline.cancel()
        self.assertAlmostEqual(run["stopped"]["t"], 0.16, 2)
        self.assertEqual(run["findings"][0]["kind"], "chatter")

    def test_a_solver_with_the_same_ignition_delays_is_accurate(self):
        self.suntimer("sweep", "--repeat", 1, "--warmup", 0, "--solver", "own,klu", "-o", "runs",
                      "--", PREFIX / "bin" / "python", "-B", PROGRAMS / "cantera_delays.py", 3)
        own, klu = ((self.folder / "runs" / name / "stdout.log").read_text().split()
                    for name in ("own", "klu"))
        self.assertEqual(len(own), 6)
        for expected, found in zip(own, klu):
            self.assertAlmostEqual(float(found) / float(expected), 1, delta=2e-5)
        run = self.load("runs/klu/001.json")
        self.assertEqual(run["values"].get("accurate"), 1, run["meta"])

    def test_newtons_method_fails_no_more_often_in_a_plug_flow_reactor(self):
        own = self.execute(PREFIX / "bin" / "python", "-B", PROGRAMS / "plug_flow.py")
        for solver in ("klu", "spgmr+ilut"):
            done = self.changed(solver, PROGRAMS / "plug_flow.py")
            self.assertAlmostEqual(printed(done, "hydrogen"), printed(own, "hydrogen"), 5)
            self.assertLess(printed(done, "failures"), printed(own, "failures") + 30)


class CasADi(support.Case):
    """It bundles a SUNDIALS that is older than any probe."""

    def test_stacks_split_the_time(self):
        command = [PREFIX / "bin" / "python", "-B", PROGRAMS / "casadi_model.py"]
        plain = self.suntimer("run", "--", *command)
        self.assertRegex(plain.stderr, "older than 6.0.*suntimer run --stacks -- .*casadi_model.py")
        done = self.suntimer("run", "--stacks", "-o", "run.json", "--", *command)
        self.assertEqual(done.stdout, plain.stdout)
        found = {(function["place"], function["name"])
                 for function in self.load("run.json")["functions"]}
        self.assertLessEqual({("function", "casadi::CvodesInterface::rhsF"),
                              ("function", "casadi::IdasInterface::resF"),
                              ("linear_solver", "casadi::SundialsInterface::calc_jacF")}, found)
        # Each of the entry points alone has too few samples to be sure of one.
        self.assertTrue({("integrator", entry)
                         for entry in ("CVode", "CVodeB", "IDASolve", "IDASolveB")} & found, found)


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
