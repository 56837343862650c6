/* Callbacks of ours that know their solver, whatever else runs on the thread. */
#ifndef SUNTIMER_PRELOAD_BOUND_H
#define SUNTIMER_PRELOAD_BOUND_H

#include "preload/loader/thunks.h"
#include "solver.h"

/* What to give SUNDIALS in place of `function`. It lasts as long as the solver, and the same
 * arguments give the same result. NULL if thousands of other solvers have taken all thunks. */
sunTimerCallback bindToSolver(Solver* solver, sunTimerCallback function);

/* Such a function must ask this before it calls any code of the program. */
static inline Solver* boundSolver(void) { return thunkOwner(); }

#endif
