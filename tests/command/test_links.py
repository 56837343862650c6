"""Each link in the manual leads to a file, and to a heading or an anchor in it."""

import re
import unittest

from support import SOURCE


def anchors(page):
    text = page.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {*re.findall(r'<a id="([^"]*)"', text),
            *(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)}


class Links(unittest.TestCase):
    def test_links(self):
        pages = sorted((SOURCE / "docs").glob("*.md"))
        broken, reached = [], set()
        beside_code = [page for folder in ("timer", "integrators", "tools", "tests")
                       for page in (SOURCE / folder).rglob("README.md")]
        for page in [SOURCE / "README.md", SOURCE / "CHANGELOG.md", *pages, *beside_code]:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                if page == SOURCE / "README.md":
                    reached.add(target)
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.relative_to(SOURCE)}: {path}#{anchor}")
        self.assertEqual(broken, [])
        self.assertEqual(set(pages) - reached, set())
