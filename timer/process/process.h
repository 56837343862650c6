/* The module's life in a process: its start, forks, and the ways in which a process ends. */
#ifndef SUNTIMER_PROCESS_PROCESS_H
#define SUNTIMER_PROCESS_PROCESS_H

#include "../system/atomic.h"
#include "copies.h"

extern int sunTimerHasStarted; /* shared */
void sunTimerBeginOnce(void);

/* Starts the module if it has not started. */
static inline void sunTimerBegin(void) {
  if (SUNTIMER_UNLIKELY(!SUNTIMER_LOAD(sunTimerHasStarted))) sunTimerBeginOnce();
}

/* For a library that is preloaded into every process, and sees how that ends. From now on this copy
 * writes no empty report, and leaves the exit to that library too. `at_first_visit` is called once
 * any copy has something to lose. */
void sunTimerProcessAdopt(void (*at_first_visit)(void));

/* That library says so when a process has loaded something that it will time. */
void sunTimerProcessIsTimed(void);

/* Has every copy in the process act on its fate. It is safe in a signal handler, and does nothing
 * in a child of vfork. */
void sunTimerProcessMeets(sunTimerFate fate);

#endif
