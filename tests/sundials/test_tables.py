"""The tables of integrators/sundials/ against the headers and libraries of one release."""

import functools
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import headers
import support
from preloading import PREFIX, build, release_of

HERE = Path(__file__).resolve().parent
INTEGRATORS = support.SOURCE / "integrators"
TABLES = (*INTEGRATORS.glob("sundials/*.c"), INTEGRATORS / "sundials/call/functions.c")
INCLUDE = PREFIX / "include"
VERSION = release_of(PREFIX)
RELEASE = tuple(map(int, VERSION.split(".")[:2]))
DECLARED = headers.functions(INCLUDE)
# Rows for functions that only later releases have, with a release that has them.
LATER = {"GetLastState": (7, 7), "GetStepperContent": (7, 2), "*GetNumStepSensSolveFails": (6, 2),
         "*GetNumRelaxFails": (6, 6), "LSRKStepGetNumDomEigEstRhsEvals": (7, 5),
         "*GetNumConstraintFails": (7, 6), "SetAutonomous": (7, 1), "ClearStopTime": (6, 6)}
# Modules that a build may lack, with the header that each installs.
OPTIONAL = {"SUNLinSol_KLU": "klu", "SUNLinSol_Lapack": "lapackdense"}


@functools.lru_cache(maxsize=None)
def tables():
    program = build(HERE / "print_tables.c", *TABLES, f"-I{INTEGRATORS}")
    rows = defaultdict(list)
    for line in subprocess.check_output([program, VERSION], text=True).splitlines():
        table, *fields = line.split("\t")
        rows[table].append(fields)
    return rows


def is_built(function):
    return all((INCLUDE / f"sunlinsol/sunlinsol_{module}.h").exists()
               for start, module in OPTIONAL.items() if function.startswith(start))


def interface_classes():
    """The patterns of interface.txt, by the heading that they stand under."""
    text = re.sub(r"#.*", "", (INTEGRATORS / "preload/alter/interface.txt").read_text())
    sections = re.findall(r"(?m)^(\w.*):\n((?: .*\n|\n)*)", text)
    return {kind: words.split() for kind, words in sections}


def class_of(name, classes):
    prefix = "(CV|CVode|IDA|KIN|ARK|ARKode|(ARK|ERK|MRI|SPRK|LSRK|Splitting|Forcing)Step)"
    return next((kind for kind, patterns in classes.items()
                 if re.fullmatch("|".join(patterns).replace("@", prefix), name)), None)


class Tables(support.Case):
    def test_the_release_is_known(self):
        self.assertEqual(tables()["known"], [["1"]])

    def test_kinds_of_solver(self):
        creators = {name.partition("Create")[0] for name in DECLARED
                    if name.endswith(("StepCreate", "StepCreateSTS"))}
        known = {kind for kind, exists in tables()["kind"] if exists == "1"}
        self.assertEqual(known, creators | {"CVode", "IDA", "KIN"})
        self.assertEqual({name for name, in tables()["name"]} - set(DECLARED), set())

    def test_functions(self):
        rows = [row for row in tables()["function"] if is_built(row[0])]
        self.assertGreater(len(rows), 30)
        for name, result, parameters in rows:
            self.assertEqual(DECLARED.get(name), headers.signature(result, parameters), name)

    def test_setters(self):
        self.assertGreater(len(tables()["setter"]), 30)
        for name, result, parameters in tables()["setter"]:
            fitting = [headers.signature(result, parameters.replace("long", whole))
                       for whole in ("long", "int")]
            self.assertIn(DECLARED.get(name), fitting, name)

    def test_methods_and_counters(self):
        """A kind of solver may lack one, but some kind has each."""
        rows = tables()["method"] + tables()["counter"]
        found = set()
        for row, name, result, parameters in rows:
            if name in DECLARED:
                self.assertEqual(DECLARED[name], headers.signature(result, parameters), name)
                found.add(row)
        later = {row for row, release in LATER.items() if RELEASE < release}
        self.assertEqual({row for row, *_ in rows} - found - later, set())

    def test_each_function_has_one_class_under_a_change_of_solver(self):
        exported = headers.solver_functions(INCLUDE)
        self.assertGreater(len(exported), 700)
        classes = interface_classes()
        self.assertEqual([name for name in sorted(exported) if not class_of(name, classes)], [])
        self.assertIsNone(class_of("CVodeSetSomethingNew", classes))

    def test_the_functions_that_need_work_are_wrapped(self):
        rows = (INTEGRATORS / "preload/wrappers.c").read_text()
        classes = interface_classes()
        kinds = ("replayed", "answered", "refused", "refused under another method",
                 "left out under another method")
        words = [word for kind in kinds for word in classes[kind]]
        row = r'"(\*|CV|CVode|IDA|KIN|ARK|ARKode|ARKStep)?{}"'
        self.assertEqual([word for word in words
                          if not re.search(row.format(word.lstrip("@")), rows)], [])

    def test_each_butcher_table_has_a_name(self):
        ours = (INTEGRATORS / "choice/name/butcher.c").read_text()
        text = "".join(path.read_text() for path in INCLUDE.glob("arkode/arkode_butcher_*rk.h"))
        theirs = set(re.findall(r"\bARKODE_(\w+_\d+_\d+)\b", text))
        self.assertGreater(len(theirs), 20)
        self.assertEqual(theirs - set(re.findall(r"\w+", ours)), set())

    def test_flags(self):
        for package in ("cvode", "cvodes", "ida", "idas", "arkode", "kinsol"):
            ours = {int(flag): name for of, flag, name in tables()["flag"] if of == package.upper()}
            theirs = headers.failure_flags(INCLUDE, package)
            self.assertGreater(len(theirs), 15)
            self.assertEqual({ours.get(flag): flag for flag in theirs.values()}, theirs, package)

    def test_linear_solvers(self):
        names = {**dict(tables()["linear"]), "CUSTOM": "custom"}
        theirs = [names[member] for member in headers.linear_solver_ids(INCLUDE)]
        self.assertEqual([name for _, name in tables()["id"]][:len(theirs)], theirs)

    def test_layouts_and_constants(self):
        calling = (INTEGRATORS / f"sundials/call/{name}.c" for name in ("build", "layouts"))
        program = build(HERE / "layouts.c", *TABLES, *calling, f"-I{INTEGRATORS}",
                        libraries=("arkode",))
        self.assertEqual(self.execute(program).stdout, "checked\n")

    def test_a_report_names_a_flag_as_sundials_does(self):
        program = build(HERE / "failing_callback.c", libraries=("arkode",))
        names = {flag: name for name, flag in headers.failure_flags(INCLUDE, "arkode").items()}
        for callback in ("predict", *(("prestep", "poststep", "prerhs") * (RELEASE >= (7, 7)))):
            done = self.suntimer("run", "-o", "run.json", "--", program, callback)
            name = names[int(done.stdout)]
            self.assertEqual([failure["name"] for failure in self.load("run.json")["failures"]],
                             [name], callback)
            self.assertIn(name, done.stderr)
