/* What takes the place of a program's mass solver. ARKODE wants it to be of the same kind as the
 * solver of Newton's systems: direct with the same kind of matrix, or iterative with none. */
#ifndef SUNTIMER_CHOICE_MASS_H
#define SUNTIMER_CHOICE_MASS_H

#include "choice/plan.h"
#include "entries.h"
#include "sparse/refinement.h"
#include "sundials/call/layouts.h"

typedef struct sunTimerMass {
  /* An iterative `solver` is this copy of a Krylov solver, which solves by refinement. */
  void* members[SUNTIMER_MOST_SOLVER_MEMBERS];
  void* made; /* the solver that SUNDIALS made */
  void *solver, *matrix;
  long matrix_revision; /* of the pattern that `matrix` has room for */
  const sunTimerPlan* plan;
  sunTimerMassEntries entries;
  sunTimerSparse earlier_jacobian; /* serves on where the program has replaced its callback */

  /* The rest is for a Krylov solver's plan. */
  sunTimerRefinement refinement;
  void *weights, *residual_weights, *work[2]; /* vectors */
  double gain;    /* of the inverse, beyond what the sizes of the rows tell */
  int gains_uses; /* that are left before it is measured again */
} sunTimerMass;

/* It points to the plan and the integrator. `y` is any state vector. NULL without memory. */
sunTimerMass* sunTimerMassCreate(const sunTimerPlan* plan, const sunTimerIntegrator* integrator,
                                 void* y);
void sunTimerMassFree(sunTimerMass* mass);

/* Weights under which a residual is as large as the error that it may cause under `weights`. The
 * vector is the mass's own. */
void* sunTimerMassResidualWeights(sunTimerMass* mass, void* weights);

#endif
