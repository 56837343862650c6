"""The timer module alone: its copies, a process's ends, and targets that do not play along."""

import datetime
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

VISITS = 3000


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="with space ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, *actions, **variables):
        """The arguments for subprocess. Variables in lower case stand for SUNTIMER_ ones."""
        environment = {key: text for key, text in os.environ.items()
                       if not key.startswith(("SUNTIMER_", "SLURM_"))}
        # An unloaded copy's recorder is never freed.
        environment["ASAN_OPTIONS"] = "detect_leaks=0"
        for key, value in {"output": "run.json", **variables}.items():
            environment[key if key.isupper() else "SUNTIMER_" + key.upper()] = str(value)
        return {"args": [os.environ["TEST_PROGRAM"], *actions], "cwd": self.folder,
                "env": environment, "text": True}

    def start(self, *actions, **variables):
        done = subprocess.run(**self.command(*actions, **variables), capture_output=True,
                              timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def read(self, name="run.json"):
        return json.loads((self.folder / name).read_text())

    def calls(self, name="run.json"):
        return {key: timer["calls"] for key, timer in self.read(name)["timers"].items()}

    def files(self, pattern="*"):
        return sorted(path.name for path in self.folder.glob(pattern))


class Copies(Case):
    def test_one_report_of_all(self):
        done = self.start("visit", "chdir", "passing-plugin", "passing-plugin", "plugin",
                          output="run.json,stderr", trace="trace.json")
        self.assertEqual(self.calls(), {"TIMER_11": VISITS, "TIMER_12": 3})
        run = self.read()
        self.assertEqual((run["executions"], run.get("complete", True)), (1, True))
        self.assertLessEqual(run["locations"][0]["tree"]["seconds"], run["wall_seconds"])
        self.assertEqual(done.stderr.count("TIMER_12"), done.stderr.count("TIMER_11"))
        self.assertEqual(self.files("trace*"),
                         ["trace.copy2.json", "trace.copy3.json", "trace.copy4.json", "trace.json"])

    def test_a_file_is_partial_while_another_copy_has_more(self):
        self.start("adopt", "visit", "passing-plugin")
        self.assertEqual((self.calls(), self.read()["complete"]), ({"TIMER_12": 1}, False))

    def test_a_child_has_none_of_its_parents(self):
        self.start("passing-plugin", "visit", "fork", "passing-plugin")
        parent, child = self.files()
        self.assertEqual(self.calls(parent), {"TIMER_11": VISITS, "TIMER_12": 1})
        self.assertEqual(self.calls(child), {"TIMER_12": 1})

    def test_a_preloaded_copy_writes_only_what_was_timed_or_said(self):
        self.assertEqual(self.start("adopt", "quits", trace="trace.json").stdout, "")
        self.assertEqual(self.files(), [])
        self.start("adopt", "label", "quits")
        self.assertEqual(self.read()["labels"], {"case": "one"})
        self.assertEqual(self.start("adopt", "plugin", "quits").stdout, "first visit\n")
        self.assertEqual(self.calls(), {"TIMER_12": 1})


class Ends(Case):
    def under_command(self, *actions, **variables):
        """Returns whether each run file is complete, and the number of processes still missing."""
        for name in self.files():
            (self.folder / name).unlink()
        self.start("adopt", "visit", *actions, run_dir=self.folder,
                   output=self.folder / "%p.json", **variables)
        return ([self.read(name).get("complete", True) for name in self.files("*.json")],
                len(self.files("running.*")))

    def test_what_the_command_finds(self):
        self.assertEqual(self.under_command(), ([], 1))
        self.assertEqual(self.under_command("quits"), ([True], 0))
        self.assertEqual(self.under_command("killed"), ([False], 0))
        self.assertEqual(self.under_command("executes"), ([True], 0))
        self.assertEqual(self.under_command("executes", "carries-on"), ([True], 1))
        self.assertEqual(self.under_command("executes", "carries-on", "visit", "quits"),
                         ([True], 0))
        self.assertEqual(self.calls(*self.files()), {"TIMER_11": 2 * VISITS})

    def test_scratch_memory_gives_the_same_report_as_the_heap(self):
        self.start("many", "print", output="run.txt,run.cubex")
        names = [[line.split()[:2] for line in (self.folder / name).read_text().splitlines()
                  if line.strip().startswith("timer ")] for name in ("asked.txt", "run.txt")]
        self.assertTrue(names[0])
        self.assertEqual(*names)

    def test_the_date(self):
        before = datetime.datetime.now(datetime.timezone.utc).replace(microsecond=0)
        self.start()
        date = datetime.datetime.strptime(self.read()["meta"]["date"], "%Y-%m-%dT%H:%M:%S%z")
        self.assertTrue(before - datetime.timedelta(seconds=1) <= date
                        <= datetime.datetime.now(datetime.timezone.utc))

    def test_the_exit_gives_up_on_a_lock(self):
        self.start("visit", "hold-lock")
        self.assertEqual(self.files(), [])

    @unittest.skipIf(os.environ["TEST_SANITIZED"], "sanitizers need much stack of their own")
    def test_writing_needs_little_stack(self):
        done = self.start("many", "stack", output="run.json,run.txt,run.cubex,stderr",
                          interval=0.001, trace="trace.json")
        self.assertLess(int(done.stdout), 6 * 1024)


class Targets(Case):
    def test_a_pipe_that_nobody_opens(self):
        os.mkfifo(self.folder / "pipe.json")
        self.assertIn("cannot write", self.start("visit", output="pipe.json,run.json").stderr)
        self.assertEqual(self.calls(), {"TIMER_11": VISITS})

    def test_a_pipe_that_is_read(self):
        os.mkfifo(self.folder / "run.json")
        with subprocess.Popen(**self.command("many")):
            self.assertEqual(len(self.calls()), 2000)

    def test_a_full_pipe_does_not_hold_up_a_signal(self):
        with subprocess.Popen(**self.command("stall", output="stdout"), stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as child:
            self.assertEqual(child.wait(timeout=120), 0)

    def test_a_program_that_empties_its_folder(self):
        self.start("visit", "empty-folder", "visit", trace="trace.json", interval=0.001)
        self.assertEqual(self.calls(), {"TIMER_11": 2 * VISITS})
        visits = [event for event in self.read("trace.json")["traceEvents"] if event["ph"] == "X"]
        self.assertEqual(len(visits), 2 * VISITS)

    def test_the_trace_stays_out_of_the_programs_files(self):
        done = self.start("visit", "reuse-descriptors", "visit", trace="trace.json")
        self.assertIn("trace.json: Bad file descriptor", done.stderr)
        self.assertEqual(self.files(), ["own.txt", "run.json"])
        self.assertEqual((self.folder / "own.txt").read_text(), "")


class Launchers(Case):
    def test_rank_0_is_named_like_the_others_without_a_size(self):
        for rank in (0, 1):
            self.start("visit", PALS_RANKID=rank)
        self.assertEqual(self.files(), ["run.0.json", "run.1.json"])

    def test_a_serial_program_in_a_slurm_step_is_no_job(self):
        done = self.start("visit", output="run.json,stderr", SLURM_PROCID=0, SLURM_STEP_NUM_TASKS=4)
        self.assertNotIn("ranks", done.stderr)
        self.assertNotIn("ranks", self.read("run.0.json")["meta"])
