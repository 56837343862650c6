/* Robertson and HIRES, with the reference values of the Test Set for IVP Solvers (CWI, Amsterdam,
 * and the University of Bari), and exponential decay. */
#include "small_problems.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  Problem problem;
  sunrealtype end;
  sunrealtype initial[8];
} Small;

static void start(Problem* problem, sunrealtype* y) {
  for (sunindextype i = 0; i < problem->unknowns; i++) y[i] = ((Small*)problem)->initial[i];
}

static int advance(Problem* problem, void* cvode, int output, N_Vector y) {
  sunrealtype t = ((Small*)problem)->end;
  (void)output;
  return CVode(cvode, t, y, &t, CV_NORMAL);
}

static int advanceStepwise(Problem* problem, void* cvode, int output, N_Vector y) {
  const sunrealtype end = ((Small*)problem)->end;
  (void)output;
  for (sunrealtype t = 0; t < end;) {
    const int flag = CVode(cvode, end, y, &t, CV_ONE_STEP);
    if (flag < 0) return flag;
  }
  return CVodeGetDky(cvode, end, 0, y);
}

static Problem* create(Small model) {
  Small* small = malloc(sizeof *small);
  if (!small) return NULL;
  *small = model;
  small->problem.outputs = 1;
  small->problem.start = start;
  small->problem.advance = advance;
  return &small->problem;
}

static double relativeError(const sunrealtype* y, const double* reference, int count) {
  double error = 0;
  for (int i = 0; i < count; i++) error = worseError(error, y[i], reference[i], 0);
  return error;
}

static int robertson(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  const sunrealtype* y = N_VGetArrayPointer(state);
  sunrealtype* f = N_VGetArrayPointer(rate);
  (void)t, (void)data;
  f[0] = -0.04 * y[0] + 1e4 * y[1] * y[2];
  f[2] = 3e7 * y[1] * y[1];
  f[1] = -f[0] - f[2];
  return 0;
}

Problem* robertsonCreate(void) {
  return create((Small){{.unknowns = 3, .rtol = 1e-6, .atol = 1e-16, .rhs = robertson}, 1e11, {1}});
}

Problem* robertsonOneStepCreate(void) {
  Problem* problem = robertsonCreate();
  if (problem) problem->advance = advanceStepwise;
  return problem;
}

double robertsonError(const sunrealtype* y) {
  static const double published[] = {0.2083340149701255e-7, 0.8333360770334713e-13,
                                     0.9999999791665050};
  return relativeError(y, published, 3);
}

static int hires(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  const sunrealtype* y = N_VGetArrayPointer(state);
  sunrealtype* f = N_VGetArrayPointer(rate);
  const sunrealtype bound = 280 * y[5] * y[7];
  (void)t, (void)data;
  f[0] = -1.71 * y[0] + 0.43 * y[1] + 8.32 * y[2] + 0.0007;
  f[1] = 1.71 * y[0] - 8.75 * y[1];
  f[2] = -10.03 * y[2] + 0.43 * y[3] + 0.035 * y[4];
  f[3] = 8.32 * y[1] + 1.71 * y[2] - 1.12 * y[3];
  f[4] = -1.745 * y[4] + 0.43 * y[5] + 0.43 * y[6];
  f[5] = -bound + 0.69 * y[3] + 1.71 * y[4] - 0.43 * y[5] + 0.69 * y[6];
  f[6] = bound - 1.81 * y[6];
  f[7] = -f[6];
  return 0;
}

Problem* hiresCreate(void) {
  return create((Small){{.unknowns = 8, .rtol = 1e-7, .atol = 1e-11, .rhs = hires},
                        321.8122,
                        {1, 0, 0, 0, 0, 0, 0, 0.0057}});
}

double hiresError(const sunrealtype* y) {
  static const double published[] = {
      0.7371312573325668e-3, 0.1442485726316185e-3, 0.5888729740967575e-4, 0.1175651343283149e-2,
      0.2386356198831331e-2, 0.6238968252742796e-2, 0.2849998395185769e-2, 0.2850001604814231e-2};
  return relativeError(y, published, 8);
}

static int decay(sunrealtype t, N_Vector state, N_Vector rate, void* data) {
  (void)t, (void)data;
  N_VScale(-1, state, rate);
  return 0;
}

Problem* decayCreate(void) {
  return create((Small){{.unknowns = 1, .rtol = 1e-4, .atol = 1e-8, .rhs = decay}, 0.05, {1}});
}

double decayError(const sunrealtype* y) { return worseError(0, y[0], exp(-0.05), 0); }
