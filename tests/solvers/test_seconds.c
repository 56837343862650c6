/* Seconds go to the timer that spent them. Known delays bound each timer from below, and a clock
 * around the solve bounds their sum from above; a busy machine breaks neither bound. */
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>

#include "fixtures/truth.h"

static const double CALIBRATION = 0.02; /* how far the timers' clock may be from the system's */

static void solveWithDelay(Setup setup, Callback callback, const char* timer) {
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &setup, &model);
  model.delay[callback] = 5e-5;
  SUNTimer_Reset();
  nowTrying("%s: %s", setupName(&setup), timer);

  const double start = wallClock();
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(0.01)));
  const double wall = wallClock() - start;
  freeAndCheck(solver);

  assert_at_most(1, calls(timer));
  assert_at_most((double)calls(timer) * model.delay[callback] * (1 - CALIBRATION),
                 selfSeconds(timer));
  assert_at_most(seconds(tested->entry), wall * (1 + CALIBRATION));
}

static void eachDelayIsInItsTimer(void** state) {
  const Setup quotients = {.linear_solver = "band"};
  const Setup direct = {.linear_solver = "dense", .analytic = 1};
  const Setup bbd = {.linear_solver = "spgmr", .preconditioner = "bbd"};
  const Setup krylov = {.linear_solver = "spgmr", .preconditioner = "user", .analytic = 1};
  solveWithDelay(quotients, CALL_RHS, "FEVAL");
  solveWithDelay(quotients, CALL_RHS, "FEVAL_JACOBIAN_GENERATION");
  solveWithDelay(direct, CALL_JACOBIAN, "JACOBIAN_GENERATION");
  solveWithDelay(direct, CALL_LINEAR_SETUP, "JACOBIAN_FACTORIZATION");
  solveWithDelay(direct, CALL_LINEAR_SOLVE, "LS_SOLVE");
  solveWithDelay(bbd, CALL_RHS, "FEVAL_LS_SOLVE");
  solveWithDelay(bbd, CALL_LOCAL_RHS, "FEVAL_PRE_SETUP");
  solveWithDelay(krylov, CALL_JTIMES, "ATIMES");
  solveWithDelay(krylov, CALL_PRE_SETUP, "PRE_SETUP");
  solveWithDelay(krylov, CALL_PRE_SOLVE, "PRE_SOLVE");
}

static double dot_seconds;

static sunrealtype timedDot(N_Vector x, N_Vector y) {
  const double start = wallClock();
  const sunrealtype product = N_VDotProd_Serial(x, y);
  dot_seconds += wallClock() - start;
  return product;
}

/* With a cheap right-hand side and many unknowns the time goes into vector operations. They are
 * the solver's own work: neither a callback's nor a gap. */
static void vectorWorkIsTheSolversOwn(void** state) {
  Model model = modelDefault();
  model.size = 4000;
  model.parameters[DIFFUSION] = 1;
  const Setup setup = {.linear_solver = "spgmr", .analytic = 1, .dot_product = timedDot};
  assert_at_most(0, solveAndCheck(&setup, &model));
  assert_true(dot_seconds > 0);
  assert_at_most(dot_seconds * (1 - CALIBRATION), selfSeconds(tested->entry) +
                                                      selfSeconds("NONLINEAR_SOLVE") +
                                                      selfSeconds("LS_SOLVE"));
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(eachDelayIsInItsTimer), TEST(vectorWorkIsTheSolversOwn)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
