"""One folder of SUNDIALS' src/: its functions, what is to be added to them, and what it lacks.

Text is only ever added within a line, in a blank line or at the end of a file, because SUNDIALS
compiles __LINE__ into its error messages.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Dict, Iterator, List, Match, NamedTuple, Optional, Set, Tuple

from .csource import Function, Source
from .rules import FEATURES, Rule, fits
from .tree import Refusal, Tree


@dataclass
class File:
    """A C file and what is to be inserted into it."""

    path: str
    source: Source
    insertions: List[Tuple[int, str]] = field(default_factory=list)

    def wrap(self, start: int, end: int, template: str) -> None:
        """Puts the template around source[start:end], for which its '@' stands."""
        before, after = template.split("@")
        self.insertions += [(start, before), (end, after)]

    def result(self) -> str:
        text = self.source.text
        for offset, addition in reversed(sorted(self.insertions, key=lambda item: item[0])):
            text = text[:offset] + addition + text[offset:]
        return text


class Found(NamedTuple):
    """A match in the body of a function."""

    file: File
    function: Function
    match: Match[str]


class Package:
    """`notes` says in words what the rules could not do, and `missing` names it for run files."""

    def __init__(self, tree: Tree, folder: str, rules: List[Rule]) -> None:
        self.tree, self.folder, self.rules = tree, folder, rules
        self.name = folder.split("/")[-1]
        self.notes: List[str] = []
        self.missing: List[str] = []
        self.lost: Set[str] = set()
        self.hooked: List[Tuple[str, Found]] = []  # the code under a hook, with its feature
        self.variable, self.struct = next((r.columns for r in self.of("solver")), ("", ""))
        self.files: List[File] = []
        self.functions: List[Tuple[File, Function]] = []
        for path in tree.files(f"src/{folder}/*.c"):
            file = File(path, Source(tree.read(path)))
            self.files.append(file)
            try:
                self.functions += [(file, function) for function in file.source.functions()]
            except ValueError as error:
                raise Refusal(f"{path} cannot be read as C: {error}") from error

    def of(self, *kinds: str) -> List[Rule]:
        return [rule for rule in self.rules if rule.kind in kinds]

    def changes(self) -> Dict[str, str]:
        return {file.path: file.result() for file in self.files if file.insertions}

    def lack(self, note: str, *names: str) -> None:
        self.notes.append(note)
        self.missing += [name for name in names if name not in self.missing]

    def lose(self, feature: str, why: str) -> None:
        self.lost.add(feature)
        words, names = FEATURES[feature]
        self.lack(f"{why}, so {self.name.upper()} goes without {words}", *names)

    def named(self, pattern: str) -> List[Tuple[File, Function]]:
        return [(file, each) for file, each in self.functions if fits(pattern, each.name)]

    def search(self, pattern: str) -> Iterator[Found]:
        """Each match of a regular expression in the body of a function."""
        compiled = re.compile(pattern)
        words = re.findall(r"\\b(\w+)\\b", pattern)
        for file, function in self.functions:
            code, start, end = file.source.code, function.open, function.close
            if all(code.find(word, start, end) >= 0 for word in words):  # only for speed
                for match in compiled.finditer(code, start, end):
                    yield Found(file, function, match)

    @cached_property
    def declared(self) -> Set[str]:
        """Every word in the package's private headers."""
        return {word for path in self.tree.files(f"src/{self.folder}/*.h")
                for word in re.findall(r"\w+", Source(self.tree.read(path)).code)}

    def callers(self, name: str) -> Set[str]:
        """The functions that call this one; none if its address is taken, as then any may."""
        uses = re.compile(rf"\b{name}\b(?!\s*\()")
        if any(name in file.source.code and uses.search(file.source.code) for file in self.files):
            return set()
        return {found.function.name for found in self.search(rf"\b{name}\b")} - {name}

    def helps(self, name: str, pattern: str, not_through: str = "") -> bool:
        """Whether only functions that fit the pattern call this one, directly or through others.

        Functions that fit `not_through` are nobody's helpers.
        """
        if fits(not_through, name):
            return False
        callers = self.callers(name)
        return bool(callers) and all(
            fits(pattern, caller) or self.helps(caller, pattern, f"{not_through}|{name}")
            for caller in callers)

    def solvers_at(self, file: File, function: Function, offset: int) -> List[str]:
        """The variables that hold a solver there: parameters, and locals that have been set."""
        if not self.struct:
            return []
        before = file.source.code[function.open:offset]
        declaration = re.compile(rf"\b{self.struct[:-len('Rec')]}\s+(\w+)")
        return declaration.findall(function.parameters) + [
            name for name in declaration.findall(before)
            if re.search(rf"&{name}\b|[^>.\w]{name}\s*=[^=]", before)]

    def solver_at(self, file: File, function: Function, offset: int) -> Optional[str]:
        """The one of them with the usual name, or the only one."""
        names = self.solvers_at(file, function, offset)
        if self.variable in names:
            return self.variable
        return names[0] if len(names) == 1 else None

    def fill(self, template: str, values: Dict[str, Optional[str]], file: File, function: Function,
             offset: int) -> str:
        """C code with each $name replaced. Raises LookupError if it would not compile there."""
        values = {"solver": self.solver_at(file, function, offset), **values}
        in_scope = set(re.findall(
            r"\w+", f"{function.parameters} {file.source.code[function.open:offset]}"))
        unknown = [f"${name}" for name in re.findall(r"\$(\w+)", template) if not values.get(name)]
        for member, word in re.findall(r"(->)?(?<![\w$])([a-z]\w*)", template):
            if word not in (self.declared if member else in_scope):
                unknown.append(word)
        if unknown:
            raise LookupError(f"{function.name} has no {unknown[0]}")
        return re.sub(r"\$(\w+)", lambda name: values[name[1]] or "", template)
