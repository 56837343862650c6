/* Solves with a matrix almost as exactly as a direct solver, by refining what its incomplete
 * factors give. That suits a mass matrix, whose inverse has few entries that are not tiny. */
#ifndef SUNTIMER_SPARSE_REFINEMENT_H
#define SUNTIMER_SPARSE_REFINEMENT_H

#include "ilu.h"

/* It starts out zeroed, and serves matrices of one size. */
typedef struct {
  int has_factors;
  sunTimerPermuted order;
  sunTimerIlu ilu;
  sunTimerReal* correction;
  int tightenings; /* of what the factors drop */
  int iterations;  /* of the last solve */
} sunTimerRefinement;

/* Errors are measured under `weights`. The factors of an earlier matrix serve as long as they
 * converge fast. A singular matrix is a recoverable failure. `x` must not be `b`. */
sunTimerSparseStatus sunTimerRefinementSolve(sunTimerRefinement* refinement,
                                             const sunTimerSparse* matrix,
                                             const sunTimerReal* weights, const sunTimerReal* b,
                                             sunTimerReal* x);

void sunTimerRefinementFree(sunTimerRefinement* refinement);

#endif
