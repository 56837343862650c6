#include "generic.h"

#include "callbacks.h"
#include "entries.h"
#include "gaps.h"
#include "steps.h"
#include "timing.h"
#include "wrapper.h"

#define TIMER(name) SUNTIMER_BUILTIN_##name

/* The current solver, if it is timed and its innermost timer is this one. */
static Record* solverIn(int phase) { return position.phase == phase ? timedSolver() : NULL; }

/* How many linear solves beyond the first an iteration of this nonlinear solver makes. */
static int furtherSolves(const Record* record, const void* nonlinear_solver) {
  enum { SIMULTANEOUS = 1, STAGGERED = 2 };
  const Sensitivities* sensitivities = &record->sensitivities;
  if (sensitivities->corrector == SIMULTANEOUS) return sensitivities->count;
  const void* first = record->progress.nonlinear_solver;
  const int is_second = first && nonlinear_solver != first;
  return sensitivities->corrector == STAGGERED && is_second ? sensitivities->count - 1 : 0;
}

Word solveNonlinear(Call* call) {
  Record* record = solverIn(PHASE_ENTRY);
  if (!record || pointerAt(call, 5) != record->solver.mem) return forward(call);
  if (record->parts & PART_SENSITIVITIES) {
    record->further_solves = furtherSolves(record, pointerAt(call, 0));
    noteParameters(record);
  }
  return record->progress.takes_steps ? stepsSolve(record, call)
                                      : timeCall(call, TIMER(NONLINEAR_SOLVE));
}

static SUNTIMER_HOT Word callLinearSetup(Call* call) {
  Record* record = solverIn(TIMER(NONLINEAR_SOLVE));
  if (!record) return forward(call);
  const Position outer = position;
  position.phase = TIMER(LS_SETUP);
  sunTimerOpen(&record->suntimer, TIMER(LS_SETUP));
  const Word result = forward(call);
  endDifferenceJacobian(record);
  sunTimerClose(&record->suntimer, TIMER(LS_SETUP));
  position = outer;
  return result;
}

static void nextLinearSolve(Record* record) {
  record->solves_to_come--;
  sunTimerClose(&record->suntimer, TIMER(LS_SOLVE));
  sunTimerOpen(&record->suntimer, TIMER(LS_SOLVE));
}

/* With sensitivities one call stands for several solves. Each ends with its SUNLinSolSolve, but for
 * those whose residual is so small that they return at once. */
static Word solveSeveral(Call* call) {
  Record* record = position.record;
  record->solves_to_come = record->further_solves;
  const Word result = forward(call);
  while ((int)result == 0 && record->solves_to_come > 0) nextLinearSolve(record);
  record->solves_to_come = 0;
  return result;
}

static Word callLinearSolve(Call* call) {
  const Record* record = solverIn(TIMER(NONLINEAR_SOLVE));
  return record ? timeCallBy(solveSeveral, call, TIMER(LS_SOLVE)) : forward(call);
}

static SUNTIMER_HOT Word callLinearSolveShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  Record* record = position.record;
  if (SUNTIMER_LIKELY(record && position.phase == TIMER(NONLINEAR_SOLVE) &&
                      !record->further_solves &&
                      sunTimerOpenInline(&record->suntimer, TIMER(LS_SOLVE))))
    return passOnAndClose(record, forward, &call, TIMER(LS_SOLVE));
  return preloadDispatch(ARGUMENTS);
}

/* These two do not name the solver that they are for. Their thunks do nothing unless a solver that
 * is timed calls them, through its own nonlinear solve. */
Word setLinearSetup(Call* call) {
  wrapCallbackWith(wordAt(call, 1), TIMER(LS_SETUP), callLinearSetup, preloadDispatch);
  return forward(call);
}

Word setLinearSolve(Call* call) {
  wrapCallbackWith(wordAt(call, 1), TIMER(LS_SOLVE), callLinearSolve, callLinearSolveShortcut);
  return forward(call);
}

/* Whether a solver that is timed is giving its own linear solver these functions. */
static int isFromSolver(Call* call) {
  const Record* record = recordFind(pointerAt(call, 1));
  return record && record->is_timed && record->attached_solver == pointerAt(call, 0);
}

static Word callForKrylov(Call* call) {
  return timedSolver() ? timeCall(call, call->binding->timer) : forward(call);
}

/* Each timer has a shortcut of its own, so that the compiler knows which it is. */
#define KRYLOV_SHORTCUT(name, timer)                                                               \
  static SUNTIMER_HOT Word name(PARAMETERS) {                                                      \
    Call call = SHORTCUT_CALL;                                                                     \
    Record* record = position.record;                                                              \
    if (SUNTIMER_LIKELY(record && sunTimerOpenInline(&record->suntimer, TIMER(timer))))            \
      return passOnAndClose(record, forward, &call, TIMER(timer));                                 \
    return preloadDispatch(ARGUMENTS);                                                             \
  }
KRYLOV_SHORTCUT(multiplyShortcut, ATIMES)
KRYLOV_SHORTCUT(setUpPreconditionerShortcut, PRE_SETUP)
KRYLOV_SHORTCUT(preconditionShortcut, PRE_SOLVE)

Word setProduct(Call* call) {
  if (isFromSolver(call))
    wrapCallbackWith(wordAt(call, 2), TIMER(ATIMES), callForKrylov, multiplyShortcut);
  return forward(call);
}

/* SUNDIALS' band and BBD preconditioners come by no other public function in every release. */
Word setPreconditioner(Call* call) {
  if (isFromSolver(call)) {
    wrapCallbackWith(wordAt(call, 2), TIMER(PRE_SETUP), callForKrylov, setUpPreconditionerShortcut);
    wrapCallbackWith(wordAt(call, 3), TIMER(PRE_SOLVE), callForKrylov, preconditionShortcut);
  }
  return forward(call);
}

/* The current solver, if it is timed and the call is on its linear solver. */
static Record* ownerOfLinearSolver(Call* call) {
  Record* record = timedSolver();
  return record && record->solver.linear_solver == pointerAt(call, 0) ? record : NULL;
}

Word initializeLinear(Call* call) {
  Record* record = ownerOfLinearSolver(call);
  if (record) rereadCounters(record);
  return forward(call);
}

SUNTIMER_HOT Word setUpLinear(Call* call) {
  Record* record = ownerOfLinearSolver(call);
  if (!record) return forward(call);
  beginInferredSetup(record);
  endDifferenceJacobian(record);
  if (position.phase != TIMER(LS_SETUP)) return forward(call);
  const Word result =
      record->is_direct ? timeCall(call, TIMER(JACOBIAN_FACTORIZATION)) : forward(call);
  if (record->hides_klu_calls) noteGaps(GAP_KLU_PHASES);
  endInferredSetup(record);
  return result;
}

/* Whether the innermost timer holds SUNDIALS' code, and not the program's. */
static int isInSundials(void) {
  const int phase = position.phase;
  return phase == PHASE_ENTRY || phase == TIMER(NONLINEAR_SOLVE) || phase == TIMER(LS_SETUP) ||
         phase == TIMER(LS_SOLVE) || phase == TIMER(ATIMES) || phase == TIMER(MASS_SOLVE);
}

Word solveLinear(Call* call) {
  Record* record = timedSolver();
  if (!record) return forward(call);
  if (record->mass_solver == pointerAt(call, 0) && isInSundials())
    return timeCall(call, TIMER(MASS_SOLVE));
  if (record->solver.linear_solver != pointerAt(call, 0)) return forward(call);
  if (position.phase == PHASE_ENTRY) return timeCall(call, TIMER(LS_SOLVE));
  const Word result = forward(call);
  if (position.phase == TIMER(LS_SOLVE) && record->solves_to_come > 0 && (int)result == 0)
    nextLinearSolve(record);
  return result;
}

SUNTIMER_HOT Word solveLinearShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  const Record* record = position.record;
  const int matters =
      record && (position.phase == PHASE_ENTRY || record->mass_solver || record->solves_to_come);
  return SUNTIMER_LIKELY(!matters) ? forward(&call) : preloadDispatch(ARGUMENTS);
}

Word callKlu(Call* call) {
  Record* record = timedSolver();
  if (!record || (position.phase != TIMER(JACOBIAN_FACTORIZATION) && !isInSundials()))
    return forward(call);
  record->hides_klu_calls = 0;
  return timeCall(call, call->binding->wrapper->timer);
}

Word zeroMatrix(Call* call) {
  Record* record = solverIn(PHASE_ENTRY);
  if (record && record->solver.matrix == pointerAt(call, 0)) beginInferredSetup(record);
  return forward(call);
}

Word copyMatrix(Call* call) {
  Record* record = solverIn(TIMER(JACOBIAN_GENERATION));
  if (record) endDifferenceJacobian(record);
  return forward(call);
}

Word multiplyMatrix(Call* call) {
  const Record* record = timedSolver();
  const int is_mass = record && record->mass_matrix == pointerAt(call, 0) && isInSundials();
  return is_mass ? timeCall(call, TIMER(MASS_TIMES)) : forward(call);
}

static Word callInnerEvolve(Call* call) {
  Record* record = solverIn(PHASE_ENTRY);
  if (!record) return forward(call);
  if (record->progress.polls) stepsPoll(record);
  return timeCall(call, TIMER(INNER_STEPPER));
}

/* If an ARKODE solver is behind the stepper, the call counts towards it, as an entry point. */
static Word callInnerRhs(Call* call, const char* getter, Site site) {
  const Position outer = position;
  if (!timedSolver() || outer.record->solver.package->family != FAMILY_ARKODE) return forward(call);
  int (*get_content)(void*, void**) =
      (int (*)(void*, void**))preloadFunction(&outer.record->solver, getter);
  void* content = NULL;
  if (get_content && pointerAt(call, 0)) get_content(pointerAt(call, 0), &content);
  Record* inner = recordFind(content);
  const int is_arkode = inner && inner->is_timed && inner->solver.package->family == FAMILY_ARKODE;
  const int opens = outer.phase == PHASE_ENTRY;
  if (opens) sunTimerOpen(&outer.record->suntimer, TIMER(INNER_STEPPER));
  position.phase = TIMER(INNER_STEPPER);
  const Word result = is_arkode ? timeEntry(inner, site, call) : forward(call);
  if (opens) sunTimerClose(&outer.record->suntimer, TIMER(INNER_STEPPER));
  position = outer;
  return result;
}

static Word callMultirateRhs(Call* call) {
  return callInnerRhs(call, "MRIStepInnerStepper_GetContent", SITE_INNER_RHS);
}

Word setInnerEvolve(Call* call) {
  if (!call->binding->library->patched)
    wrapCallbackWith(wordAt(call, 1), TIMER(INNER_STEPPER), callInnerEvolve, preloadDispatch);
  return forward(call);
}

Word setInnerRhs(Call* call) {
  if (!call->binding->library->patched)
    wrapCallbackWith(wordAt(call, 1), TIMER(INNER_STEPPER), callMultirateRhs, preloadDispatch);
  return forward(call);
}

Word evolveStepper(Call* call) { return callInnerEvolve(call); }

Word evaluateStepper(Call* call) {
  return callInnerRhs(call, "SUNStepper_GetContent", SITE_STEPPER_RHS);
}

Word estimateEigenvalue(Call* call) {
  return solverIn(PHASE_ENTRY) ? timeCall(call, TIMER(DOMINANT_EIGENVALUE)) : forward(call);
}
