/* The large entries of a dense Jacobian, which may still make a good preconditioner. */
#ifndef SUNTIMER_SPARSE_THIN_H
#define SUNTIMER_SPARSE_THIN_H

#include "sampler.h"

/* Takes one difference for each column. It keeps the diagonal, and the entries above `drop` times
 * that in the integrator's norm; fewer where there would be more than `most` in all. */
sunTimerSparseStatus sunTimerThinJacobian(sunTimerSampler* sampler, const sunTimerState* state,
                                          double drop, int most, sunTimerSparse* matrix);

#endif
