/* A rod cools, and a loop that reads its temperature initializes the solver anew at each reading.
 * Each restart begins with a tiny step of order 1. Cure: let the solver go on. */
#include <cvode/cvode.h>
#include <sunlinsol/sunlinsol_band.h>

#include "ailment.h"

enum { N = 200, READINGS = 1000 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *u = N_VGetArrayPointer(state), *du = N_VGetArrayPointer(slope);
  calls++;
  for (int i = 0; i < N; i++) {
    double left = i > 0 ? u[i - 1] : sin(t), right = i < N - 1 ? u[i + 1] : 0;
    du[i] = 1000 * (left - 2 * u[i] + right);
  }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  SUNMatrix matrix = SUNBandMatrix(N, 1, 1, context);
  CVodeSetLinearSolver(solver, SUNLinSol_Band(state, matrix, context), matrix);
  double t = 0;
  int flag = 0;
  for (int reading = 1; reading <= READINGS && flag >= 0; reading++) {
    if (!cured) CVodeReInit(solver, t, state);
    flag = CVode(solver, 0.02 * reading, state, &t, CV_NORMAL);
  }
  printf("flag %d, calls %ld\n", flag, calls);
  CVodeFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
