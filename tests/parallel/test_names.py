"""Awkward names from a real program stay apart, and stay text, in every format."""

import csv
from html.parser import HTMLParser

from cubex import Cube
from support import BUILD, Case

MARKUP = "</script><b id=\"x\">&amp;'"
GIVEN = [b"n" * 511 + b"a", b"n" * 511 + b"b", b"two\nlines", b"two lines", b"=1+1", b"bad \xff",
         b"bad \xfe", "größe".encode(), b"%s%n\x1b[2J", MARKUP.encode()]
NAMES = [name.replace(b"\xff", rb"\xFF").replace(b"\xfe", rb"\xFE").decode() for name in GIVEN]
SHOWN = [name.replace("\n", r"\x0A").replace("\x1b", r"\x1B") for name in NAMES]
VISITS = list(range(1, len(NAMES) + 1))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.ids, self.texts = [], []
        self.feed(source.replace("<wbr>", ""))  # only a place where a line may break

    def handle_starttag(self, tag, attributes):
        self.ids.append(dict(attributes).get("id"))

    def handle_data(self, text):
        self.texts.append(text)


class Names(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "names").write_bytes(b"\0".join(GIVEN))
        self.execute(BUILD / "tests" / "parallel" / "parallel_names",
                     SUNTIMER_OUTPUT="own.json,own.cubex,own.txt")

    def converted(self, extension):
        """The files of that format from the command's two verbs."""
        for verb in ("report", "merge"):
            self.suntimer(verb, "own.json", "-o", verb + extension)
        return [self.folder / (verb + extension) for verb in ("report", "merge")]

    def test_json(self):
        for path in [self.folder / "own.json", *self.converted(".json")]:
            run = self.load(path)
            self.assertEqual([run["timers"][name]["calls"] for name in NAMES], VISITS)
            self.assertEqual(run["labels"], {MARKUP: MARKUP})

    def test_cubex(self):
        for path in [self.folder / "own.cubex", *self.converted(".cubex")]:
            cube = Cube(path)
            self.assertEqual([cube.exclusive("visits", ("run", name))[0] for name in SHOWN], VISITS)
            self.assertEqual(cube.attributes["label." + MARKUP], MARKUP)
            self.assertIn(MARKUP, cube.topologies)

    def test_text(self):
        reports = [path.read_text(encoding="utf-8")
                   for path in [self.folder / "own.txt", *self.converted(".txt")]]
        for report in reports + [self.suntimer("compare", "own.json", "own.json").stdout]:
            self.assertNotIn("\x1b", report)
            for name in SHOWN:
                self.assertIn(name, report)

    def test_csv(self):
        for path in self.converted(".csv"):
            with open(path, newline="", encoding="utf-8") as stream:
                rows = list(csv.reader(stream))
            self.assertEqual(len({len(row) for row in rows}), 1)
            cells = {cell for row in rows for cell in row}
            self.assertFalse([cell for cell in cells if cell.startswith("=")])
            for name, shown in zip(NAMES, SHOWN):
                self.assertTrue(cells & {name, shown, "'" + name}, name)

    def test_html(self):
        for path in self.converted(".html"):
            page = Page(path.read_text(encoding="utf-8"))
            self.assertNotIn("x", page.ids)
            for name in SHOWN:
                self.assertTrue(any(name in text for text in page.texts), name)
