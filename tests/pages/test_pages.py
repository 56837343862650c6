"""The HTML pages, as a browser shows them and as a mouse works them."""

import re

from pages import NAMES, PageCase, burst, decades, interval, run

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;<!--@BODY@"


def contrast(*colours):
    """WCAG's contrast ratio of two colours given as rgb(r, g, b)."""
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear))
    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


class Pages(PageCase):
    def test_the_page_says_what_the_terminal_says_with_findings_on_top(self):
        page = self.report(run(timeline=burst()))
        text = " ".join(self.suntimer("report", "run.json").stdout.split())
        self.assertEqual(page.each("h2")[0], "Findings")
        shown = page.each("h1, h2, .findings h3, section > p:not(.note), pre, dt, dd, td")
        self.assertGreater(len(shown), 80)
        for words in shown:
            self.assertIn(words, text)

    def test_zooming_in_and_out(self):
        page = self.report(run())
        everything = page.each(NAMES)
        whole = self.widths(".icicle")[0]
        setup, jacobian = ".box[data-figures^=LS_SETUP]", ".box[data-figures^=JACOBIAN_G]"
        self.assertAlmostEqual(self.widths(setup)[0] / whole, 0.6, delta=0.01)
        page.click(".box", "LS_SETUP")
        self.assertEqual(self.widths(setup), [whole])
        self.assertAlmostEqual(self.widths(jacobian)[0] / whole, 1 / 1.2, delta=0.01)
        self.assertEqual(page.each(NAMES), ["run", "CVode", "LS_SETUP", "JACOBIAN_GENERATION",
                                            "FEVAL_JACOBIAN_GENERATION", "JACOBIAN_FACTORIZATION"])
        page.click(".box", "run")
        self.assertEqual(page.each(NAMES), everything)

    def test_sorting_goes_by_value_and_keeps_callees_under_their_callers(self):
        page = self.report(run())
        setup = ["LS_SETUP", "JACOBIAN_GENERATION", "FEVAL_JACOBIAN_GENERATION",
                 "JACOBIAN_FACTORIZATION"]
        own, outside = "(solver's own work)", "(outside all timers)"
        page.click(".tree th button", "total")
        self.assertEqual(page.each(NAMES)[1:9], ["CVode", *setup, "LS_SOLVE", own, "FEVAL"])
        page.click(".tree th button", "calls")
        page.click(".tree th button", "calls")
        self.assertEqual(page.each(NAMES), ["run", "CVode", *setup, "LS_SOLVE", "FEVAL", own,
                                            "output", outside])

    def test_a_third_click_undoes_a_sort(self):
        page = self.report(run())
        first = page.each(NAMES)
        for title in ("total", "name"):
            for is_sorted in (True, True, False):
                page.click(".tree th button", title)
                self.assertEqual(page.each(NAMES) != first, is_sorted)
                self.assertEqual(len(page.each("[aria-sort]")), is_sorted)

    def test_a_burst_is_marked_and_can_be_enlarged(self):
        page = self.report(run(timeline=burst()))
        self.assertEqual(page.each(".axis span"), ["0", "20", "40", "60", "80", "100"])
        self.assertEqual(page.each(".dearest", "e.x.baseVal.value"), [50] * 3)
        page.click(".switch button", "Dearest")
        self.assertEqual(page.each(".axis span"), ["50", "50.1", "50.2", "50.3", "50.4"])

    def test_decades_get_a_logarithmic_axis(self):
        page = self.report(run(timeline=decades()))
        self.assertEqual(page.each(".axis span"), ["0.0001", "0.01", "1", "100", "10000", "1e+06"])
        self.assertEqual(page.each(".dearest"), [])

    def test_degenerate_timelines_draw_without_errors(self):
        for timeline in ([interval(0, 0)], [interval(0, 1e308)], [interval(1, 1 + 3e-16)],
                         [{"t_begin": 0, "t_end": 1, "steps": 0, "seconds": 1}]):
            self.assertIn("Call tree", self.report(run(timeline=timeline)).each("h2"))

    def test_a_comparison_has_its_verdict_on_top_and_bars_to_scale(self):
        page = self.compare({"slow": 1, "fast": 0.25, "middle": 0.5})
        text = " ".join(self.suntimer("compare", "slow", "fast", "middle").stdout.split())
        self.assertIn(page.each("h2")[0], text)
        self.assertIn("fast", page.each("h2")[0])
        self.assertEqual(page.each(".bars .name"), ["fast", "middle", "slow"])
        fast, middle, slow = self.widths(".bar")
        self.assertAlmostEqual(fast / slow, 0.25, delta=0.01)
        self.assertAlmostEqual(middle / slow, 0.5, delta=0.01)
        for part, share in ("Jacobian", 0.5), ("factorization", 0.08):
            width = self.widths(f"[data-figures^='{part}:']")[2]
            self.assertAlmostEqual(width / slow, share, delta=0.01)
        self.assertEqual(page.each(".bars .note"),
                         ["faster than slow", "faster than slow", "baseline"])
        self.assertEqual(len(set(page.each(".track b", "e.getBoundingClientRect().x"))), 21)
        page.click("th button", "median")
        self.assertEqual(page.each("td:first-child")[:3], ["slow", "middle", "fast"])

    def test_a_failed_configuration_has_its_cause_and_no_bar(self):
        self.save("good.json", run())
        self.save("bad.json", run(0.1, failures=[{"entry": "CVode", "flag": -4}]))
        for files, bars in ((["bad.json", "good.json"], 1), (["bad.json", "bad.json"], 0)):
            self.suntimer("compare", *files, "-o", "page.html", status=None)
            page = self.show()
            self.assertIn("CVode returned -4", page.each(".failure")[0])
            self.assertEqual(len(page.each(".bar")), bars)
            notes = " ".join(page.each("p"))
            for words in ("has no bar", "For the 1 of 2 configurations", "A bar is"):
                self.assertEqual(words in notes, bool(bars), words)

    def test_a_timer_has_one_colour_in_all_charts(self):
        page = self.compare({"a": 1, "b": 2}, timeline=burst())
        colour = "getComputedStyle(e).backgroundColor"
        colours = {}
        for timer, part in [("FEVAL", "function"), ("JACOBIAN_GENERATION", "Jacobian"),
                            ("JACOBIAN_FACTORIZATION", "factorization"), ("output", "other"),
                            ("LS_SETUP", "rest of linear setup"), ("(solver", "solver"),
                            ("LS_SOLVE", "rest of linear solve"), ("(outside", "outside")]:
            ending = "" if timer[0] == "(" else ":"
            colours[timer], = page.each(f".box[data-figures^='{timer}{ending}']", colour)
            self.assertEqual(page.each(f".bar [data-figures^='{part}']", colour),
                             [colours[timer]] * 2, timer)
        self.assertEqual(len(set(colours.values())), len(colours))
        self.assertEqual(page.each(".plot [class^=fill]", "getComputedStyle(e).fill"),
                         [colours[name] for name in ("(solver", "LS_SOLVE", "LS_SETUP", "FEVAL")])

    def test_work_against_precision_names_the_fastest_at_the_programs_accuracy(self):
        for factors in (1, 0.01, 5, 100), (100, 5, 1, 0.01), (0.01, 100, 1, 5):
            page = self.work_precision(factors)
            self.assertEqual(page.each(".precision .legend div"), ["1 own", "2 klu"])
            self.assertEqual(page.each(".verdict h2"), [
                "At about the accuracy of own,tolerance=1, klu,tolerance=1 was the fastest in "
                "these runs, at 2.00 s with an error of 3.00 tolerances."])

    def test_each_error_has_its_unit(self):
        page = self.work_precision((1, 100))
        self.assertIn("error/tolerance", page.each(".ranking th button"))
        self.assertIn("divided by the program's own tolerances", page.each(".scroll + .note")[0])
        self.assertEqual([name for name in page.each(".paired td:first-child") if "error" in name],
                         ["error (in the program's units)", "solution_error (in tolerances)"])

    def test_the_table_of_a_wrong_jacobian_says_how_to_read_it(self):
        entries = [{"row": row, "column": 0, "given": 1, "differences": 2} for row in (7, 0, 3)]
        page = self.report(run(jacobian_check={"verdict": "wrong", "points": 3, "package": "CVODE",
                                               "entries": entries}))
        self.assertRegex(page.each("p:has(+ .scroll)")[0], "worst entry comes first.*count from 0")
        self.assertEqual(page.each(".findings td:first-child"),
                         [f"row {row}, column 0" for row in (7, 0, 3)])

    def test_a_title_tells_a_page_from_others(self):
        meta = {"command": "/opt/bin/python models/ignition.py 1200", "date": "2026-01-02"}
        title = "document.title"
        self.assertEqual(self.report(run(meta=meta, labels={"solver": "klu"})).each("html", title),
                         ["python ignition.py 1200, klu, 2026-01-02 - suntimer report"])
        self.assertEqual(self.compare({"a": 2, "b": 1}, meta=meta).each("html", title),
                         ["python ignition.py 1200, b and 1 more, 2026-01-02"
                          " - suntimer comparison"])

    def test_a_listing_has_its_text_on_the_left(self):
        self.listing()
        page = self.show()
        sides = page.each("td:has(code, a)", "getComputedStyle(e).textAlign")
        self.assertEqual(set(sides), {"left"})

    def test_text_stays_text(self):
        hostile = {"timer": HOSTILE, "labels": {HOSTILE: HOSTILE}, "warnings": {HOSTILE: 1}}
        folder = "<b>\"a' onclick=\"x"
        page = self.report(run(**hostile))
        for selector in (NAMES, "dt", "dd"):
            self.assertIn(HOSTILE, page.each(selector))
        self.assertEqual(page.each("img"), [])
        self.compare({folder: 1, "b": 2}, **hostile)
        self.assertEqual(page.each(".bars .name"), [folder, "b"])
        self.assertIn(HOSTILE, page.each("td"))
        self.assertEqual(page.each("img, [onclick], :not(.track) > b"), [])

    def test_legible_in_light_and_dark_and_in_a_narrow_window(self):
        self.compare({"a" * 80: 1, "b": 2}, timeline=burst())
        papers = set()
        for scheme in ("light", "dark"):
            page = self.show(width=360, scheme=scheme)
            self.assertLessEqual(page.each("html", "e.scrollWidth")[0], 360)
            paper = page.each("body", "getComputedStyle(e).backgroundColor")[0]
            papers.add(paper)
            for ink, fill in page.each(
                    "h1, h2, p, td:not(.cut), th, dt, summary, .box, .axis span, .switch button",
                    "[getComputedStyle(e).color, getComputedStyle(e).backgroundColor]"):
                self.assertGreater(contrast(ink, paper if "rgba" in fill else fill), 4.5)
        self.assertEqual(len(papers), 2)
