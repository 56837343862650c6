/* What is special about a backward problem under a change of solver. SUNDIALS sets one up through
 * the functions of a forward problem, with callbacks of its own that add the forward state. */
#ifndef SUNTIMER_PRELOAD_BACKWARD_H
#define SUNTIMER_PRELOAD_BACKWARD_H

#include "preload/solver/solver.h"

/* Says so if the new backward problem of this solver, which may be NULL, is out of reach. */
void backwardAfterCreate(const Solver* forward);

/* Whether this is a backward problem whose forward one says which choices are possible. */
int backwardFollowsForward(const Solver* solver);

#endif
