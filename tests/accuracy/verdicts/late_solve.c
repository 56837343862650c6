/* A scan of 200 small DAE solves. Case 137 is the same model at the micro scale, so its residuals
 * are tiny, and an unpreconditioned Krylov solver leaves its state where it was. Right: the winner
 * prints the plain run's line. */
#include <ida/ida.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "../../solvers/fixtures/compat.h"

enum { N = 60, CASES = 200 };
static double volume;

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  double *c = NV_DATA_S(y), mean = 0;
  for (int i = 0; i < N; i++) mean += c[i] / N;
  for (int i = 0; i < N; i++) NV_Ith_S(r, i) = volume * (NV_Ith_S(yp, i) + t * (c[i] + 0.1 * mean));
  return 0;
}

int main(void) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-5, 1e-8);
  SUNMatrix A = SUNDenseMatrix(N, N, context);
  IDASetLinearSolver(mem, SUNLinSol_Dense(y, A, context), A);
  double t, worst = 0;
  for (int k = 0; k < CASES; k++) {
    volume = k == 137 ? 1e-15 : 1;
    N_VConst(1 + 1e-3 * k, y), N_VConst(0, yp);
    IDAReInit(mem, 0, y, yp);
    if (IDASolve(mem, 2, &t, y, yp, IDA_NORMAL) < 0) return 1;
    worst = fmax(worst, NV_Ith_S(y, 0));
  }
  printf("{\"largest_remainder\":%.4g}\n", worst);
}
