/* SUNTIMER_SOLUTION_DIR: leaves samples of the integrators' solutions in that folder. */
#ifndef SUNTIMER_PRELOAD_SOLUTION_H
#define SUNTIMER_PRELOAD_SOLUTION_H

#include "solver.h"

extern const Hooks solutionHooks;

#endif
