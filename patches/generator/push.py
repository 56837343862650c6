"""Applies a series as `quilt push -a` would, but wholly or not at all.

`patch` works on copies in a staging folder. Only when all has gone well do they enter the tree.
"""

import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Dict

from . import diff, series
from .tree import Refusal, Tree, encode

_SERIES = "suntimer-series"


def state_folder(tree: Tree) -> str:
    """quilt's state folder: its usual one, unless another series, a packager's say, is using it."""
    busy = tree.has(".pc/applied-patches") and tree.read(".pc/applied-patches").strip()
    return ".pc-suntimer" if busy else ".pc"


def stage(tree: Tree, patches: Dict[str, str], staging: Path) -> None:
    """Fills `staging` with the patched files and quilt's state, or refuses."""
    state = state_folder(tree)
    for path in {path for text in patches.values() for path in diff.paths(text)}:
        if tree.has(path):
            (staging / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(tree.root / path, staging / path)
            os.chmod(staging / path, os.stat(staging / path).st_mode | 0o200)

    for name, text in patches.items():
        done = subprocess.run(
            ["patch", "-p1", "--fuzz=0", "--force", "--backup", f"--prefix={state}/{name}/"],
            input=encode(text), cwd=staging, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            output = done.stdout.decode(errors="replace")
            files = [path for path in diff.paths(text) if (staging / f"{path}.rej").exists()]
            lines = re.findall(r"FAILED at (\d+)", output)
            if not files:
                raise Refusal(f"patch failed on {name}: {output.strip()}")
            raise Refusal(f"{tree.root} has an edit that conflicts with {name}, in "
                          f"{', '.join(files)}" + (f" near line {lines[0]}" if lines else "")
                          + "; undo it, or use --generate to fit a series to this tree")

    notes = {".version": "2\n", ".quilt_patches": f"{state}/{_SERIES}\n",
             ".quilt_series": "series\n",
             "applied-patches": "".join(f"{name}\n" for name in patches),
             f"{_SERIES}/series": series.index(tree.version, patches),
             **{f"{_SERIES}/{name}": text for name, text in patches.items()}}
    (staging / state / _SERIES).mkdir()
    for name, text in notes.items():
        (staging / state / name).write_bytes(encode(text))


def commit(staging: Path, root: Path, attic: Path) -> None:
    """Moves the staged files into the tree, and undoes that after an error or an interrupt.

    `attic` takes the files that are replaced. All three folders are on one file system.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as undo:
        for number, path in enumerate(sorted(staging.rglob("*"))):
            target = root / path.relative_to(staging)
            if path.is_dir():
                if not target.is_dir():
                    target.mkdir()
                    undo.callback(target.rmdir)
                continue
            if os.path.lexists(target):
                target.rename(attic / str(number))
                undo.callback((attic / str(number)).rename, target)
            path.rename(target)
            undo.callback(target.unlink)
        undo.pop_all()
