/* A solute diffuses into a gel and decays there. GMRES has no preconditioner and five iterations,
 * which do only for very short steps. Cure: a direct solver, here for a band matrix. */
#include <cvode/cvode.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "with_cvode.h"

enum { N = 60 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  for (int i = 0; i < N; i++) {
    double before = i ? y[i - 1] : 1 - cos(t), after = i + 1 < N ? y[i + 1] : y[i];
    dy[i] = 1e4 * (before - 2 * y[i] + after) - y[i] * y[i];
  }
  return 0;
}

int main(int argc, char** argv) {
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(0, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-9);
  CVodeSetMaxNumSteps(solver, 100000);
  if (asksForCure(argc, argv)) {
    SUNMatrix matrix = SUNBandMatrix(N, 1, 1, context);
    CVodeSetLinearSolver(solver, SUNLinSol_Band(state, matrix, context), matrix);
  } else {
    CVodeSetLinearSolver(solver, SUNLinSol_SPGMR(state, SUN_PREC_NONE, 0, context), NULL);
  }
  double t;
  int flag = CVode(solver, 30, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
