"""An unpacked SUNDIALS release, which this module only reads."""

import re
from pathlib import Path
from typing import List, Tuple

REPOSITORY = Path(__file__).resolve().parents[2]


class Refusal(Exception):
    """The work cannot be done. The message says why, in words for the user."""


def read_text(path: Path) -> str:
    """The file's text, with its line ends and any bytes that are not UTF-8 kept."""
    return path.read_bytes().decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Tree:
    """A release from 6.0 on that has no timers yet. Anything else is refused."""

    def __init__(self, root: Path) -> None:
        self.root = root
        if not root.is_dir():
            raise Refusal(f"{root} is not a folder; give the top of an unpacked SUNDIALS release")
        top = self.read("CMakeLists.txt") if self.has("CMakeLists.txt") else ""
        fields = dict(re.findall(r'(?i)set\s*\(\s*PACKAGE_(\w+)\s+"([^"]*)"', top))
        numbers = [fields.get("VERSION_" + part, "") for part in ("MAJOR", "MINOR", "PATCH")]
        if not (root / "src/sundials").is_dir() or not all(map(str.isdigit, numbers)):
            raise Refusal(f"{root} is not a SUNDIALS release: it needs a CMakeLists.txt that "
                          "gives the version, and src/sundials")
        label = fields.get("VERSION_LABEL")
        self.version = ".".join(numbers) + (f"-{label}" if label else "")
        self.release: Tuple[int, int] = (int(numbers[0]), int(numbers[1]))
        if self.release < (6, 0):
            raise Refusal(f"{root} is SUNDIALS {self.version}, which is too old: "
                          "the timers need 6.0 or later")
        if self.has("include/sundials/sundials_timer.h"):
            raise Refusal(f"{root} is already patched: it has include/sundials/sundials_timer.h")
        if "\r\n" in top:
            raise Refusal(f"{root} has CRLF line ends, which the patches do not fit; unpack the "
                          "release's archive, or clone with core.autocrlf=false")

    def has(self, path: str) -> bool:
        return (self.root / path).is_file()

    def read(self, path: str) -> str:
        if not self.has(path):
            raise Refusal(f"{self.root} lacks {path}, which the patches change")
        return read_text(self.root / path)

    def files(self, pattern: str) -> List[str]:
        return sorted(path.relative_to(self.root).as_posix() for path in self.root.glob(pattern))
