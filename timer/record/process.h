/* The module's life in a process: its start, forks, and the ways in which a process ends. */
#ifndef SUNTIMER_RECORD_PROCESS_H
#define SUNTIMER_RECORD_PROCESS_H

#include "copies.h"

/* Starts the module if it has not started. */
void sunTimerBegin(void);

/* For a library that is preloaded into every process, and sees how that ends. From now on this copy
 * writes no empty report, and leaves the exit to that library too. `at_first_visit` is called once
 * any copy has something to lose. */
void sunTimerProcessAdopt(void (*at_first_visit)(void));

/* Has every copy in the process act on its fate. It is safe in a signal handler, and does nothing
 * in a child of vfork. */
void sunTimerProcessMeets(sunTimerFate fate);

#endif
