"""What a program sets, asks and changes under another solver, against its plain run."""

import collections
import math
import os
import unittest

import changing
from changing import KLU, RELEASE, SPARSE, figures, program
from preloading import PREFIX, PRELOAD, build

SOLVES = 5  # in each sequence


class Interface(changing.Case):
    def plain(self, case):
        return figures(self.execute(program("habits.c"), case, **self.variables))

    def habit(self, case, name, **members):
        return figures(self.named(name, program("habits.c"), case, **members))

    def agrees(self, case, *names, within=1e-4, **members):
        """Returns the figures of the plain run, and those under each name."""
        runs = [self.plain(case), *(self.habit(case, name, **members) for name in names)]
        for name, run in zip(names, runs[1:]):
            self.assertAlmostEqual(run["middle"], runs[0]["middle"], delta=within, msg=name)
        return runs

    def refused(self, case, name, *words, options=()):
        self.named(name, program("habits.c", *options), case, status=2)
        for word in words:
            self.assertIn(word, self.report)

    def test_the_name_of_the_programs_own_set_up_gives_its_own_result(self):
        for case, name in (("epsLin", "spgmr+user:maxl=100"), ("epsLin", "spgmr+user"),
                           ("restarts", "spgmr"), ("bandPreconditioner", "spgmr+band"),
                           ("bbdPreconditioner", "spgmr+user"), ("sideEffect", "dense")):
            self.assertEqual(self.habit(case, name), self.plain(case), (case, name))
            self.assertNotIn("unused_callbacks", self.load("run.json"))

    def test_the_settings_of_the_integrator_survive(self):
        plain, wider, looser = self.agrees("epsLin", "own:maxl=101", "own:eps_lin=0.001",
                                           within=0.01)
        self.assertAlmostEqual(wider["iterations"] / plain["iterations"], 1, delta=0.15)
        self.assertLess(looser["iterations"], 0.8 * plain["iterations"])
        for case in ("earlySetting", "lateSetting", *["options"] * (RELEASE >= (7, 5))):
            plain, changed = self.agrees(case, SPARSE)
            self.assertAlmostEqual(changed["jacobians"], plain["jacobians"], delta=3, msg=case)
        self.assertEqual(self.habit("ownSolverAfter", "spgmr"), {"flag": 0})
        self.agrees("preconditionerData", "spbcgs+user")

    def test_a_names_setting_wins_over_what_the_program_sets_later(self):
        for case in ("cvodeOrder", "arkodeOrder"):
            plain, lower = self.agrees(case, "own:maxord=2", within=1e-3)
            self.assertGreater(lower["steps"], 2 * plain["steps"], case)

    def test_the_programs_krylov_solver_gives_its_settings_and_gets_the_results(self):
        _, changed = self.agrees("restarts", "own:maxl=1")
        settings = self.load("run.json")["solvers"][0]["settings"]
        self.assertEqual(settings["krylov_dimension"], {"min": 1, "max": 1})
        self.assertGreater(changed["last"], 1)  # more than the dimension, so it has restarted

    def test_a_built_in_preconditioner_survives_and_takes_options(self):
        for case in ("bandPreconditioner", "bbdPreconditioner"):
            plain, other, wider, direct = self.agrees(case, "spfgmr+band", "own:bandwidth=1",
                                                      "band")
            self.assertAlmostEqual(other["iterations"] / plain["iterations"], 1, delta=0.3)
            self.assertGreater(other["evaluations"], 0)
            self.assertLess(wider["iterations"], 0.7 * plain["iterations"])
            self.assertEqual(direct["evaluations"], 0)

    def test_own_refuses_the_options_of_other_solvers(self):
        self.refused("sideEffect", "own:maxl=9", "the program's solver is dense, and maxl is for")

    def test_callbacks_that_are_no_longer_called_are_named(self):
        for case, name, unused in (("sideEffect", SPARSE, "jacobian"),
                                   ("sideEffect", "own:jacobian=dq", "jacobian"),
                                   ("preconditionerData", "spgmr+ilut", "preconditioner")):
            self.habit(case, name)
            self.assertEqual(self.load("run.json")["unused_callbacks"], [unused])
            self.assertRegex(self.report, f"not called +the program's {unused}")
        self.agrees("sideEffect", SPARSE + ":jacobian=user")
        self.assertNotIn("not called", self.report)

    @unittest.skipIf(RELEASE < (6, 5), "this release has no CVodeGetJac")
    def test_the_jacobian_comes_back_in_the_programs_kind_of_matrix(self):
        right = '{"diagonal": -200, "above": 100}\n{"diagonal": -100, "above": 50}\n'
        for case, name in (("getDenseJacobian", SPARSE), ("getDenseJacobian", "band"),
                           ("getDenseJacobian", "spgmr+ilut"), ("getBandJacobian", "dense"),
                           ("getBandJacobian", SPARSE)):
            self.assertEqual(self.named(name, program("habits.c"), case).stdout, right, name)
        self.refused("getDenseJacobian", "spgmr", "calls CVodeGetJac")

    @unittest.skipIf(RELEASE < (6, 5), "this release has no CVodeGetJac")
    def test_a_jacobian_that_lacks_its_full_row_is_not_given_out(self):
        cells = 2200
        reader = program("full_row.c", "-DREADS_JACOBIAN")
        self.named("spgmr+ilu", reader, cells, "even", status=2)
        self.assertIn("calls CVodeGetJac", self.report)
        whole = figures(self.named("spgmr+ilu:side=left", reader, cells, "even"))
        self.assertAlmostEqual(whole["entry"] * cells, 1, delta=0.01)

    @unittest.skipUnless(KLU, "this SUNDIALS has no KLU")
    def test_a_sparse_jacobian_may_grow(self):
        self.agrees("kluGrows", "klu", "own:ordering=amd", "spgmr+ilu", "spgmr+ilut",
                    "band:jacobian=user")
        self.refused("kluGrows", "band", "SUNLinSol_KLUGetNumeric", options=("-DREADS_FACTORS",))

    @unittest.skipIf(RELEASE < (7, 9), "this release may have no ARKodeInit")
    def test_arkode_may_be_initialized_before_its_first_step(self):
        plain, *_, lower = self.agrees("arkodeInit", SPARSE, "dense", "band", "spgmr", "spgmr+ilut",
                                       "own:maxord=2")
        self.assertGreater(lower["steps"], plain["steps"])

    def test_a_refusal_is_a_failure_flag_and_the_program_lives_on(self):
        done = self.execute(program("habits.c"), "survivor", LD_PRELOAD=PRELOAD,
                            SUNTIMER_SOLVER="spgmr+user", SUNTIMER_OUTPUT="run.json",
                            **self.variables)
        self.assertEqual(figures(done), {"flags": [-22, -22]})
        self.assertEqual(done.stderr.count("the program has no preconditioner"), 1)
        self.refused("survivor", "spgmr+user", "refused: spgmr+user is impossible")

    def test_solves_may_take_turns(self):
        self.agrees("turns", SPARSE, "spgmr+ilut")
        self.agrees("turns", "own", options=("--check-jacobian",))
        self.assertEqual(self.load("run.json")["jacobian_check"]["verdict"], "right")
        self.variables = {**self.variables, "SUNTIMER_TOLERANCE_FACTOR": 0.5}
        self.agrees("turns", "own")
        self.assertEqual(self.load("run.json")["labels"]["tolerance_factor"], "0.5")

    def test_a_nested_solve_may_be_left_by_an_exception(self):
        nested = program("nested_exception.cpp", compiler="g++")
        for name in (SPARSE, "spgmr+ilut"):
            self.assertAlmostEqual(figures(self.named(name, nested))["middle"], 0.36788, 4)

    def test_arkode_trusts_no_factors_of_another_step_size(self):
        for case, name in (("krylovWithStops", "dense"), ("krylovWithStops", SPARSE),
                           ("denseWithOutputs", "own:order=3")):
            self.assertAlmostEqual(self.habit(case, name)["middle"], math.exp(-1), delta=2e-6,
                                   msg=(case, name))

    def test_a_linear_problem_may_gain_couplings_at_a_restart(self):
        self.agrees("linearCouplesLater", SPARSE, "band", within=1e-6)

    def sequences(self, name, first, end):
        """The seeds and results under the name. A refusal ends one seed's sequence."""
        lines = []
        while first < end:
            done = self.named(name, program("sequences.c"), first, end - first, status=None)
            lines += [line.split() for line in done.stdout.splitlines() if line[0].isdigit()]
            if done.returncode == 0:
                break
            self.assertEqual(done.returncode, 2, f"{name}: {done.stdout}{self.report}")
            self.assertIn("changes its linear solver between two steps", self.report)
            solves = collections.Counter(int(seed) for seed, _ in lines)
            first = 1 + next(seed for seed in range(first, end) if solves[seed] < SOLVES)
        return lines

    def test_any_sequence_of_legal_calls_gives_the_plain_result(self):
        names = (SPARSE, "dense", "band", "spgmr+ilut", "spgmr+band", "spgmr+jacobi", "spgmr",
                 "spbcgs+ilu", "sptfqmr+ilut", "spbcgs", "own:jacobian=dq", "band:jacobian=dq",
                 "own:method=adams", "band:method=adams", "own:method=explicit",
                 "own:iteration=fixedpoint", "own:tolerance=0.1", "own:order=3",
                 *["own:table=kvaerno_5_3_4"] * (RELEASE >= (6, 4)))
        count = int(os.environ.get("TEST_SEQUENCES", 60))
        for place, name in enumerate(names):
            first = place * count
            plain = self.execute(program("sequences.c"), first, count, **self.variables)
            right = collections.defaultdict(list)
            for seed, middle in map(str.split, plain.stdout.splitlines()):
                right[seed].append(float(middle))
            changed = self.sequences(name, first, first + count)
            self.assertGreater(len(changed), 0.9 * SOLVES * count, name)
            for seed, middle in changed:
                self.assertAlmostEqual(float(middle), right[seed].pop(0), delta=2e-5,
                                       msg=f"{name}, seed {seed}")


@unittest.skipIf(RELEASE < (7, 0), "each package of this release tells its version itself")
class NewerRelease(changing.Case):
    def pass_for(self, major, minor):
        core, renamed = "libsundials_core.so.7", "libsundials_real.so.7"
        folder = self.folder / str(major)
        folder.mkdir()
        real = (PREFIX / "lib" / core).read_bytes()
        (folder / renamed).write_bytes(real.replace(core.encode(), renamed.encode()))
        (folder / core).symlink_to(
            build(changing.PROGRAMS / "next_release.c", f"-DMAJOR={major}", f"-DMINOR={minor}",
                  "-shared", "-fPIC", "-Wl,--no-as-needed", folder / renamed))
        self.variables = {"LD_LIBRARY_PATH": folder}

    def test_it_is_timed_but_takes_no_name_other_than_own(self):
        command = program("habits.c"), "turns"
        plain = figures(self.execute(*command))
        for major, minor in (7, 99), (8, 0):
            self.pass_for(major, minor)
            self.assertEqual(figures(self.named("own", *command)), plain)
            self.assertEqual(self.load("run.json")["labels"]["solver"], "own")
            for name in "band", "own:method=adams":
                self.named(name, *command, status=2)
                self.assertIn(f"refused: SUNDIALS {major}.{minor} is newer than", self.report)


PatchedInterface = changing.with_patched_probes(Interface)
