"""A comparison on the terminal and as Markdown, CSV, JSON and HTML."""

import csv
import re

from runs import CompareCase, around
from support import node

NAME = '=<script>"x"|*y*'
LABEL = "=HYPERLINK(1)\n\x1b[31m<img src=x>"


class Formats(CompareCase):
    def written(self, name, *arguments):
        self.suntimer("compare", *arguments, "-o", name)
        return (self.folder / name).read_text(encoding="utf-8")

    def plain(self):
        return (self.repeats("band", around(2), node("FEVAL", 10, 1), steps=200),
                self.repeats("klu", around(1), node("FEVAL", 10, 0.25), steps=100))

    def odd(self):
        return (self.repeats("plain", around(2)),
                self.repeats(NAME, around(1), node(NAME, 1, 0.5), labels={"note": LABEL}))

    def test_terminal_has_each_row_with_its_ratio_and_the_verdict_last(self):
        text = self.suntimer("compare", *self.plain()).stdout
        for row in [r"wall time +2.00 s +1.00 s +0.50x", r"FEVAL +1.00 s +250 ms +0.25x",
                    r"steps +200 +100 +0.50x",
                    r"klu +10 +1.00 s .* 0.50 +0.50 to 0.50 +faster than band"]:
            self.assertRegex(text, row)
        self.assertEqual(text.splitlines()[-2], "klu is the fastest, at 1.00 s.")
        self.assertNotIn("\x1b", text)
        self.assertEqual(self.written("c.txt", "band", "klu"), text)

    def test_many_configurations_fit_the_line(self):
        names = [self.repeats(f"configuration{i:02}", [i + 1]) for i in range(12)]
        table = self.suntimer("compare", *names).stdout.partition("What differs")[0]
        self.assertLessEqual(max(map(len, table.splitlines())), 100)
        self.assertEqual(re.findall(r"configuration\d+", table), names)

    def test_markdown(self):
        text = self.written("c.md", *self.plain())
        self.assertTrue(text.startswith("**klu is the fastest, at 1.00 s.**\n"))
        self.assertIn("| FEVAL | 1.00 s |  | 250 ms | 0.25x |\n", text)

    def test_csv(self):
        rows = csv.DictReader(self.written("c.csv", *self.plain()).splitlines())
        rows = {(row["configuration"], row["name"]): row for row in rows}
        wall, timer = rows["klu", "wall time"], rows["klu", "FEVAL"]
        self.assertEqual((wall["median"], wall["ratio"], wall["text"]), ("1", "0.5", "faster"))
        self.assertTrue(float(wall["ratio_low"]) < 0.5 < float(wall["ratio_high"]))
        self.assertEqual((timer["median"], timer["ratio"], timer["calls"]), ("0.25", "0.25", "10"))

    def segments(self, **members):
        """The first bar's figures, for a run of 2 s with 0.5 s in FEVAL."""
        name = self.repeats("a", [2], node("FEVAL", 10, 0.5), **members)
        page = self.written("c.html", name, self.repeats("b", [9]))
        bar = re.search(r'<div class="bar".*?</div>', page).group()
        return dict(re.findall(r'data-figures="([^:]*): ([^"]*)"', bar)), page

    def test_a_bar_has_the_times_of_the_run_file_and_the_rest_of_the_wall_time(self):
        figures, page = self.segments(wall_seconds=5)
        self.assertEqual(figures, {"function evaluations": "500 ms, 10.0%",
                                   "solver's own work": "1.50 s, 30.0%",
                                   "outside the run": "3.00 s, 60.0%"})
        self.assertIn("Outside the run is what the command takes", page)
        figures, page = self.segments()
        self.assertNotIn("outside the run", figures)
        self.assertNotIn("Outside the run is", page)

    def test_a_bar_fits_ranks_into_the_time_that_they_ran(self):
        tree = node("run", 1, 2, node("FEVAL", 10, 0.5))
        figures, page = self.segments(wall_seconds=4, locations=[
            {"rank": rank, "thread": 0, "tree": tree} for rank in range(3)])
        self.assertEqual(figures["function evaluations"], "500 ms, 12.5%")
        self.assertEqual(figures["outside the run"], "2.00 s, 50.0%")
        self.assertIn("ran side by side", page)

    def test_text_stays_text(self):
        runs = self.odd()
        terminal = self.suntimer("compare", *runs).stdout
        self.assertIn(r"=HYPERLINK(1)\x0A\x1B[31m<img src=x>", terminal)
        self.assertIn(NAME + " is the fastest", terminal)

        markdown = self.written("c.md", *runs)
        self.assertIn(r'\=&lt;script&gt;"x"\|\*y\*', markdown)
        self.assertNotRegex(markdown, "[<\x1b]")

        cells = [cell for row in csv.reader(self.written("c.csv", *runs).splitlines(True))
                 for cell in row]
        self.assertIn("'" + LABEL, cells)
        self.assertEqual([cell for cell in cells if cell.startswith("=")], [])

        self.assertEqual(self.compare(*runs)["configurations"][1]["labels"], {"note": LABEL})
        self.assertNotRegex(self.written("c.html", *runs), '<img src=x|<script>"x"')

    def test_a_folder_name_that_is_not_utf8(self):
        result = self.compare(self.repeats("caf\udce9", [1]), self.repeats("b", [2]))
        self.assertEqual(result["fastest"].lower(), r"caf\xe9")
