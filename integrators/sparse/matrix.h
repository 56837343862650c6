/* Sparse matrices by columns, and what all of this folder shares. */
#ifndef SUNTIMER_SPARSE_MATRIX_H
#define SUNTIMER_SPARSE_MATRIX_H

#include <stddef.h>

/* The library for drivers has the precision of their SUNDIALS. */
#ifdef SUNTIMER_SUNREALTYPE
#include <sundials/sundials_types.h>
typedef sunrealtype sunTimerReal;
#else
typedef double sunTimerReal;
#endif

typedef enum {
  SPARSE_OK,
  SPARSE_RECOVERABLE, /* a smaller step may help */
  SPARSE_FAILED,      /* the function said that nothing will */
  SPARSE_NO_MEMORY,
  SPARSE_TOO_DENSE,
  SPARSE_EMPTY_EQUATION,
  SPARSE_MISFIT,  /* detected entries do not explain a product */
  SPARSE_TOO_WIDE /* for a band matrix */
} sunTimerSparseStatus;

/* Column j has the entries from start[j] to before start[j + 1], with ascending rows.
 * A zeroed struct is an empty matrix. */
typedef struct {
  int row_count, column_count;
  int *start, *rows;
  sunTimerReal* values;
} sunTimerSparse;

/* Zeroed memory that is not NULL for a count of 0. */
void* sunTimerSparseArray(size_t count, size_t size);

/* Makes `matrix` one with no entries and room for `capacity`, which has values if `has_values`. */
sunTimerSparseStatus sunTimerSparseCreate(sunTimerSparse* matrix, int row_count, int column_count,
                                          int capacity, int has_values);
void sunTimerSparseFree(sunTimerSparse* matrix);

/* Frees `matrix`, moves `other` into it and leaves that empty. */
void sunTimerSparseMove(sunTimerSparse* matrix, sunTimerSparse* other);

int sunTimerSparseCount(const sunTimerSparse* matrix);

/* The rows of `matrix` need not ascend; those of the transpose do. */
sunTimerSparseStatus sunTimerSparseTranspose(const sunTimerSparse* matrix,
                                             sunTimerSparse* transpose);

/* Makes one entry of those that have the same place. */
void sunTimerSparseSumRepeats(sunTimerSparse* matrix);

/* Gives `matrix`, which has values, the entries of `other` that it lacks, as zeros. */
sunTimerSparseStatus sunTimerSparseUnite(sunTimerSparse* matrix, const sunTimerSparse* other);

sunTimerSparseStatus sunTimerSparseAddDiagonal(sunTimerSparse* matrix);

/* Makes `sum` first + scale * second. It keeps the entries that it has, and gains those that it
 * lacks. */
sunTimerSparseStatus sunTimerSparseSum(sunTimerSparse* sum, const sunTimerSparse* first,
                                       sunTimerReal scale, const sunTimerSparse* second);

/* The second takes the absolute value of each term. `product` must not be `vector`. */
void sunTimerSparseMultiply(const sunTimerSparse* matrix, const sunTimerReal* vector,
                            sunTimerReal* product);
void sunTimerSparseMultiplySizes(const sunTimerSparse* matrix, const sunTimerReal* vector,
                                 sunTimerReal* product);

void sunTimerSparseBandwidths(const sunTimerSparse* matrix, int* upper, int* lower);

#endif
