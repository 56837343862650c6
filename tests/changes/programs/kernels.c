/* ./kernels PACKAGE [custom] solves a ring of cells, and says whose operations did the work. With
 * `custom` its vector has a sum of its own. */
#include "model.h"

enum { N = 37 };

static int own_vector = 1;

static int rates(double t, N_Vector y, N_Vector ydot, void* data) {
  const double* u = N_VGetArrayPointer(y);
  for (int i = 0; i < N; i++)
    NV_Ith_S(ydot, i) = 100 * (u[(i + 1) % N] - u[i]) - i % 5 * u[i] * u[i];
  if (t > 0) own_vector = ydot->ops->nvlinearsum == N_VLinearSum_Serial;
  return 0;
}

static void customSum(double a, N_Vector x, double b, N_Vector y, N_Vector z) {
  N_VLinearSum_Serial(a, x, b, y, z);
}

/* Factors a matrix that needs its rows exchanged, and has SUNDIALS' own function solve with it. */
static double missOfSolution(const Model* model) {
  SUNMatZero(model->matrix);
  for (int i = 0; i < N; i++) {
    SM_ELEMENT_D(model->matrix, i, (i + 3) % N) = 2;
    SM_ELEMENT_D(model->matrix, i, i) = 1;
  }
  N_VConst(3, model->yp);
  SUNLinSolSetup(model->solver, model->matrix);
  SUNLinSolSolve_Dense(model->solver, model->matrix, model->y, model->yp, 0);
  N_VAddConst(model->y, -1, model->y);
  return N_VMaxNorm(model->y);
}

int main(int argc, char** argv) {
  Model model = {.rates = rates, .rtol = 1e-7, .atol = 1e-10, .bandwidth = DENSE};
  createState(&model, N, 1);
  if (argc > 2) model.y->ops->nvlinearsum = customSum;
  start(&model, argv[1]);
  if (advance(&model, argv[1], 1) < 0) return 1;
  const double sum = N_VL1Norm(model.y);
  printf("{\"sum\": %.17g, \"own_vector\": %d, \"own_lu\": %d, \"miss\": %g}\n", sum, own_vector,
         model.solver->ops->setup == SUNLinSolSetup_Dense, missOfSolution(&model));
  return 0;
}
