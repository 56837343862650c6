/* Each choice gives the solver that it names and a right solution, or says why it cannot. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sunlinsol/sunlinsol_spgmr.h>

#include "fixture.h"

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
  assert_int_equal(SUNLinSolGetID(attachedSolver()), SUNLINEARSOLVER_KLU);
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
      assert_int_equal(SUNLinSolGetID(attachedSolver()), ids[i]);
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
  assert_int_equal(((SUNLinearSolverContent_SPGMR)attachedSolver()->content)->maxl, 9);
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
  assert_int_equal(SUNBandMatrix_UpperBandwidth(attachedMatrix()), 0);
  assert_int_equal(SUNBandMatrix_LowerBandwidth(attachedMatrix()), 1);
  impossible("band:ml=0:jacobian=user", "needs at least the bandwidths");
  solve("band:bandwidth=1000000000");
  assert_true(seen.jacobians > 0);
  assert_int_equal(SUNBandMatrix_UpperBandwidth(attachedMatrix()), HEAT_POINTS - 1);
}

static void anImpossibleChoiceSaysWhatIsMissingAndChangesNothing(void** state) {
  assert_int_equal(attach("dense"), 0);
  impossible("band", "SUNTimerChoice_SetFunction");
  assert_non_null(strstr(message,
                         "; possible here: own, dense, spgmr+none, spfgmr+none, spbcgs+none, "
                         "sptfqmr+none, pcg+none\n"));
  impossible("spgmr+band", "SUNTimerChoice_SetFunction");
  impossible("spgmr+user", "SUNTimerChoice_SetPreconditioner");
  impossible("spgmr:jacobian=user", "SUNTimerChoice_SetJacTimes");
  impossible("dense:jacobian=user", "no Jacobian");
  if (package_is_ida) impossible("spgmr+band:bandwidth=1", "SUNTimerChoice_SetFunctionIDA");
  refused("gmres", SUNTIMER_CHOICE_ERR_SYNTAX, "possible here: own, dense, ");
#ifdef WITH_KLU
  impossible("klu", "SUNTimerChoice_SetFunction");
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
  impossible("spgmr+band", "serial, OpenMP, Pthreads or parallel vector");
  impossible("dense", "possible here: own, spgmr+none, spgmr+user, ");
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
  impossible("dense", package_is_ida ? "such as SUNTimerChoice_SetFunctionIDA;"
                                     : "such as SUNTimerChoice_SetFunction;");

  SUNTimerChoice_Free(&choice);
  offerAll();
  refused("dense", bad, "the choice is NULL");
  assert_string_equal(SUNTimerChoice_Name(choice), "");
}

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
  return cmocka_run_group_tests(tests, NULL, NULL) + runPatternTests();
}
