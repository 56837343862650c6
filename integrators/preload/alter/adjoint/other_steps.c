#include "other_steps.h"

#include "preload/alter/driver.h"
#include "preload/alter/linear/own.h"
#include "preload/alter/stepping/iteration.h"
#include "preload/alter/tolerance_factor.h"

int changesStepControl(const Solver* solver) {
  const Named* named = namedOf(solver);
  if (toleranceFactor() > 0) return 1;
  return named && (named->has_other_method || changesIteration(solver) ||
                   sunTimerSpecChangesSteps(&named->asked) ||
                   named->asked.sensitivity_tolerance != CHOICE_UNSET);
}

/* The answer is the same on all ranks, although their own bandwidths may differ. */
static int changesLinearAlgebra(const Solver* solver) {
  if (programChooses()) return isDriversSolverChanged();
  if (!namedOf(solver)) return 0;
  const sunTimerSpec* asked = &namedOf(solver)->asked;
  if (asked->kernels == CHOICE_KERNELS_SIMD || asked->ordering != CHOICE_UNSET) return 1;
  if (!sunTimerSpecNamesLinearSolver(asked)) return 0;
  const int names_width = asked->mu != CHOICE_UNSET || asked->ml != CHOICE_UNSET;
  if (!solver->given.name || (solver->has_blocks && names_width)) return 1;
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  return resolveName(solver, asked, &spec, why) || !namesOwnSetUp(solver, &spec);
}

int changesSteps(const Solver* solver) {
  return changesStepControl(solver) || changesLinearAlgebra(solver);
}
