/* Finds an equation of a DAE that reads 0 = 0, though the program's own Jacobian gives it entries.
 * Such equations leave an unknown open, and only the rounding of one solver keeps it in place. */
#ifndef SUNTIMER_SPARSE_EMPTY_EQUATIONS_H
#define SUNTIMER_SPARSE_EMPTY_EQUATIONS_H

#include "evaluator.h"

/* The row of the first, or -1. It takes at most one evaluation. */
int sunTimerFindEmptyEquation(sunTimerEvaluator* evaluator, const sunTimerState* state,
                              const sunTimerSparse* jacobian);

#endif
