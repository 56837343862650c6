"""Listings against counts that are worked out by arithmetic, with the compiler in TEST_CC."""

import html
import re
import shutil
import unittest

import support
from listings import CC, CLANG, COUNT, CXX, Case

# steps(n) runs for n from 0 to 9. It returns early below 3, and jumps at i = 6 for n from 7 on.
ADDS = 3 + 4 + 5 + 6 + 3 * 6
ONCE = {"odd": 5001, "outer": 11, "call": 10, "check": 1, "never": 0, "end": 1, "small": 10,
        "early": 3, "begin": 7, "inner": ADDS + 7, "test": ADDS + 3, "jump": 3, "add": ADDS,
        "through": 4, "late": 7}


class Counted(Case):
    def build(self, *sources, compiler=CC, run=1):
        self.execute(compiler, *COUNT, *sources, "-o", "model")
        for _ in range(run):
            self.execute("./model")

    def flow(self, run=1):
        self.build(*self.sources("flow.c", "steps.c"), run=run)

    def assertCounts(self, listing, executions=1):
        self.assertEqual({tag: listing.tagged[tag].margin for tag in ONCE},
                         {tag: count * executions for tag, count in ONCE.items()})


class Counts(Counted):
    def test_two_files_and_two_executions(self):
        self.flow()
        listing = self.listing("model")
        self.assertCounts(listing)
        self.assertEqual(listing.tagged["odd"].words(),
                         [("for", 1), ("u", 5001), ("u", 5000), ("k", 2500)] if CLANG
                         else [("for", 5001)])
        self.assertEqual(listing.figure("Executions"), 1)

        self.execute("./model")
        listing = self.listing("model")
        self.assertCounts(listing, 2)
        self.assertEqual(listing.figure("Executions"), 2)
        self.assertEqual(listing.figure("Largest count"), 10002)
        self.assertEqual(listing.figure("Sum of counts"),
                         sum(count for line in listing.lines for _, count in line.marks))
        hottest = re.findall(r"^ +(\d+)  (\S+):(\d+) ", listing.tail, re.M)
        margins = sorted((line.margin or 0 for line in listing.lines), reverse=True)
        self.assertEqual([int(count) for count, _, _ in hottest], margins[:10])
        for count, name, number in hottest:
            self.assertEqual(listing.files[name][int(number) - 1].margin, int(count))

        self.assertEqual(list(self.listing("model", "./steps.c").files), ["steps.c"])

    def test_header_and_template_add_up(self):
        self.write("shared.h", "static inline int twice(int n) {\n  return 2 * n; /* twice */\n}\n"
                   "template <class T> T half(T n) {\n  return n / 2; /* half */\n}\n")
        self.write("a.cpp", '#include "shared.h"\nint b();\n'
                   "int main() { return twice(0) + half(0) + (int)half(0.0) + b(); }\n")
        self.write("b.cpp", '#include "shared.h"\n#include <utility>\n'
                   "int b() { return twice(0) + twice(0) + half(std::move(0)); }\n")
        self.build("a.cpp", "b.cpp", compiler=CXX)
        listing = self.listing("model")
        self.assertEqual(list(listing.files), ["a.cpp", "b.cpp", "shared.h"])
        self.assertEqual([listing.tagged[tag].margin for tag in ("twice", "half")], [3, 3])

    def test_shared_library(self):
        self.sources("flow.c", "steps.c")
        self.execute(CC, *COUNT, "-shared", "-fPIC", "steps.c", "-o", "libsteps.so")
        self.build("flow.c", "-L.", "-lsteps", "-Wl,-rpath,$ORIGIN")
        self.assertCounts(self.listing("model"))
        self.assertEqual(self.listing("libsteps.so").tagged["add"].margin, ADDS)

    def test_counts_of_another_program_stay_out(self):
        self.execute(CC, *COUNT, *self.sources("flow.c", "steps.c"), "-g", "-o", "other")
        self.flow()
        self.execute("./other")
        self.assertCounts(self.listing("model"))

    @unittest.skipIf(CLANG, "Clang keeps all of a program's counts in one file")
    def test_files_with_different_executions(self):
        self.flow(run=2)
        (self.folder / "model-steps.gcda").unlink()
        self.execute("./model")
        self.assertRegex(self.listing("model").tail, "Executions +1 to 3 ")

    def test_moved_folder(self):
        self.flow()
        old = list(self.folder.iterdir())
        (self.folder / "moved").mkdir()
        for path in old:
            shutil.move(path, self.folder / "moved")
        self.assertCounts(self.listing("moved/model", "moved/flow.c", "moved/steps.c"))
        message = self.suntimer("listing", "moved/model", status=2).stderr
        self.assertIn("name its new place", message)

    def test_tabs_line_ends_and_encodings(self):
        text = ('\ufeffint f(void) { return 0; } /* first */\nint main(void) {\n\tint k = f();\n'
                '\tk += sizeof "é漢e\u0301";\tif (k < 0) k = 0; /* wide */\n'
                '\t/* ~ \x1b[2J */ return 0; /* odd */\n}')
        for name, end in (("unix.c", "\n"), ("windows.c", "\r\n")):
            self.build(self.write(name, text.replace("\n", end).encode().replace(b"~", b"\xe9")))
            listing = self.listing("model")
            self.assertEqual(listing.tagged["wide"].words(), [("k", 1), ("k", 0)][:1 + CLANG])
            self.assertEqual(listing.tagged["first"].words(), [("{" if CLANG else "int", 1)])
            self.assertIn(r"/* \xe9 \x1b[2J */", listing.tagged["odd"].row)
            self.assertEqual(len(listing.lines), 6)

    def test_timers(self):
        self.flow()
        nodes = [support.node("FEVAL", 5, 1.0), support.node("TIMER_11", 1, 2.0),
                 support.node("idle", 1, 0)]
        self.save("run.json", support.run_data(4.0, *nodes, meta={"clock": "cpu"}))
        self.assertRegex(self.listing("model", "--run", "run.json").tail,
                         r"Timers, in CPU time\n.*\n +2 +50.0% +TIMER_11\n +1 +25.0% +FEVAL\n$")
        self.save("run.json", support.run_data(4.0, *nodes, meta={"clock": "tsc"}))
        self.assertIn("in wall time", self.listing("model", "--run", "run.json").tail)

    def test_page_has_the_text_listing_and_no_markup_of_the_users(self):
        name = self.write("<b>&.c", "int main(void) {\n  int k = 0; /* </pre><img src=x> &lt; */\n"
                          "  while (k < 99)\n    k++;\n  if (!k)\n    k++;\n  return 0;\n}\n")
        self.build(name)
        self.save("run.json", support.run_data(1.0, support.node("<img src=y>", 1, 0.5)))
        self.suntimer("listing", "model", "--run", "run.json", "-o", "page.HTML", "-o", "a.txt")
        self.assertEqual((self.folder / "a.txt").read_text(),
                         self.suntimer("listing", "model", "--run", "run.json").stdout)
        page = (self.folder / "page.HTML").read_text()
        self.assertNotRegex(page, r"<img|<b>&|https?:")
        shown = html.unescape(re.sub("<[^>]*>", "", re.search("<pre>(.*?)</pre>", page, re.S)[1]))
        self.assertIn(shown, self.suntimer("listing", "model").stdout)
        heats = dict(re.findall(r'<span class="h(\d)" id="f0-(\d)">', page)[i][::-1]
                     for i in range(page.count(' id="f0-')))
        self.assertEqual([heats[line] for line in "236"], ["1", "5", "0"])


@unittest.skipUnless(CLANG, "GCC gives no columns")
class Columns(Counted):
    def test_colliding_marks_take_further_lines(self):
        self.build(self.write("a.c", "int main(void) {\n  int k = 0, i = 300000;\n"
                              "  for(;i;--i)if(i%3)k++; /* tight */\n  return 0;\n}\n"))
        line = self.listing("model").tagged["tight"]
        self.assertEqual(line.words(), [("for", 1), ("i", 300001), ("-", 300000), ("k", 200000)])
        self.assertEqual(line.rows, 2)

    def test_only_statements_are_marked(self):
        self.build(self.write("a.c", """#define N 4 /* constant */
#define RUN(body) do { body } while (0)
int main(void) {
  int k = 0;
  for (int i = 0; i < N; i++) {
    if (i == 1) k++; k += 2; /* resumes */
    // k++; /* comment */
    k += sizeof "; {" + ';' +
         1; /* continued */
#if 0
    k--; /* skipped */
#endif
  } /* brace */
  RUN(for (int i = 0; i < 9; i++) {
    k++; /* argument */
  });
  return 0; /* end */
}
"""))
        tagged = self.listing("model").tagged
        self.assertEqual(tagged["resumes"].words(), [("if", 4), ("k", 1), ("k", 4)])
        self.assertEqual(tagged["end"].words(), [("return", 1)])
        for tag in ("constant", "comment", "continued", "skipped", "brace", "argument"):
            self.assertEqual(tagged[tag].marks, [], tag)


class BadInput(Counted):
    def test_no_counters(self):
        self.execute(CC, *self.sources("flow.c", "steps.c"), "-o", "plain")
        self.assertRefused(["listing", "plain"], "plain", "--coverage", "-fcoverage-mapping")
        self.assertRefused(["listing", "flow.c"], "not a program")
        self.assertRefused(["listing", "absent"], "absent", "No such file")
        self.assertRefused(["listing", "."], "directory")
        self.assertRefused(["listing"], "--help")
        self.assertRefused(["listing", "plain", "-o", "a.pdf"], ".html")

    def test_each_cause_is_named(self):
        self.flow(run=0)
        self.assertRefused(["listing", "model"], "no counts", "run it")
        self.execute("./model")
        self.assertRefused(["listing", "model", self.write("x.c", "")], "x.c", "no counters")
        self.assertRefused(["listing", "model", "--run", "x.c"], "x.c")
        self.assertRefused(["listing", "model", "-o", "no/a.txt"], "no/a.txt", "cannot write")
        message = self.suntimer("listing", "model", status=2, PATH=self.folder).stderr
        self.assertIn("install the package " + ("llvm" if CLANG else "gcc"), message)

        counts = {path: path.read_bytes() for path in self.folder.glob("*.profraw" if CLANG
                                                                       else "*.gcda")}
        for path, data in counts.items():
            path.write_bytes(data[:-30])
        self.assertRefused(["listing", "model"], ".profraw" if CLANG else ".gcda")

        self.build("-g", "flow.c", "steps.c", run=0)
        for path, data in counts.items():
            path.write_bytes(data)
        self.assertRefused(["listing", "model"], "earlier build" if CLANG else "another build")

    @unittest.skipUnless(CLANG, "GCC's own files are of gcov's version")
    def test_clang_with_the_flag_of_gcc(self):
        self.execute(CC, "--coverage", *self.sources("flow.c", "steps.c"), "-o", "model")
        self.execute("./model")
        self.assertRefused(["listing", "model"], "-fcoverage-mapping")

    def test_changed_source(self):
        self.flow()
        self.edit("steps.c")
        self.assertRefused(["listing", "model"], "steps.c has changed")
        self.assertEqual(self.listing("model", "flow.c").tagged["odd"].margin, 5001)
