/* Integrates a DAE that starts at rest with IDA. */
#include <math.h>

#include <ida/ida.h>

#include "model.h"

static void* ida;
static N_Vector derivative;
static const Linear* linear_solver;

static int residual(sunrealtype t, N_Vector y, N_Vector yp, N_Vector f, void* data) {
  (void)data;
  modelFunction(t, N_VGetArrayPointer(y), N_VGetArrayPointer(yp), N_VGetArrayPointer(f));
  return 0;
}

/* With the increments that IDA's guide gives for its own difference quotients. */
static int jacobian(sunrealtype t, sunrealtype cj, N_Vector y, N_Vector yp, N_Vector f,
                    SUNMatrix matrix, void* data, N_Vector weights, N_Vector increments,
                    N_Vector unused) {
  (void)data, (void)unused;
  const sunindextype n = N_VGetLength(y);
  IDAGetErrWeights(ida, weights);
  for (sunindextype j = 0; j < n; j++) {
    const double size = fmax(fabs(NV_Ith_S(y, j)), fabs(NV_Ith_S(yp, j) / cj));
    NV_Ith_S(increments, j) = fmax(sqrt(SUN_UNIT_ROUNDOFF) * size, 1 / NV_Ith_S(weights, j));
  }
  const Point point = {.t = t,
                       .cj = cj,
                       .y = NV_DATA_S(y),
                       .yp = NV_DATA_S(yp),
                       .f = NV_DATA_S(f),
                       .increments = NV_DATA_S(increments)};
  linear_solver->jacobian(&point, matrix);
  return 0;
}

int integratorCreate(const Model* model, N_Vector y, const Linear* linear) {
  linear_solver = linear;
  derivative = N_VClone(y);
  N_VConst(0, derivative);
  ida = IDACreate(y->sunctx);
  return IDAInit(ida, residual, 0, y, derivative) ||
         IDASStolerances(ida, model->rtol, model->atol) || IDASetMaxNumSteps(ida, 100000) ||
         IDASetLinearSolver(ida, linear->solver, linear->matrix) ||
         (linear->jacobian && IDASetJacFn(ida, jacobian));
}

int integratorAdvance(sunrealtype t, N_Vector y) {
  return IDASolve(ida, t, &t, y, derivative, IDA_NORMAL);
}

long integratorFree(void) {
  long steps = 0;
  IDAGetNumSteps(ida, &steps);
  IDAFree(&ida);
  N_VDestroy(derivative);
  return steps;
}
