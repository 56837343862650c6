"""The patches that carry the timer module into SUNDIALS. They only add files, so suit any release.

A file goes to the first subject whose pattern fits its path, so a new file needs no entry here.
"""

import re
from pathlib import Path
from typing import Dict, Iterator, NamedTuple, Tuple

from .tree import REPOSITORY, Refusal, read_text

# Each folder of this repository that is carried, and its place in SUNDIALS.
_FOLDERS = {"timer": "src/timer", "integrators/findings": "src/timer/findings",
            "integrators/glue": "src/timer/glue", "integrators/sundials": "src/timer/sundials"}
_LEFT_OUT = re.compile(r"^(python|call)/|^CMakeLists\.txt$|(^|/)[.#]|(~|\.(orig|rej|o|mod|md))$")
_COMMENTS = {".c": "/* {} */", ".h": "/* {} */", ".def": "/* {} */", ".inc": "/* {} */",
             ".f90": "! {}", ".cmake": "# {}", ".txt": "# {}"}


class Subject(NamedTuple):
    name: str
    pattern: str  # for a part of the path in this repository
    title: str
    why: str


# In the order of the series.
SUBJECTS = (
    Subject("timer-system", r"^timer/system/", "Add the timers' clocks and threads",
            "All that differs between platforms is here, so that the rest of the timer module is "
            "plain C99."),
    Subject("timer-profile", r"^timer/(profile/|write/json)", "Add the profile and its JSON form",
            "A profile is the plain data of a run: a call tree, the solvers' counters and their "
            "steps. Reports are made from it alone, and profiles can be merged."),
    Subject("timer-cube", r"^timer/write/cube", "Add the CUBE adapter",
            "It writes a profile as a .cubex file, for the tools that read Score-P's profiles."),
    Subject("timer-report", r"^timer/(write/|no_findings)",
            "Add the text report and the choice of a format",
            "The report shows on one screen where a solve spent its time. A file's extension "
            "picks its writer."),
    Subject("timer-mpi", r"^timer/.*(mpi|group|gather)[^/]*$", "Gather the timers of MPI ranks",
            "One call writes a profile of all ranks. The MPI calls are inline in a header, so "
            "that the libraries need no MPI."),
    Subject("timer-fortran", r"^timer/fortran/", "Add the timers' Fortran module",
            "It is built along with SUNDIALS' own Fortran interface."),
    Subject("timer-evidence", r"^timer/notes/evidence/", "Gather evidence about a solver's steps",
            "Step sizes, failed attempts and values that are not finite tell the causes of a slow "
            "solve apart."),
    Subject("timer-notes", r"^timer/notes/", "Add what is noted about a solver",
            "A log holds one configuration's counters, timeline and rejected steps. Beside the "
            "logs are failures, labels and the timers' names."),
    Subject("timer-recorder", r"^timer/record/", "Add the recorder",
            "Each thread fills a call tree of its own, without a lock, from a solver's entry "
            "points, calls and steps."),
    Subject("timer-snapshots", r"^timer/snapshot/", "Turn the recorders into a profile",
            "A snapshot reads all threads while they run."),
    Subject("timer-process", r"^timer/process/", "Write a process's profile",
            "The environment says where to. It is written on request, at intervals and when the "
            "process ends."),
    Subject("timer-interface", r"^timer/", "Add the timers' interface, the probes and their stubs",
            "With the option off, each probe is the bare call or nothing. The classic interface "
            "is that of Andreas Nicolai's 2015 timer patch for SUNDIALS 2.6.2, which programs "
            "still use."),
    Subject("timer-tables", r"^integrators/sundials/", "Add tables of SUNDIALS' names",
            "They give the packages, linear solvers, settings and failure flags of each release, "
            "so that a report can name them."),
    Subject("timer-glue", r"^integrators/glue/", "Add the glue between timers and packages",
            "These files read a solver's configuration, counters and error estimate, so that a "
            "report can say why a solve took its time. Later patches put them to use."),
    Subject("timer-findings", r"^integrators/findings/", "Add findings about a solve",
            "They read a profile and say why a solve was slow or failed, and what to try."),
)
NAMES = tuple(f"{subject.name}.patch" for subject in SUBJECTS)


def _carried() -> Iterator[Tuple[Path, str]]:
    """Each file that is carried, with its path in SUNDIALS."""
    for folder, target in _FOLDERS.items():
        for path in sorted((REPOSITORY / folder).rglob("*")):
            name = path.relative_to(REPOSITORY / folder).as_posix()
            if path.is_file() and not _LEFT_OUT.search(name):
                yield path, name if name.startswith("include/") else f"{target}/{name}"


def licensed(name: str, text: str) -> str:
    """The text of a new file, under the line that names its licence."""
    comment = _COMMENTS.get(Path(name).suffix)
    if not comment:
        raise Refusal(f"{name} cannot be given a licence line: add its kind of comment to "
                      "patches/generator/module.py")
    return comment.format("SPDX-License-Identifier: BSD-3-Clause") + "\n" + text


def files() -> Dict[Subject, Dict[str, str]]:
    """The texts that each subject adds, by their path in SUNDIALS."""
    added: Dict[Subject, Dict[str, str]] = {subject: {} for subject in SUBJECTS}
    for path, target in _carried():
        source = path.relative_to(REPOSITORY).as_posix()
        subject = next(subject for subject in SUBJECTS if re.search(subject.pattern, source))
        added[subject][target] = licensed(source, read_text(path))
    return {subject: texts for subject, texts in added.items() if texts}
