#include "entry.h"

#include <errno.h>

#include "alter/adjoint/replay.h"
#include "alter/change.h"
#include "alter/hooks.h"
#include "alter/kinsol.h"
#include "alter/refusal.h"
#include "alter/solution/part.h"
#include "alter/solution/solution.h"
#include "alter/stepping/outputs.h"
#include "preload/process/tally.h"
#include "solver/settings.h"
#include "timing/entries.h"

/* The frame of the calling thread's innermost entry point, or 0. The stack grows downwards, so one
 * that is not above the present frame was left by a jump. */
static __thread uintptr_t entry_frame;

static Word enter(Solver* solver, Site site, Call* call) {
  if (solver->is_refused) return (Word)refusalFlag(solver);
  if (site == SITE_FORWARD) solver->adjoint.has_steps = 1;
  if (timedOf(solver)->kind) return timeSolverEntry(timedOf(solver), site, call);
  const Position outer = position;
  position = (Position){.solver = solver, .phase = PHASE_ENTRY};
  const Word result = forwardWrapped(call);
  position = outer;
  return result;
}

static EntryCall readArguments(const Solver* solver, Site site, Call* call) {
  EntryCall entry = {.tout = call->reals[0], .stores_steps = site == SITE_FORWARD};
  if (site == SITE_INITIAL_CONDITIONS) {
    entry.task = intAt(call, 1);
  } else if (solver->functions->family == SUNTIMER_KINSOL) {
    entry.tout = 0;
    entry.y = pointerAt(call, 1);
    entry.task = intAt(call, 2);
  } else if (solver->functions->family == SUNTIMER_IDA) {
    entry.t = pointerAt(call, 1);
    entry.y = pointerAt(call, 2);
    entry.yp = pointerAt(call, 3);
    entry.task = intAt(call, 4);
  } else {
    entry.y = pointerAt(call, 1);
    entry.t = pointerAt(call, 2);
    entry.task = intAt(call, 3);
  }
  return entry;
}

static Word enterWithHooks(Solver* solver, Site site, Call* call, int is_nested) {
  EntryCall entry = readArguments(solver, site, call);
  int saved = errno;
  entry.is_nested = is_nested;
  hooksBeforeEntry(solver, &entry);
  if (!is_nested) call->reals[0] = partBeforeEntry(solver, &entry);
  const int is_kinsol = solver->functions->family == SUNTIMER_KINSOL;
  if (is_kinsol) kinsolBeforeSolve(solver);
  const int has_stopped = stopAtOutput(solver, &entry, call->reals[0]);
  errno = saved;
  entry.flag = (int)enter(solver, site, call);
  saved = errno;
  if (is_kinsol) entry.flag = kinsolAfterSolve(solver, &entry);
  entry.flag = undoStopAtOutput(solver, &entry, has_stopped);
  hooksAfterEntry(solver, &entry);
  if (!is_nested) partAfterEntry(solver, &entry);
  errno = saved;
  return (Word)entry.flag;
}

static Word enterBackward(Solver* solver, Call* call) {
  replayBeforeBackward(solver);
  const Word result = enter(solver, SITE_BACKWARD, call);
  replayAfterBackward(solver);
  return result;
}

Word enterSolver(Call* call) {
  Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver) {
    tallyAdd(TALLY_UNSEEN_CALLS);
    return forwardWrapped(call);
  }
  const Site site = call->binding->wrapper->site;
  const int is_known = !solver->library->entries_only;
  const uintptr_t outer_frame = entry_frame > (uintptr_t)call ? entry_frame : 0;
  if (!outer_frame) position.solver = NULL;
  entry_frame = (uintptr_t)call;
  if (is_known && solver->functions->family == SUNTIMER_KINSOL) noteStrategy(solver, call);

  if (solver->has_new_settings) {
    const int saved = errno;
    solver->has_new_settings = 0;
    changeListChoices(solver);
    errno = saved;
  }

  if (isNewerThanTables(solver->library)) changeCheckRelease(solver);
  if (site == SITE_DENSE_OUTPUT && !outer_frame) checkDenseOutput(solver, call->reals[0]);
  const int has_hooks =
      (site == SITE_MAIN || site == SITE_FORWARD || site == SITE_INITIAL_CONDITIONS) && is_known;
  Word result = 0;
  if (has_hooks && hooksAreActive()) {
    result = enterWithHooks(solver, site, call, outer_frame != 0);
  } else {
    result = site == SITE_BACKWARD ? enterBackward(solver, call) : enter(solver, site, call);
  }
  entry_frame = outer_frame;
  if (site == SITE_DENSE_OUTPUT && (int)result == 0)
    solutionAfterDenseOutput(solver, call->reals[0]);
  return result;
}
