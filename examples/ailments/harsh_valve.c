/* A small stirred reactor vents through a one-way pressure regulator whose gain is far too high
 * for the mass inside. The valve shuts at a pressure difference smaller than the tolerance, so
 * Newton's method keeps crossing that kink. Cure: a gain that suits the vessel. */
#include <cvodes/cvodes.h>

#include "with_cvode.h"

enum { MASS, FUEL, TEMPERATURE, N };
static const double volume = 1e-4, ambient = 101325, inflow = 2e-6;
static double gain;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double pressure = y[MASS] * 287 * y[TEMPERATURE] / volume, renewal = inflow / y[MASS];
  double outflow = fmax(0, inflow + gain * (pressure - ambient));
  double burning = 1e7 * y[FUEL] * exp(-15000 / y[TEMPERATURE]);
  calls++;
  dy[MASS] = inflow - outflow;
  dy[FUEL] = renewal * (0.01 - y[FUEL]) - burning;
  dy[TEMPERATURE] =
      renewal * (900 - y[TEMPERATURE]) + 2e4 * burning + 0.4 * y[TEMPERATURE] * dy[MASS] / y[MASS];
  return 0;
}

int main(int argc, char** argv) {
  gain = asksForCure(argc, argv) ? 1e-3 : 1;
  SUNContext context = newContext();
  double start[N] = {1.03 * ambient * volume / (287 * 900), 0.01, 900}, t;
  N_Vector state = N_VMake_Serial(N, start, context);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-9, 1e-15);
  CVodeSetMaxNumSteps(solver, 200000);
  useDenseSolver(solver, state);
  int flag = CVode(solver, 50, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
