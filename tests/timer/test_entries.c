/* Entry points on the fake clock: counters, failures, resets and overlaps. */
#include "fixture.h"

static int failure;

static void countsAcrossCalls(void) {
  Toy toy = {.h = 1, .steps = 1000};
  toySolve(&toy, 5);
  toy.zero_on_entry = 1;
  toySolve(&toy, 7);
  toyWrap(&toy, 9);
  CHECK_EQUAL(counter("steps"), 21);
  CHECK_EQUAL(nodeAt(look(), "Solve").seconds / TICK, 12 * ATTEMPT_TICKS);
  CHECK_EQUAL(nodeAt(look(), "Solve").min_seconds / TICK, 5 * ATTEMPT_TICKS);
  CHECK_EQUAL(nodeAt(look(), "Wrap/ADJOINT_REPLAY/Solve/FEVAL").calls, 9);
  CHECK(nodeAt(look(), "Wrap").entry && nodeAt(look(), "Wrap").solver == -1);
  CHECK_EQUAL(sunTimerFactFind(&look()->solvers[0].settings, "atol")->max, 1e-6);
  CHECK(!sunTimerFactFind(&look()->solvers[0].settings, "rtol"));
  CHECK(toy.suntimer.state == SUNTIMER_OUTSIDE && !toy.suntimer.live);
  CHECK(strcmp(sunTimerFactText(&look()->meta, "probes"), "patched") == 0);
  CHECK(look()->missing.count == 1 && sunTimerFactFind(&look()->missing, "PRE_SOLVE"));

  static const char same_text[] = {'t', 'o', 'y', '\0'};
  toy.method = same_text;
  toySolve(&toy, 1);
  CHECK_EQUAL(look()->solver_count, 1);
  toy.method = "other";
  toySolve(&toy, 1);
  CHECK_EQUAL(look()->solver_count, 2);
}

static int fails(Toy* toy) { return (void)toy, failure; }

static sunTimerFailure failed(const char* entry, int flag) {
  const sunTimerProfile* profile = look();
  for (int i = 0; i < profile->failure_count; i++) {
    const sunTimerFailure* found = &profile->failures[i];
    if (strcmp(found->entry, entry) == 0 && found->flag == flag) return *found;
  }
  return (sunTimerFailure){0};
}

static void solveWith(Toy* toy, int result) {
  failure = result;
  toy->callback = fails;
  toySolve(toy, 1);
}

static void reportsFailures(void) {
  Toy toy = {.t = 7, .h = 2};
  solveWith(&toy, -4);
  solveWith(&toy, 0);
  solveWith(&toy, -4);
  solveWith(&toy, -1);
  const sunTimerFailure twice = failed("Solve", -4);
  CHECK(twice.count == 2 && twice.solver == 0 && twice.t == 7 && twice.h == 2);
  CHECK_EQUAL(failed("Solve", -1).count, 1);
  solveWith(&toy, 0);
  CHECK_EQUAL(look()->failure_count, 1);

  /* To start again is not to resume. */
  solveWith(&toy, -1);
  SUNTIMER_RESTART(&toy);
  solveWith(&toy, 0);
  CHECK_EQUAL(failed("Solve", -1).count, 1);
}

static void resumingCancelsOnlyItsOwnFailure(void) {
  Toy resumed = {.t = 1, .h = 1};
  Toy given_up = {.t = 50, .h = 1};
  solveWith(&resumed, -1);
  solveWith(&given_up, -1);
  solveWith(&resumed, 0);
  CHECK(failed("Solve", -1).count == 1 && failed("Solve", -1).t == 50);

  /* Its own was never recorded, or has been reset since. */
  SUNTimer_Enable(0);
  solveWith(&resumed, -1);
  SUNTimer_Enable(1);
  solveWith(&resumed, -1);
  CHECK_EQUAL(failed("Solve", -1).count, 2);
  SUNTimer_Reset();
  solveWith(&(Toy){.h = 1}, -1);
  solveWith(&resumed, 0);
  CHECK_EQUAL(failed("Solve", -1).count, 1);
}

static void outerEntriesLeaveResumptionAlone(void) {
  Toy toy = {.h = 1, .callback = fails};
  failure = -1;
  toyWrap(&toy, 1);
  failure = -3;
  toyWrap(&toy, 1);
  CHECK_EQUAL(look()->failure_count, 2);
  CHECK(failed("Wrap", -3).solver == -1 && failed("Solve", -3).count == 1);
}

static int givesPattern(Toy* toy) {
  SUNTimer_ProbePattern(&(sunTimerPattern){.unknowns = 3, .nonzeros = 9});
  return (void)toy, 0;
}

static void passesOnPatternAndCheck(void) {
  Toy toy = {.h = 1, .method = "sparse"};
  toySolve(&toy, 1);
  SUNTimer_ProbePattern(&(sunTimerPattern){.unknowns = 3, .nonzeros = 7});
  toySolve(&toy, 1);
  CHECK_EQUAL(look()->solvers[0].pattern.nonzeros, 7);
  toy.callback = givesPattern;
  toySolve(&toy, 1);
  CHECK_EQUAL(look()->solvers[0].pattern.nonzeros, 9);
  SUNTimer_Reset();
  toy.callback = NULL;
  SUNTimer_ProbePattern(&(sunTimerPattern){.unknowns = 2, .nonzeros = 4});
  toySolve(&toy, 1);
  CHECK_EQUAL(look()->solvers[0].pattern.nonzeros, 4);
  SUNTimer_ProbeJacobianCheck(&(sunTimerJacobianCheck){.points = 4});
  CHECK_EQUAL(look()->jacobian_check.points, 4);
}

static int failsWithATimerOpen(Toy* toy) {
  SUNTimer_Start(11);
  return (void)toy, -8;
}

static void reportsAFailureUnderAnOpenTimer(void) {
  Toy toy = {.h = 1, .callback = failsWithATimerOpen};
  toySolve(&toy, 1);
  SUNTimer_Stop(11);
  CHECK_EQUAL(failed("Solve", -8).count, 1);
}

static int resetsOnce(Toy* toy) {
  if (toy->evaluations == 100) SUNTimer_Reset();
  return 0;
}

static void resetsInsideACallback(void) {
  Toy toy = {.h = 1, .callback = resetsOnce};
  toySolve(&toy, 110);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, 1);
  CHECK_EQUAL(nodeAt(look(), "Solve").seconds / TICK, 10 * ATTEMPT_TICKS + 5);
  CHECK_EQUAL(counter("rhs_evals"), 10);
  CHECK_EQUAL(look()->solvers[0].timeline.intervals[0].t_begin, 99);
}

static int switchesOff(Toy* toy) {
  SUNTimer_Enable(toy->evaluations < 3);
  return 0;
}

static void switchesInsideACallback(void) {
  Toy toy = {.h = 1, .callback = switchesOff};
  toySolve(&toy, 10);
  toySolve(&toy, 10);
  SUNTimer_Enable(1);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 3);
  CHECK_EQUAL(nodeAt(look(), "Solve").seconds / TICK, 10 * ATTEMPT_TICKS);
}

static int overlaps(Toy* toy) {
  if (toy->evaluations == 2) SUNTimer_Stop(11);
  if (toy->evaluations == 3) SUNTimer_Start(12);
  return 0;
}

static void overlapsWithUserTimers(void) {
  Toy toy = {.h = 1, .callback = overlaps};
  SUNTimer_Start(11);
  toySolve(&toy, 4);
  pass(100);
  CHECK_EQUAL(SUNTimer_Stop(12) / TICK, 5 + ATTEMPT_TICKS + 100);
  CHECK_EQUAL(SUNTimer_Seconds(11) / TICK, ATTEMPT_TICKS + 11);
  CHECK_EQUAL(SUNTimer_Seconds(SUNTimer_Register("Solve")) / TICK, 4 * ATTEMPT_TICKS);
  CHECK_EQUAL(SUNTimer_Calls(SUNTimer_Register("Solve")), 1);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 4);
  CHECK_EQUAL(counter("steps"), 4);
  CHECK_EQUAL(look()->warnings.count, 0);
}

static void extremesOfUnusualVisits(void) {
  SUNTimer_Start(13);
  pass(1000);
  SUNTimer_Reset();
  pass(3);
  SUNTimer_Stop(13);
  for (int i = 0; i < 20; i++) SUNDIALS_TIMED_FUNCTION(13, pass(10));
  CHECK_EQUAL(nodeAt(look(), "TIMER_13").min_seconds / TICK, 3);
  CHECK_EQUAL(nodeAt(look(), "TIMER_13").max_seconds / TICK, 10);
  SUNTimer_Start(13);
  pass(500);
  CHECK_EQUAL(nodeAt(look(), "TIMER_13").max_seconds / TICK, 500);
  SUNTimer_Stop(13);
}

static void namesFunctions(void) {
  SUNTimer_ProbeName(reportsFailures, "ilu");
  CHECK(strcmp(SUNTimer_ProbeNameOf(reportsFailures), "ilu") == 0);
  CHECK(strcmp(SUNTimer_ProbeNameOf(countsAcrossCalls), "user") == 0);
}

int main(void) {
  void (*const tests[])(void) = {countsAcrossCalls,
                                 reportsFailures,
                                 resumingCancelsOnlyItsOwnFailure,
                                 outerEntriesLeaveResumptionAlone,
                                 passesOnPatternAndCheck,
                                 reportsAFailureUnderAnOpenTimer,
                                 resetsInsideACallback,
                                 switchesInsideACallback,
                                 overlapsWithUserTimers,
                                 extremesOfUnusualVisits,
                                 namesFunctions};
  return runTests(tests, sizeof tests / sizeof *tests);
}
