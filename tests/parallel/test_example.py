"""The MPI example, built as a user would build it on a SUNDIALS with MPI."""

import os
from pathlib import Path

from cubex import Cube
from launch import LOCAL, Launched
from support import COMMAND, SOURCE


class Example(Launched):
    def build(self):
        self.execute("cmake", "-S", SOURCE / "examples" / "mpi", "-B", "build",
                     "-DSUNDIALS_ROOT=" + os.environ["TEST_PREFIX"],
                     "-DCMAKE_C_FLAGS=-O1 -Wall -Wextra -Wpedantic -Wshadow -Werror")
        self.execute("cmake", "--build", "build")

    def test_the_manuals_page(self):
        self.build()
        model = self.folder / "model"
        model.write_text(f'#!/bin/sh\nexec "{self.folder}/build/reaction_mpi" model.json none\n')
        model.chmod(0o755)
        self.execute(SOURCE / "ci/follow-manual", SOURCE / "docs/parallel.md", f"--given={model}",
                     **LOCAL, OMPI_MCA_rmaps_base_oversubscribe=1, MPIEXEC_TIMEOUT=200,
                     PATH=f"{Path(COMMAND).parent}:{os.environ['PATH']}")

    def test_bbd_on_four_ranks(self):
        self.build()
        self.mpirun(4, "build/reaction_mpi", "bbd.cubex")
        cube = Cube(self.folder / "bbd.cubex")
        self.assertLess(float(cube.attributes["value.error"]), 1e-4)
        configuration = dict(cube.cnodes["run", "CVode", "[configuration]"].parameters)
        self.assertEqual(configuration["preconditioner"], "bbd")
        self.assertEqual(configuration["unknowns"], 1024)
        self.assertEqual(cube.topologies["MPI Cartesian communicator"][0], [(2, True), (2, True)])

        def visits(*names):
            rows = [cube.exclusive("visits", path) for path in cube.cnodes if path[-1] in names]
            return [sum(column) for column in zip(*rows)]

        for timer, counter in (("FEVAL", "rhs_evals"), ("PRE_SOLVE", "preconditioner_solves"),
                               ("FEVAL_PRE_SETUP", "preconditioner_rhs_evals")):
            self.assertEqual(visits(timer), cube.inclusive(counter, ("run",)))
            self.assertGreater(min(visits(timer)), 0)
        self.assertEqual(visits("halo exchange"), visits("FEVAL", "FEVAL_LS_SOLVE"))
