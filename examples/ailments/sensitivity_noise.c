/* A drug passes from gut to blood and is cleared. Its sensitivities come from difference
 * quotients and take part in the error test at 1e-12, below the noise of those quotients, so the
 * steps collapse. Cure: give the sensitivities looser tolerances of their own. */
#include <cvodes/cvodes.h>

#include "with_cvode.h"

enum { GUT, BLOOD, N };
static double rates[2] = {1.3, 0.4};
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  dy[GUT] = -rates[0] * y[GUT];
  dy[BLOOD] = rates[0] * y[GUT] - rates[1] * y[BLOOD];
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  double start[N] = {5, 0}, loose[2] = {1e-7, 1e-7}, t;
  N_Vector state = N_VMake_Serial(N, start, context);
  N_Vector* sensitivities = N_VCloneVectorArray(2, state);
  for (int k = 0; k < 2; k++) N_VConst(0, sensitivities[k]);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-12, 1e-12);
  CVodeSetMaxNumSteps(solver, 100000);
  useDenseSolver(solver, state);
  CVodeSensInit(solver, 2, CV_SIMULTANEOUS, NULL, sensitivities);
  CVodeSetSensParams(solver, rates, rates, NULL);
  CVodeSetSensErrCon(solver, SUNTRUE);
  if (cured) {
    CVodeSensSStolerances(solver, 1e-7, loose);
  } else {
    CVodeSensEEtolerances(solver);
  }
  int flag = CVode(solver, 12, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
