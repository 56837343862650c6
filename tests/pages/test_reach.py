"""The pages by finger and by keyboard, and on screens of several widths."""

from pages import SOLVERS, PageCase, burst, run

BOX = "e.getBoundingClientRect().toJSON()"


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
