#include "lifetime.h"

#include <errno.h>
#include <string.h>

#include "alter/change.h"
#include "alter/hooks.h"
#include "alter/linear/backward.h"
#include "alter/refusal.h"
#include "alter/stepping/max_order.h"
#include "alter/stepping/method.h"
#include "alter/used.h"
#include "preload/process/tally.h"
#include "solver/given.h"
#include "timing/set_up.h"
#include "timing/timed.h"

static __thread int is_creating_backward;

static void noteSuccess(Solver* solver, Call* call, const GivenCallbacks* given) {
  const int saved = errno;
  const long starts = solver->starts;
  noteCall(solver, call, given);
  if (!solver->is_being_changed) noteGiven(solver, call, given);
  if (call->binding->wrapper->repeat) call->binding->wrapper->repeat(solver, call);
  timingAfterSetUp(solver, call->binding->wrapper, solver->starts != starts);
  if (solver->starts != starts && hooksAreActive()) hooksAfterStart(solver);
  errno = saved;
}

static void prepareStart(Call* call, const char* used_name) {
  const Library* library = call->binding->library;
  const int word = call->binding->wrapper->state_word;
  if (word && !library->entries_only && hooksAreActive())
    hooksBeforeStart(library, used_name, pointerAt(call, word));
}

Word createSolver(Call* call) {
  hooksRequireAllRanks();
  Library* library = call->binding->library;
  const Wrapper* wrapper = call->binding->wrapper;
  const char* used_name = usedName();
  Named* named = hooksAreActive() ? namedBeforeCreate(call, used_name, is_creating_backward) : NULL;
  const GivenCallbacks given = readCallbacks(call);
  timingWrapCallbacks(call);
  prepareStart(call, used_name);
  const Word mem = forwardWrapped(call);
  const int saved = errno;
  Solver* solver =
      mem ? solverCreate((void*)mem, library, wrapper->kind, sizeof(TimedSolver)) : NULL;
  namedAfterCreate(named, solver);
  if (solver) {
    solver->context = pointerAt(call, wrapper->context_word);
    solver->used_name = used_name;
    tallyAdd(TALLY_INTEGRATORS);
    solver->is_backward = is_creating_backward;
    timingAfterCreate(solver);
    if (!library->entries_only) noteSuccess(solver, call, &given);
  }
  errno = saved;
  return mem;
}

Word createBackwardSolver(Call* call) {
  is_creating_backward = 1;
  const Word result = forwardWrapped(call);
  is_creating_backward = 0;
  backwardAfterCreate(solverFind(pointerAt(call, 0)));
  return result;
}

/* What such a function sets up inside its solver is not known, so no other can take its place. */
Word createCompositeSolver(Call* call) {
  const Word mem = forwardWrapped(call);
  Solver* solver = solverFind((void*)mem);
  if (solver) solver->given.unseen_call = call->binding->wrapper->name;
  return mem;
}

Word setUpSolver(Call* call) {
  const Wrapper* wrapper = call->binding->wrapper;
  Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver) return forwardWrapped(call);
  const Adapted adapted =
      wrapper->adapt && !solver->is_being_changed ? wrapper->adapt(solver, call) : CALL_MADE;
  if (adapted != CALL_MADE) return adapted == CALL_FAILS ? (Word)refusalFlag(solver) : 0;
  const GivenCallbacks given = readCallbacks(call);
  timingWrapCallbacks(call);
  const int lacks_solver = wrapper->before == beforeLinearSolver && !pointerAt(call, 1);
  if (!lacks_solver && changeHolds(solver, wrapper->setting)) {
    noteGiven(solver, call, &given);
    return 0;
  }
  if (wrapper->before) wrapper->before(solver, call);
  prepareStart(call, solver->used_name);
  const int our_max_order = wrapper->adds ? liftMaxOrder(solver) : 0;
  const Word result = forwardWrapped(call);
  restoreMaxOrder(solver, our_max_order);
  if ((int)result >= 0) noteSuccess(solver, call, &given);
  return result;
}

/* IDAS crashes if it frees what IDAAdjInit has made before any IDASolveF, as after a refusal. */
static int cannotBeFreed(const Solver* solver) {
  return solver->functions->family == SUNTIMER_IDA && solver->parts & PART_CHECKPOINTS &&
         !solver->adjoint.has_steps && hooksAreActive();
}

Word freeCheckpoints(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  return solver && cannotBeFreed(solver) ? 0 : dropParts(call);
}

/* These functions cannot fail, and some give no result. */
Word dropParts(Call* call) {
  Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver) return forwardWrapped(call);
  solver->parts &= ~call->binding->wrapper->drops;
  const int our_max_order = liftMaxOrder(solver);
  const Word result = forwardWrapped(call);
  restoreMaxOrder(solver, our_max_order);
  return result;
}

/* The record goes first: once the object is freed, another thread may get its address. */
Word freeSolver(Call* call) {
  void** mem = pointerAt(call, 0);
  Solver* solver = mem ? solverFind(*mem) : NULL;
  void* hook_data[MAX_HOOKS];
  if (!solver) return forwardWrapped(call);
  const int stays = cannotBeFreed(solver);
  liftMaxOrder(solver);
  timingBeforeFree(solver);
  memcpy(hook_data, solver->hook_data, sizeof hook_data);
  solverRelease(solver);
  if (stays) *mem = NULL; /* which the function accepts */
  const Word result = forwardWrapped(call);
  if (hooksAreActive()) hooksAfterFree(hook_data);
  return result;
}
