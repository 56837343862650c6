"""What the tests of listings and traces share: the compiler under test, and readers of the text."""

import os
import re
import shutil
import unicodedata
from pathlib import Path

import support

CC = os.environ.get("TEST_CC", "gcc")
CLANG = CC == "clang"
CXX = "clang++" if CLANG else "g++"
COUNT = ["-fprofile-instr-generate=%p.profraw", "-fcoverage-mapping"] if CLANG else ["--coverage"]
PROGRAMS = Path(__file__).resolve().parent / "programs"


def width(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF"
               else 1 for c in text)


def tag_of(text):
    """The word in a line's closing comment, or None."""
    found = re.search(r"/\* (\w+) \*/|! (\w+)$", text)
    return found and (found[1] or found[2])


class Line:
    """A listed line: its margin's count, and `marks` as (the text from the mark on, count)."""

    def __init__(self, row):
        self.row, self.margin, self.placed, self.rows = row, None, [], 0

    def add(self, row):
        self.rows += 1
        if self.rows == 1:
            self.margin = int(row.split()[0])
        self.placed += [(mark.start(), int(mark[1])) for mark in re.finditer(r"\|(\d+)", row)]

    @property
    def marks(self):
        starts = {width(self.row[:index]): index for index in range(len(self.row))}
        return [(self.row[starts[column]:], count) for column, count in sorted(self.placed)]

    def words(self):
        """The marks, each with only the first word of its text."""
        return [(re.match(r"\w+|.", text)[0], count) for text, count in self.marks]


class Listing:
    """A text listing: `files` maps a name to its lines, and `tail` is what follows them."""

    def __init__(self, text):
        body, self.tail = text.split("\nLargest count")
        self.tail = "Largest count" + self.tail
        self.files = {}
        for part in body.rstrip("\n").split("\n\n"):
            name, *rows = part.split("\n")
            lines = self.files[name.rstrip(":")] = []
            for row in rows:
                if re.fullmatch(r" +\d* +(\|\d+ *)+", row):
                    lines[-1].add(row)
                else:
                    lines.append(Line(row))
        self.lines = [line for lines in self.files.values() for line in lines]
        self.tagged = {tag_of(line.row): line for line in self.lines}

    def figure(self, name):
        return int(re.search(rf"^{name} +(\d+)$", self.tail, re.M)[1])


class Case(support.Case):
    def sources(self, *names):
        """Copies programs into the test's folder."""
        for name in names:
            shutil.copy(PROGRAMS / name, self.folder)
        return names

    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def edit(self, name):
        """Adds a first line to a source, at a time that any file system sees as later."""
        path = self.folder / name
        path.write_text("\n" + path.read_text())
        later = path.stat().st_mtime + 5
        os.utime(path, (later, later))

    def listing(self, *arguments):
        done = self.suntimer("listing", *arguments)
        self.assertEqual(done.stderr, "")
        return Listing(done.stdout)

    def trace(self, *arguments):
        """For each heading of the trace, the tags of its blocks' lines, with ranges spelt out.
        Lines without a tag are left out; another remark stays as it is."""
        parts, texts = {}, {}
        for row in self.suntimer("trace", *arguments).stdout.splitlines():
            if row.startswith("# execution"):
                tags = parts[row] = []
            elif row.startswith("#"):
                tags.append(row)
            else:
                name, first, last = re.match(r"(.*?):(\d+)(?:-(\d+))?", row).groups()
                if name not in texts:
                    texts[name] = (self.folder / name).read_text().splitlines()
                tags += filter(None, map(tag_of, texts[name][int(first) - 1:int(last or first)]))
        return parts
