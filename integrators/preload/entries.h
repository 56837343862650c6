/* The wrappers of entry points. */
#ifndef SUNTIMER_PRELOAD_ENTRIES_H
#define SUNTIMER_PRELOAD_ENTRIES_H

#include "interface.h"
#include "thunks.h"

Word enterSolver(Call* call);

/* Makes the call as one of the solver's entry points. It takes at most six words. */
Word timeEntry(Record* record, Site site, Call* call);

#endif
