/* Runs the hooks that are active in this process. */
#ifndef SUNTIMER_PRELOAD_HOOKS_H
#define SUNTIMER_PRELOAD_HOOKS_H

#include "hook.h"

/* Whether any is. The others may be called only if so. */
int hooksAreActive(void);

/* Makes those active that follow a name, since the program now uses one. They do nothing for
 * solvers that have none. */
void hooksFollowNames(void);

void hooksBeforeStart(const Library* library, const char* used_name, void* state);
void hooksAfterStart(Solver* solver);
void hooksBeforeEntry(Solver* solver, const EntryCall* call);
void hooksAfterEntry(Solver* solver, const EntryCall* call);
void hooksAfterFree(void* const data[MAX_HOOKS]);

/* Withdraws all that is asked of the hooks unless it has reached every rank of the job. It comes
 * before any solver is made. */
void hooksRequireAllRanks(void);

#endif
