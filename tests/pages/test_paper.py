"""The pages, printed to PDF and read back with Poppler."""

import re
from collections import Counter

from pages import NAMES, SOLVERS, PageCase, burst, run
from support import node


class Paper(PageCase):
    def printed(self, scheme="light"):
        """The text of each sheet."""
        (self.folder / "page.pdf").write_bytes(self.show(width=1280, scheme=scheme).pdf())
        return self.execute("pdftotext", "-layout", "page.pdf", "-").stdout.split("\f")

    def inked(self, sheet=1):
        """How many pixels of a sheet have each colour."""
        self.execute("pdftoppm", "-r", 40, "-f", sheet, "-singlefile", "page.pdf", "sheet")
        pixels = (self.folder / "sheet.ppm").read_bytes().split(b"\n", 3)[3]
        return Counter(zip(pixels[::3], pixels[1::3], pixels[2::3]))

    def colours(self, selector):
        shown = self.show().each(selector, "getComputedStyle(e).backgroundColor")
        self.assertTrue(shown, selector)
        return {tuple(map(int, re.findall(r"\d+", colour))) for colour in shown}

    def assertHoldsEveryFigure(self, sheets):
        self.browser.each("details", "e.open = true")
        cells = self.browser.each("td[data-value], td small, .median", "e.firstChild.textContent")
        self.assertGreater(len(cells), 15)
        words = Counter(word for cell in cells for word in cell.split())
        self.assertEqual(words - Counter(" ".join(sheets).split()), Counter())

    def test_a_comparison_keeps_its_figures_bars_and_reports(self):
        self.six_solvers()
        sheets = self.printed(scheme="dark")
        self.assertEqual(len(self.browser.each("details[open]")), 1)
        self.assertHoldsEveryFigure(sheets)
        self.assertEqual("".join(sheets).count("Call tree"), len(SOLVERS))
        ink = self.inked()
        self.assertEqual(ink.most_common(1)[0][0], (255, 255, 255))
        for colour in self.colours(".bar i"):
            self.assertGreater(ink[colour], 20, colour)

    def test_many_configurations_with_long_names_fit_the_sheet(self):
        for length, count in (60, 8), (30, 6):
            self.compare({f"{i}" + "w" * length: 1 + i for i in range(count)}, timer="t" * 200)
            self.assertHoldsEveryFigure(self.printed())

    def test_plots_stay_with_their_axis_and_table_heads_repeat(self):
        for rows in (20, 45, 130):
            data = run(timeline=burst())
            data["locations"][0]["tree"]["children"] += [
                node(f"region{i}", 1234567 + i, 0.0005) for i in range(rows)]
            self.report(data)
            sheets = self.printed()
            self.assertHoldsEveryFigure(sheets)
            self.assertEqual(sum(sheet.count("Time spent so far") for sheet in sheets), 2)
            for sheet in sheets:
                self.assertEqual(sheet.count("Time spent so far"), sheet.count("dashes mark"))
            with_rows = [sheet for sheet in sheets if re.search(r"region\d+ +123", sheet)]
            self.assertTrue(with_rows)
            for sheet in with_rows:
                self.assertRegex(sheet, "calls +total +share")

    def test_a_zoomed_call_tree_is_printed_whole(self):
        page = self.report(run())
        everything = page.each(NAMES)
        page.click(".box", "LS_SETUP")
        zoomed = page.each(NAMES)
        (self.folder / "page.pdf").write_bytes(page.pdf())
        text = self.execute("pdftotext", "-layout", "page.pdf", "-").stdout
        for name in everything:
            self.assertRegex(text, rf"(?m)^ *{re.escape(name)} +[\d ]+\.?\d* m?s")
        self.assertEqual(page.each(NAMES), zoomed)

    def test_a_listing_keeps_its_heat_and_its_long_lines(self):
        self.listing()
        text = "".join(self.printed())
        for number in range(7000001, 7000041):
            self.assertIn(str(number), text)
        ink = self.inked()
        for colour in self.colours("pre .h3, pre .h4"):
            self.assertGreater(ink[colour], 100, colour)
