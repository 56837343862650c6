"""A program whose stacks are sampled does not notice it."""

import os
import signal
import sys
import time

from sampling import Case, build, status_of
from support import COMMAND

UNDISTURBED = "disturbed 0 times\n"
OWN_STATUS = 3


class Harmless(Case):
    def check(self, mode, seconds):
        done, run = self.sample(build("watchful.c"), mode, seconds, status=OWN_STATUS)
        self.assertEqual(done.stdout, UNDISTURBED)
        self.assertGreater(run["stack_samples"], 5)

    def test_no_call_fails_with_eintr(self):
        self.check("waits", 0.5)

    def test_no_read_or_write_is_cut_short(self):
        self.check("transfers", 0.5)

    def test_each_signal_is_delivered_once(self):
        self.check("signals", 0.7)

    def test_a_parent_sees_only_the_end_of_its_children(self):
        self.check("forks", 0.7)

    def test_death_by_a_signal(self):
        script = "import os, time\nwhile time.process_time() < 0.2: pass\nos.kill(os.getpid(), 9)"
        _, run = self.sample(sys.executable, "-c", script, status=128 + signal.SIGKILL)
        self.assertFalse(run["complete"])

    def start_run(self):
        """Returns the command, in a process group of its own, and its program's id."""
        (self.folder / "end").unlink(missing_ok=True)
        command = self.start(COMMAND, "run", "--stacks", "--", build("watchful.c"), "until", "end",
                             preexec_fn=os.setpgrp)
        self.addCleanup((self.folder / "end").touch)
        return command, int(command.stdout.readline())

    def finish(self, command):
        (self.folder / "end").touch()
        output, report = command.communicate(timeout=60)
        self.assertEqual(output, UNDISTURBED)
        return report

    def test_job_control(self):
        command, program = self.start_run()
        for turn in range(40):
            time.sleep(0.0005 * turn)
            if turn % 2:
                os.killpg(command.pid, signal.SIGTSTP)
                self.assertEqual(os.WSTOPSIG(os.waitpid(command.pid, os.WUNTRACED)[1]),
                                 signal.SIGTSTP)
                self.waitFor(lambda: status_of(program, "State") in "Tt")
            else:
                os.kill(program, signal.SIGSTOP)
                self.waitFor(lambda: status_of(program, "State") == "T")
            time.sleep(0.01)
            self.assertIn(status_of(program, "State"), "Tt")
            os.killpg(command.pid, signal.SIGCONT)
            self.waitFor(lambda: status_of(program, "State") == "R")
        self.assertIn("Hottest functions", self.finish(command))
        self.assertEqual(command.returncode, OWN_STATUS)

    def test_ctrl_c(self):
        command, program = self.start_run()
        self.waitFor(lambda: int(status_of(program, "voluntary_ctxt_switches")) > 20)
        os.killpg(command.pid, signal.SIGINT)
        self.assertIn("Hottest functions", command.communicate(timeout=60)[1])
        self.assertEqual(command.returncode, -signal.SIGINT)

    def test_the_command_is_killed_while_it_holds_the_program(self):
        command, program = self.start_run()

        def caught_holding():
            os.kill(command.pid, signal.SIGSTOP)
            os.waitpid(command.pid, os.WUNTRACED)
            if status_of(program, "TracerPid") != "0":
                return True
            os.kill(command.pid, signal.SIGCONT)
            return False

        self.waitFor(caught_holding)
        self.waitFor(lambda: status_of(program, "State") == "t")
        os.kill(command.pid, signal.SIGKILL)
        self.finish(command)
