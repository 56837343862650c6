/* After an exception or a longjmp out of a callback, the next solve has its normal place. */
#include <sundials/sundials_timer.h>

#include "fixtures/exception.h"
#include "fixtures/truth.h"

static jmp_buf target;

static void jump(Model* model, Callback in) {
  if (in == CALL_PRE_SOLVE && model->calls[in] == 3) longjmp(target, 1);
}

static void raiseException(Model* model, Callback in) {
  if (in == CALL_PRE_SOLVE && model->calls[in] == 3) throwException();
}

static void advance(void* solver) { solverAdvance(solver, 1); }

/* Returns whether the solve ended by a jump. */
static int catchJump(void (*function)(void*), void* argument) {
  if (setjmp(target)) return 1;
  function(argument);
  return 0;
}

/* The solver that was left is freed, or else restarted and used again. */
static void escapeAndSolve(void (*hook)(Model*, Callback), int (*attempt)(void (*)(void*), void*),
                           int reuse) {
  const Setup setup = {.linear_solver = "spgmr", .preconditioner = "user"};
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &setup, &model);
  model.hook = hook;
  SUNTimer_Reset();
  nowTrying(reuse ? "the same solver" : "a new solver");
  assert_true(attempt(advance, solver));

  if (reuse) {
    solverRestart(solver, 0);
  } else {
    solverFree(solver);
    solver = solverCreate(tested, &setup, &model);
  }
  assert_false(attempt(advance, solver));
  const Counters second = solverCounters(solver);
  solverFree(solver);

  runReadAfterJump();
  assertCallbacks(&model);
  assert_same(callsAt("/%s", tested->entry), 2);
  assert_same(calls(tested->entry), 2);
  assert_same(callsAt("PRE_SOLVE//FEVAL"), 0);
  assert_at_most(1, warnings("abandoned"));
  assert_at_most(second.rhs_evals, counter(testedSolver(), "rhs_evals"));
  assert_at_most(counter(testedSolver(), "rhs_evals"), calls("FEVAL"));
}

static void afterLongjmp(void** state) {
  escapeAndSolve(jump, catchJump, 0);
  escapeAndSolve(jump, catchJump, 1);
}

static void afterException(void** state) {
  escapeAndSolve(raiseException, catchException, 0);
  escapeAndSolve(raiseException, catchException, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(afterLongjmp), TEST(afterException)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
