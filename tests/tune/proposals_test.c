/* Which changes tune tries on what evidence, and the names that they make. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "experiment/names.h"
#include "tune/proposals.h"

/* Frees the name. */
static void assertName(char* name, const char* expected) {
  assert_string_equal(name ? name : "no name", expected);
  free(name);
}

static int suits(const char* change, const Problem* problem) {
  const Proposal* proposal = proposals;
  while (proposal->change && strcmp(proposal->change, change) != 0) proposal++;
  assert_non_null(proposal->change);
  return isSuited(proposal, &(Evidence){problem, &problem->own});
}

static void eachChangeMakesAValidName(void** state) {
  (void)state;
  const Proposal* const tables[] = {proposals, remedies};
  for (size_t i = 0; i < sizeof tables / sizeof(Proposal*); i++) {
    for (const Proposal* proposal = tables[i]; proposal->change; proposal++) {
      char* name = changedName("own", proposal->change);
      if (!name) fail_msg("%s makes no name", proposal->change);
      free(name);
      const Proposal* earlier = tables[i];
      while (proposal->after && earlier < proposal && strcmp(earlier->change, proposal->after) != 0)
        earlier++;
      assert_true(!proposal->after || earlier < proposal);
    }
  }
}

static void solversFitTheProblem(void** state) {
  (void)state;
  Problem problem = {.package = "IDA",
                     .names = {.family = SUNTIMER_IDA},
                     .own = {.method = "BDF", .linear_solver = "dense", .preconditioner = "none"},
                     .is_adaptive = 1,
                     .unknowns = 3};
  for (const Proposal* proposal = proposals; proposal->change; proposal++)
    assert_true(proposal->after || !isSuited(proposal, &(Evidence){&problem, &problem.own}));

  problem.unknowns = 100000;
  problem.band_width = 99000;
  assert_true(suits("klu", &problem) && suits("spgmr+ilu", &problem));
  assert_false(suits("band", &problem) || suits("dense:library=lapack", &problem));
  problem.band_width = 600;
  assert_true(suits("band", &problem));

  const Evidence evidence = {&problem, &problem.own};
  problem.own.kernel_share = 0.9;
  assert_true(isSuited(&kernels, &evidence) && !suits("spgmr+band:maxl=20", &problem));
  snprintf(problem.choices, sizeof problem.choices, " own spgmr+none spgmr+band ");
  assert_true(suits("spgmr+band:maxl=20", &problem));
  assert_false(suits("band", &problem) || isSuited(&kernels, &evidence));
}

static void methodsNeedStepsThatTolerancesDecide(void** state) {
  (void)state;
  Problem problem = {.package = "ARKODE",
                     .names = {.family = SUNTIMER_ARKODE},
                     .own = {.method = "ARKStep explicit", .linear_solver = "none"},
                     .is_adaptive = 1,
                     .unknowns = 1000};
  assert_true(suits(":method=implicit", &problem) && suits(":order=3", &problem));
  assert_false(suits("klu", &problem) || suits(":predictor_method=1", &problem));
  problem.is_adaptive = 0;
  assert_false(suits(":method=implicit", &problem) || suits(":order=3", &problem));
}

static void onlyATinyProblemGetsAJacobianInEachStep(void** state) {
  (void)state;
  Problem problem = {.package = "CVODE",
                     .names = {.family = SUNTIMER_CVODE},
                     .own = {.method = "BDF", .linear_solver = "dense", .setups = 9},
                     .is_adaptive = 1,
                     .unknowns = 3};
  assert_true(suits(":lsetup_frequency=1:jac_eval_frequency=1", &problem));
  problem.unknowns = 50;
  assert_false(suits(":lsetup_frequency=1:jac_eval_frequency=1", &problem));
}

static void aChangeKeepsWhatItDoesNotTouch(void** state) {
  (void)state;
  const char* name = "spgmr+ilut:maxl=9:jacobian=dq:drop=0.1:maxord=2";
  assertName(changedName(name, "klu"), "klu:jacobian=dq:maxord=2");
  assertName(changedName(name, ":maxord=3"), "spgmr+ilut:maxl=9:jacobian=dq:drop=0.1:maxord=3");
  assertName(changedName("klu", ":maxl=20"), "no name");

  assert_int_equal(partCount(name), 5);
  assert_int_equal(partCount("own"), 0);
  assertName(partOf("own:maxord=2", 0), "maxord=2");
  assertName(nameWithoutPart(name, 0), "own:jacobian=dq:maxord=2");
  assertName(nameWithoutPart(name, 3), "spgmr+ilut:maxl=9:jacobian=dq:maxord=2");
}

static void onlyLooserTestsGiveUpAccuracy(void** state) {
  (void)state;
  assert_true(givesUpAccuracy(":tolerance=3") &&
              givesUpAccuracy("own:sensitivity_tolerance=1e+04"));
  assert_true(givesUpAccuracy("klu:suppress_alg=1") && givesUpAccuracy(":sens_err_con=0"));
  assert_false(givesUpAccuracy(":tolerance=0.1:suppress_alg=0:sens_err_con=1:min_step=0"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(eachChangeMakesAValidName),
                                     cmocka_unit_test(solversFitTheProblem),
                                     cmocka_unit_test(methodsNeedStepsThatTolerancesDecide),
                                     cmocka_unit_test(onlyATinyProblemGetsAJacobianInEachStep),
                                     cmocka_unit_test(aChangeKeepsWhatItDoesNotTouch),
                                     cmocka_unit_test(onlyLooserTestsGiveUpAccuracy)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
