"""Reads the functions and constants that a release of SUNDIALS declares in its headers."""

import re

REALS = {"realtype", "sunrealtype", "sunTimerRealType"}
INDICES = {"sunindextype", "sunTimerIndex"}
INTEGERS = {"int", "booleantype", "sunbooleantype", "SUNErrCode"}
ENUMERATIONS = re.compile(r"_(ID|Type)$|^SUNOutputFormat$")


def text_of(path):
    return re.sub(r"(?s)/\*.*?\*/|//[^\n]*", " ", path.read_text(encoding="utf-8"))


def passed_as(declaration):
    """How a calling convention sees a parameter or a result. A count is told from other pointers,
    and so are a real and an int that a function gives back."""
    words = re.findall(r"[\w.]+|\*", re.sub(r"\b(const|struct)\b", "", declaration))
    kind = ("real" if words[0] in REALS else "index" if words[0] in INDICES
            else "int" if words[0] in INTEGERS or ENUMERATIONS.search(words[0])
            else words[0] if words[0] in ("long", "void") else "pointer")
    stars = words.count("*")
    if stars == 1 and kind in ("real", "int", "long"):
        return kind + "*"
    return "pointer" if stars else kind


def signature(result, parameters):
    return (passed_as(result), *map(passed_as, parameters.strip("() ").split(",")))


def functions(include):
    """The signature of each exported function, by its name."""
    pattern = re.compile(r'SUNDIALS_(?:DEPRECATED_)?EXPORT(?:_MSG\s*\((?:\s*"[^"]*")+\s*\))?'
                         r"\s+([\w\s*]+?)\b(\w+)\s*\(([^()]*)\)\s*;")
    folders = ("arkode", "cvode", "cvodes", "ida", "idas", "kinsol", "nvector", "sundials",
               "sunlinsol", "sunmatrix", "sunnonlinsol")
    return {name: signature(result, parameters or "void")
            for folder in folders for path in (include / folder).glob("*.h")
            for result, name, parameters in pattern.findall(text_of(path))}


def solver_functions(include):
    """The names of all that CVODE(S), IDA(S), ARKODE, KINSOL and the linear solvers export."""
    folders = ("arkode", "cvode", "cvodes", "ida", "idas", "kinsol", "sunlinsol")
    paths = [include / "sundials/sundials_linearsolver.h",
             *(path for folder in folders for path in (include / folder).glob("*.h"))]
    pattern = re.compile(r'SUNDIALS_\w*EXPORT(?:_MSG\s*\((?:\s*"[^"]*")+\s*\))?'
                         r"\s+[\w\s*]+?\b(\w+)\s*\(")
    return {name for path in paths for name in pattern.findall(text_of(path))}


def failure_flags(include, package):
    """The number of each negative flag of a package, by its name."""
    text = text_of(include / package / f"{package}.h")
    flags = re.findall(r"#define\s+((?:CV|IDA|ARK|KIN)_\w+)\s+\(?(-\d+)", text)
    others = {"ARK_ADAPT_CUSTOM", "ARK_INTERP_NONE", "ARK_POSTPROCESS_FAIL"}  # the last is an alias
    return {name: int(number) for name, number in flags if name not in others}


def linear_solver_ids(include):
    text = text_of(include / "sundials" / "sundials_linearsolver.h")
    members = re.search(r"\{(\s*SUNLINEARSOLVER_BAND[^}]*)\}", text)[1]
    return re.findall(r"SUNLINEARSOLVER_(\w+)", members)
