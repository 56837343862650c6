"""Where a release comes from, and what the user is told when that fails. All is local."""

import http.server
import os
import shutil
import sys
import threading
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

    def test_versions_that_cannot_be_downloaded(self):
        for version, advice in (("7.99.0", "SUNDIALS_SHA256="), ("5.8.0", "too old"),
                                ("7.6", "three numbers"), ("../7.6.0", "three numbers")):
            self.assertIn(advice, self.refusal(SUNDIALS_VERSION=version))
        self.assertIn("64 hexadecimal",
                      self.refusal(SUNDIALS_VERSION="7.99.0", SUNDIALS_SHA256="abc"))

    def test_archive_that_contradicts_the_sum(self):
        archive = shutil.make_archive(str(self.folder / "an archive"), "gztar", self.tree)
        self.assertIn("its SHA-256 is",
                      self.refusal(SUNDIALS_SOURCE=archive, SUNDIALS_SHA256="0" * 64))


class Places(unittest.TestCase):
    def place(self, version, system):
        with mock.patch.object(releases, "debian_codename", lambda: system), \
                mock.patch.dict(os.environ, SUNDIALS_SHA256=""):
            return releases.archive_of(version).place

    def test_debian_comes_first_where_it_has_the_release(self):
        self.assertEqual(self.place("7.1.1", "bookworm"), "trixie")
        self.assertEqual(self.place("7.1.1", None), "release")
        self.assertEqual(self.place("7.6.0", "bookworm"), "release")

    def test_every_release_has_a_sum_for_upstream(self):
        last_patch = {6: (0, 1, 0, 0, 1, 1, 2, 0), 7: (0, 1, 1, 0, 0, 0, 0, 0, 0, 0)}
        for major, series in last_patch.items():
            for minor, last in enumerate(series):
                for patch in range(last + 1):
                    self.assertIn(self.place(f"{major}.{minor}.{patch}", None), releases.UPSTREAM)
        sums = [archive.sha256 for archive in releases.KNOWN]
        self.assertEqual({len(bytes.fromhex(each)) for each in sums}, {32})
        self.assertEqual(len(set(sums)), len(sums))


class Handler(http.server.BaseHTTPRequestHandler):
    """Redirects as upstream's host does, and then serves the test's `body`."""

    def do_GET(self):
        server = self.server
        server.requests += 1
        if self.path != "/asset":
            self.send_response(302)
            self.send_header("Location", server.target or self.path)
            self.end_headers()
        elif server.body is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", len(server.body) + server.withheld)
            self.end_headers()
            self.wfile.write(server.body)

    def log_message(self, *arguments):
        pass


class Upstream(unittest.TestCase):
    """Upstream's archive, from a server on this machine."""

    def setUp(self):
        self.folder = scratch(self.addCleanup)
        self.cache = self.folder / "cache"
        archive = self.folder / "sundials.tar.gz"
        output("tar", "-czf", archive, "-C", miniature(self.folder / "tree", "7.6.0"), ".")
        self.sound = archive.read_bytes()
        self.digest = output("cmake", "-E", "sha256sum", archive).split()[0]

        self.server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        self.server.requests = 0
        self.serve(self.sound)
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)

        address = f"http://127.0.0.1:{self.server.server_port}/v{{0}}.tar.gz"
        for patcher in (mock.patch.multiple(releases, UPSTREAM={"release": address},
                                            KNOWN=[releases.Archive("7.6.0", "release",
                                                                    self.digest)]),
                        mock.patch.dict(os.environ, no_proxy="127.0.0.1", SUNDIALS_SHA256="")):
            patcher.start()
            self.addCleanup(patcher.stop)

    def serve(self, body, withheld=0, target="/asset"):
        self.server.body, self.server.withheld, self.server.target = body, withheld, target

    def get(self, version="7.6.0"):
        return releases.version_of(releases.published(version, self.cache))

    def assertFailsCleanly(self, cause, version="7.6.0"):
        with self.assertRaisesRegex(releases.Failure, f"(?s){cause}"):
            self.get(version)
        self.assertEqual([path for path in self.cache.iterdir() if path.suffix != ".lock"], [])

    def test_follows_a_redirect_and_downloads_once(self):
        self.assertEqual([self.get(), self.get()], ["7.6.0", "7.6.0"])
        self.assertEqual(self.server.requests, 2)

    def test_each_failure_is_named_and_leaves_nothing(self):
        for cause, way in (("404", {"body": None}),
                           ("cut off after 100 bytes", {"body": self.sound[:100], "withheld": 50}),
                           ("corrupt.*SHA-256", {"body": self.sound + b"\0"}),  # It would unpack.
                           ("redirect", {"body": self.sound, "target": None})):
            with self.subTest(cause):
                self.serve(**way)
                self.assertFailsCleanly(f"cannot download.*{cause}.*SUNDIALS_SOURCE=")
        self.serve(self.sound)
        self.assertEqual(self.get(), "7.6.0")

    def test_an_unknown_release_takes_the_users_sum(self):
        releases.KNOWN.clear()
        os.environ["SUNDIALS_SHA256"] = f" {self.digest.upper()}\n"
        self.assertFailsCleanly("7.7.0 holds 7.6.0", "7.7.0")
        self.assertEqual(self.get(), "7.6.0")
        os.environ["SUNDIALS_SHA256"] = "0" * 64
        with self.assertRaisesRegex(releases.Failure, "corrupt"):
            self.get()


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
