/* A rod whose dear, slowly changing loss coefficient is refreshed in the preconditioner's set-up,
 * and used by the function too (lagged coefficients). With another preconditioner or a direct
 * solver, that set-up is never called. Right: the winner prints what the plain run prints; own is
 * not called inaccurate. */
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "../../solvers/fixtures/compat.h"

enum { N = 400 };
static double loss, diagonal;

static int f(double t, N_Vector y, N_Vector ydot, void* data) {
  double *u = NV_DATA_S(y), *d = NV_DATA_S(ydot);
  for (int i = 0; i < N; i++)
    d[i] = 1e3 * ((i ? u[i - 1] : 1) - 2 * u[i] + (i < N - 1 ? u[i + 1] : 1)) - loss * u[i];
  return 0;
}

static int setUp(double t, N_Vector y, N_Vector fy, int may_reuse, int* is_fresh, double gamma,
                 void* data) {
  loss = 0.5; /* stands for a property look-up */
  diagonal = 1 + gamma * (2e3 + loss);
  *is_fresh = 1;
  return 0;
}

static int solve(double t, N_Vector y, N_Vector fy, N_Vector r, N_Vector z, double gamma,
                 double delta, int side, void* data) {
  N_VScale(1 / diagonal, r, z);
  return 0;
}

int main(void) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context);
  for (int i = 0; i < N; i++) NV_Ith_S(y, i) = 1 + 1e-3 * (i % 2);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, f, 0, y);
  CVodeSStolerances(mem, 1e-6, 1e-9);
  CVodeSetMaxNumSteps(mem, 100000);
  CVodeSetLinearSolver(mem, SUNLinSol_SPGMR(y, SUN_PREC_RIGHT, 0, context), NULL);
  CVodeSetPreconditioner(mem, setUp, solve);
  double t;
  if (CVode(mem, 5, y, &t, CV_NORMAL) < 0) return 1;
  printf("{\"middle\":%.4g}\n", NV_Ith_S(y, N / 2));
}
