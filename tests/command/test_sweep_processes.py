"""A sweep's time limit, its interruption and its progress bar."""

import os
import pty
import signal
import subprocess

from processes import eventually, is_running, time_out
from runs import CompareCase
from support import COMMAND, clean_environment

ACTOR = os.environ["TEST_ACTOR"]


class Processes(CompareCase):
    def start(self, *argv, **streams):
        process = subprocess.Popen(argv, cwd=self.folder, env=clean_environment(), **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_the_time_limit_ends_the_whole_group_and_nothing_else(self):
        bystander = self.start("sleep", "200")
        script = "(trap '' TERM; exec sleep 200) & echo $! > pid; mv pid grandchild; wait"
        limit, text = time_out(self, 1.5, ["sh", "-c", script], (self.folder / "grandchild").exists)
        self.assertIn(f"timed out after {limit:g} s", text)
        grandchild = int((self.folder / "grandchild").read_text())
        self.assertTrue(eventually(lambda: not is_running(grandchild)))
        self.assertIsNone(bystander.poll())

    def test_an_interrupted_sweep_keeps_its_finished_runs(self):
        script = """echo {x} >> count
            if [ $(wc -l < count) = 5 ]; then echo $$ > pid; mv pid stuck; exec sleep 200; fi
            "$0" """
        sweep = self.start(COMMAND, "sweep", "-L", "x", "a,b", "--warmup", "0", "-o", "runs", "--",
                           "sh", "-c", script, ACTOR, stdout=subprocess.PIPE,
                           stderr=subprocess.PIPE, text=True)
        stuck = self.folder / "stuck"
        self.assertTrue(eventually(stuck.exists))
        sweep.terminate()
        text, message = sweep.communicate(timeout=60)
        self.assertEqual(sweep.returncode, -signal.SIGTERM)
        self.assertIn("interrupted", message)
        self.assertIn("cannot judge noise", text)
        self.assertFalse(is_running(int(stuck.read_text())))
        kept = self.compare("runs")["configurations"]
        self.assertEqual([len(one["wall_seconds"]) for one in kept], [2, 2])
        self.assertEqual(list((self.folder / "runs").glob("*/.*")), [])

    def test_a_terminal_gets_a_progress_bar_with_the_time_left(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, device)
        sweep = self.start(COMMAND, "sweep", "-L", "x", "1,2", "--repeat", "1", "-o", "runs", ACTOR,
                           "{x}", stdout=subprocess.DEVNULL, stderr=device)
        self.assertEqual(sweep.wait(60), 0)
        os.write(device, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(terminal, 4096)
        self.assertRegex(shown.decode(), r"\[#{10} {10}\] 2/4, .*\d+ s left, running x=[12]")
