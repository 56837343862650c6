"""With the option off, every object of a pristine build is the same in the patched one."""

import os
from pathlib import Path

import support
from trees import PACKAGES


def objects(variable):
    build = Path(os.environ[variable]).resolve().parent / "build"
    return {path.relative_to(build): path for path in (build / "src").rglob("*.o")}


class OptionOff(support.Case):
    def test_objects_are_byte_for_byte_the_same(self):
        pristine, off = objects("TEST_PRISTINE"), objects("TEST_OFF")
        self.assertLessEqual({*PACKAGES, "sunlinsol"}, {name.parts[1] for name in pristine})
        self.assertEqual([name for name, path in pristine.items()
                          if path.read_bytes() != off[name].read_bytes()], [])
        self.assertIn("stubs.c.o", {name.name for name in set(off) - set(pristine)})
