"""Each command in docs/ succeeds, and prints the words that its page shows.

`ci/follow-manual --help` lists the marks of the blocks that are left out, and what covers them.
"""

import os
import shlex
import shutil

from support import BUILD, SOURCE, Case

NEEDS_MPI = SOURCE / "docs/parallel.md"  # tests/parallel/test_example.py runs that page
PAGES = sorted(set((SOURCE / "docs").glob("*.md")) - {NEEDS_MPI})


class Commands(Case):
    def install(self):
        """What `make install PREFIX=$HOME/opt` leaves, from this build."""
        prefix = self.folder / "opt"
        shutil.copytree(os.environ["TEST_SUNDIALS"], prefix, symlinks=True)
        self.execute("cmake", "--install", BUILD, "--prefix", prefix)
        return prefix

    def users_model(self):
        """`./model` stands for the reader's own program."""
        model = self.folder / "model"
        program = shlex.quote(str(BUILD / "examples/models/building"))
        model.write_text(f"#!/bin/sh\nexec {program} 100\n")
        model.chmod(0o755)
        return model

    def test_pages(self):
        prefix = self.install()
        (self.folder / "build").symlink_to(BUILD)
        given = [prefix, self.users_model(), self.folder / "build"]
        done = self.execute(SOURCE / "ci/follow-manual", *PAGES,
                            *(f"--given={path}" for path in given), status=None,
                            PATH=f"{prefix / 'bin'}:{os.environ['PATH']}")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
