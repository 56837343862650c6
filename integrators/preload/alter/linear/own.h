/* Holds a name against the set-up that the program has given its solver. */
#ifndef SUNTIMER_PRELOAD_OWN_H
#define SUNTIMER_PRELOAD_OWN_H

#include "choice/name/spec.h"
#include "preload/solver/solver.h"

/* Makes `spec` what a name means for this solver: `own` with options becomes the program's solver
 * by name, and what the name leaves open comes from the program. SUNDIALS' built-in preconditioners
 * count as +user. Returns 0, or -1 with the cause. */
int resolveName(const Solver* solver, const sunTimerSpec* asked, sunTimerSpec* spec,
                char why[CHOICE_MESSAGE_SIZE]);

/* Whether a resolved name is the program's own set-up, but perhaps for KLU's ordering. */
int namesOwnSetUp(const Solver* solver, const sunTimerSpec* spec);

#endif
