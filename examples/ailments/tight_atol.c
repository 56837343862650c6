/* Three species convert into each other in a ring. Component 3 sums their net production, which is
 * zero but for round-off, and its absolute tolerance of 1e-18 lies below that noise.
 * Cure: an absolute tolerance that fits the size of the terms that cancel. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 4, BALANCE = 3 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double first = (1.3 + sin(t)) * y[0], second = 0.7 * y[1], third = 3.1 * y[2];
  calls++;
  dy[0] = third - first;
  dy[1] = first - second;
  dy[2] = second - third;
  dy[BALANCE] = (first + second + third) - third - first - second;
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {100, 50, 20, 0}, tolerance[N] = {1e-8, 1e-8, 1e-8, cured ? 1e-8 : 1e-18};
  N_Vector state = N_VMake_Serial(N, start, context);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSVtolerances(solver, 1e-6, N_VMake_Serial(N, tolerance, context));
  CVodeSetMaxNumSteps(solver, 2000000);
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 40, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
