/* An initial value problem, apart from any driver or linear solver. */
#ifndef EXAMPLES_PROBLEM_H
#define EXAMPLES_PROBLEM_H

#include <cvode/cvode.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

/* The callbacks get the Problem as their user data. A problem with data of its own has a Problem
 * as its first member, in one allocation that free() releases. */
typedef struct Problem Problem;
struct Problem {
  sunindextype unknowns, half_bandwidth, nonzeros;
  sunrealtype rtol, atol;
  int outputs;
  /* Sets y to its value at t = 0. */
  void (*start)(Problem* problem, sunrealtype* y);
  /* Integrates on to output number `output`, counted from 0. Returns CVODE's flag. */
  int (*advance)(Problem* problem, void* cvode, int output, N_Vector y);
  CVRhsFn rhs;
  CVLsJacFn jacobian; /* fills a dense, a band or a compressed-row matrix */
  CVLsPrecSetupFn pre_setup;
  CVLsPrecSolveFn pre_solve;
};

/* CVODE's BDF method at the problem's start, still without a linear solver. NULL on failure. */
void* problemIntegrator(Problem* problem, N_Vector y);

/* Sets one entry of a Jacobian that started out zero. Entries come row by row from left to right,
 * and no row is empty. */
void putEntry(SUNMatrix matrix, sunindextype row, sunindextype column, sunrealtype value);

/* The larger of `error` and that of `value`, which is relative down to the size `small` and
 * absolute below. NaN counts as infinitely wrong. */
double worseError(double error, double value, double reference, double small);

#endif
