"""Finds the command and the preload library that were installed with this module."""

import shutil
from pathlib import Path
from typing import Iterator

_REMEDY = "install suntimer with pip, or put the bin folder of 'make install' on PATH"
_LIBRARY_FOLDERS = ("libexec/suntimer/native", "lib")  # the second is that of a build folder


def _prefixes() -> Iterator[Path]:
    site = Path(__file__).resolve().parents[1]
    # PREFIX/lib/python3.x/site-packages, or PREFIX/share/suntimer/python; else pip's --target.
    is_in_prefix = site.name in ("site-packages", "dist-packages") or site.match("suntimer/python")
    yield site.parent.parent.parent if is_in_prefix else site
    on_path = shutil.which("suntimer")
    if on_path:
        yield Path(on_path).resolve().parents[1]


def _find(what: str, *places: str) -> Path:
    for prefix in _prefixes():
        for place in places:
            if (prefix / place).is_file():
                return prefix / place
    raise RuntimeError(f"suntimer's {what} is not installed beside this module; {_REMEDY}")


def command() -> Path:
    return _find("command", "bin/suntimer")


def preload_library() -> Path:
    return _find("preload library", *(f"{at}/libsuntimer_preload.so" for at in _LIBRARY_FOLDERS))
