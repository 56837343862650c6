/* conserved PACKAGE hub|network: stiff reactions that keep the total mass, whose loss is printed.
 * Newton's method keeps it too, but only with each entry of the Jacobian. */
#include "model.h"

enum { N = 200 };

static double rateConstant(int i, double decades) { return pow(10, decades * (i * 37 % N) / N); }

/* All species exchange with the first, whose row is full. */
static int hub(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  NV_Ith_S(f, 0) = 0;
  for (int i = 1; i < N; i++) {
    const double flow = rateConstant(i, 8) * (u[0] * (2 + sin(t + i)) / N - u[i] * (1 + u[i]));
    NV_Ith_S(f, i) = flow;
    NV_Ith_S(f, 0) -= flow;
  }
  return 0;
}

/* Neighbours exchange fast. A slower path between distant species opens as the time passes. */
static int network(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  const double opening = t < 1 ? 0 : 1e5 * (t - 1) / t;
  N_VConst(0, f);
  for (int i = 0; i < N - 1; i++) {
    const double flow = 1e9 * (u[i] * (2 + sin(log1p(t) + i)) - u[i + 1] * (2 + u[i + 1]));
    NV_Ith_S(f, i) -= flow;
    NV_Ith_S(f, i + 1) += flow;
    const double leak = i % 10 ? 0 : opening * u[i];
    NV_Ith_S(f, i) -= leak;
    NV_Ith_S(f, (i + 75) % N) += leak;
  }
  return 0;
}

int main(int argc, char** argv) {
  Model model = {
      .rates = is(argv[2], "hub") ? hub : network, .rtol = 1e-6, .atol = 1e-12, .bandwidth = DENSE};
  createState(&model, N, 1.0 / N);
  start(&model, argv[1]);
  const int flag = advance(&model, argv[1], 20);
  printf("{\"flag\":%d,\"loss\":%.10g}\n", flag, fabs(1 - N_VL1Norm(model.y)));
  return 0;
}
