/* A solve that counts its own right-hand sides, and knows nothing of timers. It is a program, and
 * also a plugin for host.c. */
#include <stdio.h>
#include <stdlib.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#ifndef UNKNOWNS
#define UNKNOWNS 3
#endif
#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

static int decay(sunrealtype t, N_Vector y, N_Vector rate, void* calls) {
  (void)t;
  ++*(long*)calls;
  N_VScale(-1, y, rate);
  return 0;
}

/* Prints the calls and the solution. A large `least_step` makes it fail. */
static int solveWith(sunrealtype least_step) {
  long calls = 0;
  sunrealtype t = 0;
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(UNKNOWNS, context);
  N_VConst(1, y);
  SUNMatrix matrix = SUNDenseMatrix(UNKNOWNS, UNKNOWNS, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  void* cvode = CVodeCreate(CV_BDF, context);
  int failed = CVodeInit(cvode, decay, 0, y) || CVodeSStolerances(cvode, 1e-5, 1e-8) ||
               CVodeSetUserData(cvode, &calls) || CVodeSetLinearSolver(cvode, solver, matrix) ||
               CVodeSetMinStep(cvode, least_step) || CVode(cvode, 2, y, &t, CV_NORMAL) < 0;
  printf("%ld %.12g\n", calls, (double)N_VMaxNorm(y));
  fflush(stdout);
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}

int solve(void) { return solveWith(0); }
int fail(void) { return solveWith(1); }

/* An argument is the exit status to end with; a negative one skips the solve. */
int main(int argc, char** argv) {
  int status = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  return status < 0 ? 0 : solve() + status;
}
