#include "generic.h"

#include "callbacks.h"
#include "entries.h"
#include "gaps.h"
#include "preload/solver/wrapper.h"
#include "steps.h"
#include "timing.h"

#define TIMER(name) SUNTIMER_BUILTIN_##name

/* The current solver, if it is timed and its innermost timer is this one. */
static TimedSolver* solverIn(int phase) { return position.phase == phase ? timedSolver() : NULL; }

/* How many linear solves beyond the first an iteration of this nonlinear solver makes. */
static int furtherSolves(const TimedSolver* timed, const void* nonlinear_solver) {
  const Sensitivities* sensitivities = &timed->solver.sensitivities;
  if (sensitivities->corrector == SUNDIALS_SIMULTANEOUS) return sensitivities->count;
  const void* first = timed->progress.nonlinear_solver;
  const int is_second = first && nonlinear_solver != first;
  return sensitivities->corrector == SUNDIALS_STAGGERED && is_second ? sensitivities->count - 1 : 0;
}

Word solveNonlinear(Call* call) {
  TimedSolver* timed = solverIn(PHASE_ENTRY);
  if (!timed || pointerAt(call, 5) != timed->solver.mem) return forward(call);
  if (timed->solver.parts & PART_SENSITIVITIES) {
    timed->further_solves = furtherSolves(timed, pointerAt(call, 0));
    noteParameters(timed);
  }
  return timed->progress.takes_steps ? stepsSolve(timed, call)
                                     : timeCall(call, TIMER(NONLINEAR_SOLVE));
}

static SUNTIMER_HOT Word callLinearSetup(Call* call) {
  TimedSolver* timed = solverIn(TIMER(NONLINEAR_SOLVE));
  if (!timed) return forward(call);
  const Position outer = position;
  position.phase = TIMER(LS_SETUP);
  sunTimerOpen(&timed->suntimer, TIMER(LS_SETUP));
  const Word result = forward(call);
  endDifferenceJacobian(timed);
  sunTimerClose(&timed->suntimer, TIMER(LS_SETUP));
  position = outer;
  return result;
}

static void nextLinearSolve(TimedSolver* timed) {
  timed->solves_to_come--;
  sunTimerClose(&timed->suntimer, TIMER(LS_SOLVE));
  sunTimerOpen(&timed->suntimer, TIMER(LS_SOLVE));
}

/* With sensitivities one call stands for several solves. Each ends with its SUNLinSolSolve, but for
 * those whose residual is so small that they return at once. */
static Word solveSeveral(Call* call) {
  TimedSolver* timed = currentSolver();
  timed->solves_to_come = timed->further_solves;
  const Word result = forward(call);
  while ((int)result == 0 && timed->solves_to_come > 0) nextLinearSolve(timed);
  timed->solves_to_come = 0;
  return result;
}

static Word callLinearSolve(Call* call) {
  const TimedSolver* timed = solverIn(TIMER(NONLINEAR_SOLVE));
  return timed ? timeCallBy(solveSeveral, call, TIMER(LS_SOLVE)) : forward(call);
}

static SUNTIMER_HOT Word callLinearSolveShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  TimedSolver* timed = currentSolver();
  if (SUNTIMER_LIKELY(timed && position.phase == TIMER(NONLINEAR_SOLVE) && !timed->further_solves &&
                      sunTimerOpenInline(&timed->suntimer, TIMER(LS_SOLVE))))
    return passOnAndClose(timed, forward, &call, TIMER(LS_SOLVE));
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
  const TimedSolver* timed = timedOf(solverFind(pointerAt(call, 1)));
  return timed && timed->kind && timed->solver.attached_solver == pointerAt(call, 0);
}

static Word callForKrylov(Call* call) {
  return timedSolver() ? timeCall(call, call->binding->timer) : forward(call);
}

/* Each timer has a shortcut of its own, so that the compiler knows which it is. */
#define KRYLOV_SHORTCUT(name, timer)                                                               \
  static SUNTIMER_HOT Word name(PARAMETERS) {                                                      \
    Call call = SHORTCUT_CALL;                                                                     \
    TimedSolver* timed = currentSolver();                                                          \
    if (SUNTIMER_LIKELY(timed && sunTimerOpenInline(&timed->suntimer, TIMER(timer))))              \
      return passOnAndClose(timed, forward, &call, TIMER(timer));                                  \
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
static TimedSolver* ownerOfLinearSolver(Call* call) {
  TimedSolver* timed = timedSolver();
  return timed && timed->solver.linear_solver == pointerAt(call, 0) ? timed : NULL;
}

Word initializeLinear(Call* call) {
  TimedSolver* timed = ownerOfLinearSolver(call);
  if (timed) rereadCounters(timed);
  return forward(call);
}

SUNTIMER_HOT Word setUpLinear(Call* call) {
  TimedSolver* timed = ownerOfLinearSolver(call);
  if (!timed) return forward(call);
  beginInferredSetup(timed);
  endDifferenceJacobian(timed);
  if (position.phase != TIMER(LS_SETUP)) return forward(call);
  const Word result =
      timed->solver.is_direct ? timeCall(call, TIMER(JACOBIAN_FACTORIZATION)) : forward(call);
  if (timed->hides_klu_calls) noteGaps(GAP_KLU_PHASES);
  endInferredSetup(timed);
  return result;
}

/* Whether the innermost timer holds SUNDIALS' code, and not the program's. */
static int isInSundials(void) {
  const int phase = position.phase;
  return phase == PHASE_ENTRY || phase == TIMER(NONLINEAR_SOLVE) || phase == TIMER(LS_SETUP) ||
         phase == TIMER(LS_SOLVE) || phase == TIMER(ATIMES) || phase == TIMER(MASS_SOLVE);
}

Word solveLinear(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed) return forward(call);
  if (timed->solver.mass_solver == pointerAt(call, 0) && isInSundials())
    return timeCall(call, TIMER(MASS_SOLVE));
  if (timed->solver.linear_solver != pointerAt(call, 0)) return forward(call);
  if (position.phase == PHASE_ENTRY) return timeCall(call, TIMER(LS_SOLVE));
  const Word result = forward(call);
  if (position.phase == TIMER(LS_SOLVE) && timed->solves_to_come > 0 && (int)result == 0)
    nextLinearSolve(timed);
  return result;
}

SUNTIMER_HOT Word solveLinearShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  const TimedSolver* timed = currentSolver();
  const int matters = timed && (position.phase == PHASE_ENTRY || timed->solver.mass_solver ||
                                timed->solves_to_come);
  return SUNTIMER_LIKELY(!matters) ? forward(&call) : preloadDispatch(ARGUMENTS);
}

Word callKlu(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed || (position.phase != TIMER(JACOBIAN_FACTORIZATION) && !isInSundials()))
    return forward(call);
  timed->hides_klu_calls = 0;
  return timeCall(call, call->binding->wrapper->timer);
}

Word zeroMatrix(Call* call) {
  TimedSolver* timed = solverIn(PHASE_ENTRY);
  if (timed && timed->solver.matrix == pointerAt(call, 0)) beginInferredSetup(timed);
  return forward(call);
}

Word copyMatrix(Call* call) {
  TimedSolver* timed = solverIn(TIMER(JACOBIAN_GENERATION));
  if (timed) endDifferenceJacobian(timed);
  return forward(call);
}

Word multiplyMatrix(Call* call) {
  const TimedSolver* timed = timedSolver();
  const int is_mass = timed && timed->solver.mass_matrix == pointerAt(call, 0) && isInSundials();
  return is_mass ? timeCall(call, TIMER(MASS_TIMES)) : forward(call);
}

static Word callInnerEvolve(Call* call) {
  TimedSolver* timed = solverIn(PHASE_ENTRY);
  if (!timed) return forward(call);
  if (timed->progress.polls) stepsPoll(timed);
  return timeCall(call, TIMER(INNER_STEPPER));
}

/* If an ARKODE solver is behind the stepper, the call counts towards it, as an entry point. */
static Word callInnerRhs(Call* call, Site site) {
  const Position outer = position;
  TimedSolver* timed = timedSolver();
  if (!timed || !isArkode(timed)) return forward(call);
  const sunTimerFunctions* functions = timed->solver.functions;
  int (*get_content)(void*, void**) =
      site == SITE_INNER_RHS ? functions->GetInnerStepperContent : functions->GetStepperContent;
  void* content = NULL;
  if (get_content && pointerAt(call, 0)) get_content(pointerAt(call, 0), &content);
  TimedSolver* inner = timedOf(solverFind(content));
  const int is_arkode = inner && inner->kind && isArkode(inner);
  const int opens = outer.phase == PHASE_ENTRY;
  if (opens) sunTimerOpen(&timed->suntimer, TIMER(INNER_STEPPER));
  position.phase = TIMER(INNER_STEPPER);
  const Word result = is_arkode ? timeEntry(inner, site, call) : forward(call);
  if (opens) sunTimerClose(&timed->suntimer, TIMER(INNER_STEPPER));
  position = outer;
  return result;
}

static Word callMultirateRhs(Call* call) { return callInnerRhs(call, SITE_INNER_RHS); }

Word setInnerEvolve(Call* call) {
  if (!call->binding->library->probe)
    wrapCallbackWith(wordAt(call, 1), TIMER(INNER_STEPPER), callInnerEvolve, preloadDispatch);
  return forward(call);
}

Word setInnerRhs(Call* call) {
  if (!call->binding->library->probe)
    wrapCallbackWith(wordAt(call, 1), TIMER(INNER_STEPPER), callMultirateRhs, preloadDispatch);
  return forward(call);
}

Word evolveStepper(Call* call) { return callInnerEvolve(call); }

Word evaluateStepper(Call* call) { return callInnerRhs(call, SITE_STEPPER_RHS); }

Word estimateEigenvalue(Call* call) {
  return solverIn(PHASE_ENTRY) ? timeCall(call, TIMER(DOMINANT_EIGENVALUE)) : forward(call);
}
