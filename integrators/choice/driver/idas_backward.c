/* A backward problem of IDAS. Its callbacks also take the forward state. */
#include <idas/idas.h>

#include "backward.h"
#include "choice/newton/newton_matrix.h"

static sunTimerCall callAt(sunrealtype t, sunrealtype cj, N_Vector forward, N_Vector forward_yp,
                           N_Vector y, N_Vector yp, N_Vector f, void* data) {
  return (sunTimerCall){.point = {.t = t,
                                  .cj = cj,
                                  .forward_y = forward,
                                  .forward_yp = forward_yp,
                                  .y = y,
                                  .yp = yp,
                                  .f = f,
                                  .user_data = data},
                        .shift = cj};
}

static int jacobian(sunrealtype t, sunrealtype cj, N_Vector forward, N_Vector forward_yp,
                    N_Vector y, N_Vector yp, N_Vector f, SUNMatrix matrix, void* data,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  (void)work1, (void)work2, (void)work3;
  const sunTimerCall call = callAt(t, cj, forward, forward_yp, y, yp, f, data);
  return sunTimerFillJacobian(sunTimerHostAttachment(matrix), &call, matrix);
}

static int setUp(sunrealtype t, N_Vector forward, N_Vector forward_yp, N_Vector y, N_Vector yp,
                 N_Vector f, sunrealtype cj, void* data) {
  const sunTimerCall call = callAt(t, cj, forward, forward_yp, y, yp, f, data);
  const sunTimerNewtonForm form = {.shift = 0, .scale = 1};
  return sunTimerSetUpPreconditioner(sunTimerHostAttachment(NULL), &call, form);
}

#define DEFINE_SOLVE(kind)                                                                         \
  static int solve##kind(sunrealtype t, N_Vector forward, N_Vector forward_yp, N_Vector y,         \
                         N_Vector yp, N_Vector f, N_Vector right, N_Vector solution,               \
                         sunrealtype cj, sunrealtype delta, void* data) {                          \
    (void)t, (void)forward, (void)forward_yp, (void)y, (void)yp, (void)f;                          \
    (void)cj, (void)delta, (void)data;                                                             \
    return sunTimerPrecondition(sunTimerHostAttachment(NULL), right, solution);                    \
  }
CHOICE_OUR_PRECONDITIONERS(DEFINE_SOLVE)

#define SOLVE(kind) [CHOICE_PRE_##kind] = (sunTimerCallback)solve##kind,
static const sunTimerCallbacks callbacks = {.jacobian = (sunTimerCallback)jacobian,
                                            .pre_setup = (sunTimerCallback)setUp,
                                            .pre_solve = {CHOICE_OUR_PRECONDITIONERS(SOLVE)}};

static void* stateVector(const sunTimerIntegrator* integrator) {
  return sunTimerLinkedIda().problem->state_vector(integrator);
}

static const sunTimerProblem problem = {.family = SUNTIMER_IDA,
                                        .setter_suffix = "IDAB",
                                        .takes_derivatives = 1,
                                        .only_side = CHOICE_LEFT,
                                        .callbacks = &callbacks,
                                        .state_vector = stateVector};

static int setLinearSolver(void* mem, void* solver, void* matrix) {
  (void)mem;
  return IDASetLinearSolverB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which, solver,
                             matrix);
}

static int setJacobian(void* mem, sunTimerCallback function) {
  (void)mem;
  return IDASetJacFnB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which,
                      (IDALsJacFnB)function);
}

static int setPreconditioner(void* mem, sunTimerCallback set_up, sunTimerCallback solve) {
  (void)mem;
  return IDASetPreconditionerB(sunTimerAttachingTo.forward, sunTimerAttachingTo.which,
                               (IDALsPrecSetupFnB)set_up, (IDALsPrecSolveFnB)solve);
}

static const sunTimerLink links[] = {
    {.name = "IDASetLinearSolver", .address = (sunTimerCallback)setLinearSolver},
    {.name = "IDASetJacFn", .address = (sunTimerCallback)setJacobian},
    {.name = "IDASetPreconditioner", .address = (sunTimerCallback)setPreconditioner},
    {.name = NULL}};

int SUNTimerChoice_AttachIDAB(SUNTimerChoice choice, void* ida_mem, int which, const char* text) {
  const sunTimerLinkedPackage package = {.problem = &problem,
                                         .kind = SUNTIMER_KIND_IDA,
                                         .links = sunTimerLinkedIda().links,
                                         .backward_links = links};
  const sunTimerBackward backward = {.forward = ida_mem, .which = which};
  return sunTimerChoiceAttachBackward(choice, &package, backward, IDAGetAdjIDABmem, text);
}
