/* The bytes that a choice will take. */
#ifndef SUNTIMER_CHOICE_SIZES_H
#define SUNTIMER_CHOICE_SIZES_H

#include "choice/name/spec.h"
#include "choice/problem.h"
#include "sparse/matrix.h"

/* Of a matrix with so many entries, and of the copy of its Jacobian that an integrator may keep. */
double sunTimerMatrixBytes(const sunTimerOffer* offer, double entries);

/* Of the solver that a settled choice names, as far as that is known without a pattern. */
double sunTimerSolverBytes(const sunTimerOffer* offer, const sunTimerSpec* spec, int has_pattern);

/* Of KLU's matrices and factors. The factors are only bounded, unless that bound does not fit. */
double sunTimerKluBytes(const sunTimerOffer* offer, const sunTimerSpec* spec,
                        const sunTimerFunctions* functions, const sunTimerSparse* pattern);

#endif
