#include "newton_matrix.h"

#include <stdio.h>

#include "choice/host.h"
#include "choice/memory/room.h"
#include "choice/memory/sizes.h"
#include "choice/possible.h"

static void refuse(const sunTimerAttachment* attachment, sunTimerSparseStatus status) {
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerSpec plain = sunTimerSpecPlain(plan->spec.method, plan->spec.preconditioner);
  const int n = (int)plan->offer.length;
  char cause[CHOICE_MESSAGE_SIZE] = "there is not enough memory";
  char text[CHOICE_REFUSAL_SIZE];
  if (status == SPARSE_TOO_DENSE) {
    snprintf(cause, sizeof cause, "the Jacobian is dense, with over %d entries for %d unknowns",
             sunTimerMostEntries(n), n);
  } else if (status == SPARSE_TOO_WIDE) {
    const sunTimerBand band = sunTimerBandOf(&plan->spec, sunTimerSourceMatrix(attachment->source));
    const double bytes = sunTimerMatrixBytes(&plan->offer, n * (band.upper + 2.0 * band.lower + 1));
    snprintf(cause, sizeof cause,
             "the band is too wide, with %d above and %d below the diagonal: it would need %.1f GB "
             "of memory",
             band.upper, band.lower, bytes / 1e9);
  } else if (status == SPARSE_EMPTY_EQUATION) {
    snprintf(cause, sizeof cause,
             "the residual's component %d is 0 whatever the state, though the program's Jacobian "
             "says otherwise, so the answer would rest on the solver's rounding",
             attachment->source->empty_equation);
  } else if (attachment->source->lacking_bytes > 0) {
    sunTimerMemoryLack(attachment->source->lacking_bytes, cause, sizeof cause);
  }
  const sunTimerListing listing = status == SPARSE_TOO_WIDE         ? CHOICE_BUT_BANDS
                                  : status == SPARSE_EMPTY_EQUATION ? CHOICE_BUT_ANY_PATTERN
                                                                    : CHOICE_BUT_PATTERNS;
  sunTimerRefusal(&plan->offer, listing, &plain, cause, text);
  sunTimerHostRefuse(text);
}

void sunTimerRefuseMass(const sunTimerAttachment* attachment, sunTimerSparseStatus status) {
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerSpec plain = sunTimerSpecPlain(plan->spec.method, plan->spec.preconditioner);
  sunTimerOffer remaining = plan->offer;
  const char* cause = "there is not enough memory for the mass matrix";
  char text[CHOICE_REFUSAL_SIZE];
  if (status == SPARSE_TOO_WIDE) {
    cause = "the mass matrix's band is too wide";
  } else if (status != SPARSE_NO_MEMORY) {
    cause = status == SPARSE_TOO_DENSE
                ? "the mass matrix is dense, and given only by its products"
                : "the mass matrix's products do not fit the entries that were read from them, as "
                  "when one that is declared constant changes";
    remaining.mass.form = CHOICE_MASS_HIDDEN;
  }
  sunTimerRefusal(&remaining, status == SPARSE_TOO_WIDE ? CHOICE_BUT_BANDS : CHOICE_ALL, &plain,
                  cause, text);
  sunTimerHostRefuse(text);
}

/* The flag that a callback returns. */
static int flagOf(const sunTimerAttachment* attachment, sunTimerSparseStatus status) {
  if (status == SPARSE_OK) return 0;
  if (status == SPARSE_RECOVERABLE) return 1;
  if (status == SPARSE_MISFIT) {
    sunTimerRefuseMass(attachment, status);
  } else if (status != SPARSE_FAILED) {
    refuse(attachment, status);
  }
  return -1;
}

static sunTimerSparseStatus update(sunTimerAttachment* attachment, const sunTimerCall* call) {
  attachment->has_jacobian = 0;
  sunTimerJacobian* jacobian = &attachment->source->jacobian;
  if (!jacobian->only_refreshes) {
    sunTimerEconomyRenew(&attachment->economy, &attachment->plan, &attachment->integrator,
                         attachment->solver, jacobian);
  }
  sunTimerCall scaled = *call;
  if (attachment->mass) {
    sunTimerMassEntries* entries = &attachment->mass->entries;
    const sunTimerSparseStatus fit = sunTimerMassEntriesCheck(entries);
    if (fit) return fit;
    scaled.shift *= (sunTimerReal)sunTimerMassEntriesScale(entries);
  }
  const sunTimerSparseStatus status =
      sunTimerSourceUpdate(attachment->source, &attachment->plan, &attachment->integrator, &scaled);
  attachment->has_jacobian = status == SPARSE_OK;
  if (attachment->integrator.conditions->has_checkpoints) {
    /* A replay must not meet the pivots of another matrix. */
    attachment->matrix_revision = 0;
    attachment->factors.revision = 0;
  }
  if (attachment->source->turns.has_regrouped) attachment->factors.revision = 0;
  return status;
}

static sunTimerSparseStatus reshape(sunTimerAttachment* attachment, void* matrix) {
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  const sunTimerSparse* pattern = sunTimerSourceMatrix(attachment->source);
  if (attachment->plan.solver->matrix == SUNTIMER_BAND_MATRIX) {
    attachment->band = sunTimerBandOf(&attachment->plan.spec, pattern);
    return sunTimerSourceResizeBand(attachment->source, matrix, attachment->band,
                                    attachment->integrator.context);
  }
  const sunTimerPlan* plan = &attachment->plan;
  if (sunTimerSparseCount(pattern) > attachment->source->fitting_entries) {
    const double bytes = sunTimerKluBytes(&plan->offer, &plan->spec, functions, pattern);
    if (!sunTimerSourceFits(attachment->source, bytes)) return SPARSE_NO_MEMORY;
  }
  const int room = sunTimerSparseCount(pattern) + 1; /* SUNDIALS cannot allocate none */
  const int flag =
      functions->SUNLinSol_KLUReInit(attachment->solver, matrix, room, SUNDIALS_KLU_REINIT_FULL);
  return flag ? SPARSE_NO_MEMORY : SPARSE_OK;
}

static sunTimerSparseStatus fill(sunTimerAttachment* attachment, void* matrix) {
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  const sunTimerSparse* values = sunTimerSourceMatrix(attachment->source);
  const long revision = sunTimerSourceRevision(attachment->source);
  const sunTimerSparseStatus status =
      attachment->matrix_revision == revision ? SPARSE_OK : reshape(attachment, matrix);
  if (status) return status;
  attachment->matrix_revision = revision;
  if (attachment->plan.solver->matrix == SUNTIMER_BAND_MATRIX) {
    sunTimerFillBand(functions, values, 0, 1, attachment->band, matrix);
  } else {
    sunTimerFillSparse(functions, values, matrix);
  }
  return SPARSE_OK;
}

int sunTimerFillJacobian(sunTimerAttachment* attachment, const sunTimerCall* call, void* matrix) {
  sunTimerSparseStatus status = update(attachment, call);
  if (!status && !attachment->mass) status = fill(attachment, matrix);
  return flagOf(attachment, status);
}

static sunTimerSparseStatus addMass(const sunTimerAttachment* attachment, double scale) {
  const sunTimerMass* mass = attachment->mass;
  const sunTimerSparse* jacobian = attachment->has_jacobian || !mass->earlier_jacobian.start
                                       ? &attachment->source->jacobian.matrix
                                       : &mass->earlier_jacobian;
  return sunTimerSourceSum(attachment->source, &mass->entries.found.matrix, (sunTimerReal)scale,
                           jacobian);
}

int sunTimerFillSum(sunTimerAttachment* attachment, sunTimerReal scale, void* matrix) {
  attachment->integrator.functions.SUNMatZero(matrix);
  sunTimerSparseStatus status = addMass(attachment, (double)scale);
  if (!status) status = fill(attachment, matrix);
  return flagOf(attachment, status);
}

int sunTimerNeedsJacobian(sunTimerAttachment* attachment, int may_reuse) {
  sunTimerJacobian* jacobian = &attachment->source->jacobian;
  jacobian->only_refreshes = 0;
  if (!attachment->has_jacobian) return 1;
  if (may_reuse) return 0;
  const int keeps = attachment->factors.is_empty ||
                    (attachment->factors.revision &&
                     sunTimerEconomyKeeps(&attachment->economy, &attachment->plan,
                                          &attachment->integrator, attachment->solver, jacobian));
  jacobian->only_refreshes = keeps && jacobian->is_thinned && !attachment->plan.offer.has_blocks;
  return jacobian->only_refreshes || sunTimerRanksAny(attachment->source->turns.ranks, !keeps);
}

int sunTimerSetUpPreconditioner(sunTimerAttachment* attachment, const sunTimerCall* call,
                                sunTimerNewtonForm form) {
  sunTimerSparseStatus status = call ? update(attachment, call) : SPARSE_OK;
  if (!status && attachment->mass) {
    status = addMass(attachment, form.scale);
    form = (sunTimerNewtonForm){.shift = 0, .scale = 1};
  }
  if (!status) {
    status = sunTimerFactorsSetUp(&attachment->factors, attachment->source, &attachment->plan,
                                  &attachment->integrator, form);
  }
  return flagOf(attachment, status);
}

int sunTimerPrecondition(sunTimerAttachment* attachment, void* right, void* solution) {
  return sunTimerFactorsSolve(&attachment->factors, &attachment->integrator.functions, right,
                              solution);
}
