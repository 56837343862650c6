/* A reaction chain with sensitivities to its 30 rate constants; each rate sums over many sites.
 * With no sensitivity function, CVODES calls the dear right-hand side twice for each parameter.
 * Cure: an analytic sensitivity right-hand side, which computes the site sums once. */
#include <cvodes/cvodes.h>

#include "with_cvode.h"

enum { N = 30, SITES = 10 };
static double constant[N];
static long calls;

static double activity(int species, double t) {
  double sum = 0, temperature = 1 + 0.2 * sin(t);
  for (int site = 0; site < SITES; site++) sum += exp(-0.02 * (site + species) / temperature);
  return sum / SITES;
}

static int rhs(double t, N_Vector state, N_Vector slope, void* data) {
  double *y = N_VGetArrayPointer(state), *dy = N_VGetArrayPointer(slope), feed = 1;
  calls++;
  for (int i = 0; i < N; i++) dy[i] = -constant[i] * activity(i, t) * y[i];
  for (int i = N - 1; i >= 0; i--) dy[i] += i > 0 ? -dy[i - 1] : feed;
  return 0;
}

static int sensitivity_rhs(int count, double t, N_Vector state, N_Vector slope, N_Vector* s,
                           N_Vector* ds, void* data, N_Vector work1, N_Vector work2) {
  double *y = N_VGetArrayPointer(state), inflow[N] = {0};
  calls++;
  for (int i = 0; i < N; i++) {
    double active = activity(i, t);
    for (int p = 0; p < count; p++) {
      double outflow = active * (constant[i] * NV_Ith_S(s[p], i) + (p == i ? y[i] : 0));
      NV_Ith_S(ds[p], i) = inflow[p] - outflow;
      inflow[p] = outflow;
    }
  }
  return 0;
}

int main(int argc, char** argv) {
  int cured = asksForCure(argc, argv);
  SUNContext context = newContext();
  N_Vector state = N_VNew_Serial(N, context), *sensitivities = N_VCloneVectorArray(N, state);
  N_VConst(1, state);
  for (int p = 0; p < N; p++) {
    constant[p] = 1 + p;
    N_VConst(0, sensitivities[p]);
  }
  void* solver = CVodeCreate(CV_BDF, context);
  CVodeInit(solver, rhs, 0, state);
  CVodeSStolerances(solver, 1e-6, 1e-8);
  CVodeSetMaxNumSteps(solver, 100000);
  useDenseSolver(solver, state);
  CVodeSensInit(solver, N, CV_STAGGERED, cured ? sensitivity_rhs : NULL, sensitivities);
  CVodeSetSensParams(solver, constant, constant, NULL);
  CVodeSensEEtolerances(solver);
  double t;
  int flag = CVode(solver, 60, state, &t, CV_NORMAL);
  printAndFree(solver, context, flag, calls);
  return 0;
}
