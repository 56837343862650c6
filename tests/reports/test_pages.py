"""The HTML pages, as a browser shows them and as a mouse works them."""

import re

from browser import Browser
from support import Case, node, run_data

HOSTILE = "</script><img src=x onerror=alert(1)>\"'&amp;<!--@BODY@"
NAMES = "table.tree td:first-child"


def interval(begin, end, rejections=0):
    return {"t_begin": begin, "t_end": end, "steps": 100, "rejections": rejections,
            "seconds": 0.025, "split": {"FEVAL": 0.003, "LS_SETUP": 0.015, "LS_SOLVE": 0.004},
            "h_min": (end - begin) / 300, "h_max": (end - begin) / 50, "order": 3}


def run(scale=1.0, timeline=(), timer="output", **members):
    """A run of 2 s times `scale`, half of it in a difference-quotient Jacobian."""
    jacobian = node("JACOBIAN_GENERATION", 10, scale,
                    node("FEVAL_JACOBIAN_GENERATION", 6000, 0.9 * scale))
    entry = node("CVode", 1, 1.8 * scale, node("FEVAL", 900, 0.09 * scale),
                 node("LS_SETUP", 50, 1.2 * scale, jacobian), node("LS_SOLVE", 800, 0.3 * scale),
                 entry=True, solver=0)
    solver = {"package": "CVODE", "method": "BDF", "linear_solver": "band",
              "preconditioner": "none", "counters": {"steps": 600}, "timeline": list(timeline)}
    return run_data(2 * scale, entry, node(timer, 3, 0.1 * scale), solvers=[solver], **members)


def burst():
    """Even steps from 0 to 100, but for three quarters of the cost between 50 and 50.48."""
    edges = [6.25 * i for i in range(8)] + [50 + 0.01 * i for i in range(49)]
    edges += [56.25 + 6.25 * i for i in range(8)]
    return [interval(a, b, 40 if b - a < 1 else 1) for a, b in zip(edges, edges[1:])]


def decades():
    edges = [0] + [10 ** (i / 4 - 4) for i in range(45)]
    return [interval(a, b) for a, b in zip(edges, edges[1:])]


def contrast(*colours):
    """WCAG's contrast ratio of two colours given as rgb(r, g, b)."""
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear))
    low, high = sorted(map(luminance, colours))
    return (high + 0.05) / (low + 0.05)


class Pages(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, **how):
        """Opens the page, which must run without an error and fetch nothing."""
        self.browser.open(self.folder / "page.html", **how)
        self.assertEqual(self.browser.reported("Runtime.exceptionThrown", "Log.entryAdded"), [])
        self.assertEqual(len(self.browser.reported("Network.requestWillBeSent")), 1)
        return self.browser

    def report(self, data):
        self.suntimer("report", self.save("run.json", data), "-o", "page.html")
        return self.show()

    def compare(self, scales, **members):
        for name, scale in scales.items():
            for i in range(7):
                self.save(f"{name}/{i}.json", run(scale * (0.97 + 0.01 * i), **members))
        self.suntimer("compare", *scales, "-o", "page.html")
        return self.show()

    def widths(self, selector):
        return self.browser.each(selector, "e.getBoundingClientRect().width")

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
        self.assertAlmostEqual(self.widths(".box[title^=LS_SETUP]")[0] / whole, 0.6, delta=0.01)
        page.click(".box", "LS_SETUP")
        self.assertEqual(self.widths(".box[title^=LS_SETUP]"), [whole])
        self.assertAlmostEqual(self.widths(".box[title^=JACOBIAN]")[0] / whole, 1 / 1.2, delta=0.01)
        self.assertEqual(page.each(NAMES), ["run", "CVode", "LS_SETUP", "JACOBIAN_GENERATION",
                                            "FEVAL_JACOBIAN_GENERATION"])
        page.click(".box", "run")
        self.assertEqual(page.each(NAMES), everything)

    def test_sorting_goes_by_value_and_keeps_callees_under_their_callers(self):
        page = self.report(run())
        setup = ["LS_SETUP", "JACOBIAN_GENERATION", "FEVAL_JACOBIAN_GENERATION"]
        own, outside = "(solver's own work)", "(outside all timers)"
        page.click(".tree th button", "total")
        self.assertEqual(page.each(NAMES)[1:8], ["CVode", *setup, "LS_SOLVE", own, "FEVAL"])
        page.click(".tree th button", "calls")
        page.click(".tree th button", "calls")
        self.assertEqual(page.each(NAMES), ["run", "CVode", *setup, "LS_SOLVE", "FEVAL", own,
                                            "output", outside])

    def test_a_burst_is_marked_and_can_be_enlarged(self):
        page = self.report(run(timeline=burst()))
        self.assertEqual(page.each(".axis span"), ["0", "20", "40", "60", "80", "100"])
        self.assertEqual(page.each(".dearest", "e.x.baseVal.value"), [50] * 3)
        page.click(".switch button", "Dearest")
        self.assertEqual(page.each(".axis span"), ["50", "50.1", "50.2", "50.3", "50.4"])

    def test_decades_get_a_logarithmic_axis(self):
        page = self.report(run(timeline=decades()))
        self.assertEqual(page.each(".axis span"), ["0.001", "1", "1000", "1e+06"])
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
        self.assertAlmostEqual(self.widths("[title^='Jacobian:']")[2] / slow, 0.5, delta=0.01)
        self.assertEqual(len(set(page.each(".track b", "e.getBoundingClientRect().x"))), 21)
        page.click("th button", "median")
        self.assertEqual(page.each("td:first-child")[:3], ["slow", "middle", "fast"])

    def test_a_failed_configuration_has_its_cause_and_no_bar(self):
        self.save("good.json", run())
        self.save("bad.json", run(0.1, warnings={"solver failures: CVode returned -4": 1}))
        for files, bars in ((["bad.json", "good.json"], 1), (["bad.json", "bad.json"], 0)):
            self.suntimer("compare", *files, "-o", "page.html", status=None)
            page = self.show()
            self.assertIn("CVode returned -4", page.each(".failure")[0])
            self.assertEqual(len(page.each(".bar")), bars)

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
                    "h1, h2, p, td, th, dt, summary, .box, .axis span, .switch button",
                    "[getComputedStyle(e).color, getComputedStyle(e).backgroundColor]"):
                self.assertGreater(contrast(ink, paper if "rgba" in fill else fill), 4.5)
        self.assertEqual(len(papers), 2)
