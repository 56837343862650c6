/* plate SIDE MEGABYTES: a matrix-free plate, in a process with so much address space. */
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sys/resource.h>

#include "model.h"

static int side, cells;

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < cells; i++) {
    NV_Ith_S(f, i) = (i ? u[i - 1] : 0) + (i < cells - 1 ? u[i + 1] : 0) +
                     (i >= side ? u[i - side] : 0) + (i < cells - side ? u[i + side] : 0) -
                     5 * u[i];
  }
  return 0;
}

int main(int argc, char** argv) {
  const rlim_t bytes = strtoul(argv[2], NULL, 10) * 1000000;
  if (setrlimit(RLIMIT_AS, &(struct rlimit){.rlim_cur = bytes, .rlim_max = bytes})) return 3;
  side = (int)strtol(argv[1], NULL, 10);
  cells = side * side;
  Model model = {.mem = NULL};
  createState(&model, cells, 1);
  model.mem = CVodeCreate(CV_BDF, model.context);
  CVodeInit(model.mem, rates, 0, model.y);
  CVodeSStolerances(model.mem, 1e-4, 1e-6);
  CVodeSetLinearSolver(model.mem, SUNLinSol_SPGMR(model.y, SUN_PREC_NONE, 0, model.context), NULL);
  const int flag = advance(&model, "cvode", 1);
  printf("{\"flag\":%d,\"value\":%.10g}\n", flag, NV_Ith_S(model.y, cells / 2 + side / 2));
  return 0;
}
