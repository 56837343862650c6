#include "apply.h"

#include <stdio.h>

#include "mass/callbacks.h"
#include "publish.h"

static int applyPreconditioner(const sunTimerPlan* plan, const sunTimerIntegrator* integrator) {
  const sunTimerOffer* offer = &plan->offer;
  const sunTimerFunctions* functions = &integrator->functions;
  if (plan->has_pattern) {
    const sunTimerCallbacks* ours = offer->problem->callbacks;
    const sunTimerCallback solve = ours->pre_solve[plan->spec.preconditioner->kind];
    sunTimerPublishPreconditioner(solve, plan->spec.preconditioner->name);
    return functions->SetPreconditioner(integrator->mem, ours->pre_setup, solve);
  }
  if (plan->spec.preconditioner->kind != CHOICE_PRE_USER || offer->has_built_in_preconditioner)
    return 0;
  return functions->SetPreconditioner(integrator->mem, offer->pre_setup, offer->pre_solve);
}

/* This comes only with a new solver. Between two steps, SUNDIALS would solve with a new band
 * preconditioner that it has never factored. */
static int applyBandPreconditioner(const sunTimerPlan* plan, const sunTimerIntegrator* integrator) {
  if (plan->spec.preconditioner->kind != CHOICE_PRE_BAND || plan->has_pattern) return 0;
  return plan->offer.problem->use_band_preconditioner(integrator, &plan->offer, plan->spec.mu,
                                                      plan->spec.ml);
}

/* Differences need the function's true value at their base. */
static void stopReuseOfValues(const sunTimerAttachment* attachment) {
  const sunTimerIntegrator* integrator = &attachment->integrator;
  if (!integrator->conditions->is_autonomous || attachment->plan.jacobian) return;
  if (integrator->functions.SetAutonomous) integrator->functions.SetAutonomous(integrator->mem, 0);
}

int sunTimerCallbacksApply(sunTimerAttachment* attachment) {
  stopReuseOfValues(attachment);
  const sunTimerPlan* plan = &attachment->plan;
  const sunTimerFunctions* functions = &attachment->integrator.functions;
  void* mem = attachment->integrator.mem;
  const sunTimerCallback ours = plan->offer.problem->callbacks->jacobian;
  const sunTimerCallback jacobian = plan->has_pattern && attachment->matrix ? ours : plan->jacobian;
  const int flag = attachment->matrix ? functions->SetJacFn(mem, jacobian)
                                      : sunTimerFunctionsSetProduct(functions, mem,
                                                                    plan->times_setup, plan->times);
  if (flag || plan->spec.preconditioner->kind == CHOICE_PRE_NONE) return flag;
  return applyPreconditioner(plan, &attachment->integrator);
}

int sunTimerAttachmentApply(sunTimerAttachment* attachment) {
  const sunTimerIntegrator* integrator = &attachment->integrator;
  int flag = integrator->functions.SetLinearSolver(integrator->mem, attachment->solver,
                                                   attachment->matrix);
  if (!flag && attachment->mass) flag = sunTimerMassApply(attachment);
  if (!flag) flag = sunTimerCallbacksApply(attachment);
  return flag ? flag : applyBandPreconditioner(&attachment->plan, integrator);
}

void sunTimerRefactorForEachStepSize(const sunTimerFunctions* functions, void* mem) {
  const sunTimerRealType rounding = (sunTimerRealType)1e-12; /* 0 would mean the default */
  if (functions->SetDeltaGammaMax) functions->SetDeltaGammaMax(mem, rounding);
}

/* More residuals than there are unknowns depend on each other, and KINSOL then divides by zero. */
int sunTimerAccelerationApply(const sunTimerSpec* spec, const sunTimerFunctions* functions,
                              void* mem, long long unknowns) {
  double depth = spec->settings[SUNTIMER_SETTING_m_aa];
  if (depth == CHOICE_UNSET) return 0;
  if (unknowns > 0 && depth > (double)unknowns) depth = (double)unknowns;
  return sunTimerFunctionsSet(functions, mem, SUNTIMER_SETTING_m_aa, depth);
}

int sunTimerSettingsApply(const sunTimerSpec* spec, const sunTimerFunctions* functions, void* mem,
                          int starts, char why[CHOICE_MESSAGE_SIZE]) {
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    const sunTimerSetting* setting = &sunTimerSolverSettings[i];
    if (spec->settings[i] == CHOICE_UNSET || !functions->setters[i]) continue;
    if (setting->when == SUNTIMER_SET_BEFORE_INIT) continue;
    if (setting->when == SUNTIMER_SET_AT_START && !starts) continue;
    const int flag = sunTimerFunctionsSet(functions, mem, (sunTimerSettingId)i, spec->settings[i]);
    if (!flag) continue;
    snprintf(why, CHOICE_MESSAGE_SIZE, "the integrator does not take that %s (flag %d)",
             setting->key, flag);
    return -1;
  }
  return 0;
}

sunTimerSpec sunTimerBackwardSettings(const sunTimerSpec* spec) {
  sunTimerSpec backward = *spec;
  backward.settings[SUNTIMER_SETTING_init_step] = CHOICE_UNSET; /* it points the other way */
  return backward;
}
