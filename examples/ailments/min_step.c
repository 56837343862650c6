/* A fuel warms slowly and then ignites within microseconds. The driver forbids steps below
 * 1e-6, which the smooth but fast ignition needs, so the error test fails at the smallest step.
 * Cure: leave the smallest step at zero. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { FUEL, TEMPERATURE, N };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double burning = 1e9 * y[FUEL] * exp(-18000 / y[TEMPERATURE]);
  calls++;
  dy[FUEL] = -burning;
  dy[TEMPERATURE] = 1800 * burning - 0.1 * (y[TEMPERATURE] - 700);
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {1, 700}, t;
  N_Vector state = N_VMake_Serial(N, start, context);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-10);
  CVodeSetMaxNumSteps(solver, 100000);
  if (!cured) CVodeSetMinStep(solver, 1e-6);
  useDenseSolver(solver, state);
  int flag = CVode(solver, 30, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
