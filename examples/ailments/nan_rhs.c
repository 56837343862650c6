/* A cascade of basins with a pulsing inflow. Basin 5 is also fed from a store (component 7).
 * The store is pumped empty at t = 800, and the square root of its level then makes the derivative
 * of component 5 NaN, so the solve fails. Cure: let an empty store give no flow. */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { N = 8, FED = 5, STORE = 7 };
static int cured;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *level = N_VGetArrayPointer(state), *rise = N_VGetArrayPointer(slope);
  calls++;
  rise[0] = 1 + 0.5 * sin(25 * t) - level[0];
  for (int i = 1; i < STORE; i++) rise[i] = level[i - 1] - level[i];
  rise[STORE] = -0.005;
  rise[FED] += 0.2 * sqrt(cured ? fmax(level[STORE], 0) : level[STORE]);
  return 0;
}

int main(int argc, char** argv) {
  cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1, state);
  NV_Ith_S(state, STORE) = 4;
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-8, 1e-10);
  CVodeSetMaxNumSteps(solver, 5000);
  CVodeSetMaxHnilWarns(solver, -1);
  useDenseSolver(solver, state);
  double t;
  int flag = 0;
  for (int output = 1; output <= 143 && flag >= 0; output++)
    flag = CVode(solver, 7.0 * output, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
