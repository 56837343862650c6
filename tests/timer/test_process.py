"""What a whole process prints and writes: at exit, at intervals, after a fork, in any locale."""
import collections
import json
import os
import pathlib
import re
import shlex
import subprocess
import tempfile
import unittest

BUILD = pathlib.Path(os.environ["TEST_PROGRAMS"])
MODEL = 'a "model"\n'
BLOCK = """\
Integrator timings
  Function evaluations called from integrator  : FEVAL                     = 0.5 s
  Linear system setup                          : LS_SETUP                  = 1.5 s
  Linear system solve                          : LS_SOLVE                  = 2.5 s

Direct LES solver timings
  Composition of Jacobian matrix df/dy (DQ)    : JACOBIAN_GENERATION       = 3.5 s
  Factorization of system Jacobian M           : JACOBIAN_FACTORIZATION    = 4.5 s
  Function evaluations for Jacobian generation : FEVAL_JACOBIAN_GENERATION = 5.5 s

Iterative LES solver timings
  Matrix-vector multiplications                : ATIMES                    = 6.5 s
  Function evaluations during iterative solve  : FEVAL_LS_SOLVE            = 7.5 s

Preconditioner timings
  Preconditioner setup/generation              : PRE_SETUP                 = 8.5 s
  Function evaluations during setup            : FEVAL_PRE_SETUP           = 9.5 s
  Preconditioner solves                        : PRE_SOLVE                 = 10.5 s
"""


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="with space ")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def start(self, *actions, program="timer_program", **variables):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("SUNTIMER_")}
        environment.update({k if k.isupper() else "SUNTIMER_" + k.upper(): v
                            for k, v in variables.items()})
        result = subprocess.run([BUILD / program, *actions], cwd=self.folder, env=environment,
                                capture_output=True, text=True, timeout=300, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def read(self, name="run.json"):
        return json.loads((self.folder / name).read_text(), parse_constant=self.fail)

    def calls(self, name="run.json"):
        return {key: timer["calls"] for key, timer in self.read(name)["timers"].items()}

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())


class Output(Case):
    def test_classic_block(self):
        on = BLOCK + BLOCK.replace("6.5", "0")
        off = re.sub(r"= .*", "= n/a", BLOCK).replace("\n", " (instrumentation is off)\n", 1)
        for language in ("c", "cpp"):
            self.assertEqual(self.start(program=f"timer_classic_{language}_fake").stdout, on)
            self.assertEqual(self.start(program=f"timer_classic_{language}_stubs").stdout, 2 * off)

    def test_silent_by_default(self):
        result = self.start("solve")
        self.assertEqual((result.stdout, result.stderr, self.files()), ("", "", []))

    def test_all_targets_in_the_first_folder(self):
        result = self.start("solve", "nan", "chdir", output="run.json, run.txt,%r.cubex,stderr")
        self.assertEqual(self.files(), ["0.cubex", "run.json", "run.txt"])
        self.assertEqual(result.stderr, (self.folder / "run.txt").read_text())
        self.assertEqual(self.calls(), {MODEL: 1, "Solve": 1, "FEVAL": 3000, "LS_SOLVE": 3000})
        self.assertEqual(self.read()["values"], {"error": "nan"})
        self.assertTrue(self.read()["meta"]["command"].endswith("program solve nan chdir"))

    def test_nothing_timed(self):
        self.start(output="run.json")
        self.assertEqual(self.calls(), {})
        run = self.read()
        self.assertEqual(run["locations"][0]["tree"]["seconds"], run["wall_seconds"])

    def test_the_variable_outranks_the_program(self):
        self.start("enable", "solve", output="run.json", enable="0")
        self.assertEqual(self.calls(), {})

    def test_unwritable_targets(self):
        result = self.start("solve", output=f"no/run.json,{'%h' * 2000}{'%p' * 32}.txt,run.json")
        self.assertRegex(result.stderr, r"write .*no/run.json: No such file.*\n.*too long\n$")
        self.assertEqual(self.files(), ["run.json"])

    def test_exit_inside_a_callback(self):
        self.start("exit", output="run.json")
        self.assertEqual(self.calls(), {"Solve": 1, "FEVAL": 5, "LS_SOLVE": 4})
        self.assertEqual(self.read()["warnings"],
                         {"solver calls that never returned, timed up to the exit: Solve": 1})

    def test_fork(self):
        self.start("solve", "thread", "idle-fork", "fork", output="run.json")
        parent, child = self.files()
        self.assertEqual(self.calls(parent)["FEVAL"], 6000)
        self.assertEqual(self.calls(child), {"TIMER_12": 1, "Solve": 1, "FEVAL": 7, "LS_SOLVE": 7})
        self.assertEqual(child, f"run.pid{self.read(child)['meta']['pid']}.json")

    def test_programs_that_it_starts_keep_their_files(self):
        child = f"sh {shlex.quote(str(BUILD / 'timer_program'))} solve solve"
        self.start(child, child, "solve", output="run.json")
        parent, *children = self.files()
        self.assertEqual([self.calls(name)["Solve"] for name in (parent, *children)], [1, 2, 2])
        self.assertEqual(children, [f"run.pid{self.read(name)['meta']['pid']}.json"
                                    for name in children])

    def test_a_child_in_another_folder_keeps_the_name(self):
        (self.folder / "case").mkdir()
        self.start(f"sh cd case && {shlex.quote(str(BUILD / 'timer_program'))} solve solve",
                   "solve", output="run.json")
        self.assertEqual([self.calls(name)["Solve"] for name in ("run.json", "case/run.json")],
                         [1, 2])

    def test_a_file_that_came_during_the_run_stays(self):
        self.start("solve", "sh echo other >run.json", output="run.json")
        other, own = self.files()
        self.assertEqual((self.folder / other).read_text(), "other\n")
        self.assertEqual(self.calls(own)["Solve"], 1)

    def test_the_files_of_an_earlier_run_and_its_own_are_replaced(self):
        self.start("solve", output="run.json")
        self.start("solve", "solve", output="run.json")
        self.assertEqual((self.files(), self.calls()["Solve"]), (["run.json"], 2))
        self.start("solve", "write", "solve", "solve", output="run.json")
        self.assertEqual((self.files(), self.calls()["Solve"]), (["run.json"], 3))

    def test_german_locale(self):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de"],
                       check=True)
        result = self.start("locale", "solve", "timings", "print-half", output="run.json,stderr",
                            trace="trace.json", LOCPATH=str(self.folder), LC_ALL="de")
        self.assertRegex(result.stdout, r"FEVAL += \d\.\d")
        self.assertTrue(result.stdout.endswith("\n0,5\n"))
        self.assertRegex(result.stderr, r"\d\.\d")
        self.assertEqual(self.read()["solvers"][0]["timeline"][0]["h_min"], 0.5)
        self.assertGreater(len(self.read("trace.json")["traceEvents"]), 6000)

    def test_interval(self):
        result = self.start("die-when-written", output="run.json,stdout", interval="0.01")
        self.assertEqual((result.stdout, self.files()), ("", ["run.json"]))
        run = self.read()
        self.assertGreaterEqual(run["wall_seconds"], 0.03)
        self.assertAlmostEqual(run["solvers"][0]["counters"]["rhs_evals"],
                               self.calls()["FEVAL"], delta=1)

    def test_interval_complains_once(self):
        result = self.start("until-written", output="no/run.json,run.json", interval="0.001")
        self.assertEqual(result.stderr.count("cannot write"), 2)  # and once more at exit

    def test_dlclose(self):
        self.start(BUILD / "libtimer_shared.so", program="timer_loader", output="run.json")
        self.assertEqual(self.calls(), {"TIMER_11": 3})

    def test_dlclose_of_a_plugin_that_holds_the_module(self):
        self.start(BUILD / "libtimer_plugin.so", program="timer_loader", output="run.json",
                   ASAN_OPTIONS="detect_leaks=0")
        self.assertEqual(self.calls(), {"TIMER_11": 3})
        self.assertEqual(self.read()["executions"], 1)


class Trace(Case):
    def visits(self, name="trace.json"):
        return [event for event in self.read(name)["traceEvents"] if event["ph"] == "X"]

    def counts(self, name="trace.json"):
        return collections.Counter((event["tid"], event["name"]) for event in self.visits(name))

    def test_each_visit_of_each_thread(self):
        result = self.start("solve", "thread", "trace-off", "solve", "trace-on", "exit",
                            trace="trace.json", output="stderr")
        self.assertEqual(self.counts(), {
            (1, MODEL): 1, (1, "Solve"): 2, (1, "FEVAL"): 3005, (1, "LS_SOLVE"): 3004,
            (2, MODEL): 1, (2, "Solve"): 1, (2, "FEVAL"): 3000, (2, "LS_SOLVE"): 3000})
        self.assertIn("distort", result.stderr)

    def test_agrees_with_the_profile(self):
        self.start("solve", trace="trace.json", output="run.json")
        outer = next(event for event in self.visits() if event["name"] == "Solve")
        inner = [event for event in self.visits() if event["name"] == "FEVAL"]
        self.assertAlmostEqual(sum(event["dur"] for event in inner),
                               1e6 * self.read()["timers"]["FEVAL"]["seconds"], 3)
        self.assertEqual(outer["pid"], self.read()["meta"]["pid"])
        self.assertLessEqual(outer["ts"], inner[0]["ts"])
        self.assertLessEqual(inner[-1]["ts"] + inner[-1]["dur"], outer["ts"] + outer["dur"] + 1e-3)

    def test_first_visits_of_a_rank(self):
        self.start("solve", "solve", trace="trace.json", trace_first="5",
                   PMI_RANK="3", PMI_SIZE="4")
        self.assertEqual(self.counts("trace.3.json"),
                         {(1, MODEL): 2, (1, "Solve"): 2,
                          (1, "FEVAL"): 5, (1, "LS_SOLVE"): 5})

    def test_fork(self):
        self.start("solve", "idle-fork", "fork", trace="trace.json")
        parent, child = self.files()
        self.assertEqual((len(self.visits(parent)), len(self.visits(child))), (6002, 16))

    def test_unwritable(self):
        for path, cause in (("no/trace.json", "No such file"), ("/dev/full", "No space left")):
            self.assertRegex(self.start("solve", trace=path).stderr,
                             f"^suntimer: cannot write .*: {cause}.*\n$")
