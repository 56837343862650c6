/* What is known of a Jacobian: its pattern, and whether it fits its function. */
#ifndef SUNTIMER_JACOBIAN_H
#define SUNTIMER_JACOBIAN_H

enum { SUNTIMER_MAX_GRID = 32, SUNTIMER_FULL_DENSITY = 9, SUNTIMER_MAX_MISFITS = 5 };

typedef struct {
  long long unknowns; /* 0 where there is no pattern */
  long long nonzeros, lower_bandwidth, upper_bandwidth, colours;
  int grid_size; /* the matrix is cut into this many blocks each way */
  /* By row and column: 0 for an empty block, else from 1 to SUNTIMER_FULL_DENSITY. */
  unsigned char density[SUNTIMER_MAX_GRID][SUNTIMER_MAX_GRID];
} sunTimerPattern;

/* Keeps the pattern with more nonzeros. */
void sunTimerPatternAdd(sunTimerPattern* sum, const sunTimerPattern* part);

typedef enum {
  SUNTIMER_JACOBIAN_UNCHECKED,
  SUNTIMER_JACOBIAN_RIGHT,
  SUNTIMER_JACOBIAN_APPROXIMATE, /* it differs, but harmlessly */
  SUNTIMER_JACOBIAN_WRONG,
  SUNTIMER_JACOBIAN_VERDICT_COUNT
} sunTimerJacobianVerdict;

extern const char* const sunTimerJacobianVerdicts[SUNTIMER_JACOBIAN_VERDICT_COUNT];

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
