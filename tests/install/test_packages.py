"""cmake/packages on made-up machines, whose only commands are the shell scripts given."""

import unittest

from kit import ROOT, run, scratch

APT = {"apt-get": 'echo "apt-get $*" >> "$LOG"', "env": 'exec /usr/bin/env "$@"'}
SUDO = {"sudo": 'echo sudo >> "$LOG"; "$@"'}
TOOLS = dict.fromkeys(("python3", "cmake"), "")


class Packages(unittest.TestCase):
    def install(self, user, commands, **variables):
        """Asks for the group `patch`; returns the result and the calls of sudo and apt."""
        folder = scratch(self.addCleanup)
        for name, body in {"id": f"echo {user}", **TOOLS, **commands}.items():
            (folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / name).chmod(0o755)
        (folder / "log").touch()
        done = run(ROOT / "cmake" / "packages", "patch", PATH=folder, LOG=folder / "log",
                   **variables)
        return done, (folder / "log").read_text()

    def test_root_installs_only_what_is_missing(self):
        done, calls = self.install(0, {**APT, **SUDO})
        self.assertEqual(done.returncode, 0)
        self.assertRegex(calls, r"\Aapt-get .*update\napt-get .*recommends patch\n\Z")

    def test_others_go_through_sudo(self):
        self.assertRegex(self.install(1000, {**APT, **SUDO})[1], r"sudo\napt-get .* patch\n\Z")

    def test_silent_with_nothing_missing(self):
        done, calls = self.install(0, {**APT, "patch": ""})
        self.assertEqual((done.returncode, done.stderr, calls), (0, "", ""))

    def test_lists_what_it_cannot_install(self):
        for done, calls in (self.install(1000, APT), self.install(1000, SUDO),
                            self.install(0, APT, PACKAGES="off")):
            self.assertEqual((done.returncode, calls), (0, ""))
            self.assertRegex(done.stderr, "needs these Debian packages.*: patch\n")

    def test_failed_installation(self):
        done, _ = self.install(0, {**APT, "apt-get": "exit 100"})
        self.assertEqual(done.returncode, 1)
        self.assertIn("could not install: patch", done.stderr)
