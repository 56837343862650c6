/* kinetics robertson|brusselator [deduced]: stiff reactions on which differences go wrong. */
#include "model.h"

/* Its second component ends far below its tolerance, and its square still matters. */
static int robertson(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  const double *u = NV_DATA_S(y), *slope = NV_DATA_S(yp);
  const double gain = -0.04 * u[0] + 1e4 * u[1] * u[2];
  NV_Ith_S(r, 0) = gain - slope[0];
  NV_Ith_S(r, 1) = -gain - 3e7 * u[1] * u[1] - slope[1];
  NV_Ith_S(r, 2) = u[0] + u[1] + u[2] - 1;
  return 0;
}

static int solveRobertson(Model* model) {
  N_VConst(0, model->yp);
  NV_Ith_S(model->y, 0) = 1;
  NV_Ith_S(model->yp, 0) = -0.04;
  NV_Ith_S(model->yp, 1) = 0.04;
  startIda(model, robertson);
  N_Vector atol = N_VClone(model->y);
  N_VConst(1e-6, atol);
  NV_Ith_S(atol, 0) = 1e-8;
  IDASVtolerances(model->mem, 1e-4, atol);
  N_VDestroy(atol);
  return advance(model, "ida", 4e8);
}

static int brusselator(double t, N_Vector y, N_Vector f, void* data) {
  const double u = NV_Ith_S(y, 0), v = NV_Ith_S(y, 1), w = NV_Ith_S(y, 2);
  NV_Ith_S(f, 0) = 1 - (w + 1) * u + v * u * u;
  NV_Ith_S(f, 1) = w * u - v * u * u;
  NV_Ith_S(f, 2) = (3.5 - w) / 5e-6 - w * u;
  return 0;
}

static int solveBrusselator(Model* model, int is_deduced) {
  N_VConst(3, model->y);
  NV_Ith_S(model->y, 0) = 1.2;
  start(model, "arkode");
#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR >= 701
  ARKodeSetDeduceImplicitRhs(model->mem, is_deduced);
  ARKodeSetAutonomous(model->mem, is_deduced);
#endif
  return advance(model, "arkode", 5);
}

int main(int argc, char** argv) {
  Model model = {.rates = brusselator, .rtol = 1e-6, .atol = 1e-10, .bandwidth = DENSE};
  createState(&model, 3, 0);
  const int flag =
      is(argv[1], "robertson") ? solveRobertson(&model) : solveBrusselator(&model, argc > 2);
  printf("{\"flag\":%d,\"value\":%.10g}\n", flag, NV_Ith_S(model.y, 0));
  return 0;
}
