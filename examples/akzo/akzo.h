/* The Medical Akzo Nobel problem: antibodies that diffuse into a tumour and bind to it.
 *
 * Equations and reference values are those of the Test Set for IVP Solvers (CWI, Amsterdam, and
 * the University of Bari). */
#ifndef EXAMPLES_AKZO_H
#define EXAMPLES_AKZO_H

#include "../common/problem.h"

/* 400 unknowns, with outputs at t = 5 and t = 20. NULL without memory. */
Problem* akzoCreate(void);

/* The largest error of the solution at t = 20 among twelve published components. */
double akzoError(const sunrealtype* y);

#endif
