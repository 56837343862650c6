"""Puts a package's probes into its C files, and audits the calls that get none.

Text is only ever added within a line or at the end of a file, because SUNDIALS compiles __LINE__
into its error messages.
"""

import re
from dataclasses import dataclass, field
from typing import Dict, Iterator, List, Optional, Set, Tuple

from .csource import Call, Function, Source
from .rules import Rule, fits
from .tree import Refusal, Tree

# What a user goes without when the code no longer fits the hooks of a feature.
_LOSSES = {
    "steps": "the timeline, rejected steps and limiting components",
    "counters": "its counters",
    "ATIMES": "the Krylov solvers' calls of the timer ATIMES",
}
# Per kind of entry point, SUNTIMER_ENTRY's last arguments and the macro around what it returns.
_ENTRIES = {
    "steps": ("&SUNTIMER_OWN(Package), 1", "SUNTIMER_RESULT"),
    "solve": ("&SUNTIMER_OWN(Package), 0", "SUNTIMER_RESULT"),
    "query": ("&SUNTIMER_OWN(Package), 0", ""),
    "outer": ("NULL, 0", "SUNTIMER_OUTER_RESULT"),
}
_RETURN = re.compile(r"\breturn\b(\s*)([^;]+);")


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


def _code_pattern(code: str) -> str:
    """A regular expression for C code, in which spacing is free and '...' is anything but ';'."""
    tokens = re.findall(r"\.\.\.|\w+|->|\+\+|\S", code)
    body = r"\s*".join("[^;]*" if token == "..." else re.escape(token) for token in tokens)
    return (r"\b" if re.match(r"\w", code) else "") + body + (r"\b" if code[-1].isalnum() else "")


class Package:
    """One folder under src/, instrumented. `notes` says what the rules could not do."""

    def __init__(self, tree: Tree, folder: str, rules: List[Rule]) -> None:
        self.tree, self.folder, self.rules = tree, folder, rules
        self.name = folder.split("/")[-1]
        self.notes: List[str] = []
        self.lost: Set[str] = set()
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
        self._hooks()
        self._calls()
        self._entries()
        self._exposures()

    def of(self, *kinds: str) -> List[Rule]:
        return [rule for rule in self.rules if rule.kind in kinds]

    def changes(self) -> Dict[str, str]:
        return {file.path: file.result() for file in self.files if file.insertions}

    def search(self, functions: str, pattern: str) -> Iterator[Tuple[File, Function, int, int]]:
        """Each match of a regular expression in the bodies of the functions with such a name."""
        compiled = re.compile(pattern)
        for file, function in self._named(functions):
            for found in compiled.finditer(file.source.code, function.open, function.close):
                yield file, function, found.start(), found.end()

    def _named(self, pattern: str) -> List[Tuple[File, Function]]:
        return [(file, each) for file, each in self.functions if fits(pattern, each.name)]

    def _lose(self, feature: str, why: str) -> None:
        self.lost.add(feature)
        self.notes.append(f"{why}, so {self.name.upper()} goes without {_LOSSES[feature]}")

    def _hooks(self) -> None:
        """A feature gets all of its hooks or none, since some would give wrong numbers."""
        places = []
        for rule in self.of("hook"):
            feature, functions, code, template = rule.columns
            found = list(self.search(functions, _code_pattern(code)))
            if len(found) == 1:
                places.append((feature, found[0], template))
            else:
                self._lose(feature, f"{functions} has `{code}` {len(found)} times, where {rule} "
                           "expects it once")
        for rule in self.of("only"):
            feature, callee, functions = rule.columns
            for _, function, _, _ in self.search("*", rf"\b{callee}\s*\("):
                if not fits(functions, function.name):
                    self._lose(feature, f"{function.name} calls {callee}, against {rule}")
        for feature, (file, _, start, end), template in places:
            if feature not in self.lost:
                file.wrap(start, end, template)

    def _has_solver(self, file: File, function: Function, call: Call) -> bool:
        """Whether the solver's variable is a parameter, or has been set before the call."""
        name, before = self.variable, file.source.code[function.open:call.start]
        return bool(name and (re.search(rf"Mem\s+{name}\b", function.parameters)
                              or re.search(rf"&{name}\b|[^>.\w]{name}\s*=[^=]", before)))

    def _probe(self, rule: Rule, file: File, function: Function, call: Call) -> Optional[str]:
        """The template that times a call, or None if none can."""
        timer, *test = rule.columns[2:]
        if re.search(r"\n\s*#", file.source.text[call.start:call.end]):
            return None
        if rule.kind == "make":
            return f"SUNTIMER_CALL_POINTER({timer}, @)"
        if not self._has_solver(file, function, call):
            return None if test else f"SUNTIMER_CALL_ALONE({timer}, @)"
        if test:
            return f"SUNTIMER_CALL_IF({self.variable}, {test[0]}, {timer}, @)"
        return f"SUNTIMER_CALL({self.variable}, {timer}, @)"

    def _calls(self) -> None:
        """Times each call that has a rule, and names each call through a pointer that has none."""
        rules = self.of("time", "make") + self.of("skip")
        used: Set[Rule] = set()
        for file, function in self.functions:
            local = [rule for rule in rules if fits(rule.columns[1], function.name)]
            for call in file.source.calls(function):
                rule = next((rule for rule in local if fits(rule.columns[0], call.name)), None)
                if rule and rule.kind == "skip":
                    continue
                probe = self._probe(rule, file, function, call) if rule else None
                if rule and probe:
                    used.add(rule)
                    file.wrap(call.start, call.end, probe)
                elif rule or call.indirect:
                    self.notes.append(
                        f"{file.path}:{file.source.line(call.start)}: no rule fits the call of "
                        f"{call.callee} in {function.name}; its time will show as the solver's own")
        for rule in self.of("time", "make"):
            if rule not in used:
                self.notes.append(f"src/{self.folder} has no call that fits {rule}; any such time "
                                  f"will show as the solver's own, not as {rule.columns[2]}")

    def _required(self, rule: Rule, pattern: str) -> List[Tuple[File, Function]]:
        found = self._named(pattern)
        if not found:
            raise Refusal(f"SUNDIALS {self.tree.version} no longer fits {rule}: "
                          f"src/{self.folder} has no function {pattern}")
        return found

    def _entries(self) -> None:
        for rule in self.of("entry"):
            pattern, kind, *solver = rule.columns
            if kind == "steps" and "steps" in self.lost:
                kind = "solve"
            if kind not in _ENTRIES:
                raise Refusal(f"{rule}: an entry's kind is one of {', '.join(_ENTRIES)}")
            reading, result = _ENTRIES[kind]
            for file, function in self._required(rule, pattern):
                first = re.findall(r"\w+", function.parameters.split(",")[0])[-1]
                arguments = f'"{function.name}", struct {self.struct}, {(solver or [first])[0]}'
                file.wrap(function.open + 1, function.close,
                          f" SUNTIMER_ENTRY({arguments}, {reading})@SUNTIMER_ENTRY_END ")
                if result:
                    for found in _RETURN.finditer(file.source.code, function.open, function.close):
                        space = "" if found[1] else " "
                        file.wrap(found.start(2), found.end(2), f"{space}{result}({first}, @)")

    def _exposures(self) -> None:
        for rule in self.of("expose"):
            name, pattern = rule.columns
            file, function = self._required(rule, pattern)[0]
            file.insertions.append((len(file.source.text), "\n#ifdef SUNDIALS_USE_INSTRUMENTATION\n"
                                    f"SUNTIMER_EXPOSE({name}, {function.name});\n#endif\n"))
