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
EXPLICIT = ["ARKStep explicit", "ERKStep", "SPRKStep"]
STEPPERS = ["ARKStep implicit", "MRIStep", *EXPLICIT]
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
DIRECT = [FUNCTION, setup(node("JACOBIAN_FACTORIZATION", 10, 0.8)), node("LS_SOLVE", 100, 0.1)]
JITTER = ({"evidence": signs("stiff", "noise", "smooth"), "rejected": rejected("error_test")},
          [], 0)
# What it takes to make each rule speak: members of the solver, its timers, and a flag.
SCENES = [
    *(({"evidence": signs(*names)}, [], 0) for names in (
        ["jump"], ["at_max_step", "small_error"], ["at_stop_time", "small_error"], ["round_off"],
        ["ringing", "high_order"], ["looks_algebraic"], ["non_finite_result"], ["stiff"],
        ["crossing"])),
    ({"evidence": signs("huge_state")}, [], -4),
    ({"evidence": signs("at_rest")}, [], 0),
    ({"evidence": signs("stopped_short", "long_approach")}, [], 0),
    ({"evidence": signs("failed_at_min_step")}, [], -3),
    ({"evidence": signs("failed_backward")}, [], -4),
    ({"evidence": signs("target_passed")}, [], -22),
    ({"evidence": signs("target_too_close")}, [], -22),
    ({"evidence": signs("high_order")}, [], -3),
    ({"evidence": signs("uneven_residuals"), "counters": {"linear_iterations": 1}}, [], -6),
    JITTER,
    ({"evidence": signs("noise"), "preconditioner": "user", "linear_solver": "spgmr",
      "counters": {"linear_iterations": 1}}, [SOLVES], 0),
    ({"rejected": rejected("nonlinear_convergence"), "linear_solver": "spgmr",
      "counters": {"linear_convergence_failures": STEPS}}, [SOLVES], 0),
    ({"evidence": signs("small_error"), "rejected": rejected("error_test"),
      "counters": {"sensitivity_dq_rhs_evals": 1}}, [node("FEVAL_SENSITIVITY", 1, 0)], 0),
    ({"settings": {"atol": 0}}, [], -22),
    ({"counters": {"mass_solves": 1}}, [setup(), node("MASS_SOLVE", 1, 0)], 0),
    ({}, [node("FEVAL", STEPS, 0.99)], 0),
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
    if "MASS" in names and not method.startswith("ARKStep"):
        return False
    if "LINEAR_SYSTEM" in names and package[:3] not in ("CVO", "ARK"):
        return False
    return not (method in EXPLICIT and "LS_" in names)


class Names(Case):
    def setUp(self):
        super().setUp()
        config = (PREFIX / "include/sundials/sundials_config.h").read_text(encoding="utf-8")
        self.release = re.search(r'SUNDIALS_VERSION "(.*)"', config)[1]

    def advice(self, solver, scene, traits=TRAITS, command="./model"):
        (package, method, entry), (members, timers, flag) = solver, scene
        described = {"package": package, "method": method, "linear_solver": "dense",
                     "settings": {"unknowns": 5000}, **members,
                     "counters": {"steps": STEPS, **members.get("counters", {})},
                     "evidence": {**signs("sampled", *traits), **members.get("evidence", {})}}
        failures = [{"entry": entry, "solver": 0, "flag": flag, "t": 1, "h": 1e-9}]
        failures = failures if flag else []
        self.save("in.json", run_data(1, node(entry, 1, 1, *timers, solver=0), solvers=[described],
                                      failures=failures,
                                      meta={"sundials_version": self.release, "command": command}))
        self.suntimer("report", "in.json", "-o", "out.json")
        return " ".join(finding["text"] for finding in self.load("out.json")["findings"])

    def test_advice(self):
        lacks = {trait for trait in ("klu", "lapack")
                 if not list(PREFIX.glob(f"include/sunlinsol/sunlinsol_{trait}*.h"))}
        printed = set()
        for solver, scene in itertools.product(SOLVERS, SCENES):
            package, method, entry = solver
            known = declared(package.lower(), "sunlinsol") | {entry}
            if method == "SPRKStep" and "SPRKStepCreate" not in known:
                continue  # it came with 6.6
            if is_possible(package, method, *scene[:2]):
                names = set(NAME.findall(self.advice(solver, scene, set(TRAITS) - lacks)))
                self.assertEqual(names - known, set(), (solver, scene))
                printed |= names

        # The scenes leave out no name in the rules' sentences, whole or after a prefix.
        sentences = " ".join(sentence for source in RULES.glob("*.c")
                             if source.stem != "names"
                             for sentence in re.findall(r'"(.*?)"', source.read_text()))
        usable = {name for name in NAME.findall(sentences)
                  if not any(trait in name.lower() for trait in lacks)}
        self.assertEqual(usable - printed, {"ARKStep", "ERKStep", "LSRKStep", "MRIStep"})
        endings = set(re.findall(r"(?:%s|\b)((?:Set|Root|Sens|S[SV]tol)[A-Za-z]{4,})", sentences))
        self.assertIn("SetMaxStep", endings)
        for ending in endings - {"Sensitivities"}:
            self.assertTrue(any(name.endswith(ending) for name in printed), ending)

    def test_an_explicit_stepper_has_no_iteration_to_tighten(self):
        for method in ["ARKStep implicit", "ARKStep ImEx", *EXPLICIT]:
            text = self.advice(("ARKODE", method, "ARKodeEvolve"), JITTER)
            self.assertEqual("SetNonlinConvCoef" in text, method not in EXPLICIT, method)

    def test_python_gets_no_c(self):
        """Only the entry point and its flag are named, as in the error that the user has seen."""
        for solver, scene in itertools.product(SOLVERS[1:6:2] + SOLVERS[4:5], SCENES):
            text = self.advice(solver, scene, command="/usr/bin/python3.12 model.py")
            text = re.sub(rf"{solver[2]} failed( with \w+)?", "", text)
            self.assertEqual(NAME.findall(text) + re.findall(r"[{}]| [.,:]|[,:]\.", text), [], text)

    def test_only_what_the_program_has(self):
        texts = {traits: " ".join(self.advice(SOLVERS[0], scene, traits) for scene in SCENES[-6:])
                 for traits in (TRAITS, ("preloadable",), ("serial_vector",))}
        for word in ("CVBandPrecInit", "Lapack", "SUNLinSol_KLU ", "suntimer tune"):
            self.assertIn(word, texts[TRAITS])
            self.assertNotIn(word, texts["preloadable",])
        self.assertNotIn("suntimer", texts["serial_vector",])
        self.assertIn("tune", self.advice(SOLVERS[4], SCENES[-5]))

    def test_flags(self):
        """A report takes a flag's name from the header of the package that returned it."""
        for package, method, entry in SOLVERS[:6]:
            with self.subTest(package):
                header = PREFIX / f"include/{package.lower()}/{package.lower()}.h"
                defined = {(name, int(flag)) for name, flag in
                           re.findall(r"#define (\w+) +(-\d+)", header.read_text(encoding="utf-8"))}
                failures = [{"entry": entry, "solver": 0, "flag": flag} for _, flag in defined]
                self.save("in.json", run_data(1, solvers=[{"package": package, "method": method}],
                                              failures=failures,
                                              meta={"sundials_version": self.release}))
                self.suntimer("report", "in.json", "-o", "out.json")
                named = {(failure["name"], failure["flag"])
                         for failure in self.load("out.json")["failures"] if "name" in failure}
                self.assertEqual(named - defined, set())
                self.assertGreater(len(named), 0.7 * len(defined))
