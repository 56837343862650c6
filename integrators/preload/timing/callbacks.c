#include "callbacks.h"

#include "evidence.h"
#include "gaps.h"
#include "steps.h"
#include "timing.h"

#define TIMER(name) SUNTIMER_BUILTIN_##name

static int showsGenericCalls(const TimedSolver* timed) {
  return timed->solver.library->shows_generic_calls;
}

void beginInferredSetup(TimedSolver* timed) {
  if (position.phase != PHASE_ENTRY || !showsGenericCalls(timed)) return;
  timed->in_inferred_setup = 1;
  position.phase = TIMER(LS_SETUP);
  sunTimerOpen(&timed->suntimer, TIMER(LS_SETUP));
}

void endInferredSetup(TimedSolver* timed) {
  if (!timed->in_inferred_setup) return;
  endDifferenceJacobian(timed);
  sunTimerClose(&timed->suntimer, TIMER(LS_SETUP));
  timed->in_inferred_setup = 0;
  position.phase = PHASE_ENTRY;
}

static void beginDifferenceJacobian(TimedSolver* timed) {
  timed->in_difference_jacobian = 1;
  position.phase = TIMER(JACOBIAN_GENERATION);
  sunTimerOpen(&timed->suntimer, TIMER(JACOBIAN_GENERATION));
}

void endDifferenceJacobian(TimedSolver* timed) {
  if (!timed->in_difference_jacobian) return;
  sunTimerClose(&timed->suntimer, TIMER(JACOBIAN_GENERATION));
  timed->in_difference_jacobian = 0;
  position.phase = TIMER(LS_SETUP);
}

/* The recorder takes a counter that has fallen to have been zeroed. */
void rereadCounters(TimedSolver* timed) {
  if (timed->has_counts) SUNTimer_ProbeEvent(&timed->suntimer, SUNTIMER_EVENT_ZEROING);
}

static int watchesParameters(const TimedSolver* timed) {
  const Sensitivities* sensitivities = &timed->solver.sensitivities;
  return timed->solver.parts & PART_SENSITIVITIES && sensitivities->unperturbed &&
         sensitivities->parameters && !sensitivities->separately;
}

void noteParameters(TimedSolver* timed) {
  const Sensitivities* sensitivities = &timed->solver.sensitivities;
  if (!watchesParameters(timed)) return;
  for (int i = 0; i < sensitivities->count; i++) {
    struct Parameter* parameter = &sensitivities->unperturbed[i];
    parameter->value = sensitivities->parameters[parameter->index];
  }
}

static int isPerturbed(const Sensitivities* sensitivities) {
  for (int i = 0; i < sensitivities->count; i++) {
    const struct Parameter* parameter = &sensitivities->unperturbed[i];
    if (__builtin_islessgreater(parameter->value, sensitivities->parameters[parameter->index]))
      return 1;
  }
  return 0;
}

/* By its first call of the function, a solver has zeroed the counters that it is going to. */
static void noteStarted(TimedSolver* timed) {
  timed->may_zero_counters = 0;
  timed->unset_parts = 0;
  rereadCounters(timed);
}

/* A failure inside the Jacobian ends the setup without a call of SUNLinSolSetup. */
static Word endSetupOnFailure(TimedSolver* timed, Word result) {
  if ((int)result != 0) endInferredSetup(timed);
  return result;
}

/* KINSOL forms one more product J*v after a linear solve, by no public function. */
static int isForProduct(TimedSolver* timed, Call* call) {
  if (!timed->function_result) timed->function_result = pointerAt(call, 1);
  return pointerAt(call, 1) != timed->function_result && showsGenericCalls(timed);
}

static Word timeProduct(TimedSolver* timed, Call* call) {
  sunTimerOpen(&timed->suntimer, TIMER(ATIMES));
  const Word result = timeCall(call, TIMER(FEVAL_LS_SOLVE));
  sunTimerClose(&timed->suntimer, TIMER(ATIMES));
  return result;
}

/* A call from the solver itself, or from its nonlinear solver. */
static Word timeOwnFunction(TimedSolver* timed, Call* call) {
  const Word result = timeCall(call, TIMER(FEVAL));
  timed->progress.callback_failed = (int)result != 0;
  if ((int)result == 0) watchCall(timed, call);
  return result;
}

static Word timeFunctionOrSensitivity(TimedSolver* timed, Call* call) {
  if (!watchesParameters(timed) || !isPerturbed(&timed->solver.sensitivities))
    return timeOwnFunction(timed, call);
  const Word result = timeCall(call, TIMER(FEVAL_SENSITIVITY));
  timed->progress.callback_failed = (int)result != 0;
  return result;
}

/* The right-hand side, residual or system function gets its timer by who calls it. */
static Word callFunction(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed) return forward(call);
  int timer = TIMER(FEVAL_JACOBIAN_GENERATION);
  switch (position.phase) {
  case PHASE_ENTRY:
    if (timed->may_zero_counters) noteStarted(timed);
    if (timed->progress.polls) stepsPoll(timed);
    if (timed->solver.functions->kind == SUNTIMER_KIND_KINSOL && isForProduct(timed, call))
      return timeProduct(timed, call);
    return timeFunctionOrSensitivity(timed, call);
  case TIMER(LS_SETUP):
    if (!(timed->solver.parts & PART_DIAGONAL)) beginDifferenceJacobian(timed);
    break;
  case TIMER(JACOBIAN_GENERATION): break;
  case TIMER(PRE_SETUP): timer = TIMER(FEVAL_PRE_SETUP); break;
  case TIMER(ATIMES):
  case TIMER(DOMINANT_EIGENVALUE): timer = TIMER(FEVAL_LS_SOLVE); break;
  default: return timeFunctionOrSensitivity(timed, call);
  }
  const Word result = timeCall(call, timer);
  return timed->in_difference_jacobian ? endSetupOnFailure(timed, result) : result;
}

static SUNTIMER_HOT Word callFunctionShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  TimedSolver* timed = currentSolver();
  if (!timed) return forward(&call);
  if (SUNTIMER_LIKELY(position.phase == TIMER(NONLINEAR_SOLVE) &&
                      !(timed->solver.parts & PART_SENSITIVITIES) && !wantsCall(timed) &&
                      sunTimerOpenInline(&timed->suntimer, TIMER(FEVAL)))) {
    const Word result = passOnAndClose(timed, forward, &call, TIMER(FEVAL));
    timed->progress.callback_failed = (int)result != 0;
    return result;
  }
  if (position.phase == TIMER(ATIMES) && !timed->in_difference_jacobian &&
      sunTimerOpenInline(&timed->suntimer, TIMER(FEVAL_LS_SOLVE)))
    return passOnAndClose(timed, forward, &call, TIMER(FEVAL_LS_SOLVE));
  return preloadDispatch(ARGUMENTS);
}

static Word callJacobian(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed) return forwardMany(call);
  beginInferredSetup(timed);
  return endSetupOnFailure(timed, timeCallBy(forwardMany, call, TIMER(JACOBIAN_GENERATION)));
}

static Word callRoots(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed) return forwardMany(call);
  timed->root_calls++;
  return timeCall(call, TIMER(ROOT_FUNCTION));
}

/* One whose failure rejects the attempt. */
static Word callRightHandSide(Call* call) {
  TimedSolver* timed = timedSolver();
  if (!timed) return forwardMany(call);
  const Word result = timeCallBy(forwardMany, call, call->binding->timer);
  timed->progress.callback_failed = (int)result != 0;
  return result;
}

/* A product may be wrapped twice: as the program's, and as SUNDIALS' around it.
 */
static Word callOther(Call* call) {
  const int timer = call->binding->timer;
  return timedSolver() && position.phase != timer ? timeCallBy(forwardMany, call, timer)
                                                  : forwardMany(call);
}

void wrapCallbackWith(Word* word, int timer, Handler handle, Entrance enter) {
  if (!*word || bindingOf((sunTimerCallback)*word)) return;
  const sunTimerCallback thunk = bindCallback((sunTimerCallback)*word, timer, handle, enter);
  if (thunk) {
    *word = (Word)thunk;
  } else {
    noteGaps(GAP_CALLBACKS);
  }
}

void wrapCallback(Word* word, int timer) {
  static const Handler handlers[SUNTIMER_BUILTIN_COUNT] = {
      [TIMER(FEVAL)] = callFunction,
      [TIMER(JACOBIAN_GENERATION)] = callJacobian,
      [TIMER(ROOT_FUNCTION)] = callRoots,
      [TIMER(QUADRATURE_RHS)] = callRightHandSide,
      [TIMER(SENSITIVITY_RHS)] = callRightHandSide,
      [TIMER(QUADRATURE_SENSITIVITY_RHS)] = callRightHandSide};
  wrapCallbackWith(word, timer, handlers[timer] ? handlers[timer] : callOther,
                   timer == TIMER(FEVAL) ? callFunctionShortcut : preloadDispatch);
}
