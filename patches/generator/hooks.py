"""Places the hooks that follow a solver's steps, counters and linear solver."""

import re
from typing import List, Tuple

from .package import File, Found, Package
from .rules import Rule, fits

_CONTROL = re.compile(r"\b(if|else|for|while|do|switch|return|case)\b")
_GOVERNING = re.compile(r"(?s)\s*(else|(else\s+)?if\s*\(.*\))\s*")


def code_pattern(code: str) -> str:
    """A regular expression for C code. Spacing is free, '...' is anything but ';', and $name is any
    one word."""
    parts: List[str] = []
    for token in re.findall(r"\.\.\.|\$?\w+|->|\+\+|\S", code):
        if token == "...":
            parts.append("[^;]*")
        elif token[0] == "$":
            first = rf"(?<![\w>])(?P<{token[1:]}>\w+)\b"
            parts.append(rf"(?P={token[1:]})\b" if first in parts else first)
        else:
            parts.append(rf"\b{token}\b" if re.match(r"\w", token) else re.escape(token))
    return r"\s*".join(parts)


def _places(package: Package, functions: str, code: str) -> List[Found]:
    """Where the code stands in these functions, or else in helpers of theirs."""
    everywhere = list(package.search(code_pattern(code)))
    places = ([found for found in everywhere if fits(functions, found.function.name)] or
              [found for found in everywhere if package.helps(found.function.name, functions)])
    holders = [found.function.name for found in places]
    if not places:
        raise LookupError(f"`{code}` is gone" + ("" if functions == "*" else f" from {functions}"))
    if functions != "*" and len(set(holders)) < len(holders):
        raise LookupError(f"{max(holders, key=holders.count)} has `{code}` more than once")
    return places


def _statement(found: Found) -> Tuple[int, int]:
    """The extent of the simple statement that holds the match."""
    code, at = found.file.source.code, found.match.start()
    lead = code[max(code.rfind(mark, 0, at) for mark in ";{}") + 1:at]
    if _GOVERNING.fullmatch(lead):
        lead = ""
    if _CONTROL.search(lead):
        raise LookupError(f"`{found.match[0]}` is no statement of its own in {found.function.name}")
    return at - len(lead.lstrip()), code.index(";", found.match.end()) + 1


def _add_statement(file: File, start: int, end: int, side: str, statement: str) -> None:
    """Adds a statement beside source[start:end], in a blank line if there is one."""
    text, code = file.source.text, file.source.code
    if code[:start].rstrip()[-1] not in ";{}":  # the branch of an `if` without braces
        file.wrap(start, end, f"{{ {statement}; @ }}" if side == "before" else
                  f"{{ @ {statement}; }}")
        return
    line_start, line_end = text.rindex("\n", 0, start) + 1, text.index("\n", end)
    indent = text[line_start:start]
    alone = not indent.strip() and not code[end:line_end].strip()
    if side == "before":
        blank, is_blank = line_start - 1, text[line_start - 2] == "\n"
    else:
        in_comment = text[end:line_end].count("/*") > text[end:line_end].count("*/")
        blank, is_blank = line_end + 1, text[line_end + 1] == "\n" and not in_comment
    if alone and is_blank and blank not in dict(file.insertions):
        file.insertions.append((blank, f"{indent}{statement};"))
    else:
        file.insertions.append((start, f"{statement}; ") if side == "before" else
                               (end, f" {statement};"))


def _plan(package: Package, rule: Rule) -> List[Tuple[Found, int, int, str]]:
    """Each place of a rule, with the extent and the text of its hook."""
    _, functions, code, template = rule.columns
    planned = []
    for found in _places(package, functions, code):
        start, end = found.match.span() if rule.kind == "hook" else _statement(found)
        words = found.match.groupdict()
        solvers = package.solvers_at(found.file, found.function, end)
        if "solver" in words and words["solver"] not in solvers:
            raise LookupError(f"{words['solver']} in {found.function.name} may be no solver")
        text = package.fill(template, words, found.file, found.function, end)
        planned.append((found, start, end, text))
    return planned


def _check_calls(package: Package) -> None:
    """A call more or less than the rules know of means a path that the hooks do not follow."""
    rules = package.of("calls")
    for feature, callee in dict.fromkeys(rule.columns[:2] for rule in rules):
        known = sum(int(rule.columns[2]) for rule in rules if rule.columns[:2] == (feature, callee))
        callers = [found.function.name for found in package.search(rf"\b{callee}\b\s*\(")]
        if len(callers) != known:
            package.lose(feature, f"{callee} has {len(callers)} calls ({', '.join(callers)}), "
                         f"where {rules[0].table}.rules knows of {known}")


def place(package: Package) -> None:
    """A feature gets all of its hooks or none, since some alone would give wrong numbers."""
    plans = []
    for rule in package.of("hook", "before", "after"):
        try:
            plans.append((rule, _plan(package, rule)))
        except LookupError as misfit:
            package.lose(rule.columns[0], f"{misfit}, against {rule}")
    _check_calls(package)
    for rule, planned in plans:
        if rule.columns[0] in package.lost:
            continue
        for found, start, end, text in planned:
            package.hooked.append((rule.columns[0], found))
            if rule.kind == "hook":
                found.file.wrap(start, end, text)
            else:
                _add_statement(found.file, start, end, rule.kind, text)
