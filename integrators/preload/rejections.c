#include "rejections.h"

#include <errno.h>

#include "counters.h"
#include "evidence.h"
#include "gaps.h"
#include "interface.h"
#include "watch/values.h"
#include "work_vector.h"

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

static long long worstComponent(const Record* record, const double* error, const double* weights,
                                size_t length) {
  const sunTimerAttemptView attempt = {
      .correction = valuesAt(error, length),
      .weights = valuesAt(weights, length),
      .differential = valuesAt(record->differential, record->differential_length),
      .algebraic_untested = record->skips_algebraic};
  return sunTimerWorstComponent(&attempt);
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
  return worstComponent(record, progress->correction, progress->weights, progress->length);
}

SUNTIMER_HOT void passOnRejection(Record* record) {
  Progress* progress = &record->progress;
  const Rejections now = rejectionsRead(record);
  const int cause = findCause(record, &now);
  const int by_state = now.by_state_error > progress->rejections.by_state_error;
  progress->rejections = now;
  if (cause < 0) return;
  const long long culprit = by_state ? findCulprit(record) : -1;
  SUNTIMER_REJECT(record, (sunTimerCause)cause);
  if (culprit >= 0) SUNTIMER_BLAME(record, culprit, 1);
}
