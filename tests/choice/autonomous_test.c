/* A driver whose ARKODE deduces the function's values, on which no difference can be based. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <arkode/arkode_arkstep.h>
#include <cmocka.h>
#include <nvector/nvector_serial.h>
#include <suntimer/choice.h>

static int brusselator(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  const sunrealtype u = NV_Ith_S(y, 0), v = NV_Ith_S(y, 1), w = NV_Ith_S(y, 2);
  NV_Ith_S(f, 0) = 1 - (w + 1) * u + v * u * u;
  NV_Ith_S(f, 1) = w * u - v * u * u;
  NV_Ith_S(f, 2) = (3.5 - w) / 5e-6 - w * u;
  return 0;
}

static double firstComponent(const char* name, int is_deduced) {
  SUNContext context;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(3, context);
  N_VConst(3, y);
  NV_Ith_S(y, 0) = 1.2;
  void* mem = ARKStepCreate(NULL, brusselator, 0, y, context);
  ARKodeSStolerances(mem, 1e-6, 1e-10);
  ARKodeSetMaxNumSteps(mem, 10000);
  ARKodeSetDeduceImplicitRhs(mem, is_deduced);
  ARKodeSetAutonomous(mem, is_deduced);

  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, brusselator);
  if (is_deduced) SUNTimerChoice_SetAutonomous(choice);
  assert_int_equal(SUNTimerChoice_AttachARKode(choice, mem, name), 0);
  sunrealtype t;
  assert_int_equal(ARKodeEvolve(mem, 5, y, &t, ARK_NORMAL), ARK_SUCCESS);
  const double result = NV_Ith_S(y, 0);

  ARKodeFree(&mem);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return result;
}

static void differencesStartFromNoDeducedValue(void** state) {
  const double plain = firstComponent("dense", 0);
  assert_float_equal(firstComponent("band", 1), plain, 1e-4);
  assert_float_equal(firstComponent("spgmr+ilu", 1), plain, 1e-4);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(differencesStartFromNoDeducedValue)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
