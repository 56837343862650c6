/* Hands the recorder's watch what it asks to see of attempts and function calls. */
#ifndef SUNTIMER_PRELOAD_EVIDENCE_H
#define SUNTIMER_PRELOAD_EVIDENCE_H

#include "library.h"
#include "record.h"
#include "thunks.h"
#include "watch/watch.h"

/* Which optional solvers the library's build has, as the watch's traits. */
unsigned findTraits(const Library* library);

/* `data` may be NULL. */
static inline sunTimerValues valuesAt(const double* data, size_t length) {
  if (!data) return (sunTimerValues){.data = NULL};
  return (sunTimerValues){.data = data, .length = (long long)length, .element_size = sizeof *data};
}

void showAttempt(Record* record, int converged, const void* correction, const void* weights);
void showCall(Record* record, Call* call);

/* Once for each attempt. The vectors are those of its nonlinear solve, or NULL. */
static inline void watchAttempt(Record* record, int converged, const void* correction,
                                const void* weights) {
  sunTimerWatch* watch = SUNTIMER_WATCH(record);
  if (watch && sunTimerWatchWantsAttempt(watch, converged))
    showAttempt(record, converged, correction, weights);
}

static inline int wantsCall(const Record* record) {
  const sunTimerWatch* watch = SUNTIMER_WATCH(record);
  return watch && sunTimerWatchWantsCall(watch);
}

/* After a call of the function, by the solver itself, that has succeeded. */
static inline void watchCall(Record* record, Call* call) {
  if (wantsCall(record)) showCall(record, call);
}

#endif
