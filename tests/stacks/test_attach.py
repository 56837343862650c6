"""`attach` samples a process that is not under suntimer, and leaves it running."""

import ctypes
import os
import shutil
import signal
import sys

from sampling import Case, build, percent, shared, status_of
from support import COMMAND


def allow_tracing():
    """Yama's usual setting would allow only an ancestor."""
    set_ptracer, anyone = 0x59616d61, ctypes.c_ulong(-1)
    ctypes.CDLL(None).prctl(set_ptracer, anyone, 0, 0, 0)


class Attach(Case):
    def start(self, *argv, **options):
        return super().start(*argv, preexec_fn=allow_tracing, **options)

    def attach_briefly(self, pid, *options):
        """Ends the sampling by Ctrl-C, once the process has been stopped some 50 times."""
        def stops():
            return int(status_of(pid, "voluntary_ctxt_switches"))

        before = stops()
        attach = self.start(COMMAND, "attach", pid, *options)
        self.waitFor(lambda: stops() > before + 50 or attach.poll() is not None)
        attach.send_signal(signal.SIGINT)
        output, errors = attach.communicate(timeout=60)
        self.assertEqual((attach.returncode, errors), (0, ""))
        return output

    def test_a_solve_is_seen_and_runs_on(self):
        program = self.start(build("delays.c", *shared()), 100)
        self.suntimer("attach", f" {program.pid}\n", "-o", "now.json")
        run = self.load("now.json")
        self.assertGreater(percent(run, name="viscosity", place="function"), 95)
        self.assertRegex(run["meta"]["command"], "delays 100$")
        self.assertEqual(status_of(program.pid, "State"), "R")
        self.assertEqual(status_of(program.pid, "TracerPid"), "0")

    def test_python(self):
        program = self.start(sys.executable, "-uc", "print()\nwhile True: pass")
        program.stdout.readline()
        report = self.attach_briefly(program.pid)
        self.assertIn("is in the Python interpreter", report)
        self.assertIn(f"py-spy top --subprocesses --pid {program.pid}\n", report)

    def test_a_waiting_process_is_not_woken(self):
        program = self.start("sleep", 100)
        self.waitFor(lambda: status_of(program.pid, "State") == "S")
        switches = status_of(program.pid, "voluntary_ctxt_switches")
        self.assertIn("is waiting", self.suntimer("attach", program.pid, status=1).stderr)
        self.assertEqual(status_of(program.pid, "voluntary_ctxt_switches"), switches)

    def test_a_process_under_a_debugger(self):
        script = "import ctypes; c = ctypes.CDLL(None); c.ptrace(0, 0, 0, 0); print(); c.sleep(99)"
        program = self.start(sys.executable, "-uc", script)
        program.stdout.readline()
        self.assertRefused(["attach", program.pid], "already traced")

    def test_a_process_that_forbids_tracing(self):
        script = "import ctypes; c = ctypes.CDLL(None); c.prctl(4, 0); print(); c.sleep(99)"
        program = self.start(sys.executable, "-uc", script)
        program.stdout.readline()
        self.folder.chmod(0o755)
        not_root = {} if os.geteuid() else {"user": 65534}
        attach = self.start(shutil.copy(COMMAND, self.folder), "attach", program.pid, **not_root)
        self.assertRegex(attach.communicate()[1], "another user.*PR_SET_DUMPABLE; only root")
        self.assertEqual(attach.returncode, 2)

    def test_bad_arguments(self):
        for word in ("model", "0", "1.5", "99999999999", ""):
            self.assertRefused(["attach", word], "not a process id")
        self.assertRefused(["attach", 2 ** 30], "no process")
        self.assertRefused(["attach"], "one process id")
