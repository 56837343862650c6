/* The check at one call of a program's Jacobian or J*v, and the result of all checks so far. */
#ifndef SUNTIMER_JACOBIAN_CHECK_POINT_H
#define SUNTIMER_JACOBIAN_CHECK_POINT_H

#include "solver.h"

/* The callbacks of CVODE(S) and ARKODE, IDA(S), and KINSOL. All but numbers are opaque. */
typedef int (*OdeProduct)(void* v, void* product, double t, void* y, void* f, void* data,
                          void* work);
typedef int (*DaeProduct)(double t, void* y, void* yp, void* f, void* v, void* product, double cj,
                          void* data, void* work1, void* work2);
typedef int (*SystemProduct)(void* v, void* product, void* u, int* is_new_u, void* data);

/* A call that has just succeeded. What a package does not have is 0, and for the time NaN. */
typedef struct {
  Solver* solver;
  double t, cj;
  void *y, *yp, *f, *user_data;
  void* matrix;     /* what the Jacobian function filled; or NULL */
  Function product; /* else the program's J*v */
} JacobianCall;

/* Makes further calls of the program's function and J*v, with vectors of its own, and hands the
 * result to the recorder. */
void checkJacobianCall(const JacobianCall* call);

#endif
