/* The choices that need a pattern work for a driver that offers a function or any Jacobian. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <sundials/sundials_timer.h>

#include "fixture.h"

enum { HEAT_ENTRIES = 3 * HEAT_POINTS - 2 };

static const sunTimerJacobian* jacobian(void) {
  return &choice->attached->attachment->source->jacobian;
}

static void solveWithPattern(const char* text) {
  solve(text);
  assert_int_equal(sunTimerSparseCount(&jacobian()->matrix), HEAT_ENTRIES);
}

static void theFunctionAloneServesEachSolver(void** state) {
  static const char* const names[] = {"spgmr+band",
                                      "spgmr+band:mu=0",
                                      "spgmr+jacobi",
                                      "spbcgs+ilu",
                                      "sptfqmr+ilut",
                                      "pcg+jacobi",
                                      "spgmr+ilut:ordering=natural:drop=0.1:fill=1",
#ifdef WITH_KLU
                                      "klu",
                                      "klu:ordering=colamd",
                                      "klu:ordering=natural",
                                      "spgmr+ilut:ordering=colamd",
#endif
#ifdef WITH_LAPACK
                                      "band:library=lapack",
#endif
                                      "band"};
  packageOfferFunction(choice);
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) solveWithPattern(names[i]);
  assert_int_equal(SUNBandMatrix_UpperBandwidth(attachedMatrix()), 1);
  assert_int_equal(SUNBandMatrix_LowerBandwidth(attachedMatrix()), 1);
#ifdef WITH_LAPACK
  solve("dense:library=lapack");
  assert_int_equal(SUNLinSolGetID(attachedSolver()), SUNLINEARSOLVER_LAPACKDENSE);
#else
  impossible("dense:library=lapack", "without LAPACK");
#endif
}

/* For a tridiagonal matrix, each is exact, as SUNDIALS' own band preconditioner is. */
static void preconditionersIterateAsTheirEquals(void** state) {
  static const char* const names[] = {"spgmr+ilu:side=left", "spgmr+ilut:side=left:drop=0",
                                      "spgmr+band"};
  packageOffer(choice);
  packageOfferFunction(choice);
  solve("spgmr+band:bandwidth=1");
  const long solves = packagePreconditionerSolves(mem);
  for (int i = 0; i < 3; i++) {
    solveWithPattern(names[i]);
    assert_in_range(packagePreconditionerSolves(mem), solves * 90 / 100, solves * 110 / 100);
  }
}

static void anOfferedJacobianServesInAnyFormat(void** state) {
  packageOffer(choice);
  solveWithPattern("spgmr+ilu");
  assert_int_equal(seen.kind, SUNMATRIX_DENSE);
  SUNTimerChoice_SetBandwidths(choice, 2, 1);
  solveWithPattern("spgmr+ilu");
  assert_int_equal(seen.kind, SUNMATRIX_BAND);
  packageOfferFunction(choice);
  solveWithPattern("spgmr+ilu");
  assert_int_equal(seen.jacobians, 0);
#ifdef WITH_KLU
  solveWithPattern("klu:jacobian=user");
  assert_int_equal(seen.kind, SUNMATRIX_BAND);
#endif
  for (int format = CSC_MAT; format <= CSR_MAT; format++) {
    SUNTimerChoice_SetSparsity(choice, HEAT_ENTRIES, format);
    solveWithPattern("spgmr+ilut");
    assert_int_equal(seen.kind, SUNMATRIX_SPARSE);
  }
  solveWithPattern("spgmr+ilut:jacobian=dq");
  assert_int_equal(seen.jacobians, 0);
}

#ifdef SUNDIALS_USE_INSTRUMENTATION
/* It runs first, since later integrators get the pattern with no search. */
static void eachEvaluationIsTimedAndJacobiansAreReused(void** state) {
  const int detection = SUNTimer_Register("PATTERN_DETECTION");
  packageOfferFunction(choice);
  SUNTimer_Reset();
  solve("spgmr+ilu");
  assert_int_equal(SUNTimer_Calls(detection), 1);
  assert_int_equal(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) +
                       SUNTimer_Calls(SUNDIALS_TIMER_FEVAL_LS_SOLVE) +
                       SUNTimer_Calls(SUNDIALS_TIMER_FEVAL_PRE_SETUP),
                   seen.rates);
  if (package_is_ida) return;                    /* whose every setup wants a new Jacobian */
  const long long for_detection = 4 + 3 + 2 * 4; /* for noise, and for two levels of blocks */
  const long long for_all_setups = 4 * SUNTimer_Calls(SUNDIALS_TIMER_PRE_SETUP);
  assert_in_range(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL_PRE_SETUP) - for_detection, 4,
                  for_all_setups - 4);
}
#endif

static void aSavedPatternServesAgain(void** state) {
  char path[] = "pattern.XXXXXX";
  char text[64];
  close(mkstemp(path));
  snprintf(text, sizeof text, "band:pattern=%s", path);
  packageOfferFunction(choice);
  impossible(text, "the pattern cannot be read: it does not begin with");
  setenv("SUNTIMER_SAVE_PATTERN", path, 1);
  solveWithPattern("dense"); /* which saving overrides */
  setenv("SUNTIMER_SOLVER", "dense", 1);
  impossible("dense", "no pattern that could be saved");
  unsetenv("SUNTIMER_SOLVER");
  unsetenv("SUNTIMER_SAVE_PATTERN");

  solveWithPattern(text);
  assert_null(jacobian()->detector.noise); /* it never searched */
  assert_false(jacobian()->has_guessed);
  remove(path);
  impossible(text, "No such file");
}

static void ownIsTheDriversTextWithOptions(void** state) {
  offerAll();
  setenv("SUNTIMER_SOLVER", "own", 1);
  solve("band");
  assert_int_equal(seen.kind, SUNMATRIX_BAND);
  const long rates = seen.rates;
  const int is_arkode = packageOrder(mem) == 0; /* whose order a driver cannot name */
  assert_true(is_arkode || packageOrder(mem) > 2);
  const int is_idas = strcmp(PACKAGE_HEADER, "idas/idas.h") == 0; /* where only its text can */
  const char* order = is_arkode || is_idas ? "own:jacobian=dq" : "own:jacobian=dq:maxord=2";
  setenv("SUNTIMER_SOLVER", order, 1);
  solve(is_idas ? "band:maxord=2" : "band");
  assert_string_equal(SUNTimerChoice_Name(choice),
                      is_arkode ? "band:jacobian=dq" : "band:jacobian=dq:maxord=2");
  assert_int_equal(seen.jacobians, 0);
  assert_true(packageOrder(mem) <= 2 && seen.rates > rates);
}

static void aLimitOnStepsReachesTheIntegrator(void** state) {
  offerAll();
  assert_int_equal(attach("band:max_num_steps=3"), SUNTIMER_CHOICE_SUCCESS);
  assert_int_equal(packageSolve(mem, 3, y), -1); /* too much work */
}

int runPatternTests(void) {
  const struct CMUnitTest tests[] = {
#ifdef SUNDIALS_USE_INSTRUMENTATION
      TEST(eachEvaluationIsTimedAndJacobiansAreReused),
#endif
      TEST(theFunctionAloneServesEachSolver),           TEST(preconditionersIterateAsTheirEquals),
      TEST(anOfferedJacobianServesInAnyFormat),         TEST(aSavedPatternServesAgain),
      TEST(aLimitOnStepsReachesTheIntegrator),          TEST(ownIsTheDriversTextWithOptions)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
