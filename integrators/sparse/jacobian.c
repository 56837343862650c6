/* Decides when to search for entries: at first, and then in the rows that fail the check. */
#include "jacobian.h"

#include <stdlib.h>

enum { MOST_FALSE_ALARMS = 3 };

static sunTimerSparseStatus forgetPattern(sunTimerJacobian* jacobian) {
  const sunTimerModel* model = &jacobian->evaluator.model;
  jacobian->revision = 0;
  jacobian->differences.has_values = 0;
  const sunTimerSparseStatus status =
      sunTimerSparseCreate(&jacobian->matrix, model->unknowns, model->unknowns, 0, 1);
  return status || model->takes_derivatives ? status : sunTimerSparseAddDiagonal(&jacobian->matrix);
}

sunTimerSparseStatus sunTimerJacobianCreate(sunTimerJacobian* jacobian,
                                            const sunTimerModel* model) {
  *jacobian = (sunTimerJacobian){.drop = -1};
  const sunTimerSparseStatus status = sunTimerEvaluatorCreate(&jacobian->evaluator, model);
  return status ? status : forgetPattern(jacobian);
}

void sunTimerJacobianFree(sunTimerJacobian* jacobian) {
  sunTimerSparseFree(&jacobian->matrix);
  sunTimerEvaluatorFree(&jacobian->evaluator);
  sunTimerDetectorFree(&jacobian->detector);
  sunTimerDifferencesFree(&jacobian->differences);
  sunTimerRefresherFree(&jacobian->refresher);
  free(jacobian->omitted.is_omitted);
  jacobian->omitted = (sunTimerOmitted){.count = 0};
}

/* After a change of the pattern, or of the rows that it omits. */
static sunTimerSparseStatus revise(sunTimerJacobian* jacobian) {
  jacobian->differences.is_omitted = jacobian->omitted.is_omitted;
  const sunTimerSparseStatus status =
      sunTimerDifferencesPrepare(&jacobian->differences, &jacobian->matrix);
  jacobian->revision = status ? 0 : jacobian->revision + 1;
  return status;
}

sunTimerSparseStatus sunTimerJacobianAdd(sunTimerJacobian* jacobian,
                                         const sunTimerSparse* pattern) {
  const int before = sunTimerSparseCount(&jacobian->matrix);
  if (sunTimerSparseUnite(&jacobian->matrix, pattern)) return SPARSE_NO_MEMORY;
  if (jacobian->revision && sunTimerSparseCount(&jacobian->matrix) == before) return SPARSE_OK;
  return revise(jacobian);
}

static sunTimerSparseStatus search(sunTimerJacobian* jacobian, const sunTimerState* state,
                                   sunTimerReach reach, const unsigned char* rows) {
  const sunTimerModel* model = &jacobian->evaluator.model;
  if (model->detecting) model->detecting(model->context, 1);
  sunTimerEvaluatorPlace(&jacobian->evaluator, state, reach);
  const int omitted = jacobian->omitted.count;
  const int has_identity = !model->takes_derivatives && state->shift != 0; /* to cover such rows */
  sunTimerSparseStatus status =
      sunTimerDetect(&jacobian->detector, &jacobian->evaluator, rows,
                     has_identity ? jacobian->most_omitted : 0, &jacobian->omitted);
  if (!status) status = sunTimerJacobianAdd(jacobian, &jacobian->detector.found);
  if (!status && rows && jacobian->omitted.count != omitted) status = revise(jacobian);
  sunTimerSparseFree(&jacobian->detector.found);
  if (model->detecting) model->detecting(model->context, 0);
  return status;
}

static int isTheFunctionsFailure(sunTimerSparseStatus status) {
  return status == SPARSE_RECOVERABLE || status == SPARSE_FAILED;
}

/* A function may refuse points that the integrator would never visit. */
static sunTimerSparseStatus searchAllRows(sunTimerJacobian* jacobian, const sunTimerState* state) {
  sunTimerSparseStatus status = search(jacobian, state, SPARSE_NEAR, NULL);
  if (isTheFunctionsFailure(status)) status = search(jacobian, state, SPARSE_HERE, NULL);
  return status;
}

static sunTimerSparseStatus form(sunTimerJacobian* jacobian, const sunTimerState* state) {
  return sunTimerDifferencesForm(&jacobian->differences, &jacobian->evaluator, state,
                                 jacobian->detector.noise, &jacobian->matrix);
}

/* A switch may lie between the state and a point near it, so the state itself is searched too. */
static sunTimerSparseStatus searchMisfits(sunTimerJacobian* jacobian, const sunTimerState* state) {
  static const sunTimerReach reaches[] = {SPARSE_NEAR, SPARSE_HERE};
  for (int i = 0; i < 2 && jacobian->differences.misfits; i++) {
    const long revision = jacobian->revision;
    sunTimerSparseStatus status =
        search(jacobian, state, reaches[i], jacobian->differences.is_misfit);
    if (isTheFunctionsFailure(status)) continue;
    if (!status && jacobian->revision != revision) status = form(jacobian, state);
    if (status) return status;
  }
  return SPARSE_OK;
}

/* A guess that fails the check may be of another model, so none of it stays. */
static sunTimerSparseStatus tryGuess(sunTimerJacobian* jacobian, const sunTimerState* state) {
  sunTimerDifferences* differences = &jacobian->differences;
  sunTimerSparseStatus status = sunTimerJacobianAdd(jacobian, jacobian->guess);
  differences->is_strict = 1;
  if (!status) status = form(jacobian, state);
  differences->is_strict = 0;
  jacobian->guess = NULL;
  jacobian->has_guessed = !status && differences->is_checked && !differences->misfits;
  return jacobian->has_guessed ? SPARSE_OK : forgetPattern(jacobian);
}

/* The check then finds that these rows lack entries. */
static sunTimerSparseStatus stopOmitting(sunTimerJacobian* jacobian) {
  free(jacobian->omitted.is_omitted);
  jacobian->omitted = (sunTimerOmitted){.count = 0};
  jacobian->to_ignore = 0;
  return revise(jacobian);
}

static sunTimerSparseStatus updateSparse(sunTimerJacobian* jacobian, const sunTimerState* state) {
  sunTimerSparseStatus status = SPARSE_OK;
  if (jacobian->guess) {
    status = tryGuess(jacobian, state);
    if (status || jacobian->has_guessed) return status;
  }
  if (jacobian->omitted.count > jacobian->most_omitted) status = stopOmitting(jacobian);
  if (!status && !jacobian->revision) status = searchAllRows(jacobian, state);
  if (!status) status = form(jacobian, state);
  if (status || !jacobian->differences.misfits) return status;
  if (jacobian->to_ignore > 0) {
    jacobian->to_ignore--;
    return SPARSE_OK;
  }

  /* Kinks and noise fail the check too. Searches that find nothing become rarer. */
  const long revision = jacobian->revision;
  status = searchMisfits(jacobian, state);
  if (jacobian->revision != revision) {
    jacobian->false_alarms = 0;
  } else {
    jacobian->to_ignore = (1 << jacobian->false_alarms) - 1;
    if (jacobian->false_alarms < MOST_FALSE_ALARMS) jacobian->false_alarms++;
  }
  return status;
}

static sunTimerSparseStatus updateThinned(sunTimerJacobian* jacobian, const sunTimerState* state) {
  jacobian->is_thinned = 1;
  const int most = sunTimerMostEntries(jacobian->evaluator.model.unknowns);
  const sunTimerSparseStatus status =
      sunTimerThinJacobian(&jacobian->evaluator, state, jacobian->drop, most, &jacobian->matrix);
  if (!status) jacobian->revision++;
  return status;
}

sunTimerSparseStatus sunTimerJacobianUpdate(sunTimerJacobian* jacobian,
                                            const sunTimerState* state) {
  if (jacobian->only_refreshes) {
    jacobian->only_refreshes = 0;
    return sunTimerThinRefresh(&jacobian->refresher, &jacobian->evaluator, state,
                               &jacobian->matrix);
  }
  const sunTimerSparseStatus status =
      jacobian->is_thinned ? SPARSE_TOO_DENSE : updateSparse(jacobian, state);
  return status != SPARSE_TOO_DENSE || jacobian->drop < 0 ? status : updateThinned(jacobian, state);
}

int sunTimerJacobianCost(const sunTimerJacobian* jacobian) {
  const sunTimerDifferences* differences = &jacobian->differences;
  if (jacobian->is_thinned) return jacobian->matrix.column_count;
  const int fewer = differences->takes_all_colours ? 0 : differences->short_colouring.count;
  return 1 + (fewer ? fewer : differences->colouring.count);
}

sunTimerSparseStatus sunTimerJacobianRepeat(sunTimerJacobian* jacobian,
                                            const sunTimerState* state) {
  if (jacobian->is_thinned) return updateThinned(jacobian, state);
  return sunTimerDifferencesRepeat(&jacobian->differences, &jacobian->evaluator, state,
                                   &jacobian->matrix);
}
