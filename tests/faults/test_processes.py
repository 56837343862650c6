"""Every process of a run is counted in full however it ends, or the run is marked as partial."""

import shlex
import signal
import sys

from faults import KIND, PROGRAMS, Case, build, evaluations, plugin, printed


class Workers(Case):
    def test_workers_that_leave_by_underscore_exit(self):
        self.assertCounted(*self.timed(build("pool_workers"), "good"))

    def test_a_failure_in_workers_fails_the_configuration(self):
        self.suntimer("sweep", "-L", "mode", "good,bad", "--repeat", "2", "-o", "runs",
                      "--", build("pool_workers"), "{mode}", status=None)
        self.suntimer("compare", "runs", "-o", "compared.json", status=None)
        failed = {entry["name"]: bool(entry.get("failure"))
                  for entry in self.load("compared.json")["configurations"]}
        self.assertEqual(failed, {"mode=good": False, "mode=bad": True})

    def test_python_pools(self):
        for method in ("fork", "spawn", "forkserver"):
            for end in ("terminate", "join"):
                with self.subTest(method=method, end=end):
                    self.assertCounted(*self.timed(sys.executable, "-S", PROGRAMS / "pool.py",
                                                   plugin(), method, end))

    def test_programs_that_a_timed_one_starts_keep_their_files(self):
        script = ("import ctypes, subprocess, sys; print(ctypes.CDLL(sys.argv[1]).simulate(30));"
                  "[subprocess.run([sys.argv[2], end], check=True) for end in ('1', '2')]")
        done = self.alone(sys.executable, "-S", "-c", script, plugin(), build("plain"),
                          SUNTIMER_OUTPUT="run.json")
        self.assertEqual(evaluations(self.load("run.json")), int(done.stdout))
        self.assertEqual(len(list(self.folder.glob("run.pid*.json"))), 2)

    def test_a_worker_that_is_ended_while_idle_has_lost_nothing(self):
        self.assertCounted(*self.timed(build("ends"), "idle-worker"))

    def test_a_worker_that_is_ended_in_the_solver_makes_the_run_partial(self):
        done, run = self.timed(build("ends"), "busy-worker")
        self.assertEqual((evaluations(run), run["complete"]), (printed(done) + 1, False))

    def test_a_worker_that_is_killed_outright_makes_the_run_partial(self):
        done, run = self.timed(build("ends"), "killed-worker")
        self.assertEqual((evaluations(run), run["complete"]), (printed(done) / 2, False))


class Ends(Case):
    def test_without_exit_handlers(self):
        for way in ("_exit", "_Exit", "quick_exit"):
            with self.subTest(way):
                self.assertCounted(*self.timed(build("ends"), way, status=7))

    def test_both_sides_of_an_exec(self):
        for way in ("execv", "execve", "execvp", "execl", "execlp", "execle", "failed-exec",
                    "vfork"):
            with self.subTest(way):
                done, run = self.timed(build("ends"), way)
                self.assertEqual(done.stdout.count("\n"), 2)
                self.assertCounted(done, run)

    def test_a_kill_after_a_failed_exec(self):
        command = shlex.quote(str(build("ends"))) + " failed-exec-and-kill; true"
        self.assertCounted(*self.timed("sh", "-c", command), complete=False)

    def test_the_programs_own_handler_decides(self):
        for way in ("handler", "actions"):
            with self.subTest(way):
                self.assertCounted(*self.timed(build("ends"), way, status=7))

    def test_a_signal_still_kills_and_leaves_a_partial_run(self):
        for way, number in (("term", signal.SIGTERM), ("raise-again", signal.SIGTERM),
                            ("interrupt", signal.SIGINT)):
            with self.subTest(way):
                self.assertCounted(*self.timed(build("ends"), way, status=128 + number),
                                   complete=False)

    def test_a_killed_run_is_marked_and_cannot_win(self):
        (self.folder / "kill").write_text(
            f"{shlex.quote(str(build('plain')))} 1e9 &\n"
            "until [ -e killed.json ]; do sleep 0.01; done; kill -KILL $!")
        self.alone("sh", "kill", SUNTIMER_OUTPUT="killed.json", SUNTIMER_INTERVAL=0.002)
        self.alone(build("plain"), 5000, SUNTIMER_OUTPUT="whole.json")
        self.assertIs(self.load("killed.json").get("complete"), False)
        self.assertIs(self.load("whole.json").get("complete", True), True)
        self.suntimer("compare", "whole.json", "killed.json", "-o", "compared.json", status=None)
        failed = [bool(entry.get("failure"))
                  for entry in self.load("compared.json")["configurations"]
                  if "killed" in entry["name"]]
        self.assertEqual(failed, [True])
        self.suntimer("merge", "whole.json", "killed.json", "-o", "merged.json")
        self.assertIs(self.load("merged.json")["complete"], False)


class Plugins(Case):
    def cases(self):
        """Two plugins, and one loaded twice. One of them binds to its own copy of the timer."""
        first, second = plugin(), plugin("-Wl,-Bsymbolic", "-Wl,--exclude-libs,ALL")
        host = build("host", packages=())
        return [(host, "keep", first, second), (host, "close", first, first),
                (host, "close", second, first, second)]

    def test_under_the_command(self):
        host, _, *plugins = self.cases()[0]
        for argv in self.cases() + [(host, "quit", *plugins)]:
            with self.subTest(argv[1]):
                done, run = self.timed(*argv)
                self.assertCounted(done, run)
                self.assertEqual(done.stdout, self.execute(*argv).stdout)
                self.assertEqual(run["meta"].get("probes", "patched"),
                                 "preloaded" if KIND == "preloaded" else "patched")

    def test_one_file_without_the_command(self):
        for argv in self.cases():
            with self.subTest(argv[1]):
                done = self.alone(*argv, SUNTIMER_OUTPUT="run.json")
                self.assertCounted(done, self.load("run.json"))
                self.assertEqual(self.load("run.json")["executions"], 1)

    def test_the_programs_own_targets_get_one_report(self):
        done, run = self.timed(build("ends"), "return", SUNTIMER_OUTPUT="own.json,own.txt,stderr")
        self.assertCounted(done, self.load("own.json"))
        title = (self.folder / "own.txt").read_text().splitlines()[0][:8]
        titles = [line for line in done.stderr.splitlines() if line.startswith(title)]
        self.assertEqual(len(titles), 2, done.stderr)  # and the command's
