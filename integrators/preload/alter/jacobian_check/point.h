/* The check at one call of a program's Jacobian or J*v, and the result of all checks so far. */
#ifndef SUNTIMER_JACOBIAN_CHECK_POINT_H
#define SUNTIMER_JACOBIAN_CHECK_POINT_H

#include "preload/solver/solver.h"
#include "sundials/call/callbacks.h"

/* A call that has just succeeded. KINSOL's time is NaN. */
typedef struct {
  Solver* solver;
  sunTimerPoint point;
  void* matrix;             /* what the Jacobian function filled; or NULL */
  sunTimerCallback product; /* else the program's J*v */
} JacobianCall;

/* Makes further calls of the program's function and J*v, with vectors of its own, and hands the
 * result to the recorder. */
void checkJacobianCall(const JacobianCall* call);

#endif
