/* Chooses where to evaluate the function. */
#include "sampler.h"

#include <math.h>
#include <stdlib.h>

static const double reach_fraction = 1e-3;

static double larger(double a, double b) { return a > b ? a : b; }
static double magnitude(sunTimerReal x) { return fabs((double)x); }

sunTimerSparseStatus sunTimerSamplerCreate(sunTimerSampler* sampler, const sunTimerModel* model) {
  const size_t n = (size_t)model->unknowns;
  sunTimerReal* arrays = sunTimerSparseArray((model->is_dae ? 7 : 4) * n, sizeof *arrays);
  if (!arrays) return SPARSE_NO_MEMORY;
  *sampler = (sunTimerSampler){.model = *model,
                               .base = arrays,
                               .step = arrays + n,
                               .y = arrays + 2 * n,
                               .f = arrays + 3 * n};
  if (model->is_dae) {
    sampler->base_yp = arrays + 4 * n;
    sampler->step_yp = arrays + 5 * n;
    sampler->yp = arrays + 6 * n;
  }
  return SPARSE_OK;
}

void sunTimerSamplerFree(sunTimerSampler* sampler) {
  free(sampler->base);
  *sampler = (sunTimerSampler){.base = NULL};
}

double sunTimerSamplerRandom(sunTimerSampler* sampler) {
  sampler->random = sampler->random * 6364136223846793005U + 1442695040888963407U;
  return 0.5 + (double)(sampler->random >> 40) / (1 << 25);
}

/* The geometric mean of the components that exceed their tolerance, or 1. */
static double typicalSize(const sunTimerState* state, int n) {
  double logarithms = 0;
  int count = 0;
  for (int j = 0; j < n; j++) {
    if (magnitude(state->y[j] * state->weights[j]) <= 1) continue;
    logarithms += log(magnitude(state->y[j]));
    count++;
  }
  return count ? exp(logarithms / count) : 1;
}

/* A random part of the reach from `value`, for a component of this size. */
static sunTimerReal outward(sunTimerSampler* sampler, sunTimerReal value, double size) {
  const double distance = reach_fraction * size * sunTimerSamplerRandom(sampler);
  return (sunTimerReal)(value < 0 ? -distance : distance);
}

/* Products of zeros hide entries, so no component stays at zero. */
static void placeAway(sunTimerSampler* sampler, const sunTimerState* state, sunTimerReach reach) {
  const int n = sampler->model.unknowns;
  const double typical = reach == SPARSE_FAR ? typicalSize(state, n) : 0;
  for (int j = 0; j < n; j++) {
    const sunTimerReal y = state->y[j];
    const double tolerance = 1 / (double)state->weights[j];
    double size = larger(magnitude(y), tolerance);
    if (magnitude(y) <= tolerance) size = larger(tolerance / reach_fraction, typical);
    sampler->base[j] = y + outward(sampler, y, size);
    sampler->step[j] = outward(sampler, y, size);
    if (!sampler->yp) continue;
    const sunTimerReal yp = state->yp[j];
    sampler->base_yp[j] = yp + outward(sampler, yp, larger(magnitude(yp), size));
    sampler->step_yp[j] = outward(sampler, yp, larger(magnitude(yp), size));
  }
}

/* Each step is the same part of its tolerance, so that rounding spoils all columns alike in the
 * integrator's norm. For an ODE that part gives the largest component the square root of the
 * rounding unit. A DAE has no identity matrix to cover a lost column, and takes all, as IDA does.
 */
static void placeHere(sunTimerSampler* sampler, const sunTimerState* state) {
  const int n = sampler->model.unknowns;
  const double root = sqrt(SPARSE_EPSILON);
  double largest = 1; /* in tolerances */
  for (int j = 0; j < n; j++) {
    largest = larger(largest, magnitude(state->y[j] * state->weights[j]));
    if (sampler->yp || state->shift == 0) continue;
    largest = larger(largest, magnitude(state->f[j] * state->weights[j]) / fabs(state->shift));
  }
  const double part = sampler->yp || root * largest > 1 ? 1 : root * largest;
  sampler->relative_step = larger(root, part / largest);
  for (int j = 0; j < n; j++) {
    const sunTimerReal y = state->y[j];
    const double size = larger(root * magnitude(y), part / (double)state->weights[j]);
    const sunTimerReal moved = y + (sunTimerReal)(y < 0 ? -size : size);
    sampler->base[j] = y;
    sampler->step[j] = moved - y;
    if (!sampler->yp) continue;
    sampler->base_yp[j] = state->yp[j];
    sampler->step_yp[j] = (sunTimerReal)state->shift * sampler->step[j];
  }
}

void sunTimerSamplerPlace(sunTimerSampler* sampler, const sunTimerState* state,
                          sunTimerReach reach) {
  if (reach == SPARSE_HERE) {
    placeHere(sampler, state);
  } else {
    placeAway(sampler, state, reach);
  }
  for (int j = 0; j < sampler->model.unknowns; j++) sunTimerSamplerMove(sampler, j, 0);
}

sunTimerSparseStatus sunTimerSamplerEvaluate(sunTimerSampler* sampler) {
  const sunTimerModel* model = &sampler->model;
  const int flag = model->evaluate(model->context, sampler->y, sampler->yp, sampler->f);
  return flag == 0 ? SPARSE_OK : flag > 0 ? SPARSE_RECOVERABLE : SPARSE_FAILED;
}
