/* Each choice gives the solver that it names and a right solution, or says why it cannot. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include "../../integrators/choice/choice_impl.h"
#include "heat.h"

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL
#endif

static SUNContext context;
static N_Vector y;
static SUNTimerChoice choice;
static void* mem;
static Seen seen;
static char message[1024];

static void renew(void) {
  if (mem) packageFree(mem);
  seen = (Seen){.kind = -1};
  heatExact(0, y);
  mem = packageCreate(y, &seen);
}

static int setUp(void** state) {
  unsetenv("SUNTIMER_SOLVER");
  SUNContext_Create(SUN_COMM_NULL, &context);
  y = N_VNew_Serial(HEAT_POINTS, context);
  choice = SUNTimerChoice_Create(y);
  mem = NULL;
  renew();
  return 0;
}

static int tearDown(void** state) {
  packageFree(mem);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  return SUNContext_Free(&context);
}

static void offerAll(void) {
  SUNTimerChoice_SetBandwidths(choice, 1, 1);
  SUNTimerChoice_SetSparsity(choice, 3 * HEAT_POINTS, CSC_MAT);
  packageOffer(choice);
}

/* Attaches, and leaves what that printed in `message`. */
static int attach(const char* text) {
  FILE* log = tmpfile();
  const int saved = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  const int status = packageAttach(choice, mem, text);
  dup2(saved, STDERR_FILENO);
  close(saved);
  rewind(log);
  message[fread(message, 1, sizeof message - 1, log)] = '\0';
  fclose(log);
  return status;
}

static void checkSolution(void) {
  assert_int_equal(packageSolve(mem, 3, y), 0);
  N_Vector error = N_VClone(y);
  heatExact(3, error);
  N_VLinearSum(1, y, -1, error, error);
  assert_true(N_VL1Norm(error) < 2e-3 * HEAT_POINTS);
  N_VDestroy(error);
}

static void solve(const char* text) {
  renew();
  if (attach(text) || *message) fail_msg("%s: %s", text, message);
  checkSolution();
}

static void refused(const char* text, int status, const char* cause) {
  assert_int_equal(attach(text), status);
  if (!strstr(message, cause)) fail_msg("'%s' is not in: %s", cause, message);
  assert_ptr_equal(strchr(message, '\n'), message + strlen(message) - 1);
}

static void impossible(const char* text, const char* cause) {
  refused(text, SUNTIMER_CHOICE_ERR_IMPOSSIBLE, cause);
}

static void directSolversUseTheirJacobian(void** state) {
  offerAll();
  solve("dense");
  assert_int_equal(seen.kind, SUNMATRIX_DENSE);
  solve("band");
  assert_int_equal(seen.kind, SUNMATRIX_BAND);
  assert_int_equal(seen.times + seen.pre_setups, 0);
#ifdef WITH_KLU
  solve("klu");
  assert_int_equal(seen.kind, SUNMATRIX_SPARSE);
  assert_int_equal(SUNLinSolGetID(choice->attached->solver), SUNLINEARSOLVER_KLU);
#else
  impossible("klu", "built without KLU");
#endif
  solve("dense:jacobian=dq");
  assert_int_equal(seen.jacobians, 0);
}

static void krylovSolversTakeEachPreconditioner(void** state) {
  static const char* const names[] = {"spgmr", "spfgmr", "spbcgs", "sptfqmr", "pcg"};
  static const char* const preconditioners[] = {"none", "band", "user"};
  static const int ids[] = {SUNLINEARSOLVER_SPGMR, SUNLINEARSOLVER_SPFGMR, SUNLINEARSOLVER_SPBCGS,
                            SUNLINEARSOLVER_SPTFQMR, SUNLINEARSOLVER_PCG};
  offerAll();
  for (int i = 0; i < 5; i++) {
    for (int pre = 0; pre < 3; pre++) {
      char text[32];
      snprintf(text, sizeof text, "%s+%s", names[i], preconditioners[pre]);
      if (package_is_ida && pre && ids[i] == SUNLINEARSOLVER_SPFGMR) {
        impossible(text, "left only");
        continue;
      }
      solve(text);
      assert_string_equal(SUNTimerChoice_Name(choice), text);
      assert_int_equal(SUNLinSolGetID(choice->attached->solver), ids[i]);
      assert_int_equal(packagePreconditionerSolves(mem) > 0, pre != 0);
      assert_int_equal(seen.pre_solves, pre == 2 ? packagePreconditionerSolves(mem) : 0);
      assert_int_equal(seen.pre_setups > 0, pre == 2);
      assert_true(seen.times > 0 && seen.times_setups > 0 && seen.jacobians == 0);
    }
  }
}

static void krylovOptionsTakeEffect(void** state) {
  offerAll();
  solve("spgmr:maxl=9:jacobian=dq");
  assert_int_equal(((SUNLinearSolverContent_SPGMR)choice->attached->solver->content)->maxl, 9);
  assert_int_equal(seen.times + seen.times_setups, 0);
  solve("spgmr+band:bandwidth=0");
  const long diagonal = packagePreconditionerSolves(mem);
  solve("spgmr+band"); /* exact, so it needs fewer iterations */
  assert_true(packagePreconditionerSolves(mem) < diagonal);
  if (package_is_ida) {
    impossible("spgmr+user:side=right", "left only");
    return;
  }
  solve("spgmr+user");
  assert_int_equal(seen.sides, SUN_PREC_LEFT);
  solve("spgmr+user:side=right");
  assert_int_equal(seen.sides, SUN_PREC_RIGHT);
  solve("spgmr+user:side=both");
  assert_int_equal(seen.sides, SUN_PREC_LEFT | SUN_PREC_RIGHT);
}

static void aNarrowBandNeverMeetsTheJacobian(void** state) {
  packageOffer(choice);
  solve("band:bandwidth=1"); /* nothing says how wide the Jacobian is */
  assert_int_equal(seen.jacobians, 0);
  offerAll();
  solve("band:mu=0");
  assert_int_equal(seen.jacobians, 0);
  assert_int_equal(SUNBandMatrix_UpperBandwidth(choice->attached->matrix), 0);
  assert_int_equal(SUNBandMatrix_LowerBandwidth(choice->attached->matrix), 1);
  impossible("band:ml=0:jacobian=user", "needs at least the bandwidths");
  solve("band:bandwidth=1000000000");
  assert_true(seen.jacobians > 0);
  assert_int_equal(SUNBandMatrix_UpperBandwidth(choice->attached->matrix), HEAT_POINTS - 1);
}

static void anImpossibleChoiceSaysWhatIsMissingAndChangesNothing(void** state) {
  assert_int_equal(attach("dense"), 0);
  impossible("band", "SUNTimerChoice_SetBandwidths");
  assert_non_null(strstr(message, "; possible here: dense, spgmr+none, spfgmr+none, spbcgs+none, "
                                  "sptfqmr+none, pcg+none\n"));
  impossible("spgmr+band", "SUNTimerChoice_SetBandwidths");
  impossible("spgmr+user", "SUNTimerChoice_SetPreconditioner");
  impossible("spgmr:jacobian=user", "SUNTimerChoice_SetJacTimes");
  impossible("dense:jacobian=user", "no Jacobian");
  if (package_is_ida) impossible("spgmr+band:bandwidth=1", "SUNTimerChoice_SetLocalResidualIDA");
  refused("gmres", SUNTIMER_CHOICE_ERR_SYNTAX, "possible here: dense, ");
#ifdef WITH_KLU
  impossible("klu", "SUNTimerChoice_SetJacobian");
  packageOffer(choice);
  impossible("klu", "SUNTimerChoice_SetSparsity");
#endif
  assert_string_equal(SUNTimerChoice_Name(choice), "dense");
  checkSolution();
}

static void theEnvironmentOverridesTheDriver(void** state) {
  offerAll();
  refused(NULL, SUNTIMER_CHOICE_ERR_SYNTAX, "SUNTIMER_SOLVER: no solver");
  setenv("SUNTIMER_SOLVER", " Band\r\n", 1);
  solve("dense");
  assert_int_equal(seen.kind, SUNMATRIX_BAND);
  setenv("SUNTIMER_SOLVER", " ", 1);
  solve("dense");
  assert_int_equal(seen.kind, SUNMATRIX_DENSE);
  setenv("SUNTIMER_SOLVER", "lu", 1);
  refused("dense", SUNTIMER_CHOICE_ERR_SYNTAX, "SUNTIMER_SOLVER: unknown solver 'lu'");
}

static void oneChoiceServesSeveralIntegratorsAndAttachments(void** state) {
  Seen other_seen = {0};
  void* other = packageCreate(y, &other_seen);
  offerAll();
  assert_int_equal(packageAttach(choice, other, "band"), 0);
  for (int i = 0; i < 3; i++) assert_int_equal(attach(i % 2 ? "spgmr+band" : "dense"), 0);
  assert_null(choice->attached->next->next);
  checkSolution();
  assert_int_equal(packageSolve(other, 3, y), 0);
  assert_int_equal(seen.kind, SUNMATRIX_DENSE);
  assert_int_equal(other_seen.kind, SUNMATRIX_BAND);
  packageFree(other);
}

static N_Vector_ID customId(N_Vector v) { return SUNDIALS_NVEC_CUSTOM; }

static void matricesNeedAVectorOnTheHost(void** state) {
  offerAll();
  y->ops->nvgetvectorid = customId;
  impossible("spgmr+band", "serial, OpenMP or Pthreads");
  impossible("dense", "possible here: spgmr+none, spgmr+user, ");
  solve("spgmr+user");
}

static void aMatrixBeyondTheIndicesIsRefused(void** state) {
  NV_LENGTH_S(y) = (sunindextype)1 << (4 * sizeof(sunindextype));
  impossible("dense", "too large");
  NV_LENGTH_S(y) = HEAT_POINTS;
}

static int anyResidual(sunindextype length, sunrealtype t, N_Vector v, N_Vector vp, N_Vector res,
                       void* data) {
  return -1;
}

static void misuseIsAnError(void** state) {
  const int bad = SUNTIMER_CHOICE_ERR_ARGUMENT;
  assert_int_equal(SUNTimerChoice_SetBandwidths(choice, -1, 0), bad);
  assert_int_equal(SUNTimerChoice_SetSparsity(choice, 5, 7), bad);
  assert_int_equal(SUNTimerChoice_SetJacobian(choice, SUNMATRIX_DENSE, NULL), bad);
  assert_null(SUNTimerChoice_Create(NULL));

  heatOfferOde(choice);
  SUNTimerChoice_SetLocalResidualIDA(choice, anyResidual);
  impossible("dense", package_is_ida ? "CVODE's types" : "IDA's types");

  SUNTimerChoice_Free(&choice);
  offerAll();
  refused("dense", bad, "the choice is NULL");
  assert_string_equal(SUNTimerChoice_Name(choice), "");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, setUp, tearDown)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(directSolversUseTheirJacobian),
                                     TEST(krylovSolversTakeEachPreconditioner),
                                     TEST(krylovOptionsTakeEffect),
                                     TEST(aNarrowBandNeverMeetsTheJacobian),
                                     TEST(anImpossibleChoiceSaysWhatIsMissingAndChangesNothing),
                                     TEST(theEnvironmentOverridesTheDriver),
                                     TEST(oneChoiceServesSeveralIntegratorsAndAttachments),
                                     TEST(matricesNeedAVectorOnTheHost),
                                     TEST(aMatrixBeyondTheIndicesIsRefused),
                                     TEST(misuseIsAnError)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
