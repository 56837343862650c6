/* A nerve cell gets a stimulus that switches every 0.1 time units, with a restart each time.
 * The switching times are summed, so the last falls one rounding error short of the end, and
 * the solver refuses the rest. Cure: take times that are equal up to round-off as reached. */
#include <cvodes/cvodes.h>
#include <float.h>

#include "with_cvode.h"

enum { POTENTIAL, RECOVERY, N };
static int stimulated;
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope), v = y[POTENTIAL];
  calls++;
  dy[POTENTIAL] = 100 * (v - v * v * v / 3 - y[RECOVERY] + 0.8 * stimulated);
  dy[RECOVERY] = 8 * (v + 0.7 - 0.8 * y[RECOVERY]);
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv), flag = 0;
  SUNContext context = newContext();
  double start[N] = {-1.2, -0.62}, t = 0, end = 0.8;
  N_Vector state = N_VMake_Serial(N, start, context);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  useDenseSolver(solver, state);
  long steps = 0;
  while (flag >= 0 && t < end) {
    stimulated = !stimulated;
    CVodeReInit(solver, t, state);
    flag = CVode(solver, fmin(t + 0.1, end), state, &t, CV_NORMAL);
    steps += stepsOf(solver);
    if (cured && end - t < 4 * DBL_EPSILON * end) t = end;
  }
  printf("flag %d, steps %ld, calls %ld\n", flag, steps, calls);
  CVodeFree(&solver);
  SUNContext_Free(&context);
  return 0;
}
