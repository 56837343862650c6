/* The preconditioners that are made from a sparse Jacobian. */
#ifndef SUNTIMER_CHOICE_PRECONDITIONER_H
#define SUNTIMER_CHOICE_PRECONDITIONER_H

#include "matrices.h"
#include "source.h"
#include "sparse/ilu.h"

/* It starts out zeroed. */
typedef struct {
  long revision; /* of the pattern that the band or the order was made for; or 0 */
  sunTimerPermuted order;
  sunTimerIlu ilu;
  sunTimerBand band;
  void *band_matrix, *band_solver;
} sunTimerFactors;

/* Factors I - gamma J of an ODE, or the Jacobian of a DAE, which has no gamma. */
sunTimerSparseStatus sunTimerFactorsSetUp(sunTimerFactors* factors, sunTimerSource* source,
                                          const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator, sunTimerReal gamma);

/* Returns 0, or a positive flag that asks for another setup. */
int sunTimerFactorsSolve(sunTimerFactors* factors, const sunTimerFunctions* functions, void* right,
                         void* solution);

void sunTimerFactorsFree(sunTimerFactors* factors, const sunTimerFunctions* functions);

#endif
