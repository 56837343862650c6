"""Wraps a package's entry points and its Krylov product, and shows some of its static
functions to the glue."""

import re
from typing import Dict, List, Tuple

from .csource import Function
from .package import File, Package
from .rules import Rule
from .tree import Refusal

_KINDS = ("steps", "solve", "query", "outer")
_TARGETS = ("tout", "tout1")  # what SUNDIALS calls the time that an entry point is asked for


def _required(package: Package, rule: Rule, pattern: str) -> List[Tuple[File, Function]]:
    found = package.named(pattern)
    if not found:
        raise Refusal(f"SUNDIALS {package.tree.version} no longer fits {rule}: "
                      f"src/{package.folder} has no function {pattern}")
    return found


def _wrapper(package: Package, rule: Rule, function: Function) -> str:
    _, kind, *solver = rule.columns
    if kind not in _KINDS:
        raise Refusal(f"{rule}: an entry's kind is one of {', '.join(_KINDS)}")
    if kind == "steps" and "steps" in package.lost:
        kind = "solve"
    names: List[str] = [re.findall(r"\w+", parameter)[-1]
                        for parameter in function.parameters.split(",")]
    macro, first = "SUNTIMER_WRAP", ""
    if solver:
        macro = "SUNTIMER_WRAP_FOR"
        first = re.sub(r"\$(\d)", lambda number: names[int(number[1]) - 1], solver[0]) + ", "
    target = next((name for name in names if name in _TARGETS), "0")
    return f"{macro}({first}{kind.upper()}, {target}, {function.name}, {', '.join(names)})"


def place(package: Package) -> None:
    endings: Dict[str, List[str]] = {file.path: [] for file in package.files}
    for rule in package.of("entry"):
        for file, function in _required(package, rule, rule.columns[0]):
            file.insertions.append((function.open + 1, " " + _wrapper(package, rule, function)))
            endings[file.path].append(f"SUNTIMER_LOCAL_NAME({function.name});\n")
    for rule in package.of("expose"):
        name, pattern = rule.columns
        file, function = _required(package, rule, pattern)[0]
        endings[file.path].append(f"SUNTIMER_EXPOSE({name}, {function.name});\n")
    for file in package.files:
        if endings[file.path]:
            file.insertions.append((len(file.source.text), "\n#ifdef SUNDIALS_USE_INSTRUMENTATION\n"
                                    f"{''.join(endings[file.path])}#endif\n"))
