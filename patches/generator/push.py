"""Leaves a tree as `quilt push -a` would, but wholly or not at all, and without running `patch`.

The new files are written to a staging folder. Only when all has gone well do they enter the tree.
"""

import os
import shutil
import signal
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


def refuse_conflicts(tree: Tree, patches: Dict[str, str]) -> None:
    for name, text in patches.items():
        for path, line, expected in diff.hunks(text):
            if expected not in tree.read(path):
                raise Refusal(f"{tree.root} has an edit that conflicts with {name}, in {path} near "
                              f"line {line}; undo it, or use --generate to fit a series to this "
                              "tree")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(text))


def stage(tree: Tree, fitted: series.Series, staging: Path) -> None:
    """Fills `staging` with the patched files and quilt's state."""
    state = state_folder(tree)
    for name, text in fitted.patches.items():
        for path in diff.paths(text):
            backup = staging / state / name / path
            _write(backup, "")  # which tells quilt that the file is new
            _write(staging / path, fitted.results[path])
            if tree.has(path):
                shutil.copy2(tree.root / path, backup)
                (staging / path).chmod(backup.stat().st_mode | 0o200)

    notes = {".version": "2\n", ".quilt_patches": f"{state}/{_SERIES}\n",
             ".quilt_series": "series\n",
             "applied-patches": "".join(f"{name}\n" for name in fitted.patches),
             f"{_SERIES}/series": series.index(tree.version, fitted.patches),
             **{f"{_SERIES}/{name}": text for name, text in fitted.patches.items()}}
    for name, text in notes.items():
        _write(staging / state / name, text)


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
