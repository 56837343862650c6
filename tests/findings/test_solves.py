"""Real solves: each ailment is named first, its cure ends that, and healthy runs get no cause.

The rules that are tested here count steps and calls, so a busy machine changes nothing."""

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
    "bdf_stability": ("stability_limit", None, None, "CVodeSetMaxOrd", "suntimer tune"),
    "sqrt_flow": ("steep_nonlinearity", None, None, "linear in a small range"),
    "tight_atol": ("tight_tolerance", 3, None, "tolerance is 1e-18", "CVodeSVtolerances"),
    "algebraic_error_test": ("algebraic_error_test", 3, None, "IDASetId", "IDASetSuppressAlg"),
    "high_index": ("high_index", 4, None, "index above 1", "IDACalcIC"),
    "newton_step_cap": ("newton_step_limit", None, None, "length of 1.", "KINSetMaxNewtonStep"),
    "sensitivity_dq": ("sensitivity_differences", None, None, "CVodeSensInit"),
    "restarts": ("frequent_restarts", None, None, "CVodeReInit"),
}
# What the time of a run decides, not its steps.
TIMED = {"dear_jacobian", "direct_solver", "outside_solver"}
HEALTHY = ["relaxation bdf 1e-3", "relaxation bdf 1e-6 jacobian", "relaxation ida 1e-4",
           "relaxation dirk 1e-2", "oregonator bdf 1e-6", "oregonator ida 1e-2", "neuron bdf 1e-3",
           "neuron ida 1e-3", "neuron dirk 1e-2", "orbit bdf 1e-8", "orbit adams 1e-6",
           "orbit erk 1e-6", "spring bdf 1e-2", "spring ida 1e-6", "spring erk 1e-3",
           "daylight bdf 1e-10", "daylight dirk 1e-3", "rectifier ida 1e-6",
           "brusselator dirk 1e-2", "brusselator erk 1e-2", "brusselator adams 1e-3"]


class Solves(Case):
    settings = {}

    def solve(self, program, *arguments, options=()):
        """The run file's data, with the text report as `report` and the program's `calls`."""
        folder = "examples/ailments" if program in AILMENTS else "tests/findings"
        done = self.suntimer("run", "--probes", PROBES, *options, "-o", "run.json", "--",
                             BUILD / folder / program, *arguments, status=None, **LIBRARIES,
                             **self.settings)
        run = self.load("run.json")
        self.assertEqual(run["meta"]["probes"], PROBES)
        run["report"] = self.suntimer("report", "run.json").stdout
        self.assertLessEqual(max(map(len, run["report"].splitlines()[3:])), 100)
        run["report"] = " ".join(run["report"].split())
        run["calls"] = int(re.search(r"calls (\d+)$", done.stdout, re.MULTILINE)[1])
        return run

    def causes(self, run):
        return [finding["kind"] for finding in run["findings"] if finding["kind"] not in TIMED]

    def assertNamedAndCured(self, kind, *command):
        """Returns the finding. The cure makes the solve succeed, or saves most of its calls."""
        ill, cured = self.solve(*command), self.solve(*command, "--cured")
        self.assertEqual([finding["kind"] for finding in ill["findings"]][:1], [kind],
                         ill["report"])
        self.assertEqual((self.causes(cured), cured["failures"]), ([], []), cured["report"])
        if kind != "non_finite" and not ill["failures"]:
            self.assertGreater(ill["calls"], 5 * cured["calls"])
        self.assertIn(ill["findings"][0]["text"], ill["report"])
        return ill["findings"][0]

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
        names = self.execute(BUILD / "tests/findings/second").stdout.split()
        self.assertEqual({name.partition(":")[0] for name in names},
                         {kind for kind, *_ in AILMENTS.values()} - {"frequent_restarts"})
        for name in names:
            with self.subTest(name):
                self.assertNamedAndCured(name.partition(":")[0], "second", name)

    def test_healthy_runs(self):
        for arguments in HEALTHY:
            if "dirk" in arguments and not os.environ["FINDINGS_RELEASE"].startswith("7.1."):
                continue  # the default method differs by release, and some fail on these models
            with self.subTest(arguments):
                run = self.solve("healthy", *arguments.split())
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
        self.assertIn("KIN_LINESEARCH decides", finding["text"])

    def test_the_check_names_the_worst_entry(self):
        finding = self.solve("wrong_jacobian", options=["--check-jacobian"])["findings"][0]
        self.assertEqual(finding["title"], "Wrong Jacobian")
        row, column = map(int, re.search(r"row (\d+), column (\d+)", finding["text"]).groups())
        self.assertEqual((abs(row - column), finding["component"]), (1, row))

    def test_advice_on_cost_is_left_out_while_the_solves_fail(self):
        self.assertEqual(len(self.solve("high_index")["findings"]), 1)
