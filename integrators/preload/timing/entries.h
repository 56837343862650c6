/* Times entry points. */
#ifndef SUNTIMER_PRELOAD_ENTRIES_H
#define SUNTIMER_PRELOAD_ENTRIES_H

#include "timed.h"

/* For a call of the program, or of SUNDIALS for a backward problem. */
Word timeSolverEntry(TimedSolver* timed, Site site, Call* call);

/* Makes the call as one of the solver's entry points. It takes at most six words. */
Word timeEntry(TimedSolver* timed, Site site, Call* call);

#endif
