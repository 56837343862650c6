#include "left_alone.h"

#include "backward.h"
#include "preload/alter/state.h"
#include "preload/loader/census.h"

static __thread int has_integrator;

static void findIntegrator(const Object* object) {
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT; family++) {
    if (family != SUNTIMER_KINSOL && objectSymbol(object, sunTimerFamilies[family].marker))
      has_integrator = 1;
  }
}

/* KINSOL often finds the state from which an integrator starts, before that is created. */
static int mayPrecedeIntegrator(const Solver* solver) {
  has_integrator = 0;
  if (solver->functions->family == SUNTIMER_KINSOL) visitAllObjects(findIntegrator);
  return has_integrator;
}

/* All ranks must decide alike about a distributed solver, and they may create different kinds. */
int mayBeLeftAlone(const Solver* solver) {
  if (changeOf(solver)->attachment) return 0; /* the name was meant for it */
  if (backwardFollowsForward(solver)) return 1;
  const unsigned other_kinds = solverKindsCreated() & ~(1U << solver->functions->kind);
  return (other_kinds && solver->is_on_host) || mayPrecedeIntegrator(solver);
}
