"""Every SUNDIALS name that advice can print is in the headers of the release that it is about."""

import functools
import itertools
import os
import re
from pathlib import Path

from support import SOURCE, Case, node, run_data

PREFIX = Path(os.environ["FINDINGS_SUNDIALS"])
RULES = SOURCE / "integrators/findings"
NAME = re.compile(r"\b(?:CV|IDA|KIN|ARK|ERK|MRI|SPRK|LSRK|SUNLinSol_)\w+")
STEPPERS = ["ARKStep implicit", "ARKStep explicit", "ERKStep", "MRIStep", "SPRKStep"]
SOLVERS = [("CVODE", "BDF", "CVode"), ("CVODES", "BDF", "CVode"), ("IDA", "BDF", "IDASolve"),
           ("IDAS", "BDF", "IDASolve"), ("KINSOL", "Newton", "KINSol"),
           *(("ARKODE", method, "ARKodeEvolve") for method in STEPPERS)]
TRAITS = ("serial_vector", "preloadable", "klu", "lapack")
STEPS = 100000


@functools.lru_cache
def declared(*folders):
    return {word for folder in folders for header in (PREFIX / "include" / folder).glob("*.h")
            for word in re.findall(r"\w+", header.read_text(encoding="utf-8"))}


def signs(*names):
    return {name: {"count": STEPS, "lead": STEPS, "component": 1, "t": 1, "value": 1}
            for name in names}


def rejected(cause):
    return {cause: {"attempts": STEPS}}


def burst():
    return [{"t_begin": begin, "t_end": end, "steps": steps, "rejections": steps // 2,
             "seconds": steps / 1e4, "h_min": 1, "h_max": 1}
            for begin, end, steps in ((0, 50, 100), (50, 51, 9000), (51, 100, 100))]


def setup(*children):
    return node("LS_SETUP", 10, 0.8, *children)


FUNCTION = node("FEVAL", STEPS, 0.01)
JACOBIAN = node("JACOBIAN_GENERATION", 10, 0.01)
SOLVES = node("LS_SOLVE", 100, 0.9, node("ATIMES", 100, 0.01))
DIRECT = [FUNCTION, setup(), node("LS_SOLVE", 100, 0.1)]
# What it takes to make each rule speak: members of the solver, its timers, and a flag.
SCENES = [
    *(({"evidence": signs(*names)}, [], 0) for names in (
        ["jump"], ["at_max_step", "small_error"], ["at_stop_time", "small_error"], ["round_off"],
        ["ringing", "high_order"], ["looks_algebraic"], ["non_finite_result"], ["stiff"],
        ["crossing"])),
    ({"evidence": signs("huge_state")}, [], -4),
    ({"rejected": rejected("error_test")}, [], 0),
    ({"rejected": rejected("callback")}, [], -1),
    ({"evidence": signs("persistent_error")}, [], -3),
    *(({}, [], flag) for flag in (-1, -2, -3, -5, -7, -13)),
    *(({"rejected": rejected("nonlinear_convergence")}, [timer], 0)
      for timer in (setup(JACOBIAN), SOLVES, setup(node("LINEAR_SYSTEM", 10, 0.1)))),
    ({"rejected": rejected("nonlinear_convergence"), "linear_solver": "none"}, [], 0),
    ({"timeline": burst()}, [], 0),
    ({"restarts": {"count": 100, "steps": 100, "seconds": 0.9}}, [], 0),
    ({}, [setup(node("JACOBIAN_GENERATION", 1, 0.7, node("FEVAL_JACOBIAN_GENERATION", 50, 0)))], 0),
    *(({"linear_solver": linear}, DIRECT, 0) for linear in ("dense", "band", "klu")),
    ({"linear_solver": "spgmr", "counters": {"linear_iterations": 5000}}, [SOLVES], 0),
    ({}, [node("FEVAL_SENSITIVITY", STEPS, 0.9)], 0),
]


def is_possible(package, method, members, timers):
    names = str(timers)
    if "SENSITIVITY" in names:
        return package in ("CVODES", "IDAS")
    if "LINEAR_SYSTEM" in names and package[:3] not in ("CVO", "ARK"):
        return False
    is_explicit = method in ("ARKStep explicit", "ERKStep", "SPRKStep")
    return not (is_explicit and "LS_" in names)


class Names(Case):
    def setUp(self):
        super().setUp()
        config = (PREFIX / "include/sundials/sundials_config.h").read_text(encoding="utf-8")
        self.release = re.search(r'SUNDIALS_VERSION "(.*)"', config)[1]

    def advice(self, solver, scene, traits=TRAITS):
        (package, method, entry), (members, timers, flag) = solver, scene
        described = {"package": package, "method": method, "linear_solver": "dense",
                     "settings": {"unknowns": 5000}, **members,
                     "counters": {"steps": STEPS, **members.get("counters", {})},
                     "evidence": {**signs("sampled", *traits), **members.get("evidence", {})}}
        failures = [{"entry": entry, "solver": 0, "flag": flag}] if flag else []
        self.save("in.json", run_data(1, node(entry, 1, 1, *timers, solver=0), solvers=[described],
                                      failures=failures, meta={"sundials_version": self.release}))
        self.suntimer("report", "in.json", "-o", "out.json")
        return " ".join(finding["text"] for finding in self.load("out.json")["findings"])

    def test_advice(self):
        printed = set()
        lacks = {trait for trait in ("klu", "lapack")
                 if not list(PREFIX.glob(f"include/sunlinsol/sunlinsol_{trait}*.h"))}
        traits = set(TRAITS) - lacks
        for solver, scene in itertools.product(SOLVERS, SCENES):
            package, method, entry = solver
            known = declared(package.lower(), "sunlinsol") | {entry}
            if method == "SPRKStep" and "SPRKStepCreate" not in known:
                continue
            if is_possible(package, method, *scene[:2]):
                names = set(NAME.findall(self.advice(solver, scene, traits)))
                self.assertEqual(names - known, set(), (solver, scene))
                printed |= names

        if lacks:
            return
        # The scenes leave out no name in the rules' sentences, whole or after a prefix.
        sentences = " ".join(sentence for source in RULES.glob("*.c")
                             if source.stem not in ("flags", "names")
                             for sentence in re.findall(r'"(.*?)"', source.read_text()))
        methods = {"ARKStep", "ERKStep", "LSRKStep"}
        self.assertEqual(set(NAME.findall(sentences)) - printed, methods)
        for ending in re.findall(r"(?:%s|\b)((?:Set|Root|Sens|S[SV]tol)[A-Za-z]{4,})", sentences):
            if ending != "Sensitivities":
                self.assertTrue(any(name.endswith(ending) for name in printed), ending)

    def test_only_what_the_program_has(self):
        texts = {traits: " ".join(self.advice(SOLVERS[0], scene, traits) for scene in SCENES[-6:])
                 for traits in (TRAITS, ("preloadable",), ("serial_vector",))}
        for word in ("CVBandPrecInit", "Lapack", "SUNLinSol_KLU ", "suntimer tune"):
            self.assertIn(word, texts[TRAITS])
            self.assertNotIn(word, texts["preloadable",])
        self.assertNotIn("suntimer", texts["serial_vector",])
        self.assertNotIn("tune", self.advice(SOLVERS[4], SCENES[-5]))

    def test_flags(self):
        headers = " ".join((PREFIX / f"include/{name}/{name}.h").read_text(encoding="utf-8")
                           for name in ("cvodes", "idas", "arkode", "kinsol"))
        defined = dict(re.findall(r"#define (\w+) +(-\d+)", headers))
        rows = re.findall(r"ROW\((-\d+), (\w+),", (RULES / "flags.c").read_text())
        self.assertGreater(sum(name in defined for _, name in rows), 0.85 * len(rows))
        for flag, name in rows:
            self.assertEqual(defined.get(name, flag), flag, name)
