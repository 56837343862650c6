"""Real solves: each ailment is named first, its cure ends that, and healthy runs get no cause.

The rules that are tested here count steps, calls or CPU time, so a busy machine changes nothing."""

import os
import re

from support import BUILD, SOURCE, Case

PROBES = os.environ["FINDINGS_PROBES"]
LIBRARIES = ({"LD_LIBRARY_PATH": os.environ["FINDINGS_LIBRARIES"]}
             if "FINDINGS_LIBRARIES" in os.environ else {})

# Kind, component, time, and words of the finding.
AILMENTS = {
    "wrong_jacobian": ("wrong_jacobian", None, None, "CVodeSetJacFn", "--check-jacobian"),
    "wrong_jtimes": ("wrong_jacobian", None, None, "CVodeSetJacTimes", "--check-jacobian"),
    "chatter": ("chatter", 2, 1.53, "back and forth by 6", "CVodeRootInit"),
    "nan_rhs": ("non_finite", 5, 800, "returned NaN"),
    "max_step": ("step_limit", None, None, "largest allowed, 1.", "CVodeSetMaxStep"),
    "stop_times": ("step_limit", None, None, "a stop time", "CVodeSetStopTime"),
    "bdf_stability": ("stability_limit", None, None, "CVodeSetMaxOrd"),
    "sqrt_flow": ("steep_nonlinearity", None, None, "linear in a small range"),
    "tight_atol": ("tight_tolerance", 3, None, "tolerance is 1e-18", "CVodeSVtolerances"),
    "algebraic_error_test": ("algebraic_error_test", 3, None, "IDASetId", "IDASetSuppressAlg"),
    "high_index": ("high_index", 4, None, "index above 1", "IDACalcIC"),
    "newton_step_cap": ("newton_step_limit", None, None, "length of 1.", "KINSetMaxNewtonStep"),
    "sensitivity_dq": ("sensitivity_differences", None, None, "CVodeSensInit"),
    "restarts": ("frequent_restarts", None, None, "CVodeReInit"),
    "output_in_past": ("backward_in_time", None, 2, "asked for t = 0.5,"),
    "too_close": ("output_too_close", None, 0.8, "0.79999999999999993", "0.80000000000000004"),
    "min_step": ("min_step", None, 2.626, "none below 1e-06", "CVodeSetMinStep"),
    "endless_steady_state": ("past_steady_state", None, None, "threshold"),
    "unscaled_residual": ("unscaled_residual", 9, None, "KINSol"),
    "loose_newton": ("loose_newton", 1, None, "SetNonlinConvCoef"),
    "sensitivity_noise": ("sensitivity_noise", None, None, "CVodeSensSStolerances"),
    "harsh_valve": ("steep_nonlinearity", 0, None, "lower the gain"),
    "index_two": ("high_index", 4, None, "index above 1"),
    "step_budget": ("failed_solve", None, 50.5, "steps look healthy", "CVodeSetMaxNumSteps"),
    "own_step_limit": ("stopped_short", None, None, "t = 1500 ", "after 5000 steps"),
    "poor_linear_solves": ("inexact_linear_solves", None, None, "at most 5 iterations"),
    "table_lookup": ("dear_function", None, None, "a call"),
}
# Their cures save no calls.
NO_SAVING = {"non_finite", "stopped_short", "dear_function", "dear_matrix_sum"}
# The cause that each public report came to, by the name of its model in models/reported.c.
REPORTED = {
    "pybammsolvers-35": "output_too_close", "roadrunner-1349": "tight_tolerance",
    "PK-Sim-919": "non_finite", "OMSimulator-1270": "frequent_restarts",
    "mfem-1406": "newton_step_limit", "OMSimulator-1277": "min_step",
    "BOUT-dev-433": "inexact_linear_solves", "cantera-1377": "inexact_linear_solves",
    "PyBaMM-1065": "failed_solve", "AtChem2-384": "tight_tolerance",
}
# The name that the first finding of a model gives as its cure.
CURES = {
    "bdf_stability": "own:maxord=2",
    "loose_newton": "own:nonlin_conv_coef=0.0001",
    "max_step": "own:max_step=0",
    "min_step": "own:min_step=0",
    "poor_linear_solves": "dense",
    "sensitivity_noise": "own:sensitivity_tolerance=1e6",
    "step_budget": "own:max_num_steps=100000",
    "tight_atol": "own:tolerance=1e3",
    "lookalikes index-2": "own:suppress_alg=1",
    "lookalikes stiff-adams": "own:method=bdf",
    "lookalikes stiff-erk": "own:method=implicit",
    "reported cantera-1377": "dense",
    "second algebraic_error_test:ida": "own:suppress_alg=1",
    "second wrong_jacobian:ida": "own:jacobian=dq",
    "second_uses inexact_linear_solves:arkode": "dense",
    "second_uses inexact_linear_solves:kinsol": "dense",
    "second_uses loose_newton:cvode": "own:nonlin_conv_coef=0.01",
    "second_uses min_step:ida": "own:min_step=0",
    "second_uses sensitivity_noise:ida": "own:sensitivity_tolerance=1e6",
}
# What the time of a run decides, not its steps.
TIMED = {"dear_jacobian", "dense_matrix", "direct_solver", "outside_solver", "dear_preconditioner",
         "weak_preconditioner"}
HEALTHY = ["relaxation bdf 1e-3", "relaxation bdf 1e-6 jacobian", "relaxation ida 1e-4",
           "relaxation dirk 1e-2", "oregonator bdf 1e-6", "oregonator ida 1e-2", "neuron bdf 1e-3",
           "neuron ida 1e-3", "neuron dirk 1e-2", "orbit bdf 1e-8", "orbit adams 1e-6",
           "orbit erk 1e-6", "spring bdf 1e-2", "spring ida 1e-6", "spring erk 1e-3",
           "daylight bdf 1e-10", "rectifier ida 1e-6",
           "brusselator dirk 1e-2", "brusselator erk 1e-2", "brusselator adams 1e-3"]


class Solves(Case):
    settings = {}

    def solve(self, program, *arguments, options=(), **settings):
        """The run file's data, with the text report as `report` and the program's `calls`."""
        folder = "examples/ailments" if program in AILMENTS else "tests/findings"
        done = self.suntimer("run", "--probes", PROBES, *options, "-o", "run.json", "--",
                             BUILD / folder / program, *arguments, status=None, **LIBRARIES,
                             **self.settings, **settings)
        run = self.load("run.json")
        self.assertEqual(run["meta"]["probes"], PROBES)
        run["report"] = self.suntimer("report", "run.json").stdout
        self.assertLessEqual(max(map(len, run["report"].splitlines()[3:])), 100)
        run["report"] = " ".join(run["report"].split())
        run["calls"] = int(re.search(r"calls (\d+)$", done.stdout, re.MULTILINE)[1])
        return run

    def models(self, *programs):
        return [(program, name) for program in programs
                for name in self.execute(BUILD / "tests/findings" / program).stdout.split()]

    def causes(self, run):
        return [finding["kind"] for finding in run["findings"] if finding["kind"] not in TIMED]

    def assertNamedAndCured(self, kind, *command):
        """Returns the finding. The cure makes the solve succeed, or saves most of its calls."""
        clock = {"SUNTIMER_CLOCK": "cpu"} if kind.startswith("dear_") else {}
        ill, cured = self.solve(*command, **clock), self.solve(*command, "--cured", **clock)
        self.assertEqual(self.causes(ill)[:1], [kind], ill["report"])
        finding = next(finding for finding in ill["findings"] if finding["kind"] == kind)
        self.assertEqual((self.causes(cured), cured["failures"]), ([], []), cured["report"])
        if kind not in NO_SAVING and not ill["failures"]:
            self.assertGreater(ill["calls"], 2.5 * cured["calls"])
        self.assertIn(finding["text"], ill["report"])
        return finding

    def test_ailments(self):
        sources = (SOURCE / "examples/ailments").glob("*.c")
        self.assertEqual({source.stem for source in sources}, set(AILMENTS))
        for name, (kind, component, t, *words) in AILMENTS.items():
            with self.subTest(name):
                finding = self.assertNamedAndCured(kind, name)
                for word in words:
                    self.assertIn(word, finding["text"])
                if component is not None:
                    self.assertEqual(finding["component"], component)
                if t is not None:
                    self.assertAlmostEqual(finding["t"], t, delta=0.01 * t)

    def test_sampling_changes_no_cause(self):
        self.settings = {"SUNTIMER_SAMPLE": "32"}
        self.assertEqual(self.solve("chatter")["sample"], 32)
        self.test_ailments()
        self.test_healthy_runs()

    def test_second_models(self):
        models = self.models("second", "second_uses")
        self.assertEqual({name.partition(":")[0] for _, name in models},
                         {kind for kind, *_ in AILMENTS.values()}
                         - {"frequent_restarts", "failed_solve"})
        for program, name in models:
            with self.subTest(name):
                self.assertNamedAndCured(name.partition(":")[0], program, name)

    def test_public_reports(self):
        self.assertEqual([name for _, name in self.models("reported")], list(REPORTED))
        for name, kind in REPORTED.items():
            with self.subTest(name):
                ill, cured = self.solve("reported", name), self.solve("reported", name, "--cured")
                self.assertEqual(self.causes(ill)[:1], [kind], ill["report"])
                self.assertNotIn(kind, self.causes(cured))
                self.assertEqual(cured["failures"], [])

    def test_a_solution_that_ends_is_no_high_index(self):
        finding = self.solve("reported", "PyBaMM-1065")["findings"][0]
        self.assertEqual(finding["title"], "The solution ends or jumps")
        self.assertAlmostEqual(finding["t"], 0.8 / 0.25)

    def test_loose_stages_in_a_model_of_the_atmosphere(self):
        run = self.solve("healthy", "daylight", "dirk", "1e-3")
        if run["meta"]["sundials_version"] != "7.1.1":
            self.skipTest("the defaults of ARKODE differ between releases")
        self.assertEqual(self.causes(run), ["loose_newton"])

    def test_a_sum_of_sparse_matrices(self):
        if not (BUILD / "tests/findings/matrix_sums").exists():
            self.skipTest("SUNDIALS has no KLU")
        finding = self.assertNamedAndCured("dear_matrix_sum", "matrix_sums", "mass")
        self.assertIn("mass matrix", finding["text"])

    def test_the_rows_of_a_solver_add_up(self):
        self.settings = {"SUNTIMER_CLOCK": "cpu"}
        for name in ("sensitivity_dq", "wrong_jtimes", "unscaled_residual", "index_two"):
            with self.subTest(name):
                self.solve(name)
                rows = re.findall(r"(?m)^( +)\S.*? ([\d.]+) (s|ms|us|ns) +\S+%$",
                                  self.suntimer("report", "run.json").stdout.split("Call tree")[0])
                units = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
                parts = sum(float(time) * units[unit] for indent, time, unit in rows
                            if len(indent) == 4)
                self.assertAlmostEqual(parts / (float(rows[0][1]) * units[rows[0][2]]), 1,
                                       delta=0.011)

    def test_each_cure_works(self):
        for name, cure in CURES.items():
            with self.subTest(name):
                ill = self.solve(*name.split())
                self.assertEqual(ill["findings"][0].get("cure"), cure)
                cured = self.solve(*name.split(), options=["--solver", cure])
                self.assertIn(f"suntimer run --solver {cure} -- PROGRAM", ill["report"])
                self.assertEqual((self.causes(cured), cured["failures"]), ([], []))
                if not ill["failures"]:
                    self.assertGreater(ill["calls"], 2.5 * cured["calls"])

    def test_units_change_no_finding(self):
        """Units are powers of two, so a solve differs only where they change its pivots."""
        def verdict(run):
            return [(finding["kind"], finding.get("component")) for finding in run["findings"]
                    if finding["kind"] not in TIMED | {"dear_function", "rejection_burst"}]

        models = self.models("second", "second_uses", "lookalikes")
        compared = 0
        for seed, model in enumerate(models, 1):
            with self.subTest(model):
                self.settings = {}
                plain = self.solve(*model)
                self.settings = {"MODEL_UNITS": str(seed)}
                scaled = self.solve(*model)
                if scaled["solvers"][0]["counters"] == plain["solvers"][0]["counters"]:
                    self.assertEqual(verdict(scaled), verdict(plain))
                    compared += 1
        self.assertGreater(compared, len(models) / 2)

    def test_healthy_runs(self):
        for arguments in HEALTHY:
            with self.subTest(arguments):
                run = self.solve("healthy", *arguments.split())
                release = run["meta"]["sundials_version"]
                if "dirk" in arguments and run["failures"] and release != "7.1.1":
                    self.skipTest(f"ARKODE {release}, whose defaults differ, fails on this model")
                self.assertGreater(run["solvers"][0]["counters"]["steps"], 5000)
                self.assertEqual(self.causes(run), [], run["report"])

    def test_a_failure_is_explained(self):
        run = self.solve("second", "high_index:ida")
        failure, = run["failures"]
        self.assertEqual((failure["name"], failure["flag"], failure["count"], failure["t"]),
                         ("IDA_ERR_FAIL", -3, 1, 0))
        self.assertRegex(run["report"], r"1 x IDASolve returned -3, IDA_ERR_FAIL, at t = 0 with "
                                        r"h = \S+: the error test failed again and again")

    def test_a_failure_of_no_known_cause_blames_a_component(self):
        finding = self.solve("lookalikes", "blow-up")["findings"][0]
        self.assertEqual((finding["kind"], finding["component"]), ("failed_solve", 1))
        self.assertAlmostEqual(finding["t"], 1, delta=0.01)

    def test_stiffness_is_named_with_its_time_scale(self):
        for name in ("stiff-erk", "stiff-adams"):
            with self.subTest(name):
                text = self.assertNamedAndCured("stiff_problem", "lookalikes", name)["text"]
                scale = float(re.search(r"time scale near (\S+)", text)[1])
                self.assertAlmostEqual(scale, 1e-4, delta=1e-5)

    def test_index_2_that_only_slows_the_solve(self):
        self.assertEqual(self.assertNamedAndCured("high_index", "lookalikes", "index-2")
                         ["component"], 4)

    def test_growth_is_told_from_a_value_out_of_range(self):
        unstable = self.assertNamedAndCured("non_finite", "lookalikes", "fixed-step")
        self.assertIn("fixed step", unstable["text"])
        unbounded = self.solve("lookalikes", "overflow")["findings"][0]
        self.assertEqual((unbounded["title"], unbounded["component"]),
                         ("Values grow without bound", 1))

    def test_jumps_in_time_and_kinks_are_no_chatter(self):
        ill = self.solve("lookalikes", "square-wave")
        self.assertEqual(ill["findings"][0]["title"], "The function jumps often")
        self.assertRegex(ill["findings"][0]["text"], r"a jump of about 2(\.1)? ")
        cured = self.solve("lookalikes", "square-wave", "--cured")
        self.assertNotIn("chatter", self.causes(cured))
        self.assertGreater(ill["calls"], 2 * cured["calls"])
        self.assertEqual(self.causes(self.solve("lookalikes", "ball")), [])

    def test_more_steps_are_not_advised_where_they_cannot_help(self):
        for name, t, words in (("table-ends", 2, "returned a positive value"),
                               ("valve", 3, "the solver is stuck")):
            with self.subTest(name):
                run = self.solve("lookalikes", name)
                self.assertIn(words, run["findings"][0]["text"])
                self.assertAlmostEqual(run["findings"][0]["t"], t)
                self.assertNotIn("SetMaxNumSteps", run["report"])

    def test_divergence_is_named_beside_the_limit_on_newton_steps(self):
        finding = self.assertNamedAndCured("newton_step_limit", "lookalikes", "overshoot")
        self.assertIn("(KIN_LINESEARCH) decides", finding["text"])

    def test_the_check_names_the_worst_entry(self):
        finding = self.solve("wrong_jacobian", options=["--check-jacobian"])["findings"][0]
        self.assertEqual(finding["title"], "Wrong Jacobian")
        row, column = map(int, re.search(r"row (\d+), column (\d+)", finding["text"]).groups())
        self.assertEqual((abs(row - column), finding["component"]), (1, row))

    def test_advice_on_cost_is_left_out_while_the_solves_fail(self):
        self.assertEqual(len(self.solve("high_index")["findings"]), 1)
