/* Handlers for the generic functions through which a package uses its solvers, matrices and inner
 * steppers. Programs and preconditioners call the same functions, so each is timed only for the
 * current solver's own object, and only where that solver would call it. */
#ifndef SUNTIMER_PRELOAD_GENERIC_H
#define SUNTIMER_PRELOAD_GENERIC_H

#include "preload/loader/thunks.h"

Word solveNonlinear(Call* call);
Word setLinearSetup(Call* call);
Word setLinearSolve(Call* call);

Word setProduct(Call* call);
Word setPreconditioner(Call* call);
Word initializeLinear(Call* call);
Word setUpLinear(Call* call);
Word solveLinear(Call* call);
Word solveLinearShortcut(PARAMETERS);

Word callKlu(Call* call);

Word zeroMatrix(Call* call);
Word copyMatrix(Call* call);
Word multiplyMatrix(Call* call);

Word setInnerEvolve(Call* call);
Word setInnerRhs(Call* call);
Word evolveStepper(Call* call);
Word evaluateStepper(Call* call);
Word estimateEigenvalue(Call* call);

#endif
