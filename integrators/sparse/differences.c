/* Coloured difference quotients.
 *
 * A row with k entries forces k colours. So long rows are left out of the colouring, which then
 * gives only sums of their entries; the last Jacobian's entries are corrected to have those sums.
 * Where the check finds that too rough, they get all their colours. */
#include "differences.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_ROW = 40, LEAST_SAVING = 4 /* times fewer colours */ };

/* What part of a row's change may stay unexplained. */
static const double exact_tolerance = 1e-3, corrected_tolerance = 2e-2;

void sunTimerDifferencesFree(sunTimerDifferences* differences) {
  sunTimerColouringFree(&differences->colouring);
  sunTimerColouringFree(&differences->short_colouring);
  free(differences->is_long);
  free(differences->is_misfit);
  free(differences->sums);
  *differences = (sunTimerDifferences){.has_values = differences->has_values};
}

sunTimerSparseStatus sunTimerDifferencesPrepare(sunTimerDifferences* differences,
                                                const sunTimerSparse* pattern) {
  const size_t n = (size_t)pattern->row_count;
  sunTimerDifferencesFree(differences);
  differences->is_long = sunTimerSparseArray(n, sizeof *differences->is_long);
  differences->is_misfit = sunTimerSparseArray(n, sizeof *differences->is_misfit);
  differences->sums = sunTimerSparseArray(n, sizeof *differences->sums);
  if (!differences->is_long || !differences->is_misfit || !differences->sums ||
      sunTimerColour(pattern, NULL, &differences->colouring)) {
    return SPARSE_NO_MEMORY;
  }
  if (differences->colouring.count <= LONG_ROW) return SPARSE_OK;

  for (int k = 0; k < sunTimerSparseCount(pattern); k++) {
    const int row = pattern->rows[k];
    differences->sums[row].terms++;
    differences->is_long[row] = differences->sums[row].terms > LONG_ROW;
  }
  sunTimerColouring* fewer = &differences->short_colouring;
  if (sunTimerColour(pattern, differences->is_long, fewer)) return SPARSE_NO_MEMORY;
  if (fewer->count * LEAST_SAVING > differences->colouring.count) sunTimerColouringFree(fewer);
  return SPARSE_OK;
}

/* Gives the entries of long rows in these columns the sum that was measured. Each takes a share of
 * the correction by its size. */
static void correctLongRows(sunTimerDifferences* differences, const sunTimerSampler* sampler,
                            const sunTimerState* state, const int* first, const int* end,
                            sunTimerSparse* jacobian) {
  memset(differences->sums, 0, (size_t)jacobian->row_count * sizeof *differences->sums);
  for (const int* j = first; j < end; j++) {
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      if (!differences->is_long[jacobian->rows[k]]) continue;
      const double change = (double)(jacobian->values[k] * sampler->step[*j]);
      differences->sums[jacobian->rows[k]].change += change;
      differences->sums[jacobian->rows[k]].terms += fabs(change);
    }
  }
  for (const int* j = first; j < end; j++) {
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      const int row = jacobian->rows[k];
      const sunTimerRowSums* sums = &differences->sums[row];
      if (sums->terms == 0) continue;
      const double missing = (double)(sampler->f[row] - state->f[row]) - sums->change;
      const double share = fabs((double)(jacobian->values[k] * sampler->step[*j])) / sums->terms;
      jacobian->values[k] += (sunTimerReal)(share * missing) / sampler->step[*j];
    }
  }
}

static sunTimerSparseStatus takeQuotients(sunTimerDifferences* differences,
                                          sunTimerSampler* sampler, const sunTimerState* state,
                                          int correcting, sunTimerSparse* jacobian) {
  const sunTimerColouring* colouring =
      correcting ? &differences->short_colouring : &differences->colouring;
  for (int colour = 0; colour < colouring->count; colour++) {
    const int* first = colouring->columns + colouring->start[colour];
    const int* end = colouring->columns + colouring->start[colour + 1];
    for (const int* j = first; j < end; j++) sunTimerSamplerMove(sampler, *j, 1);
    const sunTimerSparseStatus status = sunTimerSamplerEvaluate(sampler);
    if (status) return status;
    for (const int* j = first; j < end; j++) {
      sunTimerSamplerMove(sampler, *j, 0);
      const sunTimerReal inverse = 1 / sampler->step[*j];
      for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
        const int row = jacobian->rows[k];
        if (correcting && differences->is_long[row]) continue;
        jacobian->values[k] = (sampler->f[row] - state->f[row]) * inverse;
      }
    }
    if (correcting) correctLongRows(differences, sampler, state, first, end, jacobian);
  }
  return SPARSE_OK;
}

/* Moves all components by random multiples of their steps, and sums what the Jacobian predicts. */
static void predictChange(sunTimerRowSums* sums, sunTimerSampler* sampler,
                          const sunTimerState* state, const sunTimerSparse* jacobian) {
  memset(sums, 0, (size_t)jacobian->row_count * sizeof *sums);
  for (int j = 0; j < jacobian->column_count; j++) {
    sunTimerSamplerMove(sampler, j, (sunTimerReal)(2 * sunTimerSamplerRandom(sampler) - 0.5));
    const double move = (double)(sampler->y[j] - state->y[j]);
    for (int k = jacobian->start[j]; k < jacobian->start[j + 1]; k++) {
      sunTimerRowSums* row = &sums[jacobian->rows[k]];
      const double change = (double)jacobian->values[k] * move;
      row->change += change;
      row->squares += change * change;
      row->terms += fabs((double)(jacobian->values[k] * state->y[j]));
    }
    if (!sampler->yp) sums[j].squares += state->shift * move * state->shift * move;
  }
}

/* Marks the rows whose change is neither predicted, nor rounding, nor too small to matter in the
 * integrator's matrix. Returns whether a long one is among them. */
static int markMisfits(sunTimerDifferences* differences, sunTimerSampler* sampler,
                       const sunTimerState* state, const sunTimerReal* noise, int corrected,
                       const sunTimerSparse* jacobian) {
  const double curvature = fmin(4 * sampler->relative_step, 0.05);
  int long_misfit = 0;
  predictChange(differences->sums, sampler, state, jacobian);
  const int failed = sunTimerSamplerEvaluate(sampler) != SPARSE_OK;
  differences->misfits = 0;
  for (int i = 0; i < jacobian->row_count; i++) {
    const sunTimerRowSums* sums = &differences->sums[i];
    const int is_corrected = corrected && differences->is_long[i];
    const double tolerance = curvature + (is_corrected ? corrected_tolerance : exact_tolerance);
    const double rounding = 16 * SPARSE_EPSILON * (fabs((double)state->f[i]) + sums->terms) +
                            (noise ? (double)noise[i] : 0);
    const double unexplained = fabs((double)(sampler->f[i] - state->f[i]) - sums->change);
    const int is_misfit = !failed && unexplained > tolerance * sqrt(sums->squares) + rounding;
    differences->is_misfit[i] = (unsigned char)is_misfit;
    differences->misfits += is_misfit;
    if (is_corrected && (is_misfit || failed || !isfinite(unexplained))) long_misfit = 1;
  }
  return long_misfit;
}

sunTimerSparseStatus sunTimerDifferencesForm(sunTimerDifferences* differences,
                                             sunTimerSampler* sampler, const sunTimerState* state,
                                             const sunTimerReal* noise, sunTimerSparse* jacobian) {
  for (int correcting = differences->has_values && differences->short_colouring.count;;
       correcting = 0) {
    sunTimerSamplerPlace(sampler, state, SPARSE_HERE);
    const sunTimerSparseStatus status =
        takeQuotients(differences, sampler, state, correcting, jacobian);
    if (status) return status;
    differences->has_values = 1;
    if (!markMisfits(differences, sampler, state, noise, correcting, jacobian)) return SPARSE_OK;
  }
}
