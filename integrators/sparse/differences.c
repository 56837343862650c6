/* Coloured difference quotients.
 *
 * A row with k entries forces k colours. So a preconditioner's long rows are left out of the
 * colouring, which then gives only sums of their entries; the last Jacobian's entries are corrected
 * to have those sums. Where the check finds that too rough, they get all their colours. */
#include "differences.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_ROW = 40, LEAST_SAVING = 4 /* times fewer colours */ };

/* What part of a row's change may stay unexplained. */
static const double exact_tolerance = 1e-3, corrected_tolerance = 2e-2;

/* A stiff row's entries nearly cancel for a slow motion, such as that of a conserved sum, and leave
 * only the identity. No iteration mends a direct solver's matrix. So there, what is unexplained
 * must also be small beside the identity, as far as differences can tell. */
static const double identity_tolerance = 0.1, least_tolerance = 1e-6;

/* How much a first step may grow while its Jacobian is in use. */
static const double first_step_growth = 1e4;

void sunTimerDifferencesFree(sunTimerDifferences* differences) {
  sunTimerColouringFree(&differences->colouring);
  sunTimerColouringFree(&differences->short_colouring);
  free(differences->is_long);
  free(differences->is_misfit);
  free(differences->sums);
  *differences = (sunTimerDifferences){.is_omitted = differences->is_omitted,
                                       .has_values = differences->has_values,
                                       .takes_all_colours = differences->takes_all_colours,
                                       .is_solved_directly = differences->is_solved_directly};
}

sunTimerSparseStatus sunTimerDifferencesPrepare(sunTimerDifferences* differences,
                                                const sunTimerSparse* pattern) {
  const size_t n = (size_t)pattern->row_count;
  sunTimerDifferencesFree(differences);
  differences->is_long = sunTimerSparseArray(n, sizeof *differences->is_long);
  differences->is_misfit = sunTimerSparseArray(n, sizeof *differences->is_misfit);
  differences->sums = sunTimerSparseArray(n, sizeof *differences->sums);
  if (!differences->is_long || !differences->is_misfit || !differences->sums ||
      sunTimerColour(pattern, differences->is_omitted, &differences->colouring)) {
    return SPARSE_NO_MEMORY;
  }
  if (differences->colouring.count <= LONG_ROW) return SPARSE_OK;

  for (int k = 0; k < sunTimerSparseCount(pattern); k++) {
    const int row = pattern->rows[k];
    differences->sums[row].terms++;
    differences->is_long[row] = differences->sums[row].terms > LONG_ROW;
  }
  for (size_t i = 0; i < n && differences->is_omitted; i++) {
    differences->is_long[i] |= differences->is_omitted[i];
  }
  sunTimerColouring* fewer = &differences->short_colouring;
  if (sunTimerColour(pattern, differences->is_long, fewer)) return SPARSE_NO_MEMORY;
  if (fewer->count * LEAST_SAVING > differences->colouring.count) sunTimerColouringFree(fewer);
  return SPARSE_OK;
}

/* Gives the entries of long rows in these columns the sum that was measured. Each takes a share of
 * the correction by its size. */
static void correctLongRows(sunTimerDifferences* differences, const sunTimerEvaluator* evaluator,
                            const sunTimerState* state, const int* first, const int* end,
                            sunTimerSparse* jacobian) {
  memset(differences->sums, 0, (size_t)jacobian->row_count * sizeof *differences->sums);
  for (const int* j = first; j < end; j++) {
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      if (!differences->is_long[jacobian->rows[k]]) continue;
      const double change = (double)(jacobian->values[k] * evaluator->step[*j]);
      differences->sums[jacobian->rows[k]].change += change;
      differences->sums[jacobian->rows[k]].terms += fabs(change);
    }
  }
  for (const int* j = first; j < end; j++) {
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      const int row = jacobian->rows[k];
      const sunTimerRowSums* sums = &differences->sums[row];
      if (sums->terms == 0) continue;
      const double missing = (double)(evaluator->f[row] - state->f[row]) - sums->change;
      const double share = fabs((double)(jacobian->values[k] * evaluator->step[*j])) / sums->terms;
      jacobian->values[k] += (sunTimerReal)(share * missing) / evaluator->step[*j];
    }
  }
}

/* Marks the rows that these columns changed though they have no entry there. A DAE's equations may
 * be nearly dependent, as those of fast equilibria are, and a direct solver must keep the
 * sums that an ODE conserves. So no entry is too small to matter. */
static void markStrays(sunTimerDifferences* differences, sunTimerEvaluator* evaluator,
                       const sunTimerState* state, const sunTimerReal* noise, const int* first,
                       const int* end, const sunTimerSparse* jacobian) {
  for (const int* j = first; j < end; j++) {
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      evaluator->f[jacobian->rows[k]] = state->f[jacobian->rows[k]];
    }
  }
  for (int i = 0; i < jacobian->row_count; i++) {
    const double change = fabs((double)(evaluator->f[i] - state->f[i]));
    if (change > (noise ? (double)noise[i] : 0)) differences->is_misfit[i] = 1;
  }
}

/* A DAE's step is a whole tolerance, which may be far more than the component itself. */
static int hasLongStep(const sunTimerEvaluator* evaluator, const int* first, const int* end) {
  const double longest = 0.01; /* of the component */
  for (const int* j = first; j < end; j++) {
    const double size = fabs((double)evaluator->base[*j]);
    if (size > 0 && fabs((double)evaluator->step[*j]) > longest * size) return 1;
  }
  return 0;
}

/* Makes the quotients of these columns exact for a quadratic, with a step of half the length. */
static sunTimerSparseStatus removeCurvature(sunTimerEvaluator* evaluator,
                                            const sunTimerState* state,
                                            const unsigned char* is_skipped, const int* first,
                                            const int* end, sunTimerSparse* jacobian) {
  for (const int* j = first; j < end; j++) sunTimerEvaluatorMove(evaluator, *j, (sunTimerReal)0.5);
  const sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
  if (status) return status;
  for (const int* j = first; j < end; j++) {
    const sunTimerReal half = evaluator->y[*j] - evaluator->base[*j];
    sunTimerEvaluatorMove(evaluator, *j, 0);
    for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
      const int row = jacobian->rows[k];
      if (is_skipped && is_skipped[row]) continue;
      jacobian->values[k] = 2 * (evaluator->f[row] - state->f[row]) / half - jacobian->values[k];
    }
  }
  return SPARSE_OK;
}

static sunTimerSparseStatus takeQuotients(sunTimerDifferences* differences,
                                          sunTimerEvaluator* evaluator, const sunTimerState* state,
                                          const sunTimerReal* noise, int correcting,
                                          sunTimerSparse* jacobian) {
  const sunTimerColouring* colouring =
      correcting ? &differences->short_colouring : &differences->colouring;
  memset(differences->is_misfit, 0, (size_t)jacobian->row_count);
  for (int colour = 0; colour < colouring->count; colour++) {
    const int* first = colouring->columns + colouring->start[colour];
    const int* end = colouring->columns + colouring->start[colour + 1];
    for (const int* j = first; j < end; j++) sunTimerEvaluatorMove(evaluator, *j, 1);
    sunTimerSparseStatus status = sunTimerEvaluate(evaluator);
    if (status) return status;
    for (const int* j = first; j < end; j++) {
      sunTimerEvaluatorMove(evaluator, *j, 0);
      const sunTimerReal inverse = 1 / evaluator->step[*j];
      for (int k = jacobian->start[*j]; k < jacobian->start[*j + 1]; k++) {
        const int row = jacobian->rows[k];
        if (correcting && differences->is_long[row]) continue;
        jacobian->values[k] = (evaluator->f[row] - state->f[row]) * inverse;
      }
    }
    if (correcting) correctLongRows(differences, evaluator, state, first, end, jacobian);
    if (evaluator->yp || differences->is_solved_directly)
      markStrays(differences, evaluator, state, noise, first, end, jacobian);
    if (!evaluator->yp || !hasLongStep(evaluator, first, end)) continue;
    status = removeCurvature(evaluator, state, correcting ? differences->is_long : NULL, first, end,
                             jacobian);
    if (status) return status;
  }
  return SPARSE_OK;
}

/* Moves all components by random multiples of their steps, and sums what the Jacobian predicts. */
static void predictChange(sunTimerRowSums* sums, sunTimerEvaluator* evaluator,
                          const sunTimerState* state, double shift,
                          const sunTimerSparse* jacobian) {
  memset(sums, 0, (size_t)jacobian->row_count * sizeof *sums);
  for (int j = 0; j < jacobian->column_count; j++) {
    sunTimerEvaluatorMove(evaluator, j,
                          (sunTimerReal)(2 * sunTimerEvaluatorRandom(evaluator) - 0.5));
    const double move = (double)(evaluator->y[j] - state->y[j]);
    for (int k = jacobian->start[j]; k < jacobian->start[j + 1]; k++) {
      sunTimerRowSums* row = &sums[jacobian->rows[k]];
      const double change = (double)jacobian->values[k] * move;
      row->change += change;
      row->squares += change * change;
      row->terms += fabs((double)(jacobian->values[k] * state->y[j]));
    }
    if (!evaluator->yp) sums[j].squares += shift * move * shift * move;
  }
}

/* The least weight of the identity in the integrator's matrix while this Jacobian is in use. */
static double leastShift(const sunTimerDifferences* differences, const sunTimerState* state) {
  return state->shift / (differences->is_strict ? first_step_growth : 1);
}

/* Marks the rows whose change is neither predicted, nor rounding, nor too small to matter in the
 * integrator's matrix. Returns whether a long one is among them. */
static int markMisfits(sunTimerDifferences* differences, sunTimerEvaluator* evaluator,
                       const sunTimerState* state, const sunTimerReal* noise, int corrected,
                       const sunTimerSparse* jacobian) {
  const double curvature = fmin(4 * evaluator->relative_step, 0.05);
  int long_misfit = 0;
  const double shift = leastShift(differences, state);
  predictChange(differences->sums, evaluator, state, shift, jacobian);
  const int failed = sunTimerEvaluate(evaluator) != SPARSE_OK;
  differences->misfits = 0;
  differences->is_checked = !failed;
  for (int i = 0; i < jacobian->row_count; i++) {
    if (differences->is_omitted && differences->is_omitted[i]) continue;
    const sunTimerRowSums* sums = &differences->sums[i];
    const int is_corrected = corrected && differences->is_long[i];
    const double size = sqrt(sums->squares);
    double harmless = size * (is_corrected ? corrected_tolerance : exact_tolerance);
    if (differences->is_solved_directly && !evaluator->yp && state->shift != 0) {
      const double identity = fabs(shift * (double)evaluator->step[i]);
      harmless = fmin(harmless, fmax(identity_tolerance * identity, least_tolerance * size));
    }
    const double rounding = 16 * SPARSE_EPSILON * (fabs((double)state->f[i]) + sums->terms) +
                            (noise ? (double)noise[i] : 0);
    const double unexplained = fabs((double)(evaluator->f[i] - state->f[i]) - sums->change);
    const int is_misfit = !failed && unexplained > harmless + curvature * size + rounding;
    differences->is_misfit[i] |= (unsigned char)is_misfit;
    differences->misfits += differences->is_misfit[i];
    if (!isfinite(unexplained)) differences->is_checked = 0;
    if (is_corrected && (is_misfit || failed || !isfinite(unexplained))) long_misfit = 1;
  }
  return long_misfit;
}

sunTimerSparseStatus sunTimerDifferencesForm(sunTimerDifferences* differences,
                                             sunTimerEvaluator* evaluator,
                                             const sunTimerState* state, const sunTimerReal* noise,
                                             sunTimerSparse* jacobian) {
  const int may_correct = differences->has_values && !differences->takes_all_colours;
  for (int correcting = may_correct && differences->short_colouring.count;; correcting = 0) {
    sunTimerEvaluatorPlace(evaluator, state, SPARSE_HERE);
    const sunTimerSparseStatus status =
        takeQuotients(differences, evaluator, state, noise, correcting, jacobian);
    if (status) return status;
    differences->has_values = 1;
    if (!markMisfits(differences, evaluator, state, noise, correcting, jacobian)) return SPARSE_OK;
  }
}

sunTimerSparseStatus sunTimerDifferencesRepeat(sunTimerDifferences* differences,
                                               sunTimerEvaluator* evaluator,
                                               const sunTimerState* state,
                                               sunTimerSparse* jacobian) {
  sunTimerEvaluatorPlace(evaluator, state, SPARSE_HERE);
  return takeQuotients(differences, evaluator, state, NULL, 0, jacobian);
}
