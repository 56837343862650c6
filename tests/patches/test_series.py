"""The stored series of TEST_RELEASE is fresh and whole, and gives one tree by every route."""

import os
import re
import shutil
import tarfile

import support
from trees import PACKAGES, PATCHES, TreeCase, edit, pristine, state

RELEASE = os.environ["TEST_RELEASE"]


class Series(TreeCase):
    def test_quilt_apply_and_dist_agree_and_quilt_restores_the_tree(self):
        tree = self.copy(RELEASE)
        before = state(tree)
        log = self.quilt(tree, "push", "-a", "--fuzz=0", QUILT_PATCHES=PATCHES / RELEASE)
        self.assertNotRegex(log, "offset|fuzz")
        patched = state(tree, [".pc"])
        self.assertNoLineMoved(before, patched)
        self.quilt(tree, "pop", "-a", QUILT_PATCHES=PATCHES / RELEASE)
        self.assertRestored(before, tree)

        # --strict also runs the audit, and compares the stored series with a fresh one.
        tree = self.copy(RELEASE, name="by apply")
        done = self.apply(tree, "--strict")
        self.assertIn("the stored series", done.stdout)
        self.assertEqual(done.stderr, "")
        self.assertSameTree(patched, state(tree, [".pc"]))

        self.execute(PATCHES / "dist", "out put")
        name = self.folder / "out put" / f"suntimer-sundials-{RELEASE}"
        tree = self.copy(RELEASE, name="by diff")
        self.execute("patch", "-d", tree, "-p0", "-i", f"{name}.diff")
        self.assertSameTree(patched, state(tree))

        with tarfile.open(f"{name}.tar.gz") as archive:
            self.assertTrue(all(member.isfile() for member in archive))
            packed = {os.path.basename(member.name): archive.extractfile(member).read()
                      for member in archive}
        self.assertIn(b"BSD", packed.pop("LICENSE"))
        self.assertEqual(packed, {path.name: path.read_bytes()
                                  for path in (PATCHES / RELEASE).iterdir()})

    def assertNoLineMoved(self, before, after):
        """Each line of a library's C file is where it was, with at most something added to it."""
        changed = [path for path in before if re.fullmatch(r"src/.*\.c", path)
                   and before[path] != after[path]]
        self.assertEqual({path.split("/")[1] for path in changed}, {*PACKAGES, "sunlinsol"})
        for path in changed:
            old, new = before[path][1].splitlines(), after[path][1].splitlines()
            self.assertGreaterEqual(len(new), len(old), path)
            for line, result in zip(old, new):
                rest = iter(result)
                self.assertTrue(line == result or all(byte in rest for byte in line), result)

    def test_order_and_headers(self):
        names = re.findall(r"(?m)^(\S+)\.patch$", (PATCHES / RELEASE / "series").read_text())
        subjects = ("system profile cube report mpi fortran evidence notes recorder snapshots "
                    "process interface tables glue findings").split()
        self.assertEqual(names, [*(f"timer-{subject}" for subject in subjects), "build-option",
                                 *PACKAGES, "klu", "examples"])
        for name in names:
            path = PATCHES / RELEASE / f"{name}.patch"
            self.assertEqual(path.is_symlink(), name.startswith("timer-"))
            self.assertRegex(path.read_text(), r"\ADescription: .+\n( .+\n)+Author: ")
            added = re.findall(r"--- /dev/null\n\+\+\+ b/(.*)\n@@.*\n(.*)", path.read_text())
            self.assertTrue(added or not name.startswith("timer-"), name)
            for file, first in added:
                self.assertIn("SPDX-License-Identifier: BSD-3-Clause", first, file)
                self.assertNotIn("python", file)

    def test_check_passes_now_and_finds_what_goes_stale(self):
        for folder in ("patches", "timer", "integrators"):
            shutil.copytree(support.SOURCE / folder, self.folder / folder, symlinks=True)
        generate, tree = self.folder / "patches/generate", pristine(RELEASE)
        edit(self.folder / "timer/probe.h", "#endif", "#endif /* edited */")
        edit(self.folder / "integrators/rules/kinsol.rules", "backtracks", "retreats")
        before = state(self.folder / "patches", ["generator"])

        stale = self.execute(generate, "--check", tree, status=1).stdout
        self.assertEqual(re.findall(r"patches/(\S+) is stale", stale),
                         ["common/timer-interface.patch", f"{RELEASE}/kinsol.patch"])
        self.assertSameTree(before, state(self.folder / "patches", ["generator"]))
        self.assertIn("stale", self.execute(generate.with_name("dist"), "out", status=2).stderr)

        self.execute(generate, tree)
        self.execute(generate, "--check", "--common")
        self.assertIn("X(retreats,", (generate.parent / RELEASE / "kinsol.patch").read_text())
