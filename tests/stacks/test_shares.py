"""`run --stacks` finds the shares that delays.c sets, and names what it found.

Each delay is one stretch of processor time. A share is then off by no more than the program runs
between two samples, however loaded the machine is.
"""

import csv
import fnmatch
import os
import re
import shlex
import sys

from sampling import HERE, PRISTINE, Case, build, percent, sampled_seconds, shared, static
from support import SOURCE

HELPERS = {"viscosity": ("function", 35), "enthalpy": ("function", 20),
           "friction": ("function", 10), "derivatives": ("jacobian", 15),
           "refinement": ("linear_solver", 12), "output": ("outside", 8)}


class Shares(Case):
    def assertShares(self, run, seconds):
        for name, (place, share) in HELPERS.items():
            self.assertAlmostEqual(percent(run, name=name, place=place), share, delta=3, msg=name)
        self.assertAlmostEqual(percent(run, "self_seconds", place="function"), 65, delta=3)
        self.assertAlmostEqual(sampled_seconds(run) / seconds, 1, delta=0.1)

    def test_beside_the_timers(self):
        for prefix in (os.environ["TEST_PRISTINE"], os.environ["TEST_INSTRUMENTED"]):
            with self.subTest(prefix):
                done, run = self.sample(build("delays.c", *shared(prefix)), 2.25)
                self.assertShares(run, 2.25)
                self.assertGreater(run["timers"]["FEVAL"]["seconds"], 1.45)
                self.assertRegex(done.stderr, r"(?s)Call tree.*Hottest functions.*"
                                 r"in the function +~6\d\.\d%.* viscosity +~3\d\.\d% .* delays\n")
                self.assertNotIn("suntimer: ", done.stderr)

    def test_threads_and_children(self):
        program = build("delays.c", *shared())
        _, run = self.sample("sh", "-c", '"$0" 1.8 1 2 & "$0" 1.8; wait', program)
        self.assertShares(run, 5.4)

    def test_a_static_copy_by_the_command_that_a_plain_run_gives(self):
        program = self.folder / "it's static"
        program.symlink_to(build("delays.c", *static(), "-static"))
        hint = self.suntimer("run", "--", program, "0").stderr
        self.assertEqual(shlex.split(hint.rpartition(": suntimer ")[2]),
                         ["run", "--stacks", "--", str(program), "0"])
        done, run = self.sample(program, 2.25)
        self.assertShares(run, 2.25)
        self.assertRegex(done.stderr, "all figures are estimates: .* static copy")
        self.assertNotIn("Call tree", done.stderr)

    def test_a_stripped_copy(self):
        program = build("delays.c", *static(), "-s")
        self.assertIn("It is stripped", self.suntimer("run", "--", program, 0).stderr)
        done, run = self.sample(program, 0.3)
        self.assertIn("stripped of its names, so the time cannot be split", done.stderr)
        self.assertEqual({function["place"] for function in run["functions"]}, {"outside"})


class Names(Case):
    def test_the_table_has_each_function_of_the_packages(self):
        """In a static copy, one that it lacked would pass for the program's function."""
        table = (SOURCE / "integrators/sundials/frames.h").read_text()
        rows = re.findall(r'ROW\(\w+, "(.*)"', table)
        known = re.compile("|".join(map(fnmatch.translate, " ".join(rows).split())))
        objects = [path for package in ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol")
                   for path in (PRISTINE.parent / "build/src" / package).rglob("*.o")]
        names = re.findall(r" [tT] (\w+)", self.execute("nm", *objects).stdout)
        self.assertIn("IDACalcIC", names)
        self.assertEqual({name for name in names if not known.match(name)}, set())

    def test_an_inlined_helper_with_its_line_in_every_format(self):
        _, run = self.sample(build("lookup.c", "-g", *shared()))
        self.assertGreater(percent(run, name="property_lookup", place="function"), 75)
        self.assertGreater(percent(run, "self_seconds", object="libm.so.6"), 10)
        line = (HERE / "lookup.c").read_text().partition("hottest line")[0].count("\n") + 1
        outputs = [word for name in ("again.json", "run.txt", "run.html", "run.csv", "run.cubex")
                   for word in ("-o", name)]
        self.suntimer("report", "run.json", *outputs)
        self.assertEqual(self.load("again.json")["functions"], run["functions"])
        for name in ("run.txt", "run.html"):
            text = (self.folder / name).read_text().replace("<wbr>", "")
            self.assertRegex(re.search("property_lookup.*", text)[0],
                             rf"~\d\d\.\d%.*lookup\.c:{line}\b")
        rows = csv.DictReader((self.folder / "run.csv").read_text().splitlines())
        row = next(row for row in rows if row["name"] == "property_lookup")
        self.assertEqual((row["kind"], row["within"]), ("function", "function/lookup"))
        self.assertGreater(float(row["share"]), 0.75)

        self.suntimer("merge", "run.json", "again.json", "-o", "both.json")
        both = self.load("both.json")
        self.assertEqual(len(both["functions"]), len(run["functions"]))
        self.assertAlmostEqual(sampled_seconds(both), 2 * sampled_seconds(run))

    def test_a_python_callback(self):
        library = build("lookup.c", "-shared", "-fPIC", *shared())
        script = f"""import ctypes, time
@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_double, *[ctypes.c_void_p] * 3)
def function(t, y, rate, data):
    while time.process_time() < 0.7: sum(range(1000))
    return -1
ctypes.CDLL('{library}').solveWith(function)"""
        (self.folder / "my model.py").write_text(script)
        words = " ".join(self.sample(sys.executable, "my model.py")[0].stderr.split())
        share = re.search(r"About (\S+)% is in callbacks that the Python interpreter runs", words)
        self.assertGreater(float(share[1]), 50)
        self.assertRegex(words, r"py-spy record .* -- \S+ 'my model.py'")

    def test_a_command_that_cannot_start(self):
        self.assertRefused(["run", "--stacks", "--", "./absent"], "cannot start")
