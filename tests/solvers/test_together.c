/* Several solvers in one process, side by side and one inside another, share one report. */
#include "fixtures/truth.h"

static void cvodeAndKinsol(void** state) {
  const Setup dense = {.linear_solver = "dense"};
  Model in_time = modelDefault(), steady = modelDefault();
  Solver* integrator = solverCreate(&cvode, &dense, &in_time);
  Solver* root_finder = solverCreate(&kinsol, &dense, &steady);
  assert_at_most(0, solverAdvance(integrator, 1));
  assert_at_most(0, solverAdvance(root_finder, 0));
  assert_at_most(0, solverAdvance(integrator, 2));

  runRead();
  assert_same(callsAt("/CVode"), 2);
  assert_same(callsAt("/KINSol"), 1);
  assert_same(rhsCalls(), in_time.calls[CALL_RHS] + steady.calls[CALL_RHS]);
  assertCounters(solverWith("package", "CVODE"), solverCounters(integrator));
  assertCounters(solverWith("package", "KINSOL"), solverCounters(root_finder));
  solverFree(integrator);
  solverFree(root_finder);
}

typedef struct {
  Solver* solver;
  Counters sum;
} Inner;

static void solveInner(Model* model, Callback in) {
  Inner* inner = model->context;
  if (in != CALL_PRE_SOLVE) return;
  solverRestart(inner->solver, 0);
  MUST(solverAdvance(inner->solver, SUN_RCONST(1e-3)));
  inner->sum = countersAdd(inner->sum, solverCounters(inner->solver));
}

static void nest(const Package* package) {
  const Setup krylov = {.linear_solver = "spgmr", .preconditioner = "user", .analytic = 1};
  const Setup band = {.linear_solver = "band", .analytic = 1};
  Model outer_model = modelDefault(), inner_model = modelDefault();
  Inner inner = {.solver = solverCreate(package, &band, &inner_model)};
  Solver* outer = solverCreate(&cvode, &krylov, &outer_model);
  outer_model.hook = solveInner;
  outer_model.context = &inner;
  assert_at_most(0, solverAdvance(outer, 1));

  runRead();
  assert_at_most(1, outer_model.calls[CALL_PRE_SOLVE]);
  assert_same(callsAt("/CVode//PRE_SOLVE/%s", package->entry), outer_model.calls[CALL_PRE_SOLVE]);
  assert_same(callsAt("PRE_SOLVE//FEVAL"), inner_model.calls[CALL_RHS]);
  assert_same(calls("FEVAL"), inner_model.calls[CALL_RHS] + outer_model.calls[CALL_RHS]);
  /* A timer inside itself counts its time once. */
  assert_near(seconds("CVode"), secondsAt("/CVode"), 1e-9);
  assert_near(seconds("LS_SOLVE"), secondsAt("/CVode/NONLINEAR_SOLVE/LS_SOLVE"), 1e-9);
  assertCounters(solverWith("linear_solver", "spgmr"), solverCounters(outer));
  assertCounters(solverWith("linear_solver", "band"), inner.sum);
  assertTimeline(solverWith("linear_solver", "spgmr"), secondsAt("/CVode"));
  solverFree(outer);
  solverFree(inner.solver);
}

static void kinsolInsideAPreconditioner(void** state) { nest(&kinsol); }

static void cvodeInsideAPreconditioner(void** state) {
  nest(&cvode);
  assertTimeline(solverWith("linear_solver", "band"), secondsAt("PRE_SOLVE/CVode"));
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(cvodeAndKinsol), TEST(kinsolInsideAPreconditioner),
                                     TEST(cvodeInsideAPreconditioner)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
