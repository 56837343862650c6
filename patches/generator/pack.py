"""Packs a stored series for packagers: one diff, and an archive of real files."""

import gzip
import io
import tarfile
from pathlib import Path
from typing import Dict, List

from . import diff, series
from .tree import encode


def _archive(folder: str, files: Dict[str, str]) -> bytes:
    """A .tar.gz without dates or owners, so that the same series gives the same bytes."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"{folder}/{name}")
            member.size = len(encode(text))
            archive.addfile(member, io.BytesIO(encode(text)))
    return gzip.compress(packed.getvalue(), mtime=0)


def write(version: str, patches: Dict[str, str], licence: str, folder: Path) -> List[Path]:
    """Writes the two files for a release and returns their paths."""
    name = f"suntimer-sundials-{version}"
    single, archive = folder / f"{name}.diff", folder / f"{name}.tar.gz"
    single.write_bytes(encode(
        f"Timers for SUNDIALS {version}, after Andreas Nicolai's 2015 patch. BSD-3-Clause.\n"
        f"At the top of the release, run: patch -p0 -i {single.name}\n"
        "Then configure with -DSUNDIALS_USE_INSTRUMENTATION=ON.\n\n"
        + "".join(map(diff.without_prefixes, patches.values()))))
    archive.write_bytes(
        _archive(name, {"series": series.index(version, patches), **patches, "LICENSE": licence}))
    return [single, archive]
