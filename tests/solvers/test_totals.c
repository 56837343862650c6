/* Totals over a solver's life: restarts, resets, pauses, and runs in which nothing happens. */
#include <sundials/sundials_timer.h>

#include "fixtures/truth.h"

static const Setup dense = {.linear_solver = "dense"};

/* SUNDIALS zeroes its counters at each ReInit and each KINSol; the run file has their sums. The
 * last ReInit is at the end time, and no solve follows it. */
static void restartsLoseNothing(void** state) {
  const Setup* setup;
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    Model model = modelDefault();
    Solver* solver = solverCreate(tested, setup, &model);
    Counters sum = {0};
    SUNTimer_Reset();
    nowTrying("%s", setupName(setup));
    for (int part = 1; part <= 20; part++) {
      /* Parts differ in length, so that a counter is now above and now below its last value. */
      const sunrealtype t = solver->t + SUN_RCONST(0.01) * (1 + part % 3 * 4);
      assert_at_most(0, solverAdvance(solver, t));
      sum = countersAdd(sum, solverCounters(solver));
      solverRestart(solver, t);
    }
    /* Only the preconditioners' counter goes on. */
    sum.preconditioner_rhs_evals = solverCounters(solver).preconditioner_rhs_evals;
    solverFree(solver);
    runRead();
    assert_same(calls(entryPoint()), 20);
    assertCallbacks(&model);
    assertCounters(testedSolver(), sum);
    if (tested->integrates) assertTimeline(testedSolver(), seconds(entryPoint()));
  }
}

static void solveUnchecked(const Setup* setup) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, setup, &model);
  assert_at_most(0, solverAdvance(solver, 5));
  solverFree(solver);
}

static void resetShowsOnlyTheSecondSolve(void** state) {
  Model model = modelDefault();
  solveUnchecked(&dense);
  solveUnchecked(&(Setup){.linear_solver = "spgmr"});
  SUNTimer_Reset();
  assert_at_most(0, solveAndCheck(&dense, &model));
  assert_same(calls(entryPoint()), 1);
  assert_same(calls("ATIMES"), 0);
}

static void resetWithATimerOpen(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &dense, &model);
  TimerStart(11);
  solveUnchecked(&dense);
  const double start = wallClock();
  SUNTimer_Reset();
  assert_at_most(0, solverAdvance(solver, 1));
  TimerStop(11);
  const double wall = wallClock() - start;
  freeAndCheck(solver);
  assert_same(callsAt("/TIMER_11/%s", entryPoint()), 1);
  assert_at_most(seconds("TIMER_11"), 1.02 * wall);
}

/* The solver's counters go on, and the run file has only what they gained. */
static void resetInTheMiddleOfAnIntegration(void** state) {
  Model model = modelDefault();
  if (!tested->integrates) skip();
  Solver* solver = solverCreate(tested, &dense, &model);
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.1)));
  const Counters before = solverCounters(solver);
  SUNTimer_Reset();
  assert_at_most(0, solverAdvance(solver, 1));
  runRead();
  assert_same(counter(testedSolver(), "steps"), solverCounters(solver).steps - before.steps);
  assert_same(calls("FEVAL"), solverCounters(solver).rhs_evals - before.rhs_evals);
  assertTimeline(testedSolver(), seconds(entryPoint()));
  solverFree(solver);
}

static void nothingIsRecordedWhileOff(void** state) {
  Model model = modelDefault();
  SUNTimer_Enable(0);
  solveUnchecked(&dense);
  SUNTimer_Enable(1);
  assert_at_most(0, solveAndCheck(&dense, &model));
  assert_same(calls(entryPoint()), 1);
}

static void resetFromInside(Model* model, Callback in) {
  if (in == CALL_RHS && model->calls[in] == 3) SUNTimer_Reset();
}

/* The call that resets may count or not, and so may the step that it is part of. */
static void resetInsideACallback(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "band", .analytic = 1}, &model);
  model.hook = resetFromInside;
  assert_at_most(0, solverAdvance(solver, 1));
  runRead();
  assert_near(calls("FEVAL"), model.calls[CALL_RHS] - 2.5, 0.5);
  assert_at_most(counter(testedSolver(), "rhs_evals"), calls("FEVAL") + 1);
  assert_at_most(calls("FEVAL") - 20, counter(testedSolver(), "rhs_evals"));
  assert_at_most(timelineSum(testedSolver(), "seconds"), seconds(entryPoint()) + 1e-8);
  if (tested->integrates) {
    assert_near(timelineSum(testedSolver(), "steps"), solverCounters(solver).steps,
                3); /* each needs a call */
  }
  solverFree(solver);
}

static void pauseForAWhile(Model* model, Callback in) {
  if (in == CALL_RHS) SUNTimer_Enable(model->calls[in] < 2 || model->calls[in] > 4);
}

/* Off from within the second call to within the fifth, so three visits do not begin. */
static void pauseInsideACallback(void** state) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &(Setup){.linear_solver = "band", .analytic = 1}, &model);
  model.hook = pauseForAWhile;
  assert_at_most(0, solverAdvance(solver, 1));
  solverFree(solver);
  runRead();
  assert_same(callsAt("/%s//FEVAL", entryPoint()), model.calls[CALL_RHS] - 3);
}

static void aSolverThatNeverRuns(void** state) {
  Model model = modelDefault();
  solverFree(solverCreate(tested, &dense, &model));
  runRead();
  assert_same(calls(entryPoint()), 0);
  assertCallbacks(&model);
}

/* The end time is the start time, which SUNDIALS refuses. */
static void aRunOfZeroSteps(void** state) {
  Model model = modelDefault();
  if (!tested->integrates) skip();
  Solver* solver = solverCreate(tested, &dense, &model);
  assert_at_most(solverAdvance(solver, 0), -1);
  freeAndCheck(solver);
  assert_same(calls(entryPoint()), 1);
  assert_same(counter(testedSolver(), "steps"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(restartsLoseNothing),       TEST(resetShowsOnlyTheSecondSolve),
      TEST(resetWithATimerOpen),       TEST(resetInTheMiddleOfAnIntegration),
      TEST(nothingIsRecordedWhileOff), TEST(aSolverThatNeverRuns),
      TEST(aRunOfZeroSteps),           TEST(resetInsideACallback),
      TEST(pauseInsideACallback),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
