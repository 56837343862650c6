/* Ends a process where `tune --first` has said, so that all trials do the same part of a run. Both
 * functions are for an entry point outside any other, and come after its hooks. */
#ifndef SUNTIMER_PRELOAD_PART_H
#define SUNTIMER_PRELOAD_PART_H

#include "preload/alter/hook.h"

/* Returns the time that the solver is to make for, unless the part is over. */
double partBeforeEntry(const Solver* solver, const EntryCall* call);

void partAfterEntry(const Solver* solver, const EntryCall* call);

#endif
