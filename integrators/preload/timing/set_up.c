#include "set_up.h"

#include <string.h>

#include "callbacks.h"
#include "gaps.h"
#include "package.h"

/* Where it can be, a preconditioner is timed as the linear solver calls it. */
static int needsThunk(const Library* library, int timer) {
  const int preconditions =
      timer == SUNTIMER_BUILTIN_PRE_SETUP || timer == SUNTIMER_BUILTIN_PRE_SOLVE;
  return !library->probe && !library->entries_only &&
         !(preconditions && library->shows_generic_calls);
}

void timingWrapCallbacks(Call* call) {
  const CallbackArgument* arguments = call->binding->wrapper->callbacks;
  for (int i = 0; i < MAX_CALLBACK_ARGUMENTS && arguments[i].is_used; i++) {
    if (needsThunk(call->binding->library, arguments[i].timer))
      wrapCallback(wordAt(call, arguments[i].word), arguments[i].timer);
  }
}

static unsigned gapsOf(const Solver* solver) {
  const Library* library = solver->library;
  const sunTimerKind kind = solver->functions->kind;
  if (library->entries_only) return GAP_ALL_INSIDE;
  unsigned gaps = 0;
  if (!library->shows_generic_calls) {
    gaps |= GAP_GENERIC_CALLS;
    if (kind != SUNTIMER_KIND_KINSOL) gaps |= GAP_REJECTIONS | GAP_LIMITING_COMPONENTS;
  }
  if (!library->shows_own_calls && solver->functions->family == SUNTIMER_ARKODE) {
    if (library->build.release >= 701) gaps |= GAP_DENSE_OUTPUT;
    if (kind == SUNTIMER_KIND_MRISTEP || kind == SUNTIMER_KIND_SPLITTINGSTEP ||
        kind == SUNTIMER_KIND_FORCINGSTEP) {
      gaps |= GAP_INNER_SOLVERS;
    }
  }
  return gaps;
}

void timingAfterCreate(Solver* solver) {
  TimedSolver* timed = timedOf(solver);
  memset(solver + 1, 0, sizeof *timed - sizeof *solver);
  timed->kind = solver->library->probe ? NULL : timedKindOf(solver);
  timed->gaps = gapsOf(solver);
}

static const char* preconditionerName(const Solver* solver) {
  if (solver->parts & PART_BAND_PRECONDITIONER) return "band";
  if (solver->parts & PART_BBD_PRECONDITIONER) return "bbd";
  const sunTimerCallback solve = solver->callbacks.preconditioner_solve;
  return solve ? SUNTimer_ProbeNameOf(solve) : NULL;
}

void timingAfterSetUp(Solver* solver, const Wrapper* wrapper, int has_started) {
  TimedSolver* timed = timedOf(solver);
  const unsigned adds = wrapper->adds;
  timed->progress.known_vector = NULL;
  if (has_started) timed->may_zero_counters = 1;
  if (adds & (PART_LINEAR | PART_DIAGONAL)) {
    const char* klu = sunTimerLinearSolvers[SUNTIMER_LINEAR_KLU].name;
    timed->may_zero_counters = 1;
    timed->unset_parts |= adds & PART_DIAGONAL;
    timed->hides_klu_calls = strcmp(solver->linear_solver_name, klu) == 0;
  }
  if (wrapper->drops & PART_BAND_PRECONDITIONER)
    timed->preconditioner_name = preconditionerName(solver);
  if (adds & PART_MASS) timed->gaps |= GAP_MASS_SETUP;
  if (solver->sensitivities.by_differences) timed->gaps |= GAP_SENSITIVITY_RHS;
  if (solver->sensitivities.quadratures_by_differences)
    timed->gaps |= GAP_QUADRATURE_SENSITIVITY_RHS;
}

void timingBeforeRestart(Solver* solver, Call* call) {
  TimedSolver* timed = timedOf(solver);
  (void)call;
  if (timed->kind && (timed->has_run || !isArkode(timed))) SUNTIMER_RESTART(timed);
}

void timingBeforeFree(Solver* solver) {
  TimedSolver* timed = timedOf(solver);
  SUNTIMER_FREE(timed);
  timed->kind = NULL;
}
