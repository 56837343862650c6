/* Settings that change in the middle of an integration. */
#include <string.h>

#include <cvode/cvode.h> /* CVODES has the same functions and constants */
#include <cvode/cvode_bandpre.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "fixtures/truth.h"

static const Setup band = {.linear_solver = "band"};

/* Each linear solver's entry has the work that was done with it. */
static void anotherLinearSolver(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &band, &model);
  /* Only lends its linear solver. */
  Solver* spare = solverCreate(tested, &(Setup){.linear_solver = "dense"}, &model);
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.1)));
  const Counters first = solverCounters(solver);
  MUST(CVodeSetLinearSolver(solver->mem, spare->linear_solver, spare->matrix));
  solverRestart(solver, solver->t);
  assert_at_most(0, solverAdvance(solver, 1));

  runRead();
  assertCallbacks(&model);
  assertCounters(solverWith("linear_solver", "band"), first);
  assertCounters(solverWith("linear_solver", "dense"), solverCounters(solver));
  solverFree(solver);
  solverFree(spare);
}

static void aPreconditionerComesLater(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "spgmr"}, &model);
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.1)));
  const Counters first = solverCounters(solver);
  MUST(SUNLinSol_SPGMRSetPrecType(solver->linear_solver, SUN_PREC_LEFT));
  MUST(CVodeSetLinearSolver(solver->mem, solver->linear_solver, NULL));
  MUST(CVBandPrecInit(solver->mem, model.size, 1, 1));
  solverRestart(solver, solver->t);
  assert_at_most(0, solverAdvance(solver, 1));

  runRead();
  assertCallbacks(&model);
  assertCounters(solverWith("preconditioner", "none"), first);
  assertCounters(solverWith("preconditioner", "band"), solverCounters(solver));
  solverFree(solver);
}

/* SUNDIALS is not told, so the change shows from the call after the one that met it. */
static void aPreconditionerIsTurnedOff(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "spgmr"}, &model);
  MUST(SUNLinSol_SPGMRSetPrecType(solver->linear_solver, SUN_PREC_LEFT));
  MUST(CVodeSetLinearSolver(solver->mem, solver->linear_solver, NULL));
  MUST(CVBandPrecInit(solver->mem, model.size, 1, 1));
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.1)));
  MUST(SUNLinSol_SPGMRSetPrecType(solver->linear_solver, SUN_PREC_NONE));
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.5)));
  const Counters before = solverCounters(solver);
  assert_at_most(0, solverAdvance(solver, 1));

  runRead();
  assert_same(json_array_size(runMember("solvers")), 2);
  assertCounters(solverWith("preconditioner", "band"), before);
  solverFree(solver);
}

/* A call that only interpolates needs no linear solver. */
static void theLinearSolverIsFreedEarly(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "spgmr"}, &model);
  assert_at_most(0, solverAdvance(solver, 1));
  const size_t size = sizeof *solver->linear_solver;
  struct _generic_SUNLinearSolver kept = *solver->linear_solver;
  memset(solver->linear_solver, 0xff, size); /* as freed memory may look */
  assert_at_most(0, solverAdvance(solver, 1));
  *solver->linear_solver = kept;
  solverFree(solver);

  runRead();
  assert_same(callsAt("/CVode"), 2);
  assert_same(json_array_size(runMember("solvers")), 1);
}

static void tolerancesAreRanges(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &band, &model);
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.1)));
  N_VConst(SUN_RCONST(0.125), solver->yp);
  N_VGetArrayPointer(solver->yp)[5] = SUN_RCONST(0x1p-30);
  MUST(CVodeSVtolerances(solver->mem, SUN_RCONST(0.25), solver->yp));
  solverRestart(solver, solver->t);
  assert_at_most(0, solverAdvance(solver, 1));
  solverFree(solver);

  runRead();
  const json_t* settings = json_object_get(testedSolver(), "settings");
  assert_same(number(json_object_get(settings, "rtol"), "min"), SUN_RCONST(1e-4));
  assert_same(number(json_object_get(settings, "rtol"), "max"), 0.25);
  assert_same(number(json_object_get(settings, "atol"), "min"), 0x1p-30);
  assert_same(number(json_object_get(settings, "atol"), "max"), 0.125);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(anotherLinearSolver), TEST(aPreconditionerComesLater),
                                     TEST(aPreconditionerIsTurnedOff),
                                     TEST(theLinearSolverIsFreedEarly), TEST(tolerancesAreRanges)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
