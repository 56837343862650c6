/* Makes a Krylov solver that the program did not choose solve its systems or fail. */
#ifndef SUNTIMER_CHOICE_GUARD_H
#define SUNTIMER_CHOICE_GUARD_H

#include "choice/plan.h"

/* The plan's solver, or NULL without memory. It points to the plan and the integrator. */
void* sunTimerKrylovCreate(const sunTimerPlan* plan, const sunTimerIntegrator* integrator, void* y);

/* Sums over all of its solves. A miss is one that had to start again, or failed. */
typedef struct {
  long long iterations, misses;
} sunTimerKrylovWork;

/* `solver` is from sunTimerKrylovCreate. */
sunTimerKrylovWork sunTimerKrylovWorkOf(const void* solver);

/* Has such a solver measure its residuals by this mass matrix. */
struct sunTimerMass;
void sunTimerKrylovSetMass(void* solver, struct sunTimerMass* mass);

#endif
