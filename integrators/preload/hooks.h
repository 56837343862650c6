/* Runs the hooks that are active in this process. */
#ifndef SUNTIMER_PRELOAD_HOOKS_H
#define SUNTIMER_PRELOAD_HOOKS_H

#include "solver.h"

/* Whether any is. The others may be called only if so. */
int hooksAreActive(void);

void hooksAfterStart(Solver* solver, double t0, const void* y0);
void hooksBeforeEntry(Solver* solver, const EntryCall* call);
void hooksAfterEntry(Solver* solver, const EntryCall* call);
void hooksAfterFree(void* const data[MAX_HOOKS]);

#endif
