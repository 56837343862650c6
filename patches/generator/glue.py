"""Connects a package to its glue: the private header, the list of counters and the build."""

import re
from typing import Dict, List, Set

from . import module
from .csource import Source
from .package import Package
from .rules import fits
from .tree import REPOSITORY, Refusal, read_text

_GLUE = REPOSITORY / "integrators/glue"


def _members(code: str) -> Set[str]:
    return set(re.findall(r"->\s*(\w+)", code))


def _resets(package: Package, members: Set[str]) -> Dict[str, str]:
    """By member, a function that assigns to it where the rules know of no such thing."""
    known = "|".join(rule.columns[0] for rule in package.of("resets"))
    # Nearly every function helps an entry point, so that proves nothing.
    entries = "|".join(rule.columns[0] for rule in package.of("entry"))
    with_helpers = f"(?!(?:{entries})$)(?:{known})"
    hooked = [found for feature, found in package.hooked if feature == "counters"]
    resets = {}
    for file, function, match in package.search(r"->(\w+)\s*=(?!=)"):
        if match[1] not in members or fits(known, function.name):
            continue
        under_hook = any(found.file is file and match.start() in range(*found.match.span())
                         for found in hooked)
        if not under_hook and not package.helps(function.name, with_helpers):
            resets[match[1]] = function.name
    return resets


def _counters(package: Package) -> Dict[str, List[str]]:
    """The terms of each counter that can be trusted in this release."""
    terms: Dict[str, List[str]] = {}
    if "counters" in package.lost:
        return terms
    for rule in package.of("counter"):
        terms.setdefault(rule.columns[0], []).append(rule.columns[1])
    members = {name: set(re.findall(r"->(\w+)\b(?!->| \?)", " ".join(parts)))
               for name, parts in terms.items()}

    # A counter is the change across an entry point, which a reset in a new place might falsify.
    resets = _resets(package, set().union(*members.values()))
    for name, read in members.items():
        doubts = [f"the member {member} is gone" for member in sorted(read - package.declared)]
        doubts += [f"{resets[member]} sets {member}" for member in sorted(read & set(resets))]
        if doubts:
            package.lack(f"{doubts[0]}, so {package.name.upper()} goes without the counter {name}",
                         f"the counter {name}")
            del terms[name]
    return terms


def _glue_source(package: Package) -> str:
    table = package.rules[0].table
    glue = re.sub(r"(?ms)^#if.*?^#endif", "", read_text(_GLUE / f"{table}.h"))
    used = _members(re.sub(r"(setup|attempt|call|view)->|->suntimer\w*", "", glue))
    missing = sorted(used - package.declared)
    if missing:
        raise Refusal(f"SUNDIALS {package.tree.version} no longer fits glue/{table}.h: "
                      f"src/{package.folder} declares no member {', '.join(missing)}")

    wanted = "|".join(rule.columns[0] for rule in package.of("headers"))
    names = [path.split("/")[-1] for path in package.tree.files(f"src/{package.folder}/*_impl.h")]
    headers = [name for name in names if fits(rf"{package.name}_({wanted})_impl\.h", name)]
    constants = [f"#define {name} {value}"
                 for rule in package.of("borrow") for file in package.files
                 for name, value in re.findall(rf"(?m)^#define +({rule.columns[0]}) +(\w+)",
                                               file.source.text)]
    counters = [f"  X({name}, {' + '.join(parts)})"
                for name, parts in _counters(package).items()]
    lacks = [f'  "{name}",' for name in package.missing]
    return "\n".join([
        f"/* {package.name.upper()}'s counters, for the timer module. */",
        f'#include "{package.name}_impl.h"',
        "",
        *(f'#include "{name}"' for name in headers),
        "",
        *sorted(set(constants)),
        f'#define SUNTIMER_PACKAGE_NAME "{package.name.upper()}"',
        " \\\n".join(["#define SUNTIMER_MISSING", *lacks]),
        " \\\n".join(["#define SUNTIMER_COUNTERS(X)", *counters]),
        "",
        f'#include "../timer/glue/{table}.h"',
        "",
    ])


def _private_header(package: Package, path: str) -> str:
    """The header with the probes included, and their members at the end of the struct."""
    source = Source(package.tree.read(path))
    struct = re.search(rf"struct\s+{package.struct}\s*\{{", source.code)
    includes = list(re.finditer(r"(?m)^#include.*\n", source.text))
    if not struct or not includes:
        raise Refusal(f"{path} has no struct {package.struct}, or no #include")
    top = [found.end() for found in includes if found.end() < struct.start()][-1]
    end = source.text.rindex("\n", 0, source.closing(struct.end() - 1)) + 1
    return (
        source.text[:top]
        + "\n#ifndef __cplusplus\n"
        + f"#define SUNTIMER_OWN(name) sunTimer{package.name.upper()}##name\n"
        + f"#define SUNTIMER_SOLVER_STRUCT {package.struct}\n"
        + f"#define SUNTIMER_SOLVER {package.variable}\n"
        + '#include "../timer/glue/hooks.h"\n#endif\n'
        + source.text[top:end]
        + "\n#ifdef SUNTIMER_MEMBERS\n  SUNTIMER_MEMBERS\n#endif\n"
        + source.text[end:]
    )


def _with_include(path: str, text: str) -> str:
    """The C file with the probes included, in place of a blank line so that no line moves."""
    blanks = list(re.finditer(r"(?m)^#include.*\n(?=\n)", text))
    if not blanks:
        raise Refusal(f"{path} has no blank line after an #include, for one more")
    at = blanks[-1].end()
    return f'{text[:at]}#include "{"../" * (path.count("/") - 1)}timer/glue/hooks.h"{text[at:]}'


def connect(package: Package) -> Dict[str, str]:
    """The new text of every file that the package's patch changes or adds."""
    folder, changes = f"src/{package.folder}", package.changes()
    arguments = "sundials_" + package.folder.replace("/", "")
    if package.struct:
        header = f"{folder}/{package.name}_impl.h"
        changes[header] = _private_header(package, header)
        source = f"{folder}/{package.name}_timer.c"
        changes[source] = module.licensed(source, _glue_source(package))
        arguments += f" {package.name}_timer.c"
    else:
        changes = {path: _with_include(path, text) for path, text in changes.items()}
    build = f"{folder}/CMakeLists.txt"
    changes[build] = f"{package.tree.read(build)}\nsundials_timer_instrument({arguments})\n"
    return changes
