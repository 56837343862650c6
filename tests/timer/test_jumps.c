/* Entry points that are left by longjmp lose no finished step, on the fake clock. */
#include <setjmp.h>

#include "fixture.h"

static jmp_buf escape;

#define UNCOUNTED "solver calls left by a jump, whose counters other than steps may be short: Solve"

static int jumps(Toy* toy) {
  if (toy->evaluations == 3) longjmp(escape, 1);
  return 0;
}

static __attribute__((noinline)) void solveAndCatch(Toy* toy) {
  if (!setjmp(escape)) toySolve(toy, 5);
}

static __attribute__((noinline)) void solveFromDeeper(Toy* toy) {
  volatile char room[4096] = {0};
  toySolve(toy, 5 + room[0]);
  room[1] = 0;
}

static void abandonsAfterAJump(void) {
  Toy first = {.h = 1, .callback = jumps};
  Toy second = {.h = 1};
  solveAndCatch(&first);
  pass(1000);
  toySolve(&second, 5);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, 2);
  CHECK_EQUAL(nodeAt(look(), "Solve").seconds / TICK, 7 * ATTEMPT_TICKS + 1);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL").calls, 8);
  CHECK_EQUAL(warned("abandoned visits: Solve") + warned("abandoned visits: FEVAL"), 2);

  /* The same solver cannot be inside itself, however deep the stack is. */
  first.evaluations = 0;
  solveAndCatch(&first);
  solveFromDeeper(&first);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, 4);

  first.evaluations = 0;
  SUNTimer_Start(11);
  solveAndCatch(&first);
  SUNTimer_Stop(11);
  CHECK_EQUAL(warned("abandoned visits: Solve"), 3);
}

static int catchesInnerSolver(Toy* outer) {
  Toy inner = {.h = 1, .callback = jumps, .method = "inner"};
  solveAndCatch(&inner);
  return (void)outer, 0;
}

static void abandonsInsideACallback(void) {
  Toy toy = {.h = 1, .callback = catchesInnerSolver};
  toySolve(&toy, 4);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL/Solve/FEVAL").calls, 12);
  CHECK_EQUAL(nodeAt(look(), "Solve/LS_SOLVE").calls, 4);
  CHECK_EQUAL(warned("abandoned visits: Solve"), 4);
}

/* As a solver whose error handler throws: the jump leaves the entry point, but no probe. */
static __attribute__((noinline)) int jumpsBetweenProbes(Toy* toy, int jump) {
  SUNTIMER_ENTER("Handled", toy, &toy_package, OUTER);
  pass(100);
  (void)SUNTIMER_CALL(toy, FEVAL, pass(10));
  if (jump) longjmp(escape, 1);
  return SUNTIMER_LEAVE(0);
}

static void keepsTheSolversOwnTime(void) {
  static Toy toy;
  jumpsBetweenProbes(&toy, 0);
  if (!setjmp(escape)) jumpsBetweenProbes(&toy, 1);
  pass(1000);
  CHECK_EQUAL(SUNTimer_Seconds(SUNTimer_Register("Handled")) / TICK, 220);
}

static int resetsAndJumps(Toy* toy) {
  pass(1000);
  SUNTimer_Reset();
  toy->callback = NULL;
  longjmp(escape, 1);
}

static void abandonsAfterAReset(void) {
  Toy toy = {.h = 1, .callback = resetsAndJumps};
  solveAndCatch(&toy);
  toySolve(&toy, 5);
  CHECK_EQUAL(SUNTimer_Seconds(SUNDIALS_TIMER_FEVAL) / TICK, 50);
}

static int jumpsLate(Toy* toy) {
  if (toy->evaluations % 1000 == 0) longjmp(escape, 1);
  return 0;
}

static __attribute__((noinline)) void solveUntilAJump(Toy* toy) {
  if (!setjmp(escape)) toySolve(toy, 5000);
}

static long long stepsOnTimeline(void) {
  return sunTimerTimelineSum(&look()->solvers[0].timeline).steps;
}

/* Once the solver is freed, restarted or entered, it is known to live and all counters are read. */
static void countsWhatALivingSolverDid(void) {
  static Toy toy;
  toy = (Toy){.h = 1, .callback = jumpsLate};
  solveUntilAJump(&toy);
  solveUntilAJump(&toy);
  SUNTIMER_RESTART(&toy);
  toy.steps = toy.evaluations = 0;
  solveUntilAJump(&toy);
  SUNTIMER_FREE(&toy);
  CHECK_EQUAL(counter("steps"), 3 * 999);
  CHECK_EQUAL(counter("rhs_evals"), 3 * 1000);
  CHECK_EQUAL(stepsOnTimeline(), 3 * 999);
  CHECK_EQUAL(warned("abandoned visits: Solve"), 3);
  CHECK_EQUAL(warned(UNCOUNTED), 0);
  CHECK(look()->complete && toy.suntimer.state == SUNTIMER_OUTSIDE);
}

/* More of them than the recorder keeps frames for, and each gone without a word. */
static void countsTheStepsOfSolversThatVanish(void) {
  enum { SOLVERS = 1100 };
  for (int i = 0; i < SOLVERS; i++) {
    Toy* toy = calloc(1, sizeof *toy);
    REQUIRE(toy);
    *toy = (Toy){.h = 1, .callback = jumps};
    solveAndCatch(toy);
    memset(toy, 0xFF, sizeof *toy);
    free(toy);
  }
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 3 * SOLVERS);
  CHECK_EQUAL(counter("steps"), 2 * SOLVERS);
  CHECK_EQUAL(stepsOnTimeline(), 2 * SOLVERS);
  CHECK_EQUAL(warned(UNCOUNTED), SOLVERS);
}

static void countsStepsOfOneACall(void) {
  static Toy toy;
  toy = (Toy){.h = 1, .callback = jumpsLate};
  if (!setjmp(escape)) {
    while (toySolve(&toy, 1) == 0) continue;
  }
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 1000);
  CHECK_EQUAL(counter("steps"), 999);
  CHECK_EQUAL(stepsOnTimeline(), 999);
}

static void countsCreditedStepsOnce(void) {
  static Toy toy;
  toy = (Toy){.h = 1, .callback = jumpsLate};
  if (!setjmp(escape)) toyWrap(&toy, 5000);
  CHECK(!look()->complete);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 1000);
  CHECK_EQUAL(counter("steps"), 999);
  CHECK_EQUAL(warned(UNCOUNTED), 1);
  toyWrap(&toy, 1);
  CHECK_EQUAL(counter("steps"), 1000);
  CHECK_EQUAL(counter("rhs_evals"), 1001);
  CHECK_EQUAL(warned(UNCOUNTED), 0);
}

static int jumpsNow(void) { longjmp(escape, 1); }

static int catchesAProbe(Toy* toy) {
  if (!setjmp(escape)) (void)SUNTIMER_CALL_ALONE(KLU_FACTOR, jumpsNow());
  return (void)toy, 0;
}

static void abandonsAProbeWithoutASolver(void) {
  toySolve(&(Toy){.h = 1, .callback = catchesAProbe}, 3);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL/KLU_FACTOR").calls, 3);
  CHECK_EQUAL(nodeAt(look(), "Solve/LS_SOLVE").calls, 3);
  CHECK_EQUAL(warned("abandoned visits: KLU_FACTOR"), 3);
}

/* No jump at all: as when one solver is the nonlinear solver of another. */
static Toy* host;
static int callsTheHost(Toy* toy) { return (void)toy, SUNTIMER_CALL(host, FEVAL, pass(7)); }
static int solvesInside(Toy* toy) {
  host = toy;
  return toySolve(&(Toy){.h = 1, .callback = callsTheHost, .method = "inner"}, 2);
}

static void takesNoCallFromInsideForAJump(void) {
  toySolve(&(Toy){.h = 1, .callback = solvesInside}, 3);
  CHECK_EQUAL(nodeAt(look(), "Solve/FEVAL/Solve/FEVAL/FEVAL").seconds / TICK, 6 * 7);
  CHECK_EQUAL(look()->warnings.count, 0);
}

int main(void) {
  void (*const tests[])(void) = {abandonsAfterAJump,           abandonsInsideACallback,
                                 keepsTheSolversOwnTime,       abandonsAfterAReset,
                                 countsWhatALivingSolverDid,   countsTheStepsOfSolversThatVanish,
                                 countsStepsOfOneACall,        countsCreditedStepsOnce,
                                 abandonsAProbeWithoutASolver, takesNoCallFromInsideForAJump};
  return runTests(tests, sizeof tests / sizeof *tests);
}
