"""Release 6.4.1 builds after every patch, and its programs link in all the usual ways."""

import json
import os
import shutil
from pathlib import Path

from trees import PACKAGES, PATCHES, TreeCase

HERE = Path(__file__).resolve().parent


class Build(TreeCase):
    def assertSolves(self, program, **variables):
        """The program runs, and reports both of its solvers in one run file."""
        self.execute(program, SUNTIMER_OUTPUT="run.json", **variables)
        run = json.loads((self.folder / "run.json").read_text())
        (self.folder / "run.json").unlink()
        self.assertEqual({solver["package"] for solver in run["solvers"]}, {"CVODE", "KINSOL"})

    def test_each_patch_and_each_way_to_link(self):
        packages = ("cvode", "kinsol")
        tree, prefix = self.copy("6.4.1", name="source"), self.folder / "first"
        self.execute("cmake", "-G", "Ninja", "-S", tree, "-B", "build", "-DCMAKE_BUILD_TYPE=None",
                     "-DSUNDIALS_USE_INSTRUMENTATION=ON", "-DEXAMPLES_ENABLE_C=OFF",
                     "-DEXAMPLES_INSTALL=OFF", "-DBUILD_BENCHMARKS=OFF", "-DCMAKE_C_EXTENSIONS=OFF",
                     f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_INSTALL_LIBDIR=lib",
                     *(f"-DBUILD_{name.upper()}=OFF" for name in set(PACKAGES) - set(packages)))
        for _ in (PATCHES / "6.4.1").glob("*.patch"):
            self.quilt(tree, "push", QUILT_PATCHES=PATCHES / "6.4.1")
            self.execute("cmake", "--build", "build", "--parallel", 2)
        self.execute("cmake", "--install", "build")
        prefix = shutil.move(prefix, self.folder / "moved")

        # An entry point calls itself, and never another library's function of its name.
        relocations = self.execute("readelf", "-rW", f"{prefix}/lib/libsundials_kinsol.so").stdout
        self.assertIn(" KINProcessError ", relocations)
        self.assertNotIn(" KINSol ", relocations)

        # A link line from before the timers, which names no sundials_timer.
        compile_ = [os.environ["CC"], HERE / "user/two_solvers.c", f"-I{prefix}/include"]
        self.execute(*compile_, f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lsundials_cvode",
                     "-lsundials_kinsol", "-o", "shared")
        self.assertSolves("./shared")
        self.execute(*compile_, *(f"{prefix}/lib/libsundials_{name}.a" for name in packages),
                     "-lm", "-pthread", "-o", "static")
        self.assertSolves("./static")

        self.execute("cmake", "-G", "Ninja", "-S", HERE / "user", "-B", "user",
                     f"-DSUNDIALS_ROOT={prefix}")
        self.execute("cmake", "--build", "user")
        for kind in ("shared", "static"):
            self.assertSolves(f"user/{kind}")
            self.assertIn("FEVAL", self.execute(f"user/{kind}").stdout)
