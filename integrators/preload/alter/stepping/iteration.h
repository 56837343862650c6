/* The option `iteration`, and the nonlinear solver that a method or a linear solver brings. */
#ifndef SUNTIMER_PRELOAD_ITERATION_H
#define SUNTIMER_PRELOAD_ITERATION_H

#include "choice/offer.h"
#include "named.h"

/* Before an entry point; `y` is a state vector. Returns 0, or -1 with the cause of a refusal. */
int changeIteration(Solver* solver, void* y, int is_starting, char why[CHOICE_MESSAGE_SIZE]);

/* Whether the name gives the integrator another kind of nonlinear solver than the program has. */
int changesIteration(const Solver* solver);

/* Whether the integrator has got Newton's method, and no linear solver from the program. */
int lacksLinearSolver(const Solver* solver);

/* Whether what the program has set up cannot serve the method and iteration that it has got. */
int needsOtherLinearSolver(const Solver* solver);

/* Makes an offer and a name fit the method and the iteration that the integrator has got. Returns
 * 0, or -1 with the cause of a refusal. */
int fitLinearSolver(const Solver* solver, sunTimerOffer* offer, sunTimerSpec* spec,
                    char why[CHOICE_MESSAGE_SIZE]);

/* Lets the probes know a new linear solver that a fixed-point iteration will never call. */
void markIfIdle(const Solver* solver, void* linear_solver);

#endif
