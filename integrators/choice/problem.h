/* The one interface behind which SUNDIALS' packages differ for a choice. Each file packages/NAME.c
 * implements it, as sunTimerProblem_NAME. */
#ifndef SUNTIMER_CHOICE_PROBLEM_H
#define SUNTIMER_CHOICE_PROBLEM_H

#include "name/names.h"
#include "offer.h"

/* What an integrator calls when its plan has a pattern, with the types that its package wants. */
typedef struct {
  sunTimerCallback jacobian, pre_setup;
  sunTimerCallback pre_solve[CHOICE_PRE_ILUT + 1]; /* by kind: a run names it by its address */
} sunTimerCallbacks;

/* Expands X for each kind that has a member of `pre_solve`. */
#define CHOICE_OUR_PRECONDITIONERS(X) X(BAND) X(JACOBI) X(ILU) X(ILUT)

typedef struct sunTimerProblem {
  sunTimerFamily family;
  const char* setter_suffix; /* of the functions by which a driver offers its callbacks */
  int takes_derivatives;     /* its function is F(t, y, y') */
  int factors_jacobian;      /* its Jacobian is Newton's matrix, so no copy of it is kept */
  int tests_function;        /* its iteration ends by the function's value, and has no steps */
  int only_side;             /* where it does not precondition on either */
  const sunTimerCallbacks* callbacks;

  /* Whether SUNDIALS' own band preconditioner serves this offer; NULL if it serves any. Where it
   * does not, +band is made from the pattern. */
  int (*has_band_preconditioner)(const sunTimerOffer* offer);
  /* Sets that up, and returns SUNDIALS' flag. NULL where the package has none. */
  int (*use_band_preconditioner)(const sunTimerIntegrator* integrator, const sunTimerOffer* offer,
                                 int upper, int lower);
  /* A state vector of the integrator's own; NULL if each of its entry points takes one. */
  void* (*state_vector)(const sunTimerIntegrator* integrator);
  /* Makes weights for the state `y`, and returns sunTimerState's tolerances_in_scale. NULL where
   * the integrator has error weights. */
  double (*weigh)(const sunTimerIntegrator* integrator, void* y, void* weights);
} sunTimerProblem;

/* A driver names its problem itself, and so links no other package. */
const sunTimerProblem* sunTimerProblemOf(sunTimerFamily family);

#endif
