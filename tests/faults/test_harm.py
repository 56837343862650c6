"""Timing neither ends nor hangs a program, and jumps out of the solver lose no step."""

import os
import signal

from faults import Case, build, counter, evaluations, printed

WRITING = ({"SUNTIMER_INTERVAL": 0.001}, {"SUNTIMER_TRACE": "trace.json"})


class Waiting(Case):
    def test_exit_from_a_signal_handler(self):
        runs = []
        for variables in WRITING * 8:
            self.alone(build("exit_on_sigterm"), SUNTIMER_OUTPUT="run.json", **variables)
            runs.append(self.load("run.json"))
        self.assertEqual({run["complete"] for run in runs if evaluations(run)}, {False})
        self.assertIn("traceEvents", self.load("trace.json"))

    def test_a_handler_that_has_interrupted_malloc(self):
        for way, status in (("exit", 0), ("_exit", 0), ("default", 128 + signal.SIGTERM)):
            with self.subTest(way):
                done, run = self.timed(build("inside_malloc"), way, status=status,
                                       SUNTIMER_OUTPUT="a.txt,a.cubex,stderr,no/a.json",
                                       SUNTIMER_TRACE="trace.json")
                self.assertCounted(done, run, complete=not status)

    def test_a_cancelled_thread(self):
        for variables in WRITING:
            with self.subTest(**variables):
                _, run = self.timed(build("cancelled_thread"), **variables)
                self.assertEqual(run["timers"]["CVode"]["calls"], 2)


class Writing(Case):
    def test_a_limit_on_the_size_of_files(self):
        for variables in ({}, *WRITING):
            done = self.alone(build("plain"), setting={"file_size": 1024},
                              SUNTIMER_OUTPUT="run.json", **variables)
            self.assertIn("run.json: File too large", done.stderr)
            self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        closed = {"stdout": writing, "stderr": writing}
        self.alone(build("plain"), setting=closed, SUNTIMER_CLOCK="bad",
                   SUNTIMER_OUTPUT="stdout,stderr,no/run.json,run.json")
        self.assertGreater(evaluations(self.load("run.json")), 0)
        # This one prints, and the signal for that is its own.
        self.alone(build("coroutines"), setting=closed, status=-signal.SIGPIPE,
                   SUNTIMER_OUTPUT="stdout")

    def test_a_small_stack(self):
        for variables in WRITING:
            for kibibytes in (48, 20):
                with self.subTest(kibibytes=kibibytes, **variables):
                    self.timed(build("small_stack"), kibibytes, **variables)


class Jumps(Case):
    def test_longjmp_and_exceptions(self):
        for compiler in ("gcc", "g++"):
            with self.subTest(compiler):
                done, run = self.timed(build("jump_out_of_rhs", compiler=compiler))
                for name in ("steps", "rhs_evals"):
                    self.assertEqual(counter(run, name), printed(done, name))
                self.assertIs(run.get("complete", True), True)

    def test_coroutines(self):
        done, run = self.timed(build("coroutines"))
        self.assertCounted(done, run)
        self.assertEqual(counter(run, "steps"), printed(done, "steps"))


class UsersObjects(Case):
    def test_a_vector_without_an_array(self):
        self.timed(build("vector_without_array"))

    def test_a_wrapped_linear_solver(self):
        for arguments in ((), ("content",)):
            with self.subTest(arguments):
                _, run = self.timed(build("wrapped_solver"), *arguments)
                dimension = run["solvers"][0]["settings"].get("krylov_dimension")
                self.assertIn(dimension, (None, {"min": 2, "max": 2}))

    def test_a_query_after_the_linear_solver_is_freed(self):
        self.timed(build("dky_after_free", packages=("arkode", "core")))
