/* What an unchanged program and its SUNDIALS offer to a choice. */
#ifndef SUNTIMER_PRELOAD_OFFER_H
#define SUNTIMER_PRELOAD_OFFER_H

#include "choice/plan.h"
#include "choice/ranks/agreement.h"
#include "preload/solver/solver.h"

/* Whether the solver has a linear solver that a choice could replace. */
int hasChangeableSolver(const Solver* solver);

/* All but the Jacobian. This is cheap, and touches none of the program's objects. */
sunTimerOffer offerOf(const Solver* solver);

/* Adds the Jacobian, if its matrix is one of SUNDIALS' own. Returns the kind of that. */
sunTimerMatrixKind offerJacobian(const Solver* solver, sunTimerOffer* offer);

/* A sunTimerFinder over a Library. It loads those for KLU and LAPACK where they are needed.
 * `name` must be a constant. */
sunTimerCallback findOrLoad(const void* library, const char* name);

/* Those that must decide together about this solver. `y` is its entry point's vector, or NULL. */
sunTimerRanks ranksOf(const Solver* solver, void* y);

#endif
