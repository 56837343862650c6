/* Calls of one step each take a short cut, which must notice all that happens in and between them.
 * On the fake clock. */
#include <setjmp.h>

#include "fixture.h"

static void noticesChangesBetweenCalls(void) {
  Toy toy = {.h = 1};
  for (int i = 0; i < 5000; i++) {
    if (i == 3000) toy.evaluations = 0;
    if (i == 3500) toy.t = -1e6;
    if (i == 4000) SUNTimer_Start(11);
    if (i == 4990) toy.method = "late";
    toySolve(&toy, 1);
    pass(100);
  }
  SUNTimer_Stop(11);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, 4000);
  CHECK_EQUAL(nodeAt(look(), "TIMER_11/Solve").calls, 990);
  const sunTimerSolver* solver = &look()->solvers[1]; /* the newest comes first */
  const sunTimerInterval sum = sunTimerTimelineSum(&solver->timeline);
  CHECK_EQUAL(sunTimerFactValue(&solver->counters, "rhs_evals"), 4990);
  CHECK_EQUAL(sum.steps, 4990);
  CHECK_EQUAL(sum.seconds / TICK, 4990 * ATTEMPT_TICKS);
  CHECK_EQUAL(solver->timeline.intervals[0].t_begin, -1e6);
  CHECK(strcmp(sunTimerFactText(&look()->meta, "sundials_version"), "1.2.3") == 0);
}

static void takeSingleSteps(Toy* toy, int steps) {
  for (int i = 0; i < steps; i++) toySolve(toy, 1);
}

static int zeroesOnce(Toy* toy) {
  toy->callback = NULL;
  toy->evaluations = 1; /* this one */
  return 0;
}

static void keepsCountsThatACallbackZeroes(void) {
  Toy toy = {.h = 1};
  takeSingleSteps(&toy, 500);
  toy.callback = zeroesOnce;
  takeSingleSteps(&toy, 600);
  CHECK_EQUAL(counter("rhs_evals"), 1100);

  /* The other counter rises by more than this one falls. */
  toy.callback = zeroesOnce;
  toySolve(&toy, 550);
  CHECK_EQUAL(counter("rhs_evals"), 1650);
}

static jmp_buf escape;

static int jumps(Toy* toy) {
  toy->callback = NULL;
  longjmp(escape, 1);
}

static __attribute__((noinline)) void stepAndCatch(Toy* toy) {
  if (!setjmp(escape)) toySolve(toy, 1);
}

static void keepsTheCountsBeforeAJump(void) {
  Toy left = {.h = 1};
  Toy next = {.h = 1};
  takeSingleSteps(&left, 500);
  left.callback = jumps;
  stepAndCatch(&left);
  toySolve(&next, 1); /* from higher in the stack, which shows the jump */
  takeSingleSteps(&next, 299);
  CHECK_EQUAL(counter("steps"), 800);
  CHECK_EQUAL(counter("rhs_evals"), 800);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, 801);
}

static unsigned long long seed = 12;
static long long evaluations, steps; /* since the last reset, by the test's own count */

static int countsAndDisturbs(Toy* toy) {
  (void)toy;
  evaluations++;
  switch (draw(&seed, 100)) {
  case 0: return 1;
  case 1: SUNDIALS_TIMED_FUNCTION(12, pass(3)); break;
  case 2: pass(1 << 22); break; /* so long that the counters are read inside the call */
  case 3: look(); break;
  case 4:
    takeSingleSteps(&(Toy){.h = 1}, 3);
    evaluations += 3;
    steps += 3;
    break;
  default: break;
  }
  return 0;
}

/* Something that a program may do between two calls. Returns the solver to go on with. */
static Toy* disturb(Toy* toy, Toy* toys) {
  switch (draw(&seed, 100)) {
  case 0: return &toys[toy == toys];
  case 1: toy->evaluations = 0; break;
  case 2: toy->zero_on_entry = 1; break;
  case 3:
    SUNTimer_Reset();
    evaluations = 0;
    steps = 0;
    break;
  case 4:
    SUNTimer_Enable(0);
    toy->callback = NULL;
    toySolve(toy, 1);
    toy->callback = countsAndDisturbs;
    SUNTimer_Enable(1);
    break;
  default: break;
  }
  return toy;
}

static void isExactAfterEveryCall(void) {
  Toy toys[2] = {{.h = 1, .callback = countsAndDisturbs}, {.h = 1, .callback = countsAndDisturbs}};
  Toy* toy = toys;
  for (int i = 0; i < 20000; i++) {
    toySolve(toy, 1);
    toy->zero_on_entry = 0;
    steps++;
    const sunTimerSolver* solver = &look()->solvers[0];
    REQUIRE(sunTimerFactValue(&solver->counters, "rhs_evals") == (double)evaluations);
    REQUIRE(sunTimerFactValue(&solver->counters, "steps") == (double)steps);
    REQUIRE(sunTimerTimelineSum(&solver->timeline).steps == steps);
    REQUIRE(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) == evaluations);
    toy = disturb(toy, toys);
  }
}

int main(void) {
  void (*const tests[])(void) = {keepsCountsThatACallbackZeroes, keepsTheCountsBeforeAJump,
                                 isExactAfterEveryCall, noticesChangesBetweenCalls};
  return runTests(tests, sizeof tests / sizeof *tests);
}
