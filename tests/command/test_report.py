"""The verb `report`: formats by extension, the CSV, and files that cannot be written."""

import csv
import tarfile

from runs import STORED, solve
from support import Case, node


class Report(Case):
    def rows(self, data):
        self.suntimer("report", self.save("run.json", data), "-o", "run.csv")
        with open(self.folder / "run.csv", newline="", encoding="utf-8") as stream:
            return {(row["kind"], row["within"], row["name"]): row
                    for row in csv.DictReader(stream)}

    def test_the_extension_gives_the_format(self):
        self.suntimer("report", "-o", "a.TXT", STORED, "--output=a.html", "-o", "a.cubex")
        self.assertEqual((self.folder / "a.TXT").read_text(encoding="utf-8"),
                         self.suntimer("report", STORED).stdout)
        self.assertIn(b"</html>", (self.folder / "a.html").read_bytes())
        with tarfile.open(self.folder / "a.cubex") as archive:
            self.assertIn("anchor.xml", archive.getnames())

    def test_csv_has_timers_paths_and_counters(self):
        rows = self.rows(solve(2, node("FEVAL", 30, 0.25), node("LS_SOLVE", 5, 1,
                                                                node("FEVAL", 10, 0.25))))

        def figures(*key):
            columns = "calls", "seconds", "self_seconds", "share"
            return [float(rows[key][column]) for column in columns]

        self.assertEqual(figures("timer", "", "FEVAL"), [40, 0.5, 0.5, 0.25])
        self.assertEqual(figures("path", "run/CVode", "LS_SOLVE"), [5, 1, 0.75, 0.5])
        self.assertEqual(rows["counter", "CVODE none spgmr+none", "steps"]["value"], "100")

    def test_text_stays_text_in_csv(self):
        labels = {"a": '<b>"x", y</b>\nz', "b": "=1+1", "c": " @SUM(A1)", "d": "-2", "e": "größe"}
        rows = self.rows(solve(1, node("=cmd", 1, 1), labels=labels, values={"shift": -2}))
        self.assertEqual([rows["label", "", key]["value"] for key in labels],
                         [labels["a"], "'=1+1", "' @SUM(A1)", "'-2", "größe"])
        self.assertIn(("timer", "", "'=cmd"), rows)
        self.assertEqual(rows["value", "", "shift"]["value"], "-2")

    def test_a_refusal_leaves_older_files_whole(self):
        old = self.folder / "old.txt"
        old.write_text("old")
        self.assertRefused(["report", STORED, "-o", old, "-o", "a.pdf"], "a.pdf", ".cubex")
        self.assertRefused(["report", old, "-o", old], "old.txt")
        self.assertRefused(["report", STORED, "-o", "no/a.txt"], "no/a.txt", "No such file")
        self.assertEqual(list(self.folder.iterdir()), [old])
        self.assertEqual(old.read_text(), "old")
