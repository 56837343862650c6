"""The run files of earlier releases open whole, and each of their failures is shown once.

All are of one program, which solves van der Pol's equation twice. The second time its function
returns NaN, and CVode gives up with -1. The merged file holds two runs under preloaded probes, one
with --save-pattern and one with --check-jacobian."""

import csv
import json
import math
import re
import tarfile
from pathlib import Path

from support import Case, leaves

FOLDER = Path(__file__).parent
FAILED_CALLS = {"75b00b8.json": 1, "bb98aeb.json": 1, "bb98aeb-merged.json": 2}
FAILURE_AS_WARNING = "solver failures: CVode returned -1"


class StoredFiles(Case):
    def converted(self, name, extension):
        self.suntimer("report", FOLDER / name, "-o", "out" + extension)
        return self.folder / ("out" + extension)

    def test_every_file_is_listed(self):
        self.assertCountEqual([path.name for path in FOLDER.glob("*.json")], FAILED_CALLS)

    def test_every_member_survives(self):
        for name, count in FAILED_CALLS.items():
            stored = json.loads((FOLDER / name).read_bytes())
            again = json.loads(self.converted(name, ".json").read_bytes())
            self.assertEqual(stored["warnings"].pop(FAILURE_AS_WARNING), count)
            self.assertEqual(again["warnings"], stored["warnings"])
            # These are derived, and a later release may judge better.
            self.assertGreater(again["overhead_seconds"], 0)
            stored.pop("overhead_seconds")
            stored.pop("findings", None)

            values = dict(leaves(again))
            for path, value in leaves(stored):
                if isinstance(value, float):
                    self.assertTrue(math.isclose(values[path], value, rel_tol=1e-12), (name, path))
                else:
                    self.assertEqual(values[path], value, (name, path))

    def test_a_failure_is_one_member_however_often_it_is_read(self):
        for name, count in FAILED_CALLS.items():
            with self.subTest(name):
                self.suntimer("report", self.converted(name, ".json"), "-o", "again.json")
                run = self.load("again.json")
                self.assertEqual([(one["entry"], one["name"]) for one in run["failures"]],
                                 [("CVode", "CV_TOO_MUCH_WORK")] * len(run["failures"]))
                self.assertEqual(sum(one["count"] for one in run["failures"]), count)
                self.assertNotIn(FAILURE_AS_WARNING, run["warnings"])

    def test_each_format_shows_a_failure_once(self):
        for name, count in FAILED_CALLS.items():
            with self.subTest(name):
                for extension in (".txt", ".html"):
                    text = self.converted(name, extension).read_text(encoding="utf-8")
                    counts = re.findall(r"(\d+) x CVode (?:\[\d\] )?returned -1\b", text)
                    self.assertEqual(sum(map(int, counts)), count, text)
                    self.assertNotIn("solver failures", text)

                table = self.converted(name, ".csv").read_text(encoding="utf-8")
                self.assertEqual(sum(int(row["calls"]) for row in csv.DictReader(table.splitlines())
                                     if (row["kind"], row["value"]) == ("failure", "-1")), count)
                self.assertNotIn("solver failures", table)

                with tarfile.open(self.converted(name, ".cubex")) as cube:
                    anchor = cube.extractfile("anchor.xml").read().decode()
                self.assertEqual(re.findall(r'key="([^"]*CVode[^"]*)" value="(\d+)"', anchor),
                                 [("failure.CVode.-1", str(count))])

    def test_a_merge_counts_each_failure_once(self):
        self.suntimer("merge", *(FOLDER / name for name in FAILED_CALLS), "-o", "all.json")
        self.assertEqual(sum(failure["count"] for failure in self.load("all.json")["failures"]),
                         sum(FAILED_CALLS.values()))

    def test_a_comparison_knows_that_they_failed(self):
        self.suntimer("compare", *(FOLDER / name for name in FAILED_CALLS), "-o", "out.json",
                      status=None)
        causes = [one["failure"] for one in self.load("out.json")["configurations"]]
        self.assertEqual([cause.count("CVode returned -1") for cause in causes], [1, 1, 1], causes)
