"""`--help`, the man page and the docs name the same options."""

import re

from support import SOURCE, Case

OPTION = r"(?<![\w-])(--[a-z][a-z-]*[a-z]|-[A-Za-z])(?![\w-])"
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def options_in(text):
    return {option.replace("--output", "-o") for option in re.findall(OPTION, text)} - {"--help"}


class Manual(Case):
    def setUp(self):
        super().setUp()
        self.verbs = re.findall(r"^  (\w+)  ", self.suntimer("--help").stdout, re.M)
        self.assertIn("report", self.verbs)
        self.options = {}
        for verb in self.verbs:
            rows = re.findall(r"^  (-.*?)(?:  |$)", self.suntimer(verb, "--help").stdout, re.M)
            self.options[verb] = options_in(" ".join(rows))
            self.assertIn("-o", self.options[verb])

    def test_help_has_the_options_that_a_verb_takes(self):
        """The candidates are all long options in the source's tables."""
        candidates = {"--" + name for path in (SOURCE / "tools").rglob("*.[ch]") for name in
                      re.findall(r'\{"([a-z-]+)", (?:no|required)_argument', path.read_text())}
        for verb in self.verbs:
            taken = {option for option in candidates - {"--help", "--output"}
                     if "unknown option" not in self.suntimer(verb, option, status=2).stderr}
            self.assertEqual(taken, {one for one in self.options[verb] if one[1] == "-"}, verb)

    def test_man_page(self):
        page = re.sub(r"\\f[BIRP]", " ", (SOURCE / "tools/man/suntimer.1").read_text())
        sections = dict(re.findall(r"^\.SS (\w+)\n(.*?)(?=^\.S[SH] )", page, re.M | re.S))
        self.assertEqual(list(sections), self.verbs)
        for verb, section in sections.items():
            heads = [section.partition("\n.PP\n")[0], *re.findall(r"^\.TP\n(.*)", section, re.M)]
            self.assertEqual(options_in("\n".join(heads).replace("\\-", "-")), self.options[verb],
                             verb)

    def test_options_of_a_solvers_name(self):
        keys = re.findall(r"^  (\w+)  ", self.suntimer("help", "solvers").stdout, re.M)
        page = (SOURCE / "docs/choice.md").read_text()
        cells = " ".join(re.findall(r"^\| (`.*?`) \|", page, re.M))
        self.assertIn("maxl", keys)
        self.assertCountEqual(re.findall(r"`(\w+)`", cells), keys)

    def test_table_of_verbs(self):
        rows = dict(re.findall(r"^\| `(\w+)[^`]*` \|(.*)", (SOURCE / "docs/command.md").read_text()
                               .partition("\n## ")[0], re.M))
        self.assertEqual(list(rows), self.verbs)
        for verb, row in rows.items():
            self.assertEqual(options_in(row) | {"-o"}, self.options[verb], verb)

    def test_each_option_is_explained_outside_that_table(self):
        text = "".join(page.read_text().partition("\n## ")[2] if page.name == "command.md" else
                       page.read_text() for page in PAGES)
        self.assertEqual(set().union(*self.options.values()) - options_in(text), set())

    def test_commands_in_the_docs_have_real_options(self):
        command = rf"(?:suntimer |`)({'|'.join(self.verbs)}) ([^`#|;\n]*)"
        seen = 0
        for page in PAGES:
            for verb, rest in re.findall(command, page.read_text().replace("\\\n", " ")):
                used = options_in(rest.partition("-- ")[0])
                seen += len(used)
                self.assertLessEqual(used, self.options[verb], f"{page.name}: {verb} {rest}")
        self.assertGreater(seen, 10)
