/* Solves that go wrong leave no timer open, and are named in the run file. */
#include <stdio.h>

#include <sundials/sundials_timer.h>

#include "fixtures/faults.h"
#include "fixtures/truth.h"

static int failures, recoveries;

static void solveWithFault(const Setup* setup, Model* model) {
  char warning[64];
  SUNTimer_Reset();
  nowTrying("%s: call %ld of callback %d gives %d", setupName(setup), model->fault.call,
            model->fault.callback, model->fault.result);
  const int result = solveAndCheck(setup, model);
  const int failed = result < 0;
  snprintf(warning, sizeof warning, "solver failures: %s returned %d", entryPoint(), result);
  assert_same(number(runMember("warnings"), warning), failed);
  assert_same(warnings(""), failed);
  failures += failed;
  recoveries += result >= 0;
}

static void eachCallbackFails(void** state) {
  forEachFault(tested, solveWithFault);
  assert_at_most(20, failures);
  assert_at_most(5, recoveries);
}

/* Programs call an integrator again after that result. It is a failure only if they give up. */
static void tooMuchWork(void** state) {
  Model model = modelDefault();
  assert_same(solveAndCheck(&(Setup){.linear_solver = "dense", .max_steps = 1}, &model),
              tested->too_much_work);
  assert_same(warnings(""), 1);
  if (!tested->integrates) return;

  model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "dense", .max_steps = 5}, &model);
  SUNTimer_Reset();
  while (solverAdvance(solver, 1) == tested->too_much_work) continue;
  freeAndCheck(solver);
  assert_at_most(2, calls(entryPoint()));
  assert_same(warnings(""), 0);
}

static void noSolverAtAll(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "dense"}, &model);
  Solver hollow = *solver;
  hollow.mem = NULL;
  assert_at_most(solverAdvance(&hollow, 1), -1);
  runRead();
  assert_same(json_array_size(runMember("solvers")), 0);
  solverFree(solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(eachCallbackFails), TEST(tooMuchWork),
                                     TEST(noSolverAtAll)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
