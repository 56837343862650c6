/* A drug spreads through a row of compartments, and its level is sampled 100,000 times.
 * Each sample time is also set as a stop time, though the model is smooth, so no step is longer
 * than the gap between samples. Cure: set no stop times, and let the solver interpolate. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 16, SAMPLES = 100000 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *amount = N_VGetArrayPointer(state), *change = N_VGetArrayPointer(slope);
  calls++;
  change[0] = 1 - amount[0] / (0.5 + amount[0]);
  for (int i = 1; i < N; i++) change[i] = -0.05 * amount[i];
  for (int i = 1; i < N; i++) {
    double transfer = 3 * (amount[i - 1] - amount[i]);
    change[i - 1] -= transfer;
    change[i] += transfer;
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
  CVodeSStolerances(solver, 1e-6, 1e-9);
  useDenseSolver(solver, state);
  double t;
  int flag = 0;
  for (int sample = 1; sample <= SAMPLES && flag >= 0; sample++) {
    double sample_time = 48.0 * sample / SAMPLES;
    if (!cured) CVodeSetStopTime(solver, sample_time);
    flag = CVode(solver, sample_time, state, &t, CV_NORMAL);
  }
  printAndFree(solver, context, flag, calls);
  return 0;
}
