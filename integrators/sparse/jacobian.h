/* The sparse Jacobian of a function about which nothing is known. */
#ifndef SUNTIMER_SPARSE_JACOBIAN_H
#define SUNTIMER_SPARSE_JACOBIAN_H

#include "detect.h"
#include "differences.h"
#include "thin.h"

typedef struct {
  sunTimerSparse matrix; /* an ODE's always has its diagonal */
  long revision;         /* of the pattern: 0 while there is none, and one more whenever it grows */
  double drop;        /* if not negative, a dense Jacobian is thinned by this rather than refused */
  int is_thinned;     /* its pattern is then a new one at each update */
  int only_refreshes; /* the next update of a thinned one keeps the pattern, and is rough */
  int most_omitted;   /* an ODE's full rows that the next update may leave at their diagonal */
  sunTimerOmitted omitted;
  const sunTimerSparse* guess; /* a pattern that is tried before the first detection; or NULL */
  int has_guessed;             /* it passed the check */

  sunTimerEvaluator evaluator;
  sunTimerDetector detector;
  sunTimerDifferences differences;
  sunTimerRefresher refresher;
  int false_alarms; /* in a row: misfits for which no entry was found */
  int to_ignore;    /* further Jacobians with misfits, before the next search */
} sunTimerJacobian;

/* After a failure, `jacobian` may still be freed. */
sunTimerSparseStatus sunTimerJacobianCreate(sunTimerJacobian* jacobian, const sunTimerModel* model);
void sunTimerJacobianFree(sunTimerJacobian* jacobian);

/* Adds entries that are known, which takes the place of the first detection. */
sunTimerSparseStatus sunTimerJacobianAdd(sunTimerJacobian* jacobian, const sunTimerSparse* pattern);

/* Makes `matrix` the Jacobian at this state, with any entries that it has gained. */
sunTimerSparseStatus sunTimerJacobianUpdate(sunTimerJacobian* jacobian, const sunTimerState* state);

/* About how many evaluations the next update will take. */
int sunTimerJacobianCost(const sunTimerJacobian* jacobian);

/* An update with the pattern as it is, so that the values depend on nothing else but the state. */
sunTimerSparseStatus sunTimerJacobianRepeat(sunTimerJacobian* jacobian, const sunTimerState* state);

#endif
