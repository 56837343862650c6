"""Copies of real releases for the tests to patch, and the generator on the import path."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import support

PATCHES = support.SOURCE / "patches"
PACKAGES = ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol")
sys.path.insert(0, str(PATCHES))


@functools.lru_cache(maxsize=None)
def pristine(version):
    done = subprocess.run([support.SOURCE / "cmake/variant", "--source", version], check=True,
                          stdout=subprocess.PIPE, text=True)
    return Path(done.stdout.strip())


def state(root, ignored=()):
    """Every file, link and folder of a tree, with its mode and content."""
    return {path.relative_to(root).as_posix():
            (path.lstat().st_mode, path.read_bytes() if path.is_file() else None)
            for path in root.rglob("*") if path.relative_to(root).parts[0] not in ignored}


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{path} has no {old}"
    path.write_text(text.replace(old, new, 1))


class TreeCase(support.Case):
    def copy(self, version="7.1.1", packages=PACKAGES, name="sundials tree"):
        """The parts of a release that the patches change and that a build of its C code needs."""
        source, tree = pristine(version), self.folder / name
        unwanted = shutil.ignore_patterns("fmod*", *(set(PACKAGES) - set(packages)))
        for folder in ("src", "include", "cmake", "examples/cvode/serial"):
            shutil.copytree(source / folder, tree / folder, ignore=unwanted)
        for file in ("CMakeLists.txt", "LICENSE", "NOTICE"):
            shutil.copy2(source / file, tree)
        return tree

    def apply(self, *arguments, status=0, **variables):
        return self.execute(PATCHES / "apply", *arguments, status=status, **variables)

    def quilt(self, tree, *arguments, **variables):
        kept = {key: text for key, text in os.environ.items() if not key.startswith("QUILT_")}
        done = subprocess.run(["quilt", "--quiltrc", "-", *arguments], cwd=tree, text=True,
                              env={**kept, **{key: str(text) for key, text in variables.items()}},
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def assertSameTree(self, before, after):
        self.assertEqual([path for path in sorted({*before, *after})
                          if before.get(path) != after.get(path)], [])

    def assertRestored(self, before, tree, quilts=".pc"):
        """quilt leaves its state and the module's empty folders behind, and nothing else."""
        self.assertSameTree(before, {path: entry for path, entry in state(tree, [quilts]).items()
                                     if entry[1] is not None or not path.startswith("src/timer")})

    def assertLeftAlone(self, tree, *words, options=()):
        """patches/apply refuses with a message that holds the words, and changes nothing."""
        before = state(tree)
        message = self.apply(tree, *options, status=2).stderr
        for word in words:
            self.assertIn(word, message)
        self.assertNotIn("Traceback", message)
        self.assertSameTree(before, state(tree))
