/* The values of a Jacobian whose pattern is known, and a check of that pattern. */
#ifndef SUNTIMER_SPARSE_DIFFERENCES_H
#define SUNTIMER_SPARSE_DIFFERENCES_H

#include "colouring.h"
#include "evaluator.h"

/* Sums over one row. */
typedef struct {
  double change, squares, terms;
} sunTimerRowSums;

/* It starts out zeroed. */
typedef struct {
  sunTimerColouring colouring;
  sunTimerColouring short_colouring; /* ignores the long rows; no colours where that saves little */
  unsigned char *is_long, *is_misfit; /* for each row */
  /* Rows that lack entries on purpose: only their diagonal is right. NULL, or the caller's. */
  const unsigned char* is_omitted;
  int misfits;
  int is_checked;         /* else the function failed in the check, which then shows nothing */
  int is_strict;          /* an entry counts even if it matters only at a far longer step */
  int has_values;         /* from an earlier Jacobian */
  int takes_all_colours;  /* always: no Jacobian is to depend on an earlier one, or be rough */
  int is_solved_directly; /* it is no mere preconditioner, so small entries count too */
  sunTimerRowSums* sums;
} sunTimerDifferences;

/* Colours a new or grown pattern. */
sunTimerSparseStatus sunTimerDifferencesPrepare(sunTimerDifferences* differences,
                                                const sunTimerSparse* pattern);

/* Fills in the values with one evaluation for each colour. One more, in a random direction, marks
 * the rows that they do not explain. `noise` is the function's in each row, or NULL. */
sunTimerSparseStatus sunTimerDifferencesForm(sunTimerDifferences* differences,
                                             sunTimerEvaluator* evaluator,
                                             const sunTimerState* state, const sunTimerReal* noise,
                                             sunTimerSparse* jacobian);

/* Fills in the values with all colours, and checks nothing. */
sunTimerSparseStatus sunTimerDifferencesRepeat(sunTimerDifferences* differences,
                                               sunTimerEvaluator* evaluator,
                                               const sunTimerState* state,
                                               sunTimerSparse* jacobian);

void sunTimerDifferencesFree(sunTimerDifferences* differences);

#endif
