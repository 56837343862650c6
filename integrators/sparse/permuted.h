/* A matrix's rows, in the order in which an incomplete factorization takes them. */
#ifndef SUNTIMER_SPARSE_PERMUTED_H
#define SUNTIMER_SPARSE_PERMUTED_H

#include "matrix.h"

/* Finds an order of the columns that keeps the fill low; the rows of `pattern` need not ascend.
 * Returns 0, or -1 without memory. */
typedef int (*sunTimerOrdering)(const void* context, const sunTimerSparse* pattern, int* order);

/* Row k has the entries from start[k] to before start[k + 1]. It starts out zeroed. */
typedef struct {
  int *row_order, *column_order; /* the matrix's row and column at each place */
  int *start, *columns;
  int* sources; /* of each entry, among the matrix's values */
} sunTimerPermuted;

/* With `weights`, rows are first exchanged to get large entries on the diagonal. With `ordering`,
 * rows and columns then take its order. Either may be NULL. */
sunTimerSparseStatus sunTimerPermute(const sunTimerSparse* matrix, const sunTimerReal* weights,
                                     sunTimerOrdering ordering, const void* context,
                                     sunTimerPermuted* permuted);

void sunTimerPermutedFree(sunTimerPermuted* permuted);

#endif
