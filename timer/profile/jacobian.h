/* What is known of a Jacobian: its pattern, and whether it fits its function. */
#ifndef SUNTIMER_JACOBIAN_H
#define SUNTIMER_JACOBIAN_H

#include <math.h>

enum { SUNTIMER_MAX_GRID = 32, SUNTIMER_FULL_DENSITY = 9, SUNTIMER_MAX_MISFITS = 5 };

enum { SUNTIMER_MAX_FULL_LINES = 3 };

/* A row or a column. */
typedef struct {
  long long index, nonzeros;
  const char* name; /* of its component, or NULL */
} sunTimerLine;

/* Those with more than 1.5 times the mean of nonzeros, the fullest first. */
typedef struct {
  sunTimerLine lines[SUNTIMER_MAX_FULL_LINES];
  int count;
} sunTimerFullLines;

typedef struct {
  long long unknowns; /* 0 where there is no pattern */
  long long nonzeros, lower_bandwidth, upper_bandwidth, colours;
  sunTimerFullLines full_rows, full_columns;
  int grid_size; /* the matrix is cut into this many blocks each way */
  /* By row and column: 0 for an empty block, else from 1 to SUNTIMER_FULL_DENSITY. */
  unsigned char density[SUNTIMER_MAX_GRID][SUNTIMER_MAX_GRID];
} sunTimerPattern;

/* The first row or column of a block of the grid. For `grid_size`, that is `unknowns`. */
static __inline double sunTimerBlockStart(const sunTimerPattern* pattern, int block) {
  return ceil((double)pattern->unknowns * block / pattern->grid_size);
}

/* Keeps the pattern with more nonzeros. */
void sunTimerPatternAdd(sunTimerPattern* sum, const sunTimerPattern* part);

typedef enum {
  SUNTIMER_JACOBIAN_UNCHECKED,
  SUNTIMER_JACOBIAN_RIGHT,
  SUNTIMER_JACOBIAN_APPROXIMATE, /* it differs, but harmlessly */
  SUNTIMER_JACOBIAN_WRONG,
  SUNTIMER_JACOBIAN_VERDICT_COUNT
} sunTimerJacobianVerdict;

/* An entry on which the program and the differences of its function disagree. */
typedef struct {
  long long row, column; /* the column is -1 where it is not known */
  double given, differences;
  double t; /* NaN where the problem has no time */
} sunTimerMisfit;

typedef struct {
  sunTimerJacobianVerdict verdict;
  int product;      /* J*v was checked, not a matrix */
  char package[16]; /* as in the profile's solvers */
  long long points;
  sunTimerMisfit entries[SUNTIMER_MAX_MISFITS]; /* the worst first */
  int entry_count;
} sunTimerJacobianCheck;

/* Adds up the points, and keeps the rest of the check with the worse verdict. */
void sunTimerJacobianCheckAdd(sunTimerJacobianCheck* sum, const sunTimerJacobianCheck* part);

#endif
