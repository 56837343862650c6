/* Finds which components each row of a function depends on, from its values alone. */
#ifndef SUNTIMER_SPARSE_DETECT_H
#define SUNTIMER_SPARSE_DETECT_H

#include "colouring.h"
#include "evaluator.h"

/* It starts out zeroed, and owns all that a search allocates, in case the function throws. */
typedef struct {
  sunTimerSparse found;
  sunTimerReal* noise; /* by how much each row varied between calls at one point; or NULL */

  sunTimerSparse blocks; /* which rows depend on each block of columns */
  sunTimerColouring colouring;
  unsigned char* answers; /* for each entry of `blocks`, the parts that changed its row, as bits */
  unsigned char* row_stage;
  int *order, *counts;
  sunTimerReal* base_f;
} sunTimerDetector;

/* More entries than this make a Jacobian dense: 200 a row, but all up to 512 unknowns. */
int sunTimerMostEntries(int unknowns);

/* The full rows whose entries are not sought. */
typedef struct {
  int count;
  unsigned char* is_omitted; /* for each row; NULL while there is none */
} sunTimerOmitted;

/* Sets `found` to the entries at the evaluator's base point, in the rows that are marked in
 * `wanted` or with NULL in all. A result that is not finite is a recoverable failure. Rows that
 * look full join `omitted` instead, if that then has no more than `most_omitted`. */
sunTimerSparseStatus sunTimerDetect(sunTimerDetector* detector, sunTimerEvaluator* evaluator,
                                    const unsigned char* wanted, int most_omitted,
                                    sunTimerOmitted* omitted);

void sunTimerDetectorFree(sunTimerDetector* detector);

#endif
