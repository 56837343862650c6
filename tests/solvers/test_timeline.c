/* The timeline says where along simulated time the cost was. Its intervals follow the cost, so
 * these tests run on the CPU clock, which a busy machine does not disturb. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <sundials/sundials_timer.h>

#include "fixtures/truth.h"

static const Setup band = {.linear_solver = "band", .analytic = 1};

static json_t* timeline(void) { return json_object_get(testedSolver(), "timeline"); }

static double firstTime(void) { return number(json_array_get(timeline(), 0), "t_begin"); }

static double lastTime(void) {
  return number(json_array_get(timeline(), json_array_size(timeline()) - 1), "t_end");
}

/* A member's sum over the intervals that lie within these times. */
static double sumWithin(double begin, double end, const char* member) {
  size_t i;
  json_t* interval;
  double sum = 0;
  json_array_foreach(timeline(), i, interval) {
    if (number(interval, "t_begin") < begin || number(interval, "t_end") > end) continue;
    sum += number(interval, member);
  }
  return sum;
}

/* y = 1 / (1 + t), whose steps grow with t. */
static Model decayModel(void) { return (Model){.size = 2, .parameters = {0, 1}}; }

/* The test takes the steps one by one, so it knows which ones belong to each interval. */
static void intervalsHoldTheirOwnSteps(void** state) {
  enum { STEPS = 300 };
  double t[STEPS + 1] = {0};
  size_t i;
  json_t* interval;
  Model model = decayModel();
  Setup setup = band;
  setup.one_step = 1;
  setup.max_step = SUN_RCONST(0.5);
  Solver* solver = solverCreate(tested, &setup, &model);
  for (int step = 1; step <= STEPS; step++) {
    assert_at_most(0, solverAdvance(solver, 1000));
    t[step] = solver->t;
  }
  freeAndCheck(solver);

  assert_at_most(16, json_array_size(timeline()));
  json_array_foreach(timeline(), i, interval) {
    double steps = 0, h_min = INFINITY, h_max = 0;
    for (int step = 1; step <= STEPS; step++) {
      const double middle = (t[step - 1] + t[step]) / 2;
      if (middle < number(interval, "t_begin") || middle > number(interval, "t_end")) continue;
      steps++;
      h_min = fmin(h_min, t[step] - t[step - 1]);
      h_max = fmax(h_max, t[step] - t[step - 1]);
    }
    nowTrying("interval %zu", i);
    assert_same(number(interval, "steps"), steps);
    if (steps == 0) continue;
    assert_near(number(interval, "h_min"), h_min, 1e-3 * h_min);
    assert_near(number(interval, "h_max"), h_max, 1e-3 * h_max);
    assert_near(number(interval, "order"), 3, 2);
  }
}

static void theSplitAddsUpToTheTimers(void** state) {
  static const char* const timers[] = {"FEVAL", "LS_SETUP", "LS_SOLVE"};
  Model model = modelDefault();
  assert_at_most(0, solveAndCheck(&band, &model));
  for (size_t i = 0; i < COUNT_OF(timers); i++) {
    nowTrying("%s", timers[i]);
    assert_near(timelineSum(testedSolver(), timers[i]), seconds(timers[i]), 1e-8);
  }
}

static void elevenDecades(void** state) {
  Model model = decayModel();
  Setup setup = band;
  setup.atol = SUN_RCONST(1e-17);
  model.delay[CALL_RHS] = 1e-5;
  Solver* solver = solverCreate(tested, &setup, &model);
  assert_at_most(0, solverAdvance(solver, 1));
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(1e11)));
  freeAndCheck(solver);
  for (int decade = 0; decade < 10; decade++) {
    nowTrying("from 1e%d", decade);
    assert_at_most(1, sumWithin(pow(10, decade), pow(10, decade + 2), "steps"));
  }
}

/* In a thousandth of the run the right-hand side is slow. The timeline resolves a share of the
 * whole time, so the delay grows with what the steps before it cost in this build. */
static void aShortBurst(void** state) {
  Model model = decayModel();
  Setup setup = band;
  setup.one_step = 1;
  setup.max_step = SUN_RCONST(0.1);
  Solver* solver = solverCreate(tested, &setup, &model);
  double burst = 0, delay = 2e-3;
  const clock_t start = clock();
  while (solver->t < 500) {
    const long before = model.calls[CALL_RHS];
    if (solver->t > 299 && solver->t < 300) {
      delay = fmax(2e-3, (double)(clock() - start) / CLOCKS_PER_SEC / 50);
    }
    model.delay[CALL_RHS] = solver->t >= 300 && solver->t < 300.5 ? delay : 0;
    assert_at_most(0, solverAdvance(solver, 500));
    burst += model.delay[CALL_RHS] * (double)(model.calls[CALL_RHS] - before);
  }
  freeAndCheck(solver);
  assert_true(burst > 0);
  assert_at_most(0.6 * burst, sumWithin(299, 302, "seconds"));
}

static void theReportNamesTheTimeAndTheComponent(void** state) {
  static const char words[] = "Dearest interval: t = ";
  char *report, *rest;
  size_t size;
  Model model = modelDefault();
  Setup setup = band;
  model.parameters[DIFFUSION] = 1;
  model.burst = (Burst){.component = 7, .begin = 0.6, .end = 0.65, .jumps = 50};
  model.delay[CALL_RHS] = 2e-6;
  setup.max_step = SUN_RCONST(0.01);
  SUNTimer_SetComponentName(7, "valve");
  assert_at_most(0, solveAndCheck(&setup, &model));

  FILE* stream = open_memstream(&report, &size);
  assert_same(SUNTimer_Print(stream), SUNTIMER_SUCCESS);
  fclose(stream);
  assert_non_null(strstr(report, "): valve = y[7]"));
  assert_non_null(strstr(report, words));
  const double begin = strtod(strstr(report, words) + strlen(words), &rest);
  const double end = strtod(rest + strlen(" to "), NULL);
  free(report);
  assert_near(begin, 0.625, 0.05);
  assert_near(end, 0.625, 0.05);
}

static void backward(void** state) {
  Model model = decayModel();
  Solver* solver = solverCreate(tested, &band, &model);
  assert_at_most(0, solverAdvance(solver, SUN_RCONST(-0.9)));
  freeAndCheck(solver);
  assert_at_most(8, json_array_size(timeline()));
  assert_near(firstTime(), -0.95, 0.05);
  assert_near(lastTime(), 0, 1e-12);
}

/* Solves `parts` times for a time unit, each starting `stride` after the one before. */
static void solveInParts(int parts, int stride, Model* model) {
  Setup setup = band;
  setup.max_step = SUN_RCONST(0.1);
  Solver* solver = solverCreate(tested, &setup, model);
  long steps = 0;
  for (int part = 0; part < parts; part++) {
    if (part) solverRestart(solver, (sunrealtype)(part * stride));
    assert_at_most(0, solverAdvance(solver, (sunrealtype)(part * stride + 1)));
    steps += solverCounters(solver).steps;
  }
  solverFree(solver);
  runRead();
  assert_same(counter(testedSolver(), "steps"), steps);
  assertTimeline(testedSolver(), seconds(tested->entry));
  assert_near(firstTime(), 0, 1e-12);
  assert_near(lastTime(), (parts - 1) * stride + 1.5, 0.5);
}

static void restartsAreCountedWithTheirCost(void** state) {
  Model model = decayModel();
  model.delay[CALL_RHS] = 2e-6;
  solveInParts(21, 2, &model);
  const json_t* restarts = json_object_get(testedSolver(), "restarts");
  assert_same(number(restarts, "count"), 20);
  assert_at_most(20, number(restarts, "steps"));
  assert_at_most(number(restarts, "steps"), counter(testedSolver(), "steps"));
  assert_at_most(number(restarts, "steps") * model.delay[CALL_RHS], number(restarts, "seconds"));
  assert_at_most(number(restarts, "seconds"), seconds(tested->entry));
  /* All parts take the same steps. */
  assert_near(sumWithin(0, 21, "steps") / timelineSum(testedSolver(), "steps"), 0.5, 0.1);
}

static void manySolvesOverOneSpan(void** state) {
  Model model = decayModel();
  solveInParts(500, 0, &model);
  assert_at_most(6, json_array_size(timeline()));
  assert_at_most(500, sumWithin(0, 0.3, "steps"));
  assert_at_most(500, sumWithin(0.3, 2, "steps"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(intervalsHoldTheirOwnSteps),
      TEST(theSplitAddsUpToTheTimers),
      TEST(elevenDecades),
      TEST(aShortBurst),
      TEST(theReportNamesTheTimeAndTheComponent),
      TEST(backward),
      TEST(restartsAreCountedWithTheirCost),
      TEST(manySolvesOverOneSpan),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
