"""A command is all of its processes, and the runs of a sweep are alike and apart."""

import hashlib
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from runs import HERE, Case, with_both_probes
from support import SOURCE, clean_environment

INPUT = random.Random(1).randbytes(300_000)  # more than a pipe holds


class Trees(Case):
    @with_both_probes
    def test_the_wall_time_is_the_script_s(self):
        self.build(self.sundials)
        script = ["sh", "-c", './model; sleep 0.3; here=$PWD; cd /; "$here/model"']
        begin = time.monotonic()
        self.assertCounted(self.run_(*script).stdout)
        elapsed = time.monotonic() - begin
        self.assertTrue(0.3 <= self.load("run.json")["wall_seconds"] <= elapsed)
        self.assertEqual(self.load("run.json")["executions"], 1)
        self.execute(*self.sweep_line("--warmup", "0", "sh", "-c", "./model; sleep 0.1"))
        self.assertGreaterEqual(self.load("runs/002.json")["wall_seconds"], 0.1)

    @with_both_probes
    def test_the_workers_of_a_pool_count(self):
        self.plugin(self.sundials)
        for method in ("fork", "spawn", "forkserver"):
            done = self.run_(sys.executable, HERE / "pool.py", method, "solve")
            self.assertEqual(done.stdout.count("\n"), 5)
            self.assertCounted(done.stdout)
            run = self.load("run.json")
            self.assertTrue(run["complete"], method)
            self.assertTrue(run["meta"]["command"].endswith(f"pool.py {method} solve"))

    @with_both_probes
    def test_a_script_that_only_times_its_workers_has_no_say_in_the_probes(self):
        script = "import os, suntimer\nwith suntimer.timer('all'): os.system('./model')"
        self.build(self.sundials)
        done = self.run_(sys.executable, "-B", "-c", script, PYTHONPATH=SOURCE / "timer/python")
        self.assertCounted(done.stdout)
        run = self.load("run.json")
        self.assertEqual((run["timers"]["all"]["calls"], run["warnings"]), (1, {}))

    @with_both_probes
    def test_a_worker_s_failure_fails_its_configuration(self):
        self.plugin(self.sundials)
        text = self.execute(*self.sweep_line("--warmup", "0", "-L", "f", "solve,fail",
                                             sys.executable, HERE / "pool.py", "fork", "{f}"),
                            status=1).stdout
        self.assertRegex(text, "Failed: f=fail: .*CVode")
        self.assertNotIn("Failed: f=solve", text)

    @with_both_probes
    def test_a_killed_worker_makes_the_run_incomplete(self):
        self.plugin(self.sundials)
        self.build(self.sundials)
        worker = "import ctypes, os; ctypes.CDLL('./model.so').solve(); os.kill(os.getpid(), 9)"
        done = self.run_("sh", "-c", '"$0" -c "$1"; ./model', sys.executable, worker)
        self.assertIs(self.load("run.json").get("complete"), False)
        self.assertIn("1 process did not", done.stderr)

    def test_a_refusal_ends_those_who_wait_for_the_refused_process(self):
        script = r"""sh -c 'echo $$ >> pids; exec sleep 200' &
            until test -s pids; do sleep 0.01; done
            printf "refused\tno way\n" >> "$SUNTIMER_RUN_DIR/notes"; wait; touch waited"""
        self.assertEqual(self.run_("sh", "-c", script, status=2).stderr,
                         "suntimer: refused: no way\n")
        done = self.execute(*self.sweep_line("sh", "-c", script), status=None)
        self.assertIn("no way", done.stdout + done.stderr)
        self.assertFalse((self.folder / "waited").exists())
        for pid in (self.folder / "pids").read_text().split():
            self.assertFalse(Path("/proc", pid).exists())


class Sweeps(Case):
    def sweep_with(self, script, **streams):
        self.build(self.sundials)
        subprocess.run(self.sweep_line("-L", "x", "a,b", "sh", "-c", script + "\n./model", "{x}"),
                       cwd=self.folder, env=clean_environment(), stdout=subprocess.DEVNULL,
                       timeout=120, check=True, **streams)
        self.assertCounted((self.folder / "runs/x=b/stdout.log").read_text(),
                           name="runs/x=b/002.json")

    def assertAllRunsRead(self, expected):
        self.assertEqual((self.folder / "sums").read_text(),
                         f"{hashlib.sha256(expected).hexdigest()}  -\n" * 6)

    @with_both_probes
    def test_each_run_gets_a_file_from_where_the_sweep_got_it(self):
        (self.folder / "input").write_bytes(INPUT)
        with open(self.folder / "input", "rb", buffering=0) as stream:
            stream.seek(10)
            self.sweep_with("sha256sum >> sums", stdin=stream)
        self.assertAllRunsRead(INPUT[10:])

    @with_both_probes
    def test_each_run_gets_all_of_a_pipe_also_after_one_that_read_little(self):
        (self.folder / "input").write_bytes(INPUT)
        self.sweep_with("test -e sums || exec < input; sha256sum >> sums", input=INPUT)
        self.assertAllRunsRead(INPUT)

    def test_a_pipe_that_never_ends_holds_nothing_up(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        os.write(writer, b"first\n")
        self.sweep_with("head -n 1 | sha256sum >> sums", stdin=reader)
        self.assertAllRunsRead(b"first\n")

    @with_both_probes
    def test_no_process_outlives_its_run(self):
        # Each run first looks for those of the runs before it. A daemon leaves the process group.
        self.sweep_with("""for pid in $(cat pids); do kill -0 $pid && exit 1; done
            sleep 25 & echo $! >> pids
            setsid sh -c 'sleep 25 & echo $! >> pids; echo $$ >> pids; echo; wait' | head -n 1 &
            until [ $(($(wc -l < pids) % 3)) = 0 ]; do sleep 0.01; done""",
                        stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        pids = (self.folder / "pids").read_text().split()
        self.assertEqual(len(pids), 18)
        self.assertEqual([pid for pid in pids if Path("/proc", pid).exists()], [])

    def test_a_child_of_the_shell_that_became_the_sweep_is_left_alone(self):
        self.execute("sh", "-c", 'sleep 25 >&- 2>&- & echo $! > pid; exec "$@"', "sh",
                     *self.sweep_line("true"))
        pid = int((self.folder / "pid").read_text())
        self.assertNotIn(") Z ", Path(f"/proc/{pid}/stat").read_text())
        os.kill(pid, 9)
