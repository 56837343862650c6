"""Keeps the stored series in step with the code and the rules."""

import os
from pathlib import Path
from typing import Dict, List, Union

from . import module, series
from .series import STORE
from .tree import Refusal, Tree, encode

# What a path should hold: text, or a symbolic link to a Path, or nothing.
Wanted = Dict[Path, Union[str, Path, None]]


def wanted(trees: List[Tree]) -> Wanted:
    """The common patches, and the folder of each of these releases."""
    files: Wanted = {path: None for path in STORE.glob("common/*.patch")}
    files.update({STORE / "common" / name: text for name, text in series.common().patches.items()})
    for tree in trees:
        generated = series.generate(tree)
        if generated.notes:
            raise Refusal("\n".join([f"the rules must cover all of {tree.version}, a stored "
                                     "release:", *generated.notes]))
        folder = STORE / tree.version
        files.update({path: None for path in folder.glob("*.patch")})
        files[folder / "series"] = series.index(tree.version, generated.patches)
        for name, text in generated.patches.items():
            files[folder / name] = Path("../common", name) if name in module.NAMES else text
    return files


def _holds(path: Path, content: Union[str, Path, None]) -> bool:
    if isinstance(content, Path):
        return path.is_symlink() and Path(os.readlink(path)) == content
    return content is not None and path.is_file() and path.read_bytes() == encode(content)


def stale(files: Wanted) -> Wanted:
    return {path: content for path, content in files.items() if not _holds(path, content)}


def write(files: Wanted) -> None:
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif content is not None:
            path.write_bytes(encode(content))
