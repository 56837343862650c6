"""Rule tables are read as documented, and patches say what they should."""

import support
import trees
from generator import diff, rules
from generator.tree import Refusal


class Tables(support.Case):
    def load(self, text, release=(7, 1)):
        (self.folder / "x.rules").write_bytes(text.encode())
        return {folder: [(rule.kind, *rule.columns) for rule in found]
                for folder, found in rules.load(release, self.folder).items()}

    def test_headings_choose_packages_and_releases(self):
        text = "[a, b 6.2-]\nresets  x\n[a b -6.10]\nresets  y\n"
        x, y = ("resets", "x"), ("resets", "y")
        self.assertEqual(self.load(text, (6, 1)), {"a": [x, y], "b": [y]})
        self.assertEqual(self.load(text, (6, 10)), {"a": [x, y], "b": [x, y]})
        self.assertEqual(self.load(text, (7, 0)), {"a": [x], "b": [x]})

    def test_lines_continue_however_the_file_was_saved(self):
        text = "[a]\n# note\ntime  f  one|\n      two\n   FEVAL\n"
        for saved in (text, "\ufeff" + text.replace("\n", "\r\n")):
            self.assertEqual(self.load(saved), {"a": [("time", "f", "one|two", "FEVAL")]})

    def test_a_bad_line_is_named(self):
        for line in ("time  f  FEVAL", "tiem  f  *  FEVAL", "[a 6]", "time  f(  *  FEVAL"):
            with self.subTest(line), self.assertRaisesRegex(Refusal, "x.rules:2"):
                self.load(f"[a]\n{line}\n")


class Patches(support.Case):
    def test_patch_reproduces_files_with_awkward_ends_and_bytes(self):
        old = {"a": "one\n\ftwo", "b": "caf\udce9\n"}
        new = {"a": "one\n\ftwo\nthree", "b": "caf\udce9\n-- a/b\n", "c/d": "new"}
        text = diff.patch("Subject", "Why.", "here", old, new)
        for strip, content in (("-p1", text), ("-p0", diff.without_prefixes(text))):
            root = self.folder / strip[1:]
            root.mkdir()
            for name, before in {**old, "../x.patch": content}.items():
                (root / name).write_text(before, "utf-8", "surrogateescape")
            self.execute("patch", "-d", root, strip, "-F0", "-i", "../x.patch")
            self.assertEqual({name: (root / name).read_text("utf-8", "surrogateescape")
                              for name in new}, new)
        self.assertEqual(diff.paths(text), ["a", "b", "c/d"])

    def test_the_common_patches_are_fresh(self):
        self.execute(trees.PATCHES / "generate", "--check", "--common")
