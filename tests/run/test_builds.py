"""`suntimer run` across real builds that differ, and on Debian's own binaries."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from runs import Case, variant

PACKAGES = ["libsundials-dev", "libsundials-cvode6", "libsundials-nvecserial6",
            "libsundials-sunlinsol3", "libsundials-sunmatrix4"]


class Builds(Case):
    def test_single_precision(self):
        self.install(variant("instrumented"))
        self.assertTimed(self.build(variant("single")))  # it has probes of its own

        # Without its header, the libraries themselves must tell.
        shutil.copytree(variant("single") / "lib", self.folder / "bare", symlinks=True)
        self.assertMismatch(["./model"], "single precision, not double; index size 32, not 64",
                            "-DSUNDIALS_PRECISION=single -DSUNDIALS_INDEX_SIZE=32",
                            LD_LIBRARY_PATH=self.folder / "bare")


class Debian(Case):
    @classmethod
    def setUpClass(cls):
        """Unpacks the few packages that are needed: to install them would bring in PETSc."""
        release = Path("/etc/os-release")
        if not release.exists() or "VERSION_CODENAME=bookworm" not in release.read_text():
            raise unittest.SkipTest("Debian 12 has the binaries of 6.4.1")
        home = Path(os.environ["TEST_DEBIAN"])
        if not (home / "unpacked").exists():
            home.mkdir(exist_ok=True)
            subprocess.run(["apt-get", "download", *PACKAGES], cwd=home, check=True)
            for package in home.glob("*.deb"):
                subprocess.run(["dpkg", "-x", package, home], check=True)
            (home / "unpacked").touch()
        cls.usr = home / "usr"
        cls.lib = next(cls.usr.glob("lib/*/libsundials_cvode.so.6")).parent.relative_to(cls.usr)

    def test_matching_build(self):
        self.install(variant("mpi-6.4.1"))
        for command in ([self.build(self.usr, lib=self.lib)], self.plugin(self.usr, lib=self.lib)):
            self.assertTimed(*command)
            self.assertEqual(self.load("run.json")["meta"]["sundials_version"], "6.4.1")

    def test_build_without_mpi(self):
        self.install(variant("instrumented-6.4.1"))
        self.assertTimed(self.build(self.usr, lib=self.lib), probes="preloaded")
        self.assertMismatch(["./model"], "MPI on, not off", "SUNDIALS_VERSION=6.4.1",
                            "-DENABLE_MPI=ON")

    def test_another_release(self):
        self.install(variant("instrumented"))
        self.assertTimed(self.build(self.usr, lib=self.lib), probes="preloaded")
        self.assertMismatch(["./model"], "release 6.4.1", "SUNDIALS_VERSION=6.4.1")
        # This name is also that of one of ours.
        self.assertTimed(self.plugin(self.usr, lib=self.lib)[0], "libsundials_cvode.so",
                         "./model.so", probes="preloaded", LD_LIBRARY_PATH=self.usr / self.lib)
