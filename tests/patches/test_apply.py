"""patches/apply patches a whole tree, or says why not and leaves it as it was."""

import signal
import sys
from pathlib import Path
from unittest import mock

from trees import PATCHES, TreeCase, edit, state
from generator import push


class Refusals(TreeCase):
    def test_no_folder(self):
        self.assertIn("is not a folder", self.apply("missing", status=2).stderr)

    def test_not_a_release(self):
        self.assertLeftAlone(self.folder, "not a SUNDIALS release")
        (self.folder / "CMakeLists.txt").write_text("project(other C)\n")
        self.assertLeftAlone(self.folder, "not a SUNDIALS release")

    def test_too_old(self):
        tree = self.copy(packages=())
        edit(tree / "CMakeLists.txt", 'VERSION_MAJOR "7"', 'VERSION_MAJOR "5"')
        self.assertLeftAlone(tree, "5.1.1", "too old", "6.0")

    def test_crlf(self):
        tree = self.copy(packages=())
        top = tree / "CMakeLists.txt"
        top.write_bytes(top.read_bytes().replace(b"\n", b"\r\n"))
        self.assertLeftAlone(tree, "CRLF")

    def test_already_patched(self):
        tree = self.copy(packages=())
        self.apply(tree)
        self.assertLeftAlone(tree, "already patched")

    def test_conflicting_edit_late_in_the_series(self):
        tree = self.copy()
        edit(tree / "src/kinsol/kinsol.c", "kin_mem->kin_linit(kin_mem)",
             "kin_mem->kin_linit( kin_mem )")
        self.assertLeftAlone(tree, "conflicts with kinsol.patch", "src/kinsol/kinsol.c near line")

    def test_an_error_or_interrupt_while_files_move_is_undone(self):
        self.addCleanup(signal.signal, signal.SIGTERM, signal.getsignal(signal.SIGTERM))
        tree, staging, attic = (self.folder / name for name in ("tree", "staging", "attic"))
        real = Path.rename
        for path in (tree / "a", staging / "a", staging / "b/c", staging / "z", attic / "x"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(str(path))
        before = state(tree)
        for error in (OSError, KeyboardInterrupt):
            def rename(path, target):
                if path.name == "z":
                    raise error
                return real(path, target)

            with mock.patch.object(Path, "rename", rename), self.assertRaises(error):
                push.commit(staging, tree, attic)
            self.assertSameTree(before, state(tree))
            for path in (staging / "a", staging / "b/c"):
                path.write_text("again")


class Successes(TreeCase):
    def test_inside_a_checkout_and_back_with_quilt(self):
        self.execute("git", "init", "-q", ".")
        (self.folder / "patches").mkdir()
        tree = self.copy(packages=["kinsol"], name="third party/it's sundials")
        before = state(tree)
        self.apply("third party/it's sundials", "--strict")
        self.assertIn("SUNTIMED(", (tree / "src/kinsol/kinsol.c").read_text())
        self.quilt(tree, "pop", "-a")
        self.assertRestored(before, tree)
        self.apply(tree)

    def test_a_packagers_quilt_stack_stays_as_it_is(self):
        tree = self.copy(packages=())
        (tree / ".pc").mkdir()
        (tree / ".pc/applied-patches").write_text("theirs.patch\n")
        before = state(tree)
        self.assertIn("QUILT_PC=.pc-suntimer quilt pop -a", self.apply(tree).stdout)
        self.quilt(tree, "pop", "-a", QUILT_PC=".pc-suntimer")
        self.assertRestored(before, tree, ".pc-suntimer")

    def test_local_edits_stay_and_a_new_call_among_them_is_timed(self):
        tree = self.copy()
        edit(tree / "src/cvode/cvode.c", "#include <stdio.h>", "/* ours */\n#include <stdio.h>")
        with open(tree / "src/ida/ida_io.c", "a") as file:
            file.write("int ours(IDAMem IDA_mem) { return IDA_mem->ida_gfun(0, 0, 0, 0, 0); }\n")
        done = self.apply(tree, "--strict")
        self.assertIn("a generated series", done.stdout)
        self.assertIn("SUNTIMED(ROOT_FUNCTION", (tree / "src/ida/ida_io.c").read_text())
        self.assertIn("/* ours */", (tree / "src/cvode/cvode.c").read_text())

    def test_needs_no_program_but_python(self):
        tree = self.copy(packages=["kinsol"])
        self.execute(sys.executable, PATCHES / "apply", tree, PATH=self.folder / "nothing")
        self.assertIn("SUNTIMED(", (tree / "src/kinsol/kinsol.c").read_text())
