/* Solves a Problem with the linear solver that is chosen by name. */
#ifndef EXAMPLES_DRIVER_H
#define EXAMPLES_DRIVER_H

#include "problem.h"

/* The solution at each of the problem's outputs, one after the other, to be freed by the caller.
 * SUNTIMER_SOLVER overrides `solver`. With NULL for `solver` it is always the band solver. After a
 * failure, whose cause is on stderr, it returns NULL. */
sunrealtype* solveProblem(Problem* problem, const char* solver);

/* Records and prints the error. Returns the program's exit status. */
int judgeError(double error, double tolerance);

#endif
