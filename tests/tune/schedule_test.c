/* How tune spends its budget. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tune/proposals.h"
#include "tune/schedule.h"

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
    for (; tried < MAX_PROPOSALS; tried++) {
      const Limits limits = screeningLimits(own, (Times){own, own}, 1, budget, left);
      if (limits.wall == 0) break;
      left -= fmin(limits.solver, limits.wall);
    }
    assert_true(tried >= 4);
    assert_true(left >= LEAST_RUNS * 1.5 * own);
  }
}

/* The program takes 20 s to start, and at best 1 s to solve. */
static void theSolversTimeCutsARunOff(void** state) {
  (void)state;
  const Times best = {.measured = 1, .wall = 21};
  const Limits by_solver = screeningLimits(30, best, 1, 2000, 1000);
  assert_true(by_solver.solver > 1 && by_solver.solver < 2 && by_solver.wall > 60);
  const Limits by_wall = screeningLimits(30, best, 0, 2000, 1000);
  assert_true(by_wall.solver == 0 && by_wall.wall > 21 && by_wall.wall < 30);
}

static void onlyCloseCandidatesReachTheFinal(void** state) {
  (void)state;
  const Times times[] = {{.measured = 10, .wall = 10},
                         {.measured = 1.1, .wall = 1.1},
                         {.measured = INFINITY},
                         {.measured = 3, .wall = 3},
                         {.measured = 1, .wall = 1}};
  int runs[5];
  assert_int_equal(planFinal(times, 5, 100, runs), LEAST_RUNS + 2);
  assert_memory_equal(runs, ((int[]){1, 1, 0, 0, 1}), sizeof runs);
  assert_int_equal(planFinal(times, 5, 60, runs), LEAST_RUNS);
  assert_memory_equal(runs, ((int[]){1, 0, 0, 0, 1}), sizeof runs);
  assert_int_equal(planFinal(times, 5, 50, runs), LEAST_RUNS);
  assert_memory_equal(runs, ((int[]){1, 0, 0, 0, 1}), sizeof runs);
  assert_int_equal(planFinal(times, 5, 32, runs), 2);
  assert_memory_equal(runs, ((int[]){1, 0, 0, 0, 4}), sizeof runs);

  const Times own_wins[] = {{.measured = 1, .wall = 1}, {.measured = 2, .wall = 2}};
  assert_int_equal(planFinal(own_wins, 2, 100, runs), 0);
  assert_int_equal(runs[1], 0);
}

static void oneThatIsSlowerAsAWholeCrowdsNoOtherOut(void** state) {
  (void)state;
  const Times times[] = {
      {.measured = 10, .wall = 10}, {.measured = 1, .wall = 30}, {.measured = 5, .wall = 5}};
  int runs[3];
  planFinal(times, 3, 80, runs);
  assert_memory_equal(runs, ((int[]){1, 0, 1}), sizeof runs);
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

/* The seconds after which a run to t = 1 is given up, or 0. Its t grows as a power of them. */
static int givenUpAfter(double t_after_a_second, double power, double budget) {
  Pace pace = {0};
  for (int seconds = 5; seconds <= 600; seconds += 5) {
    const Progress now = {seconds, t_after_a_second * pow(seconds, power), 1};
    if (isHopeless(&pace, now, budget)) return seconds;
  }
  return 0;
}

static void aCrawlIsToldFromALongRun(void** state) {
  (void)state;
  assert_int_equal(givenUpAfter(1.0 / 7200, 1, 0), 0);
  assert_int_equal(givenUpAfter(1e-9, 1, 0), 60);
  assert_int_equal(givenUpAfter(0.5, 1e-9, 0), 60);
  assert_int_equal(givenUpAfter(NAN, 1, 0), 0);
  assert_int_equal(givenUpAfter(1.0 / 7200, 1, 200), 100);
  assert_true(isLongRun(60) && !isLongRun(59));
}

static void aSmallExcessOfErrorIsMendedByTolerances(void** state) {
  (void)state;
  assert_true(tighteningFor(3) == 0.1 && tighteningFor(20) == 0.01);
  assert_true(tighteningFor(0.5) == 0 && tighteningFor(1e4) == 0 && tighteningFor(NAN) == 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(aCrawlIsToldFromALongRun),
                                     cmocka_unit_test(aSmallExcessOfErrorIsMendedByTolerances),
                                     cmocka_unit_test(theBudgetIsTwentyRunsOrAMinute),
                                     cmocka_unit_test(hopelessCandidatesLeaveTimeForTheFinal),
                                     cmocka_unit_test(aCloseLoserGetsASecondLookIfTimeAllows),
                                     cmocka_unit_test(theSolversTimeCutsARunOff),
                                     cmocka_unit_test(oneThatIsSlowerAsAWholeCrowdsNoOtherOut),
                                     cmocka_unit_test(onlyCloseCandidatesReachTheFinal)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
