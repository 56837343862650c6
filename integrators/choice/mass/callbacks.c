#include "callbacks.h"

#include "choice/memory/room.h"
#include "choice/memory/sizes.h"
#include "choice/newton/newton_matrix.h"

static int flagOf(const sunTimerAttachment* attachment, sunTimerSparseStatus status) {
  if (status == SPARSE_OK) return 0;
  if (status == SPARSE_RECOVERABLE) return 1;
  if (status != SPARSE_FAILED) sunTimerRefuseMass(attachment, status);
  return -1;
}

static sunTimerBand bandOf(const sunTimerSparse* matrix) {
  sunTimerBand band;
  sunTimerSparseBandwidths(matrix, &band.upper, &band.lower);
  return band;
}

/* ARKODE's copy for the factors grows with the matrix. */
static sunTimerSparseStatus reshape(const sunTimerAttachment* attachment) {
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerMass* mass = attachment->mass;
  const sunTimerSparse* pattern = &mass->entries.found.matrix;
  const int n = pattern->column_count;
  if (plan->solver->matrix == SUNTIMER_DENSE_MATRIX) return SPARSE_OK;
  if (plan->solver->matrix == SUNTIMER_BAND_MATRIX) {
    const sunTimerBand band = bandOf(pattern);
    const double entries = n * (band.upper + 2.0 * band.lower + 1);
    if (entries > CHOICE_MOST_BAND_ENTRIES) return SPARSE_TOO_WIDE;
    if (!sunTimerMemoryHolds(sunTimerMatrixBytes(&plan->offer, entries))) return SPARSE_NO_MEMORY;
    return sunTimerResizeBand(functions, mass->matrix, n, band, attachment->integrator.context);
  }
  if (!sunTimerMemoryHolds(sunTimerKluBytes(&plan->offer, &plan->spec, functions, pattern))) {
    return SPARSE_NO_MEMORY;
  }
  const int flag = functions->SUNLinSol_KLUReInit(
      mass->solver, mass->matrix, sunTimerSparseCount(pattern), SUNDIALS_KLU_REINIT_FULL);
  return flag ? SPARSE_NO_MEMORY : SPARSE_OK;
}

/* The mass function of a direct solver. ARKODE has zeroed the matrix. */
static int fill(sunTimerReal t, void* matrix, void* data, void* work1, void* work2, void* work3) {
  (void)data, (void)work1, (void)work2, (void)work3;
  const sunTimerAttachment* attachment = sunTimerHostAttachment(matrix);
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  sunTimerMass* mass = attachment->mass;
  const sunTimerJacobian* found = &mass->entries.found;
  sunTimerSparseStatus status = sunTimerMassEntriesRead(&mass->entries, t);
  if (!status && mass->matrix_revision != found->revision) status = reshape(attachment);
  if (status) return flagOf(attachment, status);
  mass->matrix_revision = found->revision;
  if (attachment->plan.solver->matrix == SUNTIMER_DENSE_MATRIX) {
    sunTimerFillDense(functions, &found->matrix, matrix);
  } else if (attachment->plan.solver->matrix == SUNTIMER_BAND_MATRIX) {
    sunTimerFillBand(functions, &found->matrix, 0, 1, bandOf(&found->matrix), matrix);
  } else {
    sunTimerFillSparse(functions, &found->matrix, matrix);
  }
  return 0;
}

/* Takes the place of the operation behind SUNMatScaleAdd, whose time for sparse matrices grows with
 * the square of their size. */
static int addMass(sunTimerReal scale, void* matrix, void* mass_matrix) {
  (void)mass_matrix;
  return sunTimerFillSum(sunTimerHostAttachment(matrix), scale, matrix);
}

static int setUpProducts(sunTimerReal t, void* data) {
  const sunTimerAttachment* attachment = data;
  if (attachment->plan.offer.by_driver) sunTimerMassForbidSkips(attachment);
  return flagOf(attachment, sunTimerMassEntriesRead(&attachment->mass->entries, t));
}

static int multiply(void* vector, void* product, sunTimerReal t, void* data) {
  (void)t;
  const sunTimerAttachment* attachment = data;
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  sunTimerSparseMultiply(&attachment->mass->entries.found.matrix,
                         functions->N_VGetArrayPointer(vector),
                         functions->N_VGetArrayPointer(product));
  return 0;
}

int sunTimerMassApply(sunTimerAttachment* attachment) {
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  const sunTimerMass* mass = attachment->mass;
  void* mem = attachment->integrator.mem;
  const int flag = functions->SetMassLinearSolver(mem, mass->solver, mass->matrix,
                                                  attachment->plan.offer.mass.varies);
  if (flag) return flag;
  if (!mass->matrix) {
    return functions->SetMassTimes(mem, (sunTimerCallback)setUpProducts, (sunTimerCallback)multiply,
                                   attachment);
  }
  if (attachment->plan.has_pattern) {
    *sunTimerMatrixSumOf(attachment->matrix) = (sunTimerCallback)addMass;
  }
  return functions->SetMassFn(mem, (sunTimerCallback)fill);
}

void sunTimerMassForbidSkips(const sunTimerAttachment* attachment) {
  const double negligible = sizeof(sunTimerReal) == sizeof(float) ? 1e-35 : 1e-200;
  if (!attachment->mass || attachment->matrix) return;
  sunTimerFunctionsSet(&attachment->integrator.functions, attachment->integrator.mem,
                       SUNTIMER_SETTING_eps_lin, negligible);
}

int sunTimerMassCheckConstant(const sunTimerAttachment* attachment) {
  sunTimerMass* mass = attachment->mass;
  if (!mass || attachment->plan.offer.mass.varies || !mass->entries.found.revision) return 0;
  if (sunTimerMassEntriesCheck(&mass->entries) != SPARSE_MISFIT) return 0;
  sunTimerRefuseMass(attachment, SPARSE_MISFIT);
  return -1;
}
