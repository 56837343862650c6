/* SUNTIMER_SAMPLE=32 on the fake clock: what stays exact, and how near the estimates come. */
#include <setjmp.h>

#include "fixture.h"

enum { STEPS = 64000, SETUP_TICKS = 5000, SETUP_PERIOD = 9001, SETUPS = STEPS / SETUP_PERIOD };

#define CHECK_WITHIN(got, want, share) CHECK_NEAR(got, want, (share) * (double)(want))

static double ticksAt(const char* path) { return nodeAt(look(), path).seconds / TICK; }

static void shortRunsStayExact(void) {
  toySolve(&(Toy){.h = 1}, 100);
  CHECK_EQUAL(look()->sample, 0);
  CHECK_EQUAL(ticksAt("Solve/FEVAL"), 1000);
  CHECK_EQUAL(look()->solvers[0].timeline.count, SUNTIMER_MAX_INTERVALS);
}

static void checkEvenSteps(int steps, int calls) {
  CHECK_EQUAL(look()->sample, 32);
  CHECK_EQUAL(look()->locations[0].node_count, 4);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, calls);
  CHECK_EQUAL(ticksAt("Solve"), steps * ATTEMPT_TICKS);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL").calls, steps);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_LS_SOLVE), steps);
  CHECK_EQUAL(counter("steps"), steps);
  CHECK_WITHIN(ticksAt("Solve/FEVAL"), 10 * steps, 1e-4);
  CHECK_WITHIN(TimerSum(SUNDIALS_TIMER_LS_SOLVE) / TICK, 5 * steps, 1e-4);
  const sunTimerInterval sum = sunTimerTimelineSum(&look()->solvers[0].timeline);
  CHECK_EQUAL(sum.steps, steps);
  CHECK_WITHIN(sum.seconds / TICK, steps * ATTEMPT_TICKS, 1e-9);
  CHECK_WITHIN(sum.split[SUNDIALS_TIMER_FEVAL] / TICK, 10 * steps, 0.02);
}

static void oneLongCall(void) {
  toySolve(&(Toy){.h = 1}, STEPS);
  checkEvenSteps(STEPS, 1);
}

static void oneStepACall(void) {
  Toy toy = {.h = 1};
  for (int i = 0; i < STEPS; i++) toySolve(&toy, 1);
  checkEvenSteps(STEPS, STEPS);
}

static void manySmallSolves(void) {
  for (int i = 0; i < STEPS / 4; i++) toySolve(&(Toy){.h = 1}, 4);
  checkEvenSteps(STEPS, STEPS / 4);
}

/* The last visit that was timed shows through TimerValue, so each gets a length of its own. */
static int timed_steps;
static int notesTiming(Toy* toy) {
  const double previous = 5 + (double)(toy->evaluations - 1);
  timed_steps += TimerValue(SUNDIALS_TIMER_PRE_SOLVE) / TICK == previous;
  return SUNTIMER_CALL(toy, PRE_SOLVE, pass(5 + toy->evaluations));
}

static void timesOneStepInThirtyTwo(void) {
  toySolve(&(Toy){.h = 1, .callback = notesTiming}, STEPS);
  CHECK_WITHIN(timed_steps, 128 + STEPS / 32.0, 0.05);
}

static void timesAsManyWithFewStepsACall(void) {
  Toy toy = {.h = 1, .callback = notesTiming};
  timed_steps = 0;
  for (int i = 0; i < STEPS / 4; i++) {
    if (i % 3 == 0) toy.steps = 0; /* so that this call does not repeat the last */
    toySolve(&toy, 4);
  }
  CHECK_WITHIN(timed_steps, 128 + STEPS / 32.0, 0.05);
}

static int factorizes(void) { return SUNTIMER_CALL_ALONE(KLU_FACTOR, pass(SETUP_TICKS)); }

static int setsUpRarely(Toy* toy) {
  SUNDIALS_TIMED_FUNCTION(11, pass(3));
  return toy->evaluations % SETUP_PERIOD ? 0 : SUNTIMER_CALL(toy, LS_SETUP, factorizes());
}

static void rareCallsAndTheUsersStayExact(void) {
  toySolve(&(Toy){.h = 1, .callback = setsUpRarely}, STEPS);
  CHECK_EQUAL(ticksAt("Solve/FEVAL/LS_SETUP/KLU_FACTOR"), SETUPS * SETUP_TICKS);
  CHECK_EQUAL(ticksAt("Solve/FEVAL/TIMER_11"), 3 * STEPS);
  CHECK_WITHIN(ticksAt("Solve/FEVAL"), 13 * STEPS + SETUPS * SETUP_TICKS, 1e-4);
}

static int period;
static int isDearInRhythm(Toy* toy) { return pass(toy->evaluations % period ? 0 : 10 * period); }

static void noRhythmBiasesTheShares(void) {
  static const int periods[] = {2, 16, 20, 31, 32, 33};
  for (size_t i = 0; i < sizeof periods / sizeof *periods; i++) {
    SUNTimer_Reset();
    period = periods[i];
    toySolve(&(Toy){.h = 1, .callback = isDearInRhythm}, 8 * STEPS);
    CHECK(fabs(ticksAt("Solve/FEVAL") / ticksAt("Solve") - 20.0 / 26) < 0.02);
  }
}

static int rejectsLate(Toy* toy) { return toy->evaluations > 1000 && toy->evaluations % 10 == 0; }

static void countsAllRejections(void) {
  Toy toy = {.h = 1, .callback = rejectsLate};
  toySolve(&toy, STEPS);
  const sunTimerCost* rejected = &look()->solvers[0].rejected[SUNTIMER_CAUSE_ERROR_TEST];
  CHECK_EQUAL(rejected->count, toy.evaluations - STEPS);
  CHECK_WITHIN(rejected->seconds / TICK, rejected->count * ATTEMPT_TICKS, 0.01);
}

static int blamed[3];

/* Every other attempt fails. The components take turns, and late in the run 2 takes 1's place. */
static int blames(Toy* toy) {
  if (toy->evaluations % 2) return 0;
  const int component = toy->evaluations % 8 && toy->steps < 3 * STEPS / 4 ? 1 : 2;
  blamed[component]++;
  return component;
}

static void countsAllBlames(void) {
  toySolve(&(Toy){.h = 1, .callback = blames}, STEPS);
  const sunTimerSolver* solver = &look()->solvers[0];
  const sunTimerComponent* top = solver->components;
  CHECK(solver->component_count == 2 && top[0].index == 1 && top[1].index == 2);
  CHECK_EQUAL(top[0].count, blamed[1]);
  CHECK_EQUAL(top[1].count, blamed[2]);
}

static void longSolvesKeepTheirTimeline(void) {
  for (int i = 0; i < 10; i++) toySolve(&(Toy){.h = 1}, STEPS / 10);
  const sunTimerTimeline* timeline = &look()->solvers[0].timeline;
  CHECK_EQUAL(timeline->count, SUNTIMER_MAX_INTERVALS);
  for (int i = 0; i < timeline->count; i++) CHECK(timeline->intervals[i].steps < STEPS / 16);
}

static void shortSolvesKeepTheirs(void) {
  enum { SOLVES = 100, LENGTH = 640 };
  for (int i = 0; i < SOLVES; i++) toySolve(&(Toy){.h = 1}, LENGTH);
  const sunTimerTimeline* timeline = &look()->solvers[0].timeline;
  CHECK_EQUAL(timeline->count, SUNTIMER_MAX_INTERVALS);
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    CHECK_EQUAL(interval->steps, SOLVES * (interval->t_end - interval->t_begin));
    CHECK_WITHIN(interval->seconds / TICK, interval->steps * ATTEMPT_TICKS, 1e-9);
    CHECK(interval->steps <= SOLVES * LENGTH / 8);
  }
}

static int overlaps(Toy* toy) {
  if (toy->evaluations % 100 == 10) SUNTimer_Start(12);
  if (toy->evaluations % 100 == 60) SUNTimer_Stop(12);
  return 0;
}

static void aTimerMaySpanSteps(void) {
  toySolve(&(Toy){.h = 1, .callback = overlaps}, STEPS);
  CHECK_EQUAL(SUNTimer_Seconds(12) / TICK, STEPS / 2.0 * ATTEMPT_TICKS);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), STEPS);
  CHECK_WITHIN(SUNTimer_Seconds(SUNDIALS_TIMER_FEVAL) / TICK, 10 * STEPS, 0.03);
  CHECK_EQUAL(look()->warnings.count, 0);
}

static jmp_buf escape;
static int jumps(Toy* toy) {
  if (toy->evaluations % 100 == 0) longjmp(escape, 1);
  return 0;
}

static void jumpsLoseNoStep(void) {
  static Toy toy = {.h = 1, .callback = jumps};
  while (toy.evaluations < STEPS) {
    if (!setjmp(escape)) toySolve(&toy, STEPS);
  }
  SUNTIMER_FREE(&toy);
  CHECK_EQUAL(counter("steps"), toy.steps);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL").calls, toy.evaluations);
}

int main(void) {
  void (*const tests[])(void) = {shortRunsStayExact,
                                 oneLongCall,
                                 oneStepACall,
                                 manySmallSolves,
                                 timesOneStepInThirtyTwo,
                                 timesAsManyWithFewStepsACall,
                                 rareCallsAndTheUsersStayExact,
                                 noRhythmBiasesTheShares,
                                 countsAllRejections,
                                 countsAllBlames,
                                 longSolvesKeepTheirTimeline,
                                 shortSolvesKeepTheirs,
                                 aTimerMaySpanSteps,
                                 jumpsLoseNoStep};
  return runTests(tests, sizeof tests / sizeof *tests);
}
