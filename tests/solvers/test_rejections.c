/* Rejected attempts have the right cause, and the right component gets the blame. That they equal
 * SUNDIALS' counters is checked with every solve. */
#include <string.h>

#include <sundials/sundials_timer.h>

#include "fixtures/truth.h"

static const Setup analytic = {.linear_solver = "dense", .analytic = 1};

static double lostSeconds(const char* cause) {
  return number(json_object_get(json_object_get(testedSolver(), "rejected"), cause), "seconds");
}

/* Only this cause occurs, apart from the two that come with any trouble. */
static void assertOnlyCause(const char* expected) {
  static const char* const causes[] = {"constraints", "callback", "other"};
  assert_at_most(1, rejected(testedSolver(), expected));
  assert_true(lostSeconds(expected) > 0);
  if (COUNTS_NONLINEAR_FAILURES) {
    assert_at_most(rejected(testedSolver(), "nonlinear_convergence"),
                   counter(testedSolver(), "nonlinear_convergence_failures"));
  }
  for (size_t i = 0; i < COUNT_OF(causes); i++) {
    if (strcmp(causes[i], expected) != 0) assert_same(rejected(testedSolver(), causes[i]), 0);
  }
}

static Model wildModel(void) {
  Model model = modelDefault();
  model.parameters[DIFFUSION] = 1;
  model.burst = (Burst){.component = 7, .begin = 0.6, .end = 0.7, .jumps = 20};
  return model;
}

static void oneComponentGoesWild(void** state) {
  const Setup* setup;
  SUNTimer_SetComponentName(7, "wild");
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    size_t j;
    json_t* interval;
    double in_burst = 0;
    Model model = wildModel();
    Setup careful = *setup;
    careful.max_step = SUN_RCONST(0.02);
    careful.roots = 0;
    SUNTimer_Reset();
    nowTrying("%s", setupName(setup));
    assert_at_most(0, solveAndCheck(&careful, &model));

    const json_t* solver = testedSolver();
    const json_t* culprit = json_array_get(json_object_get(solver, "limiting_components"), 0);
    const long failures = rejected(solver, "error_test");
    assert_at_most(15, failures);
    assert_same(number(culprit, "index"), 7);
    assert_string_equal(text(culprit, "name"), "wild");
    assert_at_most(0.7 * (double)failures, number(culprit, "count"));
    assert_at_most(number(culprit, "count"), failures);
    json_array_foreach(json_object_get(solver, "timeline"), j, interval) {
      if (number(interval, "t_end") < 0.58 || number(interval, "t_begin") > 0.72) continue;
      in_burst += number(interval, "rejections");
    }
    assert_at_most(0.7 * (double)failures, in_burst);
  }
}

/* Each rejected attempt has called the right-hand side at least once. */
static void lostTimeHoldsTheCallbacks(void** state) {
  Model model = wildModel();
  Setup setup = analytic;
  setup.max_step = SUN_RCONST(0.02);
  model.delay[CALL_RHS] = 1e-5;
  assert_at_most(0, solveAndCheck(&setup, &model));
  assertOnlyCause("error_test");
  const double delay = 0.98 * model.delay[CALL_RHS];
  assert_at_most(delay * (double)rejected(testedSolver(), "error_test"), lostSeconds("error_test"));
  assert_at_most(lostSeconds("error_test"),
                 seconds(tested->entry) - delay * (double)counter(testedSolver(), "steps"));
}

static void aUselessJacobian(void** state) {
  Model model = modelDefault();
  model.parameters[DIFFUSION] = 200;
  model.blind = 1;
  solveAndCheck(&analytic, &model);
  assertOnlyCause("nonlinear_convergence");
}

/* The true solution passes zero, so the solver cannot keep it positive for long. */
static void aConstraintThatCannotHold(void** state) {
  Model model = modelDefault();
  Setup setup = analytic;
  setup.positive = 1;
  setup.max_steps = 200;
  model.source = -5;
  solveAndCheck(&setup, &model);
  assertOnlyCause("constraints");
}

/* Not every call is part of an attempt that can be repeated, so several are tried. */
static void aCallbackThatAsksForASmallerStep(void** state) {
  int repeated = 0;
  for (long call = 30; call < 40; call++) {
    Model model = modelDefault();
    model.fault = (Fault){.callback = CALL_RHS, .call = call, .result = 1};
    SUNTimer_Reset();
    nowTrying("call %ld", call);
    if (solveAndCheck(&analytic, &model) < 0) continue;
    if (counter(testedSolver(), "step_solve_failures") == 0) continue;
    assertOnlyCause("callback");
    assert_same(rejected(testedSolver(), "callback"), 1);
    repeated++;
  }
  assert_at_most(1, repeated);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(oneComponentGoesWild),
      TEST(lostTimeHoldsTheCallbacks),
      TEST(aUselessJacobian),
      TEST(aConstraintThatCannotHold),
      TEST(aCallbackThatAsksForASmallerStep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
