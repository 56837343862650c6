/* Which candidates tune picks, and how it spends its budget. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "choice/spec.h"
#include "tune/candidates.h"
#include "tune/schedule.h"

static int suits(const char* name, const Problem* problem) {
  const Proposal* proposal = proposals;
  while (proposal->name && strcmp(proposal->name, name) != 0) proposal++;
  assert_non_null(proposal->name);
  return isSuited(proposal, problem);
}

static void eachProposalIsAValidNameAlsoWithTheCures(void** state) {
  (void)state;
  for (const Proposal* proposal = proposals; proposal->name; proposal++) {
    char name[CHOICE_NAME_SIZE], why[CHOICE_MESSAGE_SIZE];
    sunTimerSpec spec;
    snprintf(name, sizeof name, "%s:jacobian=dq:maxord=2", proposal->name);
    if (sunTimerSpecParse(name, &spec, why) != 0) fail_msg("%s: %s", name, why);
    const Proposal* earlier = proposals;
    while (proposal->after && earlier < proposal && strcmp(earlier->name, proposal->after) != 0)
      earlier++;
    assert_true(!proposal->after || earlier < proposal);
  }
}

static void candidatesFitTheProblem(void** state) {
  (void)state;
  Problem problem = {
      .package = "IDA", .linear_solver = "dense", .preconditioner = "none", .unknowns = 3};
  for (const Proposal* proposal = proposals; proposal->name; proposal++)
    assert_true(proposal->after || !isSuited(proposal, &problem));
  problem.has_stability_limit = 1;
  assert_true(suits("own:maxord=2", &problem) && !suits("own:jacobian=dq", &problem));

  problem.unknowns = 100000;
  problem.band_width = 99000;
  assert_true(suits("klu", &problem) && suits("spgmr+ilu", &problem));
  assert_false(suits("band", &problem) || suits("dense:library=lapack", &problem));
  problem.band_width = 600;
  assert_true(suits("band", &problem));
}

static void theBudgetIsTwentyRunsOrAMinute(void** state) {
  (void)state;
  assert_true(defaultBudget(0.1) == 60 && defaultBudget(45) == 900);
}

/* Each candidate uses up its limit, and the last is as slow as may be. */
static void hopelessCandidatesLeaveTimeForTheFinal(void** state) {
  (void)state;
  for (int power = -4; power < 12; power++) {
    const double own = ldexp(1, power), budget = defaultBudget(own);
    double left = budget - own;
    left -= referenceLimit(budget, left);
    int tried = 0;
    for (; tried < MAX_PROPOSALS && screeningLimit(own, own, budget, left) > 0; tried++)
      left -= screeningLimit(own, own, budget, left);
    assert_true(tried >= 4);
    assert_true(left >= 2 * (LEAST_RUNS - 1) * own);
  }
  assert_true(screeningLimit(100, 2, 2000, 1000) < 4);
}

static void onlyCloseCandidatesReachTheFinal(void** state) {
  (void)state;
  const Times times[] = {{.measured = 10, .wall = 10},
                         {.measured = 1.1, .wall = 1.1},
                         {.measured = INFINITY},
                         {.measured = 3, .wall = 3},
                         {.measured = 1, .wall = 1}};
  int runs[5];
  planFinal(times, 5, 100, runs);
  assert_memory_equal(runs, ((int[]){LEAST_RUNS, MOST_RUNS, 0, 0, MOST_RUNS}), sizeof runs);
  planFinal(times, 5, 37, runs);
  assert_memory_equal(runs, ((int[]){LEAST_RUNS, 0, 0, 0, LEAST_RUNS + 1}), sizeof runs);

  const Times own_wins[] = {{.measured = 1, .wall = 1}, {.measured = 2, .wall = 2}};
  planFinal(own_wins, 2, 100, runs);
  assert_true(runs[0] == 1 && runs[1] == 0);
}

static void aCloseLoserGetsASecondLookIfTimeAllows(void** state) {
  (void)state;
  const Times times[] = {
      {.measured = 10, .wall = 10}, {.measured = 2.5, .wall = 2.5}, {.measured = 1, .wall = 1}};
  int is_due[3];
  assert_int_equal(planSecondLook(times, 3, 100, is_due), 2);
  assert_memory_equal(is_due, ((int[]){0, 1, 1}), sizeof is_due);
  assert_int_equal(planSecondLook(times, 3, 45, is_due), 0);
  assert_int_equal(planSecondLook(times, 2, 1000, is_due), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(eachProposalIsAValidNameAlsoWithTheCures),
                                     cmocka_unit_test(candidatesFitTheProblem),
                                     cmocka_unit_test(theBudgetIsTwentyRunsOrAMinute),
                                     cmocka_unit_test(hopelessCandidatesLeaveTimeForTheFinal),
                                     cmocka_unit_test(aCloseLoserGetsASecondLookIfTimeAllows),
                                     cmocka_unit_test(onlyCloseCandidatesReachTheFinal)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
