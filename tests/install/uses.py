"""What every installation must be able to do, and the repository that they all come from."""

import json
import os
import re
import shutil
import sys
from functools import partial
from pathlib import Path

from kit import ROOT, output, scratch

SCRIPT = """import ctypes, suntimer
with suntimer.timer("mine"):
    ctypes.CDLL("./model.so").solve()"""


def publish(folder):
    """Makes a git repository of the files as they are now, committed or not. Returns its URL."""
    repository = folder / "suntimer.git"
    for name in output("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if os.path.lexists(ROOT / name):
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, repository / name, follow_symlinks=False)
    git = partial(output, "git", "-c", "user.name=test", "-c", "user.email=test@invalid",
                  "-c", "commit.gpgsign=false", cwd=repository)
    git("init", "-b", "main")
    git("add", "-A")
    git("commit", "-m", "All")
    return repository.as_uri()


def install_and_package(checkout, *settings):
    """Returns two prefixes beside the checkout: one that was moved, and the unpacked archive."""
    folder = checkout.parent
    output("make", "PACKAGES=OFF", "install", "package", f"PREFIX={folder}/my prefix", *settings,
           cwd=checkout, CCACHE_BASEDIR=checkout)
    (folder / "my prefix").rename(folder / "moved prefix")
    archive, = (checkout / "dist").iterdir()
    (folder / "un packed").mkdir()
    output("tar", "-xf", archive, "--strip-components=1", "-C", folder / "un packed")
    return folder / "moved prefix", folder / "un packed"


def check_uses(case, prefix, has_sundials):
    """Times and tunes a program, and a Python script, that are linked with the pristine SUNDIALS.
    If the prefix has an instrumented one, they are also made to load that."""
    folder, pristine = scratch(case.addCleanup), Path(os.environ["TEST_PRISTINE"])
    command = partial(output, prefix / "bin" / "suntimer", cwd=folder,
                      PYTHONPATH=prefix / "share" / "suntimer" / "python")
    for options in (["-o", "model"], ["-shared", "-fPIC", "-o", "model.so"]):
        output("cc", ROOT / "tests/run/model.c", f"-I{pristine}/include", f"-L{pristine}/lib",
               f"-Wl,--enable-new-dtags,-rpath,{pristine}/lib", "-lsundials_cvode",
               "-lsundials_core", *options, "-DUNKNOWNS=100", cwd=folder)

    kinds = [("auto", "preloaded", pristine), ("preloaded", "preloaded", pristine)]
    if has_sundials:
        kinds += [("auto", "patched", prefix), ("patched", "patched", prefix)]
    for probes, expected, sundials in kinds:
        for program in (["./model"], [sys.executable, "-B", "-c", SCRIPT]):
            said = command("run", "--probes", probes, "-o", "run.json", "--", *program,
                           LD_LIBRARY_PATH=sundials / "lib")
            run = json.loads((folder / "run.json").read_text())
            case.assertEqual(run["meta"].get("probes", "patched"), expected)
            case.assertEqual(int(said.split()[0]), sum(
                timer["calls"] for name, timer in run["timers"].items() if "FEVAL" in name))
        case.assertEqual(run["timers"]["mine"]["calls"], 1)

    command("tune", "-o", "tuned", "--", "./model")
    solvers = {json.loads(path.read_text())["labels"].get("solver")
               for path in folder.glob("tuned/*/*.json")}
    case.assertTrue(any(re.match("band|klu|sp", name or "") for name in solvers), solvers)
