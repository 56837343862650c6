"""Processes that are killed, exit from a callback, or load and unload SUNDIALS, leave a report."""

import random
import subprocess
import time

from programs import BUILD, ProgramTest, environment, run

INTERVAL = 0.02


def progress(line):
    """The clock and the calls of the right-hand side."""
    clock, calls = line.split()
    return float(clock), int(calls)


class Process(ProgramTest):
    def kill_at_random(self, package, chance):
        """Returns what the program had printed by then."""
        variables = environment(SUNTIMER_OUTPUT=self.output, SUNTIMER_INTERVAL=INTERVAL)
        with subprocess.Popen([BUILD / f"solvers_unfinished_{package}"], env=variables, text=True,
                              stdout=subprocess.PIPE) as child:
            try:
                lines = [progress(child.stdout.readline()) for _ in range(3)]
                while lines[-3][0] < lines[0][0] + 4 * INTERVAL:
                    lines.append(progress(child.stdout.readline()))
                time.sleep(chance.uniform(0, 2 * INTERVAL))
            finally:
                child.kill()
            return lines + [progress(line) for line in child.stdout]

    def test_a_killed_job_leaves_a_whole_and_recent_file(self):
        chance = random.Random(6)
        for package in ("cvode", "ida", "arkode") * 5:
            with self.subTest(package):
                self.output.unlink(missing_ok=True)
                lines = self.kill_at_random(package, chance)
                profile = self.load(self.output)
                # The program's own clock says what is recent, however slowly it ran.
                due = max(calls for clock, calls in lines if clock <= lines[-3][0] - 3 * INTERVAL)
                calls = profile["timers"]["FEVAL"]["calls"]
                self.assertGreaterEqual(calls, due)
                self.assertLessEqual(calls, lines[-1][1] + 100)
                (solver,) = profile["solvers"]
                self.assertTrue(due <= solver["counters"]["rhs_evals"] <= calls, solver["counters"])
                steps = solver["counters"]["steps"]
                on_timeline = sum(interval["steps"] for interval in solver["timeline"])
                self.assertTrue(steps / 2 <= on_timeline <= steps, (on_timeline, steps))

    def test_exit_from_inside_a_callback(self):
        for package, calls in (("cvode", 3000), ("ida", 3000), ("arkode", 3000), ("kinsol", 4)):
            with self.subTest(package):
                child = run(BUILD / f"solvers_unfinished_{package}", str(calls),
                            SUNTIMER_OUTPUT=self.output)
                self.assertEqual((child.returncode, child.stderr), (3, ""))
                profile = self.load(self.output)
                self.assertEqual(profile["timers"]["FEVAL"]["calls"], calls)
                (solver,) = profile["solvers"]
                self.assertEqual(solver["package"], package.upper())
                # The counters of a solver that is still running may be a moment behind.
                counted = solver["counters"]["rhs_evals"]
                self.assertTrue(calls - 1500 <= counted <= calls, counted)

    def test_libraries_that_come_and_go_share_one_report(self):
        plugins = [BUILD / f"solvers_plugin_{name}.so" for name in ("cvode", "kinsol", "cvode")]
        host = run(BUILD / "solvers_host", *plugins, SUNTIMER_OUTPUT=f"{self.output},stderr")
        self.assertEqual(host.returncode, 0, host.stderr)
        first, second, third = map(int, host.stdout.split())
        profile = self.load(self.output)
        self.assertEqual(profile["timers"]["CVode"]["calls"], 2)
        self.assertEqual(profile["timers"]["FEVAL"]["calls"], first + second + third)
        self.assertCountEqual([(solver["package"], solver["counters"]["rhs_evals"])
                               for solver in profile["solvers"]],
                              [("CVODE", first + third), ("KINSOL", second)])
        self.assertIn("KINSol", host.stderr)
