#include "refinement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "evaluator.h"

/* Each tightening drops a thousandth as much and allows ten times the fill. */
static const double first_drop = 1e-4, tightening = 1e-3, fill_growth = 10;
enum { MOST_TIGHTENINGS = 4 }; /* the factors are then complete, to rounding */
/* With a slower fall of the corrections, better factors cost less than more iterations. */
static const double least_fall = 0.1;

static sunTimerSparseStatus factor(sunTimerRefinement* refinement, const sunTimerSparse* matrix,
                                   const sunTimerReal* weights) {
  const sunTimerIluSettings settings = {.kind = ILU_THRESHOLD,
                                        .drop =
                                            first_drop * pow(tightening, refinement->tightenings),
                                        .fill = pow(fill_growth, 1 + refinement->tightenings),
                                        .scale = 1,
                                        .weights = weights};
  sunTimerSparseStatus status = sunTimerPermute(matrix, weights, NULL, NULL, &refinement->order);
  if (!status) status = sunTimerIluFactor(&refinement->ilu, matrix, &refinement->order, &settings);
  refinement->has_factors = status == SPARSE_OK;
  return status;
}

/* The largest weighted component, or one that is not a number. */
static double sizeOf(const sunTimerReal* vector, const sunTimerReal* weights, int n) {
  double largest = 0;
  for (int i = 0; i < n; i++) {
    const double size = fabs((double)(vector[i] * weights[i]));
    if (isnan(size)) return size;
    if (size > largest) largest = size;
  }
  return largest;
}

/* Whether it has converged. */
static int refine(sunTimerRefinement* refinement, const sunTimerSparse* matrix,
                  const sunTimerReal* weights, const sunTimerReal* b, sunTimerReal* x) {
  const int n = matrix->column_count;
  sunTimerReal* correction = refinement->correction;
  sunTimerIluSolve(&refinement->ilu, &refinement->order, b, x);
  double last = sizeOf(x, weights, n);
  const double goal = sqrt(SPARSE_EPSILON) * last;
  while (isfinite(last)) {
    refinement->iterations++;
    sunTimerSparseMultiply(matrix, x, correction);
    for (int i = 0; i < n; i++) correction[i] = b[i] - correction[i];
    sunTimerIluSolve(&refinement->ilu, &refinement->order, correction, correction);
    for (int i = 0; i < n; i++) x[i] += correction[i];
    const double size = sizeOf(correction, weights, n);
    if (size <= goal) return 1;
    if (size > least_fall * last) return 0;
    last = size;
  }
  return 0;
}

sunTimerSparseStatus sunTimerRefinementSolve(sunTimerRefinement* refinement,
                                             const sunTimerSparse* matrix,
                                             const sunTimerReal* weights, const sunTimerReal* b,
                                             sunTimerReal* x) {
  const int n = matrix->column_count;
  refinement->iterations = 0;
  if (!isfinite(sizeOf(b, weights, n))) { /* the error test will reject it, as a direct solver's */
    memcpy(x, b, n * sizeof *x);
    return SPARSE_OK;
  }
  if (!refinement->correction) refinement->correction = sunTimerSparseArray((size_t)n, sizeof *x);
  if (!refinement->correction) return SPARSE_NO_MEMORY;
  if (refinement->has_factors && refine(refinement, matrix, weights, b, x)) return SPARSE_OK;
  for (;; refinement->tightenings++) {
    const sunTimerSparseStatus status = factor(refinement, matrix, weights);
    if (status == SPARSE_NO_MEMORY) return status;
    if (!status && refine(refinement, matrix, weights, b, x)) return SPARSE_OK;
    if (refinement->tightenings == MOST_TIGHTENINGS) return SPARSE_RECOVERABLE;
  }
}

void sunTimerRefinementFree(sunTimerRefinement* refinement) {
  sunTimerPermutedFree(&refinement->order);
  sunTimerIluFree(&refinement->ilu);
  free(refinement->correction);
}
