/* A stirred reactor with an autocatalytic step oscillates, and one call covers many periods.
 * Nothing is wrong with the steps, but the driver allows only 1,000 of them in a call, so the
 * solver gives up on the way. Cure: allow more with CVodeSetMaxNumSteps. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { CATALYST, SUBSTRATE, N };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double conversion = y[CATALYST] * y[CATALYST] * y[SUBSTRATE] - 8 * y[CATALYST];
  calls++;
  dy[CATALYST] = 1 - y[CATALYST] + conversion;
  dy[SUBSTRATE] = -conversion;
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-9);
  CVodeSetMaxNumSteps(solver, cured ? 100000 : 1000);
  useDenseSolver(solver, state);
  double t;
  int flag = CVode(solver, 200, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
