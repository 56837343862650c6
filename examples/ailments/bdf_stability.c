/* A slow load bends a beam with three fast, lightly damped modes (deflection and rate of each).
 * The modes should die out, but BDF of order 3 to 5 is unstable for them on longer steps, so the
 * step stays at that stability limit. Cure: CVodeSetMaxOrd(2), which is stable on any step. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { MODES = 3, N = 2 * MODES };
static const double frequency[MODES] = {400, 900, 1600}, damping_ratio = 0.02;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double load = 1 + 0.3 * sin(0.5 * t);
  calls++;
  for (int mode = 0; mode < MODES; mode++) {
    double deflection = y[2 * mode], scaled_rate = y[2 * mode + 1];
    dy[2 * mode] = frequency[mode] * scaled_rate;
    dy[2 * mode + 1] = frequency[mode] * (load - deflection - 2 * damping_ratio * scaled_rate);
  }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(0, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-4, 1e-5);
  CVodeSetMaxNumSteps(solver, 2000000);
  if (cured) CVodeSetMaxOrd(solver, 2);
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 100, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
