#include "interpolation.h"

#include "iteration.h"
#include "max_order.h"
#include "preload/alter/driver.h"
#include "preload/alter/linear/own.h"
#include "preload/alter/refusal.h"
#include "preload/alter/tolerance_factor.h"

enum { HERMITE_DEGREE = 3 };

/* With a tighter tolerance, a cubic between BDF's steps of order 5 is off by over ten of them.
 * Adams' method takes longer steps, so it always gets the lower limit. */
static const double tightest_for_order_five = 1e-8;
enum { SAFE_ORDER = 4 };

static int changesStepControl(const Solver* solver) {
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

static int changesSteps(const Solver* solver) {
  return changesStepControl(solver) || changesLinearAlgebra(solver);
}

Adapted fitInterpolation(Solver* solver, Call* call) {
  const int is_replaced = intAt(call, 2) == SUNDIALS_POLYNOMIAL && changesSteps(solver);
  if (is_replaced) call->words[2] = SUNDIALS_HERMITE;
  solver->adjoint.is_replaced = is_replaced;
  return CALL_MADE;
}

static void limitOrder(Solver* solver) {
  if (!solver->adjoint.is_replaced && !changesStepControl(solver)) return;
  if (!isAdams(solver) && solver->tolerances.rtol >= tightest_for_order_five) return;
  long steps = 0;
  solver->functions->GetNumSteps(solver->mem, &steps);
  if (steps > 0) return;
  lowerMaxOrder(solver, SAFE_ORDER);
  solver->adjoint.limits_order = 1;
}

void checkInterpolation(Solver* solver) {
  if (!(solver->parts & PART_CHECKPOINTS) || solver->is_refused) return;
  if (solver->adjoint.interpolation == SUNDIALS_HERMITE) {
    limitOrder(solver);
  } else if (changesSteps(solver)) {
    refuse(solver, "the program changes its linear solver after AdjInit, and SUNDIALS' polynomial "
                   "interpolation can be far off under other steps; Hermite interpolation is not");
  }
}

/* A replay must have the limit of the first pass. */
void keepInterpolatedOrder(Solver* solver, Call* call) {
  (void)call;
  if (solver->adjoint.limits_order && !solver->is_being_changed) lowerMaxOrder(solver, SAFE_ORDER);
}

Word answerDataPoint(Call* call) {
  const Solver* solver = solverFind(pointerAt(call, 0));
  if (!solver || !solver->adjoint.is_replaced) return forwardWrapped(call);
  *(int*)pointerAt(call, 3) = HERMITE_DEGREE;
  return (Word)solver->functions->GetAdjDataPointHermite(
      solver->mem, intAt(call, 1), pointerAt(call, 2), pointerAt(call, 4), NULL);
}
