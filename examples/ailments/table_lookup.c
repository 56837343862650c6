/* An oven follows a measured heating curve. The function searches that table from its start in
 * every call, which takes far longer than all that the solver does. Cure: compute the row. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { AIR, LOAF, N, ROWS = 2000000 };
static const double spacing = 1e-4;
static double times[ROWS], powers[ROWS];
static int cured;
static long calls;

static double powerAt(double t) {
  int row = cured ? (int)(t / spacing) : 0;
  while (times[row + 1] < t) row++;
  return powers[row] + (powers[row + 1] - powers[row]) * (t - times[row]) / spacing;
}

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  dy[AIR] = powerAt(t) - 0.5 * y[AIR] - 0.2 * (y[AIR] - y[LOAF]);
  dy[LOAF] = 0.1 * (y[AIR] - y[LOAF]);
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  for (int row = 0; row < ROWS; row++) {
    times[row] = row * spacing;
    powers[row] = 100 + 20 * sin(0.3 * times[row]);
  }
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(20, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  CVodeSetMaxNumSteps(solver, 100000);
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 190, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
