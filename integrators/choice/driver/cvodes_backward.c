/* A backward problem of CVODES. Its callbacks also take the forward state. */
#include <cvodes/cvodes.h>

#include "backward.h"
#include "choice/newton/newton_matrix.h"
#include "choice/newton/ode.h"

static sunTimerCall callAt(sunrealtype t, N_Vector forward, N_Vector y, N_Vector f,
                           sunrealtype gamma, void* data) {
  return (sunTimerCall){.point = {.t = t, .forward_y = forward, .y = y, .f = f, .user_data = data},
                        .shift = gamma != 0 ? 1 / gamma : 0};
}

static int jacobian(sunrealtype t, N_Vector forward, N_Vector y, N_Vector f, SUNMatrix matrix,
                    void* data, N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)work1, (void)work2, (void)work3;
  sunTimerAttachment* attachment = sunTimerHostAttachment(matrix);
  sunrealtype gamma = 0;
  CVodeGetCurrentGamma(attachment->integrator.mem, &gamma);
  const sunTimerCall call = callAt(t, forward, y, f, gamma, data);
  return sunTimerFillJacobian(attachment, &call, matrix);
}

static int setUp(sunrealtype t, N_Vector forward, N_Vector y, N_Vector f, sunbooleantype may_reuse,
                 sunbooleantype* is_fresh, sunrealtype gamma, void* data) {
  sunTimerAttachment* attachment = sunTimerHostAttachment(NULL);
  const sunTimerCall call = callAt(t, forward, y, f, gamma, data);
  const sunTimerNewtonForm form = {.shift = 1, .scale = -(double)gamma};
  *is_fresh = !may_reuse || !attachment->has_jacobian;
  return sunTimerSetUpPreconditioner(attachment, *is_fresh ? &call : NULL, form);
}

#define DEFINE_SOLVE(kind)                                                                         \
  static int solve##kind(sunrealtype t, N_Vector forward, N_Vector y, N_Vector f, N_Vector right,  \
                         N_Vector solution, sunrealtype gamma, sunrealtype delta, int side,        \
                         void* data) {                                                             \
    (void)t, (void)forward, (void)y, (void)f, (void)gamma, (void)delta, (void)side, (void)data;    \
    return sunTimerPrecondition(sunTimerHostAttachment(NULL), right, solution);                    \
  }
CHOICE_OUR_PRECONDITIONERS(DEFINE_SOLVE)

#define SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)solve##kind,
static const sunTimerCallbacks callbacks = {.jacobian = (sunTimerCallback)jacobian,
                                            .pre_setup = (sunTimerCallback)setUp,
                                            .pre_solve = {CHOICE_OUR_PRECONDITIONERS(SOLVE)}};

static const sunTimerProblem problem = {.family = SUNTIMER_CVODE,
                                        .setter_suffix = "B",
                                        .callbacks = &callbacks,
                                        .use_band_preconditioner =
                                            sunTimerOdeUseBandPreconditioner};

static int setLinearSolver(void* mem, void* solver, void* matrix) {
  (void)mem;
  return CVodeSetLinearSolverB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which, solver,
                               matrix);
}

static int setJacobian(void* mem, sunTimerCallback function) {
  (void)mem;
  return CVodeSetJacFnB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which,
                        (CVLsJacFnB)function);
}

static int setPreconditioner(void* mem, sunTimerCallback set_up, sunTimerCallback solve) {
  (void)mem;
  return CVodeSetPreconditionerB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which,
                                 (CVLsPrecSetupFnB)set_up, (CVLsPrecSolveFnB)solve);
}

static const sunTimerLink links[] = {
    {.name = "CVodeSetLinearSolver", .address = (sunTimerCallback)setLinearSolver},
    {.name = "CVodeSetJacFn", .address = (sunTimerCallback)setJacobian},
    {.name = "CVodeSetPreconditioner", .address = (sunTimerCallback)setPreconditioner},
    {.name = NULL}};

int SUNTimerChoice_AttachCVodeB(SUNTimerChoice choice, void* cvode_mem, int which,
                                const char* text) {
  const sunTimerLinkedPackage package = {.problem = &problem,
                                         .kind = SUNTIMER_KIND_CVODE,
                                         .links = sunTimerLinkedCvode().links,
                                         .backward_links = links};
  const sunTimerBackward backward = {.forward = cvode_mem, .which = which};
  return sunTimerChoiceAttachBackward(choice, &package, backward, CVodeGetAdjCVodeBmem, text);
}
