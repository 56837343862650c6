/* What an unchanged program and its SUNDIALS offer to a choice. */
#ifndef SUNTIMER_PRELOAD_CHANGE_OFFER_H
#define SUNTIMER_PRELOAD_CHANGE_OFFER_H

#include "choice/plan.h"
#include "record.h"

/* Whether the solver has a linear solver that a choice could replace. */
int hasChangeableSolver(const Record* record);

/* All but the Jacobian. This is cheap, and touches none of the program's objects. */
sunTimerOffer offerOf(const Record* record);

/* Adds the Jacobian, if its matrix is one of SUNDIALS' own. Returns the kind of that. */
sunTimerMatrixKind offerJacobian(const Solver* solver, sunTimerOffer* offer);

/* A sunTimerFinder over a Solver's libraries. It loads those for KLU and LAPACK where needed. */
sunTimerCallback findForSolver(const void* solver, const char* name);

/* A member is NULL where the release lacks its function. */
sunTimerIntegrator integratorOf(const Solver* solver);

#endif
