/* How a snapshot reads a solver's log while its thread may be writing it. */
#ifndef SUNTIMER_LOG_COPY_H
#define SUNTIMER_LOG_COPY_H

#include "../notes/log.h"
#include "../notes/notebook.h"

/* Adds the log to a profile and to one of its locations. A `stale` log, which predates a reset,
 * gives only its configuration. Returns the solver's index, or -1. The caller holds the state lock.
 */
int sunTimerLogCopy(const sunTimerLog* log, int stale, double rate,
                    const sunTimerNotebook* notebook, sunTimerProfile* profile,
                    sunTimerLocation* location);

#endif
