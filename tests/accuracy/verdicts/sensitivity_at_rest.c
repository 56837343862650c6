/* Forward sensitivities about an operating point: a ladder of picofarads and teraohms at rest, and
 * the response of its first node to the source voltage. The state never moves, so every solver gets
 * it right. Right: the winner prints the plain run's sensitivity. */
#include <idas/idas.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "../../solvers/fixtures/compat.h"

enum { N = 150 };
static double source = 1;

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  double *v = NV_DATA_S(y), mean = 0, input = 1 + (source - 1) * t / (1 + t);
  for (int i = 0; i < N; i++) mean += (v[i] - 1) / N;
  for (int i = 0; i < N; i++)
    NV_Ith_S(r, i) =
        1e-12 * NV_Ith_S(yp, i) - ((i ? v[i - 1] : input) - v[i] + 0.1 * (mean + 1 - v[i])) / 1e12;
  return 0;
}

int main(void) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y), s = N_VClone(y), sp = N_VClone(y);
  N_VConst(1, y), N_VConst(0, yp), N_VConst(0, s), N_VConst(0, sp);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-4, 1e-4);
  SUNMatrix A = SUNDenseMatrix(N, N, context);
  IDASetLinearSolver(mem, SUNLinSol_Dense(y, A, context), A);
  IDASensInit(mem, 1, IDA_STAGGERED, NULL, &s, &sp);
  IDASetSensParams(mem, &source, NULL, NULL);
  IDASensEEtolerances(mem);
  IDASetSensErrCon(mem, 1);
  double t;
  if (IDASolve(mem, 10, &t, y, yp, IDA_NORMAL) < 0 || IDAGetSens(mem, &t, &s)) return 1;
  printf("{\"voltage\":%.4g,\"sensitivity\":%.4g}\n", NV_Ith_S(y, 0), NV_Ith_S(s, 0));
}
