#include "callbacks.h"

#include "evidence.h"
#include "gaps.h"
#include "interface.h"
#include "steps.h"
#include "timing.h"

#define TIMER(name) SUNTIMER_BUILTIN_##name

static int showsGenericCalls(const Record* record) {
  return record->interface->library->shows_generic_calls;
}

void beginInferredSetup(Record* record) {
  if (position.phase != PHASE_ENTRY || !showsGenericCalls(record)) return;
  record->in_inferred_setup = 1;
  position.phase = TIMER(LS_SETUP);
  sunTimerOpen(&record->suntimer, TIMER(LS_SETUP));
}

void endInferredSetup(Record* record) {
  if (!record->in_inferred_setup) return;
  endDifferenceJacobian(record);
  sunTimerClose(&record->suntimer, TIMER(LS_SETUP));
  record->in_inferred_setup = 0;
  position.phase = PHASE_ENTRY;
}

static void beginDifferenceJacobian(Record* record) {
  record->in_difference_jacobian = 1;
  position.phase = TIMER(JACOBIAN_GENERATION);
  sunTimerOpen(&record->suntimer, TIMER(JACOBIAN_GENERATION));
}

void endDifferenceJacobian(Record* record) {
  if (!record->in_difference_jacobian) return;
  sunTimerClose(&record->suntimer, TIMER(JACOBIAN_GENERATION));
  record->in_difference_jacobian = 0;
  position.phase = TIMER(LS_SETUP);
}

/* The recorder takes a counter that has fallen to have been zeroed. */
void rereadCounters(Record* record) {
  SUNTimer_ProbeEvent(&record->suntimer, SUNTIMER_EVENT_ZEROING);
}

static int watchesParameters(const Record* record) {
  const Sensitivities* sensitivities = &record->sensitivities;
  return record->parts & PART_SENSITIVITIES && sensitivities->unperturbed &&
         sensitivities->parameters && !sensitivities->separately;
}

void noteParameters(Record* record) {
  const Sensitivities* sensitivities = &record->sensitivities;
  if (!watchesParameters(record)) return;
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
static void noteStarted(Record* record) {
  record->may_zero_counters = 0;
  record->unset_parts = 0;
  rereadCounters(record);
}

/* A failure inside the Jacobian ends the setup without a call of SUNLinSolSetup. */
static Word endSetupOnFailure(Record* record, Word result) {
  if ((int)result != 0) endInferredSetup(record);
  return result;
}

/* KINSOL forms one more product J*v after a linear solve, by no public function. */
static int isForProduct(Record* record, Call* call) {
  if (!record->function_result) record->function_result = pointerAt(call, 1);
  return pointerAt(call, 1) != record->function_result && showsGenericCalls(record);
}

static Word timeProduct(Record* record, Call* call) {
  sunTimerOpen(&record->suntimer, TIMER(ATIMES));
  const Word result = timeCall(call, TIMER(FEVAL_LS_SOLVE));
  sunTimerClose(&record->suntimer, TIMER(ATIMES));
  return result;
}

/* A call from the solver itself, or from its nonlinear solver. */
static Word timeOwnFunction(Record* record, Call* call) {
  const Word result = timeCall(call, TIMER(FEVAL));
  record->progress.callback_failed = (int)result != 0;
  if ((int)result == 0) watchCall(record, call);
  return result;
}

static Word timeFunctionOrSensitivity(Record* record, Call* call) {
  if (!watchesParameters(record) || !isPerturbed(&record->sensitivities))
    return timeOwnFunction(record, call);
  const Word result = timeCall(call, TIMER(FEVAL_SENSITIVITY));
  record->progress.callback_failed = (int)result != 0;
  return result;
}

/* The right-hand side, residual or system function gets its timer by who calls it. */
static Word callFunction(Call* call) {
  Record* record = timedSolver();
  if (!record) return forward(call);
  int timer = TIMER(FEVAL_JACOBIAN_GENERATION);
  switch (position.phase) {
  case PHASE_ENTRY:
    if (record->may_zero_counters) noteStarted(record);
    if (record->progress.polls) stepsPoll(record);
    if (record->interface->kind == KIND_KINSOL && isForProduct(record, call))
      return timeProduct(record, call);
    return timeFunctionOrSensitivity(record, call);
  case TIMER(LS_SETUP):
    if (!(record->parts & PART_DIAGONAL)) beginDifferenceJacobian(record);
    break;
  case TIMER(JACOBIAN_GENERATION): break;
  case TIMER(PRE_SETUP): timer = TIMER(FEVAL_PRE_SETUP); break;
  case TIMER(ATIMES):
  case TIMER(DOMINANT_EIGENVALUE): timer = TIMER(FEVAL_LS_SOLVE); break;
  default: return timeFunctionOrSensitivity(record, call);
  }
  const Word result = timeCall(call, timer);
  return record->in_difference_jacobian ? endSetupOnFailure(record, result) : result;
}

static SUNTIMER_HOT Word callFunctionShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  Record* record = position.record;
  if (!record) return forward(&call);
  if (SUNTIMER_LIKELY(position.phase == TIMER(NONLINEAR_SOLVE) &&
                      !(record->parts & PART_SENSITIVITIES) && !wantsCall(record) &&
                      sunTimerOpenInline(&record->suntimer, TIMER(FEVAL)))) {
    const Word result = passOnAndClose(record, forward, &call, TIMER(FEVAL));
    record->progress.callback_failed = (int)result != 0;
    return result;
  }
  if (position.phase == TIMER(ATIMES) && !record->in_difference_jacobian &&
      sunTimerOpenInline(&record->suntimer, TIMER(FEVAL_LS_SOLVE)))
    return passOnAndClose(record, forward, &call, TIMER(FEVAL_LS_SOLVE));
  return preloadDispatch(ARGUMENTS);
}

static Word callJacobian(Call* call) {
  Record* record = timedSolver();
  if (!record) return forwardMany(call);
  beginInferredSetup(record);
  return endSetupOnFailure(record, timeCallBy(forwardMany, call, TIMER(JACOBIAN_GENERATION)));
}

static Word callRoots(Call* call) {
  Record* record = timedSolver();
  if (!record) return forwardMany(call);
  record->root_calls++;
  return timeCall(call, TIMER(ROOT_FUNCTION));
}

/* One whose failure rejects the attempt. */
static Word callRightHandSide(Call* call) {
  Record* record = timedSolver();
  if (!record) return forwardMany(call);
  const Word result = timeCallBy(forwardMany, call, call->binding->timer);
  record->progress.callback_failed = (int)result != 0;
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
  if (!*word || bindingOf((Function)*word)) return;
  const Function thunk = bindCallback((Function)*word, timer, handle, enter);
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
