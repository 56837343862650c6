"""The pages by finger and by keyboard, and on screens of several widths."""

from pages import BOX, SOLVERS, PageCase, burst, run
from support import node

# For a cell with a figure: its column, whether it is drawn, and whether both its ends are in sight.
SIGHT = """{
  const range = document.createRange();
  range.selectNodeContents(e.firstChild);
  const ink = range.getBoundingClientRect(), y = ink.y + ink.height / 2;
  const inSight = (x) => document.elementFromPoint(x, y) === e;
  return [e.cellIndex, getComputedStyle(e).color !== 'rgba(0, 0, 0, 0)',
          inSight(ink.left + 2) && inSight(ink.right - 2)];
}"""

# The words of an element that lie on more than one line.
BROKEN = """[...e.childNodes].filter(text => text.data).flatMap(text =>
  [...text.data.matchAll(/[A-Za-z0-9]+/g)].filter(word => {
    const range = document.createRange();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return new Set([...range.getClientRects()].map(box => box.y)).size > 1;
  }).map(word => word[0]))"""


def deep_run():
    """With SUNDIALS' longest names, as deep in the tree as they come."""
    data = run(timeline=burst(), labels={"tolerance_factor_of_run": "1"},
               meta={"command": "/home/somebody/environments/combustion/bin/python ignition.py"})
    entry = data["locations"][0]["tree"]["children"][0]
    jacobian = entry["children"][1]["children"][0]
    jacobian["children"] = [node("PATTERN_DETECTION", 1234567, 0.5, *jacobian["children"])]
    jacobian["children"][0]["children"][0]["seconds"] = 0.4
    entry["children"] = [node("NONLINEAR_SOLVE", 12345678, 1.7, *entry["children"])]
    return data


class Reach(PageCase):
    def assertShows(self, words, width):
        shown, = self.browser.each(".figures")
        self.assertIn(words, shown)
        box, = self.browser.each(".figures", BOX)
        self.assertTrue(0 <= box["left"] and box["right"] <= width and 0 <= box["top"], box)

    def tab_to(self, selector):
        for _ in range(60):
            self.browser.press("Tab")
            if self.browser.each(f"{selector} :focus"):
                return
        self.fail(f"the Tab key does not reach {selector}")

    def test_a_tap_shows_the_figures_of_a_bar_or_an_interval(self):
        self.compare({"a": 1, "b": 2}, timeline=burst())
        for scheme in ("light", "dark"):
            page = self.show(width=390, scheme=scheme)
            self.assertEqual(page.each(".figures"), [])
            page.tap(".bar [data-figures^=Jacobian]", 1)
            self.assertShows("Jacobian: 2.00 s, 50.0%", 390)
            page.tap(".interval", 63)
            self.assertShows("t = 93.75 to 100: 25.0 ms, 100 steps", 390)

    def test_the_keyboard_reaches_them_with_one_stop_for_each_chart(self):
        page = self.compare({"a": 1, "b": 2}, timeline=burst())
        self.tab_to(".track")
        self.assertShows("function evaluations: 90.0 ms", 1000)
        page.press("ArrowRight")
        self.assertShows("Jacobian: 1.00 s", 1000)
        page.press("End")
        self.assertShows("one run: 2.06 s", 1000)
        page.press("Tab")
        self.assertShows("function evaluations: 180 ms", 1000)
        self.tab_to(".plot")
        page.press("ArrowRight")
        self.assertShows("t = 6.25 to 12.5", 1000)
        page.press("Escape")
        self.assertEqual(page.each(".figures"), [])

    def test_the_name_of_a_row_stays_when_its_table_is_scrolled(self):
        self.six_solvers()
        page = self.show(width=390)
        before = page.each(".paired td:first-child", BOX)
        scrolled, = page.each(".scroll:has(.paired)", "(e.scrollLeft = 999, e.scrollLeft)")
        self.assertGreater(scrolled, 50)
        self.assertEqual(page.each(".paired td:first-child", BOX), before)
        self.assertLess(before[0]["width"], 390 * 0.6)

    def test_a_phone_shows_a_figure_whole_or_not_at_all_and_can_reach_each(self):
        for make, table in [(lambda: self.report(deep_run()), ".tree"),
                            (self.six_solvers, ".paired")]:
            make()
            page = self.show(width=360)
            frame = f".scroll:has({table})"
            room, = page.each(frame, "(e.scrollIntoView(), e.scrollWidth - e.clientWidth)")
            self.assertGreater(room, 50)
            drawn_columns = set()
            for left in range(0, room + 23, 23):
                page.each(frame, f"e.scrollLeft = {left}")
                page.settle()
                cells = page.each(f"{table} tr:nth-child(-n+8) [data-value]", SIGHT)
                self.assertEqual([cell for cell in cells if cell[1] and not cell[2]], [], left)
                drawn_columns |= {column for column, drawn, _ in cells if drawn}
            self.assertEqual(drawn_columns, {column for column, _, _ in cells})

    def test_a_phone_breaks_no_word_and_crowds_no_labels(self):
        for make in (lambda: self.report(deep_run()), self.six_solvers):
            make()
            page = self.show(width=360)
            broken = page.each("td, th button, dt, dd, .name, .note, summary, h1", BROKEN)
            self.assertEqual(sum(broken, []), [])
            labels = page.each(".axis span:not(.crowded)", BOX)
            for left, right in zip(labels, labels[1:]):
                self.assertLess(left["right"], right["left"])

    def test_no_column_is_clipped_on_a_wide_screen_and_the_winner_comes_first(self):
        self.six_solvers()
        for width in (1280, 1920):
            page = self.show(width=width)
            self.assertEqual(set(page.each(".scroll", "e.scrollWidth - e.clientWidth")), {0})
            self.assertEqual(page.each(".paired th button")[1:], SOLVERS[::-1])

    def test_no_page_is_wider_than_a_phone(self):
        for make in (self.six_solvers, self.listing, lambda: self.report(run(timeline=burst()))):
            make()
            self.assertLessEqual(self.show(width=390).each("html", "e.scrollWidth")[0], 390)
