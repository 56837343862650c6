#include "mass.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "choice/matrices.h"

static sunTimerReal* arrayOf(const sunTimerMass* mass, void* vector) {
  return mass->entries.integrator->functions.N_VGetArrayPointer(vector);
}

/* ARKODE's tolerance is ignored. It holds a residual against the state's tolerances, which any
 * residual passes where the masses are small. */
static int solve(void* solver, void* matrix, void* x, void* b, sunTimerRealType tolerance) {
  (void)matrix, (void)tolerance;
  sunTimerMass* mass = solver;
  const sunTimerIntegrator* integrator = mass->entries.integrator;
  integrator->functions.GetErrWeights(integrator->mem, mass->weights);
  const sunTimerSparseStatus status =
      sunTimerRefinementSolve(&mass->refinement, &mass->entries.found.matrix,
                              arrayOf(mass, mass->weights), arrayOf(mass, b), arrayOf(mass, x));
  return status ? SUNDIALS_KRYLOV_FAILED : 0;
}

static int iterations(void* solver) {
  const sunTimerMass* mass = solver;
  return mass->refinement.iterations;
}

static void createIterative(sunTimerMass* mass, const sunTimerIntegrator* integrator, void* y) {
  const sunTimerFunctions* functions = &integrator->functions;
  void** const vectors[] = {&mass->weights, &mass->residual_weights, &mass->work[0],
                            &mass->work[1]};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
    *vectors[i] = functions->N_VClone(y);
    if (!*vectors[i]) return;
  }
  mass->made = functions->NewKrylovSolver(y, CHOICE_NO_SIDE, 1, integrator->context);
  if (!mass->made) return;
  memcpy((void*)mass->members, mass->made, sunTimerSolverSize(functions->release));
  mass->solver = mass;
  *sunTimerOperationOf(functions->release, mass, SUNTIMER_SOLVE) = (sunTimerCallback)solve;
  *sunTimerOperationOf(functions->release, mass, SUNTIMER_ITERATIONS) =
      (sunTimerCallback)iterations;
}

/* A band or sparse matrix is a stand-in until the first entries give it its shape. */
static void createDirect(sunTimerMass* mass, const sunTimerIntegrator* integrator, void* y) {
  const sunTimerFunctions* functions = &integrator->functions;
  const sunTimerMatrixKind kind = mass->plan->solver->matrix;
  const int n = (int)mass->plan->offer.length;
  if (kind == SUNTIMER_DENSE_MATRIX) {
    mass->matrix = functions->SUNDenseMatrix(n, n, integrator->context);
  } else if (kind == SUNTIMER_BAND_MATRIX) {
    mass->matrix = sunTimerNewBand(functions, n, (sunTimerBand){0, 0}, integrator->context);
  } else {
    mass->matrix = functions->SUNSparseMatrix(n, n, n, 0, integrator->context);
  }
  if (!mass->matrix) return;
  mass->made = functions->NewDirectSolver(y, mass->matrix, integrator->context);
  mass->solver = mass->made;
  if (mass->solver && kind == SUNTIMER_SPARSE_MATRIX) {
    functions->SUNLinSol_KLUSetOrdering(mass->solver, mass->plan->spec.ordering);
  }
}

sunTimerMass* sunTimerMassCreate(const sunTimerPlan* plan, const sunTimerIntegrator* integrator,
                                 void* y) {
  sunTimerMass* mass = calloc(1, sizeof *mass);
  if (!mass) return NULL;
  mass->plan = plan;
  if (sunTimerMassEntriesCreate(&mass->entries, &plan->offer, integrator, y) == SPARSE_OK) {
    (plan->solver->matrix ? createDirect : createIterative)(mass, integrator, y);
  }
  if (mass->solver) return mass;
  sunTimerMassFree(mass);
  return NULL;
}

void sunTimerMassFree(sunTimerMass* mass) {
  if (!mass) return;
  const sunTimerFunctions* functions = &mass->entries.integrator->functions;
  void* const vectors[] = {mass->weights, mass->residual_weights, mass->work[0], mass->work[1]};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) {
    if (vectors[i]) functions->N_VDestroy(vectors[i]);
  }
  if (mass->made) functions->SUNLinSolFree(mass->made);
  if (mass->matrix) functions->SUNMatDestroy(mass->matrix);
  sunTimerSparseFree(&mass->earlier_jacobian);
  sunTimerRefinementFree(&mass->refinement);
  sunTimerMassEntriesFree(&mass->entries);
  free(mass);
}

/* How many tolerances of error a residual of the sizes `rows` may cause, by inverse iteration.
 * It is about 3 for linear elements, and large where masses are nearly dependent. */
static double measureGain(sunTimerMass* mass, const sunTimerReal* rows,
                          const sunTimerReal* weights) {
  enum { ITERATIONS = 2 };
  const sunTimerSparse* matrix = &mass->entries.found.matrix;
  const int n = matrix->column_count;
  sunTimerReal *residual = arrayOf(mass, mass->work[0]), *error = arrayOf(mass, mass->work[1]);
  for (int i = 0; i < n; i++) {
    const double part = 4 * sunTimerEvaluatorRandom(&mass->entries.found.evaluator) - 3;
    residual[i] = (sunTimerReal)part * rows[i];
  }
  double gain = 1;
  for (int k = 0; k < ITERATIONS; k++) {
    if (sunTimerRefinementSolve(&mass->refinement, matrix, weights, residual, error)) break;
    double before = 0, after = 0;
    for (int i = 0; i < n; i++) {
      before += pow((double)(residual[i] / rows[i]), 2);
      after += pow((double)(error[i] * weights[i]), 2);
      residual[i] = error[i] * weights[i] * rows[i];
    }
    gain = fmax(gain, sqrt(after / before));
  }
  return gain;
}

void* sunTimerMassResidualWeights(sunTimerMass* mass, void* weights) {
  enum { GAINS_USES = 100 }; /* so that measuring it costs little beside the solves */
  const sunTimerFunctions* functions = &mass->entries.integrator->functions;
  sunTimerReal* rows = arrayOf(mass, mass->residual_weights);
  functions->N_VInv(weights, mass->work[0]);
  sunTimerSparseMultiplySizes(&mass->entries.found.matrix, arrayOf(mass, mass->work[0]), rows);
  if (mass->gains_uses == 0) {
    mass->gain = measureGain(mass, rows, arrayOf(mass, weights));
    mass->gains_uses = GAINS_USES;
  }
  mass->gains_uses--;
  for (int i = 0; i < mass->entries.found.matrix.column_count; i++) {
    rows[i] = (sunTimerReal)mass->gain / rows[i];
  }
  return mass->residual_weights;
}
