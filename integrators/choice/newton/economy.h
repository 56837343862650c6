/* Weighs the evaluations for a preconditioner's Jacobian against the Krylov solver's iterations.
 *
 * On the right, a preconditioner decides only how long a solve takes, not when it counts as done.
 * So its Jacobian may be old or lack a few rows, until the iterations have cost as much as a better
 * one would. The Jacobians then never cost much more than the iterations. */
#ifndef SUNTIMER_CHOICE_ECONOMY_H
#define SUNTIMER_CHOICE_ECONOMY_H

#include "choice/krylov/guard.h"
#include "sparse/jacobian.h"

/* The counts at the last Jacobian. It starts out zeroed. */
typedef struct {
  sunTimerKrylovWork work;
  long steps, failures;
} sunTimerEconomy;

/* Whether the last Jacobian may serve on, though the integrator asks for a new one. */
int sunTimerEconomyKeeps(const sunTimerEconomy* economy, const sunTimerPlan* plan,
                         const sunTimerIntegrator* integrator, const void* krylov_solver,
                         const sunTimerJacobian* jacobian);

/* Before a new Jacobian: notes the counts, and tells it how many full rows it may leave out. */
void sunTimerEconomyRenew(sunTimerEconomy* economy, const sunTimerPlan* plan,
                          const sunTimerIntegrator* integrator, const void* krylov_solver,
                          sunTimerJacobian* jacobian);

#endif
