/* A DAE in small units whose initial state is drawn anew in each run, by up to the argument (0.5).
 * It prints the part that is left at t = 2, which does not depend on the draw. An unpreconditioned
 * Krylov solver leaves it at 1. Right: where accuracy cannot be judged, tune names no winner; or
 * the winner prints {"left":0.111}. */
#include <ida/ida.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <stdlib.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <unistd.h>

#include "../../solvers/fixtures/compat.h"

enum { N = 150 };

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  double *c = NV_DATA_S(y), mean = 0;
  for (int i = 0; i < N; i++) mean += c[i] / N;
  for (int i = 0; i < N; i++) NV_Ith_S(r, i) = 1e-15 * (NV_Ith_S(yp, i) + t * (c[i] + 0.1 * mean));
  return 0;
}

int main(int argc, char** argv) {
  SUNContext context;
  SUNContext_Create(NO_COMMUNICATOR, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y);
  double t, before = 0, after = 0, spread = argc > 1 ? strtod(argv[1], NULL) : 0.5;
  srand(getpid());
  for (int i = 0; i < N; i++) before += NV_Ith_S(y, i) = 1 + spread * (2.0 * rand() / RAND_MAX - 1);
  N_VConst(0, yp);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-5, 1e-8);
  SUNMatrix A = SUNDenseMatrix(N, N, context);
  IDASetLinearSolver(mem, SUNLinSol_Dense(y, A, context), A);
  if (IDASolve(mem, 2, &t, y, yp, IDA_NORMAL) < 0) return 1;
  for (int i = 0; i < N; i++) after += NV_Ith_S(y, i);
  printf("{\"left\":%.3g}\n", after / before);
}
