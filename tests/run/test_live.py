"""A solve is seen while it runs, and one that is cut short says where it stood."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path

from runs import HERE, Case, variant, with_both_probes
from support import clean_environment

PATIENCE = 40  # seconds, after which a test that waits for a line is ended


class Live(Case):
    def start(self, *arguments, options=(), stderr=subprocess.PIPE, wrapper=(), **variables):
        """Runs hang.c under the command, in a process group of their own, as a shell does."""
        program = self.build(self.sundials, source="hang.c", output="hang")
        command = subprocess.Popen(
            [self.command, "run", "-o", "run.json", *options, "--", *wrapper, program, *arguments],
            cwd=self.folder, env=clean_environment(**variables), text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=stderr, start_new_session=True)
        self.addCleanup(self.end, command)
        signal.signal(signal.SIGALRM, lambda *_: self.fail("no answer"))
        signal.alarm(PATIENCE)
        self.addCleanup(signal.alarm, 0)
        return command

    @staticmethod
    def end(command):
        with contextlib.suppress(ProcessLookupError), command:
            os.killpg(command.pid, signal.SIGKILL)

    @staticmethod
    def trouble(command):
        """Waits until it begins. Returns the program's own counts: pid, calls and steps."""
        words = command.stdout.readline().split()
        return dict(zip(words[::2], map(int, words[1::2])))

    def find(self, pattern, stream):
        """Reads up to a line that matches."""
        seen = ""
        for line in stream:
            seen += line
            if match := re.search(pattern, line):
                return match
        self.fail(f"no {pattern} in {seen}")

    def assertStoodInFunction(self, own, least, most, name="run.json"):
        """The run file has the program's own counts, and a call that lasted so many seconds."""
        run = self.load(name)
        stop, timers = run["stopped"], run["timers"]
        self.assertEqual((stop["within"], stop["solver"], stop["end"]), ("FEVAL", 0, 10))
        self.assertTrue(7 - 2 * stop["h"] < stop["t"] < 7, stop)
        self.assertTrue(least <= stop["seconds"] <= most, (least, stop, most))
        self.assertEqual(sum(timers[key]["calls"] for key in timers if key.startswith("FEVAL")),
                         own["calls"])
        self.assertEqual(run["solvers"][0]["counters"]["steps"], own["steps"])
        self.assertIs(run["complete"], False)
        return run


class Progress(Live):
    @with_both_probes
    def test_lines_come_inside_a_call_and_the_program_does_not_notice(self):
        command = self.start("block", options=["--progress", "0.05"])
        own = self.trouble(command)
        for _ in range(3):
            line = self.find(rf"^suntimer: [\d.]+ s: t = (\S+), {own['steps']} steps, h = (0.\d+)",
                             command.stderr)
        self.assertTrue(7 - 2 * float(line[2]) < float(line[1]) < 7, line.string)
        output, _ = command.communicate("\n")
        self.assertEqual(command.returncode, 0)
        self.assertEqual(output, self.execute("./hang").stdout.splitlines(True)[1])
        self.assertTrue(self.load("run.json")["complete"])

    @with_both_probes
    def test_a_terminal_gets_the_share_done_and_the_time_left(self):
        screen, terminal = pty.openpty()
        command = self.start("crawl", options=["--progress", "0.05"], stderr=terminal)
        os.close(terminal)
        with open(screen, encoding="utf-8") as lines:
            self.find(r"t = 7[.\d]*, .*, 70% of the way to 10, \S+ \w+ left", lines)
            self.end(command)

    @with_both_probes
    def test_a_solver_that_crawls(self):
        command = self.start("crawl", options=["--progress", "0.1"])
        self.find(r"t = 7(\.0\d+)?, \d+ steps, h = \S+e-\d+\. (The solver crawls|A switch)",
                  command.stderr)
        time.sleep(1)
        os.killpg(command.pid, signal.SIGINT)
        self.assertRegex(command.communicate()[1], r"stood +in \w+ for .*, at t = 7")
        cause, finding = self.load("run.json")["findings"][:2]
        self.assertEqual((cause["kind"], finding["kind"]), ("chatter", "stuck"))
        self.assertAlmostEqual(finding["t"], 7, 1)
        self.assertRegex(finding["text"], r"led only from t = 7\S* to 7.* t = 10 is \S+ \w+ away")
        cured = self.start("crawl", options=["--solver", finding["cure"]])
        cured.communicate("\n")
        self.assertEqual(cured.returncode, 0)

    def test_before_any_solver(self):
        command = self.start(options=["--progress", " 0.05 s"],
                             wrapper=["sh", "-c", 'read line; exec "$0"'])
        self.find("s: no solver has been seen yet", command.stderr)
        command.communicate("\n")
        self.assertEqual(command.returncode, 0)

    def test_bad_intervals(self):
        for text in ("0", "-1", "soon", "nan", ""):
            self.assertRefused(["run", "--progress", text, "--", "true"], "--progress", f"'{text}'")


class Ends(Live):
    @with_both_probes
    def test_an_interrupted_loop(self):
        begin = time.monotonic()
        command = self.start("loop")
        own = self.trouble(command)
        time.sleep(1.05)
        os.killpg(command.pid, signal.SIGINT)
        report = " ".join(command.communicate()[1].split())
        self.assertEqual(command.returncode, -signal.SIGINT)
        run = self.assertStoodInFunction(own, 1.04, time.monotonic() - begin)
        self.assertEqual([finding["kind"] for finding in run["findings"]], ["stuck"])
        self.assertRegex(report, r"one call of the function \(FEVAL\) for \S+ s, in a step from "
                                 r"t = 6\.9\d+ to 7\.0")
        again = self.suntimer("report", "run.json").stdout
        self.assertRegex(again, r"stood +in FEVAL for \S+ s, at t = 6\.9")

    def test_one_interrupt_gives_the_report_of_a_program_that_ignores_it(self):
        begin = time.monotonic()
        command = self.start("block", "ignore")
        own = self.trouble(command)
        os.killpg(command.pid, signal.SIGINT)
        self.find("One call has not returned", command.stderr)
        self.find(f"the program runs on, and 'kill {own['pid']}'", command.stderr)
        self.assertStoodInFunction(own, 2, time.monotonic() - begin)
        output, _ = command.communicate("\n")
        self.assertEqual((command.returncode, output.split()[-2:]), (0, ["failed", "0"]))
        self.assertNotIn("stopped", self.load("run.json"))

    def test_a_killed_process_is_reported_as_last_seen(self):
        self.sundials = variant("pristine")
        begin = time.monotonic()
        command = self.start("block")
        own = self.trouble(command)
        time.sleep(5)  # the command reads it after two seconds at the latest, if it gets to run
        os.kill(own["pid"], signal.SIGKILL)
        command.wait()
        self.assertIn("in the report as last seen", command.communicate()[1])
        self.assertEqual(command.returncode, 128 + signal.SIGKILL)
        self.assertStoodInFunction(own, 0, time.monotonic() - begin)

    def test_a_process_that_saves_as_it_goes_counts_once(self):
        command = self.start("block", options=["--progress", "0.05"], SUNTIMER_INTERVAL=1e-3)
        own = self.trouble(command)
        self.find(f"{own['steps']} steps", command.stderr)
        os.kill(own["pid"], signal.SIGKILL)
        command.communicate()
        self.assertEqual(self.load("run.json")["timers"]["CVode"]["calls"], 1)

    def test_sampling_still_names_the_call(self):
        command = self.start("block", SUNTIMER_SAMPLE=32)
        self.trouble(command)
        os.killpg(command.pid, signal.SIGTERM)
        command.wait()
        self.assertRegex(command.communicate()[1], "stood +in FEVAL for up to ")


def may_read_others():
    """Yama lets a user read only the processes that descend from the reader."""
    scope = Path("/proc/sys/kernel/yama/ptrace_scope")
    return not scope.exists() or int(scope.read_text()) <= (2 if os.geteuid() == 0 else 0)


@unittest.skipUnless(may_read_others(), "kernel.yama.ptrace_scope forbids it")
class Attach(Live):
    @with_both_probes
    def test_the_report_so_far_of_a_process_or_of_its_run(self):
        begin = time.monotonic()
        self.build(self.sundials)
        command = self.start("block", wrapper=["sh", "-c", './model > counts; "$@"', "sh"])
        own = self.trouble(command)
        self.suntimer("attach", own["pid"], "-o", "now.json")
        alone = self.assertStoodInFunction(own, 0, time.monotonic() - begin, "now.json")
        self.assertEqual(alone["meta"]["command"], "./hang block")
        self.assertIn("in FEVAL for", self.suntimer("attach", own["pid"]).stdout)
        self.suntimer("attach", command.pid, "-o", "now.json")
        whole = self.load("now.json")
        self.assertEqual((whole["timers"]["CVode"]["calls"], whole["stopped"]["within"]),
                         (2, "FEVAL"))
        self.assertTrue(alone["wall_seconds"] < whole["wall_seconds"] <
                        time.monotonic() - begin + 0.1)
        output, _ = command.communicate("\n")
        self.assertEqual((command.returncode, output.split()[-2:]), (0, ["failed", "0"]))

    def test_a_stopped_process_stays_stopped(self):
        command = self.start("block")
        pid = self.trouble(command)["pid"]
        os.kill(pid, signal.SIGSTOP)
        while "is stopped" not in self.suntimer("attach", pid).stderr:
            pass
        self.assertIn("is stopped", self.suntimer("attach", pid).stderr)

    def test_a_ban_is_named(self):
        self.execute("gcc", HERE / "forbid_reading.c", "-o", "forbid")
        pid = self.trouble(self.start("block"))["pid"]
        done = self.execute("./forbid", self.command, "attach", pid, status=2)
        self.assertRegex(done.stderr, f"process {pid} cannot be read: .*(seccomp|ptrace_scope)")
