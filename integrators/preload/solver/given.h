/* Keeps a solver's `given` current: the linear solver as the program has set it up. */
#ifndef SUNTIMER_PRELOAD_GIVEN_H
#define SUNTIMER_PRELOAD_GIVEN_H

#include "settings.h"

/* Takes note of a call of the program's that has succeeded, or that a change has held back. */
void noteGiven(Solver* solver, Call* call, const GivenCallbacks* callbacks);

/* What the table of wrappers has it call. */
Setting givenLinearSolver, givenDiagonalSolver, givenPreconditioner;
Setting givenBandPreconditioner, givenBbdPreconditioner, givenBbdRestart;
Setting givenMassSolver, givenMassFunction, givenMassTimes, givenMassPreconditioner;
Setting givenJacobian, givenUnseen;

#endif
