/* Quadratures, forward sensitivities and adjoints, in CVODES and IDAS. */
#include <sundials/sundials_timer.h>
#include <sunlinsol/sunlinsol_band.h>

#include "fixtures/sensitivities.h"
#include "fixtures/truth.h"

static const Setup dense = {.linear_solver = "dense", .analytic = 1};

enum { VECTOR_COUNT = 4 + 3 * PARAMETER_COUNT };

/* All vectors are in one array that begins at `s`. */
static Storage storageCreate(const Solver* solver) {
  N_Vector* v = N_VCloneVectorArray(VECTOR_COUNT, solver->y);
  N_Vector* singles = v + 3 * PARAMETER_COUNT;
  SUNMatrix matrix = SUNBandMatrix(solver->model->size, 1, 1, solver->context);
  for (int i = 0; i < VECTOR_COUNT; i++) N_VConst(1, v[i]);
  return (Storage){.s = v,
                   .sp = v + PARAMETER_COUNT,
                   .qs = v + 2 * PARAMETER_COUNT,
                   .q = singles[0],
                   .lambda = singles[1],
                   .lambda_p = singles[2],
                   .lambda_q = singles[3],
                   .matrix = matrix,
                   .linear_solver = SUNLinSol_Band(solver->y, matrix, solver->context)};
}

static void freeAll(Solver* solver, const Storage* storage) {
  tested->destroy(solver);
  N_VDestroyVectorArray(storage->s, VECTOR_COUNT);
  SUNLinSolFree(storage->linear_solver);
  SUNMatDestroy(storage->matrix);
  solverFree(solver);
}

static void solveForward(Corrector corrector, int analytic) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &dense, &model);
  Storage storage = storageCreate(solver);
  const long* n = model.calls;
  model.burst = (Burst){.begin = 0.2, .end = 0.8, .jumps = 4};
  addQuadrature(solver, &storage);
  addSensitivities(solver, &storage, corrector, analytic);
  addQuadratureSensitivities(solver, &storage);
  SUNTimer_Reset();
  nowTrying("corrector %d, analytic %d", corrector, analytic);
  const int result = solverAdvance(solver, 1);
  /* In single precision the difference quotients may be too rough to get to the end. */
  if (sizeof(sunrealtype) > sizeof(float)) assert_at_most(0, result);
  const Counters counters = solverCounters(solver);
  const MoreCounters more = moreCounters(solver);
  freeAll(solver, &storage);

  runRead();
  assertCallbacks(&model);
  assertTimeline(testedSolver(), seconds(tested->entry));
  assert_at_most(1, n[CALL_QUADRATURE_SENSITIVITY]);
  assert_same(calls("QUADRATURE_RHS"), n[CALL_QUADRATURE]);
  assert_same(calls("QUADRATURE_SENSITIVITY_RHS"), n[CALL_QUADRATURE_SENSITIVITY]);
  assert_same(calls("SENSITIVITY_RHS"), analytic ? n[CALL_SENSITIVITY] : more.sensitivity_evals);
  assert_same(callsAt("SENSITIVITY_RHS/FEVAL_SENSITIVITY"), more.rhs_evals_for_sensitivities);
  assert_same(counter(testedSolver(), "steps"), counters.steps);
  assert_same(counter(testedSolver(), "rhs_evals"), counters.rhs_evals);
  assert_at_most(1, more.error_test_failures + counters.error_test_failures);
  assert_same(rejected(testedSolver(), "error_test"),
              counters.error_test_failures + more.error_test_failures);
}

static void forwardSensitivities(void** state) {
  for (int analytic = 0; analytic <= 1; analytic++) {
    solveForward(SIMULTANEOUS, analytic);
    solveForward(STAGGERED, analytic);
  }
}

static void solveAdjoint(int hermite) {
  Model model = modelDefault();
  Solver *solver = solverCreate(tested, &dense, &model), backward = *solver;
  Storage storage = storageCreate(solver);
  const long* n = model.calls;
  SUNTimer_Reset();
  nowTrying(hermite ? "Hermite interpolation" : "polynomial interpolation");
  forwardPass(solver, hermite);
  const long forward_calls = n[CALL_RHS], forward_steps = solverCounters(solver).steps;
  backward.mem = backwardPass(solver, &storage);
  const Counters backward_counters = solverCounters(&backward);
  freeAll(solver, &storage);

  runRead();
  assertCallbacks(&model);
  assert_at_most(1, n[CALL_RHS] - forward_calls);
  assert_same(callsAt("ADJOINT_REPLAY//FEVAL"), n[CALL_RHS] - forward_calls);
  assert_same(callsAt("ADJOINT_BACKWARD//FEVAL"), n[CALL_BACKWARD_RHS]);
  assert_same(callsAt("ADJOINT_BACKWARD//JACOBIAN_GENERATION"), n[CALL_BACKWARD_JACOBIAN]);
  assert_same(callsAt("ADJOINT_BACKWARD//QUADRATURE_RHS"), n[CALL_BACKWARD_QUADRATURE]);
  assert_same(calls("QUADRATURE_RHS"), n[CALL_BACKWARD_QUADRATURE]);

  const json_t* forward = solverWith("linear_solver", "dense");
  const json_t* adjoint = solverWith("linear_solver", "band");
  const double backward_seconds = secondsAt("ADJOINT_BACKWARD/%s", tested->entry);
  assertCounters(adjoint, backward_counters);
  assertTimeline(adjoint, backward_seconds);
  /* The forward problem's counters include its replay, which SUNDIALS' own do not. */
  assert_at_most(forward_steps + 1, counter(forward, "steps"));
  assert_at_most(counter(forward, "steps"), 2 * forward_steps + 1);
  assert_same(counter(forward, "jacobian_evals"), n[CALL_JACOBIAN]);
  if (!hermite) assert_same(counter(forward, "rhs_evals"), n[CALL_RHS]);
  assertTimeline(forward, seconds(tested->entry) - backward_seconds);
}

static void adjoints(void** state) {
  solveAdjoint(0);
  solveAdjoint(1);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(forwardSensitivities), TEST(adjoints)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
