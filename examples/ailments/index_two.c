/* A bead slides on a parabolic wire. The constraint is stated for its velocity and so lacks the
 * wire's force (component 4): the index is 2, and the error test fails soon after the start.
 * Cure: differentiate the constraint once more, so that it gives the force. */
#include <idas/idas.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { X, Z, U, W, FORCE, N };
static int cured;
static long calls;

static int residual(double t, N_Vector state, N_Vector slope, N_Vector imbalance, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double* r = N_VGetArrayPointer(imbalance);
  double sideways = -y[X] * y[FORCE], upwards = y[FORCE] - 9.81;
  calls++;
  r[X] = dy[X] - y[U];
  r[Z] = dy[Z] - y[W];
  r[U] = dy[U] - sideways;
  r[W] = dy[W] - upwards;
  r[FORCE] = cured ? upwards - y[U] * y[U] - y[X] * sideways : y[W] - y[X] * y[U];
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {1, 0.5}, start_slope[N] = {0}, is_differential[N] = {1, 1, 1, 1, 0}, t = 0;
  N_Vector state = N_VMake_Serial(N, start, context);
  N_Vector slope = N_VMake_Serial(N, start_slope, context);
  void* solver = IDACreate(context);
  IDAInit(solver, residual, 0, state, slope);
  IDASStolerances(solver, 1e-6, 1e-6);
  IDASetMaxNumSteps(solver, 100000);
  IDASetId(solver, N_VMake_Serial(N, is_differential, context));
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  IDASetLinearSolver(solver, SUNLinSol_Dense(state, matrix, context), matrix);
  int flag = IDACalcIC(solver, IDA_YA_YDP_INIT, 0.1);
  if (flag >= 0) flag = IDASolve(solver, 5, &t, state, slope, IDA_NORMAL);
  long steps;
  IDAGetNumSteps(solver, &steps);
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  IDAFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
