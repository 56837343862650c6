/* Heat passes through a wall of ten layers while the outside temperature follows the day.
 * The largest step is set to one second, far below what accuracy needs over two days.
 * Cure: leave the largest step unset. */
#include <cvode/cvode.h>
#include <sunlinsol/sunlinsol_dense.h>

#include "ailment.h"

enum { N = 10 };
static const double day = 86400, conductance = 2e-3;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *layer = N_VGetArrayPointer(state), *warming = N_VGetArrayPointer(slope);
  double outside = 283 + 8 * sin(2 * M_PI * t / day), inside = 293;
  calls++;
  for (int i = 0; i < N; i++) {
    double left = i > 0 ? layer[i - 1] : outside, right = i < N - 1 ? layer[i + 1] : inside;
    warming[i] = conductance * (left - 2 * layer[i] + right);
  }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(288, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  CVodeSetMaxNumSteps(solver, 2000000);
  if (!cured) CVodeSetMaxStep(solver, 1);
  SUNMatrix matrix = SUNDenseMatrix(N, N, context);
  SUNLinearSolver linear = SUNLinSol_Dense(state, matrix, context);
  CVodeSetLinearSolver(solver, linear, matrix);
  double t;
  int flag = CVode(solver, 2 * day, state, &t, CV_NORMAL);
  long steps;
  CVodeGetNumSteps(solver, &steps);
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  CVodeFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
