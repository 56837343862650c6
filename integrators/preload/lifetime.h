/* Handlers for the calls that create, set up and free a solver. Each acts on its row of the table
 * of wrappers: it keeps the record, and tells the probes and the hooks. It passes a call on
 * untouched if it does not know the solver. */
#ifndef SUNTIMER_PRELOAD_LIFETIME_H
#define SUNTIMER_PRELOAD_LIFETIME_H

#include "loader/thunks.h"

Word createSolver(Call* call);
Word createBackwardSolver(Call* call);
Word createCompositeSolver(Call* call);
Word setUpSolver(Call* call);
Word dropParts(Call* call);
Word freeCheckpoints(Call* call);
Word freeSolver(Call* call);

#endif
