/* The preconditioners that are made from a sparse Jacobian. */
#ifndef SUNTIMER_CHOICE_PRECONDITIONER_H
#define SUNTIMER_CHOICE_PRECONDITIONER_H

#include "choice/matrices.h"
#include "source.h"
#include "sparse/ilu.h"

/* It starts out zeroed. */
typedef struct {
  long revision; /* of the pattern that the band or the order was made for; or 0 */
  int is_ready;  /* for a solve; the same on all ranks */
  int is_empty;  /* this rank has no unknowns */
  sunTimerPermuted order;
  sunTimerIlu ilu;
  sunTimerBand band;
  void *band_matrix, *band_solver;
  long steps, failures; /* the integrator's counts, where the present watch began */
  int tightenings;      /* of `drop` */
} sunTimerFactors;

/* Newton's matrix is shift * I + scale * J, or has the mass matrix in place of I. */
typedef struct {
  double shift, scale;
} sunTimerNewtonForm;

sunTimerSparseStatus sunTimerFactorsSetUp(sunTimerFactors* factors, sunTimerSource* source,
                                          const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator,
                                          sunTimerNewtonForm form);

/* Returns 0, or a positive flag that asks for another setup. */
int sunTimerFactorsSolve(sunTimerFactors* factors, const sunTimerFunctions* functions, void* right,
                         void* solution);

void sunTimerFactorsFree(sunTimerFactors* factors, const sunTimerFunctions* functions);

#endif
