/* Refuses to run a solver, since going on would time one set-up under the name of another. */
#ifndef SUNTIMER_PRELOAD_REFUSAL_H
#define SUNTIMER_PRELOAD_REFUSAL_H

#include "choice/name/spec.h"
#include "preload/solver/solver.h"

/* Each tells the command the cause, and makes the solver's entry points fail from now on. */
void refuse(Solver* solver, const char* cause);

/* Adds the choices that are possible. `asked` is NULL for a text that names none. `why` is
 * empty where another rank tells the cause. */
void refuseChoice(Solver* solver, const sunTimerSpec* asked, const char* why);

/* The flag that they then return: that for illegal input. */
int refusalFlag(const Solver* solver);

#endif
