/* Prints the run file's members about solvers. */
#ifndef SUNTIMER_JSON_SOLVER_H
#define SUNTIMER_JSON_SOLVER_H

#include <stdio.h>

#include "../profile/summary.h"

/* Prints "solvers", "failures", "jacobian_check" and "findings", each after a comma. Returns a
 * status. */
int sunTimerJsonSolvers(const sunTimerProfile* profile, const sunTimerSummary* summary,
                        FILE* stream);

#endif
