#include "rejections.h"

#include <errno.h>

#include "evidence.h"
#include "gaps.h"
#include "notes/evidence/values.h"

/* The cause for which the open attempt was rejected, or -1 if it was not. */
static int findCause(const TimedSolver* timed, const sunTimerRejections* now) {
  const Progress* progress = &timed->progress;
  int rose[REJECTED_COUNT];
  for (int i = 0; i < REJECTED_COUNT; i++)
    rose[i] = now->by_cause[i] > progress->rejections.by_cause[i];

  if (rose[REJECTED_BY_ERROR_TEST]) return SUNTIMER_CAUSE_ERROR_TEST;
  if (rose[REJECTED_BY_OTHER]) return SUNTIMER_CAUSE_OTHER;
  if (rose[REJECTED_BY_CONSTRAINTS]) return SUNTIMER_CAUSE_CONSTRAINTS;
  /* CVODES and IDAS have no getter for some failures of quadratures and sensitivities. */
  if (isArkode(timed) && !rose[REJECTED_BY_CONVERGENCE]) return -1;
  if (progress->callback_failed) return SUNTIMER_CAUSE_CALLBACK;
  if (progress->solve_failed || isArkode(timed)) return SUNTIMER_CAUSE_CONVERGENCE;
  /* Before release 7.6, broken constraints count as a failed solve. */
  return rose[REJECTED_BY_CONVERGENCE] && timed->solver.parts & PART_CONSTRAINTS
             ? SUNTIMER_CAUSE_CONSTRAINTS
             : -1;
}

static long long worstComponent(const TimedSolver* timed, const double* error,
                                const double* weights, size_t length) {
  const sunTimerAttemptView attempt = {
      .correction = valuesAt(error, length),
      .weights = valuesAt(weights, length),
      .differential = valuesAt(timed->solver.differential, timed->solver.differential_length),
      .algebraic_untested = timed->solver.skips_algebraic};
  return sunTimerWorstComponent(&attempt);
}

/* ARKODE's estimate of a rejected attempt's error lasts into the next attempt. */
static long long examineArkodeError(TimedSolver* timed) {
  ErrorEstimate estimate;
  long long worst = -1;
  const int saved = errno;
  if (copyErrorEstimate(timed, &estimate) == 0) {
    worst =
        worstComponent(timed, estimate.error.data, estimate.weights.data, estimate.error.length);
  } else {
    noteGaps(GAP_LIMITING_COMPONENTS);
  }
  watchAttempt(timed, 1, estimate.error.vector, estimate.weights.vector);
  freeErrorEstimate(&estimate);
  errno = saved;
  return worst;
}

static long long findCulprit(TimedSolver* timed) {
  const Progress* progress = &timed->progress;
  if (isArkode(timed)) return examineArkodeError(timed);
  if (!progress->has_correction) return -1;
  return worstComponent(timed, progress->correction, progress->weights, progress->length);
}

SUNTIMER_HOT void passOnRejection(TimedSolver* timed) {
  Progress* progress = &timed->progress;
  sunTimerRejections now;
  readRejections(timed, &now);
  const int cause = findCause(timed, &now);
  const int by_state = now.by_state_error > progress->rejections.by_state_error;
  progress->rejections = now;
  if (cause < 0) return;
  const long long culprit = by_state ? findCulprit(timed) : -1;
  SUNTIMER_REJECT(timed, (sunTimerCause)cause);
  if (culprit >= 0) SUNTIMER_BLAME(timed, culprit);
}
