#include "economy.h"

#include "choice/publish.h"

enum {
  /* An iteration is an evaluation, a solve with the factors, and some operations on vectors. */
  EVALUATIONS_IN_AN_ITERATION = 2,
  /* A cheaper Jacobian is not worth the risk of a failed solve. */
  LEAST_SAVED_EVALUATIONS = 100,
  /* Each row that is left out may cost an iteration, so they get a small part of the space. */
  DIMENSIONS_FOR_A_ROW = 5,
  /* Of Newton's method, after which full rows are no longer left out. */
  MOST_FAILURES = 10
};

/* A replay from a checkpoint must get the factors of the first pass. */
static int mayBeRough(const sunTimerPlan* plan, const sunTimerIntegrator* integrator) {
  return plan->spec.side == CHOICE_RIGHT && !plan->imported &&
         !integrator->conditions->has_checkpoints;
}

static sunTimerEconomy countsOf(const sunTimerIntegrator* integrator, const void* krylov_solver) {
  const sunTimerFunctions* functions = &integrator->functions;
  sunTimerEconomy counts = {.work = sunTimerKrylovWorkOf(krylov_solver)};
  if (functions->GetNumSteps) functions->GetNumSteps(integrator->mem, &counts.steps);
  if (functions->GetNumNonlinSolvConvFails) {
    functions->GetNumNonlinSolvConvFails(integrator->mem, &counts.failures);
  }
  return counts;
}

int sunTimerEconomyKeeps(const sunTimerEconomy* economy, const sunTimerPlan* plan,
                         const sunTimerIntegrator* integrator, const void* krylov_solver,
                         const sunTimerJacobian* jacobian) {
  const int cost = sunTimerJacobianCost(jacobian);
  const int is_named = plan->spec.settings[SUNTIMER_SETTING_jac_eval_frequency] != CHOICE_UNSET;
  if (cost < LEAST_SAVED_EVALUATIONS || is_named || !mayBeRough(plan, integrator)) return 0;
  const sunTimerEconomy now = countsOf(integrator, krylov_solver);
  const int has_failed =
      now.failures != economy->failures || now.work.misses != economy->work.misses;
  const long long iterations = now.work.iterations - economy->work.iterations;
  return now.steps > economy->steps && !has_failed &&
         iterations * EVALUATIONS_IN_AN_ITERATION < cost;
}

void sunTimerEconomyRenew(sunTimerEconomy* economy, const sunTimerPlan* plan,
                          const sunTimerIntegrator* integrator, const void* krylov_solver,
                          sunTimerJacobian* jacobian) {
  jacobian->most_omitted = 0;
  if (!mayBeRough(plan, integrator) || sunTimerIsPatternSaved()) return;
  *economy = countsOf(integrator, krylov_solver);
  /* To find a full row takes about two evaluations for each unknown. */
  if (economy->work.iterations < plan->offer.length && economy->failures < MOST_FAILURES) {
    jacobian->most_omitted = plan->spec.maxl / DIMENSIONS_FOR_A_ROW;
  }
}
