"""The module installs with pip from the checkout, with no network."""

import sys

from support import SOURCE, Case


class Pip(Case):
    def test_install(self):
        self.execute(sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir",
                     "--target", "site", SOURCE, PYTHONDONTWRITEBYTECODE=1)
        shown = self.execute(sys.executable, "-c", "import suntimer, importlib.metadata as m\n"
                             "print('suntimer', m.version('suntimer'))", PYTHONPATH="site")
        self.assertEqual(shown.stdout, self.suntimer("--version").stdout)
        self.assertTrue((self.folder / "site" / "suntimer" / "py.typed").exists())
