/* Handlers for the calls that create, set up and free a solver. Each acts on its row of the table
 * of wrappers, and passes a call on untouched if it does not know the solver. */
#ifndef SUNTIMER_PRELOAD_LIFETIME_H
#define SUNTIMER_PRELOAD_LIFETIME_H

#include "record.h"
#include "thunks.h"

Word createSolver(Call* call);
Word createBackwardSolver(Call* call);
Word setUpSolver(Call* call);
Word dropParts(Call* call);
Word freeSolver(Call* call);

/* The solver goes on from this state. */
void noteStart(Record* record, double t0, const void* y0);

#endif
