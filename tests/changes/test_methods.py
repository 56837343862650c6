"""The method, iteration, table, tolerances and settings of a name, against SUNDIALS' counters."""

import math
import os
import unittest
from pathlib import Path

import changing
from changing import KLU, RELEASE, SPARSE, figures, program

CORRECTORS = ("simultaneous", "staggered", "staggered1")
DEFAULT_SOLVER = "klu" if KLU else "spgmr"
DRIVERS = os.environ.get("TEST_DRIVERS")


def methods():
    return program("methods.c", packages=("cvodes", "ida", "arkode"))


class Case(changing.Case):
    program = staticmethod(methods)

    def plain(self, words):
        return figures(self.execute(self.program(), *words.split(), **self.variables))

    def both(self, words, name, within=1e-4):
        """The figures of the plain run and of the named one, whose results agree."""
        plain = self.plain(words)
        changed = figures(self.named(name, self.program(), *words.split()))
        for result in ("middle", "sensitivity", "root", "adjoint"):
            if result in plain:
                self.assertAlmostEqual(changed[result], plain[result], delta=within,
                                       msg=(result, words, name))
        return plain, changed

    def ran(self, method, linear_solver):
        solver = self.load("run.json")["solvers"][0]
        self.assertEqual((solver["method"], solver["linear_solver"]), (method, linear_solver))

    def refused(self, words, name, cause):
        self.named(name, self.program(), *words.split(), status=2)
        self.assertIn(cause, self.report)


class Methods(Case):
    def test_a_stiff_problem_gets_bdf_and_a_linear_solver(self):
        plain, changed = self.both("adams fixedpoint stiff", "own:method=bdf")
        self.assertLess(changed["steps"], plain["steps"] / 10)
        self.assertGreater(changed["setups"], 0)
        self.ran("BDF", DEFAULT_SOLVER)
        self.assertIn("dense", self.load("run.json")["labels"]["choices"])
        for name, method, solver in (("band:method=bdf", "BDF", "band"),
                                     ("dense", "Adams", "dense"),
                                     ("spgmr+ilu:method=bdf", "BDF", "spgmr"),
                                     ("own:iteration=newton", "Adams", DEFAULT_SOLVER)):
            _, changed = self.both("adams fixedpoint stiff", name)
            self.assertLess(changed["steps"], plain["steps"] / 3, name)
            self.ran(method, solver)

    def test_a_mild_problem_sheds_its_jacobians(self):
        for name, method in (("own:method=adams", "Adams"), ("own:iteration=fixedpoint", "BDF")):
            plain, changed = self.both("bdf bdf_calls root", name)
            self.assertGreater(plain["jacobian_calls"], 0)
            self.assertEqual([changed[key] for key in ("jacobian_calls", "jacobians", "setups")],
                             [0, 0, 0])
            self.ran(method, "none")
            self.assertEqual(self.load("run.json")["unused_callbacks"], ["jacobian"])
        _, changed = self.both("bdf diagonal", "own:method=adams")
        self.assertEqual(changed["diagonal_evaluations"], 0)
        self.assertEqual(self.both("bdf krylov", "own:method=adams")[1]["linear_iterations"], 0)
        self.assertGreater(self.both("bdf", "dense:method=adams")[1]["jacobian_calls"], 0)

    def test_sensitivities_get_the_same_iteration(self):
        for corrector in CORRECTORS:
            plain, changed = self.both(f"adams fixedpoint stiff {corrector}", "own:method=bdf")
            self.assertLess(changed["steps"], plain["steps"] / 5, corrector)
            self.assertEqual(self.both(f"bdf {corrector}", "own:method=adams")[1]["setups"], 0)

    def test_an_adjoint_repeats_the_steps_of_another_method(self):
        for words, name in (("bdf adjoint", "own:method=adams"),
                            ("bdf adjoint", "own:iteration=fixedpoint"),
                            ("adams fixedpoint adjoint", "own:method=bdf")):
            self.both(words, name)

    def test_a_backward_problem_gets_the_method_too(self):
        plain, changed = self.both("adams fixedpoint stiff adjoint", "own:method=bdf")
        self.assertLess(changed["backward_steps"], plain["backward_steps"] / 5)

    def test_arkstep_treats_the_whole_function_in_one_way(self):
        for words in ("explicit stiff", "imex stiff", "imex no_loss", "imex insists"):
            _, changed = self.both(words, "own:method=implicit")
            self.assertEqual((changed["explicit"], changed["jacobian_calls"]), (0, 0), words)
            if "stiff" in words:
                by_hand = self.plain("implicit stiff")
                self.assertAlmostEqual(changed["steps"], by_hand["steps"], delta=5)
            self.ran("ARKStep implicit", DEFAULT_SOLVER)
        for words in ("implicit", "imex", "imex no_loss", "imex insists"):
            _, changed = self.both(words, "own:method=explicit")
            self.assertEqual((changed["implicit"], changed["jacobians"]), (0, 0), words)
            self.ran("ARKStep explicit", "none")
        self.both("imex", "dense:method=implicit")

    def test_a_fixed_point_iteration_converges_in_a_linear_problem_too(self):
        _, changed = self.both("imex", "own:iteration=fixedpoint", within=1e-5)
        self.assertEqual(changed["setups"], 0)
        self.ran("ARKStep ImEx", "none")

    def test_what_another_method_cannot_honour_is_refused(self):
        self.refused("bdf projection", "own:method=adams", "calls CVodeSetProjFn")
        self.refused("implicit fixed_step", "own:method=explicit", "fixes its step size")
        self.plain("imex defaults")
        self.refused("imex defaults", "own:method=implicit", "SetDefaults, which needs its own")
        self.refused("bdf", "own:method=implicit", "does not apply to CVODE")
        self.refused("ida", "own:iteration=fixedpoint", "does not apply to IDA")
        self.refused("imex", "dense:method=implicit:jacobian=user", "has no Jacobian")


PatchedMethods = changing.with_patched_probes(Methods)


@unittest.skipIf(RELEASE < (6, 4), "this release has no tables by name")
class Tables(Case):
    def test_a_table_has_its_stages_and_order(self):
        for words, name, stages, order in (
                ("explicit", "own:table=ARKODE_FEHLBERG_13_7_8", 13, 8),
                ("implicit", "own:table=kvaerno_4_2_3", 4, 3),
                ("imex", "own:table=ark548l2sab_dirk_8_4_5", 8, 5),
                ("imex insists", "own:table=ARK324L2SA_ERK_4_2_3", 4, 3),
                ("imex insists", "own:order=3", 4, 3),
                ("imex", "own:method=explicit:table=DORMAND_PRINCE_7_4_5", 7, 5)):
            _, changed = self.both(words, name)
            self.assertEqual((changed["stages"], changed["order"]), (stages, order), name)
        self.assertEqual(self.both("erk", "own:table=cash_karp_6_4_5")[1]["stages"], 6)

    def test_outputs_keep_their_accuracy_and_their_flags(self):
        for name in "own:order=5", "own:table=kvaerno_7_4_5":
            plain, changed = self.both("outputs", name)
            self.assertLess(changed["error"], 1e-5, name)
            self.assertEqual(changed["returns"], plain["returns"], name)
            self.assertIn([1, 35], changed["returns"])
        self.refused("outputs root", "own:order=5", "looks for roots")
        self.refused("outputs between", "own:order=5", "calls GetDky between two steps")

    def test_so_do_those_of_the_programs_order_once_it_is_implicit(self):
        plain, changed = self.both("outputs fifth_explicit", "own:method=implicit")
        self.assertLess(changed["error"], 1e-5)
        self.assertEqual(changed["returns"], plain["returns"])
        self.refused("outputs fifth_explicit root", "own:method=implicit", "looks for roots")

    def test_a_step_size_that_is_fixed_later_is_refused(self):
        for name in "own:order=2", "own:table=kvaerno_4_2_3":
            self.refused("implicit fixed_later", name, "goes on with a fixed step size")

    def test_a_table_of_another_kind_drops_no_function(self):
        self.refused("imex", "own:table=SDIRK_5_3_4", "does not apply to an ImEx problem")
        self.refused("explicit", "own:table=SDIRK_5_3_4", "the table is implicit")
        self.refused("implicit", "own:table=CASH_KARP_6_4_5", "the table is explicit")


@unittest.skipUnless(DRIVERS, "no driver is built for this release")
class Driver(Case):
    @staticmethod
    def program():
        return Path(DRIVERS) / "methods_driver"

    def test_the_command_changes_what_the_library_cannot(self):
        for words, name, method, solver in (
                ("adams stiff", "own:method=bdf", "BDF", "band"),
                ("adams fixedpoint stiff", "dense:method=bdf", "BDF", "dense"),
                ("bdf", "own:method=adams", "Adams", "none"),
                ("imex", "dense:method=implicit", "ARKStep implicit", "dense"),
                ("imex", "own:method=explicit", "ARKStep explicit", "none")):
            self.both(words, name)
            self.ran(method, solver)
            self.assertEqual(self.load("run.json")["labels"]["solver"], name)
        self.assertEqual(self.both("bdf", "own:tolerance=64", 1e-2)[1], self.plain("bdf loose"))
        self.refused("bdf", "dense:method=implicit", "does not apply to CVODE")

    def test_the_library_alone_refuses_it(self):
        done = self.execute(self.program(), "bdf", status=1, SUNTIMER_SOLVER="own:method=adams")
        self.assertIn("only 'suntimer run --solver' can change them", done.stderr)

    def test_arkodes_order_needs_the_command_which_keeps_the_outputs_right(self):
        for name in "own:order=5", "dense:maxord=5":
            self.assertLess(self.both("outputs", name)[1]["error"], 1e-5)
            self.assertEqual(self.load("run.json")["labels"]["solver"], name)
            self.refused("outputs root", name, "looks for roots")
            done = self.execute(self.program(), "outputs", status=1, SUNTIMER_SOLVER=name)
            self.assertIn("sets ARKODE's order itself", done.stderr)

    def test_cvodes_highest_order_does_not(self):
        alone = figures(self.execute(self.program(), "bdf", SUNTIMER_SOLVER="dense:maxord=2"))
        plain, changed = self.both("bdf", "dense:maxord=2")
        self.assertEqual(changed, alone)
        self.assertGreater(changed["steps"], plain["steps"])
        self.assertEqual(self.load("run.json")["labels"]["solver"], "dense:maxord=2")


class HighestOrder(Case):
    def test_idas_makes_and_frees_its_parts_under_it(self):
        self.keeps_its_parts(program("late_parts.c", packages=("idas",)))

    @unittest.skipUnless(DRIVERS, "no driver is built for this release")
    def test_a_driver_with_idas_gets_it_only_from_the_command(self):
        driver = Path(DRIVERS) / "late_parts_driver"
        self.keeps_its_parts(driver)
        done = self.execute(driver, status=1, SUNTIMER_SOLVER="own:maxord=2")
        self.assertIn("IDAS could crash under that limit", done.stderr)

    def keeps_its_parts(self, built):
        plain = figures(self.execute(built))
        for order in 2, 3, 4:
            run = figures(self.named(f"own:maxord={order}", built))
            self.assertEqual((run["order"], run["lost"]), (order, plain["lost"]))
            self.assertAlmostEqual(run["integral"], 1 - math.exp(-1), delta=1e-4)
            self.assertAlmostEqual(run["sensitivity"], -math.exp(-1), delta=1e-4)


class Tolerances(Case):
    def test_a_factor_gives_the_run_of_a_program_with_those_tolerances(self):
        """The factors are powers of two, so the runs agree to the bit."""
        for words in ("bdf", "bdf vector", "bdf quadrature"):
            plain, changed = self.both(words, "own:tolerance=64", within=1e-2)
            self.assertEqual(changed, self.plain(words + " loose"))
            self.assertNotEqual(changed, plain)
        for words in ("ida", "implicit"):
            plain, changed = self.both(words, "own:tolerance=1000", within=1e-2)
            self.assertLess(changed["steps"], 0.7 * plain["steps"])

    def test_a_sweeps_factor_comes_on_top(self):
        self.variables = {"SUNTIMER_TOLERANCE_FACTOR": 0.25}
        self.assertEqual(self.both("bdf", "own:tolerance=256", 1e-2)[1], self.plain("bdf loose"))

    def test_a_sweeps_factor_reaches_sensitivities_and_quadratures(self):
        given = {words: self.plain(f"bdf staggered {words}") for words in ("scalars", "vectors")}
        self.variables = {"SUNTIMER_TOLERANCE_FACTOR": 64}
        for words, plain in given.items():
            changed = self.both(f"bdf staggered {words}", "own", within=1e-2)[1]
            ratio = changed["sensitivity_tolerance"] / plain["sensitivity_tolerance"]
            self.assertAlmostEqual(ratio / 64, 1, delta=0.1, msg=words)
        self.assertEqual(self.both("bdf quadrature", "own", within=1e-2)[1],
                         self.plain("bdf quadrature loose"))

    def test_sensitivities_take_both_factors(self):
        for words in ("", "vector", "scalars", "vectors"):
            for name, factor in (("own:sensitivity_tolerance=100", 100),
                                 ("own:tolerance=0.1:sensitivity_tolerance=100", 10)):
                plain, changed = self.both("bdf staggered " + words, name, within=1e-3)
                ratio = changed["sensitivity_tolerance"] / plain["sensitivity_tolerance"]
                self.assertAlmostEqual(ratio / factor, 1, delta=0.1, msg=(words, name))
        self.refused("bdf", "own:sensitivity_tolerance=10", "without sensitivities")


class Settings(Case):
    def changes(self, words, option, counter, least=0, most=float("inf")):
        """The counter's ratio to that of the plain run lies between these."""
        plain, changed = self.both(words, "own:" + option, within=1e-3)
        self.assertTrue(least < changed[counter] / plain[counter] < most,
                        (words, option, plain[counter], changed[counter]))

    def test_the_limits_of_steps(self):
        for words in ("bdf insists", "ida", "implicit"):
            self.assertGreaterEqual(self.both(words, "own:max_step=0.002")[1]["steps"], 500)
            self.assertEqual(self.both(words, "own:init_step=1e-7")[1]["first_step"], 1e-7)
            done = self.named("own:max_num_steps=3", methods(), *words.split(), status=1)
            self.assertIn("gave -1\n", done.stdout)
            if words == "ida" and RELEASE < (6, 2):
                continue
            done = self.named("own:min_step=0.2", methods(), *words.split(), status=1)
            self.assertRegex(done.stdout, "gave -[34]\n")

    def test_the_nonlinear_iteration(self):
        for words, most in (("bdf", 1), ("ida", 1), ("implicit", 2)):
            self.changes(words, "nonlin_conv_coef=1e-4", "iterations", least=1.02)
            name = "own:nonlin_conv_coef=0.01:max_nonlin_iters="
            _, changed = self.both(words, f"{name}{most}", 1e-3)
            _, free = self.both(words, f"{name}9", 1e-3)
            self.assertGreater(changed["failures"], free["failures"], words)
        self.changes("implicit", "predictor_method=1", "iterations", most=0.9)

    def test_the_linear_solver(self):
        for words in ("bdf", "implicit"):
            _, changed = self.both(words, "own:lsetup_frequency=1:jac_eval_frequency=1")
            self.assertGreaterEqual(changed["setups"], changed["steps"])
            self.assertGreater(changed["jacobians"], changed["steps"] / 3)
        for words in ("bdf", "ida", "implicit"):
            self.changes(words + " krylov", "eps_lin=1e-6", "linear_iterations", least=1.3)

    def test_the_error_test_and_the_order(self):
        self.changes("ida", "suppress_alg=1", "steps", most=0.9)
        self.changes("bdf staggered", "sens_err_con=0", "steps", most=0.95)
        self.assertEqual(self.both("bdf", "own:maxord=2")[1]["order"], 2)
        self.assertGreater(self.both("bdf first_order", "own:maxord=4", 1e-3)[1]["order"], 2)
        self.assertEqual(self.both("implicit", "own:order=5")[1]["order"], 5)

    def test_a_setting_is_refused_only_where_it_applies_to_no_integrator(self):
        _, changed = self.both("implicit also_erk", f"{SPARSE}:lsetup_frequency=1")
        self.assertGreaterEqual(changed["setups"], changed["steps"])
        self.assertIn("ERKStep: lsetup_frequency does not apply", self.report)
        for words, option, cause in (("erk", "max_nonlin_iters=5", "an explicit integrator"),
                                     ("adams fixedpoint", "jac_eval_frequency=5", "no Jacobian"),
                                     ("bdf", "eps_lin=0.1", "no Krylov solver"),
                                     ("bdf", "suppress_alg=1", "CVODE"),
                                     ("implicit fixed_step", "order=2", "a fixed step size")):
            self.refused(words, "own:" + option, f": {option.split('=')[0]} does not apply to")
            self.assertIn(cause, self.report)
