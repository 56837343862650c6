"""Composes the series for a release, and reads the stored ones."""

import re
from dataclasses import dataclass, field
from typing import Dict, Iterable, List, Optional

from . import calls, diff, entries, glue, hooks, module, rules
from .package import Package
from .tree import REPOSITORY, Refusal, Tree, read_text

STORE = REPOSITORY / "patches"
_ORDER = ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol")
_EXAMPLES = ("examples/cvode/serial/cvAdvDiff_bnd.c", "examples/cvode/serial/cvDiurnal_kry.c")


@dataclass
class Series:
    """Patches by name in their order, the text they give each file, and what the rules missed."""

    patches: Dict[str, str] = field(default_factory=dict)
    results: Dict[str, str] = field(default_factory=dict)
    notes: List[str] = field(default_factory=list)

    def add(self, tree: Optional[Tree], name: str, subject: str, why: str, origin: str,
            new: Dict[str, str]) -> None:
        """No file is in two patches. Without a tree, all are new."""
        old = {path: tree.read(path) for path in new if tree and tree.has(path)}
        self.patches[f"{name}.patch"] = diff.patch(subject, why, origin, old, new)
        self.results.update(new)


def common() -> Series:
    """The patches that only add files, and so suit every release."""
    series = Series()
    for subject, texts in module.files().items():
        series.add(None, subject.name, subject.title, subject.why, "timer/ and integrators/", texts)
    return series


def index(version: str, names: Iterable[str]) -> str:
    """The text of quilt's `series` file."""
    return (f"# Timers for SUNDIALS {version}. Apply with `quilt push -a`, and configure with\n"
            "# -DSUNDIALS_USE_INSTRUMENTATION=ON. The tree builds after every patch.\n#\n"
            "# The interface follows Andreas Nicolai's 2015 timer patch for SUNDIALS 2.6.2.\n"
            + "".join(f"{name}\n" for name in names))


def _after(tree: Tree, path: str, line: str, addition: str) -> str:
    """The file's text with an addition after the first line that begins like `line`."""
    text, count = re.subn(rf"(?m)^{line}.*\n", r"\g<0>" + addition, tree.read(path), count=1)
    if not count:
        raise Refusal(f"SUNDIALS {tree.version} no longer fits the build option: "
                      f"{path} has no line '{line}'")
    return text


def _option(tree: Tree) -> Dict[str, str]:
    options, build = "cmake/SundialsBuildOptionsPre.cmake", "src/sundials/CMakeLists.txt"
    config, package = "include/sundials/sundials_config.in", "cmake/SUNDIALSConfig.cmake.in"
    exported = _after(tree, package, "@PACKAGE_INIT@",
                      "\nset(SUNDIALS_USE_INSTRUMENTATION @SUNDIALS_USE_INSTRUMENTATION@)\n")
    return {
        options: tree.read(options) + "\nsundials_option(SUNDIALS_USE_INSTRUMENTATION BOOL\n"
        '                "Time the solvers\' callbacks and linear algebra" OFF)\n',
        build: tree.read(build) + '\ninclude("${PROJECT_SOURCE_DIR}/src/timer/glue/build.cmake")\n',
        config: _after(tree, config, "#define SUNDIALS_VERSION_LABEL",
                       "\n/* The solvers record timers; see sundials_timer.h */\n"
                       "#cmakedefine SUNDIALS_USE_INSTRUMENTATION\n"),
        # Before 6.1.1 an option without a value makes the installed package invalid CMake.
        package: re.sub(r"(?m)^if\((@\w+@) AND", r'if("\1" AND', exported),
    }


def _examples(tree: Tree) -> Dict[str, str]:
    """Those of the two examples that the tree has; packagers often leave them out."""
    changes = {}
    for path in filter(tree.has, _EXAMPLES):
        text = re.sub(r"(?m)^#include <stdlib.h>.*\n",
                      r"\g<0>#include <sundials/sundials_timer.h>\n", tree.read(path), count=1)
        text, count = re.subn(r"(?m)^ +PrintFinalStats\(cvode_mem\);.*\n",
                              r"\g<0>\n#ifdef SUNDIALS_USE_INSTRUMENTATION\n  PrintTimings();\n"
                              r"#endif\n", text, count=1)
        if count and "sundials_timer.h" in text:
            changes[path] = text
    return changes


def _packages(tree: Tree) -> List[Package]:
    """The folders that have rules, with their probes. A release may hold a single package."""
    tables = rules.load(tree.release)
    packages = [Package(tree, folder, tables[folder])
                for folder in [*_ORDER, *sorted(set(tables) - set(_ORDER))]
                if tree.has(f"src/{folder}/CMakeLists.txt")]
    for package in packages:
        hooks.place(package)
        calls.place(package)
        entries.place(package)
    # A folder without a solver, such as KLU's, reports through the solvers that use it.
    shared = [name for package in packages if not package.struct for name in package.missing]
    for package in packages:
        package.missing += shared
    return packages


def generate(tree: Tree) -> Series:
    series = common()
    series.add(
        tree, "build-option", "Add the option SUNDIALS_USE_INSTRUMENTATION",
        "It is off by default. The timer functions are built either way, as stubs when it is off, "
        "so that no program needs an #ifdef. sundials_config.h and the installed CMake package "
        "say which it is.", "patches/generator/series.py", _option(tree))

    for package in _packages(tree):
        title = package.name.upper()
        why = (f"Probes around {title}'s entry points, callbacks and linear algebra show where a "
               "solve spends its time, beside the solver's counters and configuration."
               if package.struct else
               f"Probes tell the phases of {title}'s setup apart, as their costs differ widely.")
        series.add(tree, package.name, f"Time {title}",
                   f"{why} No line of a C file moves, so with the option off the code is the same "
                   "as before.", f"integrators/rules/{package.rules[0].table}.rules",
                   glue.connect(package))
        series.notes += package.notes

    examples = _examples(tree)
    if examples:
        series.add(tree, "examples", "Print the timings in two CVODE examples",
                   "They show the call to add to a driver, with a direct and with a Krylov "
                   "solver. With the option off they print what they did before.",
                   "patches/generator/series.py", examples)
    return series


def stored_versions() -> List[str]:
    return sorted(path.parent.name for path in STORE.glob("*/series"))


def stored(version: str) -> Dict[str, str]:
    """The stored patches of a release by name, if it has any."""
    if version not in stored_versions():
        return {}
    names = re.findall(r"(?m)^[^#\s]+", read_text(STORE / version / "series"))
    # Each is read where it really is, since a checkout may lack symbolic links.
    return {name: read_text(STORE / ("common" if name in module.NAMES else version) / name)
            for name in names}


def stored_for(tree: Tree) -> Dict[str, str]:
    """The stored patches for a tree; none if it lacks packages or examples that they change."""
    patches = stored(tree.version)
    paths = [path for text in patches.values() for path in diff.changed_paths(text)]
    return patches if all(map(tree.has, paths)) else {}
