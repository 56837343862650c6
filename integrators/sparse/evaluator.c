/* Chooses where to evaluate the function. */
#include "evaluator.h"

#include <math.h>
#include <stdlib.h>

#include "direction.h"

static double larger(double a, double b) { return a > b ? a : b; }
static double magnitude(sunTimerReal x) { return fabs((double)x); }

sunTimerSparseStatus sunTimerEvaluatorCreate(sunTimerEvaluator* evaluator,
                                             const sunTimerModel* model) {
  const size_t n = (size_t)model->unknowns;
  sunTimerReal* arrays =
      sunTimerSparseArray((model->takes_derivatives ? 7 : 4) * n, sizeof *arrays);
  if (!arrays) return SPARSE_NO_MEMORY;
  *evaluator = (sunTimerEvaluator){.model = *model,
                                   .base = arrays,
                                   .step = arrays + n,
                                   .y = arrays + 2 * n,
                                   .f = arrays + 3 * n};
  if (model->takes_derivatives) {
    evaluator->base_yp = arrays + 4 * n;
    evaluator->step_yp = arrays + 5 * n;
    evaluator->yp = arrays + 6 * n;
  }
  return SPARSE_OK;
}

void sunTimerEvaluatorFree(sunTimerEvaluator* evaluator) {
  free(evaluator->base);
  *evaluator = (sunTimerEvaluator){.base = NULL};
}

double sunTimerEvaluatorRandom(sunTimerEvaluator* evaluator) {
  evaluator->random = evaluator->random * 6364136223846793005U + 1442695040888963407U;
  return 0.5 + (double)(evaluator->random >> 40) / (1 << 25);
}

static double directionOf(const sunTimerState* state, int j) {
  return sunTimerDirection((double)state->y[j],
                           state->constraints ? (double)state->constraints[j] : 0);
}

/* Two of these make up at most `reach`. */
static sunTimerReal randomMove(sunTimerEvaluator* evaluator, double reach) {
  return (sunTimerReal)(reach / 2 * sunTimerEvaluatorRandom(evaluator));
}

/* Of a value, by which it must move to stand out from rounding. */
static double leastPart(void) { return fmin(cbrt(SPARSE_EPSILON), 1e-3); }

/* In tolerances, and at least 1. It is about the inverse of the relative tolerance. */
static double largestComponent(const sunTimerState* state, int n) {
  double largest = larger(1, state->tolerances_in_scale);
  for (int j = 0; j < n; j++) largest = larger(largest, magnitude(state->y[j] * state->weights[j]));
  return largest;
}

/* Products of zeros hide entries, so a negligible component moves up to its own scale: its absolute
 * tolerance over the relative one. Careless tolerances make that too large, so it is bounded, also
 * by a size that suits a fraction. Entries that stay hidden are found once they matter. */
static double reachOf(double size, double tolerance, double tolerances_in_scale) {
  const double most_tolerances = 1e5, most_scale = 1e-4;
  if (size > tolerance) return larger(tolerance, leastPart() * size);
  const double scale = fmin(tolerances_in_scale, most_tolerances) * tolerance;
  return larger(tolerance, fmin(scale, most_scale));
}

static void placeNear(sunTimerEvaluator* evaluator, const sunTimerState* state) {
  const double largest = largestComponent(state, evaluator->model.unknowns);
  for (int j = 0; j < evaluator->model.unknowns; j++) {
    const sunTimerReal y = state->y[j];
    const double reach = reachOf(magnitude(y), 1 / (double)state->weights[j], largest);
    evaluator->base[j] = y + randomMove(evaluator, directionOf(state, j) * reach);
    evaluator->step[j] = randomMove(evaluator, directionOf(state, j) * reach);
    if (!evaluator->yp) continue;
    const sunTimerReal yp = state->yp[j];
    const double reach_yp = sunTimerDirection((double)yp, 0) *
                            larger(leastPart() * magnitude(yp), fabs(state->shift) * reach);
    evaluator->base_yp[j] = yp + randomMove(evaluator, reach_yp);
    evaluator->step_yp[j] = randomMove(evaluator, reach_yp);
  }
}

/* Each step is the same part of its tolerance, so that rounding spoils all columns alike in the
 * integrator's norm. For an ODE that part gives the largest component the square root of the
 * rounding unit. A DAE has no identity matrix to cover a lost column, and takes all, as IDA does.
 */
static void placeHere(sunTimerEvaluator* evaluator, const sunTimerState* state) {
  const int n = evaluator->model.unknowns;
  const double root = sqrt(SPARSE_EPSILON);
  double largest = largestComponent(state, n);
  for (int j = 0; j < n && !evaluator->yp && state->shift != 0; j++) {
    largest = larger(largest, magnitude(state->f[j] * state->weights[j]) / fabs(state->shift));
  }
  const double part = evaluator->yp || root * largest > 1 ? 1 : root * largest;
  evaluator->relative_step = larger(root, part / largest);
  for (int j = 0; j < n; j++) {
    const sunTimerReal y = state->y[j];
    const double size = larger(root * magnitude(y), part / (double)state->weights[j]);
    const sunTimerReal moved = y + (sunTimerReal)(directionOf(state, j) * size);
    evaluator->base[j] = y;
    evaluator->step[j] = moved - y;
    if (!evaluator->yp) continue;
    evaluator->base_yp[j] = state->yp[j];
    evaluator->step_yp[j] = (sunTimerReal)state->shift * evaluator->step[j];
  }
}

void sunTimerEvaluatorPlace(sunTimerEvaluator* evaluator, const sunTimerState* state,
                            sunTimerReach reach) {
  if (reach == SPARSE_HERE) {
    placeHere(evaluator, state);
  } else {
    placeNear(evaluator, state);
  }
  for (int j = 0; j < evaluator->model.unknowns; j++) sunTimerEvaluatorMove(evaluator, j, 0);
}

sunTimerSparseStatus sunTimerEvaluate(sunTimerEvaluator* evaluator) {
  const sunTimerModel* model = &evaluator->model;
  const int flag = model->evaluate(model->context, evaluator->y, evaluator->yp, evaluator->f);
  return flag == 0 ? SPARSE_OK : flag > 0 ? SPARSE_RECOVERABLE : SPARSE_FAILED;
}
