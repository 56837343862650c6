/* Gives an integrator the linear solver that is named, for the program's present set-up. */
#ifndef SUNTIMER_PRELOAD_REPLACE_H
#define SUNTIMER_PRELOAD_REPLACE_H

#include "preload/alter/state.h"

enum { REPLACE_IMPOSSIBLE = 1 };

/* The change's basis is still that of the last plan. `y` is any state vector, or NULL in an entry
 * point that takes none. Returns 0; or, with the cause, REPLACE_IMPOSSIBLE if the name does not fit
 * the program and nothing was touched, and else -1. */
int replaceLinearSolver(Solver* solver, Change* change, void* y, char why[CHOICE_MESSAGE_SIZE]);

#endif
