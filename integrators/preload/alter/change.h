/* Gives an unchanged program the set-up that SUNTIMER_SOLVER names. interface.txt says what becomes
 * of each of SUNDIALS' functions under it. */
#ifndef SUNTIMER_PRELOAD_CHANGE_H
#define SUNTIMER_PRELOAD_CHANGE_H

#include "hook.h"
#include "preload/loader/thunks.h"

extern const Hooks changeHooks;

/* Sets the run's label "choices" from a solver that is set up. */
void changeListChoices(const Solver* solver);

/* Whether a call of the program's with one of these LinearSettings is only to be noted, since it
 * does not fit what the integrator has now. */
int changeHolds(Solver* solver, unsigned settings);

/* A solver of a release that is newer than our tables is refused any name but a plain `own`. */
void changeCheckRelease(Solver* solver);

/* Stands in for ARKodeInit, after which it would be too late for a change. */
Word initializeArkode(Call* call);

/* For a call that makes the solver MRIStep's inner integrator. */
void afterInnerStepper(Solver* solver, Call* call);

#endif
