/* Consistent initial conditions, in IDA and IDAS. */
#include <ida/ida.h> /* IDAS has the same functions and constants */
#include <sundials/sundials_timer.h>

#include "fixtures/truth.h"

/* The work has a place of its own, and its counters are not lost or counted twice. */
static void derivativesFromScratch(void** state) {
  const Setup* setup;
  for (int i = 0; (setup = solverSetup(tested, i)); i++) {
    Model model = modelDefault();
    Solver* solver = solverCreate(tested, setup, &model);
    SUNTimer_Reset();
    nowTrying("%s", setupName(setup));
    N_VConst(0, solver->yp);
    tested->reinit(solver);
    MUST(IDACalcIC(solver->mem, IDA_YA_YDP_INIT, SUN_RCONST(0.01)));
    const Counters initial = solverCounters(solver);
    assert_at_most(0, solverAdvance(solver, 1));
    Counters counters = solverCounters(solver);
    solverFree(solver);

    runRead();
    assertCallbacks(&model);
    assertTimeline(testedSolver(), seconds("IDASolve"));
    /* IDA counts a failed try at the initial conditions as that of a step, which it is not. */
    assert_same(rejected(testedSolver(), "nonlinear_convergence"),
                counters.step_solve_failures - initial.step_solve_failures);
    counters.step_solve_failures = NO_COUNTER;
    assertCounters(testedSolver(), counters);
    assert_at_most(1, initial.rhs_evals);
    assert_same(callsAt("/IDACalcIC"), 1);
    assert_at_most(1, callsAt("/IDACalcIC/INITIAL_CONDITIONS"));
    assert_same(callsAt("/IDACalcIC//FEVAL"), initial.rhs_evals);
    assert_same(callsAt("INITIAL_CONDITIONS//LS_SETUP"), initial.linear_setups);
    assert_same(callsAt("INITIAL_CONDITIONS//PRE_SOLVE"), initial.preconditioner_solves);
    assert_same(callsAt("/IDASolve//INITIAL_CONDITIONS"), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(derivativesFromScratch)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
