"""What a script records through the module, with and without a recorder in its process."""

import math
import os
import sys

from support import SOURCE, Case, run_data

MODULE = SOURCE / "timer" / "python"
sys.path.insert(0, str(MODULE))
import suntimer  # noqa: E402

SCRIPT = """
import suntimer, threading, time

@suntimer.timer("recurse")
def recurse(depth):
    return depth and 1 + recurse(depth - 1)

suntimer.set_label("fuel", "CH\\u2084 <&>")
suntimer.set_value("error", float("inf"))
suntimer.set_component_names(["T", "", "H2"])
with suntimer.timer("outer"):
    time.sleep(0.05)
    try:
        with suntimer.timer("fails"):
            raise KeyError
    except KeyError:
        print(recurse(3), recurse.__name__)
threads = [threading.Thread(target=recurse, args=[1]) for _ in range(3)]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
"""


class Module(Case):
    def script(self, *launcher, before="", **variables):
        done = self.execute(*launcher, sys.executable, "-B", "-c", before + SCRIPT,
                            PYTHONPATH=MODULE, **variables)
        self.assertEqual(done.stdout, "3 recurse\n")
        return done

    def check(self, run):
        self.assertEqual({name: timer["calls"] for name, timer in run["timers"].items()},
                         {"outer": 1, "fails": 1, "recurse": 10})
        self.assertGreaterEqual(run["timers"]["outer"]["seconds"], 0.049)
        outer = run["locations"][0]["tree"]["children"][0]
        self.assertEqual([child["name"] for child in outer["children"]], ["fails", "recurse"])
        self.assertEqual((run["labels"], run["values"], run["warnings"]),
                         ({"fuel": "CH\u2084 <&>"}, {"error": math.inf}, {}))

    def test_without_a_recorder_nothing_happens(self):
        self.assertEqual(self.script(SUNTIMER_OUTPUT="run.json").stderr, "")
        self.assertEqual(os.listdir(self.folder), [])

    def test_under_suntimer_run(self):
        self.script(os.environ["TEST_COMMAND"], "run", "-o", "run.json", "--")
        self.check(suntimer.read(self.folder / "run.json"))

    def test_an_instrumented_library_that_is_loaded_privately_inside_a_region(self):
        self.script(SUNTIMER_OUTPUT="run.json", before=(
            "import ctypes, suntimer\nwith suntimer.timer('too early'):\n"
            f"    ctypes.CDLL({os.environ['TEST_RECORDER']!r}); import colorsys\n"))
        self.check(suntimer.read(self.folder / "run.json"))

    def test_bad_arguments_are_refused_also_without_a_recorder(self):
        def generator():
            yield

        for error, function, *arguments in [
                (ValueError, suntimer.timer, ""), (ValueError, suntimer.set_label, "a\0b", "c"),
                (TypeError, suntimer.timer, generator), (TypeError, suntimer.timer("t"), generator),
                (ValueError, suntimer.set_value, "error", "small"),
                (TypeError, suntimer.set_component_names, "H2")]:
            with self.subTest(arguments):
                self.assertRaises(error, function, *arguments)

    def test_reads_the_first_format_as_users_save_it(self):
        stored = SOURCE / "tests" / "fuzz" / "run_file" / "version1.json"
        for encoding in ("utf-8-sig", "utf-16"):
            path = self.folder / "saved.json"
            path.write_bytes(stored.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
            self.assertEqual(suntimer.read(path)["timers"], suntimer.read(stored)["timers"])
        self.assertTrue(suntimer.read(stored)["complete"])

    def test_names_what_it_cannot_read(self):
        for data, words in [([], "not a run file"), (run_data(1, version=2), "version 2")]:
            self.assertRaisesRegex(ValueError, words, suntimer.read, self.save("x.json", data))
