/* Heat passes through a wall of ten layers while the outside temperature follows the day.
 * The largest step is set to one second, far below what accuracy needs over two days.
 * Cure: leave the largest step unset. */
#include <cvode/cvode.h>

#include "with_cvode.h"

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
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 2 * day, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
