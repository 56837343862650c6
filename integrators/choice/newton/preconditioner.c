/* Factors a band with SUNDIALS' solver, and all else with sparse/ilu. */
#include "preconditioner.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double tightening = 1e-3;

static int orderByAmd(const sunTimerFunctions* functions, const sunTimerSparse* pattern,
                      int* order) {
  const int n = pattern->column_count;
  return functions->amd_order(n, pattern->start, pattern->rows, order, NULL, NULL) < 0 ? -1 : 0;
}

static int orderByColamd(const sunTimerFunctions* functions, const sunTimerSparse* pattern,
                         int* order) {
  enum { STATISTICS = 20 };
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

typedef struct {
  const sunTimerFunctions* functions;
  int kind;
  sunTimerSharedPattern* shared; /* the pattern that is to be ordered, or NULL */
} Ordering;

static int orderColumns(const void* context, const sunTimerSparse* pattern, int* order) {
  const Ordering* ordering = context;
  const int is_amd = ordering->kind == CHOICE_AMD;
  const sunTimerSharedResult which = is_amd ? SHARED_AMD_ORDER : SHARED_COLAMD_ORDER;
  const size_t bytes = (size_t)pattern->column_count * sizeof *order;
  if (sunTimerSharedRecall(ordering->shared, which, order, bytes)) return 0;
  if ((is_amd ? orderByAmd : orderByColamd)(ordering->functions, pattern, order)) return -1;
  sunTimerSharedRemember(ordering->shared, which, order, bytes);
  return 0;
}

/* Small entries matter where equations are nearly dependent, and the residual does not show that
 * they are missing. So `drop` falls whenever Newton's method has failed in a tenth of the steps. */
static void watchFailures(sunTimerFactors* factors, const sunTimerIntegrator* integrator) {
  enum { WATCHED_STEPS = 100, TOO_MANY_FAILURES = 10 };
  long steps = 0, failures = 0;
  integrator->functions.GetNumSteps(integrator->mem, &steps);
  integrator->functions.GetNumNonlinSolvConvFails(integrator->mem, &failures);
  const int is_over = steps < factors->steps || steps > factors->steps + WATCHED_STEPS;
  if (!is_over && failures < factors->failures + TOO_MANY_FAILURES) return;
  if (!is_over) factors->tightenings++;
  factors->steps = steps;
  factors->failures = failures;
}

static sunTimerSparseStatus factorIncompletely(sunTimerFactors* factors, sunTimerSource* source,
                                               const sunTimerPlan* plan,
                                               sunTimerIluSettings* settings) {
  const sunTimerSpec* spec = &plan->spec;
  const sunTimerSparse* matrix = sunTimerSourceMatrix(source);
  if (factors->revision != sunTimerSourceRevision(source)) {
    /* Without the identity in it, the matrix may need its rows exchanged to have a diagonal. */
    const sunTimerReal* matched_by = settings->shift == 0 ? settings->weights : NULL;
    const int is_ordered = spec->ordering == CHOICE_AMD || spec->ordering == CHOICE_COLAMD;
    const Ordering ordering = {.functions = &source->functions,
                               .kind = spec->ordering,
                               .shared = matched_by ? NULL : sunTimerSourceShared(source)};
    const sunTimerSparseStatus status = sunTimerPermute(
        matrix, matched_by, is_ordered ? orderColumns : NULL, &ordering, &factors->order);
    if (status) return status;
  }
  const sunTimerPreconditionerKind kind = spec->preconditioner->kind;
  settings->kind = kind == CHOICE_PRE_JACOBI ? ILU_DIAGONAL
                   : kind == CHOICE_PRE_ILU  ? ILU_PATTERN
                                             : ILU_THRESHOLD;
  settings->drop = spec->drop * pow(tightening, factors->tightenings);
  settings->fill = spec->fill;
  return sunTimerIluFactor(&factors->ilu, matrix, &factors->order, settings);
}

static sunTimerSparseStatus factorBand(sunTimerFactors* factors, sunTimerSource* source,
                                       const sunTimerPlan* plan, void* context,
                                       const sunTimerIluSettings* settings) {
  const sunTimerFunctions* functions = &source->functions;
  const sunTimerSparse* matrix = sunTimerSourceMatrix(source);
  const int n = matrix->column_count;
  if (!factors->band_matrix) {
    factors->band_matrix = sunTimerNewBand(functions, n, (sunTimerBand){0, 0}, context);
  }
  if (factors->band_matrix && !factors->band_solver) {
    void* block = functions->N_VNewEmpty_Serial(n, context); /* it takes no distributed vector */
    if (!block) return SPARSE_NO_MEMORY;
    factors->band_solver = functions->SUNLinSol_Band(block, factors->band_matrix, context);
    functions->N_VDestroy(block);
  }
  if (!factors->band_solver) return SPARSE_NO_MEMORY;
  if (factors->revision != sunTimerSourceRevision(source)) {
    factors->band = sunTimerBandOf(&plan->spec, matrix);
    const sunTimerSparseStatus status =
        sunTimerSourceResizeBand(source, factors->band_matrix, factors->band, context);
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
                                          sunTimerNewtonForm form) {
  sunTimerIluSettings settings = {.shift = form.shift,
                                  .scale = form.scale,
                                  .weights = sunTimerSourceWeights(source, integrator)};
  /* A replay from a checkpoint must get the factors of the first pass. */
  if (!integrator->conditions->has_checkpoints && !plan->offer.problem->tests_function)
    watchFailures(factors, integrator);
  factors->is_empty = plan->offer.length == 0;
  sunTimerSparseStatus status = SPARSE_OK;
  if (!factors->is_empty) {
    status = plan->spec.preconditioner->kind == CHOICE_PRE_BAND
                 ? factorBand(factors, source, plan, integrator->context, &settings)
                 : factorIncompletely(factors, source, plan, &settings);
  }
  status = sunTimerRanksAgree(source->turns.ranks, status);
  factors->is_ready = status == SPARSE_OK;
  factors->revision = status ? 0 : sunTimerSourceRevision(source); /* other pivots may do better */
  return status;
}

int sunTimerFactorsSolve(sunTimerFactors* factors, const sunTimerFunctions* functions, void* right,
                         void* solution) {
  if (!factors->is_ready) return 1;
  if (factors->is_empty) return 0;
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
