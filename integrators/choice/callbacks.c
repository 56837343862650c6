/* The Jacobian and the preconditioner of CVODE(S) and ARKODE, and those of IDA(S). */
#include "callbacks.h"

#include <stdio.h>

#include "attachment.h"
#include "host.h"
#include "possible.h"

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
    const sunTimerBand band = sunTimerBandOf(&plan->spec, &attachment->source->jacobian.matrix);
    snprintf(cause, sizeof cause, "the band is too wide, with %d above and %d below the diagonal",
             band.upper, band.lower);
  }
  sunTimerRefusal(&plan->offer, status == SPARSE_TOO_WIDE ? CHOICE_BUT_BANDS : CHOICE_BUT_PATTERNS,
                  &plain, cause, text);
  sunTimerHostRefuse(text);
}

/* The flag that a callback returns. */
static int flagOf(const sunTimerAttachment* attachment, sunTimerSparseStatus status) {
  if (status == SPARSE_OK) return 0;
  if (status == SPARSE_RECOVERABLE) return 1;
  if (status != SPARSE_FAILED) refuse(attachment, status);
  return -1;
}

static sunTimerSparseStatus update(sunTimerAttachment* attachment, const sunTimerCall* call) {
  attachment->has_jacobian = 0;
  const sunTimerSparseStatus status =
      sunTimerSourceUpdate(attachment->source, &attachment->plan, &attachment->integrator, call);
  attachment->has_jacobian = status == SPARSE_OK;
  return status;
}

static sunTimerSparseStatus reshape(sunTimerAttachment* attachment, void* matrix) {
  const sunTimerSparse* pattern = &attachment->source->jacobian.matrix;
  if (attachment->plan.spec.method->matrix == CHOICE_BAND_MATRIX) {
    attachment->band = sunTimerBandOf(&attachment->plan.spec, pattern);
    return sunTimerResizeBand(&attachment->functions, matrix, pattern->column_count,
                              attachment->band, attachment->integrator.context);
  }
  const int room = sunTimerSparseCount(pattern) + 1; /* SUNDIALS cannot allocate none */
  const int flag = sunTimerRestartKlu(&attachment->functions, attachment->solver, matrix, room);
  return flag ? SPARSE_NO_MEMORY : SPARSE_OK;
}

/* The integrator has zeroed the matrix. */
static int fillMatrix(sunTimerAttachment* attachment, const sunTimerCall* call, void* matrix) {
  const sunTimerJacobian* jacobian = &attachment->source->jacobian;
  sunTimerSparseStatus status = update(attachment, call);
  if (!status && attachment->matrix_revision != jacobian->revision) {
    status = reshape(attachment, matrix);
  }
  if (status) return flagOf(attachment, status);
  attachment->matrix_revision = jacobian->revision;
  if (attachment->plan.spec.method->matrix == CHOICE_BAND_MATRIX) {
    sunTimerFillBand(&attachment->functions, &jacobian->matrix, 0, 1, attachment->band, matrix);
  } else {
    sunTimerFillSparse(&attachment->functions, &jacobian->matrix, matrix);
  }
  return 0;
}

/* Without a call, it uses the last Jacobian. */
static int setUp(sunTimerAttachment* attachment, const sunTimerCall* call, sunTimerReal gamma) {
  sunTimerSparseStatus status = call ? update(attachment, call) : SPARSE_OK;
  if (!status) {
    status = sunTimerFactorsSetUp(&attachment->factors, attachment->source, &attachment->plan,
                                  &attachment->integrator, gamma);
  }
  return flagOf(attachment, status);
}

static int solve(void* right, void* solution) {
  sunTimerAttachment* attachment = sunTimerHostAttachment(NULL);
  return sunTimerFactorsSolve(&attachment->factors, &attachment->functions, right, solution);
}

static int odeJacobian(sunTimerReal t, void* y, void* f, void* matrix, void* data, void* work1,
                       void* work2, void* work3) {
  (void)work1, (void)work2, (void)work3;
  sunTimerAttachment* attachment = sunTimerHostAttachment(matrix);
  sunTimerReal gamma = 0;
  attachment->integrator.get_gamma(attachment->integrator.mem, &gamma);
  const sunTimerCall call = {
      .t = t, .shift = gamma != 0 ? 1 / gamma : 0, .y = y, .f = f, .user_data = data};
  return fillMatrix(attachment, &call, matrix);
}

static int odeSetUp(sunTimerReal t, void* y, void* f, int may_reuse, int* is_fresh,
                    sunTimerReal gamma, void* data) {
  sunTimerAttachment* attachment = sunTimerHostAttachment(NULL);
  const sunTimerCall call = {
      .t = t, .shift = gamma != 0 ? 1 / gamma : 0, .y = y, .f = f, .user_data = data};
  *is_fresh = !may_reuse || !attachment->has_jacobian;
  return setUp(attachment, *is_fresh ? &call : NULL, gamma);
}

static int daeJacobian(sunTimerReal t, sunTimerReal cj, void* y, void* yp, void* f, void* matrix,
                       void* data, void* work1, void* work2, void* work3) {
  (void)work1, (void)work2, (void)work3;
  const sunTimerCall call = {.t = t, .shift = cj, .y = y, .yp = yp, .f = f, .user_data = data};
  return fillMatrix(sunTimerHostAttachment(matrix), &call, matrix);
}

static int daeSetUp(sunTimerReal t, void* y, void* yp, void* f, sunTimerReal cj, void* data) {
  const sunTimerCall call = {.t = t, .shift = cj, .y = y, .yp = yp, .f = f, .user_data = data};
  return setUp(sunTimerHostAttachment(NULL), &call, 0);
}

#define DEFINE_SOLVES(kind)                                                                        \
  static int odeSolve##kind(sunTimerReal t, void* y, void* f, void* right, void* solution,         \
                            sunTimerReal gamma, sunTimerReal delta, int side, void* data) {        \
    (void)t, (void)y, (void)f, (void)gamma, (void)delta, (void)side, (void)data;                   \
    return solve(right, solution);                                                                 \
  }                                                                                                \
  static int daeSolve##kind(sunTimerReal t, void* y, void* yp, void* f, void* right,               \
                            void* solution, sunTimerReal cj, sunTimerReal delta, void* data) {     \
    (void)t, (void)y, (void)yp, (void)f, (void)cj, (void)delta, (void)data;                        \
    return solve(right, solution);                                                                 \
  }
#define ODE_SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)odeSolve##kind,
#define DAE_SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)daeSolve##kind,
#define EACH_KIND(X) X(BAND) X(JACOBI) X(ILU) X(ILUT)

EACH_KIND(DEFINE_SOLVES)

const sunTimerCallbacks sunTimerOdeCallbacks = {.jacobian = (sunTimerCallback)odeJacobian,
                                                .pre_setup = (sunTimerCallback)odeSetUp,
                                                .pre_solve = {EACH_KIND(ODE_SOLVE)}};
const sunTimerCallbacks sunTimerDaeCallbacks = {.jacobian = (sunTimerCallback)daeJacobian,
                                                .pre_setup = (sunTimerCallback)daeSetUp,
                                                .pre_solve = {EACH_KIND(DAE_SOLVE)}};
