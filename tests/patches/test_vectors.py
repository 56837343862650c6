"""The glue reads the right elements of a solver's vectors, and only of those it knows."""

import json
import os

import support

ON_THE_HOST = (0, 2, 3)  # the ids of the serial, OpenMP and Pthreads vectors


class Vectors(support.Case):
    def solve(self, *way, program="TEST_PROGRAM"):
        self.execute(os.environ[program], *way, SUNTIMER_OUTPUT="run.json")
        solver, = json.loads((self.folder / "run.json").read_text())["solvers"]
        self.assertGreater(solver["rejected"]["error_test"]["attempts"], 5)
        return solver, [each["index"] for each in solver.get("limiting_components", [])]

    def test_a_many_vector_is_numbered_through(self):
        solver, blamed = self.solve("many")
        self.assertEqual(blamed[0], 5)
        self.assertEqual(solver["settings"]["unknowns"], {"min": 7, "max": 7})
        self.assertEqual(solver["settings"]["atol"], {"min": 2**-12, "max": 2**-9})

    def test_an_unapplied_preconditioner_is_none(self):
        solver, _ = self.solve("serial")
        self.assertEqual((solver["linear_solver"], solver["preconditioner"]), ("spgmr", "none"))

    def test_a_vector_of_unknown_layout_is_not_read(self):
        solver, blamed = self.solve("custom")
        self.assertEqual(blamed, [])
        self.assertNotIn("atol", solver["settings"])

    def test_an_id_proves_no_layout(self):
        for claimed in range(16):  # every N_Vector_ID
            with self.subTest(claimed):
                solver, blamed = self.solve(claimed, "leftovers", program="TEST_IMPOSTORS")
                self.assertEqual(blamed, [])
                self.assertNotIn("unknowns", solver["settings"])
                solver, blamed = self.solve(claimed, "forwarding", program="TEST_IMPOSTORS")
                self.assertEqual(solver["settings"]["unknowns"], {"min": 7, "max": 7})
                self.assertEqual(blamed[:1], [5] if claimed in ON_THE_HOST else [])

    def test_a_suppressed_component_is_never_blamed(self):
        self.assertEqual(self.solve("algebraic")[1][0], 6)
        _, blamed = self.solve("suppressed")
        self.assertEqual(blamed[0], 5)
        self.assertNotIn(6, blamed)
