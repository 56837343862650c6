/* krylov cvode|ida|arkode CASE: problems on which SUNDIALS accepts a Krylov solver's poor answers.
 */
#include "model.h"

enum { ROD = 400, CELLS = 100 };
static double wind;

static int heat(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < ROD; i++) {
    const double left = i ? u[i - 1] : 0, right = i < ROD - 1 ? u[i + 1] : 0;
    NV_Ith_S(f, i) = ROD * ROD * (left - 2 * u[i] + right) + wind * ROD * (left - u[i]) + 8;
  }
  return 0;
}

/* Slow cells, and a sensor of 1 pF and 1 TOhm in SI units, whose residual is tiny. */
static int sensor(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  const double *u = NV_DATA_S(y), *slope = NV_DATA_S(yp);
  for (int i = 0; i < CELLS; i++) {
    const double flow = (i ? u[i - 1] - u[i] : 0) + (i < CELLS - 1 ? u[i + 1] - u[i] : 0);
    NV_Ith_S(r, i) = slope[i] - 0.01 * flow - t * (1 - u[i]) * (1 + i % 3) / 2;
  }
  NV_Ith_S(r, CELLS) = 1e-12 * slope[CELLS] - (u[CELLS - 1] - u[CELLS]) / 1e12;
  return 0;
}

int main(int argc, char** argv) {
  Model model = {.rates = heat, .rtol = 1e-4, .atol = 1e-6, .bandwidth = 1};
  const int has_sensor = is(argv[2], "sensor");
  wind = is(argv[2], "wind") ? 50 : 0;
  createState(&model, has_sensor ? CELLS + 1 : ROD, 0);
  if (has_sensor) {
    N_VConst(0, model.yp);
    startIda(&model, sensor);
  } else {
    start(&model, argv[1]);
  }
  if (strstr(argv[2], "linear")) ARKStepSetLinear(model.mem, 0);
  if (strstr(argv[2], "fixed")) ARKStepSetFixedStep(model.mem, 0.01);
  const int flag = advance(&model, argv[1], has_sensor ? 3 : 0.1);
  printf("{\"flag\":%d,\"value\":%.10g}\n", flag, NV_Ith_S(model.y, has_sensor ? CELLS : ROD / 2));
  return 0;
}
