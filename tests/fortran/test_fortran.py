"""SUNDIALS installs the Fortran module, and the example builds against it and tells the truth."""

import os
import re
from pathlib import Path

from programs import ProgramTest, run

HERE = Path(__file__).resolve().parent
SMALLEST = [f"-DBUILD_{part}=OFF" for part in
            ("ARKODE", "CVODES", "IDA", "IDAS", "KINSOL", "STATIC_LIBS")]
NO_EXAMPLES = [f"-DEXAMPLES_{part}=OFF" for part in ("ENABLE_C", "ENABLE_F2003", "INSTALL")]


class Fortran(ProgramTest):
    def succeed(self, *command, **variables):
        process = run(*command, cwd=self.folder, **variables)
        self.assertEqual(process.returncode, 0, process.stdout[-3000:] + process.stderr)
        return process.stdout

    def test_the_installed_module(self):
        prefix = self.folder / "prefix"
        self.succeed("cmake", "-S", os.environ["FORTRAN_SUNDIALS_SOURCE"], "-B", "sundials",
                     "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", f"-DCMAKE_INSTALL_PREFIX={prefix}",
                     "-DCMAKE_INSTALL_LIBDIR=lib", "-DSUNDIALS_USE_INSTRUMENTATION=ON",
                     "-DBUILD_FORTRAN_MODULE_INTERFACE=ON", *SMALLEST, *NO_EXAMPLES)
        self.succeed("cmake", "--build", "sundials", "--target", "install")

        self.succeed("gfortran", "-std=f2008", "-Wall", "-Werror", "-fsyntax-only",
                     HERE.parent.parent / "timer" / "fortran" / "sundials_timer_mod.f90")
        (self.folder / "sundials_timer_mod.mod").unlink()
        home = "core" if (prefix / "lib" / "libsundials_core.so").exists() else "timer"
        self.succeed("gfortran", HERE / "interface.f90", "-o", "interface", f"-I{prefix}/fortran",
                     f"-L{prefix}/lib", "-lsundials_ftimer_mod", f"-lsundials_{home}")
        self.succeed("./interface", LD_LIBRARY_PATH=prefix / "lib")

        self.succeed("cmake", "-S", HERE.parent.parent / "examples" / "fortran", "-B", "example",
                     "-G", "Ninja", f"-DSUNDIALS_ROOT={prefix}")
        self.succeed("cmake", "--build", "example")
        printed = self.succeed("example/cooling", LD_LIBRARY_PATH=prefix / "lib")
        figures = re.match(r".* (\d+) evaluations.\n.* (\d+) calls.*\nIntegrator timings", printed)
        self.assertTrue(figures, printed)

        profile = self.load(self.folder / "cooling.json")
        calls = {name: timer["calls"] for name, timer in profile["timers"].items()}
        self.assertEqual(calls["FEVAL"], int(figures[1]))
        self.assertEqual(calls["heat flux"], int(figures[2]))
        self.assertEqual(calls["heat flux"], calls["FEVAL"] + calls["FEVAL_JACOBIAN_GENERATION"])
        self.assertEqual(profile["labels"], {"model": "two bodies"})
        self.assertTrue(0 < profile["values"]["error"] < 1e-3, profile["values"])
        components = profile["solvers"][0]["limiting_components"]
        self.assertTrue(components)
        for component in components:
            self.assertEqual(component["name"], ("hot body", "cold body")[component["index"]])
