"""PROBES=preloaded ships a whole tool without SUNDIALS' source."""

import shutil
import unittest

from kit import ROOT, output, run, scratch
from uses import check_uses, install_and_package, publish


class Preloaded(unittest.TestCase):
    def test_installed_from_a_git_url_and_from_the_archive(self):
        folder = scratch(self.addCleanup)
        checkout = folder / "my checkout"
        output("git", "clone", publish(folder), checkout)
        prefixes = install_and_package(checkout, "PROBES=Preloaded",
                                       "CMAKE_ARGS=-DCMAKE_C_FLAGS_RELEASE=-O0")
        self.assertFalse((checkout / "build" / "sundials").exists())
        shutil.rmtree(checkout)
        shutil.rmtree(folder / "suntimer.git")
        for prefix in prefixes:
            with self.subTest(prefix.name):
                self.assertEqual(list(prefix.rglob("libsundials*")), [])
                self.assertTrue((prefix / "lib" / "libsuntimer_preload.so").is_file())
                check_uses(self, prefix, has_sundials=False)

    def test_a_misspelt_kind_is_refused_before_any_change(self):
        prefix = scratch(self.addCleanup) / "prefix"
        done = run("make", "install", "PROBES=preload", f"PREFIX={prefix}", cwd=ROOT)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("patched or preloaded, not 'preload'", done.stderr)
        self.assertFalse(prefix.exists())
