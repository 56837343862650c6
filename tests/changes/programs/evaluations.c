/* evaluations cvode|ida|arkode CASE: functions that mind where and how they are called. */
#include "model.h"

enum { N = 40, CELLS = N / 2 };
static long refused;
static double largest_fraction;

/* Suction heads, which must not be positive. Every other one stays at 0. */
static int heads(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < N; i++) {
    if (u[i] > 0) {
      refused++;
      return 1;
    }
    NV_Ith_S(f, i) = (i % 2 ? u[i - 1] - 1 : 0) - u[i];
  }
  return 0;
}

static int headsJacobian(double t, N_Vector y, N_Vector f, SUNMatrix jacobian, void* data,
                         N_Vector work1, N_Vector work2, N_Vector work3) {
  for (int i = 0; i < N; i++) {
    SM_ELEMENT_D(jacobian, i, i) = -1;
    if (i % 2) SM_ELEMENT_D(jacobian, i, i - 1) = 1;
  }
  return 0;
}

static void startHeads(Model* model, const char* package) {
  model->rates = heads;
  start(model, package);
  N_Vector signs = N_VClone(model->y);
  N_VConst(-1, signs);
  if (is(package, "ida")) IDASetConstraints(model->mem, signs);
  if (is(package, "arkode")) ARKStepSetConstraints(model->mem, signs);
  if (is(package, "cvode")) {
    CVodeSetConstraints(model->mem, signs);
    CVodeSetJacFn(model->mem, headsJacobian);
  }
  N_VDestroy(signs);
}

/* Pressures in pascals, then vapour fractions that start at 0 and stay below 0.1. */
static int vapour(double t, N_Vector y, N_Vector f, void* data) {
  const double *p = NV_DATA_S(y), *x = p + CELLS;
  for (int i = 0; i < CELLS; i++) {
    largest_fraction = fmax(largest_fraction, fabs(x[i]));
    NV_Ith_S(f, i) = 1e3 * ((i ? p[i - 1] : 2e5) - 2 * p[i] + (i < CELLS - 1 ? p[i + 1] : 1e5));
    NV_Ith_S(f, CELLS + i) = (t > 0.5 ? 5e-7 * p[i] : 0) - x[i];
  }
  return 0;
}

#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR >= 707
static const double conductance = 1e4;
static double flux[N + 1];

static int prepareFluxes(double t, N_Vector y, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i <= N; i++) flux[i] = conductance * ((i < N ? u[i] : 0) - (i ? u[i - 1] : 0));
  return 0;
}

static int fromFluxes(double t, N_Vector y, N_Vector f, void* data) {
  for (int i = 0; i < N; i++) NV_Ith_S(f, i) = flux[i + 1] - flux[i] + 100 - NV_Ith_S(y, i);
  return 0;
}

static int fluxJacobian(double t, N_Vector y, N_Vector f, SUNMatrix jacobian, void* data,
                        N_Vector work1, N_Vector work2, N_Vector work3) {
  for (int i = 0; i < N; i++) {
    SM_ELEMENT_D(jacobian, i, i) = -2 * conductance - 1;
    if (i) SM_ELEMENT_D(jacobian, i, i - 1) = SM_ELEMENT_D(jacobian, i - 1, i) = conductance;
  }
  return 0;
}

static void startWithHook(Model* model) {
  model->rates = fromFluxes;
  start(model, "arkode");
  ARKodeSetPreRhsFn(model->mem, prepareFluxes);
  ARKodeSetJacFn(model->mem, fluxJacobian);
}
#else
static void startWithHook(Model* model) { abort(); }
#endif

int main(int argc, char** argv) {
  Model model = {.rates = vapour, .rtol = 1e-6, .atol = 1e-9, .bandwidth = DENSE};
  createState(&model, N, 0);
  if (is(argv[2], "constraints")) {
    startHeads(&model, argv[1]);
  } else if (is(argv[2], "hook")) {
    startWithHook(&model);
  } else {
    for (int i = 0; i < CELLS; i++) NV_Ith_S(model.y, i) = 1e5;
    start(&model, argv[1]);
  }
  const int flag = advance(&model, argv[1], 1);
  printf("{\"flag\":%d,\"value\":%.10g,\"refused\":%ld,\"largest_fraction\":%g}\n", flag,
         NV_Ith_S(model.y, 1), refused, largest_fraction);
  return 0;
}
