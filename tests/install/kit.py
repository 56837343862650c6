"""What these suites share: a scratch folder with a space in its name, and a clean environment."""

import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What a `make` further up passes down.
INHERITED = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PREFIX", "DESTDIR", "SUNDIALS_SOURCE",
             "SUNDIALS_VERSION", "INSTRUMENTATION", "CMAKE_ARGS", "SUNTIMER_VARIANTS", "PACKAGES",
             "LD_LIBRARY_PATH", "SUNDIALS_SHA256")


def scratch(add_cleanup):
    folder = tempfile.TemporaryDirectory(prefix="suntimer test ")
    add_cleanup(folder.cleanup)
    return Path(folder.name).resolve()


def run(*command, cwd=None, **variables):
    environment = {name: value for name, value in os.environ.items() if name not in INHERITED}
    environment.update({name: str(value) for name, value in variables.items()})
    return subprocess.run([str(word) for word in command], cwd=cwd, env=environment,
                          capture_output=True, text=True)


def output(*command, **options):
    """The standard output of a command that must succeed."""
    done = run(*command, **options)
    if done.returncode:
        raise AssertionError(f"{command} failed:\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}")
    return done.stdout.strip()


def miniature(tree, version="7.1.1"):
    """Writes a project of two files that passes for a release and builds in a moment."""
    (tree / "src" / "sundials").mkdir(parents=True)
    for name in ("one", "two"):
        (tree / "src" / "sundials" / f"{name}.c").write_text(f"int {name}(void) {{ return 0; }}\n")
    numbers = zip(("MAJOR", "MINOR", "PATCH"), version.split("."))
    (tree / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.18)\nproject(miniature C)\n"
        + "".join(f'set(PACKAGE_VERSION_{part} "{number}")\n' for part, number in numbers)
        + "add_library(both src/sundials/one.c src/sundials/two.c)\ninstall(TARGETS both)\n")
    return tree
