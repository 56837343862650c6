/* An order of the rows that puts large entries on the diagonal, which a DAE's may lack. */
#ifndef SUNTIMER_SPARSE_MATCHING_H
#define SUNTIMER_SPARSE_MATCHING_H

#include "matrix.h"

/* Sets row_of[j] to the row that goes with column j. An entry counts by its size over its column's
 * weight. A matrix that is singular for lack of entries is a recoverable failure. */
sunTimerSparseStatus sunTimerMatchRows(const sunTimerSparse* matrix, const sunTimerReal* weights,
                                       int* row_of);

#endif
