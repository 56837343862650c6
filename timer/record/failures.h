/* The calls of entry points that failed, counted by entry point, configuration and flag. */
#ifndef SUNTIMER_RECORD_FAILURES_H
#define SUNTIMER_RECORD_FAILURES_H

#include "log.h"

typedef struct {
  int entry;              /* its id */
  const sunTimerLog* log; /* NULL for one that only calls others */
  int flag;
  const sunTimerHandle* solver; /* only compared */
  double t, h;
} sunTimerFailedCall;

/* These two take the state lock. The first returns where the call is counted, which lasts for good;
 * or NULL after a warning. The second takes a solver's call out of its `failure` again. */
struct sunTimerFailureCount* sunTimerFailureAdd(const sunTimerFailedCall* call);
void sunTimerFailureCancel(const sunTimerHandle* solver);

/* The caller of these holds the state lock. */
void sunTimerFailuresForget(void);
void sunTimerFailuresCopy(sunTimerProfile* profile);

#endif
