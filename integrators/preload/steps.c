#include "steps.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "callbacks.h"
#include "evidence.h"
#include "gaps.h"
#include "interface.h"
#include "work_vector.h"

static int isArkode(const Record* record) {
  return record->solver.package->family == FAMILY_ARKODE;
}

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

/* The cause for which the open attempt was rejected, or -1 if it was not. */
static int findCause(const Record* record, const Rejections* now) {
  const Progress* progress = &record->progress;
  int rose[SUNTIMER_CAUSE_COUNT];
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++)
    rose[i] = now->by_cause[i] > progress->rejections.by_cause[i];

  if (rose[SUNTIMER_CAUSE_ERROR_TEST]) return SUNTIMER_CAUSE_ERROR_TEST;
  if (rose[SUNTIMER_CAUSE_OTHER]) return SUNTIMER_CAUSE_OTHER;
  if (rose[SUNTIMER_CAUSE_CONSTRAINTS]) return SUNTIMER_CAUSE_CONSTRAINTS;
  /* CVODES and IDAS have no getter for some failures of quadratures and sensitivities. */
  if (isArkode(record) && !rose[SUNTIMER_CAUSE_CONVERGENCE]) return -1;
  if (progress->callback_failed) return SUNTIMER_CAUSE_CALLBACK;
  if (progress->solve_failed || isArkode(record)) return SUNTIMER_CAUSE_CONVERGENCE;
  /* Before release 7.6, broken constraints count as a failed solve. */
  return rose[SUNTIMER_CAUSE_CONVERGENCE] && record->parts & PART_CONSTRAINTS
             ? SUNTIMER_CAUSE_CONSTRAINTS
             : -1;
}

/* The error test forms the same products, and the comparisons are quiet, so no new floating-point
 * flag is raised. */
static long long worstComponent(const Record* record, const double* error, const double* weights,
                                size_t length) {
  const double* tested = record->skips_algebraic ? record->differential : NULL;
  long long worst = -1;
  double largest = 0;
  for (size_t i = 0; i < length; i++) {
    /* In a loop of its own, no comparison has to wait for the one before it. */
    while (i < length && !isgreater(fabs(error[i] * weights[i]), largest)) i++;
    if (i < length && (!tested || isgreater(tested[i], 0.0))) {
      largest = fabs(error[i] * weights[i]);
      worst = (long long)i;
    }
  }
  return worst;
}

/* ARKODE's estimate of a rejected attempt's error lasts into the next attempt, unless a mass matrix
 * or another stepper needs its vector. Its getters copy, so they need vectors of ours. */
static long long examineArkodeError(Record* record) {
  typedef int (*GetVector)(void* mem, void* vector);
  const Interface* interface = record->interface;
  Solver* solver = &record->solver;
  WorkVector error = {.vector = NULL}, weights = {.vector = NULL};
  size_t length = 0;
  long long worst = -1;
  const int saved = errno;
  if (interface->local_errors && interface->error_weights && !solver->has_mass_matrix &&
      preloadVectorData(solver, record->progress.state, &length) &&
      makeWorkVector(solver, record->progress.state, &error) == 0 &&
      makeWorkVector(solver, record->progress.state, &weights) == 0) {
    ((GetVector)interface->local_errors)(solver->mem, error.vector);
    ((GetVector)interface->error_weights)(solver->mem, weights.vector);
    worst = worstComponent(record, error.data, weights.data, length);
    watchAttempt(record, 1, error.vector, weights.vector);
  } else {
    noteGaps(GAP_LIMITING_COMPONENTS);
    watchAttempt(record, 1, NULL, NULL);
  }
  freeWorkVector(&error);
  freeWorkVector(&weights);
  errno = saved;
  return worst;
}

static long long findCulprit(Record* record) {
  const Progress* progress = &record->progress;
  if (isArkode(record)) return examineArkodeError(record);
  if (!progress->has_correction) return -1;
  return worstComponent(record, record->last_correction, progress->weights, progress->length);
}

static __attribute__((noinline)) void passOnRejection(Record* record) {
  Progress* progress = &record->progress;
  const Rejections now = rejectionsRead(record);
  const int cause = findCause(record, &now);
  const int by_state = now.by_state_error > progress->rejections.by_state_error;
  progress->rejections = now;
  if (cause < 0) return;
  const long long culprit = by_state ? findCulprit(record) : -1;
  SUNTIMER_REJECT(record, (sunTimerCause)cause);
  if (culprit >= 0) SUNTIMER_BLAME(record, culprit);
}

static __attribute__((noinline)) void closeAttempt(Record* record) {
  const long steps = readCount(record, record->interface->steps);
  if (SUNTIMER_LIKELY(steps > record->progress.steps)) {
    passOnSteps(record, steps);
  } else if (record->progress.is_open && !(record->gaps & GAP_REJECTIONS)) {
    passOnRejection(record);
  }
}

void stepsEnd(Record* record) {
  if (record->progress.takes_steps) closeAttempt(record);
  record->progress.takes_steps = 0;
  record->progress.polls = 0;
}

void stepsPoll(Record* record) {
  const long polled = readCount(record, polledCounter(record->interface));
  if (polled == record->progress.polled) return;
  record->progress.polled = polled;
  closeAttempt(record);
  openAttempt(record);
}

static int makeRoom(Record* record, size_t length) {
  if (record->correction_room >= length) return 1;
  const int saved = errno;
  free(record->last_correction);
  record->last_correction = malloc(length * sizeof(double));
  record->correction_room = record->last_correction ? length : 0;
  errno = saved;
  return record->last_correction != NULL;
}

/* A projection changes the error after the solve. */
static __attribute__((noinline)) void findVectors(Record* record, const void* correction,
                                                  const void* weights) {
  Progress* progress = &record->progress;
  size_t length = 0;
  progress->correction = preloadVectorData(&record->solver, correction, &progress->length);
  progress->weights = preloadVectorData(&record->solver, weights, &length);
  const int lacks_mask = record->skips_algebraic && record->differential_length != length;
  if (progress->correction && progress->weights && length == progress->length && !lacks_mask &&
      !(record->parts & PART_PROJECTION) && makeRoom(record, length)) {
    return;
  }
  progress->length = 0;
  noteGaps(GAP_LIMITING_COMPONENTS);
}

SUNTIMER_ALWAYS_INLINE int onlyReadsCounter(const sunTimerHandle* handle) {
  return sunTimerIsInnermost(handle) &&
         SUNTIMER_LIKELY(handle->live->batch.task == SUNTIMER_ATTEMPT_READ_COUNTER);
}

/* An attempt begins with its nonlinear solve, so one reading of the clock serves both. */
SUNTIMER_ALWAYS_INLINE void openAttemptAndSolve(Record* record) {
  sunTimerHandle* handle = &record->suntimer;
  if (!onlyReadsCounter(handle) || !openQuickly(record, SUNTIMER_BUILTIN_NONLINEAR_SOLVE)) {
    if (!onlyReadsCounter(handle)) SUNTIMER_ATTEMPT(record);
    sunTimerOpen(handle, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
    if (!onlyReadsCounter(handle)) return;
  }
  const sunTimerLiveNode* solve = handle->live->top;
  handle->live->batch.attempt = SUNTIMER_LIKELY(solve->timed) ? solve->start : sunTimerCounter();
}

/* The error test follows, and the correction is gone before its result can be seen. */
SUNTIMER_ALWAYS_INLINE Word solveForState(Record* record, Call* call) {
  Progress* progress = &record->progress;
  if (SUNTIMER_LIKELY(progress->is_open)) closeAttempt(record);
  clearAttempt(progress);
  openAttemptAndSolve(record);
  const Word result = passOnAndClose(record, forward, call, SUNTIMER_BUILTIN_NONLINEAR_SOLVE);
  progress->solve_failed = (int)result != 0;
  progress->has_correction = !progress->solve_failed && progress->length;
  if (progress->has_correction)
    memcpy(record->last_correction, progress->correction, progress->length * sizeof(double));
  watchAttempt(record, !progress->solve_failed, pointerAt(call, 2), pointerAt(call, 3));
  return result;
}

/* For a stage of ARKODE, or for sensitivities after the state has passed its test. */
static __attribute__((noinline)) Word solveWithinAttempt(Record* record, Call* call) {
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

Word stepsSolveShortcut(PARAMETERS) {
  Call call = SHORTCUT_CALL;
  Record* record = timedSolver();
  const int is_usual = record && position.phase == PHASE_ENTRY && record->progress.takes_steps &&
                       pointerAt(&call, 0) == record->progress.nonlinear_solver &&
                       pointerAt(&call, 5) == record->solver.mem &&
                       !(record->parts & PART_SENSITIVITIES);
  return SUNTIMER_LIKELY(is_usual) ? solveForState(record, &call) : preloadDispatch(ARGUMENTS);
}
