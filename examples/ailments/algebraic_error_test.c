/* A battery discharges and warms slowly. Its terminal voltage (algebraic, component 3) carries a
 * fast ripple that no state depends on, yet the error test makes every step resolve it.
 * Cure: mark the algebraic variable with IDASetId, and call IDASetSuppressAlg. */
#include <ida/ida.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { CHARGE, POLARIZATION, TEMPERATURE, VOLTAGE, N };
static long calls;

static int residual(double t, N_Vector state, N_Vector slope, N_Vector imbalance, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double *r = N_VGetArrayPointer(imbalance), ripple = 0.05 * (1 - cos(100 * M_PI * t));
  calls++;
  r[CHARGE] = dy[CHARGE] + 0.01 * y[CHARGE];
  r[POLARIZATION] = dy[POLARIZATION] - 0.1 * y[CHARGE] + y[POLARIZATION];
  r[TEMPERATURE] = dy[TEMPERATURE] - 5 * y[POLARIZATION] + 0.05 * (y[TEMPERATURE] - 20);
  r[VOLTAGE] = y[VOLTAGE] - (3 + y[CHARGE] - y[POLARIZATION] + ripple);
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {1, 0, 20, 4}, start_slope[N] = {-0.01, 0.1, 0, -0.11};
  double is_differential[N] = {1, 1, 1, 0};
  N_Vector state = N_VMake_Serial(N, start, context);
  N_Vector slope = N_VMake_Serial(N, start_slope, context);
  void* solver = IDACreate(context);
  IDAInit(solver, residual, 0, state, slope);
  IDASStolerances(solver, 1e-6, 1e-8);
  IDASetMaxNumSteps(solver, 2000000);
  if (cured) {
    IDASetId(solver, N_VMake_Serial(N, is_differential, context));
    IDASetSuppressAlg(solver, SUNTRUE);
  }
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  SUNLinearSolver linear = SUNLinSol_Dense(state, matrix, context);
  IDASetLinearSolver(solver, linear, matrix);
  double t;
  int flag = IDASolve(solver, 100, &t, state, slope, IDA_NORMAL);
  long steps;
  IDAGetNumSteps(solver, &steps);
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  IDAFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
