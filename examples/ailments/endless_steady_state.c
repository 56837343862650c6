/* A protein moves between sixteen modified forms. The driver steps until the rates of change fall
 * below a threshold, but that lies under their round-off, so it steps on long after the steady
 * state until the solver breaks down at an absurd time. Cure: a looser threshold. */
#include <cvodes/cvodes.h>

#include "with_cvode.h"

enum { N = 16 };
static long calls;

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope);
  calls++;
  N_VConst(0, slope);
  for (int from = 0; from < N; from++)
    for (int to = 0; to < N; to++) {
      double flux = (from != to) * (from + 1.3) * (to > from ? 3e8 : 7e8) / (to + 2) * y[from];
      dy[from] -= flux;
      dy[to] += flux;
    }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv), flag = 0;
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context), rate = N_VClone(state);
  N_VConst(0.2, state);
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-8, 1e-16);
  useDenseSolver(solver, state);
  double t, threshold = cured ? 1e-5 : 1e-8;
  do {
    flag = CVode(solver, 1, state, &t, CV_ONE_STEP);
    rhs(t, state, rate, NULL);
  } while (flag >= 0 && stepsOf(solver) < 100000 && !(N_VMaxNorm(rate) < threshold));
  printAndFree(solver, context, flag, calls);
  return 0;
}
