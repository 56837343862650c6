/* Every linear solver and preconditioner: the timers count what happened, where it happened. */
#include <string.h>

#include <sundials/sundials_timer.h>
#ifdef WITH_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif

#include "fixtures/truth.h"

static long known(long count) { return count == NO_COUNTER ? 0 : count; }

static void checkAgainstCounters(const Solver* solver, Counters c) {
  const long* n = solver->model->calls;
  assert_at_most(1, c.rhs_evals);
  assert_same(calls("FEVAL"), c.rhs_evals);
  assert_same(calls("JACOBIAN_GENERATION"), known(c.jacobian_evals) * !n[CALL_LINEAR_SYSTEM]);
  assert_same(calls(solverIsKrylov(solver) ? "FEVAL_LS_SOLVE" : "FEVAL_JACOBIAN_GENERATION"),
              known(c.linear_rhs_evals));
  assert_same(calls("ATIMES"), known(c.jtimes_evals));
  assert_same(calls("PRE_SOLVE"), known(c.preconditioner_solves));
  assert_same(calls("FEVAL_PRE_SETUP"), known(c.preconditioner_rhs_evals));
  if (c.linear_setups != NO_COUNTER) assert_same(calls("LS_SETUP"), c.linear_setups);
  if (tested->counts_all_setups) assert_same(calls("PRE_SETUP"), known(c.preconditioner_evals));
}

static void checkAgainstLinearSolver(const Solver* solver) {
  const long* n = solver->model->calls;
  assert_same(calls("JACOBIAN_FACTORIZATION"), solver->matrix ? n[CALL_LINEAR_SETUP] : 0);
  assert_same(calls("PRE_SETUP"), solverUses(solver, "+none") ? 0 : n[CALL_LINEAR_SETUP]);
  assert_same(calls("LS_SOLVE") > 0, !solverUses(solver, "none"));
  if (solver->linear_solver) assert_same(calls("LS_SETUP"), n[CALL_LINEAR_SETUP]);
  if (solver->matrix) assert_same(calls("LS_SOLVE"), n[CALL_LINEAR_SOLVE]);
  /* A small residual is not handed to a Krylov solver. */
  assert_at_most(n[CALL_LINEAR_SOLVE], calls("LS_SOLVE"));
}

static void checkPlaces(const Solver* solver) {
  static const char* const places[] = {
      "FEVAL",
      "ROOT_FUNCTION",
      "LS_SETUP",
      "LS_SETUP/LINEAR_SYSTEM",
      "LS_SETUP/JACOBIAN_GENERATION",
      "LS_SETUP//FEVAL_JACOBIAN_GENERATION",
      "LS_SETUP/JACOBIAN_FACTORIZATION",
      "LS_SETUP/PRE_SETUP",
      "LS_SETUP/PRE_SETUP/FEVAL_PRE_SETUP",
      "LS_SOLVE",
      "LS_SOLVE/JTIMES_SETUP",
      "LS_SOLVE/ATIMES",
      "LS_SOLVE/ATIMES/FEVAL_LS_SOLVE",
      "LS_SOLVE/PRE_SOLVE",
  };
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    const char* slash = strrchr(places[i], '/');
    nowTrying("%s: %s", setupName(&solver->setup), places[i]);
    assert_same(callsAt("/%s//%s", entryPoint(), places[i]), calls(slash ? slash + 1 : places[i]));
  }
  nowTrying("%s", setupName(&solver->setup));
  if (tested->integrates) assert_same(callsAt("NONLINEAR_SOLVE/LS_SOLVE"), calls("LS_SOLVE"));
}

static void assertSetting(const char* name, double value) {
  const json_t* range = json_object_get(json_object_get(testedSolver(), "settings"), name);
  assert_same(number(range, "min"), value);
  assert_same(number(range, "max"), value);
}

static void checkConfiguration(const Solver* solver) {
  assert_same(json_array_size(runMember("solvers")), 1);
  solverWith("method", solver->setup.method);
  solverWith("linear_solver", solver->setup.linear_solver);
  solverWith("preconditioner", solver->setup.preconditioner);
  assertSetting("unknowns", (double)solver->model->size);
  if (solverIsKrylov(solver)) assertSetting("krylov_dimension", KRYLOV_DIMENSION);
  if (!tested->integrates || solver->setup.weights) return;
  assertSetting("rtol", solver->setup.rtol);
  assertSetting("atol", solver->setup.atol);
}

static void everySetup(void** state) {
  const Setup* setup;
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    Model model = modelDefault();
    Solver *solver = solverCreate(tested, setup, &model), freed = *solver;
    const int advances = tested->integrates ? 3 : 1;
    SUNTimer_Reset();
    nowTrying("%s", setupName(setup));
    for (int part = 1; part <= advances; part++) assert_at_most(0, solverAdvance(solver, part));
    const Counters counters = solverCounters(solver);
    freeAndCheck(solver);

    assert_same(callsAt("/%s", entryPoint()), advances);
    assert_same(json_array_size(runMember("failures")), 0);
    checkAgainstCounters(&freed, counters);
    checkAgainstLinearSolver(&freed);
    checkPlaces(&freed);
    checkConfiguration(&freed);
  }
}

/* KLU analyzes and pivots once, and again only when it is told to start anew. */
static void kluPhases(void** state) {
#ifdef WITH_KLU
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "klu", .analytic = 1}, &model);
  for (int round = 1; round <= 2; round++) {
    assert_at_most(0, solverAdvance(solver, 1));
    runRead();
    assert_same(callsAt("JACOBIAN_FACTORIZATION/KLU_ANALYZE"), round);
    assert_same(callsAt("JACOBIAN_FACTORIZATION/KLU_FACTOR"), round);
    assert_same(callsAt("JACOBIAN_FACTORIZATION/KLU_REFACTOR"),
                model.calls[CALL_LINEAR_SETUP] - round);
    MUST(SUNLinSol_KLUReInit(solver->linear_solver, solver->matrix, 0, SUNKLU_REINIT_PARTIAL));
    solverRestart(solver, 0);
  }
  assert_at_most(1, calls("KLU_REFACTOR"));
  solverFree(solver);
#else
  skip();
#endif
}

/* Solvers of one configuration share an entry, which has the range of their settings. */
static void solversOfOneKindShareAnEntry(void** state) {
  Counters sum = {0};
  for (int size = 5; size <= 7; size++) {
    Model model = modelDefault();
    model.size = size;
    Solver* dense = solverCreate(tested, &(Setup){.linear_solver = "dense"}, &model);
    Solver* band = solverCreate(tested, &(Setup){.linear_solver = "band"}, &model);
    assert_at_most(0, solverAdvance(band, 2));
    assert_at_most(0, solverAdvance(dense, 1));
    sum = countersAdd(sum, solverCounters(dense));
    solverFree(dense);
    solverFree(band);
  }
  runRead();
  const json_t* entry = solverWith("linear_solver", "dense");
  const json_t* unknowns = json_object_get(json_object_get(entry, "settings"), "unknowns");
  assert_same(json_array_size(runMember("solvers")), 2);
  assert_same(number(unknowns, "min"), 5);
  assert_same(number(unknowns, "max"), 7);
  assertCounters(entry, sum);
}

static void wrapPreSetup(Model* model, Callback in) {
  if (in == CALL_PRE_SETUP) SUNDIALS_TIMED_FUNCTION(SUNDIALS_TIMER_PRE_SETUP, (void)model);
  if (in == CALL_PRE_SOLVE) SUNDIALS_TIMED_FUNCTION(11, (void)model);
}

/* Programs for the classic interface time the preconditioner's setup themselves. */
static void userTimersInsideCallbacks(void** state) {
  Model model = modelDefault();
  model.hook = wrapPreSetup;
  assert_at_most(
      0, solveAndCheck(&(Setup){.linear_solver = "spgmr", .preconditioner = "user"}, &model));
  assert_at_most(1, model.calls[CALL_PRE_SETUP]);
  assert_same(callsAt("PRE_SETUP/PRE_SETUP"), 0);
  assert_same(callsAt("PRE_SOLVE/TIMER_11"), model.calls[CALL_PRE_SOLVE]);
  assert_near(TimerSum(SUNDIALS_TIMER_PRE_SETUP), seconds("PRE_SETUP"),
              0.05 * seconds("PRE_SETUP"));
}

/* The functions give what the run file gives. */
static void queriesByName(void** state) {
  Model model = modelDefault();
  assert_at_most(0, solveAndCheck(&(Setup){.linear_solver = "band", .analytic = 1}, &model));
  assert_same(SUNTimer_Register("FEVAL"), SUNDIALS_TIMER_FEVAL);
  assert_same(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), model.calls[CALL_RHS]);
  assert_same(SUNTimer_Calls(SUNTimer_Register(entryPoint())), 1);
  assert_near(SUNTimer_Seconds(SUNTimer_Register(entryPoint())), seconds(entryPoint()),
              0.05 * seconds(entryPoint()));
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(everySetup), TEST(kluPhases),
                                     TEST(solversOfOneKindShareAnEntry),
                                     TEST(userTimersInsideCallbacks), TEST(queriesByName)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
