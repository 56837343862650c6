/* The timeline, rejections, restarts and components on the fake clock, where costs are known. */
#include <fenv.h>

#include "fixture.h"

static sunTimerInterval sumOf(const sunTimerTimeline* timeline) {
  sunTimerInterval sum = {0};
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    sum.seconds += interval->seconds;
    sum.split[0] += interval->split[0];
    sum.split[2] += interval->split[2];
    sum.steps += interval->steps;
    sum.rejections += interval->rejections;
    sum.order_sum += interval->order_sum;
  }
  return sum;
}

/* The timeline, checked to hold all steps and all time. */
static const sunTimerTimeline* timelineOf(long long steps, long long rejections) {
  const sunTimerTimeline* timeline = &look()->solvers[0].timeline;
  const sunTimerInterval sum = sumOf(timeline);
  CHECK_EQUAL(sum.steps, steps);
  CHECK_EQUAL(sum.rejections, rejections);
  CHECK_NEAR(sum.order_sum, 2 * steps, 1e-6);
  CHECK_NEAR(sum.seconds / TICK, (steps + rejections) * ATTEMPT_TICKS, 1e-6);
  CHECK_NEAR(sum.split[0] / TICK, (steps + rejections) * 10, 1e-6);
  CHECK_NEAR(sum.split[2] / TICK, (steps + rejections) * 5, 1e-6);
  return timeline;
}

static int intervalsWithin(const sunTimerTimeline* timeline, double low, double high) {
  int count = 0;
  for (int i = 0; i < timeline->count; i++) {
    count += timeline->intervals[i].t_begin >= low && timeline->intervals[i].t_end <= high;
  }
  return count;
}

static void elevenDecades(void) {
  Toy toy = {.t = 1, .h = 1e-3, .growth = 1.001};
  toySolve(&toy, 25342);
  const sunTimerTimeline* timeline = timelineOf(25342, 0);
  CHECK(toy.t > 1e11);
  for (int decade = 0; decade < 11; decade++)
    CHECK(intervalsWithin(timeline, pow(10, decade), pow(10, decade + 1)) >= 2);
  CHECK_EQUAL(timeline->intervals[0].h_min, 1e-3);
}

static int rejectsEveryOther(Toy* toy) { return toy->evaluations % 2 ? 17 : 0; }

static void burst(double direction) {
  Toy toy = {.h = direction};
  toySolve(&toy, 50000);
  toy.h = direction / 1024 / 1024;
  toy.callback = rejectsEveryOther;
  toySolve(&toy, 4096);
  toy = (Toy){.t = toy.t, .h = direction};
  for (int i = 0; i < 50000; i++) toySolve(&toy, 1);
  const sunTimerTimeline* timeline = timelineOf(104096, 4096);
  CHECK(intervalsWithin(timeline, direction * 50000 - 0.01, direction * 50000 + 0.01) >= 2);
  for (int i = 0; i < timeline->count; i++) CHECK(timeline->intervals[i].steps < 104096 / 16);
  CHECK_EQUAL(look()->solvers[0].rejected[SUNTIMER_CAUSE_ERROR_TEST].count, 4096);
  CHECK_EQUAL(look()->solvers[0].rejected[SUNTIMER_CAUSE_ERROR_TEST].seconds / TICK,
              4096 * ATTEMPT_TICKS);
}

static void forwardBurst(void) { burst(1); }
static void backwardBurst(void) { burst(-1); }

static void manySolvesOverOneSpan(void) {
  Toy toy = {.h = 1};
  toySolve(&toy, 1); /* an easy one first */
  for (int i = 0; i < 20000; i++) {
    toy = (Toy){.h = 1.0 / 16};
    toySolve(&toy, 16);
  }
  const sunTimerTimeline* timeline = timelineOf(1 + 16 * 20000, 0);
  CHECK_EQUAL(timeline->count, 16);
  for (int i = 0; i < timeline->count; i++) CHECK_NEAR(timeline->intervals[i].steps, 20000, 1);
}

/* An easy solve fills the table. The next one has a burst, far narrower than any interval. */
static void burstInALaterSolve(double direction) {
  Toy toy = {.h = direction};
  toySolve(&toy, 1024);
  toy.t = 0;
  toySolve(&toy, 500);
  toy.h = direction / 65536;
  toySolve(&toy, 65536);
  toy.h = direction;
  toySolve(&toy, 523);
  const sunTimerTimeline* timeline = timelineOf(1024 + 500 + 65536 + 523, 0);
  const double middle = direction * 500.5;
  CHECK(intervalsWithin(timeline, middle - 0.5, middle + 0.5) >= 32);
  for (int i = 0; i < timeline->count; i++) CHECK(timeline->intervals[i].steps < 65536 / 16);
}

/* The steps before a burst, too long to divide their interval, are not moved past it. */
static void gradualBurst(double direction) {
  for (int i = 0; i < 16; i++) toySolve(&(Toy){.h = direction}, 64);
  Toy toy = {.t = direction * 30, .h = direction / 32};
  for (int i = 0; i < 8; i++) toySolve(&toy, 1);
  toy.h = direction / 65536;
  toySolve(&toy, 1000);
  const sunTimerTimeline* timeline = timelineOf(16 * 64 + 1008, 0);
  for (int i = 0; i < timeline->count; i++) {
    const sunTimerInterval* interval = &timeline->intervals[i];
    if (direction > 0 ? interval->t_begin >= toy.t : interval->t_end <= toy.t)
      CHECK(interval->steps <= 16 * (interval->t_end - interval->t_begin) + 1);
  }
}

static void gradualBursts(void) {
  gradualBurst(1);
  SUNTimer_Reset();
  gradualBurst(-1);
}

static void laterForwardBurst(void) { burstInALaterSolve(1); }
static void laterBackwardBurst(void) { burstInALaterSolve(-1); }

static void timesThatAreNoNumbers(void) {
  Toy toy = {.h = 1};
  toySolve(&toy, 100);
  toy.h = NAN;
  feclearexcept(FE_ALL_EXCEPT);
  toySolve(&toy, 10);
  toy = (Toy){.h = INFINITY};
  toySolve(&toy, 10);
  CHECK(!fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT));
  CHECK_EQUAL(intervalsWithin(timelineOf(120, 0), 0, 100), SUNTIMER_MAX_INTERVALS);
}

static void restarts(void) {
  Toy toy = {.h = 8};
  toySolve(&toy, 10);
  for (int one_step = 0; one_step < 2; one_step++) {
    SUNTIMER_RESTART(&toy);
    toy.h = 1;
    toy.growth = 2;
    for (int i = 0; i < (one_step ? 4 : 1); i++) toySolve(&toy, one_step ? 1 : 4); /* 1, 2, 4, 8 */
    toy.h = 8;
    toy.growth = 0;
    toySolve(&toy, 10);
  }
  SUNTIMER_RESTART(&toy);
  toy.h = 1; /* for good */
  toyWrap(&toy, 100);
  toySolve(&toy, 1);
  const sunTimerSolver* solver = &look()->solvers[0];
  CHECK_EQUAL(solver->restarts.count, 3);
  CHECK_EQUAL(solver->restart_steps, 4 + 4 + 30);
  CHECK_EQUAL(solver->restarts.seconds / TICK, 38 * ATTEMPT_TICKS);
}

/* Of 1,000 rejections, 250 are component 7's and 125 are 9's. All others differ. */
static int blames(Toy* toy) {
  const long rejection = toy->evaluations / 2;
  return toy->evaluations % 2 == 0 ? 0
         : rejection % 4 == 3      ? 7
         : rejection % 8 == 1      ? 9
                                   : 100 + (int)rejection;
}

static void components(void) {
  Toy toy = {.h = 1, .callback = blames};
  SUNTimer_SetComponentName(7, "ozone");
  toySolve(&toy, 1000);
  const sunTimerSolver* solver = &look()->solvers[0];
  const sunTimerComponent* top = solver->components;
  CHECK_EQUAL(solver->component_count, 10);
  CHECK(top[0].index == 7 && top[0].count == 250 && strcmp(top[0].name, "ozone") == 0);
  CHECK(top[1].index == 9 && top[1].count == 125 && !top[1].name);
  CHECK_EQUAL(top[2].count, 1);
}

/* Sums of random timelines, with gaps and points, lose nothing and stay in order. */
static void addingUp(void) {
  for (unsigned long long round = 0; round < 200; round++) {
    unsigned long long seed = round;
    sunTimerTimeline sum = {0};
    long long steps = 0;
    for (int parts = 0; parts < 4; parts++) {
      sunTimerTimeline part = {.count = draw(&seed, SUNTIMER_MAX_INTERVALS + 1)};
      double t = 0;
      for (int i = 0; i < part.count; i++) {
        const double begin = t += draw(&seed, 3) ? 0 : draw(&seed, 9);
        const long long count = draw(&seed, 50);
        part.intervals[i] = (sunTimerInterval){.t_begin = begin,
                                               .t_end = t += draw(&seed, 9),
                                               .seconds = (double)count,
                                               .steps = count};
        steps += count;
      }
      sunTimerTimelineAdd(&sum, &part);
    }
    CHECK_EQUAL(sumOf(&sum).steps, steps);
    CHECK_NEAR(sumOf(&sum).seconds, steps, 1e-9);
    for (int i = 1; i < sum.count; i++)
      CHECK(sum.intervals[i - 1].t_end <= sum.intervals[i].t_begin);
  }
}

int main(void) {
  void (*const tests[])(void) = {
      elevenDecades,         forwardBurst,       backwardBurst, manySolvesOverOneSpan,
      timesThatAreNoNumbers, restarts,           components,    addingUp,
      laterForwardBurst,     laterBackwardBurst, gradualBursts};
  return runTests(tests, sizeof tests / sizeof *tests);
}
