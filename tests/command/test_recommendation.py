"""The verdict on a folder of tune's, from made-up runs."""

import csv
import html
import shutil

from runs import CompareCase, around, solve

COMMAND = "-- ./model '<a b>'"


class Recommendation(CompareCase):
    def setUp(self):
        super().setUp()
        self.begin()

    def begin(self, own=around(10)):
        shutil.rmtree(self.folder / "runs", ignore_errors=True)
        self.save("runs/.tune.json", {"command": COMMAND, "by": "solver", "untried": 0,
                                      "allow_solver_failures": False, "why_keep": "none is faster"})
        self.add("own", own)

    def add(self, name, times, outside=1, final=True, remark=None):
        meta = {"sweep_place": int(name != "own"), **({"sweep_confirming": 1} if final else {}),
                **({"accuracy_remark": remark} if remark else {})}
        values = {"accurate": 0} if remark else {"accurate": 1, "solution_error": 2}
        for index, seconds in enumerate(times):
            self.save(f"runs/{name}/{final}{index}.json",
                      solve(seconds, wall_seconds=seconds + outside, meta=meta, values=values))

    def verdict(self, recommended):
        """Holds all formats against each other, and returns the terminal's text."""
        result = self.compare("runs")
        self.assertEqual((result["recommended"], result["winner"]), (recommended, recommended))
        command = recommended and f"suntimer run --solver {recommended} {COMMAND}"
        self.assertEqual(result["command"], command)
        text = self.suntimer("compare", "runs", "-o", "c.html", "-o", "c.md", "-o", "c.csv").stdout
        page, markdown, table = ((self.folder / f"c.{kind}").read_text()
                                 for kind in ("html", "md", "csv"))
        cells = "\n".join(row["text"] for row in csv.DictReader(table.splitlines()))
        for shown in text, html.unescape(page), markdown, cells:
            for sentence in result["verdict"]:
                self.assertIn(sentence, shown)
            self.assertEqual(shown.count("suntimer run --solver"), int(bool(command)))
            self.assertIn(command or "", shown)
        return text

    def test_the_gain_comes_from_the_final_alone(self):
        self.add("own", [40], final=False)
        self.add("klu", [1, 1, 1], final=False)
        self.add("klu", around(5))
        self.assertIn("klu is 2.00 times as fast as the program's own solver (95% interval: 1.9",
                      self.verdict("klu"))
        self.assertEqual([len(one["seconds"]) for one in self.compare("runs")["configurations"]],
                         [10, 10])

    def test_of_equally_fast_ones_the_simplest_wins(self):
        self.add("spgmr+ilut:drop=0.01", around(2, 0.2))
        self.add("klu", around(2.1, 0.2))
        self.add("own:maxord=2", around(4))
        self.assertIn("spgmr+ilut:drop=0.01 is about as fast, but less simple", self.verdict("klu"))
        self.add("klu", around(3))
        self.verdict("spgmr+ilut:drop=0.01")

    def test_names_the_point_that_failed_and_the_table_agrees(self):
        for details, cause, standing in [
                (dict(times=around(5), outside=7), "the whole command takes 12.0 s with it instead "
                 "of 11.0 s", "but slower as a whole"),
                (dict(times=around(5), remark="it solved less"), "but it solved less",
                 "but not shown to be accurate|too inaccurate"),
                (dict(times=around(5), final=False), "too few runs in turn with own",
                 "but not in turn"),
                (dict(times=[5]), "No recommendation: klu was 2.00 times", "too few runs to judge"),
                (dict(times=around(9.7, 0.001)), "so small a gain", "but by too little"),
                (dict(times=around(9, 0.5)), "not clearly faster", "no clear difference"),
                (dict(times=around(20)), "Keep the present solver: none is faster", "slower than")]:
            self.begin()
            self.add("klu", **details)
            text = self.verdict(None)
            self.assertIn(cause, text)
            self.assertRegex(text, f"\nklu .*({standing})")

    def test_the_next_best_wins_where_the_fastest_is_slower_as_a_whole(self):
        self.add("klu", around(2), outside=20)
        self.add("band", around(5))
        self.assertIn("klu was 5.00 times as fast as own, but the whole", self.verdict("band"))

    def test_own_may_be_alone_or_have_failed(self):
        self.assertIn("Keep the present solver", self.verdict(None))
        self.add("klu", around(5))
        (self.folder / "runs/own/failure.txt").write_text("exit status 1\n")
        self.assertIn("own solver failed", self.verdict(None))

    def test_nothing_wins_against_an_own_solver_that_does_not_repeat(self):
        self.add("klu", around(5))
        self.add("own", [10], remark="it solved less")
        self.assertIn("own does not repeat its results", self.verdict(None))

    def test_another_measure_gets_a_plain_comparison_and_a_broken_record_a_message(self):
        self.add("klu", around(5))
        result = self.compare("runs", "--by", "wall")
        self.assertEqual((result["winner"], result["recommended"]), ("klu", None))
        self.save("runs/.tune.json", {"command": 1})
        self.assertRefused(["compare", "runs"], ".tune.json")
