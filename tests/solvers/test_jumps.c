/* After an exception or a longjmp out of a callback, the next solve has its normal place. */
#include <sundials/sundials_timer.h>

#include "fixtures/exception.h"
#include "fixtures/truth.h"

static const Setup krylov = {.linear_solver = "spgmr", .preconditioner = "user"};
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
  Model model = modelDefault();
  Solver* solver = solverCreate(tested, &krylov, &model);
  model.hook = hook;
  SUNTimer_Reset();
  nowTrying(reuse ? "the same solver" : "a new solver");
  assert_true(attempt(advance, solver));

  if (reuse) {
    solverRestart(solver, 0);
  } else {
    solverFree(solver);
    solver = solverCreate(tested, &krylov, &model);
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

static void tryAnInnerSolve(Model* model, Callback in) {
  if (in != CALL_PRE_SOLVE || model->calls[in] != 2) return;
  Solver* inner = solverCreate(
      tested, &(Setup){.linear_solver = "spbcgs", .preconditioner = "user"}, model->context);
  assert_true(catchException(advance, inner));
  solverFree(inner);
}

/* A callback catches the exception of a solver of its own, and the outer solver goes on. */
static void caughtInsideACallback(void** state) {
  Model outer_model = modelDefault(), inner_model = modelDefault();
  Solver* outer = solverCreate(tested, &krylov, &outer_model);
  inner_model.hook = raiseException;
  outer_model.hook = tryAnInnerSolve;
  outer_model.context = &inner_model;
  assert_at_most(0, solverAdvance(outer, 1));

  runReadAfterJump();
  assert_same(callsAt("PRE_SOLVE//PRE_SOLVE"), inner_model.calls[CALL_PRE_SOLVE]);
  assert_same(calls("PRE_SOLVE"),
              inner_model.calls[CALL_PRE_SOLVE] + outer_model.calls[CALL_PRE_SOLVE]);
  const json_t* entry = solverWith("linear_solver", "spgmr");
  assertCounters(entry, solverCounters(outer));
  if (tested->integrates) assertTimeline(entry, secondsAt("/%s", tested->entry));
  solverFree(outer);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(afterLongjmp), TEST(afterException),
                                     TEST(caughtInsideACallback)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
