/* Forms a Jacobian column by column, and never holds more of it than is kept. */
#include "thin.h"

#include <math.h>

/* The step may grow this much while the Jacobian is in use. */
static const double step_growth = 100;

static double weightedChange(const sunTimerSampler* sampler, const sunTimerState* state, int row) {
  return fabs((double)((sampler->f[row] - state->f[row]) * state->weights[row]));
}

/* Stores column j, and returns 0 if it does not fit before the entry `end`. */
static int keepColumn(const sunTimerSampler* sampler, const sunTimerState* state, int j,
                      double threshold, int end, sunTimerSparse* matrix) {
  int count = matrix->start[j];
  for (int i = 0; i < matrix->row_count; i++) {
    if (i != j && !(weightedChange(sampler, state, i) > threshold)) continue;
    if (count == end) return 0;
    matrix->rows[count] = i;
    matrix->values[count++] = (sampler->f[i] - state->f[i]) / sampler->step[j];
  }
  matrix->start[j + 1] = count;
  return 1;
}

sunTimerSparseStatus sunTimerThinJacobian(sunTimerSampler* sampler, const sunTimerState* state,
                                          double drop, int most, sunTimerSparse* matrix) {
  const int n = sampler->model.unknowns;
  if (sunTimerSparseCreate(matrix, n, n, most, 1)) return SPARSE_NO_MEMORY;
  sunTimerSamplerPlace(sampler, state, SPARSE_HERE);
  for (int j = 0; j < n; j++) {
    sunTimerSamplerMove(sampler, j, 1);
    const sunTimerSparseStatus status = sunTimerSamplerEvaluate(sampler);
    sunTimerSamplerMove(sampler, j, 0);
    if (status) return status;
    const double identity = fabs((double)(sampler->step[j] * state->weights[j]) * state->shift);
    const double diagonal = weightedChange(sampler, state, j) + identity / step_growth;
    const int end = most - (n - 1 - j) * (most / n / 2); /* half a share stays for each later one */
    double threshold = drop * diagonal;
    while (!keepColumn(sampler, state, j, threshold, end, matrix)) {
      threshold = fmax(4 * threshold, 1e-16 * diagonal + 1e-300);
    }
  }
  return SPARSE_OK;
}
