"""`suntimer run --solver` on programs that know nothing of suntimer, with both kinds of probe."""

import os
import unittest
from pathlib import Path

import support

UNCHANGED = support.BUILD / "tests/choice/unchanged"
MODELS = support.BUILD / "examples/models"
KLU = (MODELS / "grid_tailored").exists()
DIRECT = "klu" if KLU else "band"


def calls(node, name):
    inner = sum(calls(child, name) for child in node.get("children", []))
    return inner + (node["calls"] if node["name"] == name else 0)


class Patched(support.Case):
    probes = "patched"
    variables = {}

    def run_with(self, solver, *command, status=0, options=()):
        done = self.suntimer("run", "--probes", self.probes, "--solver", solver, *options, "-o",
                             "run.json", "--", *command, status=status, **self.variables)
        if status == 0:
            self.data = self.load("run.json")
            self.assertEqual(self.data["meta"]["probes"], self.probes)
        return done

    def calls(self, *names):
        return sum(calls(self.data["locations"][0]["tree"], name) for name in names)

    def solve(self, case, solver):
        """Checks the solution and the count of evaluations. Returns the calls of the Jacobian."""
        error, rates, jacobians = self.run_with(solver, UNCHANGED, case).stdout.split()[:3]
        self.assertLess(float(error), 1e-4, solver)
        self.assertEqual(self.data["labels"]["solver"], solver)
        self.assertEqual(self.calls("FEVAL", "FEVAL_JACOBIAN_GENERATION", "FEVAL_PRE_SETUP",
                                    "FEVAL_LS_SOLVE"), int(rates), solver)
        return int(jacobians)

    def refused(self, case, solver, *words):
        message = self.run_with(solver, UNCHANGED, case, status=2).stderr
        for word in words:
            self.assertIn(word, message)

    def test_preconditioners_are_told_apart_and_no_list_of_choices_is_shown(self):
        text = self.suntimer("sweep", "--solver", "spgmr+ilu,spgmr+ilut", "--probes", self.probes,
                             "--repeat", "1", "-o", "runs", "--", MODELS / "grid", "100",
                             **self.variables).stdout
        self.assertIn("spbcgs+none", self.load("runs/spgmr+ilu/001.json")["labels"]["choices"])
        self.assertNotIn("spbcgs", text)
        self.assertNotIn("Every configuration ran", text)

    def test_each_package_gets_the_solver_that_is_named(self):
        for case in ("cvode", "ida", "arkode", "bandpre"):
            for solver in (DIRECT, "band", "spgmr+band", "spgmr+jacobi", "spbcgs+ilu",
                           "spgmr+ilut"):
                with self.subTest(case=case, solver=solver):
                    self.assertEqual(self.solve(case, solver), 0)
                    used, = self.data["solvers"]
                    method, _, preconditioner = solver.partition("+")
                    self.assertEqual((used["linear_solver"], used["preconditioner"]),
                                     (method, preconditioner or "none"))
                    if (case, solver) == ("bandpre", "spgmr+band"):  # the program's own set-up
                        self.assertNotIn("pattern", used)
                        continue
                    self.assertEqual(used["pattern"]["nonzeros"], 3 * 20 - 2)
                    self.assertEqual(self.calls("PATTERN_DETECTION"), 1)

    def test_the_programs_jacobian_serves_unless_it_is_dropped(self):
        for solver in ("own", "dense", DIRECT + ":jacobian=user"):
            self.assertGreater(self.solve("cvode", solver), 0)
        self.assertEqual(self.solve("cvode", "own:jacobian=dq"), 0)

    def test_a_jump_out_of_the_detection_leaves_no_timer_open(self):
        self.solve("jump", "band")
        self.assertEqual(self.calls("PATTERN_DETECTION"), 2)
        top = self.data["locations"][0]["tree"]["children"]
        self.assertEqual({node["name"] for node in top}, {"CVode"})

    def test_a_lower_order_takes_more_steps(self):
        for case in ("cvode", "ida"):
            self.solve(case, "own")
            steps = self.data["solvers"][0]["counters"]["steps"]
            self.solve(case, "own:maxord=2")
            self.assertGreater(self.data["solvers"][0]["counters"]["steps"], 1.2 * steps)
        self.refused("cvode", "own:maxord=7", "does not take that maxord")

    def test_a_limit_on_steps_wins_over_the_programs(self):
        for case in ("cvode", "ida", "arkode"):
            self.run_with("own:max_num_steps=7", UNCHANGED, case, status=1)
            run = self.load("run.json")
            self.assertEqual(run["solvers"][0]["counters"]["steps"], 7, case)
            self.assertRegex(run["failures"][0]["name"], "_TOO_MUCH_WORK$")
            self.solve(case, "band:max_num_steps=100000")

    def test_what_is_out_of_reach_is_refused_by_name_and_the_rest_works(self):
        self.solve("mass", "band")
        self.refused("custom", "band", "or custom one; possible here: own, spgmr+none, ")
        self.solve("custom", "spbcgs+none")
        self.assertNotIn("band", self.data["labels"]["choices"])
        self.refused("cvode", "spgmr+user", "the program has no preconditioner")
        self.refused("explicit", "band", "has no linear solver")
        self.refused("coupled", "spgmr+ilu", "the Jacobian is dense",
                     "here: own, dense, spgmr+none, spgmr+ilut")
        self.refused("cvode", "band:pattern=none.mtx", "No such file")

    @unittest.skipUnless(KLU, "this SUNDIALS has no KLU")
    def test_the_models_get_their_true_pattern_and_solution(self):
        def entries(name):
            return set((self.folder / name).read_text().splitlines()[2:])

        for model in ("building", "transport", "network", "grid"):
            with self.subTest(model):
                peer = self.execute(MODELS / f"{model}_tailored", 300, "true.mtx").stdout.split()
                for solver in ("klu", "spgmr+ilut"):
                    words = self.run_with(solver, MODELS / model, 300,
                                          options=("--save-pattern", "found.mtx")).stdout.split()
                    self.assertAlmostEqual(float(words[5][:-1]) / float(peer[5][:-1]), 1, 3)
                    diagonal = {f"{i} {i}" for i in range(1, 400) if model != "grid"}
                    self.assertEqual(entries("found.mtx") - diagonal,
                                     entries("true.mtx") - diagonal)
                self.run_with("klu:pattern=found.mtx", MODELS / model, 300)
                self.assertEqual(self.calls("PATTERN_DETECTION"), 0)


class Driver(support.Case):
    def test_a_solve_before_it_chooses_is_left_alone(self):
        done = self.suntimer("run", "--solver", "spgmr+user", "--",
                             support.BUILD / "examples/diurnal", "--mesh", 8)
        self.assertIn("spgmr+user", done.stdout)
        self.assertNotIn("link it again", done.stderr)

    def test_one_that_does_not_announce_itself_is_told_to_link_again(self):
        done = self.suntimer("run", "--solver", "band", "--", UNCHANGED, "labels")
        self.assertIn("link it again with this release's libsuntimer_choice", done.stderr)


class Preloaded(Patched):
    probes = "preloaded"
    variables = {"LD_LIBRARY_PATH": os.environ["TEST_PRISTINE"] + "/lib"}

    def test_a_sundials_without_klu_keeps_the_other_choices(self):
        (self.folder / "lib").mkdir()
        for library in Path(self.variables["LD_LIBRARY_PATH"]).glob("libsundials_*.so.*"):
            if "klu" not in library.name:
                (self.folder / "lib" / library.name).symlink_to(library)
        self.variables = {"LD_LIBRARY_PATH": self.folder / "lib"}
        self.refused("cvode", "klu", "built without KLU; possible here: own, dense, band, spgmr")
        self.solve("cvode", "spgmr+ilut")
