/* The large entries of a dense Jacobian, which may still make a good preconditioner. */
#ifndef SUNTIMER_SPARSE_THIN_H
#define SUNTIMER_SPARSE_THIN_H

#include "colouring.h"
#include "evaluator.h"

/* Takes one difference for each column. It keeps the diagonal, and the entries above `drop` times
 * that in the integrator's norm; fewer where there would be more than `most` in all. */
sunTimerSparseStatus sunTimerThinJacobian(sunTimerEvaluator* evaluator, const sunTimerState* state,
                                          double drop, int most, sunTimerSparse* matrix);

/* Work space, which must outlive a jump out of the function. It starts out zeroed. */
typedef struct {
  sunTimerColouring groups;
  int* row_lengths;
} sunTimerRefresher;

/* Gives the entries that were kept of an ODE's Jacobian rough values at a new state, by colouring
 * only those. Leaves them as they are where that would save few evaluations. */
sunTimerSparseStatus sunTimerThinRefresh(sunTimerRefresher* refresher, sunTimerEvaluator* evaluator,
                                         const sunTimerState* state, sunTimerSparse* matrix);

void sunTimerRefresherFree(sunTimerRefresher* refresher);

#endif
