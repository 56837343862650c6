/* Factors a band with SUNDIALS' solver, and all else with sparse/ilu. */
#include "preconditioner.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int orderByAmd(const void* context, const sunTimerSparse* pattern, int* order) {
  const sunTimerFunctions* functions = context;
  const int n = pattern->column_count;
  return functions->amd_order(n, pattern->start, pattern->rows, order, NULL, NULL) < 0 ? -1 : 0;
}

static int orderByColamd(const void* context, const sunTimerSparse* pattern, int* order) {
  enum { STATISTICS = 20 };
  const sunTimerFunctions* functions = context;
  const int n = pattern->column_count;
  const size_t room = functions->colamd_recommended(sunTimerSparseCount(pattern), n, n);
  int* work = room && room <= INT_MAX ? malloc((room + n + 1 + STATISTICS) * sizeof *work) : NULL;
  if (!work) return -1;
  int* columns = work + room;
  memcpy(work, pattern->rows, sunTimerSparseCount(pattern) * sizeof *work);
  memcpy(columns, pattern->start, ((size_t)n + 1) * sizeof *work);
  const int is_done = functions->colamd(n, n, (int)room, work, columns, NULL, columns + n + 1);
  memcpy(order, columns, n * sizeof *order);
  free(work);
  return is_done ? 0 : -1;
}

static sunTimerSparseStatus factorIncompletely(sunTimerFactors* factors, sunTimerSource* source,
                                               const sunTimerPlan* plan,
                                               sunTimerIluSettings* settings) {
  const sunTimerSpec* spec = &plan->spec;
  const sunTimerSparse* matrix = &source->jacobian.matrix;
  if (factors->revision != source->jacobian.revision) {
    const sunTimerOrdering ordering = spec->ordering == CHOICE_AMD      ? orderByAmd
                                      : spec->ordering == CHOICE_COLAMD ? orderByColamd
                                                                        : NULL;
    const sunTimerSparseStatus status =
        sunTimerPermute(matrix, plan->offer.is_dae ? settings->weights : NULL, ordering,
                        &source->functions, &factors->order);
    if (status) return status;
  }
  const sunTimerPreconditionerKind kind = spec->preconditioner->kind;
  settings->kind = kind == CHOICE_PRE_JACOBI ? ILU_DIAGONAL
                   : kind == CHOICE_PRE_ILU  ? ILU_PATTERN
                                             : ILU_THRESHOLD;
  settings->drop = spec->drop;
  settings->fill = spec->fill;
  return sunTimerIluFactor(&factors->ilu, matrix, &factors->order, settings);
}

static sunTimerSparseStatus factorBand(sunTimerFactors* factors, sunTimerSource* source,
                                       const sunTimerPlan* plan, void* context,
                                       const sunTimerIluSettings* settings) {
  const sunTimerFunctions* functions = &source->functions;
  const sunTimerSparse* matrix = &source->jacobian.matrix;
  const int n = matrix->column_count;
  if (!factors->band_matrix) factors->band_matrix = sunTimerNewBand(functions, n, 0, 0, context);
  if (factors->band_matrix && !factors->band_solver) {
    factors->band_solver =
        functions->SUNLinSol_Band(source->weights, factors->band_matrix, context);
  }
  if (!factors->band_solver) return SPARSE_NO_MEMORY;
  if (factors->revision != source->jacobian.revision) {
    factors->band = sunTimerBandOf(&plan->spec, matrix);
    const sunTimerSparseStatus status =
        sunTimerResizeBand(functions, factors->band_matrix, n, factors->band, context);
    if (status) return status;
  }
  functions->SUNMatZero(factors->band_matrix);
  sunTimerFillBand(functions, matrix, (sunTimerReal)settings->shift, (sunTimerReal)settings->scale,
                   factors->band, factors->band_matrix);
  const int flag = functions->SUNLinSolSetup(factors->band_solver, factors->band_matrix);
  return flag ? SPARSE_RECOVERABLE : SPARSE_OK;
}

sunTimerSparseStatus sunTimerFactorsSetUp(sunTimerFactors* factors, sunTimerSource* source,
                                          const sunTimerPlan* plan,
                                          const sunTimerIntegrator* integrator,
                                          sunTimerReal gamma) {
  sunTimerIluSettings settings = {.shift = plan->offer.is_dae ? 0 : 1,
                                  .scale = plan->offer.is_dae ? 1 : -(double)gamma,
                                  .weights = sunTimerSourceWeights(source, integrator)};
  const sunTimerSparseStatus status =
      plan->spec.preconditioner->kind == CHOICE_PRE_BAND
          ? factorBand(factors, source, plan, integrator->context, &settings)
          : factorIncompletely(factors, source, plan, &settings);
  factors->revision = status ? 0 : source->jacobian.revision; /* other pivots may do better */
  return status;
}

int sunTimerFactorsSolve(sunTimerFactors* factors, const sunTimerFunctions* functions, void* right,
                         void* solution) {
  if (!factors->revision) return 1;
  if (factors->band_solver) {
    return functions->SUNLinSolSolve(factors->band_solver, factors->band_matrix, solution, right,
                                     0) != 0;
  }
  sunTimerIluSolve(&factors->ilu, &factors->order, functions->N_VGetArrayPointer(right),
                   functions->N_VGetArrayPointer(solution));
  return 0;
}

void sunTimerFactorsFree(sunTimerFactors* factors, const sunTimerFunctions* functions) {
  sunTimerPermutedFree(&factors->order);
  sunTimerIluFree(&factors->ilu);
  if (factors->band_solver) functions->SUNLinSolFree(factors->band_solver);
  if (factors->band_matrix) functions->SUNMatDestroy(factors->band_matrix);
}
