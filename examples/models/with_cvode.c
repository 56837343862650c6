/* Integrates an ODE with CVODE. */
#include <math.h>

#include <cvode/cvode.h>

#include "model.h"

static void* cvode;
static const Linear* linear_solver;

static int rate(sunrealtype t, N_Vector y, N_Vector f, void* data) {
  (void)data;
  modelFunction(t, N_VGetArrayPointer(y), NULL, N_VGetArrayPointer(f));
  return 0;
}

/* With the increments that CVODE's guide gives for its own difference quotients. */
static int jacobian(sunrealtype t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data,
                    N_Vector weights, N_Vector increments, N_Vector unused) {
  (void)data, (void)unused;
  const sunindextype n = N_VGetLength(y);
  sunrealtype gamma = 0;
  CVodeGetCurrentGamma(cvode, &gamma);
  CVodeGetErrWeights(cvode, weights);
  const double norm = N_VWrmsNorm(f, weights);
  const double least = norm > 0 ? 1000 * fabs(gamma) * SUN_UNIT_ROUNDOFF * (double)n * norm : 1;
  for (sunindextype j = 0; j < n; j++) {
    NV_Ith_S(increments, j) =
        fmax(sqrt(SUN_UNIT_ROUNDOFF) * fabs(NV_Ith_S(y, j)), least / NV_Ith_S(weights, j));
  }
  const Point point = {
      .t = t, .y = NV_DATA_S(y), .f = NV_DATA_S(f), .increments = NV_DATA_S(increments)};
  linear_solver->jacobian(&point, matrix);
  return 0;
}

int integratorCreate(const Model* model, N_Vector y, const Linear* linear) {
  linear_solver = linear;
  cvode = CVodeCreate(CV_BDF, y->sunctx);
  return CVodeInit(cvode, rate, 0, y) || CVodeSStolerances(cvode, model->rtol, model->atol) ||
         CVodeSetMaxNumSteps(cvode, 100000) ||
         CVodeSetLinearSolver(cvode, linear->solver, linear->matrix) ||
         (linear->jacobian && CVodeSetJacFn(cvode, jacobian));
}

int integratorAdvance(sunrealtype t, N_Vector y) { return CVode(cvode, t, y, &t, CV_NORMAL); }

long integratorFree(void) {
  long steps = 0;
  CVodeGetNumSteps(cvode, &steps);
  CVodeFree(&cvode);
  return steps;
}
