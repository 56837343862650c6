/* Solvers that take turns on one thread, in any order, lose no step and no call. */
#include <ucontext.h>

#include "fixture.h"

#define INTERRUPTED                                                                                \
  "solver calls that took turns on one thread, timed without the callbacks that yielded: Solve"

enum { TASKS = 4, STEPS = 300, STACK = 1 << 18 };

static ucontext_t scheduler, contexts[TASKS];
static char stacks[TASKS][STACK];
static Toy toys[TASKS];
static int current, done[TASKS];
static unsigned long long seed;

static int yields(Toy* toy) {
  if (toy->evaluations == 1 || draw(&seed, 3) == 0) swapcontext(&contexts[current], &scheduler);
  return 0;
}

static int yieldsInATimer(Toy* toy) {
  SUNDIALS_TIMED_FUNCTION(11, yields(toy));
  return 0;
}

static void task(void) {
  const int own = current;
  if (own % 2) {
    toyWrap(&toys[own], STEPS);
  } else {
    toySolve(&toys[own], STEPS);
  }
  done[own] = 1;
}

static void runTasks(int (*callback)(Toy*), int reset_midway) {
  for (int i = 0; i < TASKS; i++) {
    toys[i] = (Toy){.h = 1, .callback = callback};
    done[i] = 0;
    getcontext(&contexts[i]);
    contexts[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = STACK};
    contexts[i].uc_link = &scheduler;
    makecontext(&contexts[i], task, 0);
  }
  for (int left = TASKS, turn = 0; left > 0; turn++) {
    current = (int)draw(&seed, TASKS);
    if (done[current]) continue;
    swapcontext(&scheduler, &contexts[current]);
    left -= done[current];
    if (reset_midway && turn == 100) SUNTimer_Reset();
  }
}

static void checkTasks(int outer_steps) {
  const int steps = TASKS * STEPS + outer_steps;
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), steps);
  CHECK_EQUAL(SUNTimer_Calls(SUNTimer_Register("Solve")), TASKS + outer_steps);
  CHECK_EQUAL(SUNTimer_Calls(SUNTimer_Register("Wrap")), TASKS / 2.0);
  CHECK_EQUAL(counter("steps"), steps);
  CHECK_EQUAL(counter("rhs_evals"), steps);
  CHECK_EQUAL(sunTimerTimelineSum(&look()->solvers[0].timeline).steps, steps);
  CHECK(warned(INTERRUPTED) >= TASKS - 1 && warned(INTERRUPTED) <= TASKS);
  CHECK_EQUAL(warned("abandoned visits: Solve") + warned("abandoned visits: FEVAL"), 0);
  CHECK(look()->complete);
  /* Only the callbacks that yield have seconds that nobody can know. */
  CHECK_EQUAL(SUNTimer_Seconds(SUNDIALS_TIMER_LS_SOLVE) / TICK, 5 * steps);
}

static int schedules(Toy* toy) {
  runTasks(yields, 0);
  return (void)toy, 0;
}

int main(void) {
  for (unsigned long long round = 0; round < 20; round++) {
    seed = round;
    SUNTimer_Reset();
    runTasks(yields, 0);
    checkTasks(0);

    SUNTimer_Reset();
    runTasks(yieldsInATimer, 0);
    checkTasks(0);
    CHECK_EQUAL(SUNTimer_Calls(11), TASKS * STEPS);

    SUNTimer_Reset();
    toySolve(&(Toy){.h = 1, .callback = schedules}, 1);
    checkTasks(1);

    runTasks(yields, 1);
    const double calls = (double)SUNTimer_Calls(SUNDIALS_TIMER_LS_SOLVE);
    CHECK(calls < TASKS * STEPS);
    CHECK_NEAR(counter("steps"), calls, TASKS); /* a reset drops the steps at hand */
  }
  forget();
  return checkResult();
}
