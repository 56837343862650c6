"""The tests of one release, on Debian's libsundials-dev, which is built with MPI."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

PACKAGES = ["dev", "arkode5", "cvode6", "cvodes6", "ida6", "idas5", "kinsol6", "nvecserial6",
            "sunlinsol3", "sunmatrix4"]


class Debian(unittest.TestCase):
    def test_its_binaries(self):
        """They are only unpacked: to install them would bring in PETSc."""
        release = Path("/etc/os-release")
        if not release.exists() or "VERSION_CODENAME=bookworm" not in release.read_text():
            self.skipTest("these are the package names of Debian 12")
        home = Path(os.environ["TEST_BUILD"], "tests", "preload", "debian")
        if not (home / "unpacked").exists():
            home.mkdir(parents=True, exist_ok=True)
            subprocess.run(["apt-get", "download", *(f"libsundials-{name}" for name in PACKAGES)],
                           cwd=home, check=True)
            for package in home.glob("*.deb"):
                subprocess.run(["dpkg", "-x", package, home], check=True)
            (home / "unpacked").touch()
        libraries = next(home.glob("usr/lib/*/libsundials_cvode.so.6")).parent
        done = subprocess.run([sys.executable, "-B", "-m", "unittest", "test_packages",
                               "test_harmless"],
                              env={**os.environ, "TEST_SUNDIALS": str(home / "usr"),
                                   "LD_LIBRARY_PATH": str(libraries)})
        self.assertEqual(done.returncode, 0)
