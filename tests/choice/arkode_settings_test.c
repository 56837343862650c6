/* Drivers with settings of ARKODE that they do not repeat to the choice. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_mristep.h>
#include <cmocka.h>
#include <nvector/nvector_serial.h>
#include <suntimer/choice.h>

enum { POINTS = 40 };

static SUNContext context;

static int brusselator(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  const sunrealtype u = NV_Ith_S(y, 0), v = NV_Ith_S(y, 1), w = NV_Ith_S(y, 2);
  NV_Ith_S(f, 0) = 1 - (w + 1) * u + v * u * u;
  NV_Ith_S(f, 1) = w * u - v * u * u;
  NV_Ith_S(f, 2) = (3.5 - w) / 5e-6 - w * u;
  return 0;
}

static int decay(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  N_VScale(-1, y, f);
  return 0;
}

/* A rod with a heat source of 2 and cold ends, whose temperature settles at x (1 - x). */
static int rod(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  for (int i = 0; i < POINTS; i++) {
    const sunrealtype left = i > 0 ? NV_Ith_S(y, i - 1) : 0;
    const sunrealtype right = i + 1 < POINTS ? NV_Ith_S(y, i + 1) : 0;
    NV_Ith_S(f, i) = (left - 2 * NV_Ith_S(y, i) + right) * (POINTS + 1) * (POINTS + 1) + 2;
  }
  return 0;
}

static N_Vector newState(int length, sunrealtype value) {
  N_Vector y = N_VNew_Serial(length, context);
  N_VConst(value, y);
  return y;
}

/* Gives the first component at the end, and frees `mem` and `y`. */
static double solve(void* mem, N_Vector y, ARKRhsFn function, const char* name, double end) {
  ARKodeSStolerances(mem, 1e-6, 1e-10);
  ARKodeSetMaxNumSteps(mem, 10000);
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, function);
  assert_int_equal(SUNTimerChoice_AttachARKode(choice, mem, name), 0);
  sunrealtype t;
  assert_int_equal(ARKodeEvolve(mem, end, y, &t, ARK_NORMAL), ARK_SUCCESS);
  const double result = NV_Ith_S(y, 0);
  ARKodeFree(&mem);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  return result;
}

static double solveBrusselator(const char* name, int is_deduced) {
  N_Vector y = newState(3, 3);
  NV_Ith_S(y, 0) = 1.2;
  void* mem = ARKStepCreate(NULL, brusselator, 0, y, context);
  ARKodeSetDeduceImplicitRhs(mem, is_deduced);
  ARKodeSetAutonomous(mem, is_deduced);
  return solve(mem, y, brusselator, name, 5);
}

static void differencesStartFromNoDeducedValue(void** state) {
  const double plain = solveBrusselator("dense", 0);
  assert_float_equal(solveBrusselator("dense", 1), plain, 1e-4);
  assert_float_equal(solveBrusselator("band", 1), plain, 1e-4);
  assert_float_equal(solveBrusselator("spgmr+ilu", 1), plain, 1e-4);
}

/* It starts at zero, where differences are rough. */
static double solveRod(const char* name, int is_linear) {
  N_Vector y = newState(POINTS, 0);
  void* mem = ARKStepCreate(NULL, rod, 0, y, context);
  if (is_linear) ARKodeSetLinear(mem, 0);
  return solve(mem, y, rod, name, 0.1);
}

static void aLinearProblemGetsNoUntestedIteration(void** state) {
  const double plain = solveRod("dense", 0);
  assert_float_equal(solveRod("dense", 1) / plain, 1, 1e-5);
  assert_float_equal(solveRod("band", 1) / plain, 1, 1e-5);
  assert_float_equal(solveRod("spgmr:maxl=8", 1) / plain, 1, 1e-5);
}

static double solveRodInFixedSteps(const char* name) {
  N_Vector y = newState(POINTS, 0.5);
  void* mem = ARKStepCreate(NULL, rod, 0, y, context);
  ARKodeSetLinear(mem, 0);
  ARKodeSetFixedStep(mem, 0.01);
  return solve(mem, y, rod, name, 0.1);
}

/* A fixed step cannot shrink, so a weaker Krylov solver fails with a flag. */
static void aLinearProblemIsSolvedWellInFixedSteps(void** state) {
  const double direct = solveRodInFixedSteps("band");
  assert_float_equal(solveRodInFixedSteps("spgmr:maxl=50") / direct, 1, 1e-5);
  assert_float_equal(solveRodInFixedSteps("spgmr+ilu") / direct, 1, 1e-5);
}

static void failOnError(int line, const char* function, const char* file, const char* message,
                        SUNErrCode code, void* data, SUNContext of_error) {
  fail_msg("%s: %s", function, message);
}

/* ARKodeSetAutonomous would be an error. */
static void mriStepIsSpared(void** state) {
  N_Vector y = newState(1, 1);
  void* fast = ARKStepCreate(decay, NULL, 0, y, context);
  MRIStepInnerStepper stepper = NULL;
  ARKStepCreateMRIStepInnerStepper(fast, &stepper);
  void* slow = MRIStepCreate(NULL, decay, 0, y, stepper, context);
  ARKodeSetFixedStep(slow, 0.01);
  assert_float_equal(solve(slow, y, decay, "dense", 1), exp(-2), 1e-4);
  MRIStepInnerStepper_Free(&stepper);
  ARKodeFree(&fast);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(differencesStartFromNoDeducedValue),
                                     cmocka_unit_test(aLinearProblemGetsNoUntestedIteration),
                                     cmocka_unit_test(aLinearProblemIsSolvedWellInFixedSteps),
                                     cmocka_unit_test(mriStepIsSpared)};
  SUNContext_Create(SUN_COMM_NULL, &context);
  SUNContext_PushErrHandler(context, failOnError, NULL);
  const int failures = cmocka_run_group_tests(tests, NULL, NULL);
  SUNContext_Free(&context);
  return failures;
}
