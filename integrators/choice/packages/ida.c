/* The problem F(t, y, y') = 0 of IDA and IDAS. Its Jacobian is Newton's matrix itself. */
#include "choice/host.h"
#include "choice/newton/newton_matrix.h"
#include "choice/problem.h"

static sunTimerCall callAt(sunTimerReal t, sunTimerReal cj, void* y, void* yp, void* f,
                           void* data) {
  return (sunTimerCall){.point = {.t = t, .cj = cj, .y = y, .yp = yp, .f = f, .user_data = data},
                        .shift = cj};
}

static int jacobian(sunTimerReal t, sunTimerReal cj, void* y, void* yp, void* f, void* matrix,
                    void* data, void* work1, void* work2, void* work3) {
  (void)work1, (void)work2, (void)work3;
  const sunTimerCall call = callAt(t, cj, y, yp, f, data);
  return sunTimerFillJacobian(sunTimerHostAttachment(matrix), &call, matrix);
}

static int setUp(sunTimerReal t, void* y, void* yp, void* f, sunTimerReal cj, void* data) {
  const sunTimerCall call = callAt(t, cj, y, yp, f, data);
  const sunTimerNewtonForm form = {.shift = 0, .scale = 1};
  return sunTimerSetUpPreconditioner(sunTimerHostAttachment(NULL), &call, form);
}

#define DEFINE_SOLVE(kind)                                                                         \
  static int solve##kind(sunTimerReal t, void* y, void* yp, void* f, void* right, void* solution,  \
                         sunTimerReal cj, sunTimerReal delta, void* data) {                        \
    (void)t, (void)y, (void)yp, (void)f, (void)cj, (void)delta, (void)data;                        \
    return sunTimerPrecondition(sunTimerHostAttachment(NULL), right, solution);                    \
  }
CHOICE_OUR_PRECONDITIONERS(DEFINE_SOLVE)

#define SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)solve##kind,
static const sunTimerCallbacks callbacks = {.jacobian = (sunTimerCallback)jacobian,
                                            .pre_setup = (sunTimerCallback)setUp,
                                            .pre_solve = {CHOICE_OUR_PRECONDITIONERS(SOLVE)}};

/* IDA has no band preconditioner, but on one process the band-block-diagonal one is just that. It
 * needs the residual in its local form. */
static int hasBandPreconditioner(const sunTimerOffer* offer) {
  return offer->local_residual != NULL;
}

static int useBandPreconditioner(const sunTimerIntegrator* integrator, const sunTimerOffer* offer,
                                 int upper, int lower) {
  return integrator->functions.BBDPrecInit(integrator->mem, (sunTimerIndex)offer->length, upper,
                                           lower, upper, lower, 0, offer->local_residual, NULL);
}

/* IDACalcIC takes no vector. */
static void* stateVector(const sunTimerIntegrator* integrator) {
  void *y = NULL, *other = NULL;
  sunTimerReal real = 0;
  integrator->functions.GetResidualData(integrator->mem, &real, &y, &other, &other, &other, &other,
                                        &real, &other);
  return y;
}

const sunTimerProblem sunTimerProblem_ida = {.family = SUNTIMER_IDA,
                                             .setter_suffix = "IDA",
                                             .takes_derivatives = 1,
                                             .factors_jacobian = 1,
                                             .only_side = CHOICE_LEFT,
                                             .callbacks = &callbacks,
                                             .has_band_preconditioner = hasBandPreconditioner,
                                             .use_band_preconditioner = useBandPreconditioner,
                                             .state_vector = stateVector};
