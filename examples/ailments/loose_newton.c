/* Robertson's three reactions under an implicit Runge-Kutta method. By default the stages are
 * solved only to a tenth of the tolerance, and what is left over upsets the scarce intermediate.
 * Cure: solve them far more exactly, with ARKodeSetNonlinConvCoef. */
#include <arkode/arkode_arkstep.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { N = 3 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  dy[0] = 1e4 * y[1] * y[2] - 0.04 * y[0];
  dy[2] = 3e7 * y[1] * y[1];
  dy[1] = -dy[0] - dy[2];
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {1, 0, 0}, t;
  N_Vector state = N_VMake_Serial(N, start, context);
  void* solver = ARKStepCreate(NULL, rhs, 0, state, context);
  ARK(SStolerances)(solver, 1e-3, 1e-10);
  ARK(SetMaxNumSteps)(solver, 100000);
  ARK(SetMaxErrTestFails)(solver, 20); /* with the default, release 6.4 may give up */
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  ARK(SetLinearSolver)(solver, SUNLinSol_Dense(state, matrix, context), matrix);
  if (cured) ARK(SetNonlinConvCoef)(solver, 1e-7);
  int flag = ARK(Evolve)(solver, 1e4, state, &t, ARK_NORMAL);
  long steps;
  ARK(GetNumSteps)(solver, &steps);
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  ARK(Free)(&solver);
  SUNContext_Free(&context);
  return 0;
}
