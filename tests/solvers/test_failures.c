/* Solves that go wrong leave no timer open, and are named in the run file. */
#include <sundials/sundials_timer.h>

#include "fixtures/faults.h"
#include "fixtures/truth.h"

static int failures, recoveries;

/* The run file holds this one failure, or none for a flag of success. */
static void checkFailure(int flag) {
  const json_t* failure = json_array_get(runMember("failures"), 0);
  assert_same(json_array_size(runMember("failures")), flag < 0);
  if (flag >= 0) return;
  assert_string_equal(text(failure, "entry"), entryPoint());
  assert_same(number(failure, "flag"), flag);
  assert_same(number(failure, "count"), 1);
}

static void solveWithFault(const Setup* setup, Model* model) {
  SUNTimer_Reset();
  nowTrying("%s: call %ld of callback %d gives %d", setupName(setup), model->fault.call,
            model->fault.callback, model->fault.result);
  const int result = solveAndCheck(setup, model);
  checkFailure(result);
  failures += result < 0;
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
  checkFailure(tested->too_much_work);
  if (!tested->integrates) return;

  model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "dense", .max_steps = 5}, &model);
  SUNTimer_Reset();
  while (solverAdvance(solver, 1) == tested->too_much_work) continue;
  freeAndCheck(solver);
  assert_at_most(2, calls(entryPoint()));
  checkFailure(0);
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
