"""cmake/variant builds what changed, all of it, and nothing else."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from kit import ROOT, miniature, run, scratch


class Variant(unittest.TestCase):
    def setUp(self):
        self.folder = scratch(self.addCleanup)
        self.tree = miniature(self.folder / "my sundials")
        self.home = self.folder / "out" / "pristine"

    def variant(self, name="pristine", **variables):
        return run(ROOT / "cmake" / "variant", name, SUNDIALS_SOURCE=self.tree,
                   SUNTIMER_VARIANTS=self.home.parent, **variables)

    def compiled(self, **variables):
        """Builds, and returns the names of the objects that were made."""
        def objects():
            return {(path.name, path.stat().st_mtime_ns) for path in self.home.rglob("*.c.o")}
        before = objects()
        done = self.variant(**variables)
        self.assertEqual(done.stdout, f"{self.home}/install\n", done.stderr)
        return sorted(name for name, _ in objects() - before)

    def test_rebuilds(self):
        self.assertEqual(self.compiled(), ["one.c.o", "two.c.o"])
        self.assertEqual(self.compiled(), [])
        source = self.tree / "src" / "sundials" / "two.c"
        source.write_text("#error broken on purpose\n")
        for _ in range(2):
            done = self.variant()
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("broken on purpose", done.stderr)
        source.write_text("int two(void) { return 2; }\n")
        self.assertEqual(self.compiled(), ["two.c.o"])
        self.assertEqual(self.compiled(CFLAGS="-DOTHER"), ["one.c.o", "two.c.o"])

    def test_concurrent_calls_build_once(self):
        with ThreadPoolExecutor(3) as pool:
            calls = list(pool.map(self.variant, ["pristine"] * 3))
        self.assertEqual([done.returncode for done in calls], [0, 0, 0])
        self.assertEqual(sum("Building" in done.stderr for done in calls), 1)

    def test_tree_that_cannot_be_patched_is_left_alone(self):
        def contents():
            return {path: path.is_file() and path.read_bytes() for path in self.tree.rglob("*")}
        before = contents()
        self.assertIn(f"cannot patch a copy of {self.tree}", self.variant("instrumented").stderr)
        self.assertEqual(contents(), before)

    def test_options_are_spelt_as_the_release_wants(self):
        for version, wanted, unwanted in (
                ("7.6.0", "\nEXAMPLES_ENABLE_C:", "SUNDIALS_ENABLE_"),
                ("7.7.0", "\nSUNDIALS_ENABLE_C_EXAMPLES:", "EXAMPLES_ENABLE_")):
            self.tree = miniature(self.folder / version, version)
            self.compiled()
            cache = (self.home / "build" / "CMakeCache.txt").read_text()
            self.assertIn(wanted, cache)
            self.assertNotIn(unwanted, cache)

    def test_bad_settings(self):
        self.assertIn("the kinds are instrumented", self.variant("instrumneted").stderr)
        self.assertIn("ON or OFF, not 'of'", self.variant("release", INSTRUMENTATION="of").stderr)
        self.assertIn("CMAKE_ARGS", self.variant("release", CMAKE_ARGS="-DA='b").stderr)
