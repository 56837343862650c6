/* The problem F(u) = 0 of KINSOL. Its Jacobian is Newton's matrix itself. */
#include <math.h>

#include "choice/host.h"
#include "choice/newton/newton_matrix.h"
#include "choice/problem.h"

static sunTimerCall callAt(void* u, void* f, void* data) {
  return (sunTimerCall){.point = {.y = u, .f = f, .user_data = data}};
}

static int jacobian(void* u, void* f, void* matrix, void* data, void* work1, void* work2) {
  (void)work1, (void)work2;
  const sunTimerCall call = callAt(u, f, data);
  return sunTimerFillJacobian(sunTimerHostAttachment(matrix), &call, matrix);
}

static int setUp(void* u, void* u_scale, void* f, void* f_scale, void* data) {
  (void)u_scale, (void)f_scale;
  const sunTimerCall call = callAt(u, f, data);
  const sunTimerNewtonForm form = {.shift = 0, .scale = 1};
  return sunTimerSetUpPreconditioner(sunTimerHostAttachment(NULL), &call, form);
}

#define DEFINE_SOLVE(kind)                                                                         \
  static int solve##kind(void* u, void* u_scale, void* f, void* f_scale, void* v, void* data) {    \
    (void)u, (void)u_scale, (void)f, (void)f_scale, (void)data;                                    \
    return sunTimerPrecondition(sunTimerHostAttachment(NULL), v, v);                               \
  }
CHOICE_OUR_PRECONDITIONERS(DEFINE_SOLVE)

#define SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)solve##kind,
static const sunTimerCallbacks callbacks = {.jacobian = (sunTimerCallback)jacobian,
                                            .pre_setup = (sunTimerCallback)setUp,
                                            .pre_solve = {CHOICE_OUR_PRECONDITIONERS(SOLVE)}};

/* KINSOL has no tolerance for its unknowns, so each gets a part of its size, |u| + 1 / u_scale. A
 * difference's step is then as in KINSOL's own: that size times the root of the function's error.
 */
static double weigh(const sunTimerIntegrator* integrator, void* u, void* weights) {
  const sunTimerFunctions* functions = &integrator->functions;
  const sunTimerConditions* conditions = integrator->conditions;
  const double error = fmax(conditions->function_error, SPARSE_EPSILON);
  const double part = cbrt(error);
  void* scale = conditions->unknown_scale;
  functions->N_VAbs(u, weights);
  if (scale) functions->N_VProd(weights, scale, weights);
  functions->N_VAddConst(weights, 1, weights);
  functions->N_VInv(weights, weights);
  if (scale) functions->N_VProd(weights, scale, weights);
  functions->N_VScale((sunTimerReal)(1 / part), weights, weights);
  return sqrt(error / SPARSE_EPSILON) / part;
}

const sunTimerProblem sunTimerProblem_kinsol = {.family = SUNTIMER_KINSOL,
                                                .setter_suffix = "KIN",
                                                .factors_jacobian = 1,
                                                .tests_function = 1,
                                                .only_side = CHOICE_RIGHT,
                                                .callbacks = &callbacks,
                                                .weigh = weigh};
