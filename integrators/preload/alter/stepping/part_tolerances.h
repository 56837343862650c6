/* Scales the tolerances of sensitivities and quadratures by a name's factors and the process's. The
 * solver's record keeps the program's own, which its results are judged by. */
#ifndef SUNTIMER_PRELOAD_PART_TOLERANCES_H
#define SUNTIMER_PRELOAD_PART_TOLERANCES_H

#include "preload/solver/settings.h"

/* Each repeats a call of the program's that has set such tolerances. */
Setting scaleQuadratureScalar, scaleQuadratureVector;
Setting scaleSensitivityScalars, scaleSensitivityVectors;

/* For sensitivities whose tolerances SUNDIALS estimates from the state's, once those are scaled.
 * `like` is a state vector. Returns 0, or -1 if they cannot be read. */
int scaleEstimatedTolerances(Solver* solver, void* like);

#endif
