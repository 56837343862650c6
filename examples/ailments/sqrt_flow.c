/* A row of vessels, closed at the far end, follows a supply pressure that drifts slowly.
 * Each valve passes sign(dp) * sqrt(|dp|), whose slope is infinite at dp = 0, and all stay near
 * there, so Newton's method fails all through the run. Cure: make the law linear near dp = 0. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 10 };
static int cured;
static long calls;

static double valve(double drop) {
  if (cured) return drop / sqrt(hypot(drop, 1e-3));
  return copysign(sqrt(fabs(drop)), drop);
}

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *pressure = N_VGetArrayPointer(state), *rise = N_VGetArrayPointer(slope);
  double inflow = valve(2 + 0.002 * sin(0.2 * t) - pressure[0]);
  calls++;
  for (int i = 0; i < N; i++) {
    double outflow = i < N - 1 ? valve(pressure[i] - pressure[i + 1]) : 0;
    rise[i] = inflow - outflow;
    inflow = outflow;
  }
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1.5, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  CVodeSetMaxNumSteps(solver, 2000000);
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 2000, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
