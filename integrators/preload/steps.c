#include "steps.h"

#include "counters.h"
#include "evidence.h"
#include "gaps.h"
#include "interface.h"
#include "rejections.h"
#include "timing.h"

static long readCount(const Record* record, GetCount get) {
  long value = 0;
  get(record->solver.mem, &value);
  return value;
}

/* The counter that moves between the calls of one attempt and those of the next. */
static GetCount polledCounter(const Interface* interface) {
  return interface->attempts ? interface->attempts : interface->steps;
}

static inline void clearAttempt(Progress* progress) {
  progress->is_open = 1;
  progress->solve_failed = 0;
  progress->callback_failed = 0;
  progress->has_correction = 0;
}

static void openAttempt(Record* record) {
  Progress* progress = &record->progress;
  clearAttempt(progress);
  if (record->interface->next_step)
    record->interface->next_step(record->solver.mem, &progress->attempted_step);
  SUNTIMER_ATTEMPT(record);
}

void stepsBegin(Record* record, void* state) {
  const Interface* interface = record->interface;
  Progress* progress = &record->progress;
  progress->takes_steps =
      SUNTIMER_RECORDING(record) && interface->steps && interface->time && interface->last_step;
  if (!progress->takes_steps) return;
  progress->steps = readCount(record, interface->steps);
  progress->rejections = rejectionsRead(record);
  progress->order = -1;
  progress->state = state;
  progress->nonlinear_solver = NULL;
  progress->correction_vector = NULL;
  progress->is_open = 0;
  interface->time(record->solver.mem, &progress->t);
  progress->polls = isArkode(record) || !interface->library->shows_generic_calls;
  if (!progress->polls) return;
  progress->polled = readCount(record, polledCounter(interface));
  if (!interface->attempts) openAttempt(record);
}

static int orderOfStep(Record* record) {
  Progress* progress = &record->progress;
  if (SUNTIMER_LIKELY(record->interface->last_order)) {
    record->interface->last_order(record->solver.mem, &progress->order);
  } else if (progress->order < 0) {
    progress->order = methodOrder(record);
    if (!progress->order) noteGaps(GAP_ORDER);
  }
  return progress->order;
}

/* There is more than one only if a step made no call that we see. */
static inline void passOnSteps(Record* record, long steps) {
  Progress* progress = &record->progress;
  double h = 0;
  record->interface->last_step(record->solver.mem, &h);
  const int order = orderOfStep(record);
  if (progress->polls) {
    progress->attempted_step = h;
    watchAttempt(record, 1, NULL, NULL);
  }
  for (; progress->steps < steps; progress->steps++) {
    if (!SUNTIMER_LIKELY(progress->is_open)) SUNTIMER_ATTEMPT(record);
    progress->t += h;
    SUNTIMER_STEP(record, progress->t, h, order);
    progress->is_open = 0;
  }
}

static SUNTIMER_HOT SUNTIMER_NOINLINE void closeAttempt(Record* record) {
  const long steps = readCount(record, record->interface->steps);
  if (SUNTIMER_LIKELY(steps > record->progress.steps)) {
    passOnSteps(record, steps);
  } else if (record->progress.is_open && !(record->gaps & GAP_REJECTIONS)) {
    passOnRejection(record);
  }
  record->progress.is_open = 0;
}

void stepsEnd(Record* record) {
  if (record->progress.takes_steps) closeAttempt(record);
  record->progress.takes_steps = 0;
  record->progress.correction_vector = NULL;
  record->progress.polls = 0;
}

void stepsPoll(Record* record) {
  const long polled = readCount(record, polledCounter(record->interface));
  if (polled == record->progress.polled) return;
  record->progress.polled = polled;
  closeAttempt(record);
  openAttempt(record);
}

static void giveUpCorrection(Progress* progress) {
  progress->length = 0;
  progress->has_correction = 0;
  noteGaps(GAP_LIMITING_COMPONENTS);
}

/* A projection changes the error after the solve. */
static SUNTIMER_NOINLINE void findVectors(Record* record, const void* correction,
                                          const void* weights) {
  Progress* progress = &record->progress;
  size_t length = 0;
  progress->correction_vector = correction;
  progress->correction = preloadVectorData(&record->solver, correction, &progress->length);
  progress->weights = preloadVectorData(&record->solver, weights, &length);
  const int lacks_mask = record->skips_algebraic && record->differential_length != length;
  if (progress->correction && progress->weights && length == progress->length && !lacks_mask &&
      !(record->parts & PART_PROJECTION)) {
    return;
  }
  giveUpCorrection(progress);
}

/* CVODE and IDA zero the correction just before a nonlinear solve. The last attempt is judged
 * first, since its limiting component can be found only until then. */
static inline int endsAttempt(const Record* record, Call* call) {
  return record && pointerAt(call, 0) == record->progress.correction_vector &&
         record->progress.is_open && position.phase == PHASE_ENTRY;
}

static SUNTIMER_HOT SUNTIMER_NOINLINE Word closeAndFill(double value, Word vector,
                                                        const Binding* binding) {
  closeAttempt(position.record);
  return ((Word(*)(double, Word))binding->target)(value, vector);
}

SUNTIMER_HOT Word stepsFillVector(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  return endsAttempt(position.record, &call) ? closeAndFill(r0, w0, call.binding) : forward(&call);
}

/* The call of N_VConst was not seen, as where a program has its own copy of that function. */
static SUNTIMER_NOINLINE void closeAttemptLate(Record* record) {
  giveUpCorrection(&record->progress);
  closeAttempt(record);
}

SUNTIMER_ALWAYS_INLINE Word solveForState(Record* record, Call* call) {
  Progress* progress = &record->progress;
  if (SUNTIMER_UNLIKELY(progress->is_open)) closeAttemptLate(record);
  clearAttempt(progress);
  sunTimerAttemptAndOpen(&record->suntimer, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  const Word result = passOnAndClose(record, forward, call, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  progress->solve_failed = (int)result != 0;
  progress->has_correction = !progress->solve_failed && progress->length;
  watchAttempt(record, !progress->solve_failed, pointerAt(call, 2), pointerAt(call, 3));
  return result;
}

/* For a stage of ARKODE, or for sensitivities after the state has passed its test. */
static SUNTIMER_NOINLINE Word solveWithinAttempt(Record* record, Call* call) {
  Progress* progress = &record->progress;
  if (progress->polls) stepsPoll(record);
  const Word result = timeCall(call, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  progress->solve_failed = (int)result != 0;
  progress->has_correction = 0;
  if (progress->polls && progress->solve_failed)
    watchAttempt(record, 0, pointerAt(call, 2), pointerAt(call, 3));
  return result;
}

Word stepsSolve(Record* record, Call* call) {
  Progress* progress = &record->progress;
  if (!progress->nonlinear_solver && !progress->polls) {
    progress->nonlinear_solver = pointerAt(call, 0);
    findVectors(record, pointerAt(call, 2), pointerAt(call, 3));
  }
  return pointerAt(call, 0) == progress->nonlinear_solver ? solveForState(record, call)
                                                          : solveWithinAttempt(record, call);
}

SUNTIMER_HOT Word stepsSolveShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  Record* record = timedSolver();
  const int is_usual = record && position.phase == PHASE_ENTRY && record->progress.takes_steps &&
                       pointerAt(&call, 0) == record->progress.nonlinear_solver &&
                       pointerAt(&call, 5) == record->solver.mem &&
                       !(record->parts & PART_SENSITIVITIES);
  return SUNTIMER_LIKELY(is_usual) ? solveForState(record, &call) : preloadDispatch(ARGUMENTS);
}
