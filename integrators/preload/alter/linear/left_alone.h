/* The solvers that keep their own linear solver under a name, while others may get it. */
#ifndef SUNTIMER_PRELOAD_LEFT_ALONE_H
#define SUNTIMER_PRELOAD_LEFT_ALONE_H

#include "preload/solver/solver.h"

/* Whether a name that is impossible for this solver may be meant for another kind in the program.
 * If none takes it, the command refuses the run at its end. */
int mayBeLeftAlone(const Solver* solver);

#endif
