/* Holds a choice against what a program offers and its SUNDIALS supports. */
#ifndef SUNTIMER_CHOICE_PLAN_H
#define SUNTIMER_CHOICE_PLAN_H

#include "name/spec.h"
#include "problem.h"

/* A choice, with all that it leaves open settled. */
typedef struct {
  sunTimerSpec spec;   /* only its bandwidths may still be unset: they are then the pattern's */
  sunTimerOffer offer; /* as it was given */
  const sunTimerLinearSolver* solver; /* NULL for the program's own */
  int needs_orderings;                /* of SuiteSparse */
  /* Whether the matrix or the preconditioner is made from a sparse Jacobian of ours. That is taken
   * from the program's of the kind `imported`, or with SUNTIMER_NO_MATRIX from differences. */
  int has_pattern;
  sunTimerMatrixKind imported;
  int replaces_mass_solver;
  sunTimerCallback jacobian, times_setup, times; /* the program's that the integrator gets */
  char obstacle[128];                            /* room for what sunTimerPlanMake returns */
} sunTimerPlan;

/* Fills the plan and returns NULL, or returns what makes the choice impossible. */
const char* sunTimerPlanMake(const sunTimerOffer* offer, const sunTimerSpec* spec,
                             sunTimerPlan* plan);

/* Whether Newton's systems are solved directly, with the program's own Jacobian. Only then can
 * the single, untested iteration of ARKodeSetLinear be trusted. */
static inline int sunTimerPlanIsExact(const sunTimerPlan* plan) {
  return plan->spec.method->kind == CHOICE_DIRECT && (plan->jacobian || plan->imported);
}

/* Whether SUNDIALS' own band preconditioner can serve. */
int sunTimerHasBandPreconditioner(const sunTimerOffer* offer);

/* The kind of the offered Jacobian that is cheapest to read, or SUNTIMER_NO_MATRIX. */
sunTimerMatrixKind sunTimerReadableJacobian(const sunTimerOffer* offer);

#endif
