/* A predator and its prey cycle for many generations. The driver takes one step a call, and gives
 * up after 5,000 of them, so SUNDIALS never reports a failure. Cure: a higher limit in the driver.
 */
#include <cvode/cvode.h>

#include "with_cvode.h"

enum { PREY, PREDATOR, N };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  double eaten = y[PREY] * y[PREDATOR] / (1 + y[PREY]);
  calls++;
  dy[PREY] = y[PREY] * (1 - y[PREY] / 5) - eaten;
  dy[PREDATOR] = eaten - 0.5 * y[PREDATOR];
  return 0;
}

int main(int argc, char** argv) {
  long limit = asksForCure(argc, argv) ? 1000000 : 5000;
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context);
  N_VConst(1, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-9);
  useDenseSolver(solver, state);
  double t = 0, end = 1500;
  int flag = 0;
  for (long steps = 0; flag >= 0 && t < end && steps < limit; steps++)
    flag = CVode(solver, end, state, &t, CV_ONE_STEP);
  printAndFree(solver, context, flag, calls);
  return 0;
}
