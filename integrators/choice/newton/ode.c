/* Newton's matrix of these problems is I - gamma J. */
#include "ode.h"

#include "choice/host.h"
#include "newton_matrix.h"

static sunTimerCall callAt(sunTimerReal t, void* y, void* f, sunTimerReal gamma, void* data) {
  return (sunTimerCall){.point = {.t = t, .y = y, .f = f, .user_data = data},
                        .shift = gamma != 0 ? 1 / gamma : 0};
}

static int jacobian(sunTimerReal t, void* y, void* f, void* matrix, void* data, void* work1,
                    void* work2, void* work3) {
  (void)work1, (void)work2, (void)work3;
  sunTimerAttachment* attachment = sunTimerHostAttachment(matrix);
  const sunTimerIntegrator* integrator = &attachment->integrator;
  sunTimerReal gamma = 0;
  integrator->functions.GetCurrentGamma(integrator->mem, &gamma);
  const sunTimerCall call = callAt(t, y, f, gamma, data);
  return sunTimerFillJacobian(attachment, &call, matrix);
}

static int setUp(sunTimerReal t, void* y, void* f, int may_reuse, int* is_fresh, sunTimerReal gamma,
                 void* data) {
  sunTimerAttachment* attachment = sunTimerHostAttachment(NULL);
  const sunTimerCall call = callAt(t, y, f, gamma, data);
  const sunTimerNewtonForm form = {.shift = 1, .scale = -(double)gamma};
  *is_fresh = sunTimerNeedsJacobian(attachment, may_reuse);
  return sunTimerSetUpPreconditioner(attachment, *is_fresh ? &call : NULL, form);
}

#define DEFINE_SOLVE(kind)                                                                         \
  static int solve##kind(sunTimerReal t, void* y, void* f, void* right, void* solution,            \
                         sunTimerReal gamma, sunTimerReal delta, int side, void* data) {           \
    (void)t, (void)y, (void)f, (void)gamma, (void)delta, (void)side, (void)data;                   \
    return sunTimerPrecondition(sunTimerHostAttachment(NULL), right, solution);                    \
  }
CHOICE_OUR_PRECONDITIONERS(DEFINE_SOLVE)

#define SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)solve##kind,
const sunTimerCallbacks sunTimerOdeCallbacks = {.jacobian = (sunTimerCallback)jacobian,
                                                .pre_setup = (sunTimerCallback)setUp,
                                                .pre_solve = {CHOICE_OUR_PRECONDITIONERS(SOLVE)}};

int sunTimerOdeUseBandPreconditioner(const sunTimerIntegrator* integrator,
                                     const sunTimerOffer* offer, int upper, int lower) {
  return integrator->functions.BandPrecInit(integrator->mem, (sunTimerIndex)offer->length, upper,
                                            lower);
}
