#include "steps.h"

#include "evidence.h"
#include "gaps.h"
#include "rejections.h"
#include "sundials/call/layouts.h"
#include "timing.h"

typedef int (*GetCount)(void* mem, long* value);

static long readCount(const TimedSolver* timed, GetCount get) {
  long value = 0;
  get(timed->solver.mem, &value);
  return value;
}

/* The counter that moves between the calls of one attempt and those of the next. */
static GetCount polledCounter(const sunTimerFunctions* functions) {
  return functions->GetNumStepAttempts ? functions->GetNumStepAttempts : functions->GetNumSteps;
}

static inline void clearAttempt(Progress* progress) {
  progress->is_open = 1;
  progress->solve_failed = 0;
  progress->callback_failed = 0;
  progress->has_correction = 0;
}

static void openAttempt(TimedSolver* timed) {
  Progress* progress = &timed->progress;
  clearAttempt(progress);
  if (timed->solver.functions->GetCurrentStep)
    timed->solver.functions->GetCurrentStep(timed->solver.mem, &progress->attempted_step);
  SUNTIMER_ATTEMPT(timed);
}

void stepsBegin(TimedSolver* timed, void* state) {
  const sunTimerFunctions* functions = timed->solver.functions;
  Progress* progress = &timed->progress;
  progress->takes_steps = SUNTIMER_RECORDING(timed) && functions->GetNumSteps &&
                          functions->GetCurrentTime && functions->GetLastStep;
  if (!progress->takes_steps) return;
  progress->steps = readCount(timed, functions->GetNumSteps);
  readRejections(timed, &progress->rejections);
  progress->order = -1;
  progress->state = state;
  progress->nonlinear_solver = NULL;
  progress->correction_vector = NULL;
  progress->is_open = 0;
  functions->GetCurrentTime(timed->solver.mem, &progress->t);
  progress->polls = isArkode(timed) || !timed->solver.library->shows_generic_calls;
  if (!progress->polls) return;
  progress->polled = readCount(timed, polledCounter(functions));
  if (!functions->GetNumStepAttempts) openAttempt(timed);
}

static int orderOfStep(TimedSolver* timed) {
  Progress* progress = &timed->progress;
  if (SUNTIMER_LIKELY(timed->solver.functions->GetLastOrder)) {
    timed->solver.functions->GetLastOrder(timed->solver.mem, &progress->order);
  } else if (progress->order < 0) {
    progress->order = sunTimerMethodOrder(timed->solver.functions, timed->solver.mem);
    if (!progress->order) noteGaps(GAP_ORDER);
  }
  return progress->order;
}

/* There is more than one only if a step made no call that we see. */
static inline void passOnSteps(TimedSolver* timed, long steps) {
  Progress* progress = &timed->progress;
  double h = 0;
  timed->solver.functions->GetLastStep(timed->solver.mem, &h);
  const int order = orderOfStep(timed);
  if (progress->polls) {
    progress->attempted_step = h;
    watchAttempt(timed, 1, NULL, NULL);
  }
  for (; progress->steps < steps; progress->steps++) {
    if (!SUNTIMER_LIKELY(progress->is_open)) SUNTIMER_ATTEMPT(timed);
    progress->t += h;
    SUNTIMER_STEP(timed, progress->t, h, order);
    progress->is_open = 0;
  }
}

static SUNTIMER_HOT SUNTIMER_NOINLINE void closeAttempt(TimedSolver* timed) {
  const long steps = readCount(timed, timed->solver.functions->GetNumSteps);
  if (SUNTIMER_LIKELY(steps > timed->progress.steps)) {
    passOnSteps(timed, steps);
  } else if (timed->progress.is_open && !(timed->gaps & GAP_REJECTIONS)) {
    passOnRejection(timed);
  }
  timed->progress.is_open = 0;
}

void stepsEnd(TimedSolver* timed) {
  if (timed->progress.takes_steps) closeAttempt(timed);
  timed->progress.takes_steps = 0;
  timed->progress.correction_vector = NULL;
  timed->progress.polls = 0;
}

void stepsPoll(TimedSolver* timed) {
  const long polled = readCount(timed, polledCounter(timed->solver.functions));
  if (polled == timed->progress.polled) return;
  timed->progress.polled = polled;
  closeAttempt(timed);
  openAttempt(timed);
}

static void giveUpCorrection(Progress* progress) {
  progress->length = 0;
  progress->known_vector = NULL;
  progress->has_correction = 0;
  noteGaps(GAP_LIMITING_COMPONENTS);
}

/* A projection changes the error after the solve. */
static SUNTIMER_NOINLINE void findVectors(TimedSolver* timed, const void* correction,
                                          const void* weights) {
  Progress* progress = &timed->progress;
  size_t length = 0;
  progress->correction_vector = correction;
  if (progress->known_vector == correction) return;
  progress->known_vector = correction;
  progress->correction = sunTimerVectorData(timed->solver.functions, correction, &progress->length);
  progress->weights = sunTimerVectorData(timed->solver.functions, weights, &length);
  const int lacks_mask =
      timed->solver.skips_algebraic && timed->solver.differential_length != length;
  if (progress->correction && progress->weights && length == progress->length && !lacks_mask &&
      !(timed->solver.parts & PART_PROJECTION)) {
    return;
  }
  giveUpCorrection(progress);
}

/* CVODE and IDA zero the correction just before a nonlinear solve. The last attempt is judged
 * first, since its limiting component can be found only until then. */
static inline int endsAttempt(const TimedSolver* timed, Call* call) {
  return timed && pointerAt(call, 0) == timed->progress.correction_vector &&
         timed->progress.is_open && position.phase == PHASE_ENTRY;
}

static SUNTIMER_HOT SUNTIMER_NOINLINE Word closeAndFill(double value, Word vector,
                                                        const Binding* binding) {
  closeAttempt(currentSolver());
  return ((Word(*)(double, Word))binding->target)(value, vector);
}

SUNTIMER_HOT Word stepsFillVector(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  return endsAttempt(currentSolver(), &call) ? closeAndFill(r0, w0, call.binding) : forward(&call);
}

/* The call of N_VConst was not seen, as where a program has its own copy of that function. */
static SUNTIMER_NOINLINE void closeAttemptLate(TimedSolver* timed) {
  giveUpCorrection(&timed->progress);
  closeAttempt(timed);
}

SUNTIMER_ALWAYS_INLINE Word solveForState(TimedSolver* timed, Call* call) {
  Progress* progress = &timed->progress;
  if (SUNTIMER_UNLIKELY(progress->is_open)) closeAttemptLate(timed);
  clearAttempt(progress);
  sunTimerAttemptAndOpen(&timed->suntimer, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  const Word result = passOnAndClose(timed, forward, call, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  progress->solve_failed = (int)result != 0;
  progress->has_correction = !progress->solve_failed && progress->length;
  watchAttempt(timed, !progress->solve_failed, pointerAt(call, 2), pointerAt(call, 3));
  return result;
}

/* For a stage of ARKODE, or for sensitivities after the state has passed its test. */
static SUNTIMER_NOINLINE Word solveWithinAttempt(TimedSolver* timed, Call* call) {
  Progress* progress = &timed->progress;
  if (progress->polls) stepsPoll(timed);
  const Word result = timeCall(call, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  progress->solve_failed = (int)result != 0;
  progress->has_correction = 0;
  if (progress->polls && progress->solve_failed)
    watchAttempt(timed, 0, pointerAt(call, 2), pointerAt(call, 3));
  return result;
}

Word stepsSolve(TimedSolver* timed, Call* call) {
  Progress* progress = &timed->progress;
  if (!progress->nonlinear_solver && !progress->polls) {
    progress->nonlinear_solver = pointerAt(call, 0);
    findVectors(timed, pointerAt(call, 2), pointerAt(call, 3));
  }
  return pointerAt(call, 0) == progress->nonlinear_solver ? solveForState(timed, call)
                                                          : solveWithinAttempt(timed, call);
}

SUNTIMER_HOT Word stepsSolveShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  TimedSolver* timed = timedSolver();
  const int is_usual = timed && position.phase == PHASE_ENTRY && timed->progress.takes_steps &&
                       pointerAt(&call, 0) == timed->progress.nonlinear_solver &&
                       pointerAt(&call, 5) == timed->solver.mem &&
                       !(timed->solver.parts & PART_SENSITIVITIES);
  return SUNTIMER_LIKELY(is_usual) ? solveForState(timed, &call) : preloadDispatch(ARGUMENTS);
}
