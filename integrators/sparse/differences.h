/* The values of a Jacobian whose pattern is known, and a check of that pattern. */
#ifndef SUNTIMER_SPARSE_DIFFERENCES_H
#define SUNTIMER_SPARSE_DIFFERENCES_H

#include "colouring.h"
#include "sampler.h"

/* Sums over one row. */
typedef struct {
  double change, squares, terms;
} sunTimerRowSums;

/* It starts out zeroed. */
typedef struct {
  sunTimerColouring colouring;
  sunTimerColouring short_colouring; /* ignores the long rows; no colours where that saves little */
  unsigned char *is_long, *is_misfit; /* for each row */
  int misfits;
  int has_values; /* from an earlier Jacobian */
  sunTimerRowSums* sums;
} sunTimerDifferences;

/* Colours a new or grown pattern. */
sunTimerSparseStatus sunTimerDifferencesPrepare(sunTimerDifferences* differences,
                                                const sunTimerSparse* pattern);

/* Fills in the values with one evaluation for each colour. One more, in a random direction, marks
 * the rows that they do not explain. `noise` is the function's in each row, or NULL. */
sunTimerSparseStatus sunTimerDifferencesForm(sunTimerDifferences* differences,
                                             sunTimerSampler* sampler, const sunTimerState* state,
                                             const sunTimerReal* noise, sunTimerSparse* jacobian);

void sunTimerDifferencesFree(sunTimerDifferences* differences);

#endif
