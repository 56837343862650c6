"""Where a release comes from, and what the user is told when that fails. Local files only."""

import shutil
import sys
import unittest
from unittest import mock

from kit import ROOT, miniature, output, run, scratch

sys.path.insert(0, str(ROOT / "cmake"))
import releases  # noqa: E402

VARIANT = ROOT / "cmake" / "variant"


class Supplied(unittest.TestCase):
    def setUp(self):
        self.folder = scratch(self.addCleanup)
        self.tree = miniature(self.folder / "my sundials", "6.2.0")

    def refusal(self, **variables):
        done = run(VARIANT, "pristine", SUNTIMER_VARIANTS=self.folder / "out", **variables)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertNotIn("Traceback", done.stderr)
        return done.stderr

    def test_archives_with_and_without_a_top_folder(self):
        for kind, root, base in (("gztar", self.folder, self.tree.name), ("xztar", self.tree, "."),
                                 ("zip", self.folder, self.tree.name)):
            with self.subTest(kind):
                archive = shutil.make_archive(str(self.folder / "an archive"), kind, root, base)
                tree = releases.supplied(archive, self.folder / "cache")
                self.assertEqual(releases.version_of(tree), "6.2.0")

    def test_missing(self):
        self.assertIn("gone: no such folder or file",
                      self.refusal(SUNDIALS_SOURCE=self.folder / "gone"))

    def test_no_release(self):
        self.assertIn("no SUNDIALS release", self.refusal(SUNDIALS_SOURCE=self.tree / "src"))

    def test_truncated_archive_leaves_nothing_to_reuse(self):
        archive = self.folder / "cut.tar.gz"
        output("tar", "-czf", archive, "-C", self.tree, ".")
        archive.write_bytes(archive.read_bytes()[:150])
        for _ in range(2):
            self.assertIn("damaged", self.refusal(SUNDIALS_SOURCE=archive))

    def test_version_that_contradicts_the_source(self):
        self.assertIn("holds 6.2.0, but SUNDIALS_VERSION=7.1.1",
                      self.refusal(SUNDIALS_SOURCE=self.tree, SUNDIALS_VERSION="v7.1.1"))

    def test_version_without_a_checksum(self):
        self.assertIn("SUNDIALS_SOURCE=", self.refusal(SUNDIALS_VERSION="7.3.0"))


class Upstream(unittest.TestCase):
    """The route of systems other than Debian, with a file in the place of the web address."""

    def setUp(self):
        self.folder = scratch(self.addCleanup)
        self.archive = self.folder / "7.1.1.tar.gz"
        output("tar", "-czf", self.archive, "-C", miniature(self.folder / "tree"), ".")
        digest = output("cmake", "-E", "sha256sum", self.archive).split()[0]
        patcher = mock.patch.multiple(releases, UPSTREAM=self.folder.as_uri() + "/{0}.tar.gz",
                                      KNOWN={"7.1.1": releases.Release("", "", digest)},
                                      debian_codename=lambda: None)
        patcher.start()
        self.addCleanup(patcher.stop)

    def get(self):
        return releases.version_of(releases.published("7.1.1", self.folder / "cache"))

    def test_downloads_once(self):
        self.assertEqual(self.get(), "7.1.1")
        self.archive.unlink()
        self.assertEqual(self.get(), "7.1.1")

    def test_failed_download(self):
        self.archive.unlink()
        with self.assertRaisesRegex(releases.Failure, "(?s)cannot download.*SUNDIALS_SOURCE="):
            self.get()

    def test_corrupt_download_is_refused_and_not_kept(self):
        sound = self.archive.read_bytes()
        self.archive.write_bytes(sound + b"\0")  # It would still unpack.
        with self.assertRaisesRegex(releases.Failure, "(?s)corrupt.*SHA-256.*Try again"):
            self.get()
        self.archive.write_bytes(sound)
        self.assertEqual(self.get(), "7.1.1")


@unittest.skipUnless(releases.debian_codename(), "needs Debian's apt")
class Debian(unittest.TestCase):
    """A new machine with no package lists, whose apt is set up with the given sources."""

    def refusal(self, sources):
        folder = scratch(self.addCleanup)
        (folder / "sources.list").write_text(sources.format(folder.as_uri()))
        (folder / "apt.conf").write_text(
            f'Dir::Etc::SourceList "{folder}/sources.list"; Dir::Etc::SourceParts "-";\n'
            f'Dir::State::Lists "{folder}"; Dir::Cache "{folder}";\n')
        done = run(VARIANT, "--source", "7.1.1", SUNTIMER_VARIANTS=folder / "out",
                   APT_CONFIG=folder / "apt.conf")
        self.assertEqual(done.returncode, 1)
        self.assertIn("SUNDIALS_SOURCE=", done.stderr)
        return done.stderr

    def test_mirror_without_the_suite(self):
        self.assertRegex(self.refusal("deb {}/mirror stable main\n"), "mirror.* trixie")

    def test_only_foreign_repositories(self):
        self.assertIn("no Debian mirror", self.refusal("deb {}/vendor nodistro main\n"))
