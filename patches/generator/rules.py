"""Reads the rule tables in integrators/rules/, whose format the README.md there describes."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Dict, List, Tuple

from .tree import REPOSITORY, Refusal, read_text

TABLES = REPOSITORY / "integrators/rules"

# The least and the most columns that follow each kind.
_COLUMNS = {
    "solver": (2, 2), "headers": (1, 1), "entry": (2, 3), "time": (3, 4), "make": (3, 3),
    "skip": (3, 3), "hook": (4, 4), "before": (4, 4), "after": (4, 4), "calls": (3, 3),
    "expose": (2, 2), "counter": (2, 2), "resets": (1, 1), "borrow": (1, 1),
}
# What a user goes without when the code no longer fits the hooks of a feature: in words, and by
# its names in a run file's `missing`.
FEATURES = {
    "steps": ("the timeline, rejected steps and limiting components",
              ("timeline", "rejected", "restarts", "limiting_components")),
    "counters": ("its counters", ("counters",)),
    "linear": ("the name of its linear solver", ("the linear solver's name",)),
    "evidence": ("the evidence for some findings", ("evidence",)),
    "ATIMES": ("the Krylov solvers' calls of the timer ATIMES", ("ATIMES",)),
}
_SCOPE = re.compile(r"((?:[a-z/]+ ?)+)(?:(?:(\d+)\.(\d+))?-(?:(\d+)\.(\d+))?)?")


@dataclass(frozen=True)
class Rule:
    kind: str
    columns: Tuple[str, ...]
    table: str
    line: int

    def __str__(self) -> str:
        return f"{self.table}.rules:{self.line}"


def fits(pattern: str, name: str) -> bool:
    return pattern == "*" or re.fullmatch(pattern, name) is not None


def _lines(text: str) -> List[Tuple[int, str]]:
    """Numbered lines without comments. An indented line continues the one before it."""
    lines: List[Tuple[int, str]] = []
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line[0].isspace() and lines:
            first, start = lines.pop()
            lines.append((first, start + ("" if start.endswith("|") else "  ") + line.strip()))
        else:
            lines.append((number, line.strip()))
    return lines


def _folders(heading: str, release: Tuple[int, int], place: str) -> List[str]:
    """The folders that a heading such as [cvode, cvodes 6.2-] names for this release."""
    folders: List[str] = []
    for scope in heading.strip("[]").split(","):
        found = _SCOPE.fullmatch(scope.strip())
        if not found:
            raise Refusal(f"{place}: '{scope.strip()}' is not like 'cvode cvodes 6.2-7.1'")
        first = (int(found[2]), int(found[3])) if found[2] else release
        last = (int(found[4]), int(found[5])) if found[4] else release
        if first <= release <= last:
            folders += found[1].split()
    return folders


def _check_patterns(patterns: List[str], place: str) -> None:
    for pattern in patterns:
        try:
            fits(pattern, "")
        except re.error as error:
            raise Refusal(f"{place}: '{pattern}' is no regular expression: {error}") from error


def load(release: Tuple[int, int], tables: Path = TABLES) -> Dict[str, List[Rule]]:
    """The rules for this release, by folder under src/."""
    rules: Dict[str, List[Rule]] = {}
    for table in sorted(tables.glob("*.rules")):
        folders: List[str] = []
        for number, line in _lines(read_text(table)):
            place = f"{table.name}:{number}"
            if line.startswith("["):
                folders = _folders(line, release, place)
                continue
            kind, *columns = re.split(r"\s{2,}|\t", line)
            least, most = _COLUMNS.get(kind, (1, 0))
            if not least <= len(columns) <= most:
                raise Refusal(f"{place}: no rule '{kind}' has {len(columns)} columns; "
                              "two or more spaces part them")
            if kind in ("time", "make", "skip"):
                _check_patterns(columns[:2], place)
            if kind in ("hook", "before", "after", "calls") and columns[0] not in FEATURES:
                raise Refusal(f"{place}: a feature is one of {', '.join(FEATURES)}")
            for folder in folders:
                rules.setdefault(folder, []).append(Rule(kind, tuple(columns), table.stem, number))
    return rules
