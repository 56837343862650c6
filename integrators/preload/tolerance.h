/* SUNTIMER_TOLERANCE_FACTOR: scales the tolerances that a program gives its integrators. */
#ifndef SUNTIMER_TOLERANCE_H
#define SUNTIMER_TOLERANCE_H

#include "solver.h"

extern const Hooks toleranceHooks;

/* 0 where the variable is not set, or holds no positive number. */
double toleranceFactor(void);

#endif
