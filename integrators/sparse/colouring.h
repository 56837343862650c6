/* Groups of columns that share no row, so that one evaluation serves a whole group. */
#ifndef SUNTIMER_SPARSE_COLOURING_H
#define SUNTIMER_SPARSE_COLOURING_H

#include "matrix.h"

/* Colour c has the columns from columns[start[c]] to before columns[start[c + 1]]. */
typedef struct {
  int count;
  int *start, *columns;
} sunTimerColouring;

/* Gives each column that has entries the first colour that fits. Columns may share the rows that
 * are marked in `ignored`, which may be NULL; the column of such a row's diagonal stays alone.
 * `colouring` is zeroed or an earlier result. */
sunTimerSparseStatus sunTimerColour(const sunTimerSparse* pattern, const unsigned char* ignored,
                                    sunTimerColouring* colouring);

void sunTimerColouringFree(sunTimerColouring* colouring);

#endif
