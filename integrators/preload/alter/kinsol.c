#include "kinsol.h"

#include <math.h>
#include <string.h>

#include "asked.h"
#include "choice/apply.h"
#include "driver.h"
#include "preload/process/notes.h"
#include "preload/solver/wrapper.h"
#include "state.h"
#include "sundials/call/callbacks.h"
#include "tolerance_factor.h"

/* From this release on, KINSol makes the room for Anderson acceleration. */
enum { LATE_ROOM_RELEASE = 705 };

/* A name that cannot be read is refused by KINSol. */
void kinsolBeforeInit(Solver* solver, Call* call) {
  sunTimerSpec asked;
  if (solver->starts || isNewerThanTables(solver->library) ||
      !changeAsked(solver->used_name, &asked) ||
      asked.settings[SUNTIMER_SETTING_m_aa] == CHOICE_UNSET) {
    return;
  }
  const long long unknowns = sunTimerVectorLength(solver->functions, pointerAt(call, 2));
  sunTimerAccelerationApply(&asked, solver->functions, solver->mem, unknowns);
  solver->system.has_named_depth = 1;
}

Word kinsolSetAcceleration(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver || !solver->system.has_named_depth) return forwardWrapped(call);
  const int sets_depth = strcmp(call->binding->wrapper->name, "KINSetMAA") == 0;
  return sets_depth || solver->functions->release < LATE_ROOM_RELEASE ? 0 : forwardWrapped(call);
}

static void skipFirstSetup(Solver* solver, int skips) {
  solver->is_being_changed = 1;
  solver->functions->SetNoInitSetup(solver->mem, skips);
  solver->is_being_changed = 0;
}

static double namedSkip(const Change* change) {
  return change->asked.settings[SUNTIMER_SETTING_no_init_setup];
}

/* Only the program knows whether its own solver was set up, where it asks to skip that. But
 * under a name, a solve on which it counts for that may have ended at its first guess. */
static int decidesFirstSetup(const Solver* solver) {
  const Change* change = changeOf(solver);
  return change && (change->has_attached || sunTimerSpecChangesSteps(&change->asked));
}

void kinsolBeforeSolve(Solver* solver) {
  if (!decidesFirstSetup(solver)) return;
  const Change* change = changeOf(solver);
  const int is_wanted =
      namedSkip(change) == CHOICE_UNSET ? solver->system.skips_first_setup : namedSkip(change) != 0;
  skipFirstSetup(solver, change->is_left_alone ? solver->system.skips_first_setup
                                               : is_wanted && change->was_set_up);
}

/* A tolerance near rounding, as in a reference run, is enough to break Anderson's method down. */
static int isChanged(const Solver* solver) {
  return toleranceFactor() > 0 || isDriversSolverChanged() ||
         (changeOf(solver) && !changeOf(solver)->is_plain_own);
}

/* Evaluates the function once more. The Euclidean norm keeps a NaN. */
static int meetsTolerance(const Solver* solver, void* u) {
  const sunTimerFunctions* functions = solver->functions;
  void* residual = functions->N_VClone(u);
  if (!residual) return 0;
  const sunTimerPoint point = {.y = u, .f = residual, .user_data = solver->user_data};
  const int flag = sunTimerCallFunction(SUNTIMER_KINSOL, solver->callbacks.function, &point);
  if (solver->system.strategy == SUNDIALS_KIN_FIXED_POINT)
    functions->N_VLinearSum(1, residual, -1, u, residual);
  functions->N_VProd(residual, solver->system.function_scale, residual);
  const double norm = sqrt(functions->N_VDotProd(residual, residual));
  functions->N_VDestroy(residual);
  const double bound = sqrt(fmax((double)solver->unknowns, 1)) * solver->tolerances.atol_min;
  return flag >= 0 && islessequal(norm, bound);
}

/* KINSOL tests the largest residual, and its search for that passes over each NaN. So it reports
 * success when an iteration breaks down: with a norm that is NaN after Newton's method, else 0. */
static int hasBrokenDown(const Solver* solver, void* u) {
  const sunTimerFunctions* functions = solver->functions;
  double norm = 0;
  functions->GetFuncNorm(solver->mem, &norm);
  if (isnan(norm) || isnan(functions->N_VDotProd(u, u))) return 1;
  const int has_largest = solver->system.strategy > SUNDIALS_KIN_LINE_SEARCH;
  return has_largest && norm == 0 && !meetsTolerance(solver, u);
}

int kinsolAfterSolve(Solver* solver, const EntryCall* call) {
  if (solver->is_refused || !isChanged(solver)) return call->flag;
  if (decidesFirstSetup(solver)) skipFirstSetup(solver, solver->system.skips_first_setup);
  if (changeOf(solver) && call->flag != SUNDIALS_KIN_INITIAL_GUESS_OK &&
      solver->system.strategy != SUNDIALS_KIN_FIXED_POINT) {
    changeOf(solver)->was_set_up = call->flag >= 0;
  }
  if (call->flag < 0 || !hasBrokenDown(solver, call->y)) return call->flag;
  static int is_noted; /* shared */
  if (!__atomic_exchange_n(&is_noted, 1, __ATOMIC_RELAXED)) {
    preloadNote(NOTE_REMARK, "KINSOL took a residual that is NaN for convergence, so KINSol "
                             "returned KIN_SYSFUNC_FAIL");
  }
  return SUNDIALS_KIN_FUNCTION_FAILED;
}
