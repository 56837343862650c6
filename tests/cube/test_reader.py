"""The tests' reader against a file of CubeW, and what cube_dump prints of it."""

import os
import re
import unittest
from pathlib import Path

from cubex import Cube
from support import SOURCE

DATA = Path(os.environ.get("TEST_CUBEW_DATA") or SOURCE.parent / "shared" / "data")


@unittest.skipUnless((DATA / "cubew-example.cubex").exists(),
                     "no cubew-example.cubex; TEST_CUBEW_DATA names its folder")
class Reader(unittest.TestCase):
    def setUp(self):
        self.cube = Cube(DATA / "cubew-example.cubex")

    def test_values_equal_those_of_cube_dump(self):
        cube = self.cube
        views = {"-z stored": lambda name, path: cube.metrics[name].rows[path],
                 "-x incl -z incl": cube.inclusive, "-x incl -z excl": cube.exclusive}
        dump = (DATA / "cubew-example.txt").read_text()
        for options, view in views.items():
            printed = dump.partition(f"-c all {options} ")[2].partition("$ cube_dump")[0]
            want = [float(word) for line in re.findall(r"\(id=\d\)(.*)", printed)
                    for word in line.split()]
            got = [round(value, 6) for name in cube.metrics for path in cube.cnodes
                   for value in view(name, path)]
            self.assertEqual(len(got), 18)
            self.assertEqual(got, want, options)

    def test_definitions(self):
        cube = self.cube
        self.assertEqual(cube.attributes["statisticfile"], "mystat")
        self.assertEqual(len(cube.mirrors), 2)
        self.assertEqual([child.title for child in cube.top_metrics[0].children],
                         ["User time", "System time"])
        self.assertIn(("main", "<<loop>>bar"), cube.cnodes)
        self.assertEqual(cube.root.parameters,
                         [("Phase", 1), ("Phase", 2), ("Iteration", "Initialization")])
        self.assertEqual(cube.topologies["MPI Topology 3"],
                         ([(3, True), (3, False)], {(0, 0): [0, 1], (1, 1): [1, 0]}))
        self.assertEqual(len(cube.topologies["Third"][0]), 14)
