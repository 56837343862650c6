/* A gas dissociates in a vessel for two seconds; then the vessel is refilled and the solver
 * restarted at t = 2. The second loop counts its output times from zero again, so the solver
 * runs backwards in time, where the reaction explodes. Cure: count on from the restart. */
#include <cvodes/cvodes.h>

#include "with_cvode.h"

enum { MOLECULE, ATOM, TEMPERATURE, N };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double split = 1e6 * sqrt(y[TEMPERATURE]) * exp(-3e4 / y[TEMPERATURE]) * y[MOLECULE];
  double net = split - 1e4 * y[ATOM] * y[ATOM];
  calls++;
  dy[MOLECULE] = -net;
  dy[ATOM] = 2 * net;
  dy[TEMPERATURE] = -6000 * net;
  return 0;
}

static void fill(N_Vector state, double temperature) {
  double* y = N_VGetArrayPointer(state);
  y[MOLECULE] = 1;
  y[ATOM] = 0.3;
  y[TEMPERATURE] = temperature;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv), flag = 0;
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  fill(state, 4000);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-8, 1e-14);
  CVodeSetMaxNumSteps(solver, 20000);
  CVodeSetMaxHnilWarns(solver, -1);
  useDenseSolver(solver, state);
  double t;
  for (int k = 1; k <= 4 && flag >= 0; k++) flag = CVode(solver, 0.5 * k, state, &t, CV_NORMAL);
  long earlier_steps = stepsOf(solver);
  fill(state, 2500);
  CVodeReInit(solver, t, state);
  double origin = cured ? t : 0;
  for (int k = 1; k <= 2 && flag >= 0; k++)
    flag = CVode(solver, origin + 0.5 * k, state, &t, CV_NORMAL);
  printf("flag %d, steps %ld, calls %ld\n", flag, earlier_steps + stepsOf(solver), calls);
  CVodeFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
