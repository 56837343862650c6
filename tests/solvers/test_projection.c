/* Projection onto constraints, in CVODE and CVODES. */
#include <cvode/cvode.h> /* CVODES has the same functions and constants */

#include "fixtures/truth.h"

static int project(sunrealtype t, N_Vector y, N_Vector correction, sunrealtype tolerance,
                   N_Vector error, void* model) {
  N_VConst(0, correction);
  return modelVisit(model, CALL_PROJECTION);
}

static void oneProjectionFails(void** state) {
  long projections = 0, failures = 0;
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "dense"}, &model);
  model.fault = (Fault){.callback = CALL_PROJECTION, .call = 10, .result = 1};
  MUST(CVodeSetProjFn(solver->mem, project));
  assert_at_most(0, solverAdvance(solver, 1));
  MUST(CVodeGetNumProjEvals(solver->mem, &projections));
  MUST(CVodeGetNumProjFails(solver->mem, &failures));
  freeAndCheck(solver);
  assert_same(callsAt("/CVode/PROJECTION"), projections);
  assert_same(failures, 1);
  assert_same(rejected(testedSolver(), "other"), failures);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(oneProjectionFails)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
