#include "steps.h"

#include <errno.h>
#include <math.h>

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

static void openAttempt(Record* record) {
  Progress* progress = &record->progress;
  progress->is_open = 1;
  progress->solve_failed = 0;
  progress->callback_failed = 0;
  progress->worst_component = -1;
  if (progress->polls && record->interface->next_step)
    record->interface->next_step(record->solver.mem, &progress->attempted_step);
  SUNTIMER_ATTEMPT(record);
}

void stepsBegin(Record* record, void* state) {
  const Interface* interface = record->interface;
  Progress* progress = &record->progress;
  *progress = (Progress){.takes_steps = SUNTIMER_RECORDING(record) && interface->steps &&
                                        interface->time && interface->last_step,
                         .steps = record->counted_steps,
                         .order = -1,
                         .state = state,
                         .rejections = record->counted_rejections};
  if (!progress->takes_steps) return;
  interface->time(record->solver.mem, &progress->t);
  progress->polls = isArkode(record) || !interface->library->shows_generic_calls;
  if (!progress->polls) return;
  progress->polled = readCount(record, polledCounter(interface));
  if (!interface->attempts) openAttempt(record);
}

static int orderOfStep(Record* record) {
  Progress* progress = &record->progress;
  if (record->interface->last_order) {
    record->interface->last_order(record->solver.mem, &progress->order);
  } else if (progress->order < 0) {
    progress->order = methodOrder(record);
    if (!progress->order) noteGaps(GAP_ORDER);
  }
  return progress->order;
}

/* There is more than one only if a step made no call that we see. */
static void passOnSteps(Record* record, long steps) {
  Progress* progress = &record->progress;
  double h = 0;
  record->interface->last_step(record->solver.mem, &h);
  const int order = orderOfStep(record);
  if (progress->polls) {
    progress->attempted_step = h;
    watchAttempt(record, 1, NULL, NULL);
  }
  for (; progress->steps < steps; progress->steps++) {
    if (!progress->is_open) SUNTIMER_ATTEMPT(record);
    progress->t += h;
    SUNTIMER_STEP(record, progress->t, h, order);
    progress->is_open = 0;
  }
}

/* The cause for which the open attempt was rejected, or -1 if it was not. */
static int findCause(Record* record) {
  Progress* progress = &record->progress;
  long values[SUNTIMER_MAX_COUNTERS];
  int rose[SUNTIMER_CAUSE_COUNT];
  countersRead(record, values);
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++)
    rose[i] = record->counted_rejections.by_cause[i] > progress->rejections.by_cause[i];
  progress->rejections = record->counted_rejections;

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
    const double size = fabs(error[i] * weights[i]);
    if (isgreater(size, largest) && (!tested || isgreater(tested[i], 0.0))) {
      largest = size;
      worst = (long long)i;
    }
  }
  return worst;
}

/* ARKODE's estimate of a rejected attempt's error lasts into the next attempt, unless a mass matrix
 * or another stepper needs its vector. Its getters copy, so they need vectors of ours. */
static void examineArkodeError(Record* record) {
  typedef int (*GetVector)(void* mem, void* vector);
  const Interface* interface = record->interface;
  Solver* solver = &record->solver;
  WorkVector error = {.vector = NULL}, weights = {.vector = NULL};
  size_t length = 0;
  const int saved = errno;
  if (interface->local_errors && interface->error_weights && !solver->has_mass_matrix &&
      preloadVectorData(solver, record->progress.state, &length) &&
      makeWorkVector(solver, record->progress.state, &error) == 0 &&
      makeWorkVector(solver, record->progress.state, &weights) == 0) {
    ((GetVector)interface->local_errors)(solver->mem, error.vector);
    ((GetVector)interface->error_weights)(solver->mem, weights.vector);
    record->progress.worst_component = worstComponent(record, error.data, weights.data, length);
    watchAttempt(record, 1, error.vector, weights.vector);
  } else {
    noteGaps(GAP_LIMITING_COMPONENTS);
    watchAttempt(record, 1, NULL, NULL);
  }
  freeWorkVector(&error);
  freeWorkVector(&weights);
  errno = saved;
}

static void passOnRejection(Record* record) {
  const Progress* progress = &record->progress;
  const int cause = findCause(record);
  if (cause < 0) return;
  if (cause == SUNTIMER_CAUSE_ERROR_TEST && isArkode(record)) examineArkodeError(record);
  SUNTIMER_REJECT(record, (sunTimerCause)cause);
  if (cause == SUNTIMER_CAUSE_ERROR_TEST && progress->worst_component >= 0)
    SUNTIMER_BLAME(record, progress->worst_component);
}

static void closeAttempt(Record* record) {
  const long steps = readCount(record, record->interface->steps);
  if (steps > record->progress.steps) {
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

static void findVectors(Record* record, const void* correction, const void* weights) {
  Progress* progress = &record->progress;
  size_t length = 0;
  progress->correction = preloadVectorData(&record->solver, correction, &progress->length);
  progress->weights = preloadVectorData(&record->solver, weights, &length);
  const int lacks_mask = record->skips_algebraic && record->differential_length != length;
  if (progress->correction && progress->weights && length == progress->length && !lacks_mask)
    return;
  progress->length = 0;
  noteGaps(GAP_LIMITING_COMPONENTS);
}

void stepsBeforeSolve(Record* record, const void* nonlinear_solver, const void* correction,
                      const void* weights) {
  Progress* progress = &record->progress;
  if (progress->polls) {
    stepsPoll(record);
    return;
  }
  if (!progress->nonlinear_solver) {
    progress->nonlinear_solver = nonlinear_solver;
    findVectors(record, correction, weights);
  }
  if (nonlinear_solver != progress->nonlinear_solver) return;
  if (progress->is_open) closeAttempt(record);
  openAttempt(record);
}

void stepsAfterSolve(Record* record, const void* nonlinear_solver, const void* correction,
                     const void* weights, int flag) {
  Progress* progress = &record->progress;
  progress->solve_failed = flag != 0;
  /* The error test follows, and the correction is gone before its result can be seen. A further
   * solve is for sensitivities, after the state has passed. */
  const int of_state = nonlinear_solver == progress->nonlinear_solver;
  progress->worst_component =
      of_state && flag == 0
          ? worstComponent(record, progress->correction, progress->weights, progress->length)
          : -1;
  if (of_state || (progress->polls && flag != 0))
    watchAttempt(record, flag == 0, correction, weights);
}
