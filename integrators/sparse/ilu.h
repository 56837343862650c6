/* Incomplete LU factors of shift * I + scale * A. */
#ifndef SUNTIMER_SPARSE_ILU_H
#define SUNTIMER_SPARSE_ILU_H

#include "permuted.h"

typedef enum {
  ILU_DIAGONAL, /* keeps only that */
  ILU_PATTERN,  /* keeps the matrix's own entries: ILU(0) */
  ILU_THRESHOLD /* keeps what is large: ILUT */
} sunTimerIluKind;

/* An entry of ILUT goes if, over its column's weight, it is under `drop` times its row's diagonal
 * over its weight. More go where the factors would outgrow `fill` times the matrix. */
typedef struct {
  sunTimerIluKind kind;
  double drop, fill;
  double shift, scale;
  const sunTimerReal* weights;
} sunTimerIluSettings;

/* A triangle without its diagonal, by rows. */
typedef struct {
  int *start, *columns;
  sunTimerReal* values;
  int capacity;
} sunTimerTriangle;

/* It starts out zeroed. */
typedef struct {
  int unknowns;
  sunTimerTriangle lower, upper; /* the factors are (lower + D) (I + upper) */
  sunTimerReal* inverse_diagonal;
  sunTimerReal *row, *tolerances; /* work space, as are the rest */
  int *owner, *waiting, *right;
} sunTimerIlu;

/* `order` is that of this matrix. A pivot that is zero or not finite is a recoverable failure. */
sunTimerSparseStatus sunTimerIluFactor(sunTimerIlu* ilu, const sunTimerSparse* matrix,
                                       const sunTimerPermuted* order,
                                       const sunTimerIluSettings* settings);

/* `x` may be `b`. */
void sunTimerIluSolve(sunTimerIlu* ilu, const sunTimerPermuted* order, const sunTimerReal* b,
                      sunTimerReal* x);

void sunTimerIluFree(sunTimerIlu* ilu);

#endif
