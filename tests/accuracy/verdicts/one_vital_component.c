/* A DAE of 4,900 slow thermal cells, plus one sensor node in SI units (1 pF, 1 TOhm), whose voltage
 * is the result. An unpreconditioned Krylov solver never sees that node's tiny residual. Right: the
 * winner prints the plain run's line: the sensor follows the last cell, and is not 0. */
#include <ida/ida.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_band.h>

#include "../../solvers/fixtures/compat.h"

enum { SIDE = 70, N = SIDE * SIDE + 1 };

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  double *u = NV_DATA_S(y), *up = NV_DATA_S(yp), *res = NV_DATA_S(r);
  for (int i = 0; i < SIDE * SIDE; i++) {
    double flow = 0;
    if (i % SIDE) flow += u[i - 1] - u[i];
    if ((i + 1) % SIDE) flow += u[i + 1] - u[i];
    if (i >= SIDE) flow += u[i - SIDE] - u[i];
    if (i < SIDE * SIDE - SIDE) flow += u[i + SIDE] - u[i];
    res[i] = up[i] - 0.01 * flow - t * (1 - u[i]) * (1 + i % 3) / 2;
  }
  res[N - 1] = 1e-12 * up[N - 1] - (u[N - 2] - u[N - 1]) / 1e12;
  return 0;
}

int main(void) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y);
  N_VConst(0, y), N_VConst(0, yp);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-5, 1e-7);
  SUNMatrix A = SUNBandMatrix(N, SIDE, SIDE, context);
  IDASetLinearSolver(mem, SUNLinSol_Band(y, A, context), A);
  double t;
  if (IDASolve(mem, 3, &t, y, yp, IDA_NORMAL) < 0) return 1;
  printf("{\"sensor\":%.4g,\"cell\":%.4g}\n", NV_Ith_S(y, N - 1), NV_Ith_S(y, N - 2));
}
