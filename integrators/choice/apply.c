/* Hands an attachment to its integrator. */
#include "apply.h"

#include "callbacks.h"
#include "publish.h"

static int applyPreconditioner(const sunTimerAttachment* attachment,
                               const sunTimerCallbacks* ours) {
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerIntegrator* integrator = &attachment->integrator;
  const sunTimerOffer* offer = &plan->offer;
  if (plan->has_pattern) {
    const sunTimerCallback solve = ours->pre_solve[plan->spec.preconditioner->kind];
    sunTimerPublishPreconditioner(solve, plan->spec.preconditioner->name);
    return integrator->set_preconditioner(integrator->mem, ours->pre_setup, solve);
  }
  if (plan->spec.preconditioner->kind == CHOICE_PRE_USER) {
    return integrator->set_preconditioner(integrator->mem, offer->pre_setup, offer->pre_solve);
  }
  return sunTimerUseBandPreconditioner(&attachment->functions, integrator, offer->length,
                                       plan->spec.mu, plan->spec.ml, offer->local_residual);
}

int sunTimerAttachmentApply(sunTimerAttachment* attachment) {
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerIntegrator* integrator = &attachment->integrator;
  const sunTimerCallbacks* ours =
      plan->offer.is_dae ? &sunTimerDaeCallbacks : &sunTimerOdeCallbacks;
  const sunTimerCallback jacobian =
      plan->has_pattern && attachment->matrix ? ours->jacobian : plan->jacobian;
  int flag = integrator->set_linear_solver(integrator->mem, attachment->solver, attachment->matrix);
  if (!flag && jacobian) flag = integrator->set_jacobian(integrator->mem, jacobian);
  if (!flag && plan->times) {
    flag = integrator->set_times(integrator->mem, plan->times_setup, plan->times);
  }
  if (flag || plan->spec.preconditioner->kind == CHOICE_PRE_NONE) return flag;
  return applyPreconditioner(attachment, ours);
}
