/* A driver's choice for KINSOL, on a system whose root is known. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <suntimer/choice.h>

enum { N = 40 };

typedef struct {
  SUNContext context;
  N_Vector u, ones;
  void* mem;
  SUNTimerChoice choice;
  long evaluations, preconditionings;
} Driver;

/* Its root is 1 in each component. */
static int function(N_Vector u, N_Vector f, void* data) {
  const sunrealtype* x = N_VGetArrayPointer(u);
  ((Driver*)data)->evaluations++;
  for (int i = 0; i < N; i++) {
    const sunrealtype left = i ? x[i - 1] : 1, right = i < N - 1 ? x[i + 1] : 1;
    NV_Ith_S(f, i) = 3 * x[i] - left - right + x[i] * x[i] * x[i] / 4 - 5 / (sunrealtype)4;
  }
  return 0;
}

static int slowMap(N_Vector u, N_Vector g, void* data) {
  function(u, g, data);
  N_VLinearSum(1, u, -1 / (sunrealtype)20, g, g);
  return 0;
}

static int precondition(N_Vector u, N_Vector u_scale, N_Vector f, N_Vector f_scale, N_Vector v,
                        void* data) {
  ((Driver*)data)->preconditionings++;
  N_VScale(1 / (sunrealtype)3, v, v);
  return 0;
}

static void create(Driver* driver) {
  *driver = (Driver){.mem = NULL};
  SUNContext_Create(0, &driver->context);
  driver->u = N_VNew_Serial(N, driver->context);
  driver->ones = N_VClone(driver->u);
  N_VConst(0, driver->u);
  N_VConst(1, driver->ones);
  driver->mem = KINCreate(driver->context);
  KINSetUserData(driver->mem, driver);
  KINSetFuncNormTol(driver->mem, (sunrealtype)1e-5);
  KINSetMaxNewtonStep(driver->mem, 100);
  driver->choice = SUNTimerChoice_Create(driver->u);
}

static void solve(Driver* driver, int strategy) {
  assert_int_equal(KINSol(driver->mem, driver->u, strategy, driver->ones, driver->ones), 0);
  N_VAddConst(driver->u, -1, driver->u);
  assert_true(N_VL1Norm(driver->u) < (sunrealtype)(N * 1e-3));
}

static void destroy(Driver* driver) {
  KINFree(&driver->mem);
  SUNTimerChoice_Free(&driver->choice);
  N_VDestroy(driver->u);
  N_VDestroy(driver->ones);
  SUNContext_Free(&driver->context);
}

static void eachNameFindsTheRoot(void** state) {
  static const char* const names[] = {"dense",         "band",       "spgmr",
                                      "pcg",           "spgmr+band", "spfgmr+ilu",
                                      "spbcgs+jacobi", "spgmr+ilut", "spgmr+user:eta_form=3"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    Driver driver;
    create(&driver);
    KINInit(driver.mem, function, driver.u);
    SUNTimerChoice_SetFunctionKIN(driver.choice, function);
    SUNTimerChoice_SetScaleKIN(driver.choice, driver.ones);
    SUNTimerChoice_SetPreconditionerKIN(driver.choice, NULL, precondition);
    assert_int_equal(SUNTimerChoice_AttachKINSOL(driver.choice, driver.mem, names[i]), 0);
    solve(&driver, KIN_LINESEARCH);
    assert_int_equal(driver.preconditionings > 0, i == sizeof names / sizeof *names - 1);
    destroy(&driver);
  }
}

static long evaluationsOfFixedPoint(const char* name) {
  Driver driver;
  create(&driver);
  assert_int_equal(SUNTimerChoice_PrepareKINSOL(driver.choice, driver.mem, name), 0);
  KINInit(driver.mem, slowMap, driver.u);
  assert_int_equal(SUNTimerChoice_AttachKINSOL(driver.choice, driver.mem, name), 0);
  solve(&driver, KIN_FP);
  destroy(&driver);
  return driver.evaluations;
}

static void accelerationSavesEvaluations(void** state) {
  assert_true(2 * evaluationsOfFixedPoint("own:m_aa=3") < evaluationsOfFixedPoint("own"));
}

static void whatCannotActIsRefused(void** state) {
  Driver driver;
  create(&driver);
  KINInit(driver.mem, function, driver.u);
  SUNTimerChoice_SetFunctionKIN(driver.choice, function);
  assert_int_equal(SUNTimerChoice_AttachKINSOL(driver.choice, driver.mem, "own:m_aa=3"),
                   SUNTIMER_CHOICE_ERR_IMPOSSIBLE);
  assert_int_equal(SUNTimerChoice_AttachKINSOL(driver.choice, driver.mem, "spgmr+ilu:side=left"),
                   SUNTIMER_CHOICE_ERR_IMPOSSIBLE);
  SUNTimerChoice_SetPicardKIN(driver.choice);
  assert_int_equal(SUNTimerChoice_AttachKINSOL(driver.choice, driver.mem, "band"),
                   SUNTIMER_CHOICE_ERR_IMPOSSIBLE);
  destroy(&driver);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(eachNameFindsTheRoot),
                                     cmocka_unit_test(accelerationSavesEvaluations),
                                     cmocka_unit_test(whatCannotActIsRefused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
