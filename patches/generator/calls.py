"""Times each call that has a rule, and names each call through a pointer that has none."""

import re
from typing import Dict, List, Optional, Set

from .csource import Call, Function
from .package import File, Package
from .rules import Rule, fits


def _rule(package: Package, rules: List[Rule], function: Function) -> Optional[Rule]:
    """The first rule that names the function, or else the first that it is a helper of."""
    for rule in rules:
        if fits(rule.columns[1], function.name):
            return rule
    # A function with a timer of its own does other work than its caller.
    timed = "|".join(f"(?:{rule.columns[0]})" for rule in package.of("time", "make"))
    return next((rule for rule in rules if package.helps(function.name, rule.columns[1], timed)),
                None)


def _probe(package: Package, rule: Rule, file: File, function: Function,
           call: Call) -> Optional[str]:
    """The template that times a call, or None if none can."""
    timer, *test = rule.columns[2:]
    if re.search(r"\n\s*#", file.source.text[call.start:call.end]):
        return None
    if rule.kind == "make":
        return f"SUNTIMER_CALL_POINTER({timer}, @)"
    solver = package.solver_at(file, function, call.start)
    if not solver:
        return None if test else f"SUNTIMER_CALL_ALONE({timer}, @)"
    usual = solver == package.variable
    if timer == "FEVAL" and call.indirect and not test:
        return "SUNTIMED_FEVAL(@)" if usual else f"SUNTIMER_CALL_FEVAL({solver}, @)"
    if not test:
        return f"SUNTIMED({timer}, @)" if usual else f"SUNTIMER_CALL({solver}, {timer}, @)"
    try:
        condition = package.fill(test[0], {"object": call.callee.rpartition("->")[0],
                                           "1": call.first_argument}, file, function, call.start)
    except LookupError:
        return None
    return (f"SUNTIMED_IF({condition}, {timer}, @)" if usual else
            f"SUNTIMER_CALL_IF({solver}, {condition}, {timer}, @)")


def place(package: Package) -> None:
    timing = package.of("time", "make")
    rules = timing + package.of("skip")
    by_callee: Dict[str, List[Rule]] = {}
    used: Set[Rule] = set()
    for file, function in package.functions:
        for call in file.source.calls(function):
            if call.name not in by_callee:
                by_callee[call.name] = [rule for rule in rules if fits(rule.columns[0], call.name)]
            # `skip *` speaks of pointers; a direct call needs no rule.
            candidates = [rule for rule in by_callee[call.name]
                          if call.indirect or rule.kind != "skip"]
            rule = _rule(package, candidates, function)
            if rule and rule.kind == "skip":
                continue
            probe = _probe(package, rule, file, function, call) if rule else None
            if rule and probe:
                used.add(rule)
                file.wrap(call.start, call.end, probe)
                if "_FEVAL(" in probe:  # it takes the arguments apart, to gather evidence
                    file.insertions.append((call.arguments, ", "))
            elif rule or call.indirect:
                package.lack(f"{file.path}:{file.source.line(call.start)}: no rule fits the call "
                             f"of {call.callee} in {function.name}; its time will show as the "
                             "solver's own", f"the time of {call.name} in {function.name}")
    timers = {rule.columns[2] for rule in used}
    for rule in timing:
        timer = rule.columns[2]
        if rule not in used:
            package.lack(f"src/{package.folder} has no call that fits {rule}; any such time will "
                         f"show as the solver's own, not as {timer}",
                         f"some calls of {timer}" if timer in timers else timer)
