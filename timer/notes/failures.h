/* The calls of entry points that failed, counted by entry point, configuration and flag. */
#ifndef SUNTIMER_RECORD_FAILURES_H
#define SUNTIMER_RECORD_FAILURES_H

#include "log.h"
#include "notebook.h"

/* These two take the state lock. The first returns where the call is counted, which lasts for good;
 * or NULL after a warning. The second takes a solver's call out of there again. */
sunTimerFailureCount* sunTimerFailureAdd(const sunTimerFailedCall* call);
void sunTimerFailureCancel(sunTimerFailureCount* count, const void* solver);

/* The caller of these holds the state lock. */
void sunTimerFailuresForget(void);
void sunTimerFailuresCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile);

#endif
