/* SUNDIALS' own settings and the Butcher table, for each integrator that they apply to. */
#ifndef SUNTIMER_PRELOAD_STEPPING_SETTINGS_H
#define SUNTIMER_PRELOAD_STEPPING_SETTINGS_H

#include "named.h"
#include "preload/solver/wrapper.h"

/* Before each entry point, so that the name wins over what the program has set since the last.
 * Returns 0, or -1 with the cause of a refusal. */
int applySettings(Solver* solver, int has_restarted, char why[CHOICE_MESSAGE_SIZE]);

/* Leaves out a call that would undo what the name has set at a start. */
Adapter unlessNamed;

/* What a message calls an integrator that a part of a name is not made for. */
const char* kindOfSolver(const Solver* solver);

#endif
