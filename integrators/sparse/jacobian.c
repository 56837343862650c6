/* Decides when to search for entries: at first, and then in the rows that fail the check. */
#include "jacobian.h"

#include "thin.h"

enum { MOST_FALSE_ALARMS = 3 };

sunTimerSparseStatus sunTimerJacobianCreate(sunTimerJacobian* jacobian,
                                            const sunTimerModel* model) {
  const int n = model->unknowns;
  *jacobian = (sunTimerJacobian){.drop = -1};
  sunTimerSparseStatus status = sunTimerSamplerCreate(&jacobian->sampler, model);
  if (!status) status = sunTimerSparseCreate(&jacobian->matrix, n, n, 0, 1);
  if (!status && !model->is_dae) status = sunTimerSparseAddDiagonal(&jacobian->matrix);
  return status;
}

void sunTimerJacobianFree(sunTimerJacobian* jacobian) {
  sunTimerSparseFree(&jacobian->matrix);
  sunTimerSamplerFree(&jacobian->sampler);
  sunTimerDetectorFree(&jacobian->detector);
  sunTimerDifferencesFree(&jacobian->differences);
}

sunTimerSparseStatus sunTimerJacobianAdd(sunTimerJacobian* jacobian,
                                         const sunTimerSparse* pattern) {
  const int before = sunTimerSparseCount(&jacobian->matrix);
  if (sunTimerSparseUnite(&jacobian->matrix, pattern)) return SPARSE_NO_MEMORY;
  if (jacobian->revision && sunTimerSparseCount(&jacobian->matrix) == before) return SPARSE_OK;
  const sunTimerSparseStatus status =
      sunTimerDifferencesPrepare(&jacobian->differences, &jacobian->matrix);
  jacobian->revision = status ? 0 : jacobian->revision + 1;
  return status;
}

static sunTimerSparseStatus search(sunTimerJacobian* jacobian, const sunTimerState* state,
                                   sunTimerReach reach, const unsigned char* rows) {
  const sunTimerModel* model = &jacobian->sampler.model;
  if (model->detecting) model->detecting(model->context, 1);
  sunTimerSamplerPlace(&jacobian->sampler, state, reach);
  sunTimerSparseStatus status = sunTimerDetect(&jacobian->detector, &jacobian->sampler, rows);
  if (!status) status = sunTimerJacobianAdd(jacobian, &jacobian->detector.found);
  sunTimerSparseFree(&jacobian->detector.found);
  if (model->detecting) model->detecting(model->context, 0);
  return status;
}

static int isTheFunctionsFailure(sunTimerSparseStatus status) {
  return status == SPARSE_RECOVERABLE || status == SPARSE_FAILED;
}

/* A function may refuse points that the integrator would never visit. */
static sunTimerSparseStatus searchAllRows(sunTimerJacobian* jacobian, const sunTimerState* state) {
  sunTimerSparseStatus status = search(jacobian, state, SPARSE_FAR, NULL);
  if (isTheFunctionsFailure(status)) status = search(jacobian, state, SPARSE_NEAR, NULL);
  if (isTheFunctionsFailure(status)) status = search(jacobian, state, SPARSE_HERE, NULL);
  return status;
}

static sunTimerSparseStatus form(sunTimerJacobian* jacobian, const sunTimerState* state) {
  return sunTimerDifferencesForm(&jacobian->differences, &jacobian->sampler, state,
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

static sunTimerSparseStatus updateSparse(sunTimerJacobian* jacobian, const sunTimerState* state) {
  sunTimerSparseStatus status = jacobian->revision ? SPARSE_OK : searchAllRows(jacobian, state);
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

sunTimerSparseStatus sunTimerJacobianUpdate(sunTimerJacobian* jacobian,
                                            const sunTimerState* state) {
  sunTimerSparseStatus status =
      jacobian->is_thinned ? SPARSE_TOO_DENSE : updateSparse(jacobian, state);
  if (status != SPARSE_TOO_DENSE || jacobian->drop < 0) return status;
  jacobian->is_thinned = 1;
  const int most = sunTimerMostEntries(jacobian->sampler.model.unknowns);
  status = sunTimerThinJacobian(&jacobian->sampler, state, jacobian->drop, most, &jacobian->matrix);
  if (!status) jacobian->revision++;
  return status;
}
