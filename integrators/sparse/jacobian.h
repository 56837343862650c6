/* The sparse Jacobian of a function about which nothing is known. */
#ifndef SUNTIMER_SPARSE_JACOBIAN_H
#define SUNTIMER_SPARSE_JACOBIAN_H

#include "detect.h"
#include "differences.h"

typedef struct {
  sunTimerSparse matrix; /* an ODE's always has its diagonal */
  long revision;         /* of the pattern: 0 while there is none, and one more whenever it grows */
  double drop;    /* if not negative, a dense Jacobian is thinned by this rather than refused */
  int is_thinned; /* its pattern is then a new one at each update */

  sunTimerSampler sampler;
  sunTimerDetector detector;
  sunTimerDifferences differences;
  int false_alarms; /* in a row: misfits for which no entry was found */
  int to_ignore;    /* further Jacobians with misfits, before the next search */
} sunTimerJacobian;

/* After a failure, `jacobian` may still be freed. */
sunTimerSparseStatus sunTimerJacobianCreate(sunTimerJacobian* jacobian, const sunTimerModel* model);
void sunTimerJacobianFree(sunTimerJacobian* jacobian);

/* Adds entries that are known, which takes the place of the first detection. */
sunTimerSparseStatus sunTimerJacobianAdd(sunTimerJacobian* jacobian, const sunTimerSparse* pattern);

/* Makes `matrix` the Jacobian at this state, with any entries that it has gained. */
sunTimerSparseStatus sunTimerJacobianUpdate(sunTimerJacobian* jacobian, const sunTimerState* state);

#endif
