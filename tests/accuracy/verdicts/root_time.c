/* The time at which 150 like cells reach a threshold. The state at that root is the same whenever
 * it is reached. Right: the winner prints the plain run's time, to the tolerance of 1e-4. */
#include <ida/ida.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "../../solvers/fixtures/compat.h"

enum { N = 150 };
static double volume = 1e-7;

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  double *u = NV_DATA_S(y), mean = 0;
  for (int i = 0; i < N; i++) mean += u[i] / N;
  for (int i = 0; i < N; i++) NV_Ith_S(r, i) = volume * (NV_Ith_S(yp, i) - u[i] * mean);
  return 0;
}

static int threshold(double t, N_Vector y, N_Vector yp, double* g, void* data) {
  g[0] = NV_Ith_S(y, 0) - 10;
  return 0;
}

int main(void) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y);
  N_VConst(1, y), N_VConst(1, yp);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-4, 1e-6);
  SUNMatrix A = SUNDenseMatrix(N, N, context);
  IDASetLinearSolver(mem, SUNLinSol_Dense(y, A, context), A);
  IDARootInit(mem, 1, threshold);
  double t;
  if (IDASolve(mem, 100, &t, y, yp, IDA_NORMAL) != IDA_ROOT_RETURN) return 1;
  printf("{\"time\":%.4g}\n", t);
}
