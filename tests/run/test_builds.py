"""`suntimer run` across real builds that differ, and on Debian's own binaries."""

import os
import subprocess
import unittest
from pathlib import Path

from runs import Case, step_to_load, variant

PACKAGES = ["libsundials-dev", "libsundials-cvode6", "libsundials-nvecserial6",
            "libsundials-sunlinsol3", "libsundials-sunmatrix4"]
LEFT_OUT = ["BUILD_ARKODE", "BUILD_CVODES", "BUILD_IDA", "BUILD_IDAS", "BUILD_KINSOL",
            "BUILD_STATIC_LIBS", "EXAMPLES_ENABLE_C", "EXAMPLES_INSTALL"]


class Precision(Case):
    def plain_build(self, precision):
        """Builds CVODE without the patches, in another precision and with 32-bit indices."""
        prefix = self.folder / precision
        self.execute("cmake", "-S", variant("pristine").parent / "source", "-B", "build", "-GNinja",
                     f"-DSUNDIALS_PRECISION={precision}", "-DSUNDIALS_INDEX_SIZE=32",
                     f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_INSTALL_LIBDIR=lib",
                     "-DCMAKE_INSTALL_RPATH=$ORIGIN", *(f"-D{part}=OFF" for part in LEFT_OUT))
        self.execute("ninja", "-C", "build", "install")
        return prefix

    def test_single(self):
        model = self.build(self.plain_build("single"))
        settings = "-DSUNDIALS_PRECISION=single -DSUNDIALS_INDEX_SIZE=32 -DENABLE_MPI=OFF"
        self.assertNothing([model], f"single precision.*make install.*{settings}")
        self.assertNeedsPatches([model], settings)
        step = step_to_load(self.run_(model).stderr, variant("single"))
        self.assertTimed(model, **step)
        self.assertTimed(self.build(variant("single")))

    def test_extended_beside_a_program_that_is_timed(self):
        model = self.build(self.plain_build("extended"))
        self.assertNothing([model], "extended precision.*-DSUNDIALS_PRECISION=extended")
        self.build(self.sundials, output="double")
        done = self.run_(self.script("./model > /dev/null; ./double"))
        self.assertCounted(done.stdout)
        self.assertRegex(done.stderr, "a library is not timed: .*-DSUNDIALS_PRECISION=extended")


class Mpi(Case):
    def test_a_core_with_mpi_is_told_from_one_without(self):
        model, core = self.build(variant("pristine")), variant("mpi") / "lib/libsundials_core.so"
        self.assertNeedsPatches([model], "-DENABLE_MPI=OFF")
        self.assertNeedsPatches([self.script(f'LD_PRELOAD="$LD_PRELOAD {core}" {model}')],
                                "-DENABLE_MPI=ON")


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

    def test_its_own_libraries_are_timed(self):
        plugin = self.plugin(self.usr, lib=self.lib)
        for command in ([self.build(self.usr, lib=self.lib)], plugin):
            self.assertTimed(*command, probes="preloaded")
            self.assertEqual(self.load("run.json")["meta"]["sundials_version"], "6.4.1")
        # This name is also that of a library beside the command.
        self.assertTimed(plugin[0], "libsundials_cvode.so", "./model.so", probes="preloaded",
                         LD_LIBRARY_PATH=self.usr / self.lib)

    def test_the_step_to_patched_probes(self):
        """Debian's build has MPI, but in release 6 none of that is in a solver's library."""
        for command in ([self.build(self.usr, lib=self.lib)], self.plugin(self.usr, lib=self.lib)):
            refusal = self.assertNeedsPatches(command, "SUNDIALS_VERSION=6.4.1")
            self.assertTimed(*command, options=["--probes", "patched"],
                             **step_to_load(refusal, variant("instrumented-6.4.1")))
            self.assertEqual(self.load("run.json")["meta"]["sundials_version"], "6.4.1")
